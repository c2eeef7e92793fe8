#include "tracer/calls.h"

#include <dlfcn.h>
#include <errno.h>
#include <unistd.h>

#include "tracer/environment.h"
#include "tracer/functions.h"
#include "tracer/graphs.h"
#include "tracer/modules.h"
#include "tracer/record.h"
#include "tracer/recorder.h"
#include "tracer/stubs.h"

enum { SMALL_SYMBOL_TABLE = 2048, MOST_DEVICES = 64 };

typedef struct {
    uintptr_t target; /* 0 in a free slot */
    const vendor_function *function;
    const char *name;
    const Elf64_Sym *symbol;
    uintptr_t base;
    int module;
    uint64_t recorded; /* bit n: a call on device n has succeeded and is in the record */
} hook;

static hook hooks[STUB_COUNT];
static size_t hook_count;
static bool missed;
static int (*real_dladdr)(const void *, Dl_info *);
static int process_device = -1;

/* A preload's thread-local data is laid out with the program's, and takes no spare room. */
static __thread struct {
    uintptr_t outer_frame; /* of the followed call that this thread is in */
    int device;
    bool has_device;
} thread __attribute__((tls_model("initial-exec")));

/* ---- hooking ---- */

static uintptr_t stub_of(const hook *entry)
{
    return (uintptr_t)stubs + (size_t)(entry - hooks) * STUB_SIZE;
}

static void hook_symbol(const elf_object *object, int module, Elf64_Sym *symbol,
                        const vendor_function *function)
{
    hook *entry = hooks;
    while (entry < hooks + hook_count && entry->target)
        entry++;
    if (entry == hooks + STUB_COUNT) {
        calls_missed("too-many");
        return;
    }
    hook_count += entry == hooks + hook_count;
    *entry = (hook){.target = elf_address(object, symbol),
                    .function = function,
                    .name = object->names + symbol->st_name,
                    .symbol = symbol,
                    .base = object->info->dlpi_addr,
                    .module = module};
    if (!elf_redirect(object, symbol, stub_of(entry), STT_FUNC)) {
        entry->target = 0;
        calls_missed("refused");
    }
}

static unsigned hook_by_pattern(const elf_object *object, int module)
{
    unsigned exports = 0;
    size_t count = elf_symbol_count(object);
    if (count > SMALL_SYMBOL_TABLE &&
        !functions_operator_file(text_basename(object->info->dlpi_name)))
        return 0;
    for (size_t i = 1; i < count; i++) {
        Elf64_Sym *symbol = &object->symbols[i];
        const vendor_function *function =
            elf_defines_function(symbol) ? functions_match(object->names + symbol->st_name) : NULL;
        if (function) {
            hook_symbol(object, module, symbol, function);
            exports |= function->family;
        }
    }
    return exports;
}

/* Programs find their vendor's installation by asking which file a function is in. */
static int dladdr_past_stubs(const void *address, Dl_info *info)
{
    size_t index = ((uintptr_t)address - (uintptr_t)stubs) / STUB_SIZE;
    const hook *entry =
        index < STUB_COUNT && stub_of(&hooks[index]) == (uintptr_t)address ? &hooks[index] : NULL;
    int found = real_dladdr(entry ? (const void *)entry->target : address, info);
    if (found && entry) {
        info->dli_sname = entry->name;
        info->dli_saddr = (void *)address;
    }
    return found;
}

/* Before glibc 2.34 these are libdl's, which need not be loaded, so the recorder may not export
 * them. dlmopen() gets a stub, which leaves it the caller's address and so the caller's RUNPATH. */
static void hook_loader(const elf_object *object, int module)
{
    static const vendor_function new_namespace = {.role = ROLE_NAMESPACE};
    const char *file = text_basename(object->info->dlpi_name);
    if (!text_starts_with(file, "libc.so") && !text_starts_with(file, "libdl.so"))
        return;
    Elf64_Sym *symbol = elf_find(object, "dlmopen");
    if (symbol)
        hook_symbol(object, module, symbol, &new_namespace);
    symbol = elf_find(object, "dladdr");
    if (!symbol)
        return;
    real_dladdr = (__typeof__(real_dladdr))elf_address(object, symbol);
    elf_redirect(object, symbol, (uintptr_t)dladdr_past_stubs, STT_FUNC);
}

