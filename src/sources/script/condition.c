/* test, [ ] and [[ ]], in three-valued logic. */
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>
#include <sys/stat.h>

#include "sources/script/shell.h"

/* [[ ]] expands a word only when it is needed; test is given fields. */
typedef struct {
    const sh_word *word;
    sh_text text;
} operand;

typedef struct {
    sh_shell *shell;
    CG_VECTOR(operand) operands;
    size_t at;
    bool extended;
    bool skipping; /* the result of this part no longer matters */
} tester;

static sh_answer read_or(tester *test);

static sh_answer answer_of(bool truth)
{
    return truth ? SH_YES : SH_NO;
}

static sh_answer opposite(sh_answer answer)
{
    return answer == SH_MAYBE ? SH_MAYBE : answer_of(answer == SH_NO);
}

/* The operand at a distance, where it could be an operator; otherwise "". */
static const char *sign_at(const tester *test, size_t ahead)
{
    if (test->at + ahead >= test->operands.count)
        return "";
    operand item = test->operands.items[test->at + ahead];
    const sh_part *part = item.word ? item.word->parts : NULL;
    if (part && !part->next && part->kind == SH_LITERAL && !part->quoted)
        item.text = part->text;
    return item.text.size <= 3 ? cg_sh_string(test->shell->heap, item.text) : "";
}

static bool take(tester *test, const char *sign)
{
    bool found = strcmp(sign_at(test, 0), sign) == 0;
    test->at += found;
    return found;
}

static sh_text text_of(const tester *test, operand item)
{
    return item.word ? cg_sh_expand_text(test->shell, item.word) : item.text;
}

static sh_answer has_text(sh_text text)
{
    return cg_sh_is_filled(text) ? SH_YES : text.size ? SH_MAYBE : SH_NO;
}

/* This machine is not the job's, so a file that is missing here decides nothing. */
static sh_answer test_file(sh_shell *shell, char kind, sh_text path)
{
    const sh_variable *written = cg_sh_written(shell, path);
    if (!path.size)
        return SH_NO;
    if (written && strchr("efr", kind))
        return written->set == SH_YES ? SH_YES : SH_MAYBE;
    const char *found = strchr("efrd", kind) ? cg_sh_resolve(shell, path) : NULL;
    struct stat status;
    if (!found || stat(found, &status) != 0)
        return SH_MAYBE;
    shell->assumed |= !shell->context.process->exact && kind == 'd';
    return kind == (S_ISDIR(status.st_mode) ? 'f' : 'd') ? SH_MAYBE : SH_YES;
}

static sh_answer test_unary(sh_shell *shell, char kind, sh_text text)
{
    if (kind == 'n' || kind == 'z')
        return kind == 'n' ? has_text(text) : opposite(has_text(text));
    if (kind != 'v')
        return test_file(shell, kind, text);
    sh_text subscript;
    sh_symbol *symbol = cg_sh_target(shell, text, &subscript);
    if (!symbol)
        return SH_MAYBE;
    const sh_variable *variable = cg_sh_read(shell, symbol);
    if (variable->input)
        return SH_MAYBE;
    if (!subscript.size || !variable->array)
        return variable->set;
    size_t at = cg_sh_element(shell, variable, subscript);
    return at == SIZE_MAX ? SH_MAYBE : answer_of(at < variable->items.count);
}

enum { MOST_GROUPS = 32, REGEX_STEPS = 100000 };

/* The number of groups, 0 for no match, or -1 where it cannot be told. */
static int search(const char *pattern, const char *subject, size_t places[2 * MOST_GROUPS])
{
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                     PCRE2_DOTALL | PCRE2_DOLLAR_ENDONLY, &error, &offset, NULL);
    pcre2_match_data *data = pcre2_match_data_create(MOST_GROUPS, NULL);
    pcre2_match_context *context = pcre2_match_context_create(NULL);
    int groups = -1;
    if (code && data && context) {
        pcre2_set_match_limit(context, REGEX_STEPS);
        int found = pcre2_match(code, (PCRE2_SPTR)subject, strlen(subject), 0, 0, data, context);
        groups = found > 0 ? found : found == PCRE2_ERROR_NOMATCH ? 0 : -1;
    }
    if (groups > 0)
        memcpy(places, pcre2_get_ovector_pointer(data), 2 * (size_t)groups * sizeof *places);
    pcre2_match_context_free(context);
    pcre2_match_data_free(data);
    pcre2_code_free(code);
    return groups;
}

