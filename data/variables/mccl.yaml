# MCCL is closed, so its values are not judged. These names are in public launch scripts; any other
# NCCL name with this prefix counts as read too.
schema: 1
variables:
  - {name: MCCL_ALGOS, library: mccl, type: text, help: "The algorithms to use, as a number (Moore Threads)."}
  - {name: MCCL_BUFFSIZE, library: mccl, type: text, help: Bytes of buffer between each pair of devices.}
  - {name: MCCL_CHECK_POINTERS, library: mccl, type: text, help: Whether each call's pointers are verified.}
  - {name: MCCL_DEBUG, library: mccl, type: text, agree: free, help: How much is logged.}
  - {name: MCCL_IB_DISABLE, library: mccl, type: text, help: Turns the RDMA transport off.}
  - {name: MCCL_IB_GID_INDEX, library: mccl, type: text, agree: free, help: The entry of the GID table that RoCE uses.}
  - {name: MCCL_IB_HCA, library: mccl, type: text, agree: free, help: The RDMA adapters to use.}
  - {name: MCCL_IB_TC, library: mccl, type: text, role: traffic-class, help: The RDMA traffic class.}
  - {name: MCCL_LIMIT_RING_LL_THREADTHRESHOLDS, library: mccl, type: text}
  - {name: MCCL_MAX_NCHANNELS, library: mccl, type: text, help: The most channels that collectives use.}
  - {name: MCCL_MIN_NCHANNELS, library: mccl, type: text, help: The fewest channels that collectives use.}
  - {name: MCCL_NET_SHARED_BUFFERS, library: mccl, type: text}
  - {name: MCCL_P2P_DISABLE, library: mccl, type: text, help: Turns direct transfers between devices off.}
  - {name: MCCL_P2P_LEVEL, library: mccl, type: text, help: How far apart two devices may be for direct transfers.}
  - {name: MCCL_PCIE_BUFFER_MODE, library: mccl, type: text}
  - {name: MCCL_PROTOS, library: mccl, type: text, help: "The protocols to use, as a number (Moore Threads)."}
  - {name: MCCL_SOCKET_IFNAME, library: mccl, type: text, agree: free, role: interface,
     help: The network interfaces for start-up.}
