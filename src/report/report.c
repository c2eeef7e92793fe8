#include "report/report.h"

const char *cg_report_render(const cg_report *report, commguard_format format)
{
    if (format == COMMGUARD_JSON)
        return cg_report_json(report);
    return format == COMMGUARD_SARIF ? cg_report_sarif(report) : cg_report_text(report);
}
