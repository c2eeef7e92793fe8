/* Text built in the caller's buffer: the lines of a record, and paths. What does not fit is cut. */
#ifndef CG_TRACER_LINE_H
#define CG_TRACER_LINE_H

#include "tracer/system.h"

typedef struct {
    char *data;
    size_t size, capacity;
} line;

#define LINE_IN(buffer) ((line){.data = (buffer), .capacity = sizeof(buffer)})

/* These add to the last field, and keep a NUL at the end. */
void line_append(line *self, const char *text);
void line_append_number(line *self, int64_t number);

/* An event's kind and time. */
void line_start(line *self, const char *kind);
/* Each of these adds a field. */
void line_number(line *self, int64_t number);
void line_word(line *self, const char *text);
/* NULL for a variable that is not set. */
void line_value(line *self, const char *value);
void line_end(line *self);

#endif
