/* The variable catalogue (data/variables), and what each library makes of a value.
 *
 * A `version` here is that of NCCL or RCCL, and NULL where it is not known. An answer for NULL is
 * one that holds in every recent release. A NULL `text` stands for a variable that is not set. */
#ifndef CG_KNOWLEDGE_VARIABLE_H
#define CG_KNOWLEDGE_VARIABLE_H

#include "facts/subject.h"

/* Whether a process keeps the first value that it read, the default of an unset one included. */
typedef enum { CG_CACHED_UNKNOWN, CG_CACHED_YES, CG_CACHED_NO } cg_caching;

typedef enum {
    CG_AGREE_UNKNOWN,    /* nothing is known; stay quiet */
    CG_AGREE_FREE,       /* it names something local, or the library reconciles the ranks */
    CG_AGREE_DOCUMENTED, /* the vendor says so, or the library enforces it */
    CG_AGREE_INFERRED,   /* the source shows that ranks act on it without comparing */
    CG_AGREE_NODE,       /* among the ranks of one host; inferred */
    CG_AGREE_PRESENCE,   /* documented: set on every rank or on none, with any value */
    CG_AGREE_DIFFER      /* where it is set, no two hosts may share a value */
} cg_agreement;

/* Something that reads variables: a library, a runtime, a launcher or a container image. */
typedef struct {
    const char *name;   /* "nccl", "rccl", "hccl", "cuda", "pytorch" */
    const char *title;  /* "NCCL", "the CUDA driver" */
    cg_texts platforms; /* where it is in use; empty: everywhere */
    cg_texts files;     /* how the names of its shared objects begin */
    cg_texts prefixes;  /* of its variables */
    cg_caching cached;  /* of its variables, where a record does not say */
    bool open;          /* it reads names that the catalogue lacks */
    bool passive;       /* its names describe an installation, and set nothing */
} cg_library;

typedef enum { CG_GRAMMAR_TEXT, CG_GRAMMAR_INTEGER, CG_GRAMMAR_SWITCH } cg_grammar;

typedef struct {
    const char *name;
    const char *library; /* a cg_library's name */
    cg_grammar type;
    const char *fallback;      /* the default; NULL where the library decides at run time */
    const char *since, *until; /* the first and last releases that read it */
    cg_caching cached;         /* in the newest release; ask cg_variable_caching() */
    cg_agreement agree;
    const char *help; /* NULL where its meaning is not documented */
} cg_variable;

extern const cg_variable cg_variables[]; /* by name */
extern const size_t cg_variables_count;
extern const cg_library cg_libraries[];
extern const size_t cg_libraries_count;

/* NULL for a name that the catalogue lacks. */
const cg_variable *cg_variable_find(const char *name);

/* Whether a name bears on communication, or is a near miss of one that does. The value of any other
 * variable never reaches a report, a snapshot or a trace. */
bool cg_variable_relevant(const char *name);

/* The real name that an unknown one is a near miss of, or NULL. */
const char *cg_variable_nearest(const char *name);

/* Who reads a name, by its record or by an open prefix; NULL where nothing known does. */
const cg_library *cg_variable_library(const char *name);

/* Whether a shared object, given by its path or file name, is part of the library that reads the
 * name. librccl counts for NCCL's variables. */
bool cg_variable_read_by(const char *name, const char *file);

/* Whether a library on this subject's platform and at its version reads the name. It is false for a
 * script's own NCCL_* names and for those that only describe an image, such as NCCL_VERSION. */
bool cg_variable_is_read(const cg_subject *subject, const char *name);

/* `no_cache` is the text of NCCL_NO_CACHE, or NULL. */
cg_caching cg_variable_caching(const char *name, const char *version, const char *no_cache);

cg_agreement cg_variable_agreement(const char *name);

/* A text that two values share exactly where the library treats them alike: "0x10" and "16", or an
 * unset variable and its default. Never NULL, and fit to be a map's key. */
const char *cg_variable_canonical(cg_arena *arena, const char *name, const char *text,
                                  const char *version);

/* The same comparison, at the subject's nccl.version. */
bool cg_variable_alike(const cg_subject *subject, const char *name, const char *a, const char *b);

/* parsed.NAME: what the library makes of a variable on this subject, its default included. */
const cg_fact *cg_variable_parsed(const cg_subject *subject, const char *name);

#endif
