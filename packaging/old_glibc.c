/* What the distribution's archives call and glibc 2.17 lacks. Only `make dist` links this. */
#include <sys/syscall.h>
#include <sys/types.h>
#include <unistd.h>

/* json-c seeds its hash with it, and falls back to /dev/urandom on a kernel without the call. */
ssize_t getrandom(void *buffer, size_t size, unsigned flags)
{
    return syscall(SYS_getrandom, buffer, size, flags);
}