unsigned calls_hook(const elf_object *object, int module)
{
    hook_loader(object, module);
    unsigned exports = hook_by_pattern(object, module);
    for (size_t i = 0; i < vendor_function_count; i++) {
        Elf64_Sym *symbol = elf_find(object, vendor_functions[i].name);
        if (symbol)
            hook_symbol(object, module, symbol, &vendor_functions[i]);
        if (symbol && vendor_functions[i].telltale)
            exports |= vendor_functions[i].family;
    }
    return exports;
}

bool calls_any_vendor_hooked(void)
{
    for (size_t i = 0; i < hook_count; i++)
        if (hooks[i].function->family)
            return true;
    return false;
}

uintptr_t calls_stub_for(uintptr_t function)
{
    if (function && function == (uintptr_t)real_dladdr)
        return (uintptr_t)dladdr_past_stubs;
    for (size_t i = 0; function && i < hook_count; i++)
        if (hooks[i].target == function)
            return stub_of(&hooks[i]);
    return 0;
}

bool calls_still_hooked(int module)
{
    for (const hook *entry = hooks; entry < hooks + hook_count; entry++)
        if (entry->target && entry->module == module)
            return entry->base + entry->symbol->st_value == stub_of(entry);
    return true;
}

void calls_forget(int module)
{
    for (hook *entry = hooks; entry < hooks + hook_count; entry++)
        if (entry->target && entry->module == module)
            entry->target = 0;
}

void calls_missed(const char *reason)
{
    if (missed)
        return;
    missed = true;
    line_word(record_begin("missed"), reason);
    record_commit();
}

/* Makes the next call of each function worth recording again. */
static void forget_recorded(void)
{
    for (size_t i = 0; i < hook_count; i++)
        STORE(hooks[i].recorded, 0);
}

void calls_after_fork(void)
{
    forget_recorded();
    graphs_forget();
}

/* ---- a call ---- */

static const char *const role_words[] = {
    [ROLE_OPERATION] = "operation", [ROLE_PREPARE] = "prepare",   [ROLE_CREATE] = "create",
    [ROLE_CREATE_ALL] = "create",   [ROLE_SELECT] = "select",     [ROLE_SELECT_NEW] = "select",
    [ROLE_RELEASE] = "release",     [ROLE_ALLOCATE] = "allocate", [ROLE_CAPTURE] = "capture",
    [ROLE_RUN] = "execute",         [ROLE_LAUNCH] = "execute",    [ROLE_FUSED] = "fused",
    [ROLE_OPAQUE_GRAPHS] = "opaque"};

static int device_of(const stub_frame *frame, function_role role)
{
    if (role == ROLE_SELECT || role == ROLE_RELEASE)
        return (int)frame->arguments[0];
    if (role == ROLE_SELECT_NEW)
        return (int)frame->arguments[1];
    return thread.has_device ? thread.device : LOAD(process_device);
}

static uint64_t device_bit(int device)
{
    return (uint64_t)1 << ((unsigned)device % MOST_DEVICES);
}

static bool is_recorded_each_time(function_role role)
{
    return role == ROLE_CREATE || role == ROLE_CREATE_ALL || role == ROLE_RELEASE;
}

static void write_call(const stub_frame *frame, const hook *entry, int device)
{
    const vendor_function *function = entry->function;
    bool has_rank = function->role == ROLE_CREATE && function->argument >= 0;
    line *out = record_begin("call");
    line_number(out, (int64_t)frame->ticket);
    line_word(out, role_words[function->role]);
    line_word(out, entry->name);
    line_number(out, modules_locate(frame->caller).module);
    line_number(out, device);
    line_number(out, has_rank ? (int)frame->arguments[function->argument] : -1);
    record_commit();
}

/* NULL for an argument that points nowhere: the library may refuse it, or never look. */
static const int32_t *pointer_argument(const stub_frame *frame, size_t index)
{
    const int32_t *pointer = (const int32_t *)frame->arguments[index];
    return system_is_mapped(pointer) ? pointer : NULL;
}

static bool record_entry(const stub_frame *frame, const hook *entry)
{
    function_role role = entry->function->role;
    lock_state state;
    if (!role_words[role] || LOAD(entry->recorded) & device_bit(frame->device) ||
        !recorder_lock(&state))
        return false;
    environment_check();
    const int32_t *devices = role == ROLE_CREATE_ALL ? pointer_argument(frame, 1) : NULL;
    uint32_t count = devices ? (uint32_t)frame->arguments[0] : 0;
    if (count > MOST_DEVICES || (count && !system_is_mapped(&devices[count - 1])))
        count = 0;
    if (!count)
        write_call(frame, entry, frame->device);
    for (uint32_t i = 0; i < count; i++)
        write_call(frame, entry, devices[i]);
    lock_release(state);
    return true;
}

