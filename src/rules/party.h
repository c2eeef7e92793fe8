/* Some of a job's ranks, counted and named for a message. */
#ifndef CG_RULES_PARTY_H
#define CG_RULES_PARTY_H

#include "rules/check.h"

/* Start from (cg_party){.arena = arena}. */
typedef struct {
    cg_arena *arena;
    cg_numbers ranks;
    cg_map hosts;
    cg_map rankless; /* hosts, or else names, of members without a rank */
    size_t nameless;
} cg_party;

/* `rank` may be -1, and `host` and `name` NULL. */
void cg_party_add(cg_party *party, int rank, const char *host, const char *name);

/* In ranks, and in hosts or names where there are none. */
size_t cg_party_size(cg_party *party);

/* "rank 7 on node2", "ranks 8-15 on node2 and node3", "512 ranks on 64 hosts", "node2". */
const char *cg_party_text(cg_party *party);

/* Makes them the finding's ranks and hosts. */
void cg_party_blame(cg_party *party, cg_finding *finding);

/* "16,383". */
const char *cg_count_text(cg_arena *arena, size_t count);

#endif
