/* TensorRT-LLM's options YAML among the FILEs. */
#include "sources/manifest/trtllm.h"

#include "sources/manifest/manifest.h"

static bool has_own_key(const cg_input *input)
{
    static const char *const keys[] = {
        "cuda_graph_config",        "kv_cache_config",           "enable_attention_dp",
        "moe_expert_parallel_size", "pytorch_backend_config",    "moe_config",
        "cache_transceiver_config", "disable_overlap_scheduler", "print_iter_log",
        "env_overrides",            "allreduce_strategy",        "use_cuda_graph",
    };
    for (size_t i = 0; i < CG_COUNT(keys); i++) {
        if (cg_input_has_top_key(input, keys[i]))
            return true;
    }
    return false;
}

static cg_match recognise(const cg_input *input)
{
    if (!cg_input_may_be_yaml(input))
        return CG_MATCH_NONE;
    if (has_own_key(input))
        return CG_MATCH_LIKELY;
    /* Other engines' files use these names too. */
    bool sizes = cg_input_has_top_key(input, "tensor_parallel_size") ||
                 cg_input_has_top_key(input, "pipeline_parallel_size");
    return sizes ? CG_MATCH_FALLBACK : CG_MATCH_NONE;
}

static void read_options(cg_world *world, cg_input *input, void **state)
{
    (void)state;
    cg_trtllm_input_read(world, input, has_own_key(input));
}

const cg_reader cg_reader_trtllm = {
    .description = "TensorRT-LLM's options", .recognise = recognise, .read = read_options};
