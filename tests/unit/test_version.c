#include "check.h"

#include "base/buffer.h"
#include "base/version.h"

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

static void assert_rising(const char *const *versions, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            if (sign(cg_version_compare(versions[i], versions[j])) != (i > j) - (i < j))
                fail_msg("%s and %s are out of order", versions[i], versions[j]);
}

static void ascend_packages_rise(void **state)
{
    (void)state;
    static const char *const versions[] = {
        "7.0.T10",    "7.0.RC1",  "8.2.RC1.alpha002", "8.2.RC1",    "9.1.0.beta.1", "9.1.0",
        "23.0.3",     "24.1.rc2", "24.1.rc2.2",       "24.1.0",     "24.1.0.3",     "25.0.RC1",
        "25.0.rc1.1", "25.2.0",   "25.5.1",           "25.7.rc1.6", "26.0.rc1"};
    assert_rising(versions, CG_COUNT(versions));
}

static void python_and_nccl_releases_rise(void **state)
{
    (void)state;
    static const char *const versions[] = {"0.9",         "0.12.1",   "1.4.0.dev2", "1.4.0a1",
                                           "1.4.0b2",     "1.4.0rc1", "1.4.0rc10",  "1.4.0",
                                           "1.4.0.post1", "2.9.9",    "2.27",       "2.27.3"};
    assert_rising(versions, CG_COUNT(versions));
}

static void spellings_of_one_version_are_equal(void **state)
{
    (void)state;
    static const cg_pair same[] = {{"2.27", "2.27.0"},
                                   {"v2.30.7-1", "2.30.7+cuda12.9"},
                                   {"25.0.RC1", "25.0.rc1.b033"},
                                   {"5.15.0-91-generic", "5.15"},
                                   {"26.1.0.b061", "26.1.0"}};
    for (size_t i = 0; i < CG_COUNT(same); i++)
        assert_int_equal(cg_version_compare(same[i].name, same[i].value), 0);
    assert_false(cg_version_valid("latest"));
    assert_false(cg_version_valid(""));
    assert_false(cg_version_valid("2.27 beta"));
}

static const char *random_version(cg_arena *arena, uint64_t *seed)
{
    static const char *const joints[] = {".",  ".",      ".",  ".rc", ".RC", "rc",
                                         ".T", ".alpha", ".b", "-",   ".dev"};
    cg_buffer text = {.arena = arena};
    cg_buffer_format(&text, "%u", pick(seed, 2));
    for (uint32_t parts = pick(seed, 5); parts; parts--) {
        cg_buffer_add(&text, joints[pick(seed, CG_COUNT(joints))]);
        cg_buffer_format(&text, "%u", pick(seed, 3));
    }
    return text.data;
}

static void the_order_is_total(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 50000; round++) {
        const char *a = random_version(*state, &seed);
        const char *b = random_version(*state, &seed);
        const char *c = random_version(*state, &seed);
        assert_int_equal(cg_version_compare(a, a), 0);
        assert_int_equal(sign(cg_version_compare(a, b)), -sign(cg_version_compare(b, a)));
        if (cg_version_compare(a, b) <= 0 && cg_version_compare(b, c) <= 0)
            assert_true(cg_version_compare(a, c) <= 0);
        cg_arena_release(*state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ascend_packages_rise), cmocka_unit_test(python_and_nccl_releases_rise),
        cmocka_unit_test(spellings_of_one_version_are_equal), ARENA_TEST(the_order_is_total)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
