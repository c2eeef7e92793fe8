/* The only code that sees mpi.h. It needs MPI 3 and the C library, and nothing of commguard. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* on_exit */
#endif
#include "module.h"

#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

enum { CREATE_TAG = 4711, NO_MEMORY = -1, ENDED = -2 };

static void stop(void)
{
    int ended = 0;
    MPI_Finalized(&ended);
    if (!ended)
        MPI_Finalize();
}

/* MPI_Finalize waits for every rank, which would turn one rank's failure into a hang. */
static void stop_on_success(int status, void *unused)
{
    (void)unused;
    if (status == 0)
        stop();
}

static int start(cg_mpi_world *world)
{
    int started = 0, ended = 0, level = MPI_THREAD_SINGLE;
    MPI_Finalized(&ended);
    if (ended)
        return ENDED;
    MPI_Initialized(&started);
    if (!started) {
        int code = MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &level);
        if (code != MPI_SUCCESS)
            return code;
        MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
        on_exit(stop_on_success, NULL);
    }
    MPI_Query_thread(&level);
    world->threaded = level == MPI_THREAD_MULTIPLE;
    MPI_Comm_rank(MPI_COMM_WORLD, &world->rank);
    return MPI_Comm_size(MPI_COMM_WORLD, &world->size);
}

static void describe(int code, char text[CG_MPI_TEXT_SIZE])
{
    char message[MPI_MAX_ERROR_STRING] = "out of memory";
    int size = 0;
    if (code != NO_MEMORY && code != ENDED && MPI_Error_string(code, message, &size) != MPI_SUCCESS)
        snprintf(message, sizeof(message), "error %d", code);
    snprintf(text, CG_MPI_TEXT_SIZE, "%.*s", CG_MPI_TEXT_SIZE - 1,
             code == ENDED ? "MPI_Finalize has been called" : message);
}

/* MPICH's own waits spin, which starves the peer where ranks outnumber cores. */
static int await(int code, MPI_Request *requests, int count)
{
    MPI_Status statuses[2];
    int done = 0;
    while (code == MPI_SUCCESS && !done) {
        code = MPI_Testall(count, requests, &done, statuses);
        if (!done)
            sched_yield();
    }
    return code;
}

static int create_for(const int *members, int count, MPI_Comm *comm)
{
    if (!members) {
        MPI_Request request;
        return await(MPI_Comm_idup(MPI_COMM_WORLD, comm, &request), &request, 1);
    }
    MPI_Group world, group;
    int code = MPI_Comm_group(MPI_COMM_WORLD, &world);
    if (code != MPI_SUCCESS)
        return code;
    code = MPI_Group_incl(world, count, members, &group);
    MPI_Group_free(&world);
    if (code != MPI_SUCCESS)
        return code;
    code = MPI_Comm_create_group(MPI_COMM_WORLD, group, CREATE_TAG, comm);
    MPI_Group_free(&group);
    return code;
}

static int create(const int *members, int count, void **result)
{
    MPI_Comm *comm = malloc(sizeof(MPI_Comm));
    int code = comm ? create_for(members, count, comm) : NO_MEMORY;
    if (code != MPI_SUCCESS) {
        free(comm);
        return code;
    }
    *result = comm;
    return MPI_SUCCESS;
}

static void destroy(void *comm)
{
    int ended = 0;
    MPI_Finalized(&ended);
    if (!ended)
        MPI_Comm_free(comm);
    free(comm);
}

static int pass_round(MPI_Comm comm, const float *send, float *receive, int count)
{
    MPI_Request requests[2];
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int code =
        MPI_Irecv(receive, count, MPI_FLOAT, (rank + size - 1) % size, 0, comm, &requests[0]);
    if (code == MPI_SUCCESS)
        code = MPI_Isend(send, count, MPI_FLOAT, (rank + 1) % size, 0, comm, &requests[1]);
    return await(code, requests, 2);
}

static int transfer(void *handle, cg_operation operation, const float *send, float *receive,
                    int count)
{
    MPI_Comm comm = *(MPI_Comm *)handle;
    MPI_Request request;
    int code;
    switch (operation) {
    case CG_ALLREDUCE:
        code = MPI_Iallreduce(send, receive, count, MPI_FLOAT, MPI_SUM, comm, &request);
        break;
    case CG_ALLGATHER:
        code = MPI_Iallgather(send, count, MPI_FLOAT, receive, count, MPI_FLOAT, comm, &request);
        break;
    case CG_REDUCESCATTER:
        code = MPI_Ireduce_scatter_block(send, receive, count, MPI_FLOAT, MPI_SUM, comm, &request);
        break;
    case CG_BROADCAST:
        code = MPI_Ibcast(receive, count, MPI_FLOAT, 0, comm, &request);
        break;
    case CG_ALLTOALL:
        code = MPI_Ialltoall(send, count, MPI_FLOAT, receive, count, MPI_FLOAT, comm, &request);
        break;
    default:
        return pass_round(comm, send, receive, count);
    }
    return await(code, &request, 1);
}

static int broadcast(void *comm, void *bytes, int size)
{
    MPI_Request request;
    return await(MPI_Ibcast(bytes, size, MPI_BYTE, 0, *(MPI_Comm *)comm, &request), &request, 1);
}

static int post(int to, int tag, const void *bytes, int size)
{
    MPI_Request request;
    int code = MPI_Isend(bytes, size, MPI_BYTE, to, tag, MPI_COMM_WORLD, &request);
    return code == MPI_SUCCESS ? MPI_Request_free(&request) : code;
}

static int peek(int from, int tag, int *source, int *size)
{
    MPI_Status status;
    int found = 0, code = MPI_SUCCESS;
    *size = -1;
    /* The first call may only take the message off the wire. */
    for (int tries = 0; tries < 2 && code == MPI_SUCCESS && !found; tries++)
        code = MPI_Iprobe(from == CG_MPI_ANY ? MPI_ANY_SOURCE : from, tag, MPI_COMM_WORLD, &found,
                          &status);
    if (code != MPI_SUCCESS || !found)
        return code;
    *source = status.MPI_SOURCE;
    return MPI_Get_count(&status, MPI_BYTE, size);
}

static int take(int from, int tag, void *bytes, int size)
{
    MPI_Request request;
    return await(MPI_Irecv(bytes, size, MPI_BYTE, from, tag, MPI_COMM_WORLD, &request), &request,
                 1);
}

__attribute__((visibility("default"))) const cg_mpi_module commguard_mpi_module_1 = {
#ifdef OPEN_MPI
    .family = "openmpi",
#else
    .family = "mpich",
#endif
    .start = start,
    .stop = stop,
    .describe = describe,
    .create = create,
    .destroy = destroy,
    .transfer = transfer,
    .broadcast = broadcast,
    .post = post,
    .peek = peek,
    .take = take,
};
