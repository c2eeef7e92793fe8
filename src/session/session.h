/* One check from start to end: read the sources, settle the facts, run the rules. The public API
 * and the command's verbs are short arrangements of these steps. */
#ifndef CG_SESSION_SESSION_H
#define CG_SESSION_SESSION_H

#include "rules/engine.h"
#include "sources/command/command.h"

typedef struct {
    const char *variable, *value;
    const char *reason;
} cg_applied_default;

typedef struct commguard_session {
    cg_arena arena;
    cg_world world;
    cg_rule_set rules;
    struct cg_site *site;
    cg_result result;

    cg_subject *job;      /* the command's, once one is read */
    const char *crossing; /* the wrapper that takes the command elsewhere, or NULL */
    CG_VECTOR(cg_applied_default) defaults;

    int fail_on; /* a cg_severity, or CG_FAIL_NEVER */
    bool fail_on_stated;
    bool fail_on_unchecked;
    bool broken; /* memory ran out */
} cg_session;

enum { CG_FAIL_NEVER = CG_ERROR + 1 };

/* Steps that cannot go on leave their reason in world.errors. Take them in this order, and leave
 * out those that a verb does not need. */

void cg_session_read_environment(cg_session *session);

/* Reads the host and a command, either of which may be left out; the host is dropped where the
 * command crosses to another. `argv` is NULL or NULL-terminated. */
void cg_session_read_live(cg_session *session, bool with_host, const char *const *argv);

/* Here: cg_inputs_read(), or any other source. */

/* Applies profiles, implications, conf files and layout to each leaf that has not had them. */
void cg_session_settle(cg_session *session);

/* Settles, and chooses the defaults that no source overrides: they go into `defaults` and become
 * facts. With `apply` they go into the process's environment too. */
void cg_session_take_defaults(cg_session *session, bool apply);

/* Settles, and fills `result`. */
void cg_session_evaluate(cg_session *session);

/* Whether the result reaches --fail-on or --fail-on-unchecked. */
bool cg_session_fails(const cg_session *session);

/* The body of a public function: runs step(session, argument), and returns a commguard_status that
 * tells of the errors that it added, or that memory ran out. */
int cg_session_guard(cg_session *session, void (*step)(cg_session *, void *), void *argument);

#endif
