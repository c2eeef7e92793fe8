/* One use of the public API that passes through every kind of source, for tests that repeat it. */
#ifndef CG_TESTS_WORKLOAD_H
#define CG_TESTS_WORKLOAD_H

#include "commguard/commguard.h"

static inline commguard_status check_a_command(commguard_session *session)
{
    static const char *const command[] = {
        "mpirun", "-np", "6", "python", "pretrain_gpt.py", "--tensor-model-parallel-size",
        "4",      NULL};
    commguard_status status = commguard_set_sysroot(session, "tests/machines/h100");
    status = status ? status : commguard_load_site(session, "examples/site/commguard.yaml", NULL);
    status = status ? status : commguard_set(session, "job.device_ids", "0-5");
    status = status ? status : commguard_set_command(session, command);
    return status ? status : commguard_check(session);
}

static inline commguard_status check_stored_files(commguard_session *session)
{
    commguard_status status = commguard_add_file(session, "tests/data/stored/v1/inputs");
    status = status ? status : commguard_add_file(session, "examples/faulty");
    return status ? status : commguard_check(session);
}

#endif
