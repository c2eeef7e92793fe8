/* Loops. One whose length is known is followed step by step. One that may end at any point is
 * followed for a few rounds, and what those change becomes unknown. */
#include "sources/script/shell.h"

enum {
    UNDECIDED_ROUNDS = 3,
    /* `while true` around a program is a service or a wait, not a runaway. */
    SERVICE_ROUNDS = 64
};

static void run_round(sh_shell *shell, const sh_node *node, sh_loop *loop)
{
    if (++shell->steps > SH_MAX_LOOP_STEPS) {
        shell->heap->at = node->at;
        cg_sh_refuse(shell->heap, "its loops pass the limit of %d loop steps", SH_MAX_LOOP_STEPS);
    }
    loop->continued.alive = false;
    cg_sh_run(shell, node->body);
    cg_sh_join(shell, &shell->state, loop->continued);
    if (node->step)
        cg_sh_run(shell, node->step);
}

static void run_while(sh_shell *shell, const sh_node *node, sh_loop *loop)
{
    unsigned muted = shell->muted;
    unsigned unlikely = shell->state.unlikely;
    unsigned undecided = 0;
    unsigned idle = 0;
    shell->repeating++;
    while (shell->state.alive && undecided < UNDECIDED_ROUNDS && idle < SERVICE_ROUNDS) {
        sh_state ended;
        sh_state going_on;
        unsigned reads = shell->reads;
        unsigned programs = shell->programs;
        cg_sh_run(shell, node->condition);
        cg_sh_fork(shell, &going_on, &ended);
        bool constant = shell->reads == reads;
        bool doubt = ended.alive && ended.unlikely <= going_on.unlikely;
        ended.status = (sh_status){.success = SH_YES};
        cg_sh_join(shell, &loop->broken, ended);
        shell->state = going_on;
        if (!going_on.alive)
            break;
        unsigned escapes = shell->escapes;
        run_round(shell, node, loop);
        if (going_on.unlikely > unlikely)
            break;
        if (doubt || (constant && shell->escapes != escapes)) {
            undecided++;
            shell->muted = muted + 1;
        }
        idle += constant && shell->programs != programs;
        if (idle == SERVICE_ROUNDS)
            cg_sh_join(shell, &shell->state, going_on);
    }
    shell->repeating--;
    shell->muted = muted;
}

static void run_for(sh_shell *shell, const sh_node *node, sh_loop *loop)
{
    sh_list items = {0};
    shell->assumed = false;
    for (const sh_word *word = node->words; word; word = word->next)
        cg_sh_expand(shell, word, true, &items);
    cg_sh_finish(shell, SH_YES);
    for (size_t i = 0; i < items.count && shell->state.alive; i++) {
        unsigned marks = cg_sh_marks(items.items[i]);
        bool any_number = marks & (SH_MANY | SH_DOUBTFUL);
        unsigned muted = shell->muted;
        for (int round = 0; round < (any_number ? 2 : 1) && shell->state.alive; round++) {
            sh_state skipped = shell->state;
            shell->heap->at = node->at;
            shell->assumed = marks & SH_ASSUMED;
            cg_sh_set(shell, node->symbol, items.items[i], false);
            shell->muted = muted + (unsigned)round;
            shell->forks += any_number;
            run_round(shell, node, loop);
            if (any_number)
                cg_sh_join(shell, &shell->state, skipped);
        }
        shell->muted = muted;
    }
}

void cg_sh_run_loop(sh_shell *shell, const sh_node *node)
{
    sh_loop loop = {.outer = shell->context.loop};
    shell->context.loop = &loop;
    if (node->kind == SH_WHILE)
        run_while(shell, node, &loop);
    else
        run_for(shell, node, &loop);
    shell->context.loop = loop.outer;
    cg_sh_join(shell, &shell->state, loop.broken);
}
