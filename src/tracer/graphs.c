#include "tracer/graphs.h"

#include <string.h>

#include "tracer/record.h"
#include "tracer/recorder.h"

typedef struct {
    uintptr_t stream, graph;
    int device;
    bool several; /* other graphs are queued on the stream too */
} busy_stream;

/* Any limit that a rule knows is far below the size of this table. */
static busy_stream busy[256];
static size_t busy_count;
static int peaks[64];

static bool repeats_an_earlier_graph(const busy_stream *entry)
{
    for (const busy_stream *other = busy; other < entry && !entry->several; other++)
        if (other->device == entry->device && other->graph == entry->graph && !other->several)
            return true;
    return false;
}

static void note_peak(int device)
{
    int count = 0, *peak = &peaks[(unsigned)device % COUNT(peaks)];
    for (const busy_stream *entry = busy; entry < busy + busy_count; entry++)
        count += entry->device == device && !repeats_an_earlier_graph(entry);
    if (count <= *peak)
        return;
    *peak = count;
    line *out = record_begin("graphs");
    line_number(out, device);
    line_number(out, count);
    record_commit();
}

void graphs_start(int device, uintptr_t stream, uintptr_t graph)
{
    lock_state state;
    if (!recorder_lock(&state))
        return;
    size_t i = 0;
    while (i < busy_count && (busy[i].stream != stream || busy[i].device != device))
        i++;
    if (i < busy_count) {
        busy[i].several |= busy[i].graph != graph;
    } else if (i < COUNT(busy)) {
        busy[i] = (busy_stream){.stream = stream, .graph = graph, .device = device};
        STORE(busy_count, i + 1);
    }
    note_peak(device);
    lock_release(state);
}

/* One of the arguments is NULL. */
static void finish(const uintptr_t *stream, const int *device)
{
    lock_state state;
    if (!LOAD(busy_count) || !recorder_lock(&state))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < busy_count; i++)
        if (stream ? busy[i].stream != *stream : busy[i].device != *device)
            busy[kept++] = busy[i];
    STORE(busy_count, kept);
    lock_release(state);
}

void graphs_finish_stream(uintptr_t stream)
{
    finish(&stream, NULL);
}

void graphs_finish_device(int device)
{
    finish(NULL, &device);
}

void graphs_forget(void)
{
    busy_count = 0;
    memset(peaks, 0, sizeof peaks);
}
