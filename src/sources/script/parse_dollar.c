/* Expansions: $name, ${...}, $(...), $((...)) and backquotes. */
#include <ctype.h>
#include <string.h>

#include "sources/script/parser.h"

static bool is_special(char byte)
{
    return byte && strchr("@*#?-$!", byte);
}

static bool take_name(sh_parser *parser, sh_parameter *parameter, bool braced)
{
    sh_text rest = cg_sh_slice(parser->text, parser->at, parser->text.size);
    size_t size = cg_sh_name_size(rest);
    if (!size) {
        while (isdigit((unsigned char)sh_peek(parser, size)) && (braced || !size))
            size++;
    }
    char first = sh_peek(parser, 0);
    if (!size && !is_special(first))
        return false;
    size += !size;
    parser->at += size;
    const char *name = cg_sh_string(parser->heap, cg_sh_slice(rest, 0, size));
    if (first == '@' || first == '*') {
        parameter->all = first;
        name = "@";
    }
    parameter->symbol = cg_sh_symbol(parser->heap, name);
    parameter->symbol->used = true;
    return true;
}

static void take_subscript(sh_parser *parser, sh_parameter *parameter)
{
    if (sh_peek(parser, 0) != '[')
        return;
    size_t close = cg_sh_closing(parser, parser->at + 1, '[', ']');
    if (close == parser->text.size)
        return;
    sh_text index = cg_sh_slice(parser->text, parser->at + 1, close);
    if (cg_sh_is(index, "@") || cg_sh_is(index, "*"))
        parameter->all = index.cells[0].byte;
    else
        parameter->index = cg_sh_parse_expression(parser, index);
    parser->at = close + 1;
}

static bool take_default_operator(sh_parser *parser, sh_parameter *parameter, bool quoted)
{
    static const char signs[] = "-=?+";
    bool colon = sh_peek(parser, 0) == ':';
    char byte = sh_peek(parser, colon);
    const char *sign = byte ? strchr(signs, byte) : NULL;
    if (!sign)
        return false;
    parser->at += 1 + (size_t)colon;
    parameter->op = (sh_operator)(SH_OP_DEFAULT + (sign - signs));
    parameter->colon = colon;
    parameter->first = cg_sh_parse_operand(parser, "}", quoted);
    return true;
}

static bool take_pattern_operator(sh_parser *parser, sh_parameter *parameter)
{
    static const char signs[] = "#%/^,";
    char byte = sh_peek(parser, 0);
    const char *sign = byte ? strchr(signs, byte) : NULL;
    if (!sign)
        return false;
    parameter->op = (sh_operator)(SH_OP_PREFIX + (sign - signs));
    parameter->doubled = sh_peek(parser, 1) == byte;
    parser->at += 1 + (size_t)parameter->doubled;
    bool replaces = parameter->op == SH_OP_REPLACE;
    if (replaces && !parameter->doubled && (cg_sh_sees(parser, "#") || cg_sh_sees(parser, "%")))
        parameter->anchor = parser->text.cells[parser->at++].byte;
    if (replaces && parameter->doubled && cg_sh_take(parser, "/"))
        parameter->first =
            cg_sh_literal_word(parser, cg_sh_slice(parser->text, parser->at - 1, parser->at), true);
    else
        parameter->first = cg_sh_parse_operand(parser, replaces ? "/}" : "}", false);
    if (replaces && cg_sh_take(parser, "/"))
        parameter->second = cg_sh_parse_operand(parser, "}", false);
    return true;
}

static void take_operator(sh_parser *parser, sh_parameter *parameter, bool quoted)
{
    if (take_default_operator(parser, parameter, quoted) ||
        take_pattern_operator(parser, parameter))
        return;
    if (cg_sh_take(parser, ":")) {
        parameter->op = SH_OP_SUBSTRING;
        parameter->first = cg_sh_parse_operand(parser, ":}", false);
        if (cg_sh_take(parser, ":"))
            parameter->second = cg_sh_parse_operand(parser, "}", false);
    } else if (cg_sh_take(parser, "@Q")) {
        parameter->op = SH_OP_QUOTE;
    } else if (parameter->indirect && (cg_sh_take(parser, "@") || cg_sh_take(parser, "*"))) {
        parameter->op = SH_OP_NAMES;
        parameter->all = parser->text.cells[parser->at - 1].byte;
    } else if (parameter->indirect && parameter->all) {
        parameter->op = SH_OP_KEYS;
    }
}

