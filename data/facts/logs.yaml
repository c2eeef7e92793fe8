# What logs show. data/log-lines.yaml says which line gives which.
schema: 1
fact_types:
  - {name: nccl.network, type: text, help: "The network that the library chose, such as IB or Socket."}
  - {name: nccl.interface, type: text, help: The interface over which the library started up.}
  - {name: nccl.adapters, type: text, help: "The RDMA adapters that the library chose, as it lists them."}
  - {name: nccl.local_transport, type: text, help: "The first transport that the library chose within a node: P2P or SHM."}
  - {name: mccl.version, type: version, help: The version of the MCCL library that the job loads.}
  - {name: log.hosts, type: int, internal: true, help: How many hosts the library's lines name.}
  - name: log.read
    <<: &seen {type: bool, fallback: "false", internal: true}
    help: Logs of this job were read.
  - {<<: *seen, name: log.versions_differ, help: The processes logged different versions of the library.}
  - {<<: *seen, name: log.networks_differ, help: The processes chose different networks.}
  - {<<: *seen, name: log.one_node, help: A communicator lay within one node.}
  - {<<: *seen, name: log.socket_traffic, help: A channel carries its data over sockets.}
  - {<<: *seen, name: log.local_interface, help: The library chose or dialled loopback or a container bridge.}
  - {<<: *seen, name: log.ib_absent, help: The library found no usable RDMA adapter.}
  - {<<: *seen, name: log.ib_unopened, help: The library found an RDMA adapter and could not open it.}
  - {<<: *seen, name: log.verbs_absent, help: libibverbs could not be loaded.}
  - {<<: *seen, name: log.plugin_failed, help: A network plugin was loaded and could not start.}
  - {<<: *seen, name: log.roce, help: The adapters run RoCE.}
  - {<<: *seen, name: log.gloo_filter, help: Gloo was given an interface filter in NCCL's syntax.}
  - {<<: *seen, name: log.gloo_loopback, help: Gloo announced a loopback address.}
  - {<<: *seen, name: log.hang, help: Something waited until it timed out or was ended.}
  - {<<: *seen, name: log.first_collective, help: The collective that timed out was the first of its group.}
  - {<<: *seen, name: log.tensorrt_llm, help: The job runs TensorRT-LLM.}
