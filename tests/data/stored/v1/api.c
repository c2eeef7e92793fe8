/* The C API as programs were first written against it. */
#include <commguard/comm.h>
#include <commguard/commguard.h>
#include <commguard/trace.h>

commguard_status commguard_comm_create(commguard_session *session, const commguard_comm_options *options, commguard_comm **comm);
void *commguard_comm_native(const commguard_comm *comm);
const char *commguard_comm_backend(const commguard_comm *comm);
int commguard_comm_rank(const commguard_comm *comm);
int commguard_comm_size(const commguard_comm *comm);
void commguard_comm_destroy(commguard_comm *comm);
const char *commguard_version(void);
commguard_session *commguard_new(void);
void commguard_free(commguard_session *session);
const char *commguard_error(const commguard_session *session);
commguard_status commguard_set(commguard_session *session, const char *fact, const char *value);
void commguard_set_host_mode(commguard_session *session, commguard_host_mode mode);
commguard_status commguard_set_sysroot(commguard_session *session, const char *folder);
commguard_status commguard_set_command(commguard_session *session, const char *const *argv);
commguard_status commguard_set_options(commguard_session *session, const char *framework, const char *const *options);
commguard_status commguard_add_file(commguard_session *session, const char *path);
commguard_status commguard_add_script_argument(commguard_session *session, const char *value);
commguard_status commguard_add_script_variable(commguard_session *session, const char *name, const char *value);
commguard_status commguard_load_site(commguard_session *session, const char *path, const char *profile);
commguard_status commguard_add_rules(commguard_session *session, const char *path);
commguard_status commguard_ignore(commguard_session *session, const char *rule);
void commguard_set_fail_on(commguard_session *session, commguard_severity level);
void commguard_set_fail_on_unchecked(commguard_session *session, bool fail);
commguard_status commguard_detect(commguard_session *session);
commguard_status commguard_check(commguard_session *session);
commguard_status commguard_apply_defaults(commguard_session *session);
commguard_status commguard_snapshot(commguard_session *session, int rank, int world_size, const char **line);
int commguard_rank(const commguard_session *session);
const char *commguard_fact(commguard_session *session, const char *name);
bool commguard_failed(const commguard_session *session);
const char *commguard_report(commguard_session *session, commguard_format format);
size_t commguard_finding_count(const commguard_session *session);
const commguard_finding *commguard_finding_at(const commguard_session *session, size_t index);
const char *commguard_finding_rule(const commguard_finding *finding);
commguard_severity commguard_finding_severity(const commguard_finding *finding);
const char *commguard_finding_message(const commguard_finding *finding);
const char *commguard_finding_fix(const commguard_finding *finding);
const char *commguard_finding_variable(const commguard_finding *finding);
const char *commguard_finding_file(const commguard_finding *finding);
int commguard_finding_line(const commguard_finding *finding);
const char *commguard_finding_evidence(const commguard_finding *finding, size_t index);
int64_t commguard_finding_rank(const commguard_finding *finding, size_t index);
const char *commguard_finding_host(const commguard_finding *finding, size_t index);
const char *commguard_unchecked_rule(const commguard_session *session, size_t index);
const char *commguard_unchecked_fact(const commguard_session *session, size_t index, size_t fact);
const char *commguard_applied_variable(const commguard_session *session, size_t index);
const char *commguard_applied_value(const commguard_session *session, size_t index);
const char *commguard_applied_reason(const commguard_session *session, size_t index);
commguard_status commguard_default_timing(commguard_session *session, const char *variable, const char *value, commguard_timing *timing);

