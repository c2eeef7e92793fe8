/* A rank table's fields, read as strictly as HCCL reads them. */
#include <arpa/inet.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "sources/named_text.h"
#include "sources/placeholder.h"
#include "sources/ranktable/reading.h"

typedef struct {
    size_t listed;
    size_t last; /* an index among the table's faults */
} fault_sort;

cg_location cg_table_place(const cg_table_reading *reading, size_t offset)
{
    const char *line = reading->table->text.data, *end = line + offset;
    cg_location where = {.file = reading->table->file, .line = 1};
    for (const char *next; (next = memchr(line, '\n', (size_t)(end - line))); line = next + 1)
        where.line++;
    where.column = (int)(end - line) + 1;
    return where;
}

int cg_table_line(const cg_table_reading *reading, const cg_json_node *node)
{
    return cg_table_place(reading, node->offset).line;
}

const char *cg_table_quote(const cg_table_reading *reading, const cg_json_node *node)
{
    return cg_format(reading->scratch, "\"%s\"", cg_shorten(reading->scratch, node->text));
}

bool cg_table_lists(cg_table_reading *reading, const char *sort, size_t limit)
{
    fault_sort *seen = cg_map_get(&reading->sorts, sort);
    if (!seen) {
        seen = CG_NEW(reading->scratch, fault_sort);
        *cg_map_slot(reading->scratch, &reading->sorts, cg_strdup(reading->scratch, sort)) = seen;
    }
    if (seen->listed == limit) {
        reading->table->faults.items[seen->last].more++;
        return false;
    }
    seen->listed++;
    seen->last = reading->table->faults.count;
    return true;
}

cg_table_fault *cg_table_add_fault(cg_table_reading *reading, const char *rule, size_t offset,
                                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = cg_vformat(reading->arena, format, arguments);
    va_end(arguments);
    cg_rank_table *table = reading->table;
    CG_PUSH(reading->arena, &table->faults,
            (cg_table_fault){
                .rule = rule, .message = message, .where = cg_table_place(reading, offset)});
    return &table->faults.items[table->faults.count - 1];
}

static const cg_json_node *find(cg_table_reading *reading, const cg_json_node *object,
                                const char *key, cg_presence presence)
{
    const cg_json_node *node = cg_json_member(object, key);
    if (node || presence == CG_OPTIONAL || object->cut || !cg_table_lists(reading, key, 1))
        return node;
    cg_nearest nearest = {.text = key};
    CG_JSON_EACH(member, object)
    {
        if (!CG_ONE_OF(member->key, "device_id", "device_ip"))
            cg_nearest_offer(&nearest, member->key);
    }
    if (nearest.best)
        cg_table_add_fault(reading, "rank-table-field",
                           cg_json_member(object, nearest.best)->offset,
                           "%s is missing; is \"%s\" meant to be it?", key, nearest.best);
    else
        cg_table_add_fault(reading, "rank-table-field", object->offset, "%s is missing", key);
    return NULL;
}

/* A generator that quotes one number wrongly quotes them all so: one fault stands for them. */
static void wrong_quotes(cg_table_reading *reading, const cg_json_node *node)
{
    if (!cg_table_lists(reading, "quotes", 1))
        return;
    bool quoted = node->kind == CG_JSON_STRING;
    const char *text = cg_shorten(reading->scratch, node->text);
    cg_table_fault *fault = cg_table_add_fault(
        reading, "rank-table-type", node->offset, "%s is a %s, and HCCL takes only a %s here",
        node->key, quoted ? "string" : "number", quoted ? "number" : "string");
    fault->fix =
        cg_format(reading->arena, quoted ? "write %s, without quotes" : "write \"%s\"", text);
}

bool cg_table_is_template(cg_table_reading *reading, const cg_json_node *node)
{
    if (strstr(node->text, CG_COMPUTED))
        return true;
    if (reading->use.in_use || !(cg_is_placeholder(node->text) || strchr(node->text, '$')))
        return false;
    if (cg_table_lists(reading, "placeholder", 1))
        cg_table_add_fault(reading, "placeholder", node->offset, "%s still holds template text",
                           node->key ? node->key : "the table");
    return true;
}

static const cg_json_node *scalar(cg_table_reading *reading, const cg_json_node *node,
                                  cg_json_kind kind)
{
    /* Asking about every value would double the time; bad ones are asked about as they fail. */
    if (!node || node->kind == CG_JSON_BARE ||
        (strpbrk(node->text, "<{$xX") && cg_table_is_template(reading, node)))
        return NULL;
    if (node->kind == kind)
        return node;
    if (node->kind == CG_JSON_STRING || node->kind == CG_JSON_NUMBER) {
        wrong_quotes(reading, node);
        return node;
    }
    CG_TABLE_FAULT(reading, "rank-table-type", node, "%s must be a %s", node->key,
                   kind == CG_JSON_STRING ? "string" : "number");
    return NULL;
}