static void take_braced(sh_parser *parser, sh_parameter *parameter, bool quoted)
{
    sh_cell open = cg_sh_here(parser);
    size_t start = parser->at += 2;
    char second = sh_peek(parser, 1);
    bool prefixed = isalnum((unsigned char)second) || second == '_' || second == '@' ||
                    second == '*' || cg_sh_sees(parser, "!#");
    bool length = prefixed && cg_sh_take(parser, "#");
    parameter->indirect = prefixed && !length && cg_sh_take(parser, "!");
    if (take_name(parser, parameter, true)) {
        take_subscript(parser, parameter);
        if (length)
            parameter->op = SH_OP_LENGTH;
        else
            take_operator(parser, parameter, quoted);
    }
    if (!parameter->symbol || sh_peek(parser, 0) != '}') {
        parameter->op = SH_OP_OTHER;
        cg_sh_parse_operand(parser, "}\n", false);
    }
    if (cg_sh_take(parser, "}"))
        return;
    cg_sh_syntax_error(parser, open, "this `${` has no closing `}`");
    cg_sh_spend(parser->heap, parser->at - start);
    parameter->op = SH_OP_OTHER;
    for (parser->at = start; !cg_sh_ends_word(sh_peek(parser, 0)) && sh_peek(parser, 0) != '"';)
        parser->at++;
}

sh_node *cg_sh_parse_substitution(sh_parser *parser)
{
    size_t start = parser->at;
    cg_sh_descend(parser);
    /* Here-documents of the outer line start after it, not inside the parentheses. */
    sh_parser outer = *parser;
    memset(&parser->heredocs, 0, sizeof parser->heredocs);
    parser->substitutions++;
    sh_node *list = cg_sh_parse_list(parser);
    parser->substitutions--;
    parser->heredocs = outer.heredocs;
    parser->depth--;
    if (cg_sh_take(parser, ")"))
        return list;
    cg_sh_syntax_error(parser, parser->text.cells[start - 1], "this `(` has no closing `)`");
    cg_sh_spend(parser->heap, parser->at - start);
    parser->at = cg_sh_find(parser->text, start, '\n');
    return cg_sh_node(parser, SH_UNREADABLE);
}

static sh_node *take_backquotes(sh_parser *parser, bool quoted)
{
    size_t open = parser->at++;
    sh_text text = {0};
    for (char byte; (byte = sh_peek(parser, 0)) != '`'; parser->at++) {
        if (!byte) {
            cg_sh_syntax_error(parser, parser->text.cells[open], "this backquote is never closed");
            parser->at = cg_sh_find(parser->text, open, '\n');
            return cg_sh_node(parser, SH_UNREADABLE);
        }
        char next = sh_peek(parser, 1);
        parser->at += byte == '\\' && next && strchr(quoted ? "$`\\\"" : "$`\\", next);
        cg_sh_append(parser->heap, &text, cg_sh_slice(parser->text, parser->at, parser->at + 1));
    }
    parser->at++;
    sh_parser inner = cg_sh_inner_parser(parser, text);
    return cg_sh_parse_all(&inner);
}

static bool take_arithmetic(sh_parser *parser, sh_part *part)
{
    bool old = cg_sh_sees(parser, "$[");
    if (!old && !cg_sh_sees(parser, "$(("))
        return false;
    size_t start = parser->at + (old ? 2 : 3);
    size_t close = cg_sh_closing(parser, start, old ? '[' : '(', old ? ']' : ')');
    if (close == parser->text.size || (!old && sh_peek(parser, close + 1 - parser->at) != ')'))
        return false;
    part->kind = SH_ARITHMETIC;
    part->expression = cg_sh_parse_expression(parser, cg_sh_slice(parser->text, start, close));
    parser->at = close + (old ? 1 : 2);
    return true;
}

static bool take_parameter(sh_parser *parser, sh_part *part)
{
    part->kind = SH_PARAMETER;
    part->parameter = SH_NEW(parser->heap, sh_parameter);
    if (cg_sh_sees(parser, "${")) {
        take_braced(parser, part->parameter, part->quoted);
        return true;
    }
    parser->at++;
    if (take_name(parser, part->parameter, false))
        return true;
    parser->at--;
    return false;
}

sh_part *cg_sh_parse_expansion(sh_parser *parser, bool quoted)
{
    sh_part *part = SH_NEW(parser->heap, sh_part);
    *part = (sh_part){.kind = SH_SUBSTITUTION, .quoted = quoted, .at = cg_sh_here(parser)};
    cg_sh_descend(parser);
    if (sh_peek(parser, 0) == '`') {
        part->command = take_backquotes(parser, quoted);
    } else if (!take_arithmetic(parser, part)) {
        if (cg_sh_take(parser, "$("))
            part->command = cg_sh_parse_substitution(parser);
        else if (!take_parameter(parser, part))
            part = NULL;
    }
    parser->depth--;
    return part;
}
