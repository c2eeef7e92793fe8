/* NVIDIA's driver files, and nvidia-smi for what they cannot tell. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "sources/host/machine.h"

#define DRIVER "/proc/driver/nvidia"

enum { CLASS_OTHER_BRIDGE = 0x0680, MAX_ARCH = 99, MAX_GRAPH_FILE = 16 << 20 };

/* The driver names each GPU, also one whose PCI id is not listed here. */
static void identify_by_name(cg_machine *machine)
{
    cg_texts slots = {0};
    const cg_device *model = NULL;
    cg_sysroot_list(machine->root, DRIVER "/gpus", &slots);
    for (size_t i = 0; i < slots.count; i++) {
        const char *path = cg_format(machine->arena, DRIVER "/gpus/%s/information", slots.items[i]);
        const char *name =
            cg_keyed_value(machine->arena, cg_machine_text(machine, path), "Model", ':');
        cg_hardware named = cg_hardware_named(name ? name : "");
        if (!named.device || named.platform != machine->platform ||
            (model && named.device != model))
            return;
        model = named.device;
    }
    if (model)
        cg_accelerators_identify(machine, model, DRIVER "/gpus");
}

static void read_driver_version(const cg_machine *machine)
{
    static const char module[] = "/sys/module/nvidia/version";
    const char *version = cg_sysroot_line(machine->root, module);
    cg_machine_set_version(machine, "cuda.driver", version, module);
    const char *banner = version ? NULL : cg_sysroot_line(machine->root, DRIVER "/version");
    cg_texts words = cg_split(machine->arena, banner ? banner : "", ' ');
    for (size_t i = 0; i < words.count; i++)
        if (strchr(words.items[i], '.') && strspn(words.items[i], "0123456789")) {
            cg_machine_set_version(machine, "cuda.driver", words.items[i], DRIVER "/version");
            return;
        }
}

static bool has_nvswitch(const cg_machine *machine)
{
    /* The driver's own test is this class; old nForce chipsets have it too, with lower ids. */
    for (size_t i = 0; i < machine->pci.count; i++) {
        const cg_pci_function *function = &machine->pci.items[i];
        if (function->platform == machine->platform && function->class == CLASS_OTHER_BRIDGE &&
            function->id >= 0x1ac0)
            return true;
    }
    return cg_machine_nodes(machine, "nvidia-nvswitch").count;
}

static const char *peer_link(const cg_machine *machine, bool nvswitch)
{
    const cg_device *device = machine->device;
    if (nvswitch)
        return "nvlink";
    if (device && device->no_peer_access)
        return "none";
    if (!machine->accelerators.count)
        return NULL;
    int64_t id = machine->accelerators.items[0].id;
    return device && cg_numbers_contain(device->pci_linked, id) ? "nvlink" : "pcie";
}

/* Under MIG a GPU's folder holds one gi<N> for each instance. */
static bool is_partitioned(const cg_machine *machine)
{
    for (size_t i = 0; i < machine->nodes.count; i++) {
        cg_texts instances = {0};
        cg_sysroot_list(machine->root,
                        cg_format(machine->arena, DRIVER "/capabilities/gpu%lld/mig",
                                  (long long)machine->nodes.items[i]),
                        &instances);
        if (instances.count)
            return true;
    }
    return false;
}

static void read_imex(const cg_machine *machine)
{
    cg_texts channels = {0};
    if (cg_sysroot_list(machine->root, CG_IMEX_CHANNELS, &channels) != CG_UNKNOWN)
        cg_machine_set(machine, "cuda.imex", cg_bool_value(channels.count > 0), CG_IMEX_CHANNELS);
}

