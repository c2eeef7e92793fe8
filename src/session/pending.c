/* Placeholders for sources that are not written yet. Each goes when its source lands. */
#include "sources/host/host.h"
#include "sources/script/script.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PENDING __attribute__((weak))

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
