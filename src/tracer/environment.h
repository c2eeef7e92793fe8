/* The hooks on getenv(), setenv() and their kin, and the search for changes that passed none. */
#ifndef CG_TRACER_ENVIRONMENT_H
#define CG_TRACER_ENVIRONMENT_H

/* A variable's value in any array like `environ`, or NULL. The recorder never calls getenv(): a
 * program may bring its own, as bash does. */
const char *environment_find(char *const *environment, const char *name);

/* These are called with the lock held. */
void environment_start(char *const *environment);
/* Records where `environ` differs from what the record shows. */
void environment_check(void);
/* Makes the next read from each place worth recording again. */
void environment_forget_readers(void);
void environment_after_fork(void);

/* This one takes the lock. */
void environment_check_at_exit(void);

#endif
