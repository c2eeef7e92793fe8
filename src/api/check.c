/* The public functions that run a check. */
#include "session/session.h"

static void detect(cg_session *session, void *unused)
{
    (void)unused;
    cg_subject *leaf = cg_session_read_afresh(session);
    cg_session_decide(session, leaf, "platform == \"cuda\" and cuda.arch > 0");
    cg_session_decide(session, leaf, "platform == \"ascend\" and set(ascend.product)");
}

commguard_status commguard_detect(commguard_session *session)
{
    return cg_session_guard(session, detect, NULL);
}

static void check(cg_session *session, void *with_defaults)
{
    cg_session_read_afresh(session);
    if (*(const bool *)with_defaults)
        cg_session_take_defaults(session, true);
    cg_session_evaluate(session);
}

commguard_status commguard_check(commguard_session *session)
{
    return cg_session_guard(session, check, &(bool){false});
}

commguard_status commguard_apply_defaults(commguard_session *session)
{
    return cg_session_guard(session, check, &(bool){true});
}
