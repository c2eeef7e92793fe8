/* What the parts of the parser share. It works on the text itself, with no tokens in between,
 * because what a byte means in bash depends on where it stands. */
#ifndef CG_SOURCES_SCRIPT_PARSER_H
#define CG_SOURCES_SCRIPT_PARSER_H

#include "sources/script/syntax.h"

typedef struct {
    sh_redirect *redirect;
    sh_text delimiter;
    bool literal, strip_tabs;
} sh_heredoc;

typedef struct {
    sh_heap *heap;
    sh_program *program;
    sh_text text;
    size_t at;
    int depth;
    int substitutions;   /* how many $( are open */
    bool quiet;          /* bash would not see an error here */
    size_t excused_to;   /* errors before this place follow from a placeholder */
    size_t checked_to;   /* for carriage returns */
    bool quote_unclosed; /* the text ended inside quotes */
    /* Quotes, by their place + 1. The first that spans lines and closes right before a letter is
     * likely the one that lacks its partner; a second pass ends it with its line. */
    size_t suspect_quote, cut_quote;
    CG_VECTOR(sh_heredoc) heredocs; /* whose bodies start at the next line */
} sh_parser;

/* NUL at the end. */
static inline char sh_peek(const sh_parser *parser, size_t ahead)
{
    size_t at = parser->at + ahead;
    return (char)(at < parser->text.size ? parser->text.cells[at].byte : '\0');
}

/* ---- scan.c ---- */

sh_cell cg_sh_here(const sh_parser *parser);
void cg_sh_syntax_error(sh_parser *parser, sh_cell at, const char *format, ...) CG_PRINTF(3, 4);
/* Reports what stands here, and steps over it unless a command can start with it. */
void cg_sh_unexpected(sh_parser *parser);
void cg_sh_descend(sh_parser *parser);
/* A parser for text inside the current one. */
sh_parser cg_sh_inner_parser(const sh_parser *parser, sh_text text);

bool cg_sh_ends_word(char byte);
bool cg_sh_sees(const sh_parser *parser, const char *text);
bool cg_sh_take(sh_parser *parser, const char *text);
bool cg_sh_sees_keyword(const sh_parser *parser, const char *keyword);
bool cg_sh_take_keyword(sh_parser *parser, const char *keyword);
/* Steps over blanks, continuations and a comment. */
void cg_sh_skip_blanks(sh_parser *parser);
/* The same over newlines too, reading the here-documents that they start. */
void cg_sh_skip_lines(sh_parser *parser);
/* Notes a carriage return between the last place checked and here. */
void cg_sh_check_line_endings(sh_parser *parser);
/* The size of a <placeholder> or {{ placeholder }} that starts here, or 0. */
size_t cg_sh_placeholder_size(const sh_parser *parser);
/* Where the bracket that is open at `from` closes, or the size of the text. */
size_t cg_sh_closing(sh_parser *parser, size_t from, char open, char close);

/* ---- parse_word.c ---- */

/* NULL where no word starts here. */
sh_word *cg_sh_parse_word(sh_parser *parser);
/* The right side of =~, where parentheses and | are plain. */
sh_word *cg_sh_parse_regex(sh_parser *parser);
/* NULL, with nothing taken, where no assignment starts here. */
sh_word *cg_sh_parse_assignment(sh_parser *parser);
/* Text in which only $, ` and \ are special: a here-document's body. */
sh_word *cg_sh_parse_document(sh_parser *parser, sh_text text);
/* Arithmetic, or a subscript. */
sh_word *cg_sh_parse_expression(sh_parser *parser, sh_text text);
/* What follows an operator in ${...}, up to one of the `stops`. */
sh_word *cg_sh_parse_operand(sh_parser *parser, const char *stops, bool quoted);
sh_word *cg_sh_literal_word(sh_parser *parser, sh_text text, bool quoted);

/* ---- parse_dollar.c ---- */

/* The expansion that starts at a $ or a backquote; NULL, with nothing taken, for a plain $. */
sh_part *cg_sh_parse_expansion(sh_parser *parser, bool quoted);
/* After its opening parenthesis. */
sh_node *cg_sh_parse_substitution(sh_parser *parser);

/* ---- parse.c and parse_compound.c ---- */

sh_node *cg_sh_node(sh_parser *parser, sh_node_kind kind);
/* Commands, up to a closing keyword, a parenthesis, ;; or the end. */
sh_node *cg_sh_parse_list(sh_parser *parser);
/* Commands up to the end. */
sh_node *cg_sh_parse_all(sh_parser *parser);
sh_node *cg_sh_parse_command(sh_parser *parser);
/* NULL where no compound command or function starts here. */
sh_node *cg_sh_parse_compound(sh_parser *parser);

#endif
