#include "sources/installed/python.h"

#include <dirent.h>

#include "base/keyed.h"
#include "sources/installed/loader.h"
#include "sources/installed/programs.h"

static bool has(const cg_sysroot *root, const char *folder, const char *name)
{
    return cg_sysroot_exists(root, cg_path_join(root->arena, folder, name)) == CG_KNOWN;
}

static const char *nonempty(const cg_subject *subject, const char *variable)
{
    const char *text = cg_variable_text(subject, variable);
    return text && *text ? text : NULL;
}

static const char *prefix_of(const cg_sysroot *root, const char *program)
{
    return program ? cg_dirname(root->arena, cg_dirname(root->arena, program)) : NULL;
}

/* ---- which environment ---- */

static const char *conda_named(const cg_sysroot *root, const cg_subject *subject, const char *name)
{
    const char *home = nonempty(subject, "HOME");
    const char *bases[] = {
        prefix_of(root, nonempty(subject, "CONDA_EXE")), nonempty(subject, "MAMBA_ROOT_PREFIX"),
        prefix_of(root, cg_program_on_path(root, subject, (const char *const[]){"conda", NULL})),
        home ? cg_path_join(root->arena, home, ".conda") : NULL};
    for (size_t i = 0; i < CG_COUNT(bases); i++) {
        if (!bases[i])
            continue;
        const char *prefix = cg_equal(name, "base")
                                 ? bases[i]
                                 : cg_format(root->arena, "%s/envs/%s", bases[i], name);
        if (has(root, prefix, "lib"))
            return prefix;
    }
    return NULL;
}

static const char *of_uv_project(const cg_sysroot *root, const cg_subject *subject)
{
    const char *name = nonempty(subject, "UV_PROJECT_ENVIRONMENT");
    return cg_find_upwards(root, subject, name ? name : ".venv");
}

static const char *active_prefix(const cg_sysroot *root, const cg_subject *subject)
{
    const char *venv = nonempty(subject, "VIRTUAL_ENV"), *conda = nonempty(subject, "CONDA_PREFIX");
    if (venv)
        return venv;
    const char *on_path = prefix_of(
        root, cg_program_on_path(root, subject, (const char *const[]){"python3", "python", NULL}));
    return conda && !(on_path && has(root, on_path, "pyvenv.cfg")) ? conda : on_path;
}

static cg_python locate(const cg_sysroot *root, const cg_subject *subject)
{
    const char *prefix = prefix_of(root, cg_fact_get_text(subject, "job.interpreter"));
    if (prefix && (has(root, prefix, "bin/python3") || has(root, prefix, "bin/python")))
        return (cg_python){.prefix = prefix};
    prefix = cg_fact_get_text(subject, "launch.conda_prefix");
    if (prefix)
        return (cg_python){.prefix = prefix, .elsewhere = !has(root, prefix, "lib")};
    const char *name = cg_fact_get_text(subject, "launch.conda_name");
    if (name) {
        prefix = conda_named(root, subject, name);
        return (cg_python){.prefix = prefix, .elsewhere = !prefix};
    }
    prefix = cg_fact_is_true(subject, "launch.uv_project") ? of_uv_project(root, subject) : NULL;
    return (cg_python){.prefix = prefix ? prefix : active_prefix(root, subject)};
}

/* ---- its packages ---- */

static void close_folder(void *folder)
{
    closedir(folder);
}

/* The python3* in a folder. cg_sysroot_list() would copy and sort all of /usr/lib. */
static cg_texts releases_in(const cg_sysroot *root, const char *lib)
{
    cg_texts names = {0};
    cg_arena *scope = cg_arena_child(root->arena);
    DIR *listing = opendir(cg_sysroot_path(root, lib));
    if (listing)
        cg_arena_defer(scope, close_folder, listing);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (cg_starts_with(entry->d_name, "python3"))
            CG_PUSH(root->arena, &names, cg_strdup(root->arena, entry->d_name));
    cg_arena_release(scope);
    cg_texts_sort(&names);
    return names;
}

static cg_texts releases_under(const cg_sysroot *root, const char *prefix)
{
    cg_texts releases = releases_in(root, cg_path_join(root->arena, prefix, "lib"));
    return releases.count ? releases
                          : releases_in(root, cg_path_join(root->arena, prefix, "lib64"));
}

/* The latest release first. */
static void add_folders(cg_arena *arena, const char *prefix, cg_texts releases, cg_texts *folders)
{
    for (size_t i = releases.count; i-- > 0;) {
        const char *release = releases.items[i];
        const char *paths[] = {cg_format(arena, "lib/%s/site-packages", release),
                               cg_format(arena, "lib/%s/dist-packages", release),
                               cg_format(arena, "lib64/%s/site-packages", release)};
        for (size_t p = 0; p < CG_COUNT(paths); p++)
            CG_PUSH(arena, folders, cg_path_join(arena, prefix, paths[p]));
    }
}

cg_texts cg_python_packages_under(const cg_sysroot *root, const char *prefix)
{
    cg_texts folders = {0};
    add_folders(root->arena, prefix, releases_under(root, prefix), &folders);
    return folders;
}

/* A home keeps the packages of Pythons that are long gone, so only this one's release counts. */
static void add_installation(const cg_sysroot *root, const cg_subject *subject, const char *prefix,
                             cg_texts *folders)
{
    cg_texts releases = releases_under(root, prefix);
    const char *home = nonempty(subject, "HOME");
    if (home && !nonempty(subject, "PYTHONNOUSERSITE")) {
        const char *user = cg_path_join(root->arena, home, ".local");
        add_folders(root->arena, user, releases.count ? releases : releases_under(root, user),
                    folders);
    }
    if (CG_ONE_OF(prefix, "/usr", "/"))
        add_folders(root->arena, "/usr/local", releases_under(root, "/usr/local"), folders);
    add_folders(root->arena, prefix, releases, folders);
}

/* The installation that a virtual environment also imports from, or NULL. */
static const char *shared_base(cg_arena *arena, const char *config)
{
    const char *home = cg_keyed_value(arena, config, "home", '=');
    const char *shares = cg_keyed_value(arena, config, "include-system-site-packages", '=');
    return home && cg_equal(shares, "true") ? cg_dirname(arena, home) : NULL;
}

cg_python cg_python_of(const cg_sysroot *root, const cg_subject *subject)
{
    cg_python python = locate(root, subject);
    python.packages = cg_paths_in(subject, "PYTHONPATH");
    if (!python.prefix || python.elsewhere)
        return python;
    const char *base = python.prefix;
    cg_bytes config;
    if (cg_sysroot_read(root, cg_path_join(root->arena, base, "pyvenv.cfg"), &config) == CG_KNOWN ||
        cg_equal(base, cg_variable_text(subject, "VIRTUAL_ENV"))) {
        add_folders(root->arena, base, releases_under(root, base), &python.packages);
        base = shared_base(root->arena, config.data);
    }
    if (base)
        add_installation(root, subject, base, &python.packages);
    return python;
}
