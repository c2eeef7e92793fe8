/* The text of a file that a job names, ready to be parsed with true line numbers. */
#ifndef CG_SOURCES_NAMED_TEXT_H
#define CG_SOURCES_NAMED_TEXT_H

#include "base/escape.h"
#include "sources/source.h"

/* What a heredoc holds where its script computes the text at run time. */
#define CG_COMPUTED "$UNKNOWN"

typedef struct {
    const char *file; /* the one that holds the text: for a heredoc, its script */
    cg_bytes text;    /* UTF-8, after one empty line for each line of `file` above it */
    cg_encoding encoding;
} cg_named_text;

/* As cg_world_read_file(). Where a job will start is not known at review time, so a relative path
 * is also tried from the folder of the file that names it, and from the folders above that. */
int cg_named_text_read(cg_world *world, const cg_subject *subject, const char *path,
                       cg_location named_at, size_t limit, cg_named_text *named);

#endif
