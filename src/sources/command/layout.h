/* The parts of cg_layout_derive(), and what device-shortage shares with it. */
#ifndef CG_SOURCES_COMMAND_LAYOUT_H
#define CG_SOURCES_COMMAND_LAYOUT_H

#include "sources/command/count.h"

/* The devices that a job's ranks on one server have between them. */
typedef struct {
    const cg_fact *limit; /* the fact that allows the fewest; NULL where none is known */
    int64_t count;
    bool exact;              /* no variable with an unknown value may allow fewer */
    const cg_fact *selector; /* the variable or option that lists them, or NULL */
    cg_numbers ids;          /* its entries, as indices among the host's devices */
} cg_device_supply;

cg_device_supply cg_device_supply_of(const cg_subject *subject);
cg_count cg_device_supply_count(const cg_device_supply *supply);

/* Derives the devices that are used, once the ranks and servers are settled. */
void cg_layout_derive_devices(cg_subject *subject);

/* Whether the framework starts its ranks itself, as inference servers do. */
bool cg_starts_own_ranks(const cg_subject *subject);

static inline cg_origin cg_derived_from(const char *what)
{
    return (cg_origin){.kind = CG_FROM_DETECTION, .detail = what};
}

static inline bool cg_is_known(const cg_subject *subject, const char *name)
{
    return cg_fact_get(subject, name)->state == CG_KNOWN;
}

/* A list that is not known is empty. */
static inline cg_numbers cg_numbers_of(const cg_subject *subject, const char *name)
{
    const cg_fact *fact = cg_fact_get(subject, name);
    return fact->state == CG_KNOWN ? fact->value.numbers : (cg_numbers){0};
}

#endif
