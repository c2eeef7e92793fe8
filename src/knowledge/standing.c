#include "knowledge/standing.h"

#include <string.h>

#include "base/version.h"
#include "knowledge/memo.h"
#include "knowledge/values/devices.h"
#include "knowledge/variable_names.h"

const cg_record_kind cg_library_names_records = {"library names"};

/* Every real build holds more than a hundred. With fewer, the scan has missed their table, and a
 * name's absence proves nothing. */
enum { FEWEST_NAMES = 50 };

/* The search for a near miss costs more than all else here, so it is made once for each name. */
typedef struct {
    bool relevant;
    const char *nearest;
} stranger;

static const cg_record_kind stranger_records = {"names without a record"};

static const stranger *stranger_named(const cg_audience *audience, const char *name)
{
    stranger *known = cg_map_get(audience->strangers, name);
    if (!known) {
        known = CG_NEW(audience->arena, stranger);
        known->relevant = cg_variable_relevant(name);
        known->nearest = known->relevant ? cg_variable_nearest(name) : NULL;
        *cg_map_slot(audience->arena, audience->strangers, cg_strdup(audience->arena, name)) =
            known;
    }
    return known;
}

cg_audience cg_audience_of(const cg_subject *subject)
{
    cg_records records = cg_records_find(subject, &cg_library_names_records);
    return (cg_audience){.arena = subject->arena,
                         .dialect = cg_dialect_of(subject),
                         .binary = records.count ? records.items[0] : NULL,
                         .strangers = cg_memo_of(subject, &stranger_records)};
}

static bool binary_has(const cg_audience *audience, const char *name)
{
    return audience->binary && cg_texts_contain(audience->binary->names, name);
}

static bool binary_is_whole(const cg_audience *audience)
{
    return audience->binary && audience->binary->names.count >= FEWEST_NAMES;
}

static bool release_reads(const cg_audience *audience, const cg_variable *variable)
{
    cg_dialect dialect = audience->dialect;
    if (binary_has(audience, variable->name))
        return true;
    if (binary_is_whole(audience))
        return false;
    /* Forks keep names that NVIDIA dropped, and take others early. */
    if (cg_dialect_is_fork(dialect))
        return true;
    if (dialect.version)
        return cg_dialect_has(dialect, variable);
    const char *oldest = cg_library_find(variable->library)->releases.items[0];
    return !variable->until || cg_version_compare(variable->until, oldest) >= 0;
}

static bool is_read(const cg_audience *audience, const cg_variable *variable)
{
    return !cg_equal(variable->library, "nccl") || release_reads(audience, variable);
}

static cg_name_status status_of_record(const cg_audience *audience, cg_standing *standing)
{
    const cg_variable *variable = standing->variable;
    const cg_library *library = standing->library;
    bool serves = cg_library_serves(library, audience->dialect.platform);
    if (library->passive || (!serves && library->incidental))
        return CG_NAME_UNRELATED;
    if (variable->renamed_to && is_read(audience, cg_variable_find(variable->renamed_to))) {
        standing->renamed = true;
        standing->instead = variable->renamed_to;
    }
    if (!serves && !variable->everywhere && !binary_has(audience, variable->name))
        return CG_NAME_FOREIGN;
    return is_read(audience, variable) ? CG_NAME_READ : CG_NAME_NOT_IN_THIS;
}

/* RCCL_DEBUG for NCCL_DEBUG: RCCL kept NCCL's prefix for all that it inherited. */
static const char *inherited_name(const cg_audience *audience, const char *name)
{
    const char *rest = cg_after(name, "RCCL_");
    const cg_variable *variable =
        rest ? cg_variable_find(cg_format(audience->arena, "NCCL_%s", rest)) : NULL;
    return variable && cg_equal(variable->library, "nccl") ? variable->name : NULL;
}

static const char *nearest_in_binary(const cg_audience *audience, const char *name)
{
    for (size_t i = 0; audience->binary && i < audience->binary->names.count; i++) {
        const char *candidate = audience->binary->names.items[i];
        if (cg_edit_distance(name, candidate, 1) <= 1 && !cg_variable_find(candidate))
            return candidate;
    }
    return NULL;
}

