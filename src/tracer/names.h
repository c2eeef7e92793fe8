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

static inline name_entry *names_find(const char *text, size_t size)
{
    name_key key = name_key_of(text, size);
    for (size_t slot = key.slot;; slot = (slot + 1) % NAME_SLOTS) {
        name_entry *entry = LOAD(name_slots[slot]);
        if (!entry || (entry->first == key.first && entry->last == key.last &&
                       entry->size == size && name_middle_equal(entry->text, text, size)))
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
