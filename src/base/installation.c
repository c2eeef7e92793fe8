#include "base/installation.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool own_file(char path[PATH_MAX])
{
    static const char here = 0;
    Dl_info info;
    struct link_map *object = NULL;
    /* The program's own entry has no name, and dladdr would give argv[0] for it. */
    bool shared = dladdr1(&here, &info, (void **)&object, RTLD_DL_LINKMAP) && object &&
                  object->l_name[0] != '\0';
    return realpath(shared ? object->l_name : "/proc/self/exe", path) != NULL;
}

bool cg_private_folder(char path[PATH_MAX])
{
    static const char *const places[] = {"../lib/commguard", "commguard", "../lib64/commguard"};
    char own[PATH_MAX], candidate[PATH_MAX + 32];
    if (!own_file(own))
        return false;
    *strrchr(own, '/') = '\0';
    for (size_t i = 0; i < sizeof(places) / sizeof(places[0]); i++) {
        struct stat status;
        snprintf(candidate, sizeof(candidate), "%s/%s", own, places[i]);
        if (stat(candidate, &status) == 0 && S_ISDIR(status.st_mode))
            return realpath(candidate, path) != NULL;
    }
    return false;
}
