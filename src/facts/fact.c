#include "facts/fact.h"

#include "base/escape.h"
#include "facts/subject.h"
#include "knowledge/variable.h"

int cg_origin_strength(cg_origin_kind kind)
{
    return kind > CG_FROM_ENVIRONMENT && kind <= CG_FROM_PROGRAM ? CG_FROM_ENVIRONMENT : (int)kind;
}

const char *cg_origin_text(cg_arena *arena, cg_origin origin)
{
    static const char *const names[] = {
        [CG_FROM_DEFAULT] = "default",   [CG_FROM_CONF_FILE] = "conf file",
        [CG_FROM_DETECTION] = "detected", [CG_FROM_ENVIRONMENT] = "environment",
        [CG_FROM_FILE] = "file",         [CG_FROM_FLAG] = "command line",
        [CG_FROM_PROGRAM] = "set by the program", [CG_FROM_SITE] = "site file",
        [CG_FROM_COMMENT] = "comment",   [CG_FROM_STATEMENT] = "--set"};
    const char *place = origin.where.file ? cg_location_text(arena, origin.where) : NULL;
    if (origin.kind == CG_FROM_DETECTION && (place || origin.detail))
        return cg_format(arena, "detected from %s", origin.detail ? origin.detail : place);
    if (place && origin.detail)
        return cg_format(arena, "%s, %s", origin.detail, place);
    if (place || (origin.detail && origin.kind == CG_FROM_FLAG))
        return place ? place : origin.detail;
    if (origin.detail)
        return cg_format(arena, "%s: %s", names[origin.kind], origin.detail);
    return names[origin.kind];
}

const char *cg_fact_text(cg_arena *arena, const cg_fact *fact)
{
    const char *variable = cg_variable_name(fact);
    const char *name = variable ? variable : fact->name;
    const char *verb = fact->assumed ? "is assumed to be" : "is";
    if (fact->state == CG_UNKNOWN)
        return cg_format(arena, "%s is not known", name);
    if (fact->state == CG_ABSENT && !fact->origin.where.file && !fact->origin.detail)
        return cg_format(arena, "%s %s %s", name, verb, variable ? "unset" : "absent");

    const char *value = variable ? "unset" : "absent";
    const char *setting = variable ? variable : cg_after(fact->name, CG_PARSED_PREFIX);
    if (fact->state == CG_KNOWN && setting && !cg_variable_relevant(setting))
        value = "set";
    else if (fact->state == CG_KNOWN)
        value = cg_shorten(arena, cg_value_text(arena, fact->value));
    return cg_format(arena, "%s %s %s (%s)", name, verb, *value ? value : "empty",
                     cg_origin_text(arena, fact->origin));
}
