/* FlagScale's hostfile, as parse_hostfile() in its runner reads it: HOST slots=N [type=TYPE]. */
#include <stdlib.h>
#include <string.h>

#include "sources/flagscale/nodes.h"
#include "sources/named_text.h"
#include "sources/placeholder.h"

enum { HOSTFILE_MAX_SIZE = 8 * 1024 * 1024 };

static const char blanks[] = " \t\r";

static bool read_node(cg_arena *arena, const char *line, cg_node *node)
{
    size_t size = strcspn(line, blanks);
    const char *slots = cg_after(line + size + strspn(line + size, blanks), "slots=");
    if (!slots || !strspn(slots, "0123456789"))
        return false;
    char *end = NULL;
    node->host = cg_strndup(arena, line, size);
    node->slots = strtoll(slots, &end, 10);
    const char *type = cg_after(end + strspn(end, blanks), "type=");
    if (type && strcspn(type, blanks))
        node->type = cg_strndup(arena, type, strcspn(type, blanks));
    return node->slots <= INT32_MAX;
}

/* What FlagScale would stop at in a line that follows `nodes`, or NULL. */
static const char *fault_of(cg_arena *arena, const cg_nodes *nodes, cg_map *hosts,
                            const cg_node *node)
{
    void **seen = cg_map_slot(arena, hosts, node->host);
    if (*seen)
        return "FlagScale refuses a hostfile that lists a host twice";
    *seen = hosts;
    if (nodes->count && !node->type != !nodes->items[0].type)
        return "FlagScale needs a type= on every line of a hostfile, or on none";
    return NULL;
}

static void note(cg_subject *job, const char *kind, const char *message, const char *fix,
                 cg_location where)
{
    cg_problem_add(job, (cg_problem){.kind = kind, .message = message, .fix = fix, .where = where});
}

cg_nodes cg_hostfile_read(cg_world *world, cg_subject *job, const char *path, cg_location named_at)
{
    static const char form[] = "write one line for each host: HOST slots=N type=TYPE";
    cg_named_text named;
    if (cg_named_text_read(world, job, path, named_at, HOSTFILE_MAX_SIZE, &named))
        return (cg_nodes){0};
    if (strstr(named.text.data, CG_COMPUTED))
        return (cg_nodes){0};
    if (named.encoding != CG_PLAIN)
        note(job, "file-syntax", "FlagScale misreads a hostfile that starts with a byte-order mark",
             "save it as UTF-8 without one", (cg_location){.file = named.file, .line = 1});
    cg_nodes nodes = {0};
    cg_map hosts = {0};
    bool sound = true;
    cg_texts lines = cg_split(world->arena, named.text.data, '\n');
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = cg_trim(world->arena, lines.items[i]);
        cg_node node = {.where = {.file = named.file, .line = (int)i + 1, .column = 1}};
        if (!*line || *line == '#')
            continue;
        bool read = read_node(world->arena, line, &node);
        if (cg_is_placeholder(read ? node.host : line)) {
            note(job, "placeholder", "this hostfile still holds template text", NULL, node.where);
            return (cg_nodes){0};
        }
        const char *fault = read ? fault_of(world->arena, &nodes, &hosts, &node)
                                 : "FlagScale cannot read this line of its hostfile";
        if (fault && sound)
            note(job, "file-syntax", fault, form, node.where);
        sound = sound && !fault;
        CG_PUSH(world->arena, &nodes, node);
    }
    if (!nodes.count)
        note(job, "file-syntax", "FlagScale refuses a hostfile with no host in it", form, named_at);
    return sound ? nodes : (cg_nodes){0};
}
