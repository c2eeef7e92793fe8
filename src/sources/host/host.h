/* The host as a source: its accelerators, drivers and limits, read through the sysroot. */
#ifndef CG_SOURCES_HOST_H
#define CG_SOURCES_HOST_H

#include "sources/source.h"

/* Fills world->host from files alone. */
void cg_host_read(cg_world *world);

/* Finds out a fact that a rule lacked and that costs too much to read for every check, such as one
 * that takes a vendor's tool. Returns whether anything was learnt. */
bool cg_host_ask(cg_world *world, const char *fact);

/* Adds what a subject's device and platform facts imply, and makes detected facts unknown where
 * another platform or device was stated. Statements that contradict each other are an error. */
void cg_platform_imply(cg_world *world, cg_subject *subject);

#endif
