/* Sessions on separate threads share nothing. `make sanitize-threads` runs this under TSan. */
#include "check.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "workload.h"

enum { THREADS = 4 };

static void *report_of(void *with_files)
{
    commguard_session *session = commguard_new();
    commguard_status status = with_files ? check_stored_files(session) : check_a_command(session);
    bool found = status == COMMGUARD_OK && commguard_finding_count(session) > 0;
    char *report = found ? strdup(commguard_report(session, COMMGUARD_JSON)) : NULL;
    commguard_free(session);
    return report;
}

static void concurrent_checks_agree_with_one_alone(void **state)
{
    void *kinds[] = {NULL, state};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, report_of, kinds[i % 2]), 0);
    for (int i = 0; i < THREADS; i++) {
        void *report = NULL;
        assert_int_equal(pthread_join(threads[i], &report), 0);
        char *alone = report_of(kinds[i % 2]);
        assert_non_null(report);
        assert_string_equal(report, alone);
        free(report);
        free(alone);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(concurrent_checks_agree_with_one_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
