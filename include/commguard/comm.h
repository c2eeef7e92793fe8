/* Communicators that cannot skip their defaults. docs/communicators.md has an example.
 *
 * One function creates them all, whatever their role. It sets the defaults that the job needs
 * before the vendor's library first reads them, checks the job's constraints, and gives you the
 * library's own handle. Back ends are loaded when they are first used; nothing of theirs is needed
 * to build.
 */
#ifndef COMMGUARD_COMM_H
#define COMMGUARD_COMM_H

#include "commguard.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct commguard_comm commguard_comm;

/* A role only names the communicator in messages: every role gets the same care. */
typedef enum {
    COMMGUARD_ROLE_WORLD,
    COMMGUARD_ROLE_TENSOR,
    COMMGUARD_ROLE_PIPELINE,
    COMMGUARD_ROLE_DATA,
    COMMGUARD_ROLE_EXPERT
} commguard_role;

/* Copies the bytes of the communicator's rank 0 to its other ranks. Returns 0 for success. */
typedef int commguard_broadcast(void *context, void *bytes, size_t size);

/* Start from COMMGUARD_COMM_OPTIONS, so that a later release can add members. */
typedef struct {
    size_t struct_size;
    int device; /* among the visible ones; -1 keeps the one that you have made current */
    commguard_role role;
    const char *backend; /* "nccl", "rccl", "hccl" or "mpi"; NULL: the platform's */
    bool graphs;         /* its operations may be captured in a graph */
    bool allocated;      /* you have allocated device memory, and have no communicator yet */

    /* Who takes part. With `broadcast`, you are `rank` of `size`. Without it MPI joins them: they
     * are the `size` ranks of MPI_COMM_WORLD in `members`, or with NULL all of them. A process that
     * no launcher started is one rank. */
    commguard_broadcast *broadcast;
    void *context;
    int rank, size;
    const int *members;
} commguard_comm_options;

#define COMMGUARD_COMM_OPTIONS                                                                     \
    {                                                                                              \
        sizeof(commguard_comm_options), -1, COMMGUARD_ROLE_WORLD, NULL, false, false, NULL, NULL,  \
            0, 0, NULL                                                                             \
    }

/* Every member calls it, and it returns when all have. It checks afresh, as
 * commguard_apply_defaults() does, and may call setenv. It gives COMMGUARD_INVALID and no
 * communicator where the check reaches the level to fail on, or the back end fails; end the job
 * then, since the other members are waiting. */
COMMGUARD_API commguard_status commguard_comm_create(commguard_session *session,
                                                     const commguard_comm_options *options,
                                                     commguard_comm **comm);

/* An ncclComm_t or an HcclComm; for MPI, a pointer to an MPI_Comm. */
COMMGUARD_API void *commguard_comm_native(const commguard_comm *comm);
COMMGUARD_API const char *commguard_comm_backend(const commguard_comm *comm);
COMMGUARD_API int commguard_comm_rank(const commguard_comm *comm);
COMMGUARD_API int commguard_comm_size(const commguard_comm *comm);

/* Destroys the native handle too. A communicator may outlive its session. NULL is allowed. */
COMMGUARD_API void commguard_comm_destroy(commguard_comm *comm);

#ifdef __cplusplus
}
#endif

#endif
