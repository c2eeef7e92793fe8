/* Jobs that would notice a careless recorder. Each exits with 0 where it came to no harm. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "vendors.h"

#define EXPECT(truth) ((truth) ? (void)0 : (fprintf(stderr, "failed: %s\n", #truth), _exit(1)))

/* More than the loader keeps spare. */
static __thread volatile char large_tls[1 << 20];

/* An allocator that reads its settings, as jemalloc does; the loader calls it before constructors.
 */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
static const char *volatile sink;

void *malloc(size_t size)
{
    sink = secure_getenv("UCX_MEM_EVENTS");
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    sink = getenv("MALLOC_CONF");
    return __libc_calloc(count, size);
}

static void expect_success(pid_t child)
{
    int status;
    while (waitpid(child, &status, 0) < 0)
        EXPECT(errno == EINTR);
    EXPECT(status == 0);
}

static void read_fresh_name(void)
{
    static int counter;
    int number = __atomic_fetch_add(&counter, 1, __ATOMIC_RELAXED) % 2000;
    char name[] = {'N',
                   'C',
                   'C',
                   'L',
                   '_',
                   (char)('A' + number / 676),
                   (char)('A' + number / 26 % 26),
                   (char)('A' + number % 26),
                   '\0'};
    sink = getenv(name);
}

static void on_alarm(int number)
{
    read_fresh_name();
}

static void *read_and_call(void *unused)
{
    void *memory;
    for (int i = 0; i < 20000; i++) {
        read_fresh_name();
        EXPECT(aclrtMalloc(&memory, 1, 0) == 0 && aclmdlRIExecuteAsync(&memory, NULL) == 0);
    }
    return NULL;
}

static void storm(void)
{
    pthread_t threads[4];
    signal(SIGALRM, on_alarm);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, read_and_call, NULL);
    for (int i = 0; i < 20; i++) {
        pid_t child = i % 2 ? fork() : vfork();
        if (child == 0) {
            read_fresh_name();
            execl("/bin/true", "true", NULL);
            _exit(1);
        }
        expect_success(child);
    }
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
}

static void late_set(void)
{
    double_read("NCCL_DEBUG");
    setenv("NCCL_DEBUG", "INFO", 1);
}

static void descriptors(void)
{
    for (int fd = 0; fd < 1024; fd++)
        close(fd);
    EXPECT(open("own", O_RDWR | O_CREAT, 0600) == 0);
    late_set();
    EXPECT(dup(0) == 1 && lseek(0, 0, SEEK_END) == 0);
}

static void starved(int resource)
{
    setrlimit(resource, &(struct rlimit){0, 0});
    errno = EDOM;
    late_set();
    EXPECT(errno == EDOM);
}

static void lookups(void)
{
    EXPECT(!dlsym(RTLD_DEFAULT, "HcclCommInitRootInfo") && !dlsym(RTLD_NEXT, "ncclCommSplit"));
    EXPECT(!dlopen("libnothing.so", RTLD_NOW));
    late_set();
    EXPECT(strstr(dlerror(), "libnothing"));
    EXPECT(dlsym(RTLD_DEFAULT, "aclrtMalloc") == (void *)aclrtMalloc);
    Dl_info info;
    EXPECT(dladdr((void *)aclrtMalloc, &info) && strstr(info.dli_fname, "libascendcl.so"));
}

static void raw_fork(void)
{
    double_read("NCCL_DEBUG");
    pid_t child = (pid_t)syscall(SYS_clone, SIGCHLD, 0L, 0L, 0L, 0L);
    if (child == 0)
        _exit(setenv("NCCL_DEBUG", "INFO", 1));
    expect_success(child);
}

/* getenv() must answer as libc's does, however the program edits its environment. */
static void edits(void)
{
    static char first[] = "NCCL_ALGO_X=0", second[] = "NCCL_ALGO=1", third[] = "NCCL_ALGO=2";
    static char *entries[] = {"", "N", "NCCL_ALGO", first, second, third, "A=b", NULL};
    environ = entries;
    for (int i = 0; i < 3; i++)
        EXPECT(getenv("NCCL_ALGO") == second + 10 && !getenv("NCCL_ALG") && !getenv("") &&
               getenv("A") == entries[6] + 2);
    second[8] = 'A';
    EXPECT(getenv("NCCL_ALGO") == third + 10);
    entries[0] = NULL;
    EXPECT(!getenv("NCCL_ALGO"));
    environ = NULL;
    EXPECT(!getenv("NCCL_ALGO"));
}

static void dangling(void)
{
    static char *entries[] = {(char *)4096, NULL};
    environ = entries;
}

int main(int argc, char **argv)
{
    const char *scene = argc > 1 ? argv[1] : "";
    large_tls[0] = 1;
    if (strcmp(scene, "storm") == 0)
        storm();
    else if (strcmp(scene, "descriptors") == 0)
        descriptors();
    else if (strcmp(scene, "no-files") == 0)
        starved(RLIMIT_NOFILE);
    else if (strcmp(scene, "no-room") == 0)
        starved(RLIMIT_FSIZE);
    else if (strcmp(scene, "lookups") == 0)
        lookups();
    else if (strcmp(scene, "raw-fork") == 0)
        raw_fork();
    else if (strcmp(scene, "edits") == 0)
        edits();
    else if (strcmp(scene, "dangling") == 0)
        dangling();
    else
        return 2;
    return 0;
}
