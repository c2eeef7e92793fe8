/* The fuzzer's bytes as a file that `check` was given. */
#ifndef CG_TESTS_FUZZ_INPUT_H
#define CG_TESTS_FUZZ_INPUT_H

#include "sources/input.h"

static inline cg_input input_of(cg_arena *arena, const char *name, const uint8_t *data, size_t size)
{
    cg_bytes bytes = {.data = cg_strndup(arena, (const char *)data, size), .size = size};
    cg_input input = {.name = name, .fd = -1, .head = bytes, .whole = true};
    input.sample = cg_decode(arena, bytes, &input.encoding);
    return input;
}

#endif
