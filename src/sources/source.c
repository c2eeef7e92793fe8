#include "sources/source.h"

#include <errno.h>

#include "base/escape.h"

static const cg_record_kind written_file_records = {.name = "written file"};

typedef struct {
    const char *path;
    cg_named_file file;
} written_file;

cg_subject *cg_world_base(const cg_world *world)
{
    return world->host ? world->host : world->site;
}

cg_subject *cg_world_add_file(cg_world *world, const char *name)
{
    cg_subject *file = cg_subject_add(cg_world_base(world), CG_FILE);
    file->name = name;
    file->where = (cg_location){.file = name};
    return file;
}

cg_subject *cg_world_running_job(cg_world *world)
{
    if (!world->running_job) {
        world->running_job = cg_subject_add(cg_world_base(world), CG_JOB);
        world->running_job->name = "the running job";
    }
    return world->running_job;
}

bool cg_world_error(cg_world *world, cg_location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    cg_error error = {.message = cg_vformat(world->arena, format, arguments), .where = where};
    va_end(arguments);
    const cg_error *last =
        world->errors.count ? &world->errors.items[world->errors.count - 1] : NULL;
    if (!last || !cg_equal(cg_error_text(world->arena, last), cg_error_text(world->arena, &error)))
        CG_PUSH(world->arena, &world->errors, error);
    return false;
}

void cg_world_notice(cg_world *world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *notice = cg_vformat(world->arena, format, arguments);
    va_end(arguments);
    cg_texts_add_once(world->arena, &world->notices, notice);
}

void cg_world_keep_text(cg_world *world, const char *file, cg_bytes text)
{
    void *kept = cg_copy(world->arena, &text, sizeof text);
    *cg_map_slot(world->arena, &world->texts, file) = kept;
}

void cg_world_put_file(cg_subject *subject, const char *path, cg_named_file file)
{
    written_file record = {.path = path, .file = file};
    cg_record_add(subject, &written_file_records, cg_copy(subject->arena, &record, sizeof record));
}

static const char *without_dot(const char *path)
{
    return cg_starts_with(path, "./") ? path + 2 : path;
}

int cg_world_written_file(const cg_subject *subject, const char *path, cg_named_file *file)
{
    for (; subject; subject = subject->parent) {
        cg_records written = cg_records_of(subject, &written_file_records);
        for (size_t i = written.count; i-- > 0;) {
            const written_file *record = written.items[i];
            if (!cg_equal(without_dot(record->path), without_dot(path)))
                continue;
            *file = record->file;
            return file->text.data ? 0 : ENODATA;
        }
    }
    return ENOENT;
}

int cg_world_read_file(cg_world *world, const cg_subject *subject, const char *path, size_t limit,
                       cg_named_file *file)
{
    int failure = cg_world_written_file(subject, path, file);
    if (failure != ENOENT)
        return failure;
    file->start = (cg_location){.file = path, .line = 1};
    failure = cg_file_read(world->arena, path, limit, &file->text);
    if (!failure)
        cg_world_keep_text(world, path, cg_decode(world->arena, file->text, NULL));
    return failure;
}
