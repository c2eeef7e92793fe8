/* An installer puts a package's scripts in PREFIX/bin, and its metadata in
 * PREFIX/lib/python3.N/site-packages/NAME-VERSION.dist-info. */
#include "sources/command/packages.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/version.h"
#include "sources/installed/programs.h"
#include "sources/installed/python.h"

enum { MAX_METADATA = 1 << 16 };

static bool starts_here(const cg_walk *walk)
{
    const cg_fact *path = cg_variable_get(walk->job, "PYTHONPATH");
    return walk->world && walk->world->host && cg_sysroot_is_live(&walk->world->root) &&
           !walk->python && !walk->contained && !walk->head.unknown && !walk->head.where.file &&
           !cg_fact_get_text(walk->job, "job.crossing") &&
           !cg_fact_is_true(walk->job, "launch.own_python") &&
           (path->state == CG_ABSENT || (path->state == CG_KNOWN && !*path->value.text));
}

static const char *find_script(const cg_walk *walk)
{
    if (strchr(walk->head.text, '/'))
        return walk->head.text;
    return cg_program_on_path(&walk->world->root, walk->job,
                              (const char *const[]){walk->head.text, NULL});
}

static void add_metadata_folders(cg_arena *arena, const char *folder, cg_texts *found)
{
    cg_texts names = {0};
    cg_folder_list(arena, folder, &names);
    for (size_t i = 0; i < names.count; i++)
        if (cg_ends_with(names.items[i], ".dist-info"))
            CG_PUSH(arena, found, cg_path_join(arena, folder, names.items[i]));
}

static cg_texts metadata_beside(const cg_walk *walk, const char *script)
{
    char real[PATH_MAX];
    cg_texts found = {0};
    if (!script || !realpath(script, real))
        return found;
    cg_texts folders = cg_python_packages_under(
        &walk->world->root, cg_dirname(walk->arena, cg_dirname(walk->arena, real)));
    for (size_t i = 0; i < folders.count; i++)
        add_metadata_folders(walk->arena, folders.items[i], &found);
    return found;
}

/* An editable install keeps the version that its checkout had then. */
static bool is_editable(cg_arena *arena, const char *folder)
{
    cg_bytes text;
    const char *path = cg_path_join(arena, folder, "direct_url.json");
    return cg_file_read(arena, path, MAX_METADATA, &text) == 0 && strstr(text.data, "\"editable\"");
}

/* Two versions leave it open which one runs. */
static void put_version(cg_walk *walk, cg_texts folders, cg_pair package)
{
    const char *start = cg_format(walk->arena, "%s-", package.value);
    const char *version = NULL, *folder = NULL;
    for (size_t i = 0; i < folders.count; i++) {
        const char *rest = cg_after(cg_basename(folders.items[i]), start);
        if (!rest)
            continue;
        const char *own = cg_strndup(walk->arena, rest, strlen(rest) - strlen(".dist-info"));
        if ((version && !cg_equal(version, own)) || is_editable(walk->arena, folders.items[i]))
            return;
        version = own;
        folder = folders.items[i];
    }
    if (version && cg_version_valid(version))
        cg_fact_set(walk->job, package.name, cg_version_value(version),
                    (cg_origin){.kind = CG_FROM_DETECTION, .detail = folder});
}

void cg_packages_read(cg_walk *walk)
{
    if (!walk->program || !walk->program->packages.count || !starts_here(walk))
        return;
    cg_texts folders = metadata_beside(walk, find_script(walk));
    for (size_t i = 0; i < walk->program->packages.count; i++)
        put_version(walk, folders, walk->program->packages.items[i]);
}
