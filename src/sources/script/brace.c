/* Brace expansion: a{b,c} and {1..8}. A word is taken apart into atoms, one for each unquoted byte
 * and one for each other part. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "sources/script/shell.h"

typedef CG_VECTOR(sh_part) atoms;

typedef struct {
    sh_heap *heap;
    sh_word *first, *last;
    int depth;
} results;

static void add_atom(sh_heap *heap, atoms *to, sh_part atom)
{
    cg_sh_spend(heap, 2 * sizeof atom);
    CG_PUSH(heap->arena, to, atom);
}

static void add_atoms(sh_heap *heap, atoms *to, atoms from, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++)
        add_atom(heap, to, from.items[i]);
}

static bool is_plain(const sh_part *part)
{
    return part->kind == SH_LITERAL && !part->quoted;
}

static char byte_of(atoms word, size_t at)
{
    return (char)(is_plain(&word.items[at]) ? word.items[at].text.cells[0].byte : '\0');
}

static void finish(results *out, atoms word)
{
    sh_word *made = SH_NEW(out->heap, sh_word);
    made->at = out->heap->at;
    for (size_t i = 0; i < word.count; i++)
        word.items[i].next = i + 1 < word.count ? &word.items[i + 1] : NULL;
    made->parts = word.count ? word.items : NULL;
    *(out->last ? &out->last->next : &out->first) = made;
    out->last = made;
}

static void expand(results *out, atoms word);

static void expand_with(results *out, atoms word, size_t open, size_t close, atoms middle)
{
    atoms next = {0};
    add_atoms(out->heap, &next, word, 0, open);
    add_atoms(out->heap, &next, middle, 0, middle.count);
    add_atoms(out->heap, &next, word, close + 1, word.count);
    expand(out, next);
}

typedef struct {
    int64_t from, to, step;
    int width;
    bool letters;
} sequence;

static bool is_padded(const char *number)
{
    number += *number == '-';
    return number[0] == '0' && number[1];
}

static bool read_sequence(sh_heap *heap, atoms word, size_t open, size_t close, sequence *range)
{
    char *text = cg_sh_alloc(heap, close - open);
    for (size_t i = open + 1; i < close; i++)
        if (!(text[i - open - 1] = byte_of(word, i)))
            return false;
    char *to = strstr(text, "..");
    if (!to)
        return false;
    *to = '\0';
    to += 2;
    char *step = strstr(to, "..");
    if (step)
        *step = '\0';
    *range = (sequence){.from = *text, .to = *to, .step = 1};
    range->letters =
        isalpha((unsigned char)*text) && !text[1] && isalpha((unsigned char)*to) && !to[1];
    if (is_padded(text) || is_padded(to))
        range->width = (int)(strlen(text) > strlen(to) ? strlen(text) : strlen(to));
    return (!step || cg_parse_int(step + 2, &range->step)) &&
           (range->letters || (cg_parse_int(text, &range->from) && cg_parse_int(to, &range->to)));
}

static void expand_sequence(results *out, atoms word, size_t open, size_t close, sequence range)
{
    bool rising = range.from <= range.to;
    uint64_t step = range.step < 0 ? -(uint64_t)range.step : (uint64_t)range.step + !range.step;
    uint64_t span = rising ? (uint64_t)range.to - (uint64_t)range.from
                           : (uint64_t)range.from - (uint64_t)range.to;
    if (span / step >= SH_MAX_LOOP_STEPS)
        cg_sh_refuse(out->heap, "a sequence passes the limit of %d loop steps", SH_MAX_LOOP_STEPS);
    for (uint64_t i = 0; i <= span / step; i++) {
        int64_t value = (int64_t)((uint64_t)range.from + (rising ? i * step : -(i * step)));
        const char *text = range.letters
                               ? cg_format(out->heap->arena, "%c", (int)value)
                               : cg_format(out->heap->arena, "%0*" PRId64, range.width, value);
        sh_part atom = {.quoted = true, .at = word.items[open].at};
        atom.text = cg_sh_text(out->heap, text, word.items[open].text.cells[0]);
        expand_with(out, word, open, close, (atoms){.items = &atom, .count = 1});
    }
}

/* The next comma or closing brace of this level after a place, or the count. */
static size_t next_stop(sh_heap *heap, atoms word, size_t at)
{
    for (size_t depth = 0; ++at < word.count;) {
        char byte = byte_of(word, at);
        cg_sh_spend(heap, 1);
        if (!depth && (byte == ',' || byte == '}'))
            break;
        depth += (size_t)(byte == '{') - (size_t)(byte == '}');
    }
    return at;
}

static bool expand_at(results *out, atoms word, size_t open)
{
    size_t first = next_stop(out->heap, word, open);
    size_t close = first;
    while (close < word.count && byte_of(word, close) == ',')
        close = next_stop(out->heap, word, close);
    if (close == word.count)
        return false;
    if (close == first) {
        sequence range;
        if (!read_sequence(out->heap, word, open, close, &range))
            return false;
        expand_sequence(out, word, open, close, range);
        return true;
    }
    for (size_t at = open; at < close;) {
        size_t stop = next_stop(out->heap, word, at);
        expand_with(out, word, open, close,
                    (atoms){.items = word.items + at + 1, .count = stop - at - 1});
        at = stop;
    }
    return true;
}

static void expand(results *out, atoms word)
{
    if (++out->depth > SH_MAX_NESTING)
        cg_sh_refuse(out->heap, "its nesting passes the limit of %d levels", SH_MAX_NESTING);
    size_t open = 0;
    while (open < word.count && !(byte_of(word, open) == '{' && expand_at(out, word, open)))
        open++;
    if (open == word.count)
        finish(out, word);
    out->depth--;
}

const sh_word *cg_sh_expand_braces(sh_heap *heap, const sh_word *word)
{
    const sh_part *part = word->parts;
    while (part && !(is_plain(part) && cg_sh_find(part->text, 0, '{') < part->text.size))
        part = part->next;
    if (!part)
        return NULL;
    atoms all = {0};
    for (part = word->parts; part; part = part->next) {
        sh_part atom = *part;
        if (!is_plain(part))
            add_atom(heap, &all, atom);
        for (size_t i = 0; is_plain(part) && i < part->text.size; i++) {
            atom.text = cg_sh_slice(part->text, i, i + 1);
            add_atom(heap, &all, atom);
        }
    }
    results out = {.heap = heap};
    expand(&out, all);
    return out.first;
}
