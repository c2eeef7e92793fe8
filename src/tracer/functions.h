/* The vendors' entry points that the recorder watches. */
#ifndef CG_TRACER_FUNCTIONS_H
#define CG_TRACER_FUNCTIONS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    ROLE_OTHER,        /* only ever shown as the last call */
    ROLE_OPERATION,    /* a collective; the first call of each is recorded */
    ROLE_VERSION,      /* (int *version) */
    ROLE_PREPARE,      /* the step before a communicator */
    ROLE_CREATE,       /* a communicator */
    ROLE_CREATE_ALL,   /* (count, int *devices, ...) */
    ROLE_SELECT,       /* (device) */
    ROLE_SELECT_NEW,   /* (context *, device) */
    ROLE_RELEASE,      /* (device) */
    ROLE_ALLOCATE,     /* device memory */
    ROLE_CAPTURE,      /* of a graph */
    ROLE_RUN,          /* (graph, ...), which waits */
    ROLE_LAUNCH,       /* (graph, ...), on the stream in `argument` */
    ROLE_WAIT_STREAM,  /* (stream) */
    ROLE_WAIT_DEVICE,  /* () */
    ROLE_NAMESPACE,    /* dlmopen(namespace, file, ...) */
    ROLE_FUSED,        /* an MC² operator; its signature is not known */
    ROLE_OPAQUE_GRAPHS /* runs graphs that we cannot count; its signature is not known */
} function_role;

typedef struct {
    const char *name;
    unsigned family; /* CG_EXPORTS_* */
    function_role role;
    int argument;  /* the index of the stream's, or for ROLE_CREATE of the rank's; -1: none */
    bool telltale; /* whatever exports it is that library, or holds it */
} vendor_function;

extern const vendor_function vendor_functions[];
extern const size_t vendor_function_count;

/* For the families of names that no list could hold. NULL for any other name. */
const vendor_function *functions_match(const char *name);
/* Whether a library is worth searching for those, whatever its size. */
bool functions_operator_file(const char *file);

bool functions_vendor_file(const char *file);
/* Whether a rule depends on seeing every call of this function. */
bool functions_order_matters(const char *name);

#endif
