#include "rules/carried.h"

const cg_record_kind cg_carried_records = {"carried findings"};

void cg_check_report_carried(cg_check *check, cg_records carried)
{
    for (size_t i = 0; i < carried.count; i++) {
        const cg_carried *record = carried.items[i];
        if (!cg_equal(record->rule, check->rule->id))
            continue;
        cg_finding *finding = cg_check_report(check, "%s", record->message);
        finding->variable = record->variable;
        finding->value = record->value;
        finding->where = record->where;
        if (record->fix)
            finding->fix = record->fix;
        for (cg_severity level = CG_NOTE; level < check->rule->severity; level++) {
            if (cg_equal(record->severity, cg_severity_names[level]))
                finding->severity = level;
        }
    }
}
