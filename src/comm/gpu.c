#include "comm/gpu.h"

#include <stdio.h>

/* The same numbers in CUDA and in HIP. */
enum { NOT_READY = 600, STREAM_NON_BLOCKING = 1, CAPTURE_THREAD_LOCAL = 1 };

#define AT(member) offsetof(cg_gpu, member)

static const cg_symbol cuda_symbols[] = {
    {"cuInit", AT(init), false},
    {"cuDeviceGetCount", AT(count_devices), false},
    {"cuDeviceGet", AT(get_device), false},
    {"cuDeviceGetPCIBusId", AT(get_bus_id), false},
    {"cuDeviceGetUuid_v2", AT(get_uuid), true},
    {"cuDevicePrimaryCtxRetain", AT(retain_context), false},
    {"cuCtxSetCurrent", AT(set_context), false},
    {"cuCtxSynchronize", AT(synchronize), false},
    {"cuGetErrorString", AT(describe), false},
    {"cuMemAlloc_v2", AT(allocate), false},
    {"cuMemFree_v2", AT(release), false},
    {"cuMemcpyHtoD_v2", AT(upload), false},
    {"cuMemcpyDtoH_v2", AT(download), false},
    {"cuStreamCreate", AT(create_stream), false},
    {"cuStreamQuery", AT(query_stream), false},
    {"cuStreamBeginCapture_v2", AT(begin_capture), false},
    {"cuStreamEndCapture", AT(end_capture), false},
    {"cuGraphInstantiateWithFlags", AT(instantiate), false},
    {"cuGraphLaunch", AT(launch), false},
    {"cuGraphDestroy", AT(destroy_graph), false},
    {"cuGraphExecDestroy", AT(destroy_executable), false},
};

static const cg_symbol hip_symbols[] = {
    {"hipInit", AT(init), false},
    {"hipGetDeviceCount", AT(count_devices), false},
    {"hipDeviceGet", AT(get_device), false},
    {"hipDeviceGetPCIBusId", AT(get_bus_id), false},
    {"hipSetDevice", AT(set_device), false},
    {"hipDeviceSynchronize", AT(synchronize), false},
    {"hipGetErrorString", AT(error_text), false},
    {"hipMalloc", AT(allocate), false},
    {"hipFree", AT(release), false},
    {"hipMemcpyHtoD", AT(upload), false},
    {"hipMemcpyDtoH", AT(download), false},
    {"hipStreamCreateWithFlags", AT(create_stream), false},
    {"hipStreamQuery", AT(query_stream), false},
};

const cg_shared_library cg_cuda_driver = {
    .files = {"libcuda.so.1"},
    .install = "install the NVIDIA driver (470 or later), or give the container its GPUs",
    .symbols = cuda_symbols,
    .symbol_count = CG_COUNT(cuda_symbols),
};

const cg_shared_library cg_hip_runtime = {
    .files = {"libamdhip64.so", "libamdhip64.so.7", "libamdhip64.so.6"},
    .install = "install ROCm's HIP runtime, and put its lib folder in LD_LIBRARY_PATH",
    .symbols = hip_symbols,
    .symbol_count = CG_COUNT(hip_symbols),
};

static bool succeeded(cg_link *link, int code, const char *doing)
{
    if (code == 0)
        return true;
    const cg_gpu *gpu = link->state;
    const char *text = NULL;
    if (gpu->error_text)
        text = gpu->error_text(code);
    else
        gpu->describe(code, &text);
    return cg_link_fail(link, "%s: %s (%s error %d)", doing, text ? text : "unknown error",
                        gpu->error_text ? "HIP" : "CUDA", code);
}

/* MIG instances share a bus id, and have UUIDs of their own. */
static void name_device(cg_link *link, int device)
{
    const cg_gpu *gpu = link->state;
    char bus[16] = "";
    unsigned char uuid[16];
    if (gpu->get_bus_id(bus, sizeof(bus), device) != 0)
        return;
    if (gpu->get_uuid && gpu->get_uuid(uuid, device) == 0)
        snprintf(link->device, sizeof(link->device), "%s/%02x%02x%02x%02x", bus, uuid[0], uuid[1],
                 uuid[2], uuid[3]);
    else
        snprintf(link->device, sizeof(link->device), "%s", bus);
}

static bool make_current(cg_link *link, int device)
{
    const cg_gpu *gpu = link->state;
    void *context = NULL;
    if (gpu->set_device)
        return succeeded(link, gpu->set_device(device), "choosing the device");
    return succeeded(link, gpu->retain_context(&context, device), "opening the device") &&
           succeeded(link, gpu->set_context(context), "choosing the device");
}

bool cg_gpu_choose(cg_link *link, const cg_shared_library *runtime, int index, bool wrap)
{
    cg_gpu *gpu = link->state;
    int count = 0, device = 0;
    if (!cg_link_load(link, runtime, NULL, gpu) ||
        !succeeded(link, gpu->init(0), "starting the driver") ||
        !succeeded(link, gpu->count_devices(&count), "counting the devices"))
        return false;
    if (count == 0 || (!wrap && index >= count))
        return cg_link_fail(link, "there is no device %d: %d are visible", index, count);
    if (!succeeded(link, gpu->get_device(&device, index % count), "finding the device"))
        return false;
    name_device(link, device);
    return make_current(link, device);
}

bool cg_gpu_allocate(cg_link *link, size_t size, float **memory)
{
    cg_gpu *gpu = link->state;
    if (!gpu->stream &&
        !succeeded(link, gpu->create_stream(&gpu->stream, STREAM_NON_BLOCKING), "making a stream"))
        return false;
    return succeeded(link, gpu->allocate((void **)memory, size), "allocating device memory");
}

void cg_gpu_release(cg_link *link, float *memory)
{
    ((const cg_gpu *)link->state)->release(memory);
}

bool cg_gpu_copy(cg_link *link, float *to, const float *from, size_t size, bool to_device)
{
    const cg_gpu *gpu = link->state;
    /* An upload from pageable memory may return before it has arrived, and our stream does not
     * wait for the default one. */
    return succeeded(link, (to_device ? gpu->upload : gpu->download)(to, from, size), "copying") &&
           succeeded(link, gpu->synchronize(), "copying");
}

bool cg_gpu_poll(cg_link *link, bool *idle)
{
    const cg_gpu *gpu = link->state;
    int code = gpu->query_stream(gpu->stream);
    *idle = code == 0;
    return code == NOT_READY || succeeded(link, code, "waiting for the stream");
}

bool cg_gpu_begin_capture(cg_link *link)
{
    const cg_gpu *gpu = link->state;
    return succeeded(link, gpu->begin_capture(gpu->stream, CAPTURE_THREAD_LOCAL),
                     "starting a capture");
}

bool cg_gpu_end_capture(cg_link *link, void **graph)
{
    const cg_gpu *gpu = link->state;
    void *recorded = NULL;
    if (!succeeded(link, gpu->end_capture(gpu->stream, &recorded), "ending the capture"))
        return false;
    int code = gpu->instantiate(graph, recorded, 0);
    gpu->destroy_graph(recorded);
    return succeeded(link, code, "instantiating the graph");
}

bool cg_gpu_replay(cg_link *link, void *graph)
{
    const cg_gpu *gpu = link->state;
    return succeeded(link, gpu->launch(graph, gpu->stream), "launching the graph");
}

void cg_gpu_drop_graph(cg_link *link, void *graph)
{
    ((const cg_gpu *)link->state)->destroy_executable(graph);
}
