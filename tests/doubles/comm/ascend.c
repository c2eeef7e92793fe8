/* libhccl and libascendcl. */
#include <stdint.h>
#include <string.h>

#include "fabric.h"

#ifdef HCCL
enum { ROOT_INFO_SIZE = 4108, FLOAT32 = 4, SUM = 0 };

/* At the very end, so that an id that was cut short cannot work. */
enum { ID_OFFSET = ROOT_INFO_SIZE - FABRIC_ID_SIZE };

static int queue(bool valid, fabric_operation operation)
{
    return valid ? fabric_queue(operation) : FABRIC_INVALID;
}

int HcclGetRootInfo(char *info)
{
    memset(info, 0, ROOT_INFO_SIZE);
    return fabric_make_id(info + ID_OFFSET);
}

int HcclCommInitRootInfo(uint32_t size, const char *info, uint32_t rank, fabric_comm **comm)
{
    return fabric_join(info + ID_OFFSET, (int)size, (int)rank, comm);
}

int HcclCommDestroy(fabric_comm *comm)
{
    return fabric_leave(comm);
}

int HcclAllReduce(void *send, void *receive, uint64_t count, int type, int reduction,
                  fabric_comm *comm, void *stream)
{
    return queue(type == FLOAT32 && reduction == SUM && stream,
                 (fabric_operation){"allreduce", send, receive, count, 0, comm});
}

int HcclReduceScatter(void *send, void *receive, uint64_t count, int type, int reduction,
                      fabric_comm *comm, void *stream)
{
    return queue(type == FLOAT32 && reduction == SUM && stream,
                 (fabric_operation){"reducescatter", send, receive, count, 0, comm});
}

int HcclAllGather(void *send, void *receive, uint64_t count, int type, fabric_comm *comm,
                  void *stream)
{
    return queue(type == FLOAT32 && stream,
                 (fabric_operation){"allgather", send, receive, count, 0, comm});
}

int HcclBroadcast(void *buffer, uint64_t count, int type, uint32_t root, fabric_comm *comm,
                  void *stream)
{
    return queue(type == FLOAT32 && stream,
                 (fabric_operation){"broadcast", buffer, buffer, count, (int)root, comm});
}

int HcclAlltoAll(const void *send, uint64_t count, int type, void *receive, uint64_t receive_count,
                 int receive_type, fabric_comm *comm, void *stream)
{
    return queue(type == FLOAT32 && receive_type == type && receive_count == count && stream,
                 (fabric_operation){"alltoall", send, receive, count, 0, comm});
}

int HcclSend(void *send, uint64_t count, int type, uint32_t to, fabric_comm *comm, void *stream)
{
    return queue(type == FLOAT32 && stream,
                 (fabric_operation){"send", send, NULL, count, (int)to, comm, .blocking = true});
}

int HcclRecv(void *receive, uint64_t count, int type, uint32_t from, fabric_comm *comm,
             void *stream)
{
    return queue(type == FLOAT32 && stream,
                 (fabric_operation){"recv", NULL, receive, count, (int)from, comm});
}
#else
int aclInit(const char *configuration)
{
    static bool started;
    int code = started ? 100002 : fabric_fault("driver");
    started = true;
    return code;
}

int aclrtGetDeviceCount(uint32_t *count)
{
    *count = (uint32_t)fabric_device_count();
    return 0;
}

int aclrtSetDevice(int32_t device)
{
    return fabric_set_device(device);
}

int aclrtCreateStream(void **stream)
{
    *stream = (void *)stream;
    return 0;
}

int aclrtSynchronizeStream(void *stream)
{
    return fabric_run();
}

int aclrtMalloc(void **memory, size_t size, int policy)
{
    return fabric_allocate(memory, size);
}

int aclrtFree(void *memory)
{
    return fabric_free(memory);
}

int aclrtMemcpy(void *to, size_t room, const void *from, size_t size, int direction)
{
    if (size > room || (direction != 1 && direction != 2))
        return FABRIC_INVALID;
    memcpy(direction == 1 ? fabric_on_host(to) : to, direction == 2 ? fabric_on_host(from) : from,
           size);
    return 0;
}
#endif
