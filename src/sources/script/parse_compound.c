/* if, case, loops, groups, tests and functions. */
#include <string.h>

#include "sources/script/parser.h"

static bool expect(sh_parser *parser, const char *keyword, const char *opener, sh_cell open)
{
    cg_sh_skip_lines(parser);
    if (cg_sh_ends_word(*keyword) ? cg_sh_take(parser, keyword)
                                  : cg_sh_take_keyword(parser, keyword))
        return true;
    cg_sh_syntax_error(parser, open, "this `%s` has no `%s`", opener, keyword);
    return false;
}

static sh_node *parse_body(sh_parser *parser)
{
    sh_node *list = cg_sh_parse_list(parser);
    if (!list->body && sh_peek(parser, 0))
        cg_sh_syntax_error(parser, cg_sh_here(parser), "a command must come before this");
    return list;
}

static size_t indent_at(const sh_parser *parser, sh_cell cell)
{
    return (size_t)cg_sh_locate(parser->heap, cell).column;
}

/* A block that lacks its closer has swallowed the rest of the file. Returns a list of the block,
 * cut where its indentation ends, and what follows. */
static sh_node *cut_block(sh_parser *parser, sh_node *block, sh_node *body)
{
    sh_node *list = cg_sh_node(parser, SH_LIST);
    sh_node **rest = &body->body;
    while (*rest && indent_at(parser, (*rest)->at) > indent_at(parser, block->at))
        rest = &(*rest)->next;
    list->body = block;
    block->next = *rest;
    *rest = NULL;
    return list;
}

static sh_node *parse_if(sh_parser *parser, sh_node *node)
{
    sh_node **last = &node->body;
    sh_node *clause;
    do {
        clause = *last = cg_sh_node(parser, SH_CLAUSE);
        last = &clause->next;
        clause->condition = parse_body(parser);
        expect(parser, "then", "if", node->at);
        clause->body = parse_body(parser);
    } while (cg_sh_take_keyword(parser, "elif"));
    if (cg_sh_take_keyword(parser, "else")) {
        clause = *last = cg_sh_node(parser, SH_CLAUSE);
        clause->body = parse_body(parser);
    }
    return expect(parser, "fi", "if", node->at) ? node : cut_block(parser, node, clause->body);
}

static sh_node *parse_loop_body(sh_parser *parser, sh_node *node, const char *opener)
{
    cg_sh_skip_lines(parser);
    bool braces = cg_sh_take_keyword(parser, "{");
    if (!braces)
        expect(parser, "do", opener, node->at);
    node->body = parse_body(parser);
    return expect(parser, braces ? "}" : "done", opener, node->at)
               ? node
               : cut_block(parser, node, node->body);
}

static sh_node *parse_while(sh_parser *parser, sh_node *node, bool until)
{
    node->condition = parse_body(parser);
    if (until) {
        sh_node *negation = cg_sh_node(parser, SH_NOT);
        negation->body = node->condition;
        node->condition = negation;
    }
    return parse_loop_body(parser, node, until ? "until" : "while");
}

static sh_node *calculation(sh_parser *parser, sh_text text)
{
    sh_node *node = cg_sh_node(parser, SH_CALCULATE);
    node->words = cg_sh_parse_expression(parser, text);
    return node;
}

/* Takes ((text)); a (( that closes otherwise opens two subshells. */
static bool take_double_parentheses(sh_parser *parser, sh_text *text)
{
    if (!cg_sh_sees(parser, "(("))
        return false;
    size_t close = cg_sh_closing(parser, parser->at + 2, '(', ')');
    if (sh_peek(parser, close + 1 - parser->at) != ')')
        return false;
    *text = cg_sh_slice(parser->text, parser->at + 2, close);
    parser->at = close + 2;
    return true;
}

static sh_node *parse_counting_for(sh_parser *parser, sh_node *node, sh_text header)
{
    size_t first = cg_sh_find(header, 0, ';');
    size_t second = cg_sh_find(header, first + 1, ';');
    sh_text condition = cg_sh_slice(header, first + 1, second);
    const char *written = cg_sh_string(parser->heap, condition);
    sh_node *list = cg_sh_node(parser, SH_LIST);
    node->kind = SH_WHILE;
    node->condition = written[strspn(written, " \t\n")] ? calculation(parser, condition)
                                                        : cg_sh_node(parser, SH_SIMPLE);
    node->step = calculation(parser, cg_sh_slice(header, second + 1, header.size));
    list->body = calculation(parser, cg_sh_slice(header, 0, first));
    cg_sh_skip_blanks(parser);
    cg_sh_take(parser, ";");
    list->body->next = parse_loop_body(parser, node, "for");
    return list;
}

