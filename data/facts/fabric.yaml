schema: 1
fact_types:
  - {name: cuda.imex, type: bool, help: "Whether the job can open an IMEX channel, through which GPUs share memory across servers."}
  - name: cuda.nvlink_rack
    type: bool
    means: known(device) and device in ["GB200", "GB300"]
    help: The GPUs are of a model whose NVLink joins several servers.
