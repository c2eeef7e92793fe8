#include "sources/named_text.h"

#include <errno.h>
#include <string.h>

/* FlagScale's examples/MODEL/conf is three folders below the one in which its jobs start. */
enum { FOLDERS_ABOVE = 3 };

int cg_named_text_read(cg_world *world, const cg_subject *subject, const char *path,
                       cg_location named_at, size_t limit, cg_named_text *named)
{
    cg_arena *arena = world->arena;
    cg_named_file file;
    int status = cg_world_read_file(world, subject, path, limit, &file);
    const char *folder = named_at.file && *path != '/' ? cg_dirname(arena, named_at.file) : NULL;
    for (int i = 0; status == ENOENT && folder && i <= FOLDERS_ABOVE; i++) {
        status =
            cg_world_read_file(world, subject, cg_path_join(arena, folder, path), limit, &file);
        folder = cg_path_join(arena, folder, "..");
    }
    if (status)
        return status;
    named->file = file.start.file;
    named->text = cg_decode(arena, file.text, &named->encoding);
    if (file.start.line > 1) {
        size_t above = (size_t)file.start.line - 1;
        char *padded = cg_alloc(arena, above + named->text.size + 1);
        memset(padded, '\n', above);
        memcpy(padded + above, named->text.data, named->text.size);
        named->text = (cg_bytes){.data = padded, .size = above + named->text.size};
    }
    return 0;
}
