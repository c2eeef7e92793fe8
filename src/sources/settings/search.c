#include "sources/settings/search.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "sources/settings/elf.h"

typedef struct {
    dev_t device;
    ino_t inode;
} file_id;

typedef struct {
    cg_arena *arena;
    const cg_sysroot *root;
    const cg_subject *subject;
    bool rccl;
    const char *soname;
    const char *place; /* where the search is looking now */
    cg_library_copies copies;
    CG_VECTOR(file_id) seen;
} search;

static bool is_file(const search *s, const char *path, struct stat *status)
{
    return stat(cg_sysroot_path(s->root, path), status) == 0 && S_ISREG(status->st_mode);
}

static bool try_file(search *s, const char *path)
{
    struct stat status;
    if (!is_file(s, path, &status))
        return false;
    for (size_t i = 0; i < s->seen.count; i++) {
        if (s->seen.items[i].device == status.st_dev && s->seen.items[i].inode == status.st_ino)
            return true;
    }
    CG_PUSH(s->arena, &s->seen, (file_id){status.st_dev, status.st_ino});
    cg_library_copy *copy = CG_NEW(s->arena, cg_library_copy);
    *copy = (cg_library_copy){.path = path, .found = s->place, .rccl = s->rccl};
    CG_PUSH(s->arena, &s->copies, copy);
    return true;
}

static bool try_folder(search *s, const char *folder)
{
    return try_file(s, cg_path_join(s->arena, folder, s->soname));
}

/* The items of a variable that lists paths. An empty one is the current folder. */
static cg_texts paths_in(const search *s, const char *variable)
{
    const char *text = cg_variable_text(s->subject, variable);
    cg_texts paths = cg_split(s->arena, text ? text : "", ':');
    for (size_t i = 0; i < paths.count; i++) {
        if (!*paths.items[i])
            paths.items[i] = ".";
    }
    return paths;
}

static void try_preloads(search *s)
{
    s->place = "LD_PRELOAD";
    cg_texts groups = paths_in(s, s->place);
    for (size_t i = 0; i < groups.count; i++) {
        cg_texts files = cg_split(s->arena, groups.items[i], ' ');
        for (size_t f = 0; f < files.count; f++) {
            if (strchr(files.items[f], '/') &&
                cg_starts_with(cg_basename(files.items[f]), s->rccl ? "librccl.so" : "libnccl.so"))
                try_file(s, files.items[f]);
        }
    }
}

static void try_library_path(search *s)
{
    s->place = "LD_LIBRARY_PATH";
    cg_texts folders = paths_in(s, s->place);
    for (size_t i = 0; i < folders.count; i++)
        try_folder(s, folders.items[i]);
}

/* The folder above the `bin` of the Python that the job would start, or NULL. */
static const char *python_prefix(const search *s)
{
    struct stat status;
    const char *program = cg_fact_get_text(s->subject, "job.interpreter");
    const char *bin = program ? cg_dirname(s->arena, program) : NULL;
    if (bin && is_file(s, cg_path_join(s->arena, bin, "python3"), &status))
        return cg_dirname(s->arena, bin);
    const char *prefix = cg_variable_text(s->subject, "VIRTUAL_ENV");
    if (!prefix || !*prefix)
        prefix = cg_variable_text(s->subject, "CONDA_PREFIX");
    if (prefix && *prefix)
        return prefix;
    cg_texts folders = paths_in(s, "PATH");
    for (size_t i = 0; i < folders.count; i++) {
        const char *python = cg_path_join(s->arena, folders.items[i], "python3");
        if (is_file(s, python, &status))
            return cg_dirname(s->arena, cg_dirname(s->arena, python));
    }
    return NULL;
}

static void close_folder(void *folder)
{
    closedir(folder);
}

static void add_package_folders(const search *s, const char *prefix, cg_texts *folders)
{
    const char *lib = cg_path_join(s->arena, prefix, "lib");
    cg_arena *scope = cg_arena_child(s->arena);
    DIR *listing = opendir(cg_sysroot_path(s->root, lib));
    if (listing)
        cg_arena_defer(scope, close_folder, listing);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (!cg_starts_with(entry->d_name, "python3"))
            continue;
        CG_PUSH(s->arena, folders, cg_format(s->arena, "%s/%s/site-packages", lib, entry->d_name));
        CG_PUSH(s->arena, folders, cg_format(s->arena, "%s/%s/dist-packages", lib, entry->d_name));
    }
    cg_arena_release(scope);
}

