/* Following each variable through a process: who read which value, and what changed afterwards. */
#include "sources/trace/replay.h"

enum { NEARBY_BYTES = 256 };

static cg_story *story_of(cg_replay_state *state, const char *name)
{
    name = cg_replay_keep(state, name);
    void **slot = cg_map_slot(state->scratch, &state->stories, name);
    if (!*slot)
        *slot = cg_copy(state->scratch, &(cg_story){.name = name}, sizeof(cg_story));
    return *slot;
}

const cg_step *cg_story_in_effect(const cg_story *story)
{
    return story->read.kind ? &story->source : &story->current;
}

/* Whether the library that read the variable would take two values alike. */
static bool alike(cg_replay_state *state, const cg_story *story, const char *a, const char *b)
{
    const char *version = story->read.module ? story->read.module->version : NULL;
    return cg_equal(a, b) ||
           cg_equal(cg_variable_canonical(state->scratch, story->name, a, version),
                    cg_variable_canonical(state->scratch, story->name, b, version));
}

static void forget_late(cg_story *story)
{
    story->late = story->consumer = (cg_step){0};
}

void cg_replay_start_value(cg_replay_state *state, const cg_event *event)
{
    cg_story *story = story_of(state, event->name);
    story->start = story->current = cg_replay_step(state, CG_STEP_START);
    cg_replay_tell(state, story->start);
}

/* ---- reads ---- */

/* `if (!getenv(X)) setenv(X, ...)` is a program's default, even in a file that also holds NCCL. */
static bool guards_a_write(const cg_replay_state *state, const cg_event *read)
{
    const cg_event *next = state->index + 1 < state->events.count ? read + 1 : NULL;
    return next && next->kind == CG_EVENT_WRITE && cg_equal(next->name, read->name) &&
           next->module == read->module && next->offset > read->offset &&
           next->offset - read->offset <= NEARBY_BYTES && !cg_equal(next->word, "unseen");
}

/* The variable's own library, where that is who read it. */
static const cg_module *reader_of(cg_replay_state *state, const cg_event *event)
{
    cg_module *caller = cg_replay_module(state, event->module);
    cg_replay_examine(state, caller, event->name);
    if (cg_module_reads(caller, event->name))
        return caller->embedded && guards_a_write(state, event) ? NULL : caller;
    /* A getenv() in tail position, or behind a helper, is given away by whose constant the name is.
     * Not so in a file that holds PyTorch too, whose own reads go through libc10. */
    const cg_module *namer = cg_replay_module(state, event->name_module);
    if (namer && namer->stands_for && cg_module_reads(namer, event->name) &&
        !(namer->embedded && caller && cg_module_is_catalogued(caller)))
        return namer;
    return NULL;
}

static size_t reads_from(const cg_replay_state *state, int64_t module, int64_t offset)
{
    enum { ENOUGH_EVENTS = 4096 };
    size_t count = 0;
    for (size_t i = 0; i < state->events.count && i < ENOUGH_EVENTS; i++) {
        const cg_event *event = &state->events.items[i];
        count += event->kind == CG_EVENT_READ && event->module == module && event->offset == offset;
    }
    return count;
}

/* Whether a second read shows that the first was not final. Where one file holds both NCCL and its
 * user, NCCL is the place that reads the most names, since it reads them all through one function.
 */
static bool supersedes_first_read(const cg_replay_state *state, cg_story *story,
                                  const cg_event *event, const cg_module *reader)
{
    if (reader != story->read.module)
        return !reader->embedded || story->read.module->embedded || story->read.module->unloaded;
    if (!reader->embedded || !cg_module_is_nccl_like(reader) || event->offset == story->read_offset)
        return true;
    size_t first = reads_from(state, event->module, story->read_offset);
    size_t second = reads_from(state, event->module, event->offset);
    story->doubtful |= first == second && story->late.kind;
    return second > first;
}

