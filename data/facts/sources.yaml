# Which sources a subject has. A rule that is about one says so in `applies`.
schema: 1
fact_types:
  - {name: source.host, type: bool, fallback: "false", internal: true, help: "The host was read, live or from a sysroot."}
  - {name: source.file, type: bool, fallback: "false", internal: true, help: The subject comes from a launch file.}
  - {name: source.snapshot, type: bool, fallback: "false", internal: true, help: The subject comes from a snapshot.}
  - {name: source.trace, type: bool, fallback: "false", internal: true, help: The subject comes from a trace.}
  - {name: source.log, type: bool, fallback: "false", internal: true, help: The subject comes from a log.}
  - {name: source.ranks, type: bool, fallback: "false", internal: true, help: The job has ranks or hosts to compare.}
