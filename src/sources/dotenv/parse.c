#include <ctype.h>
#include <string.h>

#include "base/buffer.h"
#include "sources/dotenv/dotenv.h"
#include "sources/script/script.h"

/* All values together, with their references expanded; A=$A$A doubles on every line. */
enum { EXPANSION_LIMIT = 4 * CG_DOTENV_MAX_SIZE };

typedef struct {
    cg_arena *arena;
    const char *at, *line_start, *end;
    cg_location where;
    cg_pairs outside;
    cg_map earlier; /* cg_dotenv_entry by name */
    size_t expanded;
    cg_dotenv result;
} reader;

static cg_location here(const reader *in)
{
    return (cg_location){in->where.file, in->where.line, (int)(in->at - in->line_start) + 1};
}

static bool at_line_end(const reader *in)
{
    return in->at == in->end || *in->at == '\n' || *in->at == '\r';
}

static void advance(reader *in)
{
    if (*in->at++ == '\n') {
        in->where.line++;
        in->line_start = in->at;
    }
}

static void skip_blanks(reader *in)
{
    in->at += strspn(in->at, " \t");
}

static size_t name_size(const char *text)
{
    size_t size = 0;
    while (text[size] == '_' || isalnum((unsigned char)text[size]))
        size++;
    return isdigit((unsigned char)*text) ? 0 : size;
}

static void fail(reader *in, cg_location where, const char *message)
{
    CG_PUSH(in->arena, &in->result.errors, (cg_error){.message = message, .where = where});
}

/* $NAME, ${NAME} or ${NAME:-default}. Anything else stays as written, and is unknown. */
static void take_reference(reader *in, cg_dotenv_entry *entry, cg_buffer *value)
{
    const char *start = in->at++;
    bool braced = *in->at == '{';
    size_t size = name_size(in->at + braced);
    const char *name = cg_strndup(in->arena, in->at + braced, size);
    in->at += size ? braced + size : 0;
    size_t rest = braced && size ? strcspn(in->at, "}\"\r\n") : 0;
    bool colon = rest && *in->at == ':';
    const char *fallback = rest && in->at[colon] == '-' ? in->at + colon + 1 : NULL;
    in->at += rest;
    const char *fallback_end = in->at;
    in->at += braced && size && *in->at == '}';

    const cg_dotenv_entry *earlier = cg_map_get(&in->earlier, name);
    const char *text = earlier ? earlier->value : cg_pairs_find(in->outside, name);
    if (text && (!rest || (fallback && (*text || !colon))) &&
        (in->expanded += strlen(text)) < EXPANSION_LIMIT) {
        cg_buffer_add(value, text);
        entry->unknown |= earlier && earlier->unknown;
        entry->assumed |= earlier && earlier->assumed;
    } else if (fallback && !(text && *text)) {
        cg_buffer_add_bytes(value, fallback, (size_t)(fallback_end - fallback));
        entry->unknown |= memchr(fallback, '$', (size_t)(fallback_end - fallback)) != NULL;
        entry->assumed |= !text;
    } else {
        cg_buffer_add_bytes(value, start, (size_t)(in->at - start));
        entry->unknown |= size || braced || *in->at == '(';
    }
}

static const char *closing_quote(const reader *in)
{
    for (const char *at = in->at + 1; at < in->end; at++) {
        if (*at == *in->at)
            return at;
        at += *at == '\\' && *in->at == '"';
    }
    return NULL;
}

static void take_quoted(reader *in, const char *close, cg_dotenv_entry *entry, cg_buffer *value)
{
    static const char names[] = "nrt\"\\$`";
    static const char bytes[] = "\n\r\t\"\\$`";
    bool plain = *in->at++ == '\'';
    while (in->at < close) {
        const char *escape =
            !plain && *in->at == '\\' && in->at[1] ? strchr(names, in->at[1]) : NULL;
        if (escape) {
            cg_buffer_add_char(value, bytes[escape - names]);
            in->at += 2;
        } else if (!plain && *in->at == '$') {
            take_reference(in, entry, value);
        } else {
            if (*in->at != '\r' || in->at[1] != '\n')
                cg_buffer_add_char(value, *in->at);
            advance(in);
        }
    }
    in->at += in->at == close;
}