/* In the order of sys.path. */
static cg_texts package_folders(const search *s, const char *prefix)
{
    struct stat status;
    cg_texts folders = paths_in(s, "PYTHONPATH");
    if (!prefix)
        return folders;
    const char *home = cg_variable_text(s->subject, "HOME");
    if (home && !is_file(s, cg_path_join(s->arena, prefix, "pyvenv.cfg"), &status) &&
        !cg_variable_text(s->subject, "VIRTUAL_ENV") &&
        !cg_variable_text(s->subject, "PYTHONNOUSERSITE"))
        add_package_folders(s, cg_path_join(s->arena, home, ".local"), &folders);
    if (CG_ONE_OF(prefix, "/usr", "/"))
        add_package_folders(s, "/usr/local", &folders);
    add_package_folders(s, prefix, &folders);
    return folders;
}

/* PyTorch's wheels name their own copy in a DT_RPATH, which LD_LIBRARY_PATH cannot override. */
static bool torch_insists(const search *s, const char *packages)
{
    const char *file = s->rccl ? "torch/lib/libtorch_hip.so" : "torch/lib/libtorch_cuda.so";
    return cg_elf_has_rpath(cg_sysroot_path(s->root, cg_path_join(s->arena, packages, file)));
}

static void try_wheels(search *s, cg_texts folders, bool only_where_torch_insists)
{
    const char *file = s->rccl ? "torch/lib/librccl.so" : "nvidia/nccl/lib/libnccl.so.2";
    s->place = "the Python environment";
    for (size_t i = 0; i < folders.count; i++) {
        if (!only_where_torch_insists || torch_insists(s, folders.items[i]))
            try_file(s, cg_path_join(s->arena, folders.items[i], file));
    }
}

/* glibc's sysdeps/generic/dl-cache.h. Offsets count from the header. */
typedef struct {
    char magic[20];
    uint32_t count, unused[6];
} cache_header;

typedef struct {
    uint32_t flags, name, path, unused[3];
} cache_entry;

static void try_loader_cache(search *s)
{
    static const char magic[] = "glibc-ld.so.cache1.1";
    cg_bytes cache;
    if (cg_sysroot_read(s->root, "/etc/ld.so.cache", &cache) != CG_KNOWN)
        return;
    const char *start = memmem(cache.data, cache.size, magic, strlen(magic));
    size_t size = start ? cache.size - (size_t)(start - cache.data) : 0;
    cache_header header;
    if (size < sizeof header)
        return;
    memcpy(&header, start, sizeof header);
    size_t room = (size - sizeof header) / sizeof(cache_entry);
    for (size_t i = 0; i < header.count && i < room; i++) {
        cache_entry entry;
        memcpy(&entry, start + sizeof header + i * sizeof entry, sizeof entry);
        if (entry.name < size && entry.path < size && strcmp(start + entry.name, s->soname) == 0)
            try_file(s, start + entry.path);
    }
}

static void try_system(search *s)
{
    /* The loader's own folders, then the toolkits', which their programs have in their run paths.
     */
    static const char *const folders[] = {"/usr/lib/x86_64-linux-gnu",
                                          "/usr/lib/aarch64-linux-gnu",
                                          "/usr/lib64",
                                          "/usr/lib",
                                          "/usr/local/lib",
                                          "/usr/local/cuda/lib64",
                                          "/usr/local/cuda/lib",
                                          "/opt/rocm/lib"};
    s->place = "the system";
    try_loader_cache(s);
    for (size_t i = 0; i < CG_COUNT(folders); i++)
        try_folder(s, folders[i]);
}

cg_library_copies cg_library_search(cg_world *world, const cg_subject *subject, bool rccl)
{
    search s = {.arena = world->arena,
                .root = &world->root,
                .subject = subject,
                .rccl = rccl,
                .soname = rccl ? "librccl.so.1" : "libnccl.so.2",
                .place = "--set"};
    const char *stated = cg_fact_get_text(subject, "nccl.path");
    if (stated)
        try_file(&s, stated);
    const char *prefix = python_prefix(&s);
    cg_texts packages = package_folders(&s, prefix);

    try_preloads(&s);
    /* Every framework that we know runs on PyTorch. */
    if (cg_fact_get_text(subject, "job.framework"))
        try_wheels(&s, packages, true);
    try_library_path(&s);
    try_wheels(&s, packages, false);
    if (prefix && !CG_ONE_OF(prefix, "/", "/usr", "/usr/local"))
        try_folder(&s, cg_path_join(s.arena, prefix, "lib"));
    try_system(&s);
    return s.copies;
}
