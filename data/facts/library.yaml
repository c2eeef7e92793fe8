schema: 1
fact_types:
  - {name: nccl.version, type: version, help: The version of the NCCL or RCCL library that the job loads.}
  - {name: nccl.path, type: text, help: The libnccl or librccl file that the job loads. State it where the search picks another.}
  - {name: nccl.rccl_conf, type: bool, fallback: "false", internal: true, help: The subject is an rccl.conf that was given as a file.}