static sh_word *word_of(sh_parser *parser, const char *text)
{
    sh_parser inner =
        cg_sh_inner_parser(parser, cg_sh_text(parser->heap, text, cg_sh_here(parser)));
    return cg_sh_parse_word(&inner);
}

static sh_node *parse_for(sh_parser *parser, sh_node *node, bool menu)
{
    sh_text header;
    cg_sh_skip_blanks(parser);
    if (take_double_parentheses(parser, &header))
        return parse_counting_for(parser, node, header);
    size_t start = parser->at;
    if (!cg_sh_parse_word(parser))
        cg_sh_syntax_error(parser, node->at, "this `for` names no variable");
    node->symbol = cg_sh_symbol(
        parser->heap, cg_sh_string(parser->heap, cg_sh_slice(parser->text, start, parser->at)));
    cg_sh_skip_lines(parser);
    if (cg_sh_take_keyword(parser, "in")) {
        sh_word **last = &node->words;
        for (cg_sh_skip_blanks(parser); (*last = cg_sh_parse_word(parser));
             cg_sh_skip_blanks(parser))
            last = &(*last)->next;
    } else {
        node->words = word_of(parser, "\"$@\"");
    }
    if (menu)
        node->words = cg_sh_literal_word(parser, cg_sh_hole(parser->heap, node->at), false);
    cg_sh_take(parser, ";");
    return parse_loop_body(parser, node, "for");
}

static sh_node *parse_case_clause(sh_parser *parser)
{
    sh_node *clause = cg_sh_node(parser, SH_CLAUSE);
    sh_word **last = &clause->words;
    size_t start = parser->at;
    cg_sh_take(parser, "(");
    do {
        cg_sh_skip_blanks(parser);
        if ((*last = cg_sh_parse_word(parser)))
            last = &(*last)->next;
        cg_sh_skip_blanks(parser);
    } while (cg_sh_take(parser, "|"));
    if (!clause->words || !cg_sh_take(parser, ")")) {
        parser->at = start;
        return NULL;
    }
    clause->body = cg_sh_parse_list(parser);
    if (cg_sh_take(parser, ";;&"))
        clause->connector = '|';
    else if (cg_sh_take(parser, ";&"))
        clause->connector = '&';
    else if (!cg_sh_take(parser, ";;") && sh_peek(parser, 0) == ')')
        cg_sh_syntax_error(parser, cg_sh_here(parser), "the clause before this one lacks its `;;`");
    return clause;
}

static sh_node *parse_case(sh_parser *parser, sh_node *node)
{
    cg_sh_skip_blanks(parser);
    node->words = cg_sh_parse_word(parser);
    expect(parser, "in", "case", node->at);
    for (sh_node **last = &node->body;; last = &(*last)->next) {
        cg_sh_skip_lines(parser);
        if (cg_sh_sees_keyword(parser, "esac") || !(*last = parse_case_clause(parser)))
            break;
    }
    expect(parser, "esac", "case", node->at);
    return node;
}

static sh_word *parse_test_word(sh_parser *parser, bool regex)
{
    static const char *const signs[] = {"&&", "||", "(", ")", "<", ">"};
    if (regex)
        return cg_sh_parse_regex(parser);
    size_t start = parser->at;
    for (size_t i = 0; i < CG_COUNT(signs); i++)
        if (cg_sh_take(parser, signs[i]))
            return cg_sh_literal_word(parser, cg_sh_slice(parser->text, start, parser->at), false);
    return cg_sh_parse_word(parser);
}

static sh_node *parse_test(sh_parser *parser, sh_node *node)
{
    size_t start = parser->at;
    bool regex = false;
    for (sh_word **last = &node->words;; last = &(*last)->next) {
        cg_sh_skip_lines(parser);
        if (cg_sh_take_keyword(parser, "]]"))
            return node;
        if (!(*last = parse_test_word(parser, regex)))
            break;
        regex = cg_sh_word_is(*last, "=~");
    }
    cg_sh_syntax_error(parser, node->at, "this `[[` has no `]]`");
    if (!sh_peek(parser, 0))
        parser->at = cg_sh_find(parser->text, start, '\n');
    node->kind = SH_UNREADABLE;
    return node;
}

