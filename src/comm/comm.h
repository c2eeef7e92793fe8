/* The one way to a communicator: prepare, open, connect. The public function and the probe both
 * take it, so neither can reach a vendor's library ahead of the defaults. */
#ifndef CG_COMM_COMM_H
#define CG_COMM_COMM_H

#include "comm/backend.h"
#include "session/session.h"

typedef struct {
    const cg_backend *backend; /* NULL: the platform's */
    bool graphs, allocated;
    int device; /* -1: the caller has chosen one */
    bool wrap;  /* see cg_backend.choose_device */
} cg_comm_request;

/* Reads this process and its host afresh into session->job, and puts the defaults in the
 * environment. One that comes too late is an error of the world. Returns the back end, or NULL for
 * a platform that has none. */
const cg_backend *cg_comm_prepare(cg_session *session, const cg_comm_request *request);

/* Loads the link's back end and chooses the device. */
bool cg_comm_open(cg_session *session, cg_link *link, const cg_comm_request *request);

/* Passes the id from the group's rank 0 to its other ranks, or fills the link's error. */
typedef bool cg_share_id(void *context, cg_link *link, void *id, size_t size);

/* Fills group->native. */
bool cg_comm_connect(cg_link *link, cg_group *group, cg_share_id *share, void *context);

#endif
