schema: 1
fact_types:
  - {name: trace.allocated_first, type: bool, fallback: "false", internal: true, help: A traced process allocated device memory before its first communicator.}
