#include "sources/installed/programs.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sources/installed/loader.h"

const char *cg_find_upwards(const cg_sysroot *root, const cg_subject *subject, const char *name)
{
    char here[PATH_MAX];
    const char *folder =
        cg_sysroot_is_live(root) ? getcwd(here, sizeof here) : cg_variable_text(subject, "PWD");
    while (folder && *folder == '/') {
        const char *path = cg_path_join(root->arena, folder, name);
        if (access(cg_sysroot_path(root, path), F_OK) == 0)
            return path;
        const char *parent = cg_dirname(root->arena, folder);
        folder = strlen(parent) < strlen(folder) ? parent : NULL;
    }
    return NULL;
}

static const char *file_in(const cg_sysroot *root, const char *folder, const char *const *names)
{
    for (struct stat status; *names; names++) {
        const char *path = cg_path_join(root->arena, folder, *names);
        if (stat(cg_sysroot_path(root, path), &status) == 0 && S_ISREG(status.st_mode))
            return path;
    }
    return NULL;
}

/* ---- pyenv: https://github.com/pyenv/pyenv#understanding-python-version-selection ---- */

static cg_texts selected_versions(const cg_sysroot *root, const cg_subject *subject,
                                  const char *pyenv)
{
    cg_arena *arena = root->arena;
    const char *variable = cg_variable_text(subject, "PYENV_VERSION");
    if (variable && *variable)
        return cg_split(arena, variable, ':');
    const char *file = cg_find_upwards(root, subject, ".python-version");
    cg_bytes text;
    cg_sysroot_read(root, file ? file : cg_path_join(arena, pyenv, "version"), &text);
    cg_texts lines = cg_split(arena, text.data, '\n'), versions = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *word = lines.items[i] + strspn(lines.items[i], " \t");
        size_t size = strcspn(word, " \t\r");
        if (size && *word != '#')
            CG_PUSH(arena, &versions, cg_strndup(arena, word, size));
    }
    return versions;
}

/* 3.12 stands for the latest 3.12.N that is installed. */
static const char *installation(const cg_sysroot *root, const char *versions, const char *wanted)
{
    cg_texts names = {0};
    cg_sysroot_list(root, versions, &names);
    const char *bare = cg_after(wanted, "python-"), *found = wanted;
    if (bare && !cg_texts_contain(names, wanted))
        found = wanted = bare;
    for (size_t i = 0; i < names.count && !cg_texts_contain(names, wanted); i++) {
        const char *rest = cg_after(names.items[i], wanted);
        if (rest && *rest == '.' && !rest[strspn(rest, ".0123456789")])
            found = names.items[i];
    }
    return cg_format(root->arena, "%s/%s", versions, found);
}

/* NULL where pyenv passes the call on to the rest of PATH. */
static const char *behind_shim(const cg_sysroot *root, const cg_subject *subject, const char *pyenv,
                               const char *const *names)
{
    const char *versions = cg_path_join(root->arena, pyenv, "versions"), *found = NULL;
    cg_texts selected = selected_versions(root, subject, pyenv);
    for (size_t i = 0; !found && i < selected.count; i++) {
        if (cg_equal(selected.items[i], "system") || strstr(selected.items[i], ".."))
            break;
        const char *prefix = installation(root, versions, selected.items[i]);
        found = file_in(root, cg_path_join(root->arena, prefix, "bin"), names);
    }
    return found;
}

const char *cg_program_on_path(const cg_sysroot *root, const cg_subject *subject,
                               const char *const *names)
{
    cg_texts folders = cg_paths_in(subject, "PATH");
    for (size_t i = 0; i < folders.count; i++) {
        const char *found = file_in(root, folders.items[i], names);
        const char *folder = found ? cg_dirname(root->arena, found) : "";
        if (cg_equal(cg_basename(folder), "shims"))
            found = behind_shim(root, subject, cg_dirname(root->arena, folder), names);
        if (found)
            return found;
    }
    return NULL;
}
