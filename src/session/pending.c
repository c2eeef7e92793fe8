/* Placeholders for sources that are not written yet. Each goes when its source lands. */
#include "sources/host/host.h"
#include "sources/script/script.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PENDING __attribute__((weak))

PENDING cg_subjects cg_script_follow(cg_world *world, cg_subject *job, cg_words shell)
{
    return (cg_subjects){0};
}
