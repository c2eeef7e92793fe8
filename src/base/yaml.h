/* YAML documents as trees that keep their positions, on top of libyaml. Scalars stay text.
 * Aliases share the node that they name, and merge keys (<<) are applied. */
#ifndef CG_BASE_YAML_H
#define CG_BASE_YAML_H

#include "base/error.h"

enum {
    CG_YAML_MAX_DEPTH = 200,
    CG_YAML_MAX_NODES = 5000000 /* in one document, with aliases expanded */
};

typedef enum { CG_YAML_SCALAR, CG_YAML_SEQUENCE, CG_YAML_MAPPING } cg_yaml_kind;
typedef enum { CG_YAML_PLAIN, CG_YAML_QUOTED, CG_YAML_LITERAL, CG_YAML_FOLDED } cg_yaml_style;

typedef struct cg_yaml cg_yaml;
typedef CG_VECTOR(const cg_yaml *) cg_yaml_nodes;

struct cg_yaml {
    cg_yaml_kind kind;
    cg_yaml_style style;
    cg_location where;
    const char *text;     /* a scalar's; otherwise NULL */
    cg_yaml_nodes keys;   /* a mapping's, in the file's order with repeats kept */
    cg_yaml_nodes values; /* a mapping's values, or a sequence's items */
    size_t weight;        /* nodes below and including this one, with aliases expanded */
    size_t height;        /* levels below this one */
};

typedef struct {
    cg_yaml_nodes documents; /* after a failure: those before it */
    const cg_yaml *partial;  /* after a syntax error: the broken document as far as it was read */
    bool over_limit;         /* the failure was one of the limits above */
} cg_yaml_file;

/* `start` names the file and the line on which the text begins. */
bool cg_yaml_parse(cg_arena *arena, cg_bytes text, cg_location start, cg_yaml_file *file,
                   cg_error *error);

/* These take NULL for a node, and give NULL for what is not there. The last of a repeated key wins.
 */
const cg_yaml *cg_yaml_get(const cg_yaml *mapping, const char *key);
/* Follows keys joined by dots. */
const cg_yaml *cg_yaml_find(const cg_yaml *mapping, const char *path);
const char *cg_yaml_text(const cg_yaml *scalar);
/* True for a missing node too. */
bool cg_yaml_is_null(const cg_yaml *node);

#endif
