/* commguard trace: run a command under the recorder, and report on what it did. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/escape.h"
#include "base/installation.h"
#include "base/json.h"
#include "base/process.h"
#include "cli/cli.h"
#include "sources/identity.h"
#include "sources/trace/trace.h"
#include "tracer/format.h"

/* Long enough for srun and mpirun to end their ranks on other hosts. */
enum { GRACE_SECONDS = 2 };

typedef struct {
    cg_cli *cli;
    cg_trace_run run;
    const char *scratch; /* a folder of our own, removed at the end; NULL until it is needed */
} tracing;

/* ---- folders ---- */

static bool fits_in_preload(const char *path)
{
    return !strpbrk(path, " :$");
}

static const char *scratch_folder(tracing *self)
{
    const char *base = getenv("TMPDIR");
    const char *bases[] = {base && *base == '/' && fits_in_preload(base) ? base : "/tmp", "/tmp"};
    for (size_t i = 0; i < CG_COUNT(bases) && !self->scratch; i++)
        self->scratch = mkdtemp(cg_format(self->cli->arena, "%s/commguard-XXXXXX", bases[i]));
    if (!self->scratch)
        cg_cli_say(self->cli, "cannot make a folder in %s: %s", bases[0], strerror(errno));
    return self->scratch;
}

static void remove_scratch(const tracing *self)
{
    cg_texts names = {0};
    if (!self->scratch || cg_folder_list(self->cli->arena, self->scratch, &names) != 0)
        return;
    for (size_t i = 0; i < names.count; i++)
        unlink(cg_path_join(self->cli->arena, self->scratch, names.items[i]));
    rmdir(self->scratch);
}

/* Its absolute path, or NULL after saying why it cannot be used. */
static const char *prepare_folder(const cg_cli *cli, const char *folder)
{
    char path[PATH_MAX];
    int failure = *folder ? cg_folder_make(cli->arena, folder, 0700) : ENOENT;
    if (!failure && (access(cg_format(cli->arena, "%s/.", folder), W_OK | X_OK) != 0 ||
                     !realpath(folder, path)))
        failure = errno;
    if (!failure)
        return cg_strdup(cli->arena, path);
    cg_cli_say(cli, "cannot record in %s: %s", folder, strerror(failure));
    return NULL;
}

/* ---- the variables that switch the recorder on ---- */

static const char *find_recorder(tracing *self)
{
    cg_cli *cli = self->cli;
    char folder[PATH_MAX];
    const char *path = cg_path_join(
        cli->arena, cg_private_folder(folder) ? folder : "../lib/commguard", CG_TRACE_RECORDER);
    if (access(path, R_OK) != 0) {
        cg_cli_say(cli, "cannot find the recorder, %s: %s", path, strerror(errno));
        return NULL;
    }
    if (fits_in_preload(path))
        return path;

    /* LD_PRELOAD has no quoting, so such an installation is reached through a link. */
    const char *home = cli->command ? scratch_folder(self) : self->run.folder;
    const char *link = home ? cg_path_join(cli->arena, home, "." CG_TRACE_RECORDER) : NULL;
    if (link && fits_in_preload(link) && (symlink(path, link) == 0 || errno == EEXIST))
        return link;
    cg_cli_say(cli, "LD_PRELOAD cannot name %s, which has a blank, a colon or a $ in it", path);
    return NULL;
}

/* The recorder goes first, so that it sees who really calls. An outer trace's gives way. */
static const char *preload_list(cg_arena *arena, const char *recorder)
{
    cg_buffer list = {.arena = arena};
    cg_buffer_add(&list, recorder);
    char *rest = cg_strdup(arena, getenv("LD_PRELOAD") ? getenv("LD_PRELOAD") : "");
    for (const char *item; (item = strsep(&rest, " :"));)
        if (*item && !cg_ends_with(item, CG_TRACE_RECORDER))
            cg_buffer_format(&list, ":%s", item);
    return cg_buffer_text(&list);
}

static bool choose_variables(tracing *self, cg_pairs *variables)
{
    cg_arena *arena = self->cli->arena;
    const char *recorder = find_recorder(self);
    if (!recorder)
        return false;
    CG_PUSH(arena, variables, (cg_pair){"LD_PRELOAD", preload_list(arena, recorder)});
    CG_PUSH(arena, variables, (cg_pair){CG_TRACE_DIR_VARIABLE, self->run.folder});
    if (self->run.id)
        CG_PUSH(arena, variables, (cg_pair){CG_TRACE_RUN_VARIABLE, self->run.id});
    return true;
}

static int print_variables(tracing *self)
{
    cg_cli *cli = self->cli;
    if (cli->command)
        return cg_cli_fail(cli, "--print-env runs nothing: leave the command out");
    const char *folder = cg_cli_option(cli, "dir");
    self->run.folder = prepare_folder(cli, folder ? folder : "commguard-trace");
    cg_pairs variables = {0};
    if (!self->run.folder || !choose_variables(self, &variables))
        return CG_EXIT_REFUSED;

    cg_buffer lines = {.arena = cli->arena};
    json_object *object = cg_json_root(cli->arena);
    for (size_t i = 0; i < variables.count; i++) {
        cg_pair variable = variables.items[i];
        cg_buffer_format(&lines, "%s=%s\n", variable.name,
                         cg_shell_quote(cli->arena, variable.value));
        cg_json_text(cli->arena, object, variable.name, variable.value);
    }
    /* There is no job here to own standard output. */
    if (!cg_cli_switch(cli, "output"))
        CG_PUSH(cli->arena, &cli->given, (cg_pair){"output", "-"});
    bool text = cli->format == CG_FORMAT_TEXT;
    return cg_cli_write(cli,
                        text ? cg_buffer_text(&lines) : cg_json_render(cli->arena, object, true))
               ? 0
               : CG_EXIT_REFUSED;
}

