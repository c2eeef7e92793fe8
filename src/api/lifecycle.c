/* A session's life, and the guard that every public function runs under. */
#include <stdlib.h>

#include "base/buffer.h"
#include "session/session.h"

const char *commguard_version(void)
{
    return CG_VERSION_TEXT;
}

static commguard_status status_of(cg_session *session)
{
    cg_buffer text = {.arena = &session->arena};
    for (; session->errors_told < session->world.errors.count; session->errors_told++)
        cg_buffer_format(
            &text, "%s%s", text.size ? "\n" : "",
            cg_error_text(&session->arena, &session->world.errors.items[session->errors_told]));
    session->error = cg_buffer_text(&text);
    return text.size ? COMMGUARD_INVALID : COMMGUARD_OK;
}

commguard_status cg_session_guard(cg_session *session, void (*step)(cg_session *, void *),
                                  void *argument)
{
    jmp_buf *const outer = session->lasting.escape;
    jmp_buf escape;
    if (session->broken)
        return COMMGUARD_NO_MEMORY;
    session->lasting.escape = &escape;
    if (setjmp(escape) != 0) {
        session->lasting.escape = outer;
        session->broken = true;
        session->error = "out of memory";
        return COMMGUARD_NO_MEMORY;
    }
    step(session, argument);
    commguard_status status = status_of(session);
    session->lasting.escape = outer;
    return status;
}

static void begin(cg_session *session, void *unused)
{
    (void)unused;
    session->config = CG_NEW(&session->lasting, cg_config);
    session->config->arena = &session->lasting;
    cg_session_start(session);
}

commguard_session *commguard_new(void)
{
    cg_session *session = calloc(1, sizeof *session);
    if (!session)
        return NULL;
    session->arena.parent = &session->lasting;
    if (cg_session_guard(session, begin, NULL) == COMMGUARD_OK)
        return session;
    commguard_free(session);
    return NULL;
}

void commguard_free(commguard_session *session)
{
    if (!session)
        return;
    cg_arena_release(&session->arena);
    cg_arena_release(&session->lasting);
    free(session);
}

const char *commguard_error(const commguard_session *session)
{
    return session->error;
}
