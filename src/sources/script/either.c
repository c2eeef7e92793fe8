/* A value after two branches. Option lists keep what both branches share, and an option that only
 * one has stays as a doubtful word, so that it leaves the other options known. */
#include <ctype.h>
#include <string.h>

#include "sources/script/state.h"

static bool is_space(sh_text text, size_t at)
{
    return isspace((unsigned char)text.cells[at].byte);
}

static bool between_words(sh_text text, size_t at)
{
    return at == 0 || at == text.size || is_space(text, at - 1) || is_space(text, at);
}

static bool is_option(sh_text word)
{
    return word.size > 1 && word.cells[0].byte == '-' &&
           !isdigit((unsigned char)word.cells[1].byte);
}

static bool same_cell(sh_text a, size_t in_a, sh_text b, size_t in_b)
{
    return cg_sh_same(cg_sh_slice(a, in_a, in_a + 1), cg_sh_slice(b, in_b, in_b + 1));
}

/* Where two values differ: after `head` units and before the last `tail`. */
typedef struct {
    size_t head, tail;
} overlap;

static overlap overlap_of_texts(sh_text a, sh_text b)
{
    size_t shorter = a.size < b.size ? a.size : b.size;
    size_t head = a.cells == b.cells ? shorter : 0;
    size_t tail = 0;
    while (head < shorter && same_cell(a, head, b, head))
        head++;
    while (!between_words(a, head) || !between_words(b, head))
        head--;
    while (head + tail < shorter && same_cell(a, a.size - tail - 1, b, b.size - tail - 1))
        tail++;
    while (!between_words(a, a.size - tail) || !between_words(b, b.size - tail))
        tail--;
    return (overlap){head, tail};
}

static sh_text middle_of(sh_text text, overlap shared)
{
    size_t end = text.size - shared.tail;
    while (shared.head < end && is_space(text, shared.head))
        shared.head++;
    while (shared.head < end && is_space(text, end - 1))
        end--;
    return cg_sh_slice(text, shared.head, end);
}

static bool is_one_value(sh_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if (is_space(text, i))
            return false;
    return text.size && !is_option(text);
}

static bool is_options(sh_text text)
{
    return !text.size || is_option(text);
}

static void append_word(sh_heap *heap, sh_text *text, sh_text word)
{
    if (text->size && word.size && !is_space(*text, text->size - 1) && !is_space(word, 0))
        cg_sh_append_char(heap, text, ' ');
    cg_sh_append(heap, text, word);
}

/* Takes the option whose value starts the difference into it. */
static overlap from_last_option(sh_text text, overlap shared)
{
    for (size_t at = shared.head; at-- && text.cells[at].byte != ';';)
        if (between_words(text, at) && is_option(cg_sh_slice(text, at, shared.head)))
            return (overlap){at, shared.tail};
    return shared;
}

/* Whether the text would change the environment if it were run. */
static bool may_set(sh_heap *heap, sh_text text)
{
    const char *code = cg_sh_string(heap, text);
    return cg_sh_marks(text) & SH_SETTER || strstr(code, "export ") || strstr(code, "source ") ||
           code[cg_sh_name_size(text)] == '=';
}

static sh_text either_text(sh_heap *heap, sh_text a, sh_text b, bool likelier, sh_cell at)
{
    overlap shared = overlap_of_texts(a, b);
    sh_text left = middle_of(a, shared);
    sh_text right = middle_of(b, shared);
    if (likelier && !left.size)
        return a;
    bool one_value = is_one_value(left) && is_one_value(right);
    if (!likelier && !one_value && left.size && right.size &&
        !(is_option(left) && is_option(right))) {
        shared = from_last_option(a, shared);
        left = middle_of(a, shared);
        right = middle_of(b, shared);
    }
    size_t start = left.size ? (size_t)(left.cells - a.cells) : shared.head;
    sh_text text = cg_sh_slice(a, 0, start);
    if (likelier) {
        cg_sh_append(heap, &text, cg_sh_marked(heap, left, SH_ASSUMED));
    } else if (is_options(left) && is_options(right) && (left.size || right.size)) {
        append_word(heap, &text, cg_sh_marked(heap, left, SH_DOUBTFUL));
        append_word(heap, &text, cg_sh_marked(heap, right, SH_DOUBTFUL));
    } else {
        unsigned marks = may_set(heap, left) || may_set(heap, right) ? SH_SETTER : 0;
        append_word(heap, &text, cg_sh_marked(heap, cg_sh_hole(heap, at), marks));
        if (!one_value && start && left.size && right.size)
            append_word(heap, &text, cg_sh_hole(heap, at));
    }
    append_word(heap, &text, cg_sh_slice(a, start + left.size, a.size));
    return text;
}