static const char *real_name(const cg_audience *audience, const char *name)
{
    const char *real = stranger_named(audience, name)->nearest;
    if (!real)
        real = inherited_name(audience, name);
    if (!real && (cg_dialect_is_newer(audience->dialect) || cg_dialect_is_fork(audience->dialect)))
        real = nearest_in_binary(audience, name);
    return real;
}

static cg_name_status status_of_stranger(const cg_audience *audience, cg_standing *standing,
                                         const char *name)
{
    if (binary_has(audience, name))
        return CG_NAME_READ;
    const char *real = real_name(audience, name);
    if (real && !standing->library)
        standing->library = cg_library_of_prefix(real);
    const cg_library *library = standing->library;
    if (!library || (!real && !cg_name_bears_on_communication(name)))
        return CG_NAME_UNRELATED;
    if (!cg_library_serves(library, audience->dialect.platform))
        return library->incidental ? CG_NAME_UNRELATED : CG_NAME_FOREIGN;

    /* Without the library's own list, a later release may have gained any name. */
    bool may_be_new = cg_equal(library->name, "nccl") && !binary_is_whole(audience) &&
                      cg_dialect_is_newer(audience->dialect);
    if (real && (!may_be_new || cg_edit_distance(name, real, 1) <= 1)) {
        standing->instead = real;
        return CG_NAME_MISSPELT;
    }
    bool listed = cg_equal(library->name, "rccl") && cg_starts_with(name, "RCCL_") &&
                  cg_dialect_is_fork(audience->dialect) && binary_is_whole(audience);
    if (may_be_new || (library->open && !listed))
        return CG_NAME_READ;

    const cg_variable *torch = cg_variable_find(cg_format(audience->arena, "TORCH_%s", name));
    standing->instead = torch ? torch->name : NULL;
    return CG_NAME_UNKNOWN;
}

cg_standing cg_variable_standing(const cg_audience *audience, const char *name)
{
    cg_standing standing = {.variable = cg_variable_find(name)};
    if (standing.variable) {
        standing.library = cg_library_find(standing.variable->library);
        standing.status = status_of_record(audience, &standing);
    } else if (stranger_named(audience, name)->relevant) {
        standing.library = cg_library_of_prefix(name);
        standing.status = status_of_stranger(audience, &standing, name);
    }
    return standing;
}

bool cg_variable_is_read(const cg_subject *subject, const char *name)
{
    cg_audience audience = cg_audience_of(subject);
    return cg_variable_standing(&audience, name).status == CG_NAME_READ;
}

/* NCCL_SOCKET_FAMILY is HCCL_SOCKET_FAMILY on Ascend. */
static void add_by_prefix(const cg_audience *audience, const char *rest, cg_texts *names)
{
    for (size_t i = 0; i < cg_libraries_count; i++) {
        const cg_library *library = &cg_libraries[i];
        if (!library->prefixes.count ||
            !cg_texts_contain(library->platforms, audience->dialect.platform))
            continue;
        const char *name = cg_format(audience->arena, "%s%s", library->prefixes.items[0], rest);
        const cg_variable *record = cg_variable_find(name);
        if (!record && library->follows)
            record = cg_variable_find(cg_format(audience->arena, "%s%s", library->follows, rest));
        if (record && !cg_library_find(record->library)->passive)
            cg_texts_add_once(audience->arena, names, name);
    }
}

static void add_by_role(const cg_audience *audience, const char *role, cg_texts *names)
{
    for (size_t i = 0; i < cg_variables_count; i++) {
        const cg_variable *variable = &cg_variables[i];
        if (cg_equal(variable->role, role) &&
            cg_library_serves(cg_library_find(variable->library), audience->dialect.platform))
            cg_texts_add_once(audience->arena, names, variable->name);
    }
}

cg_texts cg_variable_counterparts(const cg_audience *audience, const char *name)
{
    cg_texts names = {0};
    const cg_variable *variable = cg_variable_find(name);
    const char *role = variable ? variable->role : NULL;
    const char *first = cg_visible_devices_variable(audience->dialect.platform);
    const char *underscore = strchr(name, '_');
    if (cg_equal(role, CG_ROLE_DEVICES) && first)
        CG_PUSH(audience->arena, &names, first);
    else if (underscore && audience->dialect.platform)
        add_by_prefix(audience, underscore + 1, &names);
    if (role)
        add_by_role(audience, role, &names);
    return names;
}
