/* Words into fields: tildes, expansions and splitting. */
#include <ctype.h>
#include <string.h>

#include "sources/script/shell.h"

typedef struct {
    sh_shell *shell;
    sh_list *fields; /* NULL: nothing is split */
    bool escapes;    /* quoted text gets backslashes */
    bool listing;
    unsigned marks; /* added to all that is emitted */
    sh_text current;
    bool started;  /* `current` is a field even if it is empty */
    bool wildcard; /* it holds an unquoted * */
    bool after_blank;
} expander;

static void expand_parts(expander *to, const sh_word *word, bool splits_literals);

static const char *separators(sh_shell *shell)
{
    const sh_variable *ifs =
        cg_sh_table_get(shell->state.variables, cg_sh_symbol(shell->heap, "IFS"));
    const char *text =
        ifs && ifs->set == SH_YES ? cg_sh_known_string(shell->heap, ifs->text) : NULL;
    return text ? text : " \t\n";
}

static void end_field(expander *to)
{
    sh_heap *heap = to->shell->heap;
    if (to->wildcard && to->listing)
        to->current = cg_sh_any_words(heap, to->current.cells[0]);
    if (to->started)
        cg_sh_push(heap, to->fields, to->current);
    to->current = (sh_text){0};
    to->started = to->wildcard = false;
}

static sh_text escaped(sh_heap *heap, sh_text text)
{
    sh_text result = {0};
    for (size_t i = 0; i < text.size; i++) {
        if (ispunct((unsigned char)text.cells[i].byte))
            cg_sh_append_char(heap, &result, '\\');
        cg_sh_append(heap, &result, cg_sh_slice(text, i, i + 1));
    }
    return result;
}

static void emit(expander *to, sh_text text, bool quoted)
{
    sh_heap *heap = to->shell->heap;
    if (to->fields)
        cg_sh_spend(heap, text.size);
    if (to->fields && !quoted) { /* An unquoted hole may be any number of words. */
        if (text.size && text.cells[0].marks & SH_HOLE)
            text = cg_sh_marked(heap, text, SH_MANY);
        to->wildcard |= to->listing && cg_sh_find(text, 0, '*') < text.size &&
                        text.cells[0].byte != '-' && cg_sh_find(text, 0, '=') == text.size;
    }
    if (to->marks)
        text = cg_sh_marked(heap, text, to->marks);
    cg_sh_append(heap, &to->current, to->escapes && quoted ? escaped(heap, text) : text);
    to->started |= quoted || text.size;
    to->after_blank &= !to->started;
}

static bool separates(const char *ifs, sh_cell cell)
{
    return !(cell.marks & SH_HOLE) && strchr(ifs, cell.byte);
}

/* "your data path" is to be replaced by one word, and must not push the next ones out of place. */
static bool is_instruction(sh_heap *heap, sh_text text)
{
    enum { LONGEST = 200 };
    sh_text first = cg_sh_slice(text, 0, strlen("your "));
    return (cg_sh_is(first, "your ") || cg_sh_is(first, "Your ")) && text.size < LONGEST &&
           !strstr(cg_sh_string(heap, text), " -");
}

static void emit_split(expander *to, sh_text text)
{
    const char *ifs = separators(to->shell);
    cg_sh_spend(to->shell->heap, text.size);
    for (size_t at = 0; at < text.size;) {
        size_t start = at;
        while (at < text.size && !separates(ifs, text.cells[at]))
            at++;
        emit(to, cg_sh_slice(text, start, at), false);
        if (at == text.size)
            break;
        /* Blanks next to another separator are part of it. */
        bool blank = isspace((unsigned char)text.cells[at++].byte);
        bool after_blank = blank && (to->started || to->after_blank);
        to->started |= !blank && !to->after_blank;
        end_field(to);
        to->after_blank = after_blank;
    }
}

static void emit_value(expander *to, sh_text text, bool quoted)
{
    if (is_instruction(to->shell->heap, text))
        emit(to, cg_sh_hole(to->shell->heap, text.cells[0]), true);
    else if (to->fields && !quoted)
        emit_split(to, text);
    else
        emit(to, text, quoted);
}

static void emit_items(expander *to, sh_list items, char all, bool quoted)
{
    if (all && (!to->fields || (all == '*' && quoted))) {
        char separator[2] = {(char)(all == '*' ? *separators(to->shell) : ' ')};
        emit(to, cg_sh_joined(to->shell->heap, items, separator), quoted);
        return;
    }
    if (!all && !items.count)
        emit(to, (sh_text){0}, quoted);
    for (size_t i = 0; i < items.count; i++) {
        if (i && to->fields)
            end_field(to);
        emit_value(to, items.items[i], quoted);
    }
}

