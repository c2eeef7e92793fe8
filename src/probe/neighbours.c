#include "probe/neighbours.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { ENVIRONMENT_LIMIT = 4 << 20, MAX_ANCESTORS = 32 };

typedef struct {
    int rank; /* -1: it is none, or not ours to read */
    int parent;
    char state;
    const char *launch; /* the launcher's name for the run, or NULL */
} process;

static const char *variable_in(cg_bytes environment, const char *name)
{
    for (size_t at = 0; at < environment.size; at += strlen(environment.data + at) + 1) {
        const char *rest = cg_after(environment.data + at, name);
        if (rest && *rest == '=')
            return rest + 1;
    }
    return NULL;
}

static process describe(cg_arena *arena, int pid, const char *rank_variable)
{
    process found = {.rank = -1};
    cg_bytes stat, environment;
    if (cg_file_read(arena, cg_format(arena, "/proc/%d/stat", pid), 4096, &stat) != 0 ||
        cg_file_read(arena, cg_format(arena, "/proc/%d/environ", pid), ENVIRONMENT_LIMIT,
                     &environment) != 0)
        return found;
    const char *fields = strrchr(stat.data, ')'), *rank = variable_in(environment, rank_variable);
    int64_t number;
    if (!fields || strlen(fields) < 5 || !rank || !cg_parse_int(rank, &number) || number < 0 ||
        number > INT32_MAX)
        return found;
    found = (process){(int)number, (int)strtol(fields + 4, NULL, 10), fields[2],
                      variable_in(environment, "PMIX_NAMESPACE")};
    const char *job = variable_in(environment, "SLURM_JOB_ID");
    const char *step = variable_in(environment, "SLURM_STEP_ID");
    if (!found.launch && job && step)
        found.launch = cg_format(arena, "%s.%s", job, step);
    return found;
}

/* Hydra names no run, so its ranks are told by the daemon that started them. */
static const char *launch_of(cg_arena *arena, process member, const char *rank_variable)
{
    for (int i = 0; !member.launch && i < MAX_ANCESTORS; i++) {
        process parent = describe(arena, member.parent, rank_variable);
        if (parent.rank < 0)
            break;
        member = parent;
    }
    return member.launch ? member.launch : cg_format(arena, "%d", member.parent);
}

static bool runs_this_program(cg_arena *arena, int pid)
{
    struct stat ours, theirs;
    return stat("/proc/self/exe", &ours) == 0 &&
           stat(cg_format(arena, "/proc/%d/exe", pid), &theirs) == 0 &&
           ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

static cg_numbers without(cg_arena *arena, cg_numbers all, cg_numbers some)
{
    cg_numbers rest = {0};
    for (size_t i = 0, j = 0; i < all.count; i++) {
        while (j < some.count && some.items[j] < all.items[i])
            j++;
        if (j == some.count || some.items[j] != all.items[i])
            CG_PUSH(arena, &rest, all.items[i]);
    }
    return rest;
}

cg_neighbours cg_neighbours_find(cg_arena *arena, cg_identity self)
{
    cg_numbers seen = {0}, present = {0};
    cg_texts names = {0};
    if (!self.variable || cg_folder_list(arena, "/proc", &names) != 0)
        return (cg_neighbours){0};
    process own = describe(arena, getpid(), self.variable);
    const char *launch = launch_of(arena, own, self.variable);
    cg_arena *scratch = cg_arena_child(arena);
    for (size_t i = 0; i < names.count; i++) {
        int64_t pid;
        cg_arena_release(scratch);
        if (!cg_parse_int(names.items[i], &pid))
            continue;
        process other = describe(scratch, (int)pid, self.variable);
        if (other.rank < 0 || !cg_equal(launch_of(scratch, other, self.variable), launch))
            continue;
        CG_PUSH(arena, &seen, other.rank);
        if (other.state != 'T' && other.state != 't' && runs_this_program(scratch, (int)pid))
            CG_PUSH(arena, &present, other.rank);
    }
    /* Ranks in containers of their own cannot see each other, nor the launcher above them. */
    bool whole = self.local_size == self.world_size && (own.parent > 1 || seen.count > 1);
    for (int rank = 0; whole && rank < self.world_size; rank++)
        CG_PUSH(arena, &seen, rank);
    cg_numbers_sort(&seen);
    cg_numbers_sort(&present);
    return (cg_neighbours){present, without(arena, seen, present)};
}

double cg_own_age(cg_arena *arena)
{
    enum { START_TIME_AFTER_NAME = 20 }; /* see proc(5) */
    cg_bytes stat;
    struct timespec now;
    if (cg_file_read(arena, "/proc/self/stat", 4096, &stat) != 0 ||
        clock_gettime(CLOCK_BOOTTIME, &now) != 0)
        return 0;
    const char *field = strrchr(stat.data, ')');
    for (int i = 0; field && i < START_TIME_AFTER_NAME; i++)
        field = strchr(field + 1, ' ');
    if (!field)
        return 0;
    double started = (double)strtoll(field, NULL, 10) / (double)sysconf(_SC_CLK_TCK);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9 - started;
}
