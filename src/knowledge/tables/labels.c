#include "knowledge/agreement.h"
#include "knowledge/schema.h"

static const cg_field fields[] = {
    {CG_MEMBER(cg_label, variable), .type = CG_FIELD_TEXT, .required = true},
    {CG_MEMBER(cg_label, numbered), .type = CG_FIELD_BOOL},
};

const cg_table cg_table_labels = {
    .name = "labels",
    .header = "knowledge/agreement.h",
    .schema = CG_SCHEMA(cg_label, fields),
};
