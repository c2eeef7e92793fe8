/* Compiles only where comm/nccl_abi.h agrees with the installed nccl.h. */
#include <nccl.h>

#define CG_NCCL_TYPES_DEFINED
typedef ncclResult_t cg_nccl_result;
typedef ncclDataType_t cg_nccl_type;
typedef ncclRedOp_t cg_nccl_reduction;
typedef ncclComm_t cg_nccl_comm;
typedef cudaStream_t cg_nccl_stream;
typedef ncclUniqueId cg_nccl_id;
#include "comm/nccl_abi.h"

#define SAME(name, optional, result, ...)                                                          \
    _Static_assert(__builtin_types_compatible_p(__typeof__(name), result(__VA_ARGS__)), #name);
CG_NCCL_FUNCTIONS(SAME)

_Static_assert(sizeof(ncclUniqueId) == CG_NCCL_ID_SIZE, "the id's size");
_Static_assert(sizeof(ncclResult_t) == sizeof(int) && sizeof(ncclDataType_t) == sizeof(int) &&
                   sizeof(ncclRedOp_t) == sizeof(int),
               "enums are passed as ints");
_Static_assert((int)ncclFloat32 == CG_NCCL_FLOAT && (int)ncclSum == CG_NCCL_SUM &&
                   (int)ncclInProgress == CG_NCCL_IN_PROGRESS && ncclSuccess == 0,
               "constants");
