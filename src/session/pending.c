/* Placeholders for sources that are not written yet. Each goes when its source lands. */
#include "knowledge/variable.h"
#include "report/variable.h"
#include "sources/host/host.h"
#include "sources/ranktable/ranktable.h"
#include "sources/script/script.h"
#include "sources/settings/settings.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PENDING __attribute__((weak))

PENDING void cg_host_read(cg_world *world)
{
}
PENDING bool cg_host_ask(cg_world *world, const char *fact)
{
    return false;
}
PENDING void cg_platform_imply(cg_world *world, cg_subject *subject)
{
}
PENDING void cg_settings_resolve(cg_world *world, cg_subject *subject)
{
}
PENDING void cg_rank_table_follow(cg_world *world, cg_subject *subject)
{
}
PENDING void cg_layout_derive(cg_world *world, cg_subject *subject)
{
}
PENDING cg_words cg_words_of(cg_arena *arena, const char *const *argv)
{
    return (cg_words){0};
}
PENDING cg_command cg_command_classify(cg_arena *arena, cg_words words)
{
    return (cg_command){0};
}
PENDING cg_command cg_command_read(cg_world *world, cg_subject *job, cg_words words)
{
    return (cg_command){0};
}
PENDING cg_subjects cg_script_follow(cg_world *world, cg_subject *job, cg_words shell)
{
    return (cg_subjects){0};
}
PENDING bool cg_variable_relevant(const char *name)
{
    return cg_starts_with(name, "NCCL_");
}
PENDING const cg_variable *cg_variable_find(const char *name)
{
    return NULL;
}
PENDING const cg_fact *cg_variable_parsed(const cg_subject *subject, const char *name)
{
    return cg_variable_get(subject, name);
}
