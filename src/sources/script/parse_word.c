/* Words: quoting, and assignments. */
#include <ctype.h>
#include <string.h>

#include "sources/script/parser.h"

typedef struct {
    sh_parser *parser;
    sh_word *word;
    sh_part *last;
} builder;

static builder start_word(sh_parser *parser)
{
    sh_word *word = SH_NEW(parser->heap, sh_word);
    word->at = cg_sh_here(parser);
    return (builder){.parser = parser, .word = word};
}

static void add_part(builder *build, sh_part *part)
{
    *(build->last ? &build->last->next : &build->word->parts) = part;
    build->last = part;
}

static void add_text(builder *build, sh_text text, bool quoted)
{
    sh_part *last = build->last;
    if (last && last->kind == SH_LITERAL && last->quoted == quoted) {
        if (last->text.size && last->text.cells + last->text.size == text.cells)
            last->text.size += text.size;
        else
            cg_sh_append(build->parser->heap, &last->text, text);
        return;
    }
    sh_part *part = SH_NEW(build->parser->heap, sh_part);
    *part = (sh_part){.quoted = quoted, .at = cg_sh_here(build->parser), .text = text};
    add_part(build, part);
}

static void take_text(builder *build, size_t size, bool quoted)
{
    sh_parser *parser = build->parser;
    add_text(build, cg_sh_slice(parser->text, parser->at, parser->at + size), quoted);
    parser->at += size;
}

static void take_expansion(builder *build, bool quoted)
{
    sh_part *part = cg_sh_parse_expansion(build->parser, quoted);
    if (part)
        add_part(build, part);
    else
        take_text(build, 1, quoted);
}

/* One piece of text under double quotes, where a backslash escapes only `escapable`. */
static void take_quoted_piece(builder *build, const char *escapable)
{
    sh_parser *parser = build->parser;
    char byte = sh_peek(parser, 0);
    char next = sh_peek(parser, 1);
    if (byte == '$' || byte == '`') {
        take_expansion(build, true);
    } else if (byte == '\\' && next == '\n') {
        parser->at += 2;
    } else {
        parser->at += byte == '\\' && next && strchr(escapable, next);
        take_text(build, 1, true);
    }
}

static void note_suspect(sh_parser *parser, size_t open)
{
    char after = sh_peek(parser, 0);
    if (!parser->suspect_quote && after &&
        (isalnum((unsigned char)after) || strchr("$/-^", after)) &&
        cg_sh_find(cg_sh_slice(parser->text, open, parser->at), 0, '\n') < parser->at - open)
        parser->suspect_quote = open + 1;
}

/* Gives up on a quote at the end of its line. */
static void cut_quote(builder *build, size_t open)
{
    sh_parser *parser = build->parser;
    parser->at = open;
    cg_sh_syntax_error(parser, cg_sh_here(parser), "this quote is never closed");
    add_text(build, cg_sh_hole(parser->heap, cg_sh_here(parser)), true);
    parser->at = cg_sh_find(parser->text, open, '\n');
    if (parser->text.cells[parser->at - 1].byte == '\\')
        parser->at--;
}

static void close_quote(builder *build, size_t open)
{
    sh_parser *parser = build->parser;
    if (parser->at < parser->text.size) {
        parser->at++;
        note_suspect(parser, open);
        return;
    }
    parser->at = parser->text.size;
    cg_sh_syntax_error(parser, parser->text.cells[open], "this quote is never closed");
    parser->quote_unclosed = true;
    if (!parser->suspect_quote)
        parser->suspect_quote = open + 1;
}

static void take_quotes(builder *build)
{
    sh_parser *parser = build->parser;
    bool escapes = cg_sh_take(parser, "$") && sh_peek(parser, 0) == '\'';
    char quote = sh_peek(parser, 0);
    size_t open = parser->at++;
    if (parser->cut_quote == open + 1) {
        cut_quote(build, open);
        return;
    }
    if (quote == '"') {
        if (sh_peek(parser, 0) == '"')
            add_text(build, (sh_text){0}, true);
        while (sh_peek(parser, 0) && sh_peek(parser, 0) != '"')
            take_quoted_piece(build, "$`\"\\");
    } else {
        while (sh_peek(parser, 0) && sh_peek(parser, 0) != '\'')
            parser->at += escapes && sh_peek(parser, 0) == '\\' ? 2 : 1;
        sh_text text = cg_sh_slice(parser->text, open + 1, parser->at);
        add_text(build, escapes ? cg_sh_unescape(parser->heap, text) : text, true);
    }
    close_quote(build, open);
}

