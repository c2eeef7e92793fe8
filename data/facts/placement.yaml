# Where a job runs. Profiles in a site file are matched on these.
schema: 1
fact_types:
  - {name: host.name, type: text, help: The host's name.}
  - {name: slurm.partition, type: text-list, help: The Slurm partitions that the job asks for.}
  - {name: slurm.constraint, type: text-list, help: The node features that the job asks Slurm for.}
  - {name: kubernetes.resources, type: text-list, help: The resource names that the container asks for.}
  - {name: kubernetes.node_selector, type: text-list, help: "The pod's node selector, as KEY=VALUE items."}
