/* Twins share one set of facts, but a profile can be chosen by the host's name. */
#ifndef CG_SESSION_TWINS_H
#define CG_SESSION_TWINS_H

#include "session/config.h"

/* Parts the twins at and below a subject, so that those that remain twins have one profile. */
void cg_twins_part_by_profile(const cg_config *config, cg_subject *subject);

#endif
