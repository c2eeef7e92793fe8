/* MPI on host memory: the default where there is no accelerator. */
#include <stdlib.h>
#include <string.h>

#include "comm/mpi_loader.h"

static const cg_mpi_module *module_of(const cg_link *link)
{
    return ((const cg_mpi *)link->state)->module;
}

static bool load(cg_link *link, const char *path)
{
    (void)path;
    return cg_mpi_load(link);
}

static bool choose_device(cg_link *link, int index, bool wrap)
{
    (void)link, (void)index, (void)wrap;
    return true;
}

static bool connect_group(cg_link *link, cg_group *group, const void *id)
{
    (void)id;
    return cg_mpi_succeeded(link,
                            module_of(link)->create(group->members, group->size, &group->native),
                            "creating the communicator");
}

static void disconnect(cg_link *link, cg_group *group)
{
    module_of(link)->destroy(group->native);
}

static bool allocate(cg_link *link, size_t size, float **memory)
{
    *memory = malloc(size);
    return *memory || cg_link_fail(link, "out of memory");
}

static void release(cg_link *link, float *memory)
{
    (void)link;
    free(memory);
}

static bool copy(cg_link *link, float *to, const float *from, size_t size, bool to_device)
{
    (void)link, (void)to_device;
    memcpy(to, from, size);
    return true;
}

static bool start(cg_link *link, const cg_group *group, const cg_transfer *transfer)
{
    int code = module_of(link)->transfer(group->native, transfer->operation, transfer->send,
                                         transfer->receive, (int)transfer->count);
    return cg_mpi_succeeded(link, code, "the transfer");
}

static bool wait_for(cg_link *link, const cg_group *group)
{
    (void)link, (void)group;
    return true;
}

const cg_backend cg_backend_mpi = {
    .name = "mpi",
    .platform = "cpu",
    .load = load,
    .choose_device = choose_device,
    .connect = connect_group,
    .disconnect = disconnect,
    .allocate = allocate,
    .release = release,
    .copy = copy,
    .start = start,
    .wait = wait_for,
};