_Static_assert(COMMGUARD_ROLE_WORLD == 0, "");
_Static_assert(COMMGUARD_ROLE_TENSOR == 1, "");
_Static_assert(COMMGUARD_ROLE_PIPELINE == 2, "");
_Static_assert(COMMGUARD_ROLE_DATA == 3, "");
_Static_assert(COMMGUARD_ROLE_EXPERT == 4, "");
_Static_assert(COMMGUARD_OK == 0, "");
_Static_assert(COMMGUARD_INVALID == 1, "");
_Static_assert(COMMGUARD_NO_MEMORY == 2, "");
_Static_assert(COMMGUARD_NOTE == 0, "");
_Static_assert(COMMGUARD_WARNING == 1, "");
_Static_assert(COMMGUARD_ERROR == 2, "");
_Static_assert(COMMGUARD_NEVER == 3, "");
_Static_assert(COMMGUARD_HOST_AUTO == 0, "");
_Static_assert(COMMGUARD_HOST_ALWAYS == 1, "");
_Static_assert(COMMGUARD_HOST_NEVER == 2, "");
_Static_assert(COMMGUARD_TEXT == 0, "");
_Static_assert(COMMGUARD_JSON == 1, "");
_Static_assert(COMMGUARD_SARIF == 2, "");
_Static_assert(COMMGUARD_TIMING_UNKNOWN == 0, "");
_Static_assert(COMMGUARD_IN_TIME == 1, "");
_Static_assert(COMMGUARD_TOO_LATE == 2, "");
_Static_assert(COMMGUARD_IN_EFFECT == 3, "");
_Static_assert(COMMGUARD_ALREADY_SET == 4, "");
_Static_assert(offsetof(commguard_comm_options, struct_size) == 0, "");
_Static_assert(offsetof(commguard_comm_options, device) == 8, "");
_Static_assert(offsetof(commguard_comm_options, role) == 12, "");
_Static_assert(offsetof(commguard_comm_options, backend) == 16, "");
_Static_assert(offsetof(commguard_comm_options, graphs) == 24, "");
_Static_assert(offsetof(commguard_comm_options, allocated) == 25, "");
_Static_assert(offsetof(commguard_comm_options, broadcast) == 32, "");
_Static_assert(offsetof(commguard_comm_options, context) == 40, "");
_Static_assert(offsetof(commguard_comm_options, rank) == 48, "");
_Static_assert(offsetof(commguard_comm_options, size) == 52, "");
_Static_assert(offsetof(commguard_comm_options, members) == 56, "");

void (*functions[])(void) = {
    (void (*)(void))commguard_comm_create,
    (void (*)(void))commguard_comm_native,
    (void (*)(void))commguard_comm_backend,
    (void (*)(void))commguard_comm_rank,
    (void (*)(void))commguard_comm_size,
    (void (*)(void))commguard_comm_destroy,
    (void (*)(void))commguard_version,
    (void (*)(void))commguard_new,
    (void (*)(void))commguard_free,
    (void (*)(void))commguard_error,
    (void (*)(void))commguard_set,
    (void (*)(void))commguard_set_host_mode,
    (void (*)(void))commguard_set_sysroot,
    (void (*)(void))commguard_set_command,
    (void (*)(void))commguard_set_options,
    (void (*)(void))commguard_add_file,
    (void (*)(void))commguard_add_script_argument,
    (void (*)(void))commguard_add_script_variable,
    (void (*)(void))commguard_load_site,
    (void (*)(void))commguard_add_rules,
    (void (*)(void))commguard_ignore,
    (void (*)(void))commguard_set_fail_on,
    (void (*)(void))commguard_set_fail_on_unchecked,
    (void (*)(void))commguard_detect,
    (void (*)(void))commguard_check,
    (void (*)(void))commguard_apply_defaults,
    (void (*)(void))commguard_snapshot,
    (void (*)(void))commguard_rank,
    (void (*)(void))commguard_fact,
    (void (*)(void))commguard_failed,
    (void (*)(void))commguard_report,
    (void (*)(void))commguard_finding_count,
    (void (*)(void))commguard_finding_at,
    (void (*)(void))commguard_finding_rule,
    (void (*)(void))commguard_finding_severity,
    (void (*)(void))commguard_finding_message,
    (void (*)(void))commguard_finding_fix,
    (void (*)(void))commguard_finding_variable,
    (void (*)(void))commguard_finding_file,
    (void (*)(void))commguard_finding_line,
    (void (*)(void))commguard_finding_evidence,
    (void (*)(void))commguard_finding_rank,
    (void (*)(void))commguard_finding_host,
    (void (*)(void))commguard_unchecked_rule,
    (void (*)(void))commguard_unchecked_fact,
    (void (*)(void))commguard_applied_variable,
    (void (*)(void))commguard_applied_value,
    (void (*)(void))commguard_applied_reason,
    (void (*)(void))commguard_default_timing,
};

int main(void)
{
    commguard_session *session = commguard_new();
    commguard_set_host_mode(session, COMMGUARD_HOST_NEVER);
    bool refused = commguard_set(session, "ascend.virtual", "true") == COMMGUARD_OK &&
                   commguard_check(session) == COMMGUARD_OK && commguard_failed(session) &&
                   commguard_finding_severity(commguard_finding_at(session, 0)) == COMMGUARD_ERROR;
    commguard_free(session);
    return !refused;
}
