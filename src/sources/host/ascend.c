/* Ascend's driver and toolkit files, and npu-smi for the product where they cannot tell it. */
#include <string.h>

#include "sources/host/machine.h"

#define INSTALL_INFO "/etc/ascend_install.info"

enum {
    FIRST_VIRTUAL_ID = 100,
    PCI_VIRTUAL_FUNCTION = 0xd805,
    PCI_310P = 0xd500,
    PCI_950 = 0xd806,
    SUBSYSTEM_ATLAS_350 = 0x4004
};

static const char *install_value(const cg_machine *machine, const char *key)
{
    return cg_keyed_value(machine->arena, cg_machine_text(machine, INSTALL_INFO), key, '=');
}

const char *cg_ascend_install_folder(const cg_machine *machine)
{
    /* A container is often given the host's file, and the driver at the usual place. */
    const char *folder = install_value(machine, "Driver_Install_Path_Param");
    if (folder && *folder == '/' && !strstr(folder, "..") &&
        cg_machine_line(machine, folder, "driver/version.info"))
        return folder;
    return "/usr/local/Ascend";
}

static void read_package_versions(const cg_machine *machine)
{
    cg_arena *arena = machine->arena;
    const char *folder = cg_ascend_install_folder(machine);
    const char *path = cg_path_join(arena, folder, "driver/version.info");
    const char *text = cg_machine_text(machine, path);
    const char *version = cg_keyed_value(arena, text, "package_version", '=');
    if (!version || !*version)
        version = cg_keyed_value(arena, text, "version", '=');
    cg_machine_set_version(machine, "ascend.driver", version, path);

    /* The firmware's own Version, such as 7.7.0.1.231, is on another scale than 25.0.RC1. */
    path = cg_path_join(arena, folder, "firmware/version.info");
    version = cg_keyed_value(arena, cg_machine_text(machine, path), "package_version", '=');
    cg_machine_set_version(machine, "ascend.firmware", version, path);
}

static const char *install_info(const cg_machine *machine, const char *home, const char *package)
{
    static const char *const folders[] = {"aarch64-linux/", "x86_64-linux/", "arm64-linux/", ""};
    for (size_t i = 0; i < CG_COUNT(folders); i++) {
        const char *path =
            cg_format(machine->arena, "%s/%sascend_%s_install.info", home, folders[i], package);
        if (cg_sysroot_exists(machine->root, path) == CG_KNOWN)
            return path;
    }
    return NULL;
}

/* nnae and nnrt are CANN without its development tools. */
const char *cg_ascend_toolkit_file(const cg_machine *machine)
{
    static const cg_pair homes[] = {{"toolkit", "/usr/local/Ascend/cann"},
                                    {"toolkit", "/usr/local/Ascend/ascend-toolkit/latest"},
                                    {"nnae", "/usr/local/Ascend/nnae/latest"},
                                    {"nnrt", "/usr/local/Ascend/nnrt/latest"}};
    const char *chosen = cg_variable_text(machine->world->host, "ASCEND_HOME_PATH");
    const char *path = chosen && *chosen == '/' ? install_info(machine, chosen, "toolkit") : NULL;
    for (size_t i = 0; !path && i < CG_COUNT(homes); i++)
        path = install_info(machine, homes[i].value, homes[i].name);
    return path;
}

static void read_toolkit_version(const cg_machine *machine)
{
    const char *path = cg_ascend_toolkit_file(machine);
    const char *text = path ? cg_machine_text(machine, path) : NULL;
    cg_machine_set_version(machine, "cann.version",
                           cg_keyed_value(machine->arena, text, "version", '='), path);
}

static int64_t pci_id(const cg_machine *machine)
{
    return machine->accelerators.count ? machine->accelerators.items[0].id : -1;
}

/* A container sees /dev/vdavinciN as /dev/davinciN, with its high number. A host that has both
 * kinds of node does not show which the job will get. */
static void read_virtual(const cg_machine *machine)
{
    cg_numbers nodes = machine->nodes;
    bool split = cg_machine_nodes(machine, machine->platform->virtual_node).count;
    bool some = nodes.count && nodes.items[nodes.count - 1] >= FIRST_VIRTUAL_ID;
    bool all = nodes.count ? nodes.items[0] >= FIRST_VIRTUAL_ID : split;
    if (cg_equal(install_value(machine, "Driver_Install_Mode"), "vnpu_guest"))
        cg_machine_set(machine, "ascend.virtual", cg_bool_value(true), INSTALL_INFO);
    else if (pci_id(machine) == PCI_VIRTUAL_FUNCTION)
        cg_machine_set(machine, "ascend.virtual", cg_bool_value(true), CG_PCI_DEVICES);
    else if (all || (nodes.count && !some && !split))
        cg_machine_set(machine, "ascend.virtual", cg_bool_value(all), "/dev");
}

