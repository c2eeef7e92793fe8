/* Checks the command in its arguments on this host:  check_job torchrun train.py ...
 *
 *     cc check_job.c $(pkg-config --cflags --libs commguard) -o check_job
 */
#include <stdio.h>

#include <commguard/commguard.h>

int main(int argc, char **argv)
{
    commguard_session *session = argc > 1 ? commguard_new() : NULL;
    if (!session)
        return 2;
    if (commguard_set_command(session, (const char *const *)argv + 1) != COMMGUARD_OK ||
        commguard_check(session) != COMMGUARD_OK) {
        fprintf(stderr, "%s\n", commguard_error(session));
        commguard_free(session);
        return 2;
    }

    const char *platform = commguard_fact(session, "platform");
    printf("platform: %s\n", platform ? platform : "unknown");
    for (size_t i = 0; i < commguard_finding_count(session); i++) {
        const commguard_finding *finding = commguard_finding_at(session, i);
        printf("%s: %s\n", commguard_finding_rule(finding), commguard_finding_message(finding));
    }
    int status = commguard_failed(session) ? 1 : 0;
    commguard_free(session);
    return status;
}
