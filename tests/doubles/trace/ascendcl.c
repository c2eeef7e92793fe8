/* A stand-in for the Ascend runtime, with eight devices and one MC² operator. */
#include <stdlib.h>

#include "vendors.h"

int aclrtSetDevice(int device)
{
    static const char *visible;
    if (!visible)
        visible = getenv("ASCEND_RT_VISIBLE_DEVICES");
    return device >= 0 && device < 8 ? 0 : 107001;
}

int aclrtResetDevice(int device)
{
    return 0;
}

int aclrtMalloc(void **memory, size_t size, int policy)
{
    static char device_memory[64];
    *memory = device_memory;
    return 0;
}

int aclmdlRIExecuteAsync(void *graph, void *stream)
{
    return 0;
}

int aclrtSynchronizeStream(void *stream)
{
    return 0;
}

/* It succeeds only if every register and stack argument arrives. */
int aclnnMatmulAllReduceV2GetWorkspaceSize(long a, long b, long c, long d, long e, long f, long g,
                                           long h, long i, double scale)
{
    return !(a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && f == 6 && g == 7 && h == 8 &&
             i == 9 && scale == 0.5);
}
