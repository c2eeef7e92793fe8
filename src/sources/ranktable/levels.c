/* Rank tables of version 2.0: a rank_list, with each rank's addresses on each network layer. */
#include <inttypes.h>
#include <string.h>
#include <sys/socket.h>

#include "sources/ranktable/reading.h"

enum {
    MAX_RANKS = 65536,
    MAX_LOCAL_ID = 64, /* the id of a spare NPU, which stands in for replaced_local_id */
    LAYERS = 8,
    MAX_ADDRESSES = 24,
    MAX_PORTS = 16,
    MAX_PORT_NAME = 32,
    MAX_INSTANCE_ID = 1024,
    EID_DIGITS = 32
};

typedef struct {
    cg_map address_lists[LAYERS]; /* from a net_instance_id to its first rank_addr_list */
    CG_VECTOR(cg_map) local_ids;  /* for each server */
} levels;

static bool address_fits(const char *type, const char *address)
{
    if (cg_equal(type, "EID"))
        return strlen(address) == EID_DIGITS &&
               strspn(address, "0123456789abcdefABCDEF") == EID_DIGITS;
    return cg_address_family(address) == (cg_equal(type, "IPV4") ? AF_INET : AF_INET6);
}

static void check_length(cg_table_reading *reading, const cg_json_node *list, size_t maximum)
{
    if (list->span > maximum && cg_json_length(list) > maximum)
        CG_TABLE_FAULT(reading, "rank-table-field", list, "%s has %zu items; HCCL takes up to %zu",
                       list->key, cg_json_length(list), maximum);
}

static void read_address(cg_table_reading *reading, const cg_json_node *entry)
{
    const cg_json_node *type = cg_table_text(reading, entry, "addr_type", CG_REQUIRED);
    const cg_json_node *address = cg_table_text(reading, entry, "addr", CG_REQUIRED);
    if (type && !CG_ONE_OF(type->text, "EID", "IPV4", "IPV6"))
        CG_TABLE_FAULT(reading, "rank-table-field", type,
                       "addr_type is %s; HCCL takes EID, IPV4 or IPV6, in capitals",
                       cg_table_quote(reading, type));
    else if (type && address && !address_fits(type->text, address->text) &&
             !cg_table_is_template(reading, address))
        CG_TABLE_FAULT(reading, "rank-table-address", address, "addr %s is no %s address",
                       cg_table_quote(reading, address), type->text);
    cg_table_text(reading, entry, "plane_id", CG_OPTIONAL);

    const cg_json_node *ports = cg_table_list(reading, entry, "ports");
    if (!ports)
        return;
    check_length(reading, ports, MAX_PORTS);
    CG_JSON_EACH(port, ports)
    {
        if (port->kind != CG_JSON_BARE &&
            (port->kind != CG_JSON_STRING || !*port->text || strlen(port->text) > MAX_PORT_NAME))
            CG_TABLE_FAULT(reading, "rank-table-field", port,
                           "a port must be a string of 1 to %d characters, such as \"0/4\"",
                           MAX_PORT_NAME);
    }
}

/* Returns the rank_addr_list, which unlike the other lists may be empty. */
static const cg_json_node *read_addresses(cg_table_reading *reading, const cg_json_node *level)
{
    const cg_json_node *list = cg_json_member(level, "rank_addr_list");
    if (!list || list->kind != CG_JSON_ARRAY)
        return cg_table_list(reading, level, "rank_addr_list");
    check_length(reading, list, MAX_ADDRESSES);
    CG_JSON_EACH(entry, list)
    {
        if (cg_table_entry(reading, list, entry))
            read_address(reading, entry);
    }
    return list;
}

static void compare_addresses(cg_table_reading *reading, cg_map *lists,
                              const cg_json_node *instance, const cg_json_node *list)
{
    void **slot = cg_map_slot(reading->scratch, lists, instance->text);
    const cg_json_node *first = *slot;
    if (!first && cg_json_length(list) <= MAX_ADDRESSES)
        *slot = (void *)list;
    else if (first && cg_json_length(first) != cg_json_length(list))
        CG_TABLE_FAULT(reading, "rank-table-count", list,
                       "ranks of network %s must have equally many addresses: %zu here, and %zu "
                       "on line %d",
                       cg_table_quote(reading, instance), cg_json_length(list),
                       cg_json_length(first), cg_table_line(reading, first));
}

