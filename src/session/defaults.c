/* Choosing and applying the defaults that no source overrides. */
#include <stdlib.h>

#include "session/session.h"

/* All launches of a script inherit one environment, so a default must suit every one of them. A
 * conf file's value is exported in its place, or the framework's own default would pre-empt the
 * file. */
static bool choose_default(cg_session *session, cg_subjects leaves, const cg_default *record,
                           cg_applied_default *chosen)
{
    *chosen = (cg_applied_default){
        .variable = record->variable, .value = record->value, .reason = record->reason};
    for (size_t i = 0; i < leaves.count; i++) {
        const cg_fact *now = cg_variable_get(leaves.items[i], record->variable);
        bool from_conf = now->state == CG_KNOWN && now->origin.kind == CG_FROM_CONF_FILE;
        bool untouched = now->state == CG_ABSENT && now->origin.kind == CG_FROM_DEFAULT;
        if (!(from_conf || untouched) ||
            cg_session_decide(session, leaves.items[i], record->when) != CG_TRUE)
            return false;
        if (from_conf) {
            chosen->value = now->value.text;
            chosen->reason = cg_format(&session->arena,
                                       "from %s, so that no default of the program's replaces it",
                                       cg_location_text(&session->arena, now->origin.where));
        }
    }
    return true;
}

static bool is_taken(const cg_session *session, const char *variable)
{
    for (size_t i = 0; i < session->defaults.count; i++)
        if (cg_equal(session->defaults.items[i].variable, variable))
            return true;
    return false;
}

void cg_session_take_defaults(cg_session *session, bool apply)
{
    cg_session_settle(session);
    cg_subjects leaves = cg_subject_leaves(session->world.site);
    for (size_t i = 0; i < cg_defaults_count && !session->crossing; i++) {
        cg_applied_default chosen;
        if (is_taken(session, cg_defaults[i].variable) ||
            !choose_default(session, leaves, &cg_defaults[i], &chosen))
            continue;
        CG_PUSH(&session->arena, &session->defaults, chosen);
        for (size_t j = 0; j < leaves.count; j++)
            cg_variable_put(leaves.items[j], chosen.variable, chosen.value,
                            (cg_origin){.kind = CG_FROM_DEFAULT, .detail = "applied by commguard"});
        if (apply && setenv(chosen.variable, chosen.value, 0) != 0)
            cg_arena_exhausted(&session->arena);
    }
}
