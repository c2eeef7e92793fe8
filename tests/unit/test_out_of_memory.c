/* Refuses each allocation in turn: the library must say so or carry on, and never crash or leak. */
#include "check.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

#include "workload.h"

enum { MOST_TRIALS = 400 };

static atomic_long allocations, refused_from = -1;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);

/* json-c 0.16 itself loses a key or a value when it cannot add them to their object. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:json_object_\nleak:json_tokener_\n";
}

static bool granted(void)
{
    long number = allocations++;
    if (refused_from < 0 || number < refused_from)
        return true;
    errno = ENOMEM;
    return false;
}

void *__wrap_malloc(size_t size)
{
    return granted() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return granted() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *old, size_t size)
{
    return granted() ? __real_realloc(old, size) : NULL;
}

/* The size of the report, or 0 where memory ran out. */
static size_t attempt(commguard_status (*workload)(commguard_session *), long refusal)
{
    allocations = 0;
    refused_from = refusal;
    commguard_session *session = commguard_new();
    commguard_status status = session ? workload(session) : COMMGUARD_NO_MEMORY;
    const char *report = status == COMMGUARD_OK ? commguard_report(session, COMMGUARD_JSON) : NULL;
    refused_from = -1;
    size_t size = report ? strlen(report) : 0;
    if (session && !report) {
        assert_string_equal(commguard_error(session), "out of memory");
        assert_int_equal(commguard_check(session), COMMGUARD_NO_MEMORY);
    }
    commguard_free(session);
    return size;
}

static void survive(commguard_status (*workload)(commguard_session *))
{
    size_t whole = attempt(workload, -1);
    long total = allocations;
    long failures = 0;
    assert_true(whole > 0);
    for (long refusal = 0; refusal < total; refusal += 1 + total / MOST_TRIALS) {
        size_t size = attempt(workload, refusal);
        assert_true(size == 0 || size == whole);
        failures += size == 0;
    }
    assert_true(failures > 10);
}

static void a_command_on_a_host(void **state)
{
    (void)state;
    survive(check_a_command);
}

static void files_of_every_kind(void **state)
{
    (void)state;
    survive(check_stored_files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_command_on_a_host),
                                       cmocka_unit_test(files_of_every_kind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
