/* A job that does what its arguments say, to the doubles beside it:
 *
 *     act nccl-read NCCL_DEBUG set NCCL_DEBUG=INFO nccl-init
 *
 * It reaches them through dlopen() and dlsym(), as ctypes does. `fork`, `spawn` and `exec` hand the
 * words up to the next `end`, or all the rest, to a child. */
#include <dlfcn.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "vendors.h"

#define CALL(library, function, ...) ((__typeof__(function) *)find(library, #function))(__VA_ARGS__)

static const char *program, *nccl = "libnccl.so.2";
static const char acl[] = "libascendcl.so", hccl[] = "libhccl.so";
static void *last_loaded;

static void insist(bool good, const char *what)
{
    if (!good) {
        fprintf(stderr, "act: %s failed\n", what);
        exit(3);
    }
}

/* A bare name is found through this program's own RUNPATH. */
static void *load(const char *name, int flags)
{
    char path[256];
    snprintf(path, sizeof path, "%s%s", strchr(name, '/') && *name != '/' ? "$ORIGIN/" : "", name);
    last_loaded = dlopen(path, RTLD_NOW | RTLD_LOCAL | flags);
    insist(last_loaded, name);
    return last_loaded;
}

static void *find(const char *library, const char *name)
{
    void *function = dlsym(library ? load(library, 0) : last_loaded, name);
    insist(function, name);
    return function;
}

/* Each call has opened it once more. */
static void unload(void)
{
    for (void *library; (library = dlopen(nccl, RTLD_NOW | RTLD_NOLOAD));) {
        dlclose(library);
        dlclose(library);
    }
}

static int own_rank(void)
{
    const char *rank = getenv("RANK");
    return rank ? (int)strtol(rank, NULL, 10) : 0;
}

static void swap_environment(char *entry)
{
    static char *entries[1024];
    size_t count = 0;
    entries[count++] = entry;
    for (char **old = environ; *old && count < 1023; old++)
        entries[count++] = *old;
    environ = entries;
}

static int set(char *assignment, int overwrite)
{
    const char *name = strsep(&assignment, "=");
    return setenv(name, assignment, overwrite);
}

#define IS(text) (strcmp(word, text) == 0)

/* Each of these returns whether it knew the word. */
static bool act_alone(const char *word)
{
    void *handle;
    nccl_id id;
    if (IS("nccl-init"))
        insist(!CALL(nccl, ncclGetUniqueId, &id) &&
                   !CALL(nccl, ncclCommInitRank, &handle, own_rank() + 1, id, own_rank()),
               word);
    else if (IS("capture"))
        CALL(nccl, double_capture, 1);
    else if (IS("allreduce"))
        CALL(nccl, ncclAllReduce, NULL, NULL, 0, 0, 0, NULL, NULL);
    else if (IS("hccl-init"))
        CALL(hccl, HcclCommInitRootInfo, 1, NULL, (unsigned)own_rank(), &handle);
    else if (IS("broadcast"))
        CALL(hccl, HcclBroadcast, NULL, 0, 0, 0, NULL, NULL);
    else if (IS("malloc"))
        CALL(acl, aclrtMalloc, &handle, 1, 0);
    else if (IS("mc2"))
        insist(!CALL(acl, aclnnMatmulAllReduceV2GetWorkspaceSize, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0.5),
               word);
    else if (IS("unload"))
        unload();
    else if (IS("clear"))
        clearenv();
    else if (IS("kill"))
        raise(SIGKILL);
    else if (IS("hang"))
        insist(!puts("hanging") || fflush(stdout) || !pause(), word);
    else
        return false;
    return true;
}

static bool act_on_environment(const char *word, char *argument)
{
    static char borrowed[256];
    if (IS("set") || IS("default"))
        insist(set(argument, IS("set")) == 0, word);
    else if (IS("unset"))
        unsetenv(argument);
    else if (IS("put") || IS("edit"))
        insist(snprintf(borrowed, sizeof borrowed, "%s", argument) &&
                   (IS("edit") || !putenv(borrowed)),
               word);
    else if (IS("swap"))
        swap_environment(argument);
    else if (IS("get"))
        puts(getenv(argument) ? getenv(argument) : "unset");
    else if (IS("churn"))
        for (long i = strtol(argument, NULL, 10); i > 0; i--)
            setenv("NCCL_COMM_ID", i % 2 ? "a:1" : "b:1", 1);
    else
        return false;
    return true;
}

static bool act_on_libraries(const char *word, char *argument)
{
    char *rest;
    long number = strtol(argument, &rest, 10);
    if (IS("nccl-read"))
        CALL(nccl, double_read, argument);
    else if (IS("nccl"))
        nccl = argument;
    else if (IS("load") || IS("load-deep"))
        load(argument, IS("load") ? 0 : RTLD_DEEPBIND);
    else if (IS("call"))
        ((int (*)(void))find(NULL, argument))();
    else if (IS("device"))
        CALL(acl, aclrtSetDevice, (int)number);
    else if (IS("release"))
        CALL(acl, aclrtResetDevice, (int)number);
    else if (IS("launch")) /* GRAPH:STREAM */
        CALL(acl, aclmdlRIExecuteAsync, (void *)number, (void *)strtol(rest + 1, NULL, 10));
    else if (IS("wait"))
        CALL(acl, aclrtSynchronizeStream, (void *)number);
    else
        return false;
    return true;
}

static void act(char **words);

/* Returns the words that are left for the parent. */
static char **start_child(char **words)
{
    const char *word = *words;
    char **end = words;
    while (*end && strcmp(*end, "end") != 0)
        end++;
    char **rest = *end ? end + 1 : end;
    *end = NULL;
    *words = (char *)program;
    fflush(stdout);
    pid_t child = 0;
    if (IS("exec"))
        insist(execv(program, words) == 0, word);
    else if (IS("spawn"))
        insist(posix_spawn(&child, program, NULL, NULL, words, environ) == 0, word);
    else if ((child = fork()) == 0) {
        act(words + 1);
        exit(0);
    }
    waitpid(child, NULL, 0);
    return rest;
}

static void act(char **words)
{
    while (*words) {
        const char *word = *words;
        if (IS("fork") || IS("spawn") || IS("exec")) {
            words = start_child(words);
        } else if (act_alone(word)) {
            words++;
        } else {
            insist(words[1] &&
                       (act_on_environment(word, words[1]) || act_on_libraries(word, words[1])),
                   word);
            words += 2;
        }
    }
}

int main(int argc, char **argv)
{
    program = argv[0];
    act(argv + (argc > 0));
    return 0;
}