static sh_node *parse_group(sh_parser *parser, sh_node *node, const char *open, const char *close)
{
    node->body = parse_body(parser);
    if (!expect(parser, close, open, node->at)) {
        node->kind = SH_LIST;
        node->unclosed = true;
    }
    return node;
}

static size_t function_name_size(const sh_parser *parser)
{
    size_t size = 0;
    while (!cg_sh_ends_word(sh_peek(parser, size)) && !strchr("=$'\"`\\", sh_peek(parser, size)))
        size++;
    return size;
}

/* The size of a name and the () after it, or 0. */
static size_t function_header_size(const sh_parser *parser)
{
    size_t size = function_name_size(parser);
    for (const char *wanted = "()"; size && *wanted; wanted++) {
        while (sh_peek(parser, size) == ' ' || sh_peek(parser, size) == '\t')
            size++;
        size = sh_peek(parser, size) == *wanted ? size + 1 : 0;
    }
    return size;
}

static sh_node *parse_function(sh_parser *parser, sh_node *node)
{
    cg_sh_skip_blanks(parser);
    size_t size = function_name_size(parser);
    size_t header = function_header_size(parser);
    const char *name =
        cg_sh_string(parser->heap, cg_sh_slice(parser->text, parser->at, parser->at + size));
    node->symbol = cg_sh_symbol(parser->heap, cg_format(parser->heap->arena, "%s()", name));
    parser->at += header ? header : size;
    cg_sh_skip_lines(parser);
    node->body = cg_sh_parse_command(parser);
    if (node->body->kind == SH_SIMPLE)
        cg_sh_syntax_error(parser, node->body->at, "a function's body must stand in braces");
    return node->body->unclosed ? cut_block(parser, node, node->body->body) : node;
}

static sh_node *parse_coprocess(sh_parser *parser, sh_node *node)
{
    cg_sh_skip_blanks(parser);
    size_t start = parser->at;
    parser->at += function_name_size(parser);
    cg_sh_skip_blanks(parser);
    if (!cg_sh_sees_keyword(parser, "{") && !cg_sh_sees(parser, "("))
        parser->at = start;
    node->kind = SH_SUBSHELL;
    node->body = cg_sh_parse_command(parser);
    return node;
}

sh_node *cg_sh_parse_compound(sh_parser *parser)
{
    sh_node node = {.at = cg_sh_here(parser)};
    sh_text text;
    if (take_double_parentheses(parser, &text))
        return calculation(parser, text);
    static const struct {
        const char *keyword;
        sh_node_kind kind;
    } openers[] = {{"if", SH_IF},     {"while", SH_WHILE}, {"until", SH_WHILE},
                   {"for", SH_FOR},   {"select", SH_FOR},  {"case", SH_CASE},
                   {"[[", SH_TEST},   {"{", SH_LIST},      {"function", SH_FUNCTION},
                   {"coproc", SH_NOT}};
    char first = sh_peek(parser, 0);
    size_t i = 0;
    while (i < CG_COUNT(openers) && !cg_sh_take_keyword(parser, openers[i].keyword))
        i++;
    if (i < CG_COUNT(openers))
        node.kind = openers[i].kind;
    else if (cg_sh_take(parser, "("))
        node.kind = SH_SUBSHELL;
    else if (function_header_size(parser))
        node.kind = SH_FUNCTION;
    else
        return NULL;
    sh_node *made = cg_sh_node(parser, node.kind);
    made->at = node.at;
    switch (node.kind) {
    case SH_IF:
        return parse_if(parser, made);
    case SH_WHILE:
        return parse_while(parser, made, first == 'u');
    case SH_FOR:
        return parse_for(parser, made, first == 's');
    case SH_CASE:
        return parse_case(parser, made);
    case SH_TEST:
        return parse_test(parser, made);
    case SH_LIST:
        return parse_group(parser, made, "{", "}");
    case SH_SUBSHELL:
        return parse_group(parser, made, "(", ")");
    case SH_FUNCTION:
        return parse_function(parser, made);
    default:
        return parse_coprocess(parser, made);
    }
}
