/* Rank tables of versions 1.0 and 1.2: a server_list, and in 1.2 a super_pod_list. */
#include "sources/ranktable/reading.h"

typedef struct {
    cg_map device_ids, host_ports;
} server_values;

static void read_device(cg_table_reading *reading, const cg_json_node *device,
                        cg_table_server *server, server_values *seen)
{
    int64_t port = 0;
    cg_table_read_device(reading, device, server, &seen->device_ids);
    cg_table_read_rank(reading, device, server);
    cg_table_port(reading, device, "device_port", &port);
    const cg_json_node *host_port = cg_table_port(reading, device, "host_port", &port);
    if (host_port)
        cg_table_unique(reading, &seen->host_ports, host_port->text, host_port, "one server");
    if (reading->table->format != CG_TABLE_1_2)
        return;
    cg_table_port(reading, device, "backup_device_port", &port);
    const cg_json_node *backup = cg_table_text(reading, device, "backup_device_ip", CG_OPTIONAL);
    const cg_json_node *own = cg_json_member(device, "device_ip");
    /* HCCL reads the backup address only where retries between SuperPoDs are on. */
    if (backup && *backup->text && own && cg_equal(backup->text, own->text) &&
        cg_table_lists(reading, "backup", 1))
        cg_table_add_fault(reading, "rank-table-address", backup->offset,
                           "backup_device_ip is the device's own address, not the other die's")
            ->tolerated = true;
}

static void read_server(cg_table_reading *reading, const cg_json_node *entry, cg_map *ids)
{
    size_t known = reading->servers.count;
    cg_table_server *server = cg_table_read_server_id(reading, entry);
    if (server->node)
        cg_table_unique(reading, ids, server->node->text, cg_json_member(entry, "server_id"),
                        "server_list");
    if (reading->servers.count == known)
        server = cg_table_server_of(reading, NULL);

    const cg_json_node *host = cg_table_text(reading, entry, "host_ip", CG_OPTIONAL);
    if (host && *host->text && !cg_address_family(host->text) &&
        !cg_table_is_template(reading, host))
        CG_TABLE_FAULT(reading, "rank-table-address", host, "host_ip %s is no IP address",
                       cg_table_quote(reading, host));

    const cg_json_node *devices = cg_table_list(reading, entry, "device");
    if (!devices)
        return;
    server_values seen = {0};
    CG_JSON_EACH(device, devices)
    {
        if (cg_table_entry(reading, devices, device))
            read_device(reading, device, server, &seen);
    }
}

/* Returns whether all of its servers are known ones. */
static bool read_superpod(cg_table_reading *reading, const cg_json_node *entry, cg_map *ids,
                          bool all_named)
{
    const cg_json_node *id = cg_table_text(reading, entry, "super_pod_id", CG_REQUIRED);
    if (id)
        cg_table_unique(reading, ids, id->text, id, "super_pod_list");
    const cg_json_node *members = cg_table_list(reading, entry, "server_list");
    if (!members)
        return false;
    cg_numbers *sizes = &reading->table->servers_per_superpod;
    CG_PUSH(reading->arena, sizes, (int64_t)cg_json_length(members));
    bool sound = true;
    CG_JSON_EACH(member, members)
    {
        const cg_json_node *name = cg_table_entry(reading, members, member)
                                       ? cg_table_text(reading, member, "server_id", CG_REQUIRED)
                                       : NULL;
        cg_table_server *server = name ? cg_map_get(&reading->server_ids, name->text) : NULL;
        sound = sound && server && !server->superpod;
        if (server && !server->superpod)
            server->superpod = sizes->count;
        else if (server)
            CG_TABLE_FAULT(reading, "rank-table-superpod", name,
                           "server %s appears twice in super_pod_list",
                           cg_table_quote(reading, name));
        else if (name && all_named)
            CG_TABLE_FAULT(reading, "rank-table-superpod", name, "server %s is not in server_list",
                           cg_table_quote(reading, name));
    }
    return sound;
}

static void check_super_device_ids(cg_table_reading *reading, const cg_json_node *entry,
                                   cg_map *seen)
{
    const cg_json_node *devices = cg_json_member(entry, "device");
    CG_JSON_EACH(device, devices)
    {
        int64_t id = 0;
        const cg_json_node *node =
            cg_table_number(reading, device, "super_device_id", CG_REQUIRED, UINT32_MAX - 1, &id);
        if (node)
            cg_table_unique(reading, seen, node->text, node, "one SuperPoD");
    }
}

/* For a complete table, whose servers are the entries of the list, in order. */
static void check_members(cg_table_reading *reading, const cg_json_node *list, bool sound)
{
    cg_map *ids =
        CG_NEW_ARRAY(reading->scratch, cg_map, reading->table->servers_per_superpod.count);
    size_t index = 0;
    CG_JSON_EACH(entry, list)
    {
        const cg_table_server *server = reading->servers.items[index++];
        if (server->superpod)
            check_super_device_ids(reading, entry, &ids[server->superpod - 1]);
        else if (sound && server->node)
            CG_TABLE_FAULT(reading, "rank-table-superpod", server->node,
                           "server %s is in no SuperPoD of super_pod_list",
                           cg_table_quote(reading, server->node));
    }
}

static void read_superpods(cg_table_reading *reading, const cg_json_node *root,
                           const cg_json_node *servers)
{
    const cg_json_node *given = cg_json_member(root, "super_pod_list");
    if (!given || reading->incomplete)
        return;
    if (reading->table->format != CG_TABLE_1_2) {
        if (given->span == 1)
            return;
        cg_table_fault *fault = cg_table_add_fault(reading, "rank-table-superpod", given->offset,
                                                   "HCCL ignores super_pod_list in version 1.0");
        fault->tolerated = true;
        fault->fix = "write \"version\": \"1.2\"";
        return;
    }
    const cg_json_node *list = cg_table_list(reading, root, "super_pod_list");
    if (!list)
        return;
    cg_map ids = {0};
    bool all_named = reading->server_ids.entries.count == reading->servers.count, sound = true;
    CG_JSON_EACH(entry, list)
    {
        if (!cg_table_entry(reading, list, entry) ||
            !read_superpod(reading, entry, &ids, all_named))
            sound = false;
    }
    if (!reading->incomplete)
        check_members(reading, servers, sound);
}

void cg_table_read_servers(cg_table_reading *reading, const cg_json_node *root)
{
    const cg_json_node *list = cg_table_list(reading, root, "server_list");
    if (!list)
        return;
    reading->table->list_at = cg_table_place(reading, list->offset);
    cg_map ids = {0};
    CG_JSON_EACH(entry, list)
    {
        if (cg_table_entry(reading, list, entry))
            read_server(reading, entry, &ids);
    }
    /* The manual requires server_count in 1.0; the parser does without it. */
    cg_table_count(reading, root, "server_count", CG_OPTIONAL, reading->servers.count, "server");
    read_superpods(reading, root, list);
    if (cg_table_check_ranks(reading))
        cg_table_check_blocks(reading);
}
