/* What the readers of the four rank table formats share: typed fields, faults and rank ids.
 *
 * The limits follow HCCL's parsers in cann/hcomm: topoinfo_ranktableConcise.cc (1.0, 1.2),
 * topoinfo_ranktableStandard.cc (group_list) and rank_graph/rank_table_info/ (2.0). */
#ifndef CG_SOURCES_RANKTABLE_READING_H
#define CG_SOURCES_RANKTABLE_READING_H

#include "sources/ranktable/json_tree.h"
#include "sources/ranktable/table.h"

typedef struct {
    const cg_json_node *node; /* of its rank_id; NULL where that is unusable */
    int64_t id;
    size_t server;
} cg_table_rank;

typedef struct {
    const cg_json_node *node; /* of its id */
    size_t index;
    size_t superpod; /* from 1; 0 is none */
    cg_numbers device_ids;
    int64_t devices;
    bool local;                   /* it has one of this host's addresses */
    const cg_json_node *stranger; /* the first device_ip that this host's device does not have */
    const char *expected;         /* what that device has */
} cg_table_server;

typedef struct {
    cg_arena *arena;   /* of the table */
    cg_arena *scratch; /* of all else */
    cg_rank_table *table;
    cg_table_use use;
    bool incomplete; /* some devices could not be read, so totals mean nothing */

    CG_VECTOR(cg_table_rank) ranks;
    CG_VECTOR(cg_table_server *) servers;
    cg_map server_ids; /* to cg_table_server */
    cg_map addresses;  /* to the node that first gave one */
    int device_family;
    cg_map sorts; /* of faults; to how many are listed, and the last of them */
} cg_table_reading;

typedef enum { CG_OPTIONAL, CG_REQUIRED } cg_presence;

cg_location cg_table_place(const cg_table_reading *reading, size_t offset);

/* Whether another fault of a sort is to be listed; past `limit` they are only counted. */
bool cg_table_lists(cg_table_reading *reading, const char *sort, size_t limit);
cg_table_fault *cg_table_add_fault(cg_table_reading *reading, const char *rule, size_t offset,
                                   const char *format, ...) CG_PRINTF(4, 5);

/* Evaluates the message's arguments only for the few faults of a rule that are listed, as finding
 * a line costs a pass over the text. */
#define CG_TABLE_FAULT(reading, rule, node, ...)                                                   \
    do {                                                                                           \
        if (cg_table_lists((reading), (rule), 8))                                                  \
            cg_table_add_fault((reading), (rule), (node)->offset, __VA_ARGS__);                    \
    } while (0)

int cg_table_line(const cg_table_reading *reading, const cg_json_node *node);
/* A scalar's text, fit for a message. */
const char *cg_table_quote(const cg_table_reading *reading, const cg_json_node *node);

/* Whether a value is template text, which is then noted once for the table. */
bool cg_table_is_template(cg_table_reading *reading, const cg_json_node *node);

/* Each gives a member, or NULL where it is missing or unusable, and notes the fault. A value with
 * the wrong quoting is noted and still given. */
const cg_json_node *cg_table_text(cg_table_reading *reading, const cg_json_node *object,
                                  const char *key, cg_presence presence);
const cg_json_node *cg_table_number(cg_table_reading *reading, const cg_json_node *object,
                                    const char *key, cg_presence presence, int64_t maximum,
                                    int64_t *number);
const cg_json_node *cg_table_port(cg_table_reading *reading, const cg_json_node *object,
                                  const char *key, int64_t *port);
/* A required list with something in it. */
const cg_json_node *cg_table_list(cg_table_reading *reading, const cg_json_node *object,
                                  const char *key);
/* Whether a list's item is an object. */
bool cg_table_entry(cg_table_reading *reading, const cg_json_node *list, const cg_json_node *item);

/* Holds a count to the number of things that it counts. */
void cg_table_count(cg_table_reading *reading, const cg_json_node *object, const char *key,
                    cg_presence presence, size_t actual, const char *things);

/* Notes a value that `seen` already holds under `key`. Returns whether it is new. */
bool cg_table_unique(cg_table_reading *reading, cg_map *seen, const char *key,
                     const cg_json_node *node, const char *scope);

/* AF_INET, AF_INET6, or 0 for text that is neither. */
int cg_address_family(const char *text);

/* The server with this id, added where it is new. A NULL id is a server of its own. */
cg_table_server *cg_table_server_of(cg_table_reading *reading, const cg_json_node *id);
/* The same by an entry's server_id. */
cg_table_server *cg_table_read_server_id(cg_table_reading *reading, const cg_json_node *entry);
/* Reads the device_id and device_ip of the formats before 2.0. */
void cg_table_read_device(cg_table_reading *reading, const cg_json_node *device,
                          cg_table_server *server, cg_map *device_ids);
void cg_table_read_rank(cg_table_reading *reading, const cg_json_node *entry,
                        const cg_table_server *server);

/* Holds the entry for this host, where there is one, to the host's own addresses. */
void cg_table_check_host(cg_table_reading *reading);

/* Whether the rank ids are 0 to N-1, each once. */
bool cg_table_check_ranks(cg_table_reading *reading);
/* For ranks that passed: each server's, and each SuperPoD's, must form one block. */
void cg_table_check_blocks(cg_table_reading *reading);

void cg_table_read_servers(cg_table_reading *reading, const cg_json_node *root);
void cg_table_read_groups(cg_table_reading *reading, const cg_json_node *root);
void cg_table_read_levels(cg_table_reading *reading, const cg_json_node *root);

#endif
