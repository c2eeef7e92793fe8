/* A framework's library with NCCL linked into it and hidden. */
#include <stdio.h>
#include <stdlib.h>

#include "vendors.h"

#define EXPORT __attribute__((visibility("default")))

EXPORT int framework_start(void);
EXPORT int framework_log(void);
EXPORT int framework_default(void);

int framework_start(void)
{
    nccl_id id;
    double_read("NCCL_BUFFSIZE");
    return ncclGetUniqueId(&id);
}

int framework_log(void)
{
    return getenv("NCCL_DEBUG") == NULL;
}

int framework_default(void)
{
    if (!getenv("NCCL_IB_TIMEOUT") && setenv("NCCL_IB_TIMEOUT", "22", 1) != 0)
        perror("setenv");
    return 0;
}
