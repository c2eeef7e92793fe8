/* Building json-c trees whose text is always valid UTF-8, with out-of-memory sent to the arena. */
#ifndef CG_BASE_JSON_H
#define CG_BASE_JSON_H

#include <json-c/json.h>

#include "base/text.h"

/* An object that is freed with the arena. */
json_object *cg_json_root(cg_arena *arena);

/* Each adds a member to an object, or an item to an array where `key` is NULL. */
json_object *cg_json_object(cg_arena *arena, json_object *parent, const char *key);
json_object *cg_json_array(cg_arena *arena, json_object *parent, const char *key);
void cg_json_int(cg_arena *arena, json_object *parent, const char *key, int64_t number);
void cg_json_real(cg_arena *arena, json_object *parent, const char *key, double number);
void cg_json_bool(cg_arena *arena, json_object *parent, const char *key, bool truth);
/* NULL text is JSON's null. */
void cg_json_text(cg_arena *arena, json_object *parent, const char *key, const char *text);
void cg_json_texts(cg_arena *arena, json_object *parent, const char *key, cg_texts texts);
void cg_json_numbers(cg_arena *arena, json_object *parent, const char *key, cg_numbers numbers);

/* The document with a final newline, on one line unless `pretty`. */
const char *cg_json_render(cg_arena *arena, json_object *root, bool pretty);

#endif
