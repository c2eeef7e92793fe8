/* The kernel, the processor, running services and the limits on memory. */
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "sources/host/machine.h"

#define KERNEL "/proc/sys/kernel"

enum { CAP_IPC_LOCK_BIT = 14, MIB_SHIFT = 20, AMPLE_SHM_MIB = 1024 };

/* A release such as 4.19.90-vhulk2211.3.0.h1543 or 6.1.0+ is a version as far as its digits go. */
static void set_kernel(const cg_machine *machine, const char *release, const char *from)
{
    size_t size = strspn(release, "0123456789.");
    if (release[size] != '-')
        release = cg_strndup(machine->arena, release, size);
    cg_machine_set_version(machine, "host.kernel", release, from);
}

static const char *arch_named_in(const char *text)
{
    if (text && (strstr(text, "x86_64") || strstr(text, "amd64") || strstr(text, "x86-64")))
        return "x86_64";
    return text && (strstr(text, "aarch64") || strstr(text, "arm64")) ? "aarch64" : NULL;
}

/* Only kernels from 6.1 on have a file for it. */
static const char *sysroot_arch(const cg_machine *machine, const char *release)
{
    const char *arch = cg_machine_line(machine, KERNEL, "arch");
    if (arch && *arch)
        return arch;
    const char *cpu = cg_machine_text(machine, "/proc/cpuinfo");
    if (cg_keyed_value(machine->arena, cpu, "CPU implementer", ':'))
        return "aarch64";
    if (CG_ONE_OF(cg_keyed_value(machine->arena, cpu, "vendor_id", ':'), "GenuineIntel",
                  "AuthenticAMD", "HygonGenuine", "CentaurHauls"))
        return "x86_64";
    return arch_named_in(release);
}

static void read_sysroot_kernel(const cg_machine *machine)
{
    const char *release = cg_machine_line(machine, KERNEL, "osrelease");
    const char *banner = cg_machine_line(machine, "/proc", "version");
    const char *rest = banner ? cg_after(banner, "Linux version ") : NULL;
    if (release)
        set_kernel(machine, release, KERNEL "/osrelease");
    else if (rest)
        set_kernel(machine, release = cg_strndup(machine->arena, rest, strcspn(rest, " ")),
                   "/proc/version");
    const char *arch = sysroot_arch(machine, release);
    if (arch)
        cg_machine_set(machine, "host.arch", cg_text_value(arch), "/proc");
    const char *name = cg_machine_line(machine, KERNEL, "hostname");
    name = name ? name : cg_machine_line(machine, "/etc", "hostname");
    if (name && *name)
        cg_machine_set(machine, "host.name", cg_text_value(name), "the host's name file");
}

void cg_system_read(cg_machine *machine)
{
    struct utsname *names = CG_NEW(machine->arena, struct utsname);
    if (!machine->live || uname(names) != 0) {
        read_sysroot_kernel(machine);
        return;
    }
    set_kernel(machine, names->release, "uname");
    cg_machine_set(machine, "host.arch", cg_text_value(names->machine), "uname");
    cg_machine_set(machine, "host.name", cg_text_value(names->nodename), "uname");
}

/* ---- processes ---- */

/* Kernel threads are hidden from a container, and by hidepid. A folder that was written by hand may
 * do with its init. */
static bool sees_all_processes(const cg_machine *machine)
{
    if (cg_equal(cg_machine_line(machine, "/proc/2", "comm"), "kthreadd"))
        return true;
    return !machine->live &&
           CG_ONE_OF(cg_machine_line(machine, "/proc/1", "comm"), "systemd", "init") &&
           cg_sysroot_exists(machine->root, "/.dockerenv") != CG_KNOWN;
}

