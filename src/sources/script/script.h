/* Shell scripts as a source, by partial evaluation. Nothing is executed. */
#ifndef CG_SOURCES_SCRIPT_H
#define CG_SOURCES_SCRIPT_H

#include "sources/command/command.h"

/* Follows a command that ends in a shell (cg_command.shell), starting from the job's variables.
 * Each launch in it becomes a job beside `job`, with job's facts and its own; where there is one,
 * `job` is removed. Returns the new jobs. */
cg_subjects cg_script_follow(cg_world *world, cg_subject *job, cg_words shell);

/* Runs shell text that prepares a job's environment, and puts what it exports on the job. */
void cg_script_prepare(cg_world *world, cg_subject *job, const char *text, cg_location where);

#endif
