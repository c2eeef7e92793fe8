#include "tracer/elf.h"

#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

enum { VERSION_HIDDEN = 0x8000 };

/* The loader has made these absolute, but not where the dynamic section is read-only. */
static void *table_at(const elf_object *object, const Elf64_Dyn *entry)
{
    uintptr_t address = entry->d_un.d_ptr;
    bool absolute = address >= object->start && address < object->end;
    return (void *)(absolute ? address : address + object->info->dlpi_addr);
}

static void read_dynamic(elf_object *object, const Elf64_Dyn *entry)
{
    for (; entry->d_tag != DT_NULL; entry++) {
        void *table = table_at(object, entry);
        switch (entry->d_tag) {
        case DT_SYMTAB:
            object->symbols = table;
            break;
        case DT_STRTAB:
            object->names = table;
            break;
        case DT_VERSYM:
            object->versions = table;
            break;
        case DT_GNU_HASH:
            object->gnu_hash = table;
            break;
        case DT_HASH:
            object->sysv_hash = table;
            break;
        case DT_RELA:
        case DT_JMPREL:
            object->relocations[entry->d_tag == DT_JMPREL].items = table;
            break;
        case DT_RELASZ:
        case DT_PLTRELSZ:
            object->relocations[entry->d_tag == DT_PLTRELSZ].count =
                entry->d_un.d_val / sizeof(Elf64_Rela);
            break;
        default:
            break;
        }
    }
}

elf_object elf_open(const struct dl_phdr_info *info)
{
    elf_object object = {.info = info, .start = UINTPTR_MAX};
    const Elf64_Dyn *dynamic = NULL;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &info->dlpi_phdr[i];
        uintptr_t start = info->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_DYNAMIC)
            dynamic = (const Elf64_Dyn *)start;
        if (segment->p_type == PT_LOAD && start < object.start)
            object.start = start;
        if (segment->p_type == PT_LOAD && start + segment->p_memsz > object.end)
            object.end = start + segment->p_memsz;
    }
    if (dynamic)
        read_dynamic(&object, dynamic);
    if (!object.symbols || !object.names)
        object.gnu_hash = object.sysv_hash = NULL;
    return object;
}

/* ---- symbols ---- */

typedef struct {
    uint32_t bucket_count, first;
    const uint32_t *buckets, *chain;
} gnu_table;

static gnu_table gnu_table_of(const uint32_t *words)
{
    const uint32_t *buckets = words + 4 + (size_t)words[2] * 2;
    return (gnu_table){words[0], words[1], buckets, buckets + words[0]};
}

bool elf_defines_function(const Elf64_Sym *symbol)
{
    return symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC;
}

static bool is_named(const elf_object *object, size_t index, const char *name)
{
    return elf_defines_function(&object->symbols[index]) &&
           !(object->versions && object->versions[index] & VERSION_HIDDEN) &&
           strcmp(object->names + object->symbols[index].st_name, name) == 0;
}

static Elf64_Sym *find_gnu(const elf_object *object, const char *name)
{
    gnu_table table = gnu_table_of(object->gnu_hash);
    uint32_t hash = 5381;
    for (const char *at = name; *at; at++)
        hash = hash * 33 + (unsigned char)*at;
    uint32_t index = table.bucket_count ? table.buckets[hash % table.bucket_count] : 0;
    for (bool last = index == 0; !last; index++) {
        uint32_t link = table.chain[index - table.first];
        if ((link | 1) == (hash | 1) && is_named(object, index, name))
            return &object->symbols[index];
        last = link & 1;
    }
    return NULL;
}

static Elf64_Sym *find_sysv(const elf_object *object, const char *name)
{
    const uint32_t bucket_count = object->sysv_hash[0], *buckets = object->sysv_hash + 2;
    uint32_t hash = 0;
    for (const char *at = name; *at; at++) {
        hash = (hash << 4) + (unsigned char)*at;
        hash = (hash ^ ((hash >> 24) & 0xf0)) & 0x0fffffff;
    }
    uint32_t index = bucket_count ? buckets[hash % bucket_count] : 0;
    for (; index; index = buckets[bucket_count + index])
        if (is_named(object, index, name))
            return &object->symbols[index];
    return NULL;
}

Elf64_Sym *elf_find(const elf_object *object, const char *name)
{
    if (object->gnu_hash)
        return find_gnu(object, name);
    return object->sysv_hash ? find_sysv(object, name) : NULL;
}

