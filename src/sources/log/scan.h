/* Reads a log block by block, and hands the few lines that hold a literal to the digester. */
#ifndef CG_SOURCES_LOG_SCAN_H
#define CG_SOURCES_LOG_SCAN_H

#include "sources/log/digest.h"
#include "sources/log/stream.h"

/* One thread's; it serves for any number of logs. */
typedef struct cg_scanner cg_scanner;

cg_scanner *cg_scanner_new(cg_arena *arena, cg_records site_rules, size_t *spent);

typedef struct {
    ssize_t (*read)(void *context, char *buffer, size_t size);
    /* Optional. Asked at the end: whether more has been written since the reading began. */
    bool (*has_grown)(void *context);
    void *context;
} cg_scan_input;

void cg_scanner_read(cg_scanner *scanner, const cg_scan_input *input, cg_digest *digest);

#endif
