/* The parameter operators that take a pattern. */
#include <ctype.h>
#include <string.h>

#include "sources/script/shell.h"

typedef struct {
    sh_heap *heap;
    const char *pattern;
    size_t fixed_size; /* of all that the pattern matches; 0 where that varies */
    char *string;
    size_t size;
} matcher;

static size_t fixed_size(const char *pattern)
{
    size_t size = 0;
    for (; *pattern; pattern++, size++) {
        if (strchr("*[(", *pattern))
            return 0;
        pattern += *pattern == '\\' && pattern[1];
    }
    return size;
}

static bool matches(const matcher *match, size_t start, size_t end)
{
    if (match->fixed_size && end - start != match->fixed_size)
        return false;
    char kept = match->string[end];
    match->string[end] = '\0';
    bool found = cg_sh_matches(match->heap, match->pattern, match->string + start);
    match->string[end] = kept;
    return found;
}

/* The size of the match that starts at a place, or ends the string; SIZE_MAX for none. */
static size_t match_size(const matcher *match, size_t start, bool at_end, bool longest)
{
    size_t most = match->size - start;
    if (match->fixed_size && match->fixed_size < most)
        most = match->fixed_size;
    for (size_t i = 0; i <= most; i++) {
        size_t size = longest ? most - i : i;
        if (at_end ? matches(match, match->size - size, match->size)
                   : matches(match, start, start + size))
            return size;
    }
    return SIZE_MAX;
}

static sh_text replaced(const matcher *match, const sh_parameter *parameter, sh_text text,
                        sh_text replacement)
{
    sh_text result = {0};
    size_t kept = 0;
    for (size_t at = 0; at < text.size || (!at && parameter->anchor);) {
        size_t size = match_size(match, at, parameter->anchor == '%', true);
        if (size == SIZE_MAX || (!size && !parameter->anchor)) {
            if (parameter->anchor)
                break;
            at++;
            continue;
        }
        at = parameter->anchor == '%' ? text.size - size : at;
        cg_sh_append(match->heap, &result, cg_sh_slice(text, kept, at));
        cg_sh_append(match->heap, &result, replacement);
        kept = at += size;
        if (!parameter->doubled)
            break;
    }
    cg_sh_append(match->heap, &result, cg_sh_slice(text, kept, text.size));
    return result;
}

static sh_text recased(const matcher *match, const sh_parameter *parameter, sh_text text)
{
    sh_cell *cells = cg_sh_alloc(match->heap, text.size * sizeof *cells);
    for (size_t i = 0; i < text.size; i++) {
        int byte = (unsigned char)text.cells[i].byte;
        cells[i] = text.cells[i];
        if (byte < 0x80 && (!i || parameter->doubled) &&
            (!*match->pattern || matches(match, i, i + 1)))
            cells[i].byte = (char)(parameter->op == SH_OP_UPPER ? toupper(byte) : tolower(byte));
    }
    return (sh_text){.cells = cells, .size = text.size};
}

static sh_text edited(matcher *match, const sh_parameter *parameter, sh_text text,
                      sh_text replacement)
{
    if (parameter->op == SH_OP_QUOTE)
        return cg_sh_quoted(match->heap, text);
    if (!match->pattern || !cg_sh_known(text))
        return cg_sh_hole(match->heap, match->heap->at);
    match->string = cg_sh_string(match->heap, text);
    match->size = text.size;
    if (parameter->op == SH_OP_REPLACE)
        return replaced(match, parameter, text, replacement);
    if (parameter->op == SH_OP_UPPER || parameter->op == SH_OP_LOWER)
        return recased(match, parameter, text);
    bool suffix = parameter->op == SH_OP_SUFFIX;
    size_t size = match_size(match, 0, suffix, parameter->doubled);
    if (size == SIZE_MAX)
        return text;
    return suffix ? cg_sh_slice(text, 0, text.size - size) : cg_sh_slice(text, size, text.size);
}

sh_list cg_sh_edit(sh_shell *shell, const sh_parameter *parameter, sh_list items)
{
    matcher match = {.heap = shell->heap, .pattern = cg_sh_expand_pattern(shell, parameter->first)};
    sh_text replacement = cg_sh_expand_text(shell, parameter->second);
    match.fixed_size = match.pattern ? fixed_size(match.pattern) : 0;
    sh_list result = {0};
    for (size_t i = 0; i < items.count; i++) {
        sh_text text = edited(&match, parameter, items.items[i], replacement);
        if (parameter->all && cg_sh_marks(items.items[i]) & (SH_MANY | SH_DOUBTFUL))
            text = cg_sh_marked(shell->heap, text, SH_MANY);
        cg_sh_push(shell->heap, &result, text);
    }
    return result;
}
