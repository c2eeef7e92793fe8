/* The program in which a command ends, and what its options say of the job. */
#ifndef CG_SOURCES_COMMAND_FRAMEWORKS_H
#define CG_SOURCES_COMMAND_FRAMEWORKS_H

#include "sources/command/walk.h"

/* Reads `rest` as the arguments of the walk's program. Returns false where they start no job. */
bool cg_framework_read(cg_walk *walk);

/* Reads `rest` as the arguments of an unknown program, if they or a stated fact tell what it is. */
void cg_framework_recognise(cg_walk *walk);

void cg_framework_name(cg_walk *walk, const char *framework, cg_origin origin);

/* Gives the facts that no option and no statement gave their framework's defaults. */
void cg_framework_apply_defaults(cg_subject *subject);

/* Puts job.attention_heads from the config.json in a model's folder, where there is one. */
void cg_model_read(cg_walk *walk, const cg_word *model);

#endif
