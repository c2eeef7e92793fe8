/* A command line as a source: wrappers, launchers and the framework behind them. */
#ifndef CG_SOURCES_COMMAND_H
#define CG_SOURCES_COMMAND_H

#include "sources/source.h"

typedef struct {
    const char *text; /* where `unknown`: the part before the first unknown piece, or "" */
    const char *tail; /* where `unknown`: the part after the last unknown piece, or NULL */
    bool unknown;
    bool splits; /* an unknown word that may stand for any number of words, as "$@" does */
    bool assumed;
    cg_location where;
} cg_word;

typedef CG_VECTOR(cg_word) cg_words;

typedef struct {
    bool launch;          /* a launcher or a framework was recognised */
    const char *crossing; /* the wrapper that takes it to another host or container, or NULL */
    /* Where the wrappers end in a shell or a script (bash -c TEXT, bash FILE, ./FILE.sh, or the
     * text that ssh hands to a shell, as sh -c TEXT): those words, unread. */
    cg_words shell;
} cg_command;

/* What a command is, without adding to any subject. */
cg_command cg_command_classify(cg_arena *arena, cg_words words);

/* Adds the command's facts, and its wrappers' changes to the environment, to a job that already
 * holds the environment in which the command starts. A job reached through several shells gets one
 * call for each, the outermost first. */
cg_command cg_command_read(cg_world *world, cg_subject *job, cg_words words);

/* Derives what follows from a leaf's facts once all sources are read: the world size, devices for
 * each server, processes for each device. */
void cg_layout_derive(cg_world *world, cg_subject *subject);

#endif
