/* Trace records, through to the rules. A form feed separates the records of different processes. */
#include <string.h>

#include "session/session.h"
#include "sources/trace/trace.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check(cg_session *session, void *argument)
{
    const cg_bytes *input = argument;
    cg_session_start(session);
    cg_world *world = &session->world;
    world->timeline = true;
    cg_trace *trace = CG_NEW(world->arena, cg_trace);
    char *text = cg_alloc(world->arena, input->size + 1);
    for (size_t i = 0; i < input->size; i++)
        text[i] = (char)(input->data[i] == '\f' ? '\0' : input->data[i]);
    for (size_t at = 0; at < input->size; at += strlen(text + at) + 1)
        cg_trace_add_text(world, trace, cg_format(world->arena, "%zu", trace->processes.count),
                          (cg_bytes){text + at, strlen(text + at)});
    cg_trace_finish(world, trace);
    cg_session_evaluate(session);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    commguard_session *session = commguard_new();
    cg_session_guard(session, check, &(cg_bytes){(const char *)data, size});
    commguard_free(session);
    return 0;
}
