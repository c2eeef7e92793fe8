/* Reads a stream of snapshots in two parts, lays the job out, and runs the rules on it. */
#include "probe/status.h"
#include "session/session.h"
#include "sources/snapshot/gather.h"
#include "sources/snapshot/lines.h"

static void found(void *gathering, const cg_scan *scan, int line)
{
    cg_gathering_add(gathering, scan, (cg_location){"fuzz", line, 0});
}

static void skipped(void *gathering, const char *reason, int line)
{
    (void)gathering, (void)reason, (void)line;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    commguard_session *session = commguard_new();
    cg_gathering *gathering = cg_gathering_new(&session->world);
    cg_snapshot_lines lines = {&session->arena, gathering->likely, found, skipped, gathering};
    const char *text = (const char *)data;
    cg_snapshot_lines_feed(&lines, (cg_span){text, size / 2});
    cg_snapshot_lines_feed(&lines, (cg_span){text + size / 2, size - size / 2});
    cg_snapshot_lines_end(&lines);
    cg_gathering_finish(gathering);
    cg_session_evaluate(session);
    cg_status_read(&session->arena, &(cg_bytes){text, size}, &(cg_status){0});
    commguard_free(session);
    return 0;
}
