/* The public functions that run a check. */
#include "session/session.h"
#include "sources/snapshot/snapshot.h"

/* Returns the first leaf: this host, or the job on it. */
static cg_subject *read_and_settle(cg_session *session)
{
    cg_session_start(session);
    cg_session_read(session);
    cg_session_settle(session);
    return cg_subject_leaves(session->world.site).items[0];
}

static void detect(cg_session *session, void *unused)
{
    (void)unused;
    cg_subject *leaf = read_and_settle(session);
    cg_session_decide(session, leaf, "platform == \"cuda\" and cuda.arch > 0");
    cg_session_decide(session, leaf, "platform == \"ascend\" and set(ascend.product)");
}

commguard_status commguard_detect(commguard_session *session)
{
    return cg_session_guard(session, detect, NULL);
}

static void check(cg_session *session, void *with_defaults)
{
    cg_session_start(session);
    cg_session_read(session);
    if (*(const bool *)with_defaults)
        cg_session_take_defaults(session, true);
    cg_session_evaluate(session);
}

commguard_status commguard_check(commguard_session *session)
{
    return cg_session_guard(session, check, &(bool){false});
}

commguard_status commguard_apply_defaults(commguard_session *session)
{
    return cg_session_guard(session, check, &(bool){true});
}

typedef struct {
    int rank, world_size;
    const char **line;
} snapshot_request;

static void snapshot(cg_session *session, void *argument)
{
    const snapshot_request *request = argument;
    cg_subject *leaf = read_and_settle(session);
    cg_snapshot_author author = cg_snapshot_author_of(leaf);
    if (request->rank >= 0) {
        author.rank = request->rank;
        author.world_size = request->world_size;
    }
    *request->line = cg_snapshot_write(&session->world, leaf, author);
}

commguard_status commguard_snapshot(commguard_session *session, int rank, int world_size,
                                    const char **line)
{
    *line = NULL;
    return cg_session_guard(
        session, snapshot,
        &(snapshot_request){.rank = rank, .world_size = world_size, .line = line});
}