static void take_bare(reader *in, cg_dotenv_entry *entry, cg_buffer *value)
{
    for (;;) {
        size_t blanks = strspn(in->at, " \t");
        const char *next = in->at + blanks;
        if (next == in->end || *next == '\r' || *next == '\n' ||
            (*next == '#' && isblank((unsigned char)next[-1])))
            return;
        cg_buffer_add_bytes(value, in->at, blanks);
        in->at = next;
        if (*in->at == '$')
            take_reference(in, entry, value);
        else
            cg_buffer_add_char(value, *in->at++);
    }
}

/* A quote that closes on a later line with text after it has lost its own partner. */
static bool closes_well(const reader *in, const char *close)
{
    return close && (!memchr(in->at, '\n', (size_t)(close - in->at)) ||
                     strchr(" \t\r\n", close[1]) || close[1] == '\\');
}

/* $'...', as `export -p` prints a value with a control character. */
static void take_escaped(reader *in, cg_buffer *value)
{
    const char *start = cg_after(in->at, "$'");
    for (const char *at = start; at && at < in->end && *at != '\n'; at += *at == '\\' ? 2 : 1) {
        if (*at == '\'') {
            cg_buffer_add(value, cg_script_unescape(in->arena, start, (size_t)(at - start)));
            in->at = at + 1;
            return;
        }
    }
}

static void take_value(reader *in, cg_dotenv_entry *entry)
{
    cg_buffer value = {.arena = in->arena};
    skip_blanks(in);
    take_escaped(in, &value);
    while (*in->at == '"' || *in->at == '\'') {
        const char *close = closing_quote(in);
        if (!closes_well(in, close)) {
            fail(in, here(in), "this quote is never closed");
            entry->unknown = true;
            break;
        }
        take_quoted(in, close, entry, &value);
        /* 'it'\''s', as shells print it */
        if (cg_starts_with(in->at, "\\'")) {
            cg_buffer_add_char(&value, '\'');
            in->at += 2;
        }
    }
    take_bare(in, entry, &value);
    entry->value = cg_buffer_text(&value);
}

static bool take_prefix(reader *in, const char *word)
{
    const char *rest = cg_after(in->at, word);
    if (!rest || !isblank((unsigned char)*rest))
        return false;
    in->at = rest;
    skip_blanks(in);
    return true;
}

static void take_entry(reader *in)
{
    bool unsets = take_prefix(in, "unset");
    if (!unsets && !take_prefix(in, "export"))
        take_prefix(in, "declare -x");
    cg_dotenv_entry entry = {.where = here(in)};
    size_t size = name_size(in->at);
    while (size && (in->at[size] == '.' || in->at[size] == '-' || in->at[size] == '_' ||
                    isalnum((unsigned char)in->at[size])))
        size++;
    entry.name = cg_strndup(in->arena, in->at, size);
    in->at += size;
    skip_blanks(in);
    if (size && !unsets && *in->at == '=') {
        in->at++;
        take_value(in, &entry);
    } else if (size && (at_line_end(in) || *in->at == '#')) {
        entry.unknown = !unsets;
    } else {
        fail(in, entry.where, "this line is not NAME=value");
        in->at += strcspn(in->at, "\r\n");
        return;
    }
    CG_PUSH(in->arena, &in->result.entries, entry);
    *cg_map_slot(in->arena, &in->earlier, entry.name) = cg_copy(in->arena, &entry, sizeof entry);
}

cg_dotenv cg_dotenv_parse(cg_arena *arena, cg_bytes text, const char *file, cg_pairs outside)
{
    reader in = {.arena = arena,
                 .at = text.data,
                 .line_start = text.data,
                 .end = text.data + strlen(text.data),
                 .where = {.file = file, .line = 1},
                 .outside = outside};
    while (in.at < in.end) {
        skip_blanks(&in);
        bool has_entry = !at_line_end(&in) && *in.at != '#';
        if (has_entry)
            take_entry(&in);
        skip_blanks(&in);
        size_t rest = strcspn(in.at, "\r\n");
        if (*in.at == '#')
            CG_PUSH(
                arena, &in.result.comments,
                (cg_dotenv_comment){cg_strndup(arena, in.at + 1, rest - 1), here(&in), has_entry});
        in.at += rest;
        if (in.at < in.end)
            advance(&in);
    }
    if (in.end < text.data + text.size)
        fail(&in, here(&in), "a NUL byte stands here");
    return in.result;
}
