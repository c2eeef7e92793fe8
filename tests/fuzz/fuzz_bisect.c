/* Reads a text as an environment, and as the state of a bisection. */
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "bisect/state.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cg_arena arena = {0};
    int fd = memfd_create("input", MFD_CLOEXEC);
    cg_fd_write(fd, (const char *)data, size);
    const char *path = cg_format(&arena, "/proc/self/fd/%d", fd);
    cg_error error;
    cg_environment good = {0}, bad;
    if (cg_environment_read(&arena, path, (cg_pairs){0}, &bad, &error))
        cg_environments_compare(&arena, &good, &bad, (cg_pairs){0});
    cg_bisect_load(&arena, path, &(cg_bisect_state){.key = "0"}, &error);
    close(fd);
    cg_arena_release(&arena);
    return 0;
}
