/* The config.json of a Hugging Face model in a local folder. */
#include "base/json.h"

#include "sources/command/files.h"
#include "sources/command/frameworks.h"

static int64_t heads_in(json_object *config)
{
    json_object *member = NULL;
    /* A multimodal model keeps its language model's sizes apart. */
    if (json_object_object_get_ex(config, "text_config", &member))
        config = member;
    if (!json_object_object_get_ex(config, "num_attention_heads", &member) ||
        !json_object_is_type(member, json_type_int))
        return 0;
    return json_object_get_int(member);
}

void cg_model_read(cg_walk *walk, const cg_word *model)
{
    cg_bytes content = {0};
    const char *path = walk->world ? cg_walk_read_file(walk, model, "config.json", &content) : NULL;
    if (!path)
        return;
    json_object *config = cg_json_parse_owned(walk->world->arena, content.data, content.size, NULL);
    int64_t heads = heads_in(config);
    json_object_put(config);
    cg_origin origin = {CG_FROM_FILE, model->where, "the model's config.json"};
    if (heads > 0)
        cg_count_put(walk->job, "job.attention_heads", (cg_count){heads, model->assumed, origin});
}
