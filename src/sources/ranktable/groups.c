/* The oldest rank tables: no version, and a group_list of instances. With a deploy_mode key each
 * instance is one rank; without it an instance is a pod, and HCCL numbers the ranks itself. */
#include "sources/ranktable/reading.h"

typedef struct {
    bool has_ranks;
    cg_map pod_names;
    CG_VECTOR(cg_map) device_ids; /* for each server */
} groups;

/* Returns the number of its devices. */
static size_t read_instance(cg_table_reading *reading, const cg_json_node *instance, groups *seen)
{
    cg_table_server *server = cg_table_read_server_id(reading, instance);
    if (server->index == seen->device_ids.count)
        CG_PUSH(reading->scratch, &seen->device_ids, (cg_map){0});
    if (seen->has_ranks) {
        cg_table_read_rank(reading, instance, server);
    } else {
        const cg_json_node *pod = cg_table_text(reading, instance, "pod_name", CG_REQUIRED);
        if (pod)
            cg_table_unique(reading, &seen->pod_names, pod->text, pod, "the table");
    }
    const cg_json_node *devices = cg_table_list(reading, instance, "devices");
    if (!devices)
        return 0;
    CG_JSON_EACH(device, devices)
    {
        if (cg_table_entry(reading, devices, device))
            cg_table_read_device(reading, device, server, &seen->device_ids.items[server->index]);
    }
    return cg_json_length(devices);
}

static void read_group(cg_table_reading *reading, const cg_json_node *group, groups *seen)
{
    const cg_json_node *instances = cg_table_list(reading, group, "instance_list");
    if (!instances)
        return;
    size_t devices = 0;
    CG_JSON_EACH(instance, instances)
    {
        if (cg_table_entry(reading, instances, instance))
            devices += read_instance(reading, instance, seen);
    }
    cg_table_count(reading, group, "instance_count", CG_REQUIRED, cg_json_length(instances),
                   "instance");
    cg_table_count(reading, group, seen->has_ranks ? "device_num" : "device_count", CG_REQUIRED,
                   devices, "device");
}

void cg_table_read_groups(cg_table_reading *reading, const cg_json_node *root)
{
    const cg_json_node *list = cg_table_list(reading, root, "group_list");
    if (!list)
        return;
    reading->table->list_at = cg_table_place(reading, list->offset);
    groups seen = {.has_ranks = cg_json_member(root, "deploy_mode") != NULL};
    CG_JSON_EACH(group, list)
    {
        if (cg_table_entry(reading, list, group))
            read_group(reading, group, &seen);
    }
    cg_table_count(reading, root, "group_count", CG_REQUIRED, cg_json_length(list), "group");
    if (seen.has_ranks)
        cg_table_check_ranks(reading);
}