static overlap overlap_of_lists(sh_list a, sh_list b)
{
    size_t shorter = a.count < b.count ? a.count : b.count;
    overlap shared = {.head = a.items == b.items ? shorter : 0};
    while (shared.head < shorter && cg_sh_same(a.items[shared.head], b.items[shared.head]))
        shared.head++;
    while (shared.head + shared.tail < shorter &&
           cg_sh_same(a.items[a.count - shared.tail - 1], b.items[b.count - shared.tail - 1]))
        shared.tail++;
    return shared;
}

static void push_middle(sh_heap *heap, sh_list *list, sh_list from, overlap shared, unsigned marks)
{
    for (size_t i = shared.head; i < from.count - shared.tail; i++)
        cg_sh_push(heap, list, cg_sh_marked(heap, from.items[i], marks));
}

static bool middle_is_options(sh_list list, overlap shared)
{
    return shared.head + shared.tail == list.count || is_option(list.items[shared.head]);
}

static void either_list(sh_heap *heap, sh_variable *result, sh_list a, sh_list b, bool likelier)
{
    overlap shared = overlap_of_lists(a, b);
    size_t left = a.count - shared.head - shared.tail;
    size_t right = b.count - shared.head - shared.tail;
    if (!left && (likelier || !right)) {
        result->items = a;
        return;
    }
    bool one_value = left == 1 && right == 1 && !is_option(a.items[shared.head]);
    if (!likelier && !one_value && left && right && shared.head && !middle_is_options(a, shared) &&
        is_option(a.items[shared.head - 1]))
        shared.head--;
    sh_list list = {.items = a.items, .count = shared.head, .room = a.room};
    if (likelier) {
        push_middle(heap, &list, a, shared, SH_ASSUMED);
    } else if (middle_is_options(a, shared) && middle_is_options(b, shared)) {
        push_middle(heap, &list, a, shared, SH_DOUBTFUL);
        push_middle(heap, &list, b, shared, SH_DOUBTFUL);
        result->open = true;
    } else if (left == right) {
        for (size_t i = shared.head; i < a.count - shared.tail; i++)
            cg_sh_push(heap, &list,
                       cg_sh_same(a.items[i], b.items[i]) ? a.items[i]
                                                          : cg_sh_hole(heap, result->at));
    } else {
        cg_sh_push(heap, &list, cg_sh_any_words(heap, result->at));
        result->open = true;
    }
    for (size_t i = a.count - shared.tail; i < a.count; i++)
        cg_sh_push(heap, &list, a.items[i]);
    result->items = list;
}

static bool same_list(sh_list a, sh_list b)
{
    return a.count == b.count && overlap_of_lists(a, b).head == a.count;
}

static sh_list as_list(sh_heap *heap, const sh_variable *variable)
{
    sh_list list = variable->items;
    if (!variable->array && variable->text.size)
        cg_sh_push(heap, &list, variable->text);
    return list;
}

static void either_array(sh_heap *heap, sh_variable *result, const sh_variable *a,
                         const sh_variable *b, bool likelier)
{
    result->array = true;
    result->text = (sh_text){0};
    result->open = a->open || (b->open && !likelier);
    if (likelier || same_list(a->keys, b->keys)) {
        either_list(heap, result, as_list(heap, a), as_list(heap, b), likelier);
        if (!result->keys.count || result->keys.count == result->items.count)
            return;
    }
    result->keys = result->items = (sh_list){0};
    cg_sh_push(heap, &result->items, cg_sh_any_words(heap, result->at));
    result->open = true;
}

const sh_variable *cg_sh_either(sh_heap *heap, const sh_variable *a, const sh_variable *b,
                                bool likelier)
{
    /* [ -z "$X" ] && X=d is ${X:-d} written out. */
    if (!likelier && a->supplied != b->supplied)
        return cg_sh_either(heap, a->supplied ? b : a, a->supplied ? a : b, true);
    if (a == b || (likelier && a->input))
        return a;
    cg_sh_spend(heap, (a->text.cells == b->text.cells ? 0 : a->text.size) + a->items.count);
    bool same_value = a->array == b->array && cg_sh_same(a->text, b->text) &&
                      same_list(a->items, b->items) && same_list(a->keys, b->keys);
    bool same = same_value && a->set == b->set && a->exported == b->exported;
    sh_variable *result = SH_NEW(heap, sh_variable);
    *result = likelier || a->set != SH_NO ? *a : *b;
    result->assumed = a->assumed || (likelier ? !same : b->assumed);
    result->inherited = result->inherited && same && b->inherited;
    if (!likelier) {
        result->set = a->set == b->set ? a->set : SH_MAYBE;
        result->exported = a->exported == b->exported ? a->exported : SH_MAYBE;
        result->input = result->set == SH_NO && (a->input || b->input);
        result->open = a->open || b->open;
    }
    if (same_value || result->function || (likelier && a->set == SH_NO))
        return result;
    if (a->array || (b->array && !likelier))
        either_array(heap, result, a, b, likelier);
    else
        result->text = either_text(heap, a->text, b->text, likelier, result->at);
    return result;
}
