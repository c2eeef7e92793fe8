#include "knowledge/rule.h"
#include "knowledge/schema.h"

static const cg_field fields[] = {
    {CG_MEMBER(cg_default, variable), .required = true},
    {CG_MEMBER(cg_default, value), .required = true},
    {CG_MEMBER(cg_default, when), .type = CG_FIELD_CONDITION, .required = true},
    {CG_MEMBER(cg_default, reason), .required = true},
    {CG_MEMBER(cg_default, source), .type = CG_FIELD_TEXTS, .required = true},
};

const cg_table cg_table_defaults = {
    .name = "defaults", .header = "knowledge/rule.h", .schema = CG_SCHEMA(cg_default, fields)};
