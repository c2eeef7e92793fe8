/* Evaluates any text as a shell script, and reads it as a .env file. */
#include "sources/dotenv/dotenv.h"
#include "sources/script/script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cg_arena arena = {0};
    char *text = cg_alloc(&arena, size + 1);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)data[i];
    cg_world world = {.arena = &arena, .site = cg_subject_root(&arena)};
    cg_input script = {.name = "/nonexistent/job.sh",
                       .fd = -1,
                       .head = {.data = text, .size = size},
                       .whole = true};
    script.sample = cg_decode(&arena, script.head, &script.encoding);
    cg_input dotenv = script;
    cg_script_recognise(&script);
    cg_script_read(&world, &script);
    cg_dotenv_recognise(&dotenv);
    cg_dotenv_read(&world, &dotenv);
    cg_arena_release(&arena);
    return 0;
}
