/* A session's live process as a snapshot. */
#ifndef CG_SESSION_SNAPSHOT_H
#define CG_SESSION_SNAPSHOT_H

#include "session/session.h"
#include "sources/snapshot/snapshot.h"

/* The subject that stands for this process, once the session is settled. */
cg_subject *cg_session_self(const cg_session *session);

/* The line, with its newline. */
const char *cg_session_snapshot(cg_session *session, cg_snapshot_author author);

#endif
