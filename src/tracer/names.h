/* Every name that the job has asked for, so that telling whether one is watched costs a hash and
 * not a walk over patterns. Entries are only ever added, and are found without the lock. */
#ifndef CG_TRACER_NAMES_H
#define CG_TRACER_NAMES_H

#include "tracer/system.h"

enum { NAME_SLOTS = 8192, LONGEST_NAME = 127 };

typedef enum { NAME_UNRELATED, NAME_WATCHED, NAME_SELF } name_kind;

typedef struct {
    uint64_t first, last; /* the text's two ends */
    uint32_t size;
    name_kind kind;
    const char *found_in; /* the NAME=value string that last matched */
    /* A watched variable as the record last showed it. */
    const char *value;
    uint64_t stamp;     /* new with each value */
    uint64_t last_read; /* the key of the latest recorded read, which spares a hot loop the table */
    uint64_t value_hash, last_offer;
    unsigned last_sweep;
    bool borrowed; /* putenv() was given the string, and its owner may change it */
    char text[];
} name_entry;

extern PRIVATE name_entry *name_slots[NAME_SLOTS];

typedef uint64_t __attribute__((aligned(1), may_alias)) loose_word;
typedef uint32_t __attribute__((aligned(1), may_alias)) loose_half;

typedef struct {
    uint64_t first, last;
    size_t slot;
} name_key;

#define SCRAMBLE 0x9e3779b97f4a7c15u

static inline bool name_fits(size_t size)
{
    return size >= 2 && size <= LONGEST_NAME;
}

/* strlen() without a call. An aligned word never reaches into another page. */
static inline size_t name_length(const char *text)
{
    const uint64_t ones = 0x0101010101010101u;
    size_t before = (uintptr_t)text % 8;
    const loose_word *at = (const loose_word *)(text - before);
    uint64_t word = *at | (((uint64_t)1 << 8 * before) - 1), zeros;
    while (!(zeros = (word - ones) & ~word & ones << 7))
        word = *++at;
    return (size_t)((const char *)at - text + __builtin_ctzll(zeros) / 8);
}

static inline name_key name_key_of(const char *text, size_t size)
{
    name_key key = {0};
    if (size >= 8) {
        key.first = *(const loose_word *)text;
        key.last = *(const loose_word *)(text + size - 8);
    } else if (size >= 4) {
        key.first = *(const loose_half *)text;
        key.last = *(const loose_half *)(text + size - 4);
    } else if (size > 0) {
        key.first = (uint64_t)(unsigned char)text[0] << 8 | (unsigned char)text[size / 2];
        key.last = (unsigned char)text[size - 1];
    }
    key.slot = ((key.first * 31 + key.last) * SCRAMBLE >> 40) % NAME_SLOTS;
    return key;
}

static inline bool name_middle_equal(const char *a, const char *b, size_t size)
{
    for (size_t at = 8; at + 8 < size; at += 8)
        if (*(const loose_word *)(a + at) != *(const loose_word *)(b + at))
            return false;
    return true;
}

static inline bool name_is(const name_entry *entry, name_key key, const char *text)
{
    return entry->first == key.first && entry->last == key.last &&
           name_middle_equal(entry->text, text, entry->size);
}

/* What getenv() would find. Words are compared only in a string that is known to be long enough. */
static inline char *name_value_in(name_entry *entry, char *const *environment)
{
    typedef uint16_t __attribute__((aligned(1), may_alias)) pair;
    const pair start = *(const pair *)entry->text;
    for (char *text; environment && (text = *environment); environment++) {
        if (*(const pair *)text != start)
            continue;
        if (text == LOAD(entry->found_in) && text[entry->size] == '=' &&
            name_is(entry, name_key_of(text, entry->size), text))
            return text + entry->size + 1;
        size_t same = 2;
        while (same < entry->size && text[same] == entry->text[same])
            same++;
        if (same == entry->size && text[same] == '=') {
            STORE(entry->found_in, text);
            return text + same + 1;
        }
    }
    return NULL;
}

static inline name_entry *names_find(const char *text, size_t size)
{
    name_key key = name_key_of(text, size);
    for (size_t slot = key.slot;; slot = (slot + 1) % NAME_SLOTS) {
        name_entry *entry = LOAD(name_slots[slot]);
        if (!entry || (entry->size == size && name_is(entry, key, text)))
            return entry;
    }
}

/* Needs no lock. */
name_kind names_classify(const char *text, size_t size);
bool names_have_room_for_unrelated(void);

/* With the lock held. Finds or adds a name; NULL where it is not worth room or there is none. */
name_entry *names_intern(const char *text, size_t size);
/* The watched ones, in the order in which they were added; NULL past the last. */
name_entry *names_watched(size_t index);

#endif
