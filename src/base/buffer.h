/* Text built piece by piece. Start from (cg_buffer){.arena = arena}. */
#ifndef CG_BASE_BUFFER_H
#define CG_BASE_BUFFER_H

#include "base/text.h"

typedef struct {
    cg_arena *arena;
    char *data;
    size_t size, capacity;
} cg_buffer;

void cg_buffer_add_bytes(cg_buffer *buffer, const char *data, size_t size);
void cg_buffer_add(cg_buffer *buffer, const char *text);
void cg_buffer_add_char(cg_buffer *buffer, char byte);
void cg_buffer_format(cg_buffer *buffer, const char *format, ...) CG_PRINTF(2, 3);

/* The text so far, never NULL. Adding more may move it. */
const char *cg_buffer_text(const cg_buffer *buffer);

#endif