sh_answer cg_sh_search(sh_heap *heap, const char *pattern, sh_text text, sh_list *groups)
{
    const char *subject = pattern ? cg_sh_known_string(heap, text) : NULL;
    size_t places[2 * MOST_GROUPS];
    int count = subject ? search(pattern, subject, places) : -1;
    if (subject)
        cg_sh_spend(heap,
                    count < 0 ? REGEX_STEPS * sizeof(sh_cell) : strlen(pattern) * (text.size + 64));
    for (size_t i = 0; (int)i < count; i++)
        cg_sh_push(heap, groups, cg_sh_slice(text, places[2 * i], places[2 * i + 1]));
    return count < 0 ? SH_MAYBE : answer_of(count > 0);
}

static sh_answer test_regex(sh_shell *shell, sh_text text, const sh_word *word)
{
    sh_heap *heap = shell->heap;
    sh_list groups = {0};
    sh_answer answer = cg_sh_search(heap, cg_sh_expand_pattern(shell, word), text, &groups);
    if (answer == SH_MAYBE)
        cg_sh_push(heap, &groups, cg_sh_any_words(heap, heap->at));
    cg_sh_set_list(shell, cg_sh_symbol(heap, "BASH_REMATCH"), groups);
    return answer;
}

static sh_answer test_numbers(const tester *test, const char *sign, sh_text left, sh_text right)
{
    sh_shell *shell = test->shell;
    int64_t a = 0;
    int64_t b = 0;
    if (test->extended) {
        if (!cg_sh_calculate(shell, left, &a) || !cg_sh_calculate(shell, right, &b))
            return SH_MAYBE;
    } else if (!cg_sh_known(left) || !cg_sh_known(right)) {
        return SH_MAYBE;
    } else if (!cg_sh_to_number(shell->heap, left, &a) ||
               !cg_sh_to_number(shell->heap, right, &b)) {
        return SH_NO;
    }
    if (a == b)
        return answer_of(CG_ONE_OF(sign, "-eq", "-le", "-ge"));
    return answer_of(CG_ONE_OF(sign, "-ne", a < b ? "-lt" : "-gt", a < b ? "-le" : "-ge"));
}

static sh_answer test_binary(const tester *test, operand first, const char *sign, operand second)
{
    sh_shell *shell = test->shell;
    sh_text left = text_of(test, first);
    if (strcmp(sign, "=~") == 0)
        return test_regex(shell, left, second.word);
    if (CG_ONE_OF(sign, "-nt", "-ot", "-ef"))
        return SH_MAYBE;
    if (*sign == '-')
        return test_numbers(test, sign, left, text_of(test, second));
    bool glob = test->extended && strchr(sign, '=');
    const char *a = cg_sh_known_string(shell->heap, left);
    const char *b = glob ? cg_sh_expand_pattern(shell, second.word)
                         : cg_sh_known_string(shell->heap, text_of(test, second));
    if (!a || !b)
        return SH_MAYBE;
    if (*sign == '<' || *sign == '>')
        return answer_of(*sign == '<' ? strcmp(a, b) < 0 : strcmp(a, b) > 0);
    return answer_of((glob ? cg_sh_matches(shell->heap, b, a) : strcmp(a, b) == 0) !=
                     (*sign == '!'));
}

