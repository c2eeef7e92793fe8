/* Placeholders for sources that are not written yet. Each goes when its source lands. */
#include "rules/compare.h"
#include "sources/script/script.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PENDING __attribute__((weak))

PENDING void cg_script_prepare(cg_world *world, cg_subject *job, const char *text, cg_location where)
{
}
PENDING void cg_compare_variables(cg_check *check, cg_subjects subjects)
{
}
