/* commguard env: the settings in effect, where each came from, and what its library makes of it. */
#include "cli/cli.h"
#include "report/settings.h"

static int env(cg_cli *cli)
{
    if (cli->format == CG_FORMAT_SARIF)
        return cg_cli_fail(cli, "env has no findings, so its format is text or json");
    cg_session *session = cli->session;
    cg_session_start(session);
    cg_session_read(session);
    cg_session_settle(session);
    if (cg_cli_print_errors(cli))
        return CG_EXIT_USAGE;
    for (size_t i = 0; i < session->world.notices.count; i++)
        cg_cli_say(cli, "%s", session->world.notices.items[i]);

    const cg_subject *subject = cg_subject_leaves(session->world.site).items[0];
    const char *text = cli->format == CG_FORMAT_JSON ? cg_settings_json(cli->arena, subject)
                                                     : cg_settings_text(cli->arena, subject);
    return cg_cli_write(cli, text) ? 0 : CG_EXIT_USAGE;
}

const cg_verb cg_verb_env = {
    .name = "env",
    .position = 2,
    .usage = "[OPTION...]",
    .summary = "Show the settings in effect, their origins, and how the libraries read them.",
    .groups = CG_OPTIONS_FORMAT | CG_OPTIONS_FACTS,
    .failure_status = CG_EXIT_USAGE,
    .run = env,
};
