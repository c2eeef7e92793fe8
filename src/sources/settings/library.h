/* Copies of libnccl and librccl: finding them, and reading them without loading them. */
#ifndef CG_SOURCES_SETTINGS_LIBRARY_H
#define CG_SOURCES_SETTINGS_LIBRARY_H

#include "sources/source.h"

typedef struct {
    const char *path;    /* as the host sees it */
    const char *version; /* NULL where the file does not say */
    const char *found; /* "LD_PRELOAD", "LD_LIBRARY_PATH", "the Python environment", "the system" */
    bool rccl;
    bool chosen; /* the one that the job would load */
} cg_library_copy;

/* Of cg_library_copy: each distinct file, the chosen one first. cg_settings_resolve() leaves them
 * on the leaf, so read them with cg_records_find(). */
extern const cg_record_kind cg_library_copy_records;

/* Adds nccl.version, nccl.path, the copies, and the names that the chosen copy reads. */
void cg_library_discover(cg_world *world, cg_subject *subject, bool rccl);

/* The version inside a libnccl or librccl, or NULL for any other or unreadable file. */
const char *cg_library_version(cg_arena *arena, const char *path);

#endif