static sh_answer read_primary(tester *test)
{
    size_t left = test->operands.count - test->at;
    if (!left)
        return SH_NO;
    const operand *items = test->operands.items + test->at;
    const char *sign = sign_at(test, 1);
    if (left > 2 && CG_ONE_OF(sign, "=", "==", "!=", "<", ">", "-eq", "-ne", "-lt", "-le", "-gt",
                              "-ge", "-nt", "-ot", "-ef", test->extended ? "=~" : "=")) {
        test->at += 3;
        return test->skipping ? SH_NO : test_binary(test, items[0], sign, items[2]);
    }
    if (left > 1 && (take(test, "!") || take(test, "("))) {
        test->at--;
        cg_sh_enter(test->shell);
        sh_answer answer = SH_NO;
        if (take(test, "!"))
            answer = opposite(read_primary(test));
        else if (take(test, "(") && (answer = read_or(test), !take(test, ")")))
            answer = SH_MAYBE;
        test->shell->depth--;
        return answer;
    }
    sign = sign_at(test, 0);
    bool unary = left > 1 && sign[0] == '-' && sign[1] && !sign[2];
    test->at += 1 + (size_t)unary;
    if (test->skipping)
        return SH_NO;
    return test_unary(test->shell, (char)(unary ? sign[1] : 'n'), text_of(test, items[unary]));
}

/* Parts joined by one sign, where `decisive` settles the whole. */
static sh_answer read_chain(tester *test, const char *sign, sh_answer decisive,
                            sh_answer (*read)(tester *))
{
    bool skipping = test->skipping;
    sh_answer answer = read(test);
    while (take(test, sign)) {
        test->skipping |= answer == decisive;
        sh_answer next = read(test);
        if (answer != decisive && next != opposite(decisive))
            answer = next;
    }
    test->skipping = skipping;
    return answer;
}

static sh_answer read_and(tester *test)
{
    return read_chain(test, test->extended ? "&&" : "-a", SH_NO, read_primary);
}

static sh_answer read_or(tester *test)
{
    return read_chain(test, test->extended ? "||" : "-o", SH_YES, read_and);
}

/* The input whose emptiness is all that the test is about, or NULL. */
static sh_symbol *probed_input(tester *test)
{
    sh_shell *shell = test->shell;
    if (test->operands.count != 2 || !CG_ONE_OF(sign_at(test, 0), "-z", "-n"))
        return NULL;
    operand item = test->operands.items[1];
    if (item.word && (!item.word->parts || item.word->parts->kind != SH_PARAMETER))
        return NULL;
    sh_text text = text_of(test, item);
    /* IMAGE="" above a guard is a blank for the user to fill in. */
    if (shell->bold && !text.size && shell->last_read && !cg_sh_get(shell, shell->last_read)->array)
        return shell->last_read;
    sh_symbol *symbol = cg_sh_hole_owner(shell, text);
    return symbol && cg_sh_get(shell, symbol)->input && !cg_sh_is_dynamic(symbol->name) ? symbol
                                                                                        : NULL;
}

static void run_test(tester *test)
{
    sh_shell *shell = test->shell;
    sh_symbol *probe = probed_input(test);
    bool empty = probe && strcmp(sign_at(test, 0), "-z") == 0;
    sh_answer answer = probe ? SH_MAYBE : read_or(test);
    if (!probe && test->at < test->operands.count) {
        /* A usage error, unless an unknown word changes the count. */
        answer = SH_NO;
        for (size_t i = 0; i < test->operands.count; i++)
            if (test->extended || !cg_sh_known(test->operands.items[i].text))
                answer = SH_MAYBE;
    }
    shell->state.status = (sh_status){.success = answer,
                                      .assumed = shell->assumed,
                                      .code = answer == SH_NO,
                                      .probe = probe,
                                      .succeeds_if_empty = empty};
}

void cg_sh_test_words(sh_shell *shell, const sh_word *words)
{
    tester test = {.shell = shell, .extended = true};
    shell->assumed = false;
    for (; words; words = words->next) {
        cg_sh_spend(shell->heap, 4 * sizeof(operand));
        CG_PUSH(shell->heap->arena, &test.operands, (operand){.word = words});
    }
    run_test(&test);
}

void cg_sh_test(sh_shell *shell, sh_list arguments)
{
    tester test = {.shell = shell};
    cg_sh_spend(shell->heap, 4 * arguments.count * sizeof(operand));
    for (size_t i = 0; i < arguments.count; i++)
        CG_PUSH(shell->heap->arena, &test.operands, (operand){.text = arguments.items[i]});
    run_test(&test);
}
