/* The public function that takes a snapshot. */
#include "session/snapshot.h"

typedef struct {
    int rank, world_size;
    const char **line;
} snapshot_request;

static void snapshot(cg_session *session, void *argument)
{
    const snapshot_request *request = argument;
    cg_subject *leaf = cg_session_read_afresh(session);
    cg_snapshot_author author = cg_snapshot_author_of(leaf);
    if (request->rank >= 0) {
        author.rank = request->rank;
        author.world_size = request->world_size;
    }
    *request->line = cg_session_snapshot(session, author);
}

commguard_status commguard_snapshot(commguard_session *session, int rank, int world_size,
                                    const char **line)
{
    *line = NULL;
    return cg_session_guard(
        session, snapshot,
        &(snapshot_request){.rank = rank, .world_size = world_size, .line = line});
}
