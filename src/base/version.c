#include "base/version.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

#include "base/arena.h"

/* A version is a row of parts, each a stage and a number, filled up with release 0. So 24.1.rc2
 * comes before 24.1.0 at its third part, and 1.4.0rc1 before 1.4.0 at its fourth. */
typedef enum { DEV, TEST, ALPHA, BETA, CANDIDATE, RELEASE } stage;

typedef struct {
    stage stage;
    uint64_t number;
} part;

/* Steps over a stage's name, where one stands here. ".b033" is a build and not a beta. */
static bool read_stage(const char **cursor, bool after_dot, stage *found)
{
    static const struct {
        const char *name;
        stage stage;
    } names[] = {{"dev", DEV},      {"alpha", ALPHA}, {"beta", BETA}, {"rc", CANDIDATE},
                 {"post", RELEASE}, {"t", TEST},      {"a", ALPHA},   {"b", BETA}};
    for (size_t i = 0; i < CG_COUNT(names); i++) {
        size_t size = strlen(names[i].name);
        if (strncasecmp(*cursor, names[i].name, size) != 0 ||
            isalpha((unsigned char)(*cursor)[size]))
            continue;
        if (after_dot && strcmp(names[i].name, "b") == 0)
            return false;
        *cursor += size + ((*cursor)[size] == '.' && isdigit((unsigned char)(*cursor)[size + 1]));
        *found = names[i].stage;
        return true;
    }
    return false;
}

/* Takes the next part. At the end, or at a build suffix, the cursor becomes NULL. */
static part next_part(const char **cursor)
{
    part next = {.stage = RELEASE};
    const char *at = *cursor;
    if (!at)
        return next;
    bool after_dot = *at == '.';
    at += after_dot;
    if (!isdigit((unsigned char)*at) && !read_stage(&at, after_dot, &next.stage)) {
        *cursor = NULL;
        return next;
    }
    for (; isdigit((unsigned char)*at); at++)
        if (next.number < UINT32_MAX)
            next.number = next.number * 10 + (uint64_t)(*at - '0');
    *cursor = at;
    return next;
}

static const char *without_v(const char *text)
{
    return text + (*text == 'v' || *text == 'V');
}

bool cg_version_valid(const char *text)
{
    text = without_v(text);
    if (!isdigit((unsigned char)*text))
        return false;
    for (; *text; text++)
        if (!isalnum((unsigned char)*text) && !strchr(".-+_~", *text))
            return false;
    return true;
}

int cg_version_compare(const char *a, const char *b)
{
    a = without_v(a);
    b = without_v(b);
    while (a || b) {
        part left = next_part(&a);
        part right = next_part(&b);
        if (left.stage != right.stage)
            return left.stage < right.stage ? -1 : 1;
        if (left.number != right.number)
            return left.number < right.number ? -1 : 1;
    }
    return 0;
}
