#include "rules/party.h"

#include <string.h>

#include "base/buffer.h"
#include "base/escape.h"

enum { NAMES_SHOWN = 3, RANGES_SHOWN = 40 /* bytes */ };

void cg_party_add(cg_party *party, int rank, const char *host, const char *name)
{
    if (host)
        cg_map_slot(party->arena, &party->hosts, host);
    if (rank >= 0)
        CG_PUSH(party->arena, &party->ranks, rank);
    else if (host || name)
        cg_map_slot(party->arena, &party->rankless, host ? host : name);
    else
        party->nameless++;
}

size_t cg_party_size(cg_party *party)
{
    cg_numbers_sort(&party->ranks);
    return party->ranks.count + party->rankless.entries.count + party->nameless;
}

const char *cg_count_text(cg_arena *arena, size_t count)
{
    const char *digits = cg_format(arena, "%zu", count);
    cg_buffer text = {.arena = arena};
    for (size_t left = strlen(digits); left > 0; left--) {
        cg_buffer_add_char(&text, *digits++);
        if (left > 1 && left % 3 == 1)
            cg_buffer_add_char(&text, ',');
    }
    return cg_buffer_text(&text);
}

static void add_names(cg_buffer *text, const cg_map *names)
{
    size_t count = names->entries.count, shown = count <= NAMES_SHOWN ? count : NAMES_SHOWN - 1;
    for (size_t i = 0; i < shown; i++) {
        if (i > 0)
            cg_buffer_add(text, i + 1 < count ? ", " : " and ");
        cg_buffer_add(text, cg_shorten(text->arena, names->entries.items[i].key));
    }
    if (shown < count)
        cg_buffer_format(text, " and %s more", cg_count_text(text->arena, count - shown));
}

static void add_ranks(cg_buffer *text, cg_party *party)
{
    char *ranges = cg_numbers_as_ranges(party->arena, party->ranks);
    if (strlen(ranges) <= RANGES_SHOWN) {
        cg_buffer_format(text, "rank%s %s", party->ranks.count == 1 ? "" : "s", ranges);
    } else {
        *(char *)memrchr(ranges, ',', RANGES_SHOWN) = '\0';
        cg_buffer_format(text, "%s ranks (%s,...)", cg_count_text(party->arena, party->ranks.count),
                         ranges);
    }
    if (party->hosts.entries.count > 0 && party->rankless.entries.count == 0) {
        cg_buffer_add(text, " on ");
        add_names(text, &party->hosts);
    }
}

const char *cg_party_text(cg_party *party)
{
    cg_buffer text = {.arena = party->arena};
    cg_numbers_sort(&party->ranks);
    if (party->ranks.count > 0)
        add_ranks(&text, party);
    if (party->rankless.entries.count > 0) {
        cg_buffer_add(&text, text.size ? " and " : "");
        add_names(&text, &party->rankless);
    }
    if (party->nameless > 0)
        cg_buffer_format(&text, "%s%s process%s", text.size ? " and " : "",
                         cg_count_text(party->arena, party->nameless),
                         party->nameless == 1 ? "" : "es");
    return cg_buffer_text(&text);
}

void cg_party_blame(cg_party *party, cg_finding *finding)
{
    cg_numbers_sort(&party->ranks);
    finding->ranks = party->ranks;
    finding->hosts = (cg_texts){0};
    for (size_t i = 0; i < party->hosts.entries.count; i++)
        CG_PUSH(party->arena, &finding->hosts, party->hosts.entries.items[i].key);
}