void cg_nvidia_read(cg_machine *machine)
{
    if (!machine->device)
        identify_by_name(machine);
    read_driver_version(machine);
    read_imex(machine);
    bool nvswitch = has_nvswitch(machine);
    if (nvswitch || machine->pci_state == CG_KNOWN)
        cg_machine_set(machine, "cuda.nvswitch", cg_bool_value(nvswitch), CG_PCI_DEVICES);
    const char *link = peer_link(machine, nvswitch);
    if (link)
        cg_machine_set(machine, "cuda.peer_link", cg_text_value(link), CG_PCI_DEVICES);
    if (is_partitioned(machine)) {
        cg_machine_set(machine, "device.partitioned", cg_bool_value(true), DRIVER "/capabilities");
        cg_fact_put(machine->world->host,
                    (cg_fact){.name = "device.count", .origin = cg_detected("MIG instances")});
    }
}

/* One line for each GPU. */
static cg_texts query(const cg_machine *machine, const char *fields)
{
    const char *option = cg_format(machine->arena, "--query-gpu=%s", fields);
    const char *output = cg_machine_tool(
        machine, (const char *const[]){"nvidia-smi", option, "--format=csv,noheader", NULL});
    return cg_split(machine->arena, output ? cg_trim(machine->arena, output) : "", '\n');
}

void cg_nvidia_ask_model(cg_machine *machine)
{
    cg_texts lines = query(machine, "compute_cap");
    long arch = 0;
    for (size_t i = 0; i < lines.count; i++) {
        /* Such as "WARNING: infoROM is corrupted", which comes on standard output. */
        if (cg_starts_with(lines.items[i], "WARNING"))
            continue;
        char *end;
        long major = strtol(lines.items[i], &end, 10);
        if (*end != '.' || !isdigit((unsigned char)end[1]) || major < 1 || major > MAX_ARCH ||
            (arch && major != arch))
            return;
        arch = major;
    }
    if (arch)
        cg_machine_set(machine, "cuda.arch", cg_int_value(arch), "nvidia-smi");
}

/* A container cannot see the service, but from Hopper on each GPU says whether it was let in. */
static void ask_fabric_state(const cg_machine *machine)
{
    cg_texts lines = query(machine, "fabric.state");
    size_t joined = 0, waiting = 0;
    for (size_t i = 0; i < lines.count; i++) {
        joined += strcasestr(lines.items[i], "Completed") != NULL;
        waiting +=
            strcasestr(lines.items[i], "In Progress") || strcasestr(lines.items[i], "Not Started");
    }
    if (waiting || joined)
        cg_machine_set(machine, "cuda.fabric_manager", cg_bool_value(!waiting), "nvidia-smi");
}

void cg_nvidia_ask_fabric(cg_machine *machine)
{
    if (!has_nvswitch(machine))
        return;
    const char *pid;
    cg_state state = cg_system_find_process(machine, CG_FABRIC_MANAGER, &pid);
    if (state != CG_UNKNOWN)
        cg_machine_set(machine, "cuda.fabric_manager", cg_bool_value(state == CG_KNOWN), "/proc");
    else if (!machine->device || machine->device->arch >= 9)
        ask_fabric_state(machine);
}

/* Each channel of an NCCL graph passes through every GPU of the server once. */
void cg_nvidia_ask_graph_file(cg_machine *machine, cg_subject *leaf)
{
    const char *path = cg_variable_text(leaf, "NCCL_GRAPH_FILE");
    if (!path)
        return;
    cg_bytes content = {0};
    cg_state state = *path == '/' ? cg_sysroot_read(machine->root, path, &content) : CG_UNKNOWN;
    if (state != CG_KNOWN && cg_file_read(machine->arena, path, MAX_GRAPH_FILE, &content) != 0)
        return;
    const char *at = strstr(content.data, "<channel"), *end = at ? strstr(at, "</channel") : NULL;
    int64_t gpus = 0;
    while (end && (at = strstr(at + 1, "<gpu ")) && at < end)
        gpus++;
    if (gpus)
        cg_fact_set(leaf, "nccl.graph_file_gpus", cg_int_value(gpus), cg_detected(path));
}
