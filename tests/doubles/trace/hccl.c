/* A stand-in for HCCL. Like the real one, it allocates device memory for its communicator. */
#include <stdlib.h>

#include "vendors.h"

int HcclCommInitRootInfo(unsigned ranks, const void *root, unsigned rank, void **comm)
{
    static size_t size;
    if (!size)
        size = getenv("HCCL_BUFFSIZE") ? 1 : 200;
    return aclrtMalloc(comm, size, 0);
}

int HcclBroadcast(void *data, size_t count, int type, unsigned root, void *comm, void *stream)
{
    return 0;
}
