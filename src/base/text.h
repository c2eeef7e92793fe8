/* Strings in an arena. Text is NUL-terminated bytes, not necessarily UTF-8. */
#ifndef CG_BASE_TEXT_H
#define CG_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

#define CG_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))

typedef CG_VECTOR(const char *) cg_texts;
typedef CG_VECTOR(int64_t) cg_numbers;

typedef struct {
    const char *name, *value;
} cg_pair;
typedef CG_VECTOR(cg_pair) cg_pairs;

/* Bytes that may hold NULs. Whoever makes one puts a NUL after the last byte. */
typedef struct {
    const char *data;
    size_t size;
} cg_bytes;

char *cg_strdup(cg_arena *arena, const char *text);
char *cg_strndup(cg_arena *arena, const char *text, size_t size);
char *cg_format(cg_arena *arena, const char *format, ...) CG_PRINTF(2, 3);
char *cg_vformat(cg_arena *arena, const char *format, va_list arguments) CG_PRINTF(2, 0);

/* NULL equals NULL and nothing else. */
bool cg_equal(const char *a, const char *b);
bool cg_starts_with(const char *text, const char *prefix);
bool cg_ends_with(const char *text, const char *suffix);
/* What follows the prefix, or NULL where the text does not start with it. */
const char *cg_after(const char *text, const char *prefix);
const char *cg_basename(const char *path);
char *cg_dirname(cg_arena *arena, const char *path);
char *cg_trim(cg_arena *arena, const char *text);

/* Keeps empty pieces; the empty text has none. */
cg_texts cg_split(cg_arena *arena, const char *text, char separator);
char *cg_join(cg_arena *arena, cg_texts texts, const char *separator);
bool cg_texts_contain(cg_texts texts, const char *text);
void cg_texts_add_once(cg_arena *arena, cg_texts *texts, const char *text);
/* For qsort: byte order of items that are, or start with, a text. */
int cg_text_order(const void *a, const void *b);
/* Sorts in natural order (node2 before node10) and removes repeats. */
void cg_texts_sort(cg_texts *texts);
/* Whether a NULL-terminated list holds the text. */
bool cg_one_of(const char *text, const char *const *choices);
#define CG_ONE_OF(text, ...) cg_one_of((text), (const char *const[]){__VA_ARGS__, NULL})
const char *cg_pairs_find(cg_pairs pairs, const char *name);

/* The whole text as a decimal integer, with an optional sign. */
bool cg_parse_int(const char *text, int64_t *number);

bool cg_numbers_contain(cg_numbers numbers, int64_t number);
/* Sorts and removes repeats. */
void cg_numbers_sort(cg_numbers *numbers);
/* Sorted numbers as "0-3,7". */
char *cg_numbers_as_ranges(cg_arena *arena, cg_numbers numbers);

/* Insertions, deletions, replacements and swaps between two names, whatever their case.
 * Any distance above `limit` is returned as limit + 1. */
size_t cg_edit_distance(const char *a, const char *b, size_t limit);

/* Finds the nearest of many candidates: start from {.text = ...} and offer each one. */
typedef struct {
    const char *text;
    const char *best; /* NULL while nothing is near */
    size_t distance;
} cg_nearest;
void cg_nearest_offer(cg_nearest *nearest, const char *candidate);
/* "; did you mean X?", or nothing. */
const char *cg_nearest_hint(cg_arena *arena, const cg_nearest *nearest);

#endif
