/* What every source is handed: the tree of subjects that it adds to, and the ways to say what it
 * could not read. A source never sees a rule, a finding or a reporter. */
#ifndef CG_SOURCES_SOURCE_H
#define CG_SOURCES_SOURCE_H

#include "facts/ignore.h"
#include "facts/problem.h"

/* Figures that a report shows beside its findings: a timeline, a probe's measurements. */
typedef struct {
    const char *key; /* of the JSON array of rows */
    const char *title;
    cg_texts columns; /* JSON keys; text shows them with spaces for underscores */
    cg_texts cells;   /* row after row; NULL is empty */
    uint32_t numeric; /* bit n: column n holds decimal numbers */
} cg_exhibit;

typedef struct cg_world {
    cg_arena *arena;
    cg_subject *site; /* the root: stated facts, and the live environment where it is read */
    cg_subject *host; /* NULL where the host is not read */
    cg_sysroot root;
    bool live_environment; /* the environment, and files that it names, are read */

    cg_texts script_arguments;   /* --arg */
    cg_pairs script_environment; /* --env */
    bool skip_unrecognised;      /* --skip-unrecognised */
    bool timeline;               /* --timeline */
    cg_records signatures;       /* the site's own, as cg_rule records that have lines */
    /* Optional; tells how far a long read has come. `total` is 0 where it is not known. */
    void (*progress)(const char *what, uint64_t done, uint64_t total);

    CG_VECTOR(cg_error) errors;
    cg_texts notices;
    CG_VECTOR(const cg_exhibit *) exhibits;
    cg_map texts;
    cg_subject *running_job;
} cg_world;

/* The parent of files and jobs: the host where it is read, and otherwise the site. */
cg_subject *cg_world_base(const cg_world *world);

/* A subject for a file. It holds the file's problems and comments, and its jobs are its children.
 */
cg_subject *cg_world_add_file(cg_world *world, const char *name);

/* The one job that all snapshots, traces and logs describe; made at the first call. */
cg_subject *cg_world_running_job(cg_world *world);

/* An input that cannot be used: the rest is still reported, and the exit status is 2.
 * Returns false. */
bool cg_world_error(cg_world *world, cg_location where, const char *format, ...) CG_PRINTF(3, 4);

/* One line for the reader that is no finding. Repeats are dropped. */
void cg_world_notice(cg_world *world, const char *format, ...) CG_PRINTF(2, 3);

/* Keeps a file's text, so that findings can show the line that they point at. */
void cg_world_keep_text(cg_world *world, const char *file, cg_bytes text);

/* A file that a job names: a library's conf, an options file, a rank table. */
typedef struct {
    cg_bytes text;     /* as it is stored; see cg_decode() */
    cg_location start; /* of its first line, which may lie inside the script that writes it */
} cg_named_file;

/* Notes that a script writes a file before this subject runs. NULL data: its content is unknown. */
void cg_world_put_file(cg_subject *subject, const char *path, cg_named_file file);

/* The file that the subject would find at a path: the one that its script wrote, or else the one on
 * disk, whose text is kept for excerpts. Returns 0 or an errno value, as cg_file_read() does, and
 * ENODATA for a file that is written with unknown content. */
int cg_world_read_file(cg_world *world, const cg_subject *subject, const char *path, size_t limit,
                       cg_named_file *file);

/* The same, without looking on disk: ENOENT where no script writes it. */
int cg_world_written_file(const cg_subject *subject, const char *path, cg_named_file *file);

/* Reads a fact from a user's text. The error names the origin's place. */
bool cg_fact_from_text(cg_arena *arena, const char *name, const char *text, cg_origin origin,
                       cg_fact *fact, cg_error *error);

/* States a fact from a user's text, as --set, a site file or a comment gives it. */
bool cg_state_fact(cg_subject *subject, const char *name, const char *text, cg_origin origin,
                   cg_error *error);

/* Obeys "commguard: ignore=RULE,..." or "commguard: set FACT=VALUE ..." in the text after a #.
 * Other comments are passed over. An ignore that trails code holds for its line; one on a line of
 * its own holds for the subject. */
void cg_world_read_comment(cg_world *world, cg_subject *subject, const char *comment,
                           cg_location where, bool trails_code);

#endif
