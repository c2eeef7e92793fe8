# What `run` and the library give a variable that no source sets.
schema: 1
defaults:
  - variable: CUDA_DEVICE_MAX_CONNECTIONS
    value: "1"
    when: >-
      megatron.validates and platform == "cuda" and megatron.asserts_on_cuda and
      megatron.pipeline_backend != "ucc"
    reason: Megatron requires it for tensor and context parallelism before Blackwell
    source: https://github.com/NVIDIA/Megatron-LM/blob/d98e8a64dd/megatron/training/arguments.py

  - variable: CUDA_DEVICE_MAX_CONNECTIONS
    value: "1"
    when: >-
      megatron.validates and platform in ["ascend", "musa"] and megatron.asserts_unpatched and
      megatron.pipeline_backend != "ucc"
    reason: this platform ignores it, but a Megatron without the platform gate asserts on it
    source: https://github.com/flagos-ai/FlagScale/pull/1288

  - variable: NCCL_GRAPH_REGISTER
    value: "0"
    when: &graphs >-
      (comm.graphs or job.framework == "trtllm") and
      (not known(platform) or platform in ["cuda", "rocm", "hygon", "iluvatar", "cpu"])
    reason: NCCL keeps the value that it sees at the first graph capture, and 1 can hang a later one
    source: https://github.com/NVIDIA/TensorRT-LLM/pull/20805

  - variable: NCCL_RUNTIME_CONNECT
    value: "0"
    when: *graphs
    reason: ranks then connect when the communicator is created, and not inside a graph capture
    source: https://github.com/NVIDIA/TensorRT-LLM/pull/20805

  - variable: NCCL_GRAPH_REGISTER
    value: "0"
    when: >-
      job.framework == "megatron" and megatron.graphs == "transformer_engine" and
      "expandable_segments:True" in env.PYTORCH_CUDA_ALLOC_CONF and
      (megatron.newest or job.framework_version >= "0.16.0rc0")
    reason: Megatron requires it for Transformer Engine's graphs with expandable segments
    source: https://github.com/NVIDIA/Megatron-LM/blob/d98e8a64dd/megatron/training/arguments.py
