/* A pool of MPI workers that serves one model after another, as TensorRT-LLM's tests do:
 *
 *     mpirun -n 4 pool pp4 tp2pp2
 *
 * Only the code that builds a tensor-parallel communicator turns graph registration off. */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../tests/doubles/trace/vendors.h"

static int rank, size;

static void *create_communicator(void)
{
    nccl_id id;
    void *comm;
    ncclGetUniqueId(&id);
    MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, MPI_COMM_WORLD);
    ncclCommInitRank(&comm, size, id, rank);
    return comm;
}

static void *create_pipeline_communicator(void)
{
    setenv("NCCL_RUNTIME_CONNECT", "0", 0);
    return create_communicator();
}

static void *create_tensor_communicator(void)
{
    setenv("NCCL_RUNTIME_CONNECT", "0", 0);
    setenv("NCCL_GRAPH_REGISTER", "0", 0);
    return create_communicator();
}

static void serve(const char *model)
{
    void *tensor = strstr(model, "tp") ? create_tensor_communicator() : NULL;
    void *pipeline = strstr(model, "pp") ? create_pipeline_communicator() : NULL;

    double_capture(true);
    if (tensor)
        ncclAllReduce(NULL, NULL, 0, 0, 0, tensor, NULL);
    if (pipeline)
        ncclSend(NULL, 0, 0, (rank + 1) % size, pipeline, NULL);
    double_capture(false);

    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0)
        printf("%s served\n", model);
    fflush(stdout);
    ncclCommDestroy(tensor);
    ncclCommDestroy(pipeline);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (int i = 1; i < argc; i++)
        serve(argv[i]);
    return MPI_Finalize();
}
