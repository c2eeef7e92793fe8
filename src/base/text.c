#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

char *cg_strndup(cg_arena *arena, const char *text, size_t size)
{
    char *copy = cg_alloc(arena, size + 1);
    return size ? memcpy(copy, text, size) : copy;
}

char *cg_strdup(cg_arena *arena, const char *text)
{
    return cg_strndup(arena, text, strlen(text));
}

char *cg_vformat(cg_arena *arena, const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int size = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (size < 0)
        cg_arena_exhausted(arena);
    if ((size_t)size < sizeof small)
        return cg_strndup(arena, small, (size_t)size);
    char *text = cg_alloc(arena, (size_t)size + 1);
    vsnprintf(text, (size_t)size + 1, format, arguments);
    return text;
}

char *cg_format(cg_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = cg_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

bool cg_equal(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

const char *cg_after(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (*text != *prefix)
            return NULL;
    return text;
}

bool cg_starts_with(const char *text, const char *prefix)
{
    return cg_after(text, prefix) != NULL;
}

bool cg_ends_with(const char *text, const char *suffix)
{
    size_t size = strlen(text);
    size_t suffix_size = strlen(suffix);
    return size >= suffix_size && strcmp(text + size - suffix_size, suffix) == 0;
}

const char *cg_basename(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *cg_dirname(cg_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return cg_strdup(arena, ".");
    return cg_strndup(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

char *cg_trim(cg_arena *arena, const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t size = strlen(text);
    while (size && isspace((unsigned char)text[size - 1]))
        size--;
    return cg_strndup(arena, text, size);
}

cg_texts cg_split(cg_arena *arena, const char *text, char separator)
{
    cg_texts pieces = {0};
    char *piece = *text ? cg_strdup(arena, text) : NULL;
    while (piece) {
        CG_PUSH(arena, &pieces, piece);
        piece = strchr(piece, separator);
        if (piece)
            *piece++ = '\0';
    }
    return pieces;
}

char *cg_join(cg_arena *arena, cg_texts texts, const char *separator)
{
    cg_buffer joined = {.arena = arena};
    cg_buffer_add(&joined, "");
    for (size_t i = 0; i < texts.count; i++) {
        if (i)
            cg_buffer_add(&joined, separator);
        cg_buffer_add(&joined, texts.items[i]);
    }
    return joined.data;
}

bool cg_texts_contain(cg_texts texts, const char *text)
{
    for (size_t i = 0; i < texts.count; i++)
        if (cg_equal(texts.items[i], text))
            return true;
    return false;
}

void cg_texts_add_once(cg_arena *arena, cg_texts *texts, const char *text)
{
    if (!cg_texts_contain(*texts, text))
        CG_PUSH(arena, texts, text);
}

int cg_text_order(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int compare_texts(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

void cg_texts_sort(cg_texts *texts)
{
    if (texts->count < 2)
        return;
    qsort(texts->items, texts->count, sizeof *texts->items, compare_texts);
    size_t kept = 1;
    for (size_t i = 1; i < texts->count; i++)
        if (!cg_equal(texts->items[i], texts->items[kept - 1]))
            texts->items[kept++] = texts->items[i];
    texts->count = kept;
}

bool cg_one_of(const char *text, const char *const *choices)
{
    for (; *choices; choices++)
        if (cg_equal(text, *choices))
            return true;
    return false;
}

const char *cg_pairs_find(cg_pairs pairs, const char *name)
{
    for (size_t i = pairs.count; i-- > 0;)
        if (cg_equal(pairs.items[i].name, name))
            return pairs.items[i].value;
    return NULL;
}

bool cg_parse_int(const char *text, int64_t *number)
{
    if (!text || !isdigit((unsigned char)text[*text == '-' || *text == '+']))
        return false;
    char *end = NULL;
    errno = 0;
    long long parsed = strtoll(text, &end, 10);
    if (errno || *end)
        return false;
    *number = parsed;
    return true;
}

static int compare_numbers(const void *a, const void *b)
{
    int64_t left = *(const int64_t *)a;
    int64_t right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

bool cg_numbers_contain(cg_numbers numbers, int64_t number)
{
    for (size_t i = 0; i < numbers.count; i++)
        if (numbers.items[i] == number)
            return true;
    return false;
}

void cg_numbers_sort(cg_numbers *numbers)
{
    if (numbers->count < 2)
        return;
    qsort(numbers->items, numbers->count, sizeof *numbers->items, compare_numbers);
    size_t kept = 1;
    for (size_t i = 1; i < numbers->count; i++)
        if (numbers->items[i] != numbers->items[kept - 1])
            numbers->items[kept++] = numbers->items[i];
    numbers->count = kept;
}

char *cg_numbers_as_ranges(cg_arena *arena, cg_numbers numbers)
{
    cg_buffer text = {.arena = arena};
    cg_buffer_add(&text, "");
    for (size_t first = 0; first < numbers.count;) {
        size_t last = first;
        while (last + 1 < numbers.count && numbers.items[last + 1] - 1 == numbers.items[last])
            last++;
        cg_buffer_format(&text, "%s%" PRId64, first ? "," : "", numbers.items[first]);
        if (last > first)
            cg_buffer_format(&text, "-%" PRId64, numbers.items[last]);
        first = last + 1;
    }
    return text.data;
}

enum { LONGEST_NAME = 127 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return a == b || ((a ^ b) == ('a' ^ 'A') && isalpha((unsigned char)a));
}

size_t cg_edit_distance(const char *a, const char *b, size_t limit)
{
    while (*a && same_letter(*a, *b))
        a++, b++;
    size_t a_size = strlen(a);
    size_t b_size = strlen(b);
    if (b_size > LONGEST_NAME || a_size > b_size + limit || b_size > a_size + limit)
        return limit + 1;

    size_t rows[3][LONGEST_NAME + 1];
    for (size_t j = 0; j <= b_size; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        size_t row_least = row[0] = i;
        for (size_t j = 1; j <= b_size; j++) {
            size_t cost = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            cost = least(cost, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                cost = least(cost, rows[(i + 1) % 3][j - 2] + 1);
            row[j] = cost;
            row_least = least(row_least, cost);
        }
        if (row_least > limit)
            return limit + 1;
    }
    return least(rows[a_size % 3][b_size], limit + 1);
}

void cg_nearest_offer(cg_nearest *nearest, const char *candidate)
{
    size_t limit = least(3, 1 + strlen(nearest->text) / 5);
    size_t distance = cg_edit_distance(nearest->text, candidate, limit);
    /* A name cut short at either end, as tp for job.tp, ranks behind any near miss. */
    if (distance > limit && nearest->text[0] && nearest->text[1] &&
        (cg_ends_with(candidate, nearest->text) || cg_starts_with(candidate, nearest->text)))
        distance = limit + strlen(candidate);
    else if (distance > limit)
        return;
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

const char *cg_nearest_hint(cg_arena *arena, const cg_nearest *nearest)
{
    return nearest->best ? cg_format(arena, "; did you mean %s?", nearest->best) : "";
}
