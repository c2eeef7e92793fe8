/* Assignments that a space has broken. The shell goes on, and the job lacks the setting. */
#include <ctype.h>
#include <string.h>

#include "sources/script/shell.h"

static void report(sh_shell *shell, sh_symbol *symbol, sh_cell at, const char *what,
                   const char *fix)
{
    if (symbol && cg_sh_is_relevant(symbol))
        cg_sh_report_variable(shell, (sh_suspect){symbol, at}, "file-syntax", what, fix);
}

/* The offset past the last no-break or full-width space, which web pages and Chinese input methods
 * leave behind; 0 where there is none. */
static size_t past_false_space(sh_text text)
{
    for (size_t end = text.size; end > 1; end--) {
        if (!(text.cells[end - 1].byte & 0x80))
            continue;
        if (cg_sh_is(cg_sh_slice(text, end - 2, end), "\xc2\xa0") ||
            (end > 2 && cg_sh_is(cg_sh_slice(text, end - 3, end), "\xe3\x80\x80")))
            return end;
    }
    return 0;
}

static void check_false_space(sh_shell *shell, sh_list fields)
{
    sh_text first = fields.items[0], subscript;
    size_t past = past_false_space(cg_sh_slice(first, 0, cg_sh_find(first, 0, '=')));
    if (!past)
        return;
    sh_text rest = cg_sh_slice(first, past, first.size);
    if (fields.count > 1 && (!rest.size || cg_sh_is(rest, "export")))
        rest = fields.items[1];
    sh_text name = cg_sh_slice(rest, 0, cg_sh_find(rest, 0, '='));
    if (name.size < rest.size)
        report(shell, cg_sh_target(shell, name, &subscript), first.cells[0],
               "is not set here: to the shell, a no-break or full-width space is part of a word",
               "type plain spaces on this line");
}

void cg_sh_check_spacing(sh_shell *shell, sh_list fields)
{
    sh_text subscript;
    if (fields.count)
        check_false_space(shell, fields);
    if (fields.count > 1 && fields.items[1].size && fields.items[1].cells[0].byte == '=' &&
        fields.items[0].size)
        report(shell, cg_sh_target(shell, fields.items[0], &subscript), fields.items[0].cells[0],
               "is not set here: the shell allows no space before the =",
               "remove the spaces around the =");
}

/* Whether the word can be meant neither as a variable to export nor as a program to run. */
static bool is_stray(sh_shell *shell, sh_text word, bool exported)
{
    sh_text subscript;
    if (!word.size || !cg_sh_known(word))
        return false;
    unsigned char first = (unsigned char)word.cells[0].byte;
    if (!exported)
        return (isdigit(first) || isupper(first)) && cg_sh_find(word, 0, '.') >= word.size;
    sh_symbol *symbol = cg_sh_target(shell, word, &subscript);
    if (!symbol)
        return cg_sh_find(word, 0, '=') >= word.size;
    const sh_variable *variable = cg_sh_table_get(shell->state.variables, symbol);
    return !cg_sh_is_relevant(symbol) && (!variable || variable->input);
}

void cg_sh_check_value(sh_shell *shell, const sh_word *word, sh_text value, sh_text next,
                       bool exported)
{
    bool cut = value.size && value.cells[value.size - 1].byte == ',';
    if ((!value.size || cut) && is_stray(shell, next, exported))
        report(shell, word->assignment->symbol, word->at,
               cut ? "loses the rest of its list: the shell ends a value at a space"
                   : "does not get this value: the shell allows no space after the =",
               "remove the space");
}