/* One piece of text outside quotes. */
static void take_piece(builder *build)
{
    sh_parser *parser = build->parser;
    char byte = sh_peek(parser, 0);
    char next = sh_peek(parser, 1);
    if (byte == '"' || byte == '\'' || (byte == '$' && (next == '"' || next == '\''))) {
        take_quotes(build);
    } else if (byte == '$' || byte == '`') {
        take_expansion(build, false);
    } else if (byte == '\\' && next == '\n') {
        parser->at += 2;
    } else if (byte == '\\') {
        parser->at++;
        if (next)
            take_text(build, 1, true);
    } else {
        take_text(build, 1, false);
    }
}

static bool take_placeholder(builder *build)
{
    sh_parser *parser = build->parser;
    size_t size = cg_sh_placeholder_size(parser);
    if (!size)
        return false;
    if (!parser->quiet)
        CG_PUSH(parser->heap->arena, &parser->program->placeholders, cg_sh_here(parser));
    add_text(build, cg_sh_hole(parser->heap, cg_sh_here(parser)), true);
    parser->at += size;
    while (parser->excused_to <= parser->at ||
           (parser->excused_to < parser->text.size &&
            parser->text.cells[parser->excused_to - 2].byte == '\\'))
        parser->excused_to =
            cg_sh_find(parser->text,
                       parser->excused_to > parser->at ? parser->excused_to : parser->at, '\n') +
            1;
    return true;
}

static bool take_process(builder *build)
{
    sh_parser *parser = build->parser;
    sh_cell at = cg_sh_here(parser);
    if (!cg_sh_take(parser, "<(") && !cg_sh_take(parser, ">("))
        return false;
    sh_part *part = SH_NEW(parser->heap, sh_part);
    *part = (sh_part){.kind = SH_PROCESS, .at = at, .command = cg_sh_parse_substitution(parser)};
    add_part(build, part);
    return true;
}

static bool opens_pattern_group(const builder *build)
{
    const sh_part *last = build->last;
    return sh_peek(build->parser, 0) == '(' && last && last->kind == SH_LITERAL && !last->quoted &&
           strchr("?*+@!", last->text.cells[last->text.size - 1].byte);
}

static void take_word(builder *build, bool regex)
{
    sh_parser *parser = build->parser;
    for (size_t groups = 0;;) {
        char byte = sh_peek(parser, 0);
        if (!regex && (byte == '<' || byte == '>' || byte == '{') &&
            (take_placeholder(build) || take_process(build)))
            continue;
        if (byte == '(' && (regex || groups || opens_pattern_group(build)))
            groups++;
        else if (byte == ')' && groups)
            groups--;
        else if (!byte || byte == '\n' ||
                 (cg_sh_ends_word(byte) && !groups && !(regex && byte == '|')))
            return;
        take_piece(build);
    }
}

sh_word *cg_sh_parse_word(sh_parser *parser)
{
    size_t start = parser->at;
    builder build = start_word(parser);
    take_word(&build, false);
    return parser->at > start ? build.word : NULL;
}

sh_word *cg_sh_parse_regex(sh_parser *parser)
{
    builder build = start_word(parser);
    take_word(&build, true);
    return build.word;
}

sh_word *cg_sh_literal_word(sh_parser *parser, sh_text text, bool quoted)
{
    builder build = start_word(parser);
    add_text(&build, text, quoted);
    return build.word;
}

sh_word *cg_sh_parse_document(sh_parser *parser, sh_text text)
{
    sh_parser inner = cg_sh_inner_parser(parser, text);
    builder build = start_word(&inner);
    while (sh_peek(&inner, 0))
        take_quoted_piece(&build, "$`\\");
    return build.word;
}

