/* Placeholders for sources that are not written yet. Each goes when its source lands. */
#include "knowledge/platform.h"
#include "rules/compare.h"
#include "sources/script/script.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PENDING __attribute__((weak))

PENDING void cg_script_prepare(cg_world *world, cg_subject *job, const char *text, cg_location where)
{
}
PENDING cg_hardware cg_hardware_of_resource(const char *resource)
{
    return (cg_hardware){0};
}
PENDING void cg_compare_variables(cg_check *check, cg_subjects subjects)
{
}
