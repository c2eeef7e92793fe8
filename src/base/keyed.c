#include "base/keyed.h"

#include <string.h>
#include <strings.h>

static const char *unquoted(cg_arena *arena, const char *value)
{
    size_t size = strlen(value);
    bool quoted = size > 1 && strchr("\"'", *value) && value[size - 1] == *value;
    return quoted ? cg_strndup(arena, value + 1, size - 2) : value;
}

const char *cg_keyed_value(cg_arena *arena, const char *text, const char *key, char separator)
{
    size_t size = strlen(key);
    for (const char *line = text; line && *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n\xef\xbb\xbf"); /* blanks, and a byte-order mark */
        if (strncasecmp(line, key, size) != 0)
            continue;
        const char *rest = line + size + strspn(line + size, " \t");
        if (*rest++ == separator)
            return unquoted(arena, cg_trim(arena, cg_strndup(arena, rest, strcspn(rest, "\r\n"))));
    }
    return NULL;
}