size_t elf_symbol_count(const elf_object *object)
{
    if (!object->gnu_hash)
        return object->sysv_hash ? object->sysv_hash[1] : 0;
    gnu_table table = gnu_table_of(object->gnu_hash);
    uint32_t last = 0;
    for (uint32_t i = table.bucket_count; i > 0 && !last; i--)
        last = table.buckets[i - 1];
    if (!last)
        return table.first;
    while (!(table.chain[last - table.first] & 1))
        last++;
    return last + 1;
}

uintptr_t elf_address(const elf_object *object, const Elf64_Sym *symbol)
{
    return object->info->dlpi_addr + symbol->st_value;
}

bool elf_imports(const elf_object *object, bool (*matches)(const char *name))
{
    for (size_t i = 1, count = elf_symbol_count(object); i < count; i++)
        if (object->symbols[i].st_shndx == SHN_UNDEF &&
            matches(object->names + object->symbols[i].st_name))
            return true;
    return false;
}

/* ---- writing ---- */

/* As the loader leaves the page once the object is relocated. */
static int protection_at(const elf_object *object, uintptr_t address, uintptr_t page_mask)
{
    int protection = PROT_NONE;
    for (size_t i = 0; i < object->info->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &object->info->dlpi_phdr[i];
        uintptr_t start = object->info->dlpi_addr + segment->p_vaddr;
        uintptr_t end = start + segment->p_memsz;
        if (segment->p_type == PT_GNU_RELRO && address >= (start & page_mask) &&
            address < (end & page_mask))
            return PROT_READ;
        if (segment->p_type == PT_LOAD && address >= start && address < end)
            protection = PROT_READ | (segment->p_flags & PF_W ? PROT_WRITE : 0) |
                         (segment->p_flags & PF_X ? PROT_EXEC : 0);
    }
    return protection;
}

/* No right is taken from the page meanwhile, so a refusal leaves the job as it was. */
static bool write_word(const elf_object *object, void *place, uint64_t word)
{
    uintptr_t page_mask = -getauxval(AT_PAGESZ), page = (uintptr_t)place & page_mask;
    int protection = protection_at(object, (uintptr_t)place, page_mask);
    bool sealed = !(protection & PROT_WRITE);
    if (protection == PROT_NONE ||
        (sealed && syscall(SYS_mprotect, page, 1, protection | PROT_WRITE) != 0))
        return false;
    STORE(*(uint64_t *)place, word);
    if (sealed)
        syscall(SYS_mprotect, page, 1, protection);
    return true;
}

static bool redirect_one(const elf_object *object, Elf64_Sym *symbol, uintptr_t address, int type)
{
    uint64_t old_value = symbol->st_value;
    if (!write_word(object, &symbol->st_value, address - object->info->dlpi_addr))
        return false;
    if (type == ELF64_ST_TYPE(symbol->st_info))
        return true;
    union {
        Elf64_Sym symbol;
        uint64_t first_word;
    } changed = {.symbol = *symbol};
    changed.symbol.st_info = (unsigned char)ELF64_ST_INFO(ELF64_ST_BIND(symbol->st_info), type);
    if (write_word(object, symbol, changed.first_word))
        return true;
    write_word(object, &symbol->st_value, old_value);
    return false;
}

/* Versions of a name have one hash, and so lie in one run of the GNU table's chain. */
bool elf_redirect(const elf_object *object, Elf64_Sym *symbol, uintptr_t address, int type)
{
    size_t first = (size_t)(symbol - object->symbols), last = first;
    if (object->gnu_hash) {
        gnu_table table = gnu_table_of(object->gnu_hash);
        while (first > table.first && !(table.chain[first - 1 - table.first] & 1))
            first--;
        while (!(table.chain[last - table.first] & 1))
            last++;
    }
    for (Elf64_Sym *other = object->symbols + first; other <= object->symbols + last; other++)
        if (other != symbol && other->st_name == symbol->st_name &&
            other->st_value == symbol->st_value)
            redirect_one(object, other, address, type);
    return redirect_one(object, symbol, address, type);
}

bool elf_rebind(const elf_object *object, uintptr_t (*replace)(uintptr_t address))
{
    bool all = true;
    for (size_t table = 0; table < COUNT(object->relocations); table++) {
        for (size_t i = 0; i < object->relocations[table].count; i++) {
            const Elf64_Rela *relocation = &object->relocations[table].items[i];
            size_t symbol = ELF64_R_SYM(relocation->r_info);
            uintptr_t place = object->info->dlpi_addr + relocation->r_offset;
            if (!symbol || place % sizeof(uintptr_t) != 0 ||
                ELF64_ST_TYPE(object->symbols[symbol].st_info) == STT_OBJECT)
                continue;
            uintptr_t address = replace(*(const uintptr_t *)place);
            if (address)
                all &= write_word(object, (void *)place, address);
        }
    }
    return all;
}
