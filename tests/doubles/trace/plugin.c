/* A framework's library, linked to the Ascend doubles. It allocates while it is being loaded. */
#include <stdlib.h>

#include "vendors.h"

int plugin_run(void);

__attribute__((constructor)) static void prepare(void)
{
    void *memory;
    if (aclrtSetDevice(0) != 0 || aclrtMalloc(&memory, 1, 0) != 0)
        abort();
}

int plugin_run(void)
{
    static int (*volatile create)(unsigned, const void *, unsigned, void **) = HcclCommInitRootInfo;
    void *comm;
    return create(1, NULL, 0, &comm);
}