static const char *const *environment_with(cg_arena *arena, cg_pairs variables)
{
    cg_texts entries = {0};
    for (char **entry = environ; entry && *entry; entry++)
        if (!cg_pairs_find(variables, cg_strndup(arena, *entry, strcspn(*entry, "="))))
            CG_PUSH(arena, &entries, *entry);
    for (size_t i = 0; i < variables.count; i++)
        CG_PUSH(arena, &entries,
                cg_format(arena, "%s=%s", variables.items[i].name, variables.items[i].value));
    CG_PUSH(arena, &entries, NULL);
    return entries.items;
}

/* ---- running ---- */

/* Before the signals, since a handler's calls would hide where each process was stuck. */
static void read_at_timeout(void *context)
{
    tracing *self = context;
    self->run.timed_out = true;
    cg_trace_read_run(&self->cli->session->world, &self->run);
}

static int report(tracing *self, cg_process_result result)
{
    cg_cli *cli = self->cli;
    cg_world *world = &cli->session->world;
    self->run.pid = result.pid;
    if (result.timed_out)
        cg_world_notice(world, "the command was ended by --timeout %s",
                        cg_cli_option(cli, "timeout"));
    else
        cg_trace_read_run(world, &self->run);
    if (result.survivors)
        cg_world_notice(world, "some of its processes could not be ended");
    cg_session_evaluate(cli->session);

    int status = cg_cli_report(cli);
    if (result.timed_out)
        return CG_EXIT_TIMEOUT;
    return result.status ? result.status : status;
}

/* A report that cannot be written should not come to light after hours of running. */
static bool can_report(const cg_cli *cli)
{
    const char *path = cg_cli_option(cli, "output");
    struct stat about;
    return !path ||
           (stat(path, &about) == 0 && !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode)) ||
           cg_cli_write(cli, "");
}

static int trace_command(tracing *self)
{
    cg_cli *cli = self->cli;
    cg_session *session = cli->session;
    cg_process process = {.argv = cli->command,
                          .grace = GRACE_SECONDS,
                          .interrupts = CG_INTERRUPTS_FORWARD,
                          .before_kill = read_at_timeout,
                          .context = self};
    if (!cg_cli_seconds(cli, "timeout", &process.timeout) || !can_report(cli))
        return CG_EXIT_REFUSED;
    session->config->timeline = cg_cli_switch(cli, "timeline");
    cg_session_start(session);
    cg_session_read(session);
    if (cg_cli_print_errors(cli))
        return CG_EXIT_REFUSED;
    cg_trace_choose_job(&session->world, session->job);

    const char *folder = cg_cli_option(cli, "dir");
    int64_t now = cg_trace_now();
    self->run =
        (cg_trace_run){.folder = folder ? prepare_folder(cli, folder) : scratch_folder(self),
                       .id = cg_format(cli->arena, "%lld.%d", (long long)now, getpid()),
                       .start = now,
                       .program = cli->command[0],
                       .one_rank = cg_identity_of(session->world.site).rank >= 0,
                       .crossing = session->crossing != NULL};
    cg_pairs variables = {0};
    if (!self->run.folder || !choose_variables(self, &variables))
        return CG_EXIT_REFUSED;
    process.envp = environment_with(cli->arena, variables);

    cg_process_result result = cg_process_run(cli->arena, &process);
    if (!result.start_error)
        return report(self, result);
    cg_cli_say(cli, "cannot run %s: %s", cg_shorten(cli->arena, cli->command[0]),
               strerror(result.start_error));
    return result.status;
}

static int trace(cg_cli *cli)
{
    tracing self = {.cli = cli};
    if (cg_cli_switch(cli, "print-env"))
        return print_variables(&self);
    if (!cli->command)
        return cg_cli_fail(cli, "trace needs a command: commguard trace [OPTION...] -- COMMAND...");
    int status = trace_command(&self);
    remove_scratch(&self);
    return status;
}

const cg_verb cg_verb_trace = {
    .name = "trace",
    .position = 4,
    .usage = "[OPTION...] -- COMMAND...",
    .summary = "Run a job unchanged, record how it reads and changes its settings, and report.",
    .groups = CG_OPTIONS_ALL,
    .options =
        (const cg_option[]){
            {"dir", "DIR", "keep the record there, for `commguard check DIR`"},
            {"timeout", "SECONDS",
             "end a job that takes longer, and show each process's last call"},
            {"timeline", NULL, "tell each variable's story, healthy or not"},
            {"print-env", NULL, "only print the variables that switch the recorder on elsewhere"},
            {0}},
    .takes_command = true,
    .wraps_job = true,
    .failure_status = CG_EXIT_REFUSED,
    .run = trace,
};
