/* The part of NCCL's ABI that commguard calls; RCCL has the same. A test defines the types below
 * as nccl.h's own, and holds each function to its prototype there. */
#ifndef CG_COMM_NCCL_ABI_H
#define CG_COMM_NCCL_ABI_H

#include <stddef.h>

enum { CG_NCCL_ID_SIZE = 128, CG_NCCL_FLOAT = 7, CG_NCCL_SUM = 0, CG_NCCL_IN_PROGRESS = 7 };

#ifndef CG_NCCL_TYPES_DEFINED
typedef int cg_nccl_result, cg_nccl_type, cg_nccl_reduction;
typedef void *cg_nccl_comm, *cg_nccl_stream;
typedef struct {
    char bytes[CG_NCCL_ID_SIZE];
} cg_nccl_id;
#endif

/* X(name, optional, result, parameters...) */
#define CG_NCCL_FUNCTIONS(X)                                                                       \
    X(ncclGetVersion, false, cg_nccl_result, int *)                                                \
    X(ncclGetErrorString, false, const char *, cg_nccl_result)                                     \
    X(ncclGetLastError, true, const char *, cg_nccl_comm)                                          \
    X(ncclGetUniqueId, false, cg_nccl_result, cg_nccl_id *)                                        \
    X(ncclCommInitRank, false, cg_nccl_result, cg_nccl_comm *, int, cg_nccl_id, int)               \
    X(ncclCommDestroy, false, cg_nccl_result, cg_nccl_comm)                                        \
    X(ncclCommGetAsyncError, true, cg_nccl_result, cg_nccl_comm, cg_nccl_result *)                 \
    X(ncclGroupStart, false, cg_nccl_result, void)                                                 \
    X(ncclGroupEnd, false, cg_nccl_result, void)                                                   \
    X(ncclAllReduce, false, cg_nccl_result, const void *, void *, size_t, cg_nccl_type,            \
      cg_nccl_reduction, cg_nccl_comm, cg_nccl_stream)                                             \
    X(ncclReduceScatter, false, cg_nccl_result, const void *, void *, size_t, cg_nccl_type,        \
      cg_nccl_reduction, cg_nccl_comm, cg_nccl_stream)                                             \
    X(ncclAllGather, false, cg_nccl_result, const void *, void *, size_t, cg_nccl_type,            \
      cg_nccl_comm, cg_nccl_stream)                                                                \
    X(ncclBroadcast, false, cg_nccl_result, const void *, void *, size_t, cg_nccl_type, int,       \
      cg_nccl_comm, cg_nccl_stream)                                                                \
    X(ncclSend, false, cg_nccl_result, const void *, size_t, cg_nccl_type, int, cg_nccl_comm,      \
      cg_nccl_stream)                                                                              \
    X(ncclRecv, false, cg_nccl_result, void *, size_t, cg_nccl_type, int, cg_nccl_comm,            \
      cg_nccl_stream)

typedef struct {
#define CG_NCCL_MEMBER(name, optional, result, ...) result (*name)(__VA_ARGS__);
    CG_NCCL_FUNCTIONS(CG_NCCL_MEMBER)
#undef CG_NCCL_MEMBER
} cg_nccl_api;

#endif