/* Returns its net_instance_id. `layer` comes in as the one before, and leaves as this one. */
static const cg_json_node *read_level(cg_table_reading *reading, const cg_json_node *level,
                                      levels *seen, int64_t *layer)
{
    int64_t number = 0;
    const cg_json_node *node =
        cg_table_number(reading, level, "net_layer", CG_REQUIRED, LAYERS - 1, &number);
    if (node && number <= *layer)
        CG_TABLE_FAULT(reading, "rank-table-order", node,
                       "net_layer %" PRId64 " follows %" PRId64 "; a rank's layers must ascend",
                       number, *layer);
    if (node)
        *layer = number;

    const cg_json_node *instance = cg_table_text(reading, level, "net_instance_id", CG_REQUIRED);
    if (instance && (!*instance->text || strlen(instance->text) > MAX_INSTANCE_ID))
        CG_TABLE_FAULT(reading, "rank-table-field", instance,
                       "net_instance_id must have 1 to %d characters", MAX_INSTANCE_ID);
    const cg_json_node *type = cg_table_text(reading, level, "net_type", CG_OPTIONAL);
    if (type && !CG_ONE_OF(type->text, "TOPO_FILE_DESC", "CLOS", "1DMESH", "2DMESH", "A3_SERVER",
                           "A2_AX_SERVER"))
        CG_TABLE_FAULT(reading, "rank-table-field", type,
                       "net_type is %s; write TOPO_FILE_DESC, or CLOS above layer 0",
                       cg_table_quote(reading, type));

    const cg_json_node *addresses = read_addresses(reading, level);
    if (node && instance && addresses && !addresses->cut)
        compare_addresses(reading, &seen->address_lists[number], instance, addresses);
    return node ? instance : NULL;
}

/* Returns the rank's network on layer 0, which stands for its server. */
static const cg_json_node *read_level_list(cg_table_reading *reading, const cg_json_node *rank,
                                           levels *seen)
{
    const cg_json_node *list = cg_table_list(reading, rank, "level_list"), *server = NULL;
    if (!list)
        return NULL;
    int64_t layer = -1;
    CG_JSON_EACH(level, list)
    {
        const cg_json_node *instance =
            cg_table_entry(reading, list, level) ? read_level(reading, level, seen, &layer) : NULL;
        if (instance && layer == 0 && !server)
            server = instance;
    }
    return server;
}

static void read_rank(cg_table_reading *reading, const cg_json_node *rank, levels *seen)
{
    cg_table_server *server = cg_table_server_of(reading, read_level_list(reading, rank, seen));
    if (server->index == seen->local_ids.count)
        CG_PUSH(reading->scratch, &seen->local_ids, (cg_map){0});
    server->devices++;
    if (!reading->use.root_info)
        cg_table_read_rank(reading, rank, server);

    int64_t number = 0;
    if (cg_table_number(reading, rank, "device_id", CG_REQUIRED, MAX_LOCAL_ID, &number))
        CG_PUSH(reading->scratch, &server->device_ids, number);
    const cg_json_node *local =
        cg_table_number(reading, rank, "local_id", CG_REQUIRED, MAX_LOCAL_ID, &number);
    if (local)
        cg_table_unique(reading, &seen->local_ids.items[server->index], local->text, local,
                        "one network of layer 0");
    if (local && number == MAX_LOCAL_ID)
        cg_table_number(reading, rank, "replaced_local_id", CG_REQUIRED, MAX_LOCAL_ID - 1, &number);
    cg_table_port(reading, rank, "device_port", &number);
    cg_table_port(reading, rank, "host_port", &number);
}

void cg_table_read_levels(cg_table_reading *reading, const cg_json_node *root)
{
    if (reading->use.root_info)
        cg_table_text(reading, root, "topo_file_path", CG_REQUIRED);
    const cg_json_node *list = cg_table_list(reading, root, "rank_list");
    if (!list)
        return;
    reading->table->list_at = cg_table_place(reading, list->offset);
    check_length(reading, list, MAX_RANKS);
    levels seen = {0};
    CG_JSON_EACH(rank, list)
    {
        if (cg_table_entry(reading, list, rank))
            read_rank(reading, rank, &seen);
    }
    cg_table_count(reading, root, "rank_count", CG_REQUIRED, cg_json_length(list), "rank");
    cg_table_check_ranks(reading);
}
