/* Loaded objects: looking up their symbols without dlsym(), which allocates and resets dlerror(),
 * and pointing those symbols elsewhere. */
#ifndef CG_TRACER_ELF_H
#define CG_TRACER_ELF_H

#include <link.h>

#include "tracer/system.h"

typedef struct {
    const struct dl_phdr_info *info;
    uintptr_t start, end;
    Elf64_Sym *symbols;
    const char *names;
    const uint16_t *versions;
    const uint32_t *gnu_hash, *sysv_hash;
    struct {
        const Elf64_Rela *items;
        size_t count;
    } relocations[2];
} elf_object;

elf_object elf_open(const struct dl_phdr_info *info);

/* The default version of a function that the object defines, or NULL. */
Elf64_Sym *elf_find(const elf_object *object, const char *name);
bool elf_defines_function(const Elf64_Sym *symbol);
size_t elf_symbol_count(const elf_object *object);
uintptr_t elf_address(const elf_object *object, const Elf64_Sym *symbol);

/* From now on the loader and dlsym() give `address` for the symbol and for its other versions that
 * are the same function. They get the STT_ `type`. */
bool elf_redirect(const elf_object *object, Elf64_Sym *symbol, uintptr_t address, int type);

/* Rewrites the addresses that the loader has already bound. `replace` gives 0 for those to keep.
 * Returns whether all could be written. */
bool elf_rebind(const elf_object *object, uintptr_t (*replace)(uintptr_t address));
/* Whether the object takes from another a symbol whose name `matches`. */
bool elf_imports(const elf_object *object, bool (*matches)(const char *name));

#endif