const cg_json_node *cg_table_text(cg_table_reading *reading, const cg_json_node *object,
                                  const char *key, cg_presence presence)
{
    return scalar(reading, find(reading, object, key, presence), CG_JSON_STRING);
}

const cg_json_node *cg_table_number(cg_table_reading *reading, const cg_json_node *object,
                                    const char *key, cg_presence presence, int64_t maximum,
                                    int64_t *number)
{
    cg_json_kind kind = reading->table->format == CG_TABLE_2_0 ? CG_JSON_NUMBER : CG_JSON_STRING;
    const cg_json_node *node = scalar(reading, find(reading, object, key, presence), kind);
    if (!node)
        return NULL;
    /* As std::stoull, which HCCL calls, this takes the number that the text starts with. */
    char *end = NULL;
    *number = strtoll(node->text, &end, 10);
    if (end > node->text && *number >= 0 && *number <= maximum)
        return node;
    if (cg_table_is_template(reading, node))
        return NULL;
    CG_TABLE_FAULT(reading, "rank-table-field", node,
                   "%s is %s; HCCL takes a number up to %" PRId64, key,
                   cg_table_quote(reading, node), maximum);
    return NULL;
}

const cg_json_node *cg_table_port(cg_table_reading *reading, const cg_json_node *object,
                                  const char *key, int64_t *port)
{
    const cg_json_node *node = cg_table_number(reading, object, key, CG_OPTIONAL, UINT16_MAX, port);
    if (!node || *port > 0)
        return node;
    CG_TABLE_FAULT(reading, "rank-table-field", node, "%s is 0; a port is from 1 to 65535", key);
    return NULL;
}

const cg_json_node *cg_table_list(cg_table_reading *reading, const cg_json_node *object,
                                  const char *key)
{
    const cg_json_node *node = find(reading, object, key, CG_REQUIRED);
    if (node && node->kind == CG_JSON_ARRAY && node->span > 1)
        return node;
    reading->incomplete = true;
    if (!node || node->cut || node->kind == CG_JSON_BARE)
        return NULL;
    if (node->kind == CG_JSON_ARRAY)
        CG_TABLE_FAULT(reading, "rank-table-field", node, "%s is empty", key);
    else
        CG_TABLE_FAULT(reading, "rank-table-type", node, "%s must be a list", key);
    return NULL;
}

bool cg_table_entry(cg_table_reading *reading, const cg_json_node *list, const cg_json_node *item)
{
    if (item->kind == CG_JSON_OBJECT)
        return true;
    reading->incomplete = true;
    if (item->kind != CG_JSON_BARE)
        CG_TABLE_FAULT(reading, "rank-table-type", item, "an item of %s must be an object",
                       list->key);
    return false;
}

void cg_table_count(cg_table_reading *reading, const cg_json_node *object, const char *key,
                    cg_presence presence, size_t actual, const char *things)
{
    int64_t stated = 0;
    const cg_json_node *node = cg_table_number(reading, object, key, presence, UINT32_MAX, &stated);
    if (node && !reading->incomplete && (size_t)stated != actual)
        CG_TABLE_FAULT(reading, "rank-table-count", node,
                       "%s is %" PRId64 ", and the table lists %zu %s%s", key, stated, actual,
                       things, actual == 1 ? "" : "s");
}

bool cg_table_unique(cg_table_reading *reading, cg_map *seen, const char *key,
                     const cg_json_node *node, const char *scope)
{
    void **first = cg_map_slot(reading->scratch, seen, key);
    if (!*first) {
        *first = (void *)node;
        return true;
    }
    CG_TABLE_FAULT(reading, "rank-table-duplicate", node,
                   "%s %s appears twice in %s; the first is on line %d", node->key,
                   cg_table_quote(reading, node), scope, cg_table_line(reading, *first));
    return false;
}

int cg_address_family(const char *text)
{
    struct in6_addr address;
    if (inet_pton(AF_INET, text, &address) == 1)
        return AF_INET;
    /* An IPv6 address may name its interface after a %. */
    char bare[INET6_ADDRSTRLEN] = "";
    size_t size = strcspn(text, "%");
    if (size >= sizeof(bare))
        return 0;
    memcpy(bare, text, size);
    return inet_pton(AF_INET6, bare, &address) == 1 ? AF_INET6 : 0;
}
