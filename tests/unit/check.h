/* cmocka, after the headers that it needs, and an arena for each test. */
#ifndef CG_TESTS_CHECK_H
#define CG_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arena.h"

static inline int make_arena(void **state)
{
    static cg_arena arena;
    *state = &arena;
    return 0;
}

static inline int release_arena(void **state)
{
    cg_arena_release(*state);
    return 0;
}

/* The test's `*state` is a cg_arena. */
#define ARENA_TEST(test) cmocka_unit_test_setup_teardown(test, make_arena, release_arena)

/* The same numbers on every run, so that a failure of a property test repeats. */
static inline uint32_t pick(uint64_t *seed, uint32_t below)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % below;
}

#endif
