schema: 1
fact_types:
  - {name: nccl.version, type: version, help: The version of the NCCL or RCCL library that the job loads.}
