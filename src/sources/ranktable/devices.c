/* The servers and devices that a rank table lists, whatever its format. */
#include <string.h>
#include <sys/socket.h>

#include "sources/ranktable/reading.h"

enum { SERVER_ID_MAX = 64 };

cg_table_server *cg_table_server_of(cg_table_reading *reading, const cg_json_node *id)
{
    cg_table_server *server = id ? cg_map_get(&reading->server_ids, id->text) : NULL;
    if (server)
        return server;
    server = CG_NEW(reading->scratch, cg_table_server);
    *server = (cg_table_server){.node = id, .index = reading->servers.count};
    CG_PUSH(reading->scratch, &reading->servers, server);
    if (id)
        *cg_map_slot(reading->scratch, &reading->server_ids, id->text) = server;
    return server;
}

cg_table_server *cg_table_read_server_id(cg_table_reading *reading, const cg_json_node *entry)
{
    const cg_json_node *id = cg_table_text(reading, entry, "server_id", CG_REQUIRED);
    if (id && (!*id->text || strlen(id->text) > SERVER_ID_MAX))
        CG_TABLE_FAULT(reading, "rank-table-field", id,
                       "server_id has %zu characters; HCCL takes 1 to %d", strlen(id->text),
                       SERVER_ID_MAX);
    return cg_table_server_of(reading, id && *id->text ? id : NULL);
}

static void read_address(cg_table_reading *reading, const cg_json_node *node, const char *address)
{
    int family = cg_address_family(address);
    if (!family && cg_table_is_template(reading, node))
        return;
    if (!family || CG_ONE_OF(address, "0.0.0.0", "::")) {
        CG_TABLE_FAULT(reading, "rank-table-address", node,
                       "device_ip %s is no device's IP address", cg_table_quote(reading, node));
        return;
    }
    cg_table_unique(reading, &reading->addresses, address, node, "the table");
    if (!reading->device_family)
        reading->device_family = family;
    if (family != reading->device_family && reading->servers.count > 1 &&
        cg_table_lists(reading, "family", 1))
        cg_table_add_fault(reading, "rank-table-address", node->offset,
                           "device_ip %s is IPv%d, unlike the first device's",
                           cg_table_quote(reading, node), family == AF_INET ? 4 : 6);
}

static void read_addresses(cg_table_reading *reading, const cg_json_node *device)
{
    const cg_json_node *given = cg_json_member(device, "device_ip");
    if (!given || (given->kind == CG_JSON_STRING && !*given->text)) {
        if (!reading->table->lacks_address.file && !device->cut &&
            !cg_json_member(device, "net_position"))
            reading->table->lacks_address =
                cg_table_place(reading, (given ? given : device)->offset);
        return;
    }
    const cg_json_node *node = cg_table_text(reading, device, "device_ip", CG_OPTIONAL);
    if (!node)
        return;
    if (!strchr(node->text, ',')) {
        read_address(reading, node, node->text);
        return;
    }
    cg_texts addresses = cg_split(reading->scratch, node->text, ',');
    for (size_t i = 0; i < addresses.count; i++) {
        if (*addresses.items[i] || i + 1 < addresses.count)
            read_address(reading, node, addresses.items[i]);
    }
}

static void compare_with_host(const cg_table_reading *reading, const cg_json_node *device,
                              const char *id, cg_table_server *server)
{
    cg_pairs own = reading->use.host_addresses;
    const cg_json_node *given = own.count ? cg_json_member(device, "device_ip") : NULL;
    if (!given || cg_address_family(given->text) != AF_INET)
        return;
    for (size_t i = 0; i < own.count; i++)
        server->local |= cg_equal(own.items[i].value, given->text);
    const char *expected = cg_pairs_find(own, id);
    if (expected && !server->stranger && !cg_equal(expected, given->text)) {
        server->stranger = given;
        server->expected = expected;
    }
}

void cg_table_check_host(cg_table_reading *reading)
{
    const cg_table_server *local = NULL;
    for (size_t i = 0; i < reading->servers.count; i++) {
        if (reading->servers.items[i]->local && local)
            return;
        if (reading->servers.items[i]->local)
            local = reading->servers.items[i];
    }
    if (!local || !local->stranger || reading->servers.count < 2)
        return;
    /* A warning, as either of the two files may be the stale one. */
    cg_table_add_fault(reading, "rank-table-address", local->stranger->offset,
                       "device_ip is %s, and this host's /etc/hccn.conf gives that device %s",
                       local->stranger->text, local->expected)
        ->tolerated = true;
}

void cg_table_read_device(cg_table_reading *reading, const cg_json_node *device,
                          cg_table_server *server, cg_map *device_ids)
{
    int64_t id = 0;
    const cg_json_node *node =
        cg_table_number(reading, device, "device_id", CG_REQUIRED, UINT32_MAX, &id);
    server->devices++;
    if (node && cg_table_unique(reading, device_ids, node->text, node, "one server"))
        CG_PUSH(reading->scratch, &server->device_ids, id);
    if (node && id > 7 && !reading->table->high_device.file)
        reading->table->high_device = cg_table_place(reading, node->offset);
    if (node)
        compare_with_host(reading, device, node->text, server);
    read_addresses(reading, device);
}

void cg_table_read_rank(cg_table_reading *reading, const cg_json_node *entry,
                        const cg_table_server *server)
{
    cg_table_rank rank = {.server = server->index};
    rank.node = cg_table_number(reading, entry, "rank_id", CG_REQUIRED, UINT32_MAX, &rank.id);
    CG_PUSH(reading->scratch, &reading->ranks, rank);
}
