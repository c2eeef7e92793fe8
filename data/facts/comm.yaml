# Gathered ranks, communicators and probes.
schema: 1
fact_types:
  - {name: job.bridged, type: bool, fallback: "false", help: Whether a bridge such as FlagCX joins the job's platforms.}
  - {name: source.roll, type: bool, fallback: "false", internal: true, help: Every rank was asked for its snapshot.}
  - {name: source.probe, type: bool, fallback: "false", internal: true, help: The job is a probe.}
  - {name: probe.collectives, type: bool, internal: true, help: The probe could run collectives.}
  - {name: comm.allocated_first, type: bool, fallback: "false", internal: true, help: The process allocated device memory before its first communicator.}
