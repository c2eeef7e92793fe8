#include "comm/backend.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const cg_backend *const backends[] = {&cg_backend_mpi, &cg_backend_nccl, &cg_backend_rccl,
                                             &cg_backend_hccl};

const cg_backend *cg_backend_named(const char *name)
{
    for (size_t i = 0; i < CG_COUNT(backends); i++) {
        if (cg_equal(backends[i]->name, name))
            return backends[i];
    }
    return NULL;
}

const cg_backend *cg_backend_for(const char *platform)
{
    for (size_t i = 0; i < CG_COUNT(backends); i++) {
        if (cg_equal(backends[i]->platform, platform ? platform : "cpu"))
            return backends[i];
    }
    return NULL;
}

bool cg_link_fail(cg_link *link, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(link->error, sizeof(link->error), format, arguments);
    va_end(arguments);
    return false;
}

bool cg_link_make_state(cg_link *link, size_t size)
{
    free(link->state);
    link->state = calloc(1, size);
    return link->state || cg_link_fail(link, "out of memory");
}

void cg_link_close(cg_link *link)
{
    free(link->state);
    link->state = NULL;
}

static void *open_library(cg_link *link, const cg_shared_library *library, const char *path)
{
    const char *const *files = library->files;
    void *handle = NULL;
    for (size_t i = 0; !handle && i < CG_COUNT(library->files) && files[i]; i++)
        handle = dlopen(files[i], RTLD_NOW | RTLD_NOLOAD);
    /* The first reason is the one to tell: later names are only other spellings. */
    link->error[0] = '\0';
    for (size_t i = 0; !handle && i <= CG_COUNT(library->files); i++) {
        const char *file = i == 0 ? path : files[i - 1];
        if (!file)
            continue;
        handle = dlopen(file, RTLD_NOW | RTLD_LOCAL);
        if (!handle && !link->error[0])
            cg_link_fail(link, "cannot load %s (%s): %s", files[0], dlerror(), library->install);
    }
    return handle;
}

bool cg_link_load(cg_link *link, const cg_shared_library *library, const char *path, void *table)
{
    void *handle = open_library(link, library, path);
    link->missing = true;
    if (!handle)
        return false;
    for (size_t i = 0; i < library->symbol_count; i++) {
        const cg_symbol *symbol = &library->symbols[i];
        void *function = dlsym(handle, symbol->name);
        if (!function && !symbol->optional)
            return cg_link_fail(link, "%s has no %s, so it is too old: %s", library->files[0],
                                symbol->name, library->install);
        memcpy((char *)table + symbol->offset, (const void *)&function, sizeof(function));
    }
    link->missing = false;
    link->error[0] = '\0';
    return true;
}