static bool process_is(int proc, const char *pid, const char *name)
{
    char path[64], text[32];
    if (!isdigit((unsigned char)*pid) ||
        snprintf(path, sizeof path, "%s/comm", pid) >= (int)sizeof path)
        return false;
    int fd = openat(proc, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    ssize_t size = read(fd, text, sizeof text - 1);
    close(fd);
    text[size > 0 ? size : 0] = '\0';
    text[strcspn(text, "\r\n")] = '\0';
    text[15] = '\0';
    return cg_equal(text, name);
}

static void close_folder(void *folder)
{
    closedir(folder);
}

/* Where a service says its pid, thousands of other processes need not be looked at. */
static const char *const pid_files[] = {
    "/run/haveged.pid",
    "/run/nvidia-fabricmanager/nv-fabricmanager.pid",
    "/run/nvidia/driver/run/nvidia-fabricmanager/nv-fabricmanager.pid",
    "/sys/fs/cgroup/system.slice/haveged.service/cgroup.procs",
    "/sys/fs/cgroup/system.slice/nvidia-fabricmanager.service/cgroup.procs",
    "/sys/fs/cgroup/systemd/system.slice/haveged.service/cgroup.procs",
};

cg_state cg_system_find_process(const cg_machine *machine, const char *name, const char **pid)
{
    DIR *proc = opendir(cg_sysroot_path(machine->root, "/proc"));
    if (!proc)
        return CG_UNKNOWN;
    cg_arena_defer(machine->arena, close_folder, proc);
    for (size_t i = 0; i < CG_COUNT(pid_files); i++) {
        *pid = cg_sysroot_line(machine->root, pid_files[i]);
        if (*pid && !strchr(*pid, '/') && process_is(dirfd(proc), *pid, name))
            return CG_KNOWN;
    }
    for (const struct dirent *entry; (entry = readdir(proc));)
        if (process_is(dirfd(proc), entry->d_name, name)) {
            *pid = cg_strdup(machine->arena, entry->d_name);
            return CG_KNOWN;
        }
    return sees_all_processes(machine) ? CG_ABSENT : CG_UNKNOWN;
}

void cg_system_ask_haveged(cg_machine *machine)
{
    const char *pid;
    cg_state state = cg_system_find_process(machine, CG_HAVEGED, &pid);
    if (state != CG_UNKNOWN)
        cg_machine_set(machine, "host.haveged", cg_bool_value(state == CG_KNOWN), "/proc");
}

/* ---- limits ---- */

/* The size= of the last mount on /dev/shm, in MiB. Without one, tmpfs takes half the memory. */
static cg_state mounted_shm_size(const cg_machine *machine, int64_t *mib)
{
    static const char *const tables[] = {"/proc/mounts", "/proc/self/mounts",
                                         "/proc/self/mountinfo"};
    const char *mount = NULL;
    for (size_t i = 0; !mount && i < CG_COUNT(tables); i++)
        for (const char *at = cg_machine_text(machine, tables[i]);
             at && (at = strstr(at, " /dev/shm ")); at++)
            mount = at;
    if (!mount)
        return CG_UNKNOWN;
    const char *option = strstr(cg_strndup(machine->arena, mount, strcspn(mount, "\n")), "size=");
    if (!option)
        return CG_ABSENT;
    char *unit;
    unsigned long long size = strtoull(option + strlen("size="), &unit, 10);
    static const char units[] = "kmgt";
    const char *power = *unit ? strchr(units, tolower((unsigned char)*unit)) : NULL;
    if (!size || *unit == '%' || size >> 50)
        return CG_ABSENT;
    int shift = (power ? 10 * (int)(power - units + 1) : 0) - MIB_SHIFT;
    *mib = (int64_t)((shift < 0 ? size >> -shift : size << shift) & INT64_MAX);
    return CG_KNOWN;
}

/* What is free changes by the second and would make equal hosts differ, so it stands in for the
 * size only where little is left. */
static cg_state live_shm_size(int64_t *mib)
{
    struct statvfs shm;
    if (statvfs("/dev/shm", &shm) != 0)
        return errno == ENOENT ? CG_KNOWN : CG_UNKNOWN;
    int64_t size = (int64_t)((uint64_t)shm.f_blocks * shm.f_frsize >> MIB_SHIFT);
    int64_t left = (int64_t)((uint64_t)shm.f_bavail * shm.f_frsize >> MIB_SHIFT);
    *mib = left < AMPLE_SHM_MIB && left < size / 2 ? left : size;
    return shm.f_blocks ? CG_KNOWN : CG_ABSENT;
}

void cg_system_ask_shm(cg_machine *machine)
{
    int64_t mib = 0;
    cg_state state = machine->live ? live_shm_size(&mib) : mounted_shm_size(machine, &mib);
    if (state == CG_KNOWN)
        cg_machine_set(machine, "host.shm_size", cg_int_value(mib), "/dev/shm");
    else if (state == CG_ABSENT)
        cg_machine_set_absent(machine, "host.shm_size", "/dev/shm");
}

/* The capability lifts the limit only in the first user namespace: not in a rootless container. */
static bool may_lock_any_amount(const cg_machine *machine)
{
    const char *status = cg_machine_text(machine, "/proc/self/status");
    const char *mask = cg_keyed_value(machine->arena, status, "CapEff", ':');
    if (!mask || !(strtoull(mask, NULL, 16) >> CAP_IPC_LOCK_BIT & 1))
        return false;
    const char *users = cg_sysroot_line(machine->root, "/proc/self/uid_map");
    return !users || cg_ends_with(users, " 4294967295");
}

void cg_system_ask_memlock(cg_machine *machine)
{
    static const char path[] = "/proc/self/limits", label[] = "Max locked memory";
    const char *limits = cg_machine_text(machine, path);
    const char *soft = limits ? strstr(limits, label) : NULL;
    if (!soft)
        return;
    soft += strlen(label);
    soft += strspn(soft, " \t");
    if (cg_starts_with(soft, "unlimited"))
        cg_machine_set_absent(machine, "host.memlock", path);
    else if (may_lock_any_amount(machine))
        cg_machine_set_absent(machine, "host.memlock", "CAP_IPC_LOCK");
    else if (isdigit((unsigned char)*soft))
        cg_machine_set(machine, "host.memlock",
                       cg_int_value((int64_t)(strtoull(soft, NULL, 10) >> 10)), path);
}

/* The first processor's flags are enough, and the kernel is slow to describe hundreds. */
void cg_system_ask_virtual(cg_machine *machine)
{
    static const char path[] = "/proc/cpuinfo";
    char head[8192];
    int fd = open(cg_sysroot_path(machine->root, path), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t size = fd < 0 ? 0 : read(fd, head, sizeof head - 1);
    if (fd >= 0)
        close(fd);
    head[size > 0 ? size : 0] = '\0';
    const char *flags = cg_keyed_value(machine->arena, head, "flags", ':');
    cg_fact_put(machine->world->host,
                (cg_fact){.name = "host.virtual",
                          .state = CG_KNOWN,
                          .assumed = !flags, /* only x86 has the flag */
                          .value = cg_bool_value(flags && strstr(flags, "hypervisor")),
                          .origin = cg_detected(path)});
}
