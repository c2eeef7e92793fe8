#include "sources/installed/loader.h"

#include <string.h>

/* glibc's sysdeps/generic/dl-cache.h. Offsets count from the header. */
typedef struct {
    char magic[20];
    uint32_t count, unused[6];
} cache_header;

typedef struct {
    uint32_t flags, name, path, unused[3];
} cache_entry;

cg_texts cg_paths_in(const cg_subject *subject, const char *variable)
{
    const char *text = cg_variable_text(subject, variable);
    cg_texts paths = cg_split(subject->arena, text ? text : "", ':');
    for (size_t i = 0; i < paths.count; i++) {
        if (!*paths.items[i])
            paths.items[i] = ".";
    }
    return paths;
}

static cg_texts cached(const cg_sysroot *root, const char *soname)
{
    static const char magic[] = "glibc-ld.so.cache1.1";
    cg_texts paths = {0};
    cg_bytes cache;
    if (cg_sysroot_read(root, "/etc/ld.so.cache", &cache) != CG_KNOWN)
        return paths;
    const char *start = memmem(cache.data, cache.size, magic, strlen(magic));
    size_t size = start ? cache.size - (size_t)(start - cache.data) : 0;
    cache_header header;
    if (size < sizeof header)
        return paths;
    memcpy(&header, start, sizeof header);
    size_t room = (size - sizeof header) / sizeof(cache_entry);
    for (size_t i = 0; i < header.count && i < room; i++) {
        cache_entry entry;
        memcpy(&entry, start + sizeof header + i * sizeof entry, sizeof entry);
        if (entry.name < size && entry.path < size && strcmp(start + entry.name, soname) == 0)
            CG_PUSH(root->arena, &paths, start + entry.path);
    }
    return paths;
}

cg_texts cg_loader_candidates(const cg_sysroot *root, const char *soname)
{
    static const char *const folders[] = {"/usr/lib/x86_64-linux-gnu",
                                          "/usr/lib/aarch64-linux-gnu",
                                          "/lib/x86_64-linux-gnu",
                                          "/lib/aarch64-linux-gnu",
                                          "/usr/lib64",
                                          "/lib64",
                                          "/usr/lib",
                                          "/usr/local/lib"};
    cg_texts paths = cached(root, soname);
    for (size_t i = 0; i < CG_COUNT(folders); i++)
        CG_PUSH(root->arena, &paths, cg_path_join(root->arena, folders[i], soname));
    return paths;
}
