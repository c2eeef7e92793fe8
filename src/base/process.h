/* Running a child under a time limit. When the limit passes, the child and all its descendants are
 * ended, those that left its session or process group included, and no other process. */
#ifndef CG_BASE_PROCESS_H
#define CG_BASE_PROCESS_H

#include "base/text.h"

typedef struct {
    const char *const *argv; /* argv[0] is looked up in PATH */
    const char *const *envp; /* NULL: ours */
    double timeout;          /* seconds; 0: none */
    bool capture;            /* collect standard output, and drop standard error and input */
} cg_process;

typedef struct {
    int start_error; /* an errno value where the command could not be started */
    bool timed_out;
    int status; /* as a shell gives it: the exit code, 128 + a signal, 126 or 127 */
    cg_bytes output;
} cg_process_result;

cg_process_result cg_process_run(cg_arena *arena, const cg_process *process);

/* Seconds on a clock that never goes back. */
double cg_clock(void);

#endif
