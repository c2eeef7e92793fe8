/* The descriptions of the tables under data/. */
#ifndef CG_KNOWLEDGE_TABLES_H
#define CG_KNOWLEDGE_TABLES_H

#include "knowledge/schema.h"

extern const cg_table cg_table_fact_types, cg_table_rules;

/* One for each file in tables/, then NULL. The build writes this list. */
extern const cg_table *const cg_tables[];

#endif
