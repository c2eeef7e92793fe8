# InfiniBand, RoCE and EFA.
# docs/logs.md describes the fields of a signature.
schema: 1
rules:
  - id: log-ib-retry-exceeded
    <<: &signature {severity: error, scope: job, applies: log.read, check: log_signature}
    summary: an RDMA peer did not answer (completion status 12)
    lines:
      - text: 'Got completion '
        pattern: 'Got completion .*(?:error |status=)(?:12\b|IBV_WC_RETRY_EXC_ERR)'
    why: The adapter sent a packet until its retries ran out, and no acknowledgement came.
    causes:
      - text: the GID index picks an address that the other nodes cannot reach
        likely: set(env.NCCL_IB_GID_INDEX) and log.roce
        fix: >-
          unset NCCL_IB_GID_INDEX on NCCL 2.21 or later, or set it to the RoCE v2 entry of show_gids
      - text: the two adapters are on networks that are not joined, as rails often are
        likely: log.roce
      - text: the peer exited, or its link went down during the run
    tell-apart: ib_write_bw -d ADAPTER between the two hosts that the line names; ibstat on both
    fix: list only adapters that reach each other in NCCL_IB_HCA, and have the link checked
    source:
      - https://github.com/NVIDIA/nccl/issues/426
      - https://github.com/NVIDIA/nccl/issues/1664
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/networking_troubleshooting.rst
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN NET/IB: Got completion from peer 10.0.0.5<4000>
      with status=12 opcode=0 len=0 vendor err 129"
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL INFO NET/IB : Using [0]mlx5_0:1/RoCE [RO]; OOB
      eth0:10.0.0.4<0>"

  - id: log-ib-protection
    <<: *signature
    summary: an adapter could not reach GPU memory
    lines:
      - text: 'Got completion '
        pattern: 'Got completion .*(?:error |status=)(?:(?:4|10|11)\b|IBV_WC_(?:LOC_PROT|REM_ACCESS|REM_OP)_ERR)'
    why: GPUDirect RDMA sends PCIe traffic straight from the adapter to the GPU.
    causes:
      - text: ACS on a PCIe switch, or the IOMMU, redirects that traffic
      - text: the server's firmware is out of date
    tell-apart: sudo lspci -vvv | grep ACSCtl, where SrcValid+ means that ACS is on
    fix: turn ACS off on bare metal; in a virtual machine, turn ATS on in the adapters
    source:
      - https://github.com/NVIDIA/nccl/issues/928
      - https://github.com/NVIDIA/nccl/issues/214
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/gpu_troubleshooting.rst
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN NET/IB : Got completion with error 4, opcode 0,
      len 0, vendor err 81"
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL INFO Channel 00/0 : 0[0] -> 8[0] [send] via
      NET/IB/0/GDRDMA"

  - id: log-ib-flushed
    <<: *signature
    summary: an RDMA request was dropped because its connection had already failed
    lines:
      - text: 'Got completion '
        pattern: 'Got completion .*(?:error |status=)(?:5\b|IBV_WC_WR_FLUSH_ERR)'
        kind: symptom
    why: Once a queue pair is in error, every request on it ends with status 5.
    causes:
      - text: an earlier error on this connection, perhaps logged by the peer
      - text: ACS, or old server firmware, breaks GPUDirect RDMA
    tell-apart: >-
      grep 'Got completion' in all ranks' logs for another status; sudo lspci -vvv | grep ACSCtl
    fix: give commguard the logs of all ranks; with no earlier error, check ACS and the firmware
    source:
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/transport/net_ib/p2p.cc
      - https://github.com/NVIDIA/nccl/issues/1353
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN NET/IB: Got completion from peer 10.0.0.5<4000>
      with status=5 opcode=0 len=0 vendor err 249"
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL INFO NET/IB : Using [0]mlx5_0:1/IB ; OOB
      ib0:10.0.0.4<0>"

  - id: log-ib-unreachable
    <<: *signature
    summary: an adapter has no route to its peer's adapter
    lines:
      - text: 'ibv_modify_qp failed'
        pattern: 'ibv_modify_qp failed.*(?:timed out|unreachable|No route)'
    why: >-
      On RoCE, connecting a queue pair resolves the peer's address, and NCCL pairs adapters by their
      position in the list.
    causes:
      - text: NCCL_IB_HCA takes in ports that are on other networks
        likely: set(env.NCCL_IB_HCA)
      - text: the GID index picks a link-local address, or one on another subnet
        likely: set(env.NCCL_IB_GID_INDEX)
      - text: without NCCL_IB_HCA every active port is used, storage and management ports too
    tell-apart: show_gids on both hosts, then rping between the two addresses
    fix: >-
      list only the ports on the cluster's network in NCCL_IB_HCA, in the same order on every node
    source:
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/misc/ibvwrap.cc
      - https://github.com/NVIDIA/nccl/issues/2013
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN Call to ibv_modify_qp failed with 110 Connection
      timed out, on dev mlx5_2:1"
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL INFO Call to ibv_modify_qp failed with 110 Connection
      timed out, on dev mlx5_2:1, retrying 1/34"

  - id: log-ib-gid
    <<: *signature
    summary: an adapter refused the address chosen for a connection
    lines:
      - text: 'ibv_modify_qp failed'
        fallback: true
    why: >-
      The GID index has to name a RoCE v2 address that exists on this port, and it differs between
      hosts and containers.
    causes:
      - text: NCCL_IB_GID_INDEX names an empty or unsuitable entry
        likely: set(env.NCCL_IB_GID_INDEX)
        fix: >-
          unset NCCL_IB_GID_INDEX on NCCL 2.21 or later, or set it to the RoCE v2 entry of show_gids
      - text: NCCL before 2.21 takes entry 0 unless it is told another
        likely: nccl.version < 2.21
        unless: nccl.version >= 2.21
      - text: the port has no IP address in this container
    tell-apart: show_gids, inside the job's container
    fix: >-
      use the RoCE v2 entry of the cluster's address; NCCL 2.21 and later find it when
      NCCL_IB_GID_INDEX is unset
    source: https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/networking_troubleshooting.rst
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN Call to ibv_modify_qp failed with error Invalid
      argument"
    quiet: commguard check - <<< "n1:7:7 [0] NCCL INFO NCCL_IB_GID_INDEX set by environment to 3."

  - id: log-ib-memory
    <<: *signature
    summary: memory could not be pinned for RDMA
    lines:
      - text: ['ibv_reg_mr', 'ibv_create_qp failed', 'ibv_create_cq failed', 'ibv_reg_dmabuf_mr']
        pattern: 'Call to ibv_\w+ failed'
    why: Queues and buffers are locked in memory, which counts against the process's memlock limit.
    causes:
      - text: >-
          the memlock limit is low, as it is by default in containers and under some Slurm daemons
      - text: >-
          the adapter cannot register GPU memory, because neither nvidia-peermem nor DMA-BUF works
    tell-apart: ulimit -l, under the job's launcher; lsmod | grep peermem
    fix: >-
      make locked memory unlimited: docker run --ulimit memlock=-1, or memlock in limits.conf and
      for slurmd
    source:
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/networking_troubleshooting.rst
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/gpu_troubleshooting.rst
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN Call to ibv_reg_mr_iova2 failed with error Cannot
      allocate memory"
    quiet: 'commguard check - <<< "n1:7:7 [0] NCCL INFO NET/IB : GPU Direct RDMA Enabled for HCA 0"'

  - id: log-ib-link-layers
    <<: *signature
    summary: InfiniBand and RoCE adapters were paired with each other
    lines:
      - text:
          - 'connect incompatible devices'
          - 'is incompatible with the local'
          - 'merge incompatible devices'
        pattern: '^(?!.*CCL INFO)'
    why: >-
      The two kinds of link cannot talk to each other, and NCCL takes every active port unless it is
      told otherwise.
    tell-apart: ibstat | grep -E "^CA|Link layer"
    fix: >-
      list adapters of one kind in NCCL_IB_HCA; start it with = so that mlx5_1 does not match
      mlx5_10
    source: https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/transport/net_ib/connect.cc
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN NET/IB : Attempted to connect incompatible
      devices: [0]mlx5_0:1/IB and [2]mlx5_2:1/RoCE."
    quiet: commguard check - <<< "n1:7:7 [0] NCCL INFO NCCL_IB_HCA set to =mlx5_0,mlx5_1"

  - id: log-ib-fatal-event
    <<: *signature
    summary: an adapter reported a fatal event
    lines:
      - text: ['async fatal event', 'communicator encountered a fatal error']
    why: >-
      The adapter, a queue or a port failed under the job, and NCCL stops the communicators that use
      it.
    causes:
      - text: the adapter or its firmware failed
      - text: a queue pair hit an access error
    tell-apart: dmesg -T | grep -i mlx; ibstat
    fix: take the node out of service until its adapter has been checked
    source: https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/transport/net_ib/common.cc
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN NET/IB : mlx5_0:1 async fatal event: local
      catastrophic error"
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN NET/IB : mlx5_0:1 Got non-fatal async event:
      client reregistration(17)"

  - id: log-ib-port-down
    <<: *signature
    severity: warning
    summary: an RDMA port went down during the run
    lines:
      - text: 'async event'
        pattern: 'async event ?: port error'
        kind: advice
    why: >-
      Traffic on the port stalls, and the job fails unless the link returns before the retries run
      out.
    tell-apart: ibstat; mlxlink -d ADAPTER; perfquery -x for the LinkDownedCounter
    fix: have the cable, the transceiver and the switch port checked
    source:
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/transport/net_ib/common.cc
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/networking_troubleshooting.rst
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN NET/IB : mlx5_3:1 Got non-fatal async event: port
      error(10)"
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN NET/IB : mlx5_3:1 Got non-fatal async event: port
      active(9)"

  - id: log-efa-unreachable
    <<: *signature
    summary: an EFA peer did not answer the handshake
    lines:
      - text: ['Unresponsive receiver', 'Unreachable remote', 'indicates that the security group']
    why: EFA traffic is not IP traffic, so rules by address range do not let it through.
    causes:
      - text: the security group lacks rules, inbound and outbound, that name the group itself
      - text: the peer had already exited
    tell-apart: >-
      aws ec2 describe-security-groups --group-ids GROUP, and look for the group's own id in both
      directions
    fix: allow all traffic from and to the security group itself
    source:
      - https://github.com/aws/aws-ofi-nccl/blob/2daf7d30/src/platform-aws.cpp
      - https://github.com/gardener/gardener-extension-provider-aws/issues/1832
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN NET/OFI Request 0x1 completed with error. Error:
      4126 (Unresponsive receiver)"
    quiet: commguard check - <<< "n1:7:7 [0] NCCL INFO NET/OFI Selected Provider is efa"

  - id: log-efa-memory
    <<: *signature
    summary: libfabric could not register memory
    lines:
      - text: 'NET/OFI '
        pattern: 'WARN NET/OFI .*(?:Unable to|Could not|Couldn.t) register memory'
    why: The plugin pins host and GPU buffers for the adapter.
    causes:
      - text: the memlock limit is low
      - text: the driver cannot register GPU memory
    tell-apart: ulimit -l, under the job's launcher; fi_info -p efa
    fix: make locked memory unlimited, and install the provider's driver with GPU support
    source: https://github.com/aws/aws-ofi-nccl/blob/2daf7d30/src/nccl_ofi_sendrecv.cpp
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN NET/OFI Unable to register memory (type = 2) for
      device 0. RC: -12"
    quiet: commguard check - <<< "n1:7:7 [0] NCCL INFO NET/OFI Using transport protocol RDMA"

  - id: log-ucx-device
    <<: *signature
    severity: note
    summary: UCX_NET_DEVICES names a device that is not there
    lines:
      - text: 'not available, please use one or more of'
        pattern: 'network devices? '''
        kind: advice
    why: >-
      UCX carries on with the devices that are left. Stock images set the variable, and single-node
      jobs do without.
    tell-apart: ucx_info -d | grep Device
    fix: set UCX_NET_DEVICES to devices from the list in the line
    source: https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/runtime_and_mpi_issues.rst
    fires: >-
      commguard check - <<< "[rank0]: UCX  WARN  network device 'mlx5_9:1' is not available, please
      use one or more of: 'eth0'(tcp)"
    quiet: 'commguard check - <<< "[rank0]: UCX  INFO  UCX_* env variable: UCX_NET_DEVICES=eth0"'

  - id: log-ucx-no-transport
    <<: *signature
    summary: UCX has no transport that reaches a peer
    lines:
      - text: 'no active messages transport to'
    why: UCX_TLS and UCX_NET_DEVICES together leave nothing that both ends have.
    tell-apart: ucx_info -d | grep Transport, on both hosts
    fix: add a transport that all hosts have to UCX_TLS, such as self,sm,tcp, or unset it
    source: https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/runtime_and_mpi_issues.rst
    fires: >-
      commguard check - <<< "[rank0]: UCX  ERROR no active messages transport to <no debug data>:
      Unsupported operation"
    quiet: 'commguard check - <<< "[rank0]: UCX  INFO  ep_cfg[0]: tag(tcp/eth0)"'
