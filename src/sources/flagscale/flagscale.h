/* FlagScale's configurations as a source: what its runner would start from them, and where. */
#ifndef CG_SOURCES_FLAGSCALE_FLAGSCALE_H
#define CG_SOURCES_FLAGSCALE_FLAGSCALE_H

#include "sources/command/command.h"
#include "sources/input.h"

/* Reads a primary config, with --arg as Hydra's overrides. */
void cg_flagscale_read(cg_world *world, cg_input *input);

/* Reads a config of the `train` group by itself: its sizes, without the job around it. */
void cg_flagscale_read_model(cg_world *world, cg_input *input);

/* Fills a job from the arguments of FlagScale's run.py: --config-path, --config-name and
 * overrides. Returns false, with the job unchanged, where they name no readable FlagScale config.
 */
bool cg_flagscale_follow(cg_world *world, cg_subject *job, cg_words arguments);

/* Whether this is run.py or the `flagscale` command, with arguments that choose a config. */
bool cg_flagscale_is_launch(const cg_word *program, cg_words arguments);

#endif