sh_word *cg_sh_parse_expression(sh_parser *parser, sh_text text)
{
    sh_parser inner = cg_sh_inner_parser(parser, text);
    /* Arithmetic names variables without a $. */
    for (size_t at = 0; at < text.size; at++) {
        size_t size = cg_sh_name_size(cg_sh_slice(text, at, text.size));
        if (size)
            cg_sh_symbol(parser->heap, cg_sh_string(parser->heap, cg_sh_slice(text, at, at + size)))
                ->used = true;
        at += size;
    }
    return cg_sh_parse_operand(&inner, "", false);
}

sh_word *cg_sh_parse_operand(sh_parser *parser, const char *stops, bool quoted)
{
    builder build = start_word(parser);
    bool in_apostrophes = false;
    for (char byte; (byte = sh_peek(parser, 0)) && (in_apostrophes || !strchr(stops, byte));) {
        /* In "${x:-'}'}" apostrophes are kept, but they hide the brace. */
        if (quoted && byte == '\'')
            in_apostrophes = !in_apostrophes;
        if (!quoted || (byte == '"' && !in_apostrophes) || cg_sh_sees(parser, "$'"))
            take_piece(&build);
        else
            take_quoted_piece(&build, "$`\"\\}");
    }
    return build.word;
}

/* Takes an optional [index], and = or +=, that follow a name of this size. */
static sh_word *take_target(sh_parser *parser, size_t name_size)
{
    size_t size = name_size;
    if (sh_peek(parser, size) == '[')
        size = cg_sh_closing(parser, parser->at + size + 1, '[', ']') + 1 - parser->at;
    bool append = sh_peek(parser, size) == '+';
    if (!size || sh_peek(parser, size + append) != '=')
        return NULL;
    sh_word *word = start_word(parser).word;
    sh_assignment *assignment = word->assignment = SH_NEW(parser->heap, sh_assignment);
    sh_text target = cg_sh_slice(parser->text, parser->at, parser->at + size);
    assignment->append = append;
    if (name_size)
        assignment->symbol = cg_sh_symbol(
            parser->heap, cg_sh_string(parser->heap, cg_sh_slice(target, 0, name_size)));
    if (size > name_size)
        assignment->index =
            cg_sh_parse_expression(parser, cg_sh_slice(target, name_size + 1, size - 1));
    parser->at += size + append + 1;
    return word;
}

static sh_word *take_element(sh_parser *parser)
{
    sh_word *element = take_target(parser, 0);
    if (!element)
        return cg_sh_parse_word(parser);
    element->assignment->value = cg_sh_parse_word(parser);
    return element;
}

static sh_word *take_elements(sh_parser *parser)
{
    sh_cell open = cg_sh_here(parser);
    sh_word *first = NULL;
    sh_word **last = &first;
    sh_word **gap = NULL; /* the first line at the margin, where a lost ) most likely belongs */
    size_t gap_at = 0;
    for (parser->at++;;) {
        size_t before = parser->at;
        cg_sh_skip_lines(parser);
        if (cg_sh_take(parser, ")"))
            return first;
        if (!gap && parser->at > before && parser->text.cells[parser->at - 1].byte == '\n' &&
            sh_peek(parser, 0) != '-') {
            gap = last;
            gap_at = parser->at - 1;
        }
        if (!(*last = take_element(parser)))
            break;
        last = &(*last)->next;
    }
    cg_sh_syntax_error(parser, open, "this array has no closing `)`");
    if (gap) {
        cg_sh_spend(parser->heap, parser->at - gap_at);
        *gap = NULL;
        parser->at = gap_at;
    }
    return first;
}

sh_word *cg_sh_parse_assignment(sh_parser *parser)
{
    size_t name_size = cg_sh_name_size(cg_sh_slice(parser->text, parser->at, parser->text.size));
    sh_word *word = name_size ? take_target(parser, name_size) : NULL;
    if (!word)
        return NULL;
    word->assignment->array = sh_peek(parser, 0) == '(';
    word->assignment->value =
        word->assignment->array ? take_elements(parser) : cg_sh_parse_word(parser);
    return word;
}

bool cg_sh_word_is(const sh_word *word, const char *text)
{
    const sh_part *part = word ? word->parts : NULL;
    return part && !part->next && part->kind == SH_LITERAL && !part->quoted &&
           cg_sh_is(part->text, text);
}
