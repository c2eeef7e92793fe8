/* The runtimes under NCCL and RCCL. CUDA is reached through its driver API, which comes with the
 * driver and so is there in every container; HIP has functions of the same shapes. */
#ifndef CG_COMM_GPU_H
#define CG_COMM_GPU_H

#include "comm/backend.h"

/* The start of the state of a link that uses these functions. */
typedef struct {
    int (*init)(unsigned flags);
    int (*count_devices)(int *count);
    int (*get_device)(int *device, int index);
    int (*get_bus_id)(char *text, int size, int device);
    int (*allocate)(void **memory, size_t size);
    int (*release)(void *memory);
    int (*upload)(void *to, const void *from, size_t size);
    int (*download)(void *to, const void *from, size_t size);
    int (*synchronize)(void);
    int (*create_stream)(void **stream, unsigned flags);
    int (*query_stream)(void *stream);
    /* CUDA's alone. */
    int (*get_uuid)(unsigned char uuid[16], int device);
    int (*retain_context)(void **context, int device);
    int (*set_context)(void *context);
    int (*describe)(int code, const char **text);
    int (*begin_capture)(void *stream, int mode);
    int (*end_capture)(void *stream, void **graph);
    int (*instantiate)(void **executable, void *graph, unsigned long long flags);
    int (*launch)(void *executable, void *stream);
    int (*destroy_graph)(void *graph);
    int (*destroy_executable)(void *executable);
    /* HIP's alone. */
    int (*set_device)(int device);
    const char *(*error_text)(int code);

    void *stream;
} cg_gpu;

extern const cg_shared_library cg_cuda_driver, cg_hip_runtime;

bool cg_gpu_choose(cg_link *link, const cg_shared_library *runtime, int index, bool wrap);
bool cg_gpu_allocate(cg_link *link, size_t size, float **memory);
void cg_gpu_release(cg_link *link, float *memory);
bool cg_gpu_copy(cg_link *link, float *to, const float *from, size_t size, bool to_device);
/* Whether the stream has finished its work. */
bool cg_gpu_poll(cg_link *link, bool *idle);

bool cg_gpu_begin_capture(cg_link *link);
bool cg_gpu_end_capture(cg_link *link, void **graph);
bool cg_gpu_replay(cg_link *link, void *graph);
void cg_gpu_drop_graph(cg_link *link, void *graph);

#endif
