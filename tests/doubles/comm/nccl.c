/* libnccl and librccl. Like them, it reads its variables once, at the first call that needs any. */
#include <stdlib.h>

#include "fabric.h"

enum { FLOAT32 = 7, SUM = 0 };

typedef struct {
    char bytes[FABRIC_ID_SIZE];
} unique_id;

static void read_variables(void)
{
    static bool done;
    if (done)
        return;
    done = true;
    const char *graph = getenv("NCCL_GRAPH_REGISTER"), *connect = getenv("NCCL_RUNTIME_CONNECT");
    fabric_log("read %s %s", graph ? graph : "unset", connect ? connect : "unset");
}

static int queue(bool valid, fabric_operation operation)
{
    return valid ? fabric_queue(operation) : FABRIC_INVALID;
}

int ncclGetVersion(int *version)
{
    const char *code = getenv("DOUBLE_VERSION");
    *version = code ? (int)strtol(code, NULL, 10) : 22809;
    return 0;
}

const char *ncclGetErrorString(int code)
{
    return code == FABRIC_FAILED ? "unhandled system error" : "invalid argument";
}

int ncclGetUniqueId(unique_id *id)
{
    read_variables();
    return fabric_make_id(id->bytes);
}

int ncclCommInitRank(fabric_comm **comm, int size, unique_id id, int rank)
{
    read_variables();
    return fabric_join(id.bytes, size, rank, comm);
}

int ncclCommDestroy(fabric_comm *comm)
{
    return fabric_leave(comm);
}

int ncclCommGetAsyncError(fabric_comm *comm, int *code)
{
    *code = fabric_fault("async");
    return 0;
}

int ncclGroupStart(void)
{
    fabric_group(true);
    return 0;
}

int ncclGroupEnd(void)
{
    fabric_group(false);
    return 0;
}

int ncclAllReduce(const void *send, void *receive, size_t count, int type, int reduction,
                  fabric_comm *comm, void *stream)
{
    return queue(type == FLOAT32 && reduction == SUM && stream,
                 (fabric_operation){"allreduce", send, receive, count, 0, comm});
}

int ncclReduceScatter(const void *send, void *receive, size_t count, int type, int reduction,
                      fabric_comm *comm, void *stream)
{
    return queue(type == FLOAT32 && reduction == SUM && stream,
                 (fabric_operation){"reducescatter", send, receive, count, 0, comm});
}

int ncclAllGather(const void *send, void *receive, size_t count, int type, fabric_comm *comm,
                  void *stream)
{
    return queue(type == FLOAT32 && stream,
                 (fabric_operation){"allgather", send, receive, count, 0, comm});
}

int ncclBroadcast(const void *send, void *receive, size_t count, int type, int root,
                  fabric_comm *comm, void *stream)
{
    return queue(type == FLOAT32 && stream,
                 (fabric_operation){"broadcast", send, receive, count, root, comm});
}

int ncclSend(const void *send, size_t count, int type, int peer, fabric_comm *comm, void *stream)
{
    return queue(type == FLOAT32 && stream,
                 (fabric_operation){"send", send, NULL, count, peer, comm});
}

int ncclRecv(void *receive, size_t count, int type, int peer, fabric_comm *comm, void *stream)
{
    return queue(type == FLOAT32 && stream,
                 (fabric_operation){"recv", NULL, receive, count, peer, comm});
}
