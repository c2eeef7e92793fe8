/* Rank ids: 0 to N-1, each once, and in one block for each server and SuperPoD. */
#include <inttypes.h>

#include "base/escape.h"
#include "sources/ranktable/reading.h"

/* For each id, the entry that has the best claim to it: the one at that position, else the first.
 */
static const cg_table_rank **find_owners(cg_table_reading *reading)
{
    size_t count = reading->ranks.count;
    const cg_table_rank **owners = CG_NEW_ARRAY(reading->scratch, const cg_table_rank *, count + 1);
    for (size_t i = 0; i < count; i++) {
        const cg_table_rank *rank = &reading->ranks.items[i];
        if (rank->node && (size_t)rank->id < count && (!owners[rank->id] || (size_t)rank->id == i))
            owners[rank->id] = rank;
    }
    return owners;
}

static const char *missing_text(cg_table_reading *reading, const cg_table_rank **owners)
{
    cg_numbers missing = {0};
    for (size_t id = 0; id < reading->ranks.count; id++) {
        if (!owners[id])
            CG_PUSH(reading->scratch, &missing, (int64_t)id);
    }
    if (reading->incomplete || !missing.count)
        return "";
    return cg_format(reading->scratch, "; no device has rank %s",
                     cg_shorten(reading->scratch, cg_numbers_as_ranges(reading->scratch, missing)));
}

bool cg_table_check_ranks(cg_table_reading *reading)
{
    size_t count = reading->ranks.count;
    const cg_table_rank **owners = find_owners(reading);
    const char *missing = missing_text(reading, owners);
    bool sound = !reading->incomplete;
    for (size_t i = 0; i < count; i++) {
        const cg_table_rank *rank = &reading->ranks.items[i];
        bool in_range = rank->node && (size_t)rank->id < count;
        if (in_range && owners[rank->id] == rank)
            continue;
        sound = false;
        if (in_range)
            CG_TABLE_FAULT(reading, "rank-table-rank", rank->node,
                           "rank_id %" PRId64 " is a duplicate of the one on line %d%s", rank->id,
                           cg_table_line(reading, owners[rank->id]->node), missing);
        else if (rank->node && !reading->incomplete)
            CG_TABLE_FAULT(reading, "rank-table-rank", rank->node,
                           "rank_id %" PRId64 " is outside 0-%zu, the ranks of this table%s",
                           rank->id, count - 1, missing);
    }
    return sound;
}

typedef struct {
    size_t first, size;
} block;

/* The block that holds the most of a server's ascending ids, so that the fewest are blamed. Of
 * equals, it takes one that starts where it would among servers of one size. */
static block best_block(cg_numbers ids, size_t total)
{
    block best = {.size = ids.count};
    size_t best_score = 0, low = 0, high = 0;
    for (size_t i = 0; i < ids.count; i++) {
        size_t first = (size_t)ids.items[i];
        first = first + ids.count > total ? total - ids.count : first;
        while ((size_t)ids.items[low] < first)
            low++;
        while (high < ids.count && (size_t)ids.items[high] < first + ids.count)
            high++;
        size_t score = 2 * (high - low) + (first % ids.count == 0);
        if (score > best_score) {
            best_score = score;
            best.first = first;
        }
    }
    return best;
}

static const block *best_blocks(cg_table_reading *reading, const cg_table_rank **owners)
{
    cg_numbers *ids = CG_NEW_ARRAY(reading->scratch, cg_numbers, reading->servers.count);
    block *blocks = CG_NEW_ARRAY(reading->scratch, block, reading->servers.count);
    for (size_t id = 0; id < reading->ranks.count; id++)
        CG_PUSH(reading->scratch, &ids[owners[id]->server], (int64_t)id);
    for (size_t i = 0; i < reading->servers.count; i++)
        blocks[i] = best_block(ids[i], reading->ranks.count);
    return blocks;
}

static bool check_server_blocks(cg_table_reading *reading, const cg_table_rank **owners)
{
    const block *blocks = best_blocks(reading, owners);
    bool sound = true;
    for (size_t i = 0; i < reading->ranks.count; i++) {
        const cg_table_rank *rank = &reading->ranks.items[i];
        block own = blocks[rank->server];
        if ((size_t)rank->id >= own.first && (size_t)rank->id < own.first + own.size)
            continue;
        sound = false;
        CG_TABLE_FAULT(reading, "rank-table-order", rank->node,
                       "rank_id %" PRId64 " is misplaced: a server's ranks must form one block, "
                       "and this server's starts at %zu",
                       rank->id, own.first);
    }
    return sound;
}

static void check_superpod_blocks(cg_table_reading *reading, const cg_table_rank **owners)
{
    size_t count = reading->table->servers_per_superpod.count, current = 0;
    bool *entered = CG_NEW_ARRAY(reading->scratch, bool, count + 1);
    for (size_t id = 0; count > 1 && id < reading->ranks.count; id++) {
        size_t superpod = reading->servers.items[owners[id]->server]->superpod;
        if (!superpod || superpod == current)
            continue;
        if (entered[superpod]) {
            CG_TABLE_FAULT(reading, "rank-table-order", owners[id]->node,
                           "rank_id %zu is misplaced: another SuperPoD's servers lie between this "
                           "one and the rest of its SuperPoD",
                           id);
            return;
        }
        entered[superpod] = true;
        current = superpod;
    }
}

void cg_table_check_blocks(cg_table_reading *reading)
{
    const cg_table_rank **owners = find_owners(reading);
    if (check_server_blocks(reading, owners))
        check_superpod_blocks(reading, owners);
}