static void expand_parameter(expander *to, const sh_part *part)
{
    sh_expansion expansion = cg_sh_expand_parameter(to->shell, part->parameter);
    unsigned marks = to->marks;
    to->marks |= expansion.assumed ? SH_ASSUMED : 0;
    to->shell->assumed |= expansion.assumed;
    if (expansion.word) {
        if (!expansion.word->parts)
            emit(to, (sh_text){0}, part->quoted);
        expand_parts(to, expansion.word, true);
    } else {
        char all = part->parameter->all;
        if (part->parameter->op == SH_OP_LENGTH)
            all = '\0';
        else if (!all && expansion.items.count > 1)
            all = '@';
        emit_items(to, expansion.items, all, part->quoted);
    }
    to->marks = marks;
}

static sh_text substitute(sh_shell *shell, const sh_node *command)
{
    sh_text text = cg_sh_capture(shell, command);
    while (text.size && text.cells[text.size - 1].byte == '\n')
        text.size--;
    return text;
}

/* <(command) is a file that holds its output. */
static sh_text process_file(sh_shell *shell, const sh_part *part)
{
    sh_text output = cg_sh_capture(shell, part->command);
    sh_text path = cg_sh_text(shell->heap, "/dev/fd/63", part->at);
    sh_streams streams = shell->context.streams;
    cg_sh_open_output(shell, path, false);
    cg_sh_print(shell, output);
    shell->context.streams = streams;
    return path;
}

static sh_text without_tilde(expander *to, const sh_part *part)
{
    sh_text text = part->text;
    if (part->quoted || text.cells[0].byte != '~' ||
        (text.size > 1 ? text.cells[1].byte != '/' : part->next != NULL))
        return text;
    emit(to, cg_sh_value(to->shell, cg_sh_symbol(to->shell->heap, "HOME")), true);
    return cg_sh_slice(text, 1, text.size);
}

static void expand_arithmetic(expander *to, const sh_part *part)
{
    sh_shell *shell = to->shell;
    bool assumed = shell->assumed;
    shell->assumed = false;
    sh_text expression = cg_sh_expand_text(shell, part->expression);
    shell->heap->at = part->at;
    emit(to, cg_sh_calculated(shell, expression), true);
    shell->assumed |= assumed;
}

static void expand_parts(expander *to, const sh_word *word, bool splits_literals)
{
    sh_shell *shell = to->shell;
    sh_cell at = shell->heap->at;
    cg_sh_enter(shell);
    for (const sh_part *part = word ? word->parts : NULL; part; part = part->next) {
        shell->heap->at = part->at;
        cg_sh_spend(shell->heap, sizeof *part);
        switch (part->kind) {
        case SH_LITERAL: {
            sh_text text =
                part == word->parts && part->text.size ? without_tilde(to, part) : part->text;
            shell->assumed |= (cg_sh_marks(text) & SH_ASSUMED) != 0;
            if (splits_literals)
                emit_value(to, text, part->quoted);
            else
                emit(to, text, part->quoted);
            break;
        }
        case SH_PARAMETER:
            expand_parameter(to, part);
            break;
        case SH_SUBSTITUTION:
            emit_value(to, substitute(shell, part->command), part->quoted);
            break;
        case SH_PROCESS:
            emit(to, process_file(shell, part), true);
            break;
        case SH_ARITHMETIC:
            expand_arithmetic(to, part);
            break;
        }
    }
    shell->depth--;
    shell->heap->at = at;
}

void cg_sh_expand(sh_shell *shell, const sh_word *word, bool listing, sh_list *fields)
{
    const sh_word *braced = cg_sh_expand_braces(shell->heap, word);
    for (word = braced ? braced : word; word; word = braced ? word->next : NULL) {
        expander to = {.shell = shell, .fields = fields, .listing = listing};
        expand_parts(&to, word, false);
        end_field(&to);
    }
}

sh_text cg_sh_expand_text(sh_shell *shell, const sh_word *word)
{
    expander to = {.shell = shell};
    expand_parts(&to, word, false);
    return to.current;
}

const char *cg_sh_expand_pattern(sh_shell *shell, const sh_word *word)
{
    expander to = {.shell = shell, .escapes = true};
    expand_parts(&to, word, false);
    return cg_sh_known_string(shell->heap, to.current);
}

sh_list cg_sh_split(sh_shell *shell, sh_text text, size_t most)
{
    sh_list fields = {0};
    expander to = {.shell = shell, .fields = &fields};
    const char *ifs = separators(shell);
    size_t at = 0;
    for (; at < text.size && !(fields.count + 1 >= most && to.started); at++)
        emit_split(&to, cg_sh_slice(text, at, at + 1));
    while (text.size > at && separates(ifs, text.cells[text.size - 1]) &&
           isspace((unsigned char)text.cells[text.size - 1].byte))
        text.size--;
    emit(&to, cg_sh_slice(text, at, text.size), false);
    end_field(&to);
    return fields;
}