static void take_read(cg_replay_state *state, cg_story *story, cg_step read, int64_t offset)
{
    bool first = !story->read.kind;
    const cg_story *no_cache = cg_map_get(&state->stories, "NCCL_NO_CACHE");
    story->read = read;
    story->read_offset = offset;
    story->source = story->current;
    story->displaced_for_read = story->displaced;
    story->doubtful = read.module->guessed;
    story->cached = cg_variable_caching(story->name, read.module->version,
                                        no_cache ? cg_story_in_effect(no_cache)->value : NULL);
    forget_late(story);
    if (first && story->start.value && story->current.kind == CG_STEP_WRITE &&
        !alike(state, story, story->start.value, read.value))
        story->overwrite = story->current;
}

static bool communicates(const cg_module *reader, const char *variable)
{
    return cg_module_is_nccl_like(reader) || cg_starts_with(variable, "HCCL_") ||
           cg_starts_with(variable, "GLOO_");
}

void cg_replay_read(cg_replay_state *state, const cg_event *event)
{
    cg_story *story = story_of(state, event->name);
    const cg_module *reader = reader_of(state, event);
    cg_step read = cg_replay_step(state, reader ? CG_STEP_READ : CG_STEP_GLANCE);
    read.value = story->current.value;
    read.value_lost = story->current.value_lost;
    if (reader) {
        read.module = reader;
        if (!story->read.kind || supersedes_first_read(state, story, event, reader))
            take_read(state, story, read, event->offset);
    }
    if (reader && state->actor == state->process) {
        state->process->active = true;
        state->process->communicates |= communicates(reader, story->name);
    }
    cg_replay_tell(state, read);
}

/* ---- writes ---- */

/* NCCL offers each line of its conf files with setenv(name, value, 0), from a buffer. */
static bool loads_conf(cg_replay_state *state, const cg_event *event)
{
    if (!CG_ONE_OF(event->word, "default", "refused"))
        return false;
    cg_module *module = cg_replay_module(state, event->module);
    if (!event->name_module)
        cg_replay_examine(state, module, event->name);
    return cg_module_is_nccl_like(module) && (!module->embedded || !event->name_module);
}

static void judge_write(cg_replay_state *state, cg_story *story, cg_step write)
{
    if (!story->read.kind || story->cached == CG_CACHED_NO || story->consumer.kind ||
        story->read.value_lost)
        return;
    if (!write.value_lost && alike(state, story, story->read.value, write.value)) {
        forget_late(story);
        return;
    }
    story->late = write;
    story->restoring =
        story->source.kind == CG_STEP_WRITE && cg_equal(write.value, story->displaced_for_read);
}

void cg_replay_write(cg_replay_state *state, const cg_event *event)
{
    cg_story *story = story_of(state, event->name);
    bool conf = loads_conf(state, event), refused = cg_equal(event->word, "refused");
    cg_step write = cg_replay_step(state, conf ? CG_STEP_CONF : CG_STEP_WRITE);
    if (conf && !story->conf.kind)
        story->conf = write;
    if (refused)
        write.kind = CG_STEP_REFUSED;
    cg_replay_tell(state, write);
    if (refused)
        return;

    story->displaced = story->current.value;
    story->current = write;
    if (state->actor == state->process)
        CG_PUSH(state->shared->arena, &state->process->writes, write);
    if (!conf)
        judge_write(state, story, write);
}

void cg_replay_communicator(cg_replay_state *state, cg_step call)
{
    for (size_t i = 0; i < state->stories.entries.count; i++) {
        cg_story *story = state->stories.entries.items[i].value;
        if (story->late.kind && !story->consumer.kind)
            story->consumer = call;
    }
}

/* A library's caches go with it, but a change that it has already missed stays missed. */
void cg_replay_unload(cg_replay_state *state, cg_module *module)
{
    if (!module)
        return;
    module->unloaded = true;
    for (size_t i = 0; module->stands_for && i < state->stories.entries.count; i++) {
        cg_story *story = state->stories.entries.items[i].value;
        if (story->read.module == module && !story->late.kind)
            story->cached = CG_CACHED_NO;
    }
}