/* What a library does to serve a call, such as HCCL's own allocations, is not the job's doing. */
static bool is_internal(const stub_frame *frame)
{
    return (uintptr_t)frame < thread.outer_frame || modules_locate(frame->caller).vendor;
}

static void graph_started(const stub_frame *frame, const vendor_function *function)
{
    if (function->role == ROLE_LAUNCH)
        graphs_start(frame->device, frame->arguments[function->argument], frame->arguments[0]);
    else if (function->role == ROLE_RUN)
        graphs_start(frame->device, (uintptr_t)frame, frame->arguments[0]);
}

/* Another namespace gets a libc of its own and no preload, so nothing in it is seen. */
static void note_namespace(const stub_frame *frame, hook *entry)
{
    static uint64_t last_file;
    const char *file = (const char *)frame->arguments[1];
    lock_state state;
    if ((Lmid_t)frame->arguments[0] == LM_ID_BASE || !file || !recorder_lock(&state))
        return;
    bool missing = *file != '$' && text_basename(file) != file && !system_may(file, F_OK);
    if (!missing && (!entry->recorded || last_file != text_hash(file))) {
        entry->recorded = 1;
        last_file = text_hash(file);
        line *out = record_begin("untraced");
        line_word(out, "namespace");
        line_word(out, text_basename(file));
        record_commit();
    }
    lock_release(state);
}

bool calls_enter(stub_frame *frame)
{
    hook *entry = &hooks[frame->index];
    function_role role = entry->function->role;
    frame->target = entry->target;
    if (is_internal(frame))
        return false;
    if (role == ROLE_NAMESPACE) {
        note_namespace(frame, entry);
        return false;
    }

    int error = errno;
    bool follow = role != ROLE_FUSED && role != ROLE_OPAQUE_GRAPHS;
    frame->device = device_of(frame, role);
    frame->ticket = record_call_entered(entry->name, follow);
    frame->recorded = record_entry(frame, entry);
    graph_started(frame, entry->function);
    if (follow)
        thread.outer_frame = (uintptr_t)frame;
    else
        __atomic_fetch_or(&entry->recorded, device_bit(frame->device), __ATOMIC_RELAXED);
    errno = error;
    return follow;
}

static void record_return(const stub_frame *frame, hook *entry)
{
    lock_state state;
    if (!recorder_lock(&state))
        return;
    line *out = record_begin("return");
    line_number(out, (int64_t)frame->ticket);
    line_number(out, (int)frame->result);
    record_commit();
    if (entry->function->role == ROLE_RELEASE)
        forget_recorded();
    else if ((int)frame->result == 0 && !is_recorded_each_time(entry->function->role))
        STORE(entry->recorded, entry->recorded | device_bit(frame->device));
    lock_release(state);
}

static void record_version(const stub_frame *frame, hook *entry)
{
    lock_state state;
    const int32_t *version = LOAD(entry->recorded) ? NULL : pointer_argument(frame, 0);
    if (!version || !recorder_lock(&state))
        return;
    STORE(entry->recorded, 1);
    line *out = record_begin("version");
    line_number(out, entry->module);
    line_number(out, *version);
    record_commit();
    lock_release(state);
}

static void note_success(const stub_frame *frame, hook *entry)
{
    switch (entry->function->role) {
    case ROLE_SELECT:
    case ROLE_SELECT_NEW:
        thread.device = frame->device;
        thread.has_device = true;
        STORE(process_device, frame->device);
        break;
    case ROLE_VERSION:
        record_version(frame, entry);
        break;
    case ROLE_WAIT_STREAM:
        graphs_finish_stream(frame->arguments[0]);
        break;
    case ROLE_WAIT_DEVICE:
    case ROLE_RELEASE:
        graphs_finish_device(frame->device);
        break;
    default:
        break;
    }
}

void calls_leave(stub_frame *frame)
{
    int error = errno;
    hook *entry = &hooks[frame->index];
    thread.outer_frame = 0;
    record_call_returned(frame->ticket);
    if (frame->recorded)
        record_return(frame, entry);
    if (entry->function->role == ROLE_RUN)
        graphs_finish_stream((uintptr_t)frame);
    if ((int)frame->result == 0)
        note_success(frame, entry);
    errno = error;
}
