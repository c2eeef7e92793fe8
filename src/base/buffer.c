#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

static void reserve(cg_buffer *buffer, size_t more)
{
    if (buffer->data && more < buffer->capacity - buffer->size)
        return;
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : 32;
    if (capacity <= buffer->size + more)
        capacity = buffer->size + more + 1;
    char *data = cg_alloc(buffer->arena, capacity);
    if (buffer->data)
        memcpy(data, buffer->data, buffer->size);
    buffer->data = data;
    buffer->capacity = capacity;
}

void cg_buffer_add_bytes(cg_buffer *buffer, const char *data, size_t size)
{
    reserve(buffer, size);
    if (size)
        memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
}

void cg_buffer_add(cg_buffer *buffer, const char *text)
{
    cg_buffer_add_bytes(buffer, text, strlen(text));
}

void cg_buffer_add_char(cg_buffer *buffer, char byte)
{
    cg_buffer_add_bytes(buffer, &byte, 1);
}

void cg_buffer_format(cg_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size < 0)
        cg_arena_exhausted(buffer->arena);
    reserve(buffer, (size_t)size);
    va_start(arguments, format);
    vsnprintf(buffer->data + buffer->size, (size_t)size + 1, format, arguments);
    va_end(arguments);
    buffer->size += (size_t)size;
}

const char *cg_buffer_text(const cg_buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}
