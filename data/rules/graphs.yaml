schema: 1
rules:
  - id: graph-register-default
    severity: warning
    summary: a pipeline-only TensorRT-LLM model makes NCCL cache graph registration as on
    needs: job
    applies: &graphs job.framework == "trtllm" and platform == "cuda" and job.graphs
    when: >-
      job.pp > 1 and job.tp == 1 and job.cp == 1 and not set(env.NCCL_GRAPH_REGISTER) and
      not (known(job.framework_version) and job.framework_version >= "1.4.0")
    variable: NCCL_GRAPH_REGISTER
    message: NCCL will cache NCCL_GRAPH_REGISTER=1 at the first capture, and a later model in these workers can hang
    cases:
      - when: server.one_model
        severity: note
        message: NCCL will cache NCCL_GRAPH_REGISTER=1 at the first capture; that is harmless while these workers serve one model
    why: >-
      Before 1.4.0, TensorRT-LLM defaults the variable to 0 for its tensor-parallel communicators
      but not for the pipeline one. NCCL reads it once, at the first graph capture, so the 0 that a
      later model sets in the same process comes too late.
    fix: export NCCL_GRAPH_REGISTER=0 before the workers start
    source: &fix https://github.com/NVIDIA/TensorRT-LLM/pull/20805
    fires: commguard check --no-host --set platform=cuda -- trtllm-bench --model MODEL throughput --pp 4
    quiet: NCCL_GRAPH_REGISTER=0 commguard check --no-host --set platform=cuda -- trtllm-bench --model MODEL throughput --pp 4

  - id: graph-register-enabled
    severity: warning
    summary: graph registration is on for a TensorRT-LLM job of several ranks
    needs: job
    applies: *graphs
    when: >-
      set(env.NCCL_GRAPH_REGISTER) and parsed.NCCL_GRAPH_REGISTER != 0 and
      (job.tp > 1 or job.pp > 1 or job.cp > 1 or job.world_size > 1)
    variable: NCCL_GRAPH_REGISTER
    message: NCCL_GRAPH_REGISTER={env.NCCL_GRAPH_REGISTER} can hang TensorRT-LLM at its first graph capture
    why: TensorRT-LLM turns registration off to avoid that hang, but it honours a value that is set.
    fix: export NCCL_GRAPH_REGISTER=0
    source: *fix
    fires: NCCL_GRAPH_REGISTER=1 commguard check --no-host --set platform=cuda -- trtllm-serve MODEL --tp_size 2
    quiet: NCCL_GRAPH_REGISTER=1 commguard check --no-host --set platform=cuda -- trtllm-serve MODEL
