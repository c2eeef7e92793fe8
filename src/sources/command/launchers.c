/* Launchers that run one agent on each server: torchrun, msrun and accelerate. */
#include <ctype.h>
#include <string.h>

#include "sources/command/environment.h"
#include "sources/command/files.h"
#include "sources/command/frameworks.h"
#include "sources/command/launch.h"

/* torchrun takes the default of --some-option from PET_SOME_OPTION. */
static void add_pet_options(cg_walk *walk)
{
    cg_options merged = {.open = walk->options.open};
    cg_facts variables = cg_variables_list(walk->job);
    for (size_t i = 0; i < variables.count; i++) {
        const cg_fact *fact = variables.items[i];
        const char *name = cg_after(cg_variable_name(fact), "PET_");
        if (!name)
            continue;
        char *meaning = cg_strdup(walk->arena, name);
        for (char *letter = meaning; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        bool known = fact->state == CG_KNOWN;
        cg_option option = {
            .meanings = meaning,
            .origin = {CG_FROM_FLAG, fact->origin.where, cg_variable_name(fact)},
            .value = {known ? fact->value.text : "", .unknown = !known, .assumed = fact->assumed}};
        CG_PUSH(walk->arena, &merged.found, option);
    }
    for (size_t i = 0; i < walk->options.found.count; i++)
        CG_PUSH(walk->arena, &merged.found, walk->options.found.items[i]);
    walk->options = merged;
}

static bool is_on(const cg_walk *walk, const char *meaning)
{
    const char *text = cg_option_text(cg_walk_option(walk, meaning));
    return text && !cg_equal(text, "0");
}

/* A value with spaces that lost its quotes ends the options early: what follows is then no script,
 * and the options behind it are not the launcher's defaults. */
static void doubt_stray_word(cg_walk *walk)
{
    const cg_word *first = walk->rest.items;
    if (walk->rest.count && !first->unknown && !strpbrk(first->text, "./") &&
        !cg_word_program(first) && !cg_walk_option(walk, "module") && !is_on(walk, "no_python"))
        walk->options.open = true;
}

/* An option's count, or the program's default where no word can have given the option. */
static cg_count count_or_default(const cg_walk *walk, const char *meaning, int64_t fallback)
{
    const cg_option *option = cg_walk_option(walk, meaning);
    if (option || walk->options.open)
        return cg_count_of_option(option);
    return cg_count_default(fallback, walk->program->name);
}

/* --nnodes is N or MIN:MAX. */
static void read_nnodes(cg_walk *walk, cg_launch *launch)
{
    const cg_option *option = cg_walk_option(walk, "nnodes");
    const char *text = cg_option_text(option);
    const char *colon = text ? strchr(text, ':') : NULL;
    launch->servers = count_or_default(walk, "nnodes", 1);
    if (colon) {
        const char *least = cg_strndup(walk->arena, text, (size_t)(colon - text));
        cg_count minimum = cg_count_of_text(least, option->value.assumed, option->origin);
        launch->servers = cg_equal(least, colon + 1) ? minimum : (cg_count){0};
        launch->several_servers = minimum.number > 1;
    } else if (!launch->servers.number) {
        launch->servers = cg_count_assumed(cg_count_of_fact(walk->job, "launch.servers"));
    }
}

static void start_script(cg_walk *walk)
{
    walk->python = !is_on(walk, "no_python");
    cg_fact_set(walk->job, "launch.owns_rendezvous", cg_bool_value(true), cg_walk_origin(walk));
}

CG_READER(torchrun)
{
    add_pet_options(walk);
    doubt_stray_word(walk);
    cg_launch launch = {.local_ranks = count_or_default(walk, "nproc_per_node", 1)};
    read_nnodes(walk, &launch);
    const char *processes = cg_option_text(cg_walk_option(walk, "nproc_per_node"));
    launch.every_device =
        processes && islower((unsigned char)*processes) && !cg_equal(processes, "cpu");
    cg_launch_put(walk, &launch);

    /* MASTER_ADDR plays no part: torchrun sets it. */
    const cg_option *address = cg_walk_option(walk, "rdzv_endpoint");
    const cg_option *backend = cg_walk_option(walk, "rdzv_backend");
    cg_option other = {.origin = cg_walk_origin(walk), .value = {.text = "", .unknown = true}};
    if (is_on(walk, "standalone")) {
        other = *cg_walk_option(walk, "standalone");
        other.value.text = "localhost";
        address = &other;
    } else if (!address || cg_equal(cg_option_text(address), "")) {
        bool is_static = !backend || cg_equal(cg_option_text(backend), "static");
        address = is_static ? cg_walk_option(walk, "master_addr") : &other;
    }
    cg_launch_put_master(walk, address,
                         address == &other ? NULL : cg_walk_option(walk, "node_rank"));
    start_script(walk);
}

CG_READER(msrun)
{
    enum { DEFAULT_WORKERS = 8 };
    doubt_stray_word(walk);
    cg_launch launch = {.world_size = count_or_default(walk, "workers", DEFAULT_WORKERS),
                        .local_ranks = count_or_default(walk, "local_workers", DEFAULT_WORKERS)};
    /* A simulated job compiles for many ranks and starts none. */
    if (cg_walk_option(walk, "simulated") || launch.local_ranks.number > launch.world_size.number)
        launch.local_ranks = launch.world_size.number ? (cg_count){0} : launch.local_ranks;
    launch.servers = cg_count_over(launch.world_size, launch.local_ranks);
    launch.several_servers =
        launch.local_ranks.number && launch.world_size.number > launch.local_ranks.number;
    cg_launch_put(walk, &launch);
    cg_launch_put_master(walk, cg_walk_option(walk, "master"), cg_walk_option(walk, "node_rank"));
    start_script(walk);
    walk->python = false; /* it runs any executable */
}

CG_READER(accelerate)
{
    cg_read_config_file(walk);
    cg_walk_put_facts(walk);
    cg_launch launch = {.world_size = cg_count_of_option(cg_walk_option(walk, "processes")),
                        .servers = count_or_default(walk, "machines", 1)};
    /* What is left out comes from a file in the user's cache, which `accelerate config` writes. */
    bool unseen_config = !cg_walk_option(walk, "config");
    if (unseen_config && !cg_walk_option(walk, "machines") &&
        !cg_fits_one_server(launch.world_size))
        launch.servers = (cg_count){0};
    if (!cg_walk_option(walk, "cpu"))
        launch.local_ranks = cg_count_over(launch.world_size, launch.servers);
    const char *ids = cg_option_text(cg_walk_option(walk, "devices"));
    if (ids)
        launch.device_ids = cg_parse_ids(walk->arena, ids);
    launch.device_per_task = cg_walk_option(walk, "cpu") != NULL;
    cg_launch_put(walk, &launch);

    const cg_option *address = cg_walk_option(walk, "master");
    walk->options.open |= !address;
    cg_launch_put_master(walk, address, cg_walk_option(walk, "node_rank"));
    start_script(walk);
}
