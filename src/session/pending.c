/* Placeholders for sources that are not written yet. Each goes when its source lands. */

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define PENDING __attribute__((weak))

