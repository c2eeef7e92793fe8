/* Template text that was left where a value belongs: <your-interface>, {{ tp }}, xxx, CHANGE_ME. */
#ifndef CG_SOURCES_PLACEHOLDER_H
#define CG_SOURCES_PLACEHOLDER_H

#include "sources/source.h"

bool cg_is_placeholder(const char *value);

/* Puts a variable that a file sets. Where it bears on the job and its value is a placeholder, it is
 * unknown instead and the subject's file gets a `placeholder` problem, so that it costs one note.
 */
cg_fact *cg_file_variable_put(cg_subject *subject, const char *name, const char *text,
                              cg_origin origin);

#endif