static void identify(cg_machine *machine, const char *model, const char *from)
{
    const cg_device *device = cg_hardware_stated(model).device;
    if (device && cg_equal(device->platform, "ascend"))
        cg_accelerators_identify(machine, device, from);
}

static void narrow_product(cg_machine *machine)
{
    cg_numbers nodes = machine->nodes;
    /* Of the 310P cards, only the Duo has two chips behind one PCI function. */
    if (pci_id(machine) == PCI_310P && nodes.count > machine->accelerators.count &&
        nodes.items[nodes.count - 1] < FIRST_VIRTUAL_ID)
        identify(machine, "300I Duo", "/dev");
    if (pci_id(machine) != PCI_950)
        return;
    const char *folder = machine->accelerators.items[0].path;
    bool card = cg_machine_number(machine, folder, "subsystem_device") == SUBSYSTEM_ATLAS_350;
    cg_machine_set(machine, "ascend.product", cg_text_value(card ? "350" : "950"), CG_PCI_DEVICES);
}

void cg_ascend_read(cg_machine *machine)
{
    read_package_versions(machine);
    read_toolkit_version(machine);
    read_virtual(machine);
    narrow_product(machine);
    if (pci_id(machine) == PCI_310P && !machine->nodes.count)
        cg_fact_put(machine->world->host,
                    (cg_fact){.name = "device.count",
                              .state = CG_KNOWN,
                              .assumed = true,
                              .value = cg_int_value((int64_t)machine->accelerators.count),
                              .origin = cg_detected("PCI, where a 300I Duo's two chips are one")});
}

/* Install files prove no hardware, but where the platform was stated they give its versions. */
void cg_ascend_ask_versions(cg_machine *machine)
{
    if (machine->platform ||
        !cg_equal(cg_fact_get_text(machine->world->host, "platform"), "ascend"))
        return;
    read_package_versions(machine);
    read_toolkit_version(machine);
}

/* ---- npu-smi ---- */

typedef struct {
    const char *id, *name;
} npu_row;

/* The first row of `npu-smi info` that starts with an NPU's number. All its layouts have the name
 * next, in the same cell or in the following one. */
static npu_row first_npu(cg_arena *arena, const char *table)
{
    for (const char *line = table; line && *line; line += strcspn(line, "\n")) {
        line += strspn(line, "\n");
        const char *id = line + strspn(line, "| \t");
        size_t digits = strspn(id, "0123456789");
        const char *name = id + digits + strspn(id + digits, "| \t");
        if (*line == '|' && digits && name > id + digits)
            return (npu_row){cg_strndup(arena, id, digits),
                             cg_strndup(arena, name, strcspn(name, "| \t\r\n"))};
    }
    return (npu_row){0};
}

static void ask_card(cg_machine *machine, const char *id)
{
    const char *output = cg_machine_tool(
        machine, (const char *const[]){"npu-smi", "info", "-t", "product", "-i", id, NULL});
    const char *card = cg_keyed_value(machine->arena, output, "Product Type", ':');
    if (card && cg_hardware_named(card).device)
        identify(machine, card, "npu-smi");
}

void cg_ascend_ask_product(cg_machine *machine)
{
    const char *table = cg_machine_tool(machine, (const char *const[]){"npu-smi", "info", NULL});
    npu_row npu = first_npu(machine->arena, table);
    if (!npu.name)
        return;
    const char *slice = strstr(npu.name, "vir");
    if (slice) {
        cg_machine_set(machine, "ascend.virtual", cg_bool_value(true), "npu-smi");
        npu.name = cg_strndup(machine->arena, npu.name, (size_t)(slice - npu.name));
    }
    identify(machine, cg_equal(npu.name, "Ascend910") ? "Atlas A3" : npu.name, "npu-smi");
    const cg_device *device = machine->device;
    if (device && cg_texts_contain(device->products, "300i-duo"))
        ask_card(machine, npu.id);
    else if (device && device->products.count > 1)
        cg_machine_set(machine, "ascend.product", cg_text_value(device->products.items[0]),
                       "npu-smi");
}
