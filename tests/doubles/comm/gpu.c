/* libcuda and libamdhip64, whose functions differ mostly in name. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fabric.h"

#ifdef HIP
#define NAME(cuda, hip) hip
#else
#define NAME(cuda, hip) cuda
#endif

static int contexts[64];

int NAME(cuInit, hipInit)(unsigned flags)
{
    return fabric_fault("driver");
}

int NAME(cuDeviceGetCount, hipGetDeviceCount)(int *count)
{
    *count = fabric_device_count();
    return 0;
}

int NAME(cuDeviceGet, hipDeviceGet)(int *device, int index)
{
    *device = index;
    return 0;
}

int NAME(cuDeviceGetPCIBusId, hipDeviceGetPCIBusId)(char *text, int size, int device)
{
    snprintf(text, (size_t)size, "0000:%02x:00.0", 0x10 + device);
    return 0;
}

int NAME(cuMemAlloc_v2, hipMalloc)(void **memory, size_t size)
{
    return fabric_allocate(memory, size);
}

int NAME(cuMemFree_v2, hipFree)(void *memory)
{
    return fabric_free(memory);
}

int NAME(cuMemcpyHtoD_v2, hipMemcpyHtoD)(void *to, const void *from, size_t size)
{
    memcpy(fabric_on_host(to), from, size);
    return 0;
}

int NAME(cuMemcpyDtoH_v2, hipMemcpyDtoH)(void *to, const void *from, size_t size)
{
    memcpy(to, fabric_on_host(from), size);
    return 0;
}

int NAME(cuCtxSynchronize, hipDeviceSynchronize)(void)
{
    return fabric_run();
}

int NAME(cuStreamCreate, hipStreamCreateWithFlags)(void **stream, unsigned flags)
{
    *stream = contexts;
    return 0;
}

/* Every other query finds the stream still busy. */
int NAME(cuStreamQuery, hipStreamQuery)(void *stream)
{
    static bool busy;
    busy = !busy;
    return busy ? 600 : fabric_run();
}

#ifdef HIP
int hipSetDevice(int device)
{
    return fabric_set_device(device);
}

const char *hipGetErrorString(int code)
{
    return "a fault of the double";
}
#else
int cuGetErrorString(int code, const char **text)
{
    *text = "a fault of the double";
    return 0;
}

int cuDevicePrimaryCtxRetain(int **context, int device)
{
    *context = &contexts[device];
    return 0;
}

int cuCtxSetCurrent(const int *context)
{
    return fabric_set_device((int)(context - contexts));
}

int cuStreamBeginCapture_v2(void *stream, int mode)
{
    fabric_begin_capture();
    return 0;
}

int cuStreamEndCapture(void *stream, void **graph)
{
    *graph = fabric_end_capture();
    return 0;
}

int cuGraphInstantiateWithFlags(void **executable, void *graph, unsigned long long flags)
{
    *executable = graph;
    return 0;
}

int cuGraphLaunch(void *executable, void *stream)
{
    return fabric_replay(executable);
}

int cuGraphDestroy(void *graph)
{
    return 0;
}

int cuGraphExecDestroy(void *executable)
{
    free(executable);
    return 0;
}
#endif
