/* The entry points of the test doubles. Those named double_* exist in no real library. */
#ifndef DOUBLES_VENDORS_H
#define DOUBLES_VENDORS_H

#include <stddef.h>

typedef struct {
    char bytes[128];
} nccl_id;

const char *double_read(const char *name);
void double_capture(int on);
int ncclGetVersion(int *code);
int ncclGetUniqueId(nccl_id *id);
int ncclCommInitRank(void **comm, int ranks, nccl_id id, int rank);
int ncclCommDestroy(void *comm);
int ncclSend(const void *data, size_t count, int type, int peer, void *comm, void *stream);
int ncclAllReduce(const void *in, void *out, size_t count, int type, int operation, void *comm,
                  void *stream);

int aclrtSetDevice(int device);
int aclrtResetDevice(int device);
int aclrtMalloc(void **memory, size_t size, int policy);
int aclmdlRIExecuteAsync(void *graph, void *stream);
int aclrtSynchronizeStream(void *stream);
int aclnnMatmulAllReduceV2GetWorkspaceSize(long a, long b, long c, long d, long e, long f, long g,
                                           long h, long i, double scale);
int HcclCommInitRootInfo(unsigned ranks, const void *root, unsigned rank, void **comm);
int HcclBroadcast(void *data, size_t count, int type, unsigned root, void *comm, void *stream);

#endif
