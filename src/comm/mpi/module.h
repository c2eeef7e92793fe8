/* What commguard needs of MPI, in plain C types, so that one commguard serves every MPI's ABI.
 * This header and module.c are installed, and `commguard build-mpi` compiles them at a site. */
#ifndef CG_COMM_MPI_MODULE_H
#define CG_COMM_MPI_MODULE_H

/* The number changes with the table, so a module built by another release is passed over. */
#define CG_MPI_SYMBOL "commguard_mpi_module_1"

/* A transfer's `count` is in floats: the whole buffer of an all-reduce, a broadcast or a
 * send-receive, and one rank's piece of the others. A broadcast is from rank 0, in the buffer that
 * receives. A send-receive goes to the next rank of a ring. */
typedef enum {
    CG_ALLREDUCE,
    CG_ALLGATHER,
    CG_REDUCESCATTER,
    CG_BROADCAST,
    CG_ALLTOALL,
    CG_SENDRECV,
    CG_OPERATION_COUNT
} cg_operation;

enum { CG_MPI_ANY = -1, CG_MPI_TEXT_SIZE = 256 };

typedef struct {
    int rank, size;
    int threaded; /* two threads may call at once */
} cg_mpi_world;

/* Functions return 0, or a code for describe(). */
typedef struct {
    const char *family; /* "openmpi" or "mpich", by the ABI and the launcher's protocol */

    /* Starts MPI unless the process has. What it starts, it stops when the process exits with 0. */
    int (*start)(cg_mpi_world *world);
    void (*stop)(void);
    void (*describe)(int code, char text[CG_MPI_TEXT_SIZE]);

    /* Only the members call it. NULL members are the whole world. `*comm` points at an MPI_Comm. */
    int (*create)(const int *members, int count, void **comm);
    void (*destroy)(void *comm);
    int (*transfer)(void *comm, cg_operation operation, const float *send, float *receive,
                    int count);
    int (*broadcast)(void *comm, void *bytes, int size);

    /* Messages between the world's ranks. post() does not wait, and `bytes` must stay until stop().
     * peek() makes `*size` -1 where nothing has come. */
    int (*post)(int to, int tag, const void *bytes, int size);
    int (*peek)(int from, int tag, int *source, int *size);
    int (*take)(int from, int tag, void *bytes, int size);
} cg_mpi_module;

#endif
