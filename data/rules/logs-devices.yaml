# GPUs, the links between them, and shared memory.
# docs/logs.md describes the fields of a signature.
schema: 1
rules:
  - id: log-duplicate-gpu
    <<: &signature {severity: error, scope: job, applies: log.read, check: log_signature}
    summary: two ranks of one communicator use the same GPU
    lines:
      - text: ['Duplicate GPU detected', 'Multiple Ranks are using the same GPU']
    why: NCCL takes one rank for each GPU.
    causes:
      - text: the program does not select its device by its local rank before the first collective
      - text: the node runs more ranks than it has visible GPUs
    tell-apart: commguard check -- LAUNCH COMMAND on the node; nvidia-smi -L
    fix: >-
      call torch.cuda.set_device(LOCAL_RANK) first, and start no more ranks than there are visible
      GPUs
    source: https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/init.cc
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN Duplicate GPU detected : rank 0 and rank 1 both on
      CUDA device 1b000"
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL INFO comm 0x1 rank 1 nranks 2 cudaDev 1 busId 43000 -
      Init COMPLETE"

  - id: log-device-ordinal
    <<: *signature
    summary: a rank asked for a device that it cannot see
    lines:
      - text: 'invalid device ordinal'
    why: Devices are numbered from 0 among those that the visibility variables leave.
    causes:
      - text: the node runs more ranks than it has visible devices
      - text: Ray or Slurm shows each worker one device, and the program still selects by local rank
        likely: platform == "rocm"
        fix: >-
          select device 0 in such workers; under Ray on AMD, set
          RAY_EXPERIMENTAL_NOSET_HIP_VISIBLE_DEVICES=1
    tell-apart: env | grep VISIBLE_DEVICES, under the job's launcher
    fix: >-
      start as many ranks as there are visible devices, and number devices within the visible ones
    source:
      - https://github.com/vllm-project/vllm/issues/22677
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/include/checks.h
    fires: 'commguard check - <<< "[rank0]: RuntimeError: CUDA error: invalid device ordinal"'
    quiet: 'commguard check - <<< "[rank0]: using device cuda:0"'

  - id: log-no-device
    <<: *signature
    summary: a rank sees no GPU
    lines:
      - text: ['no GPUs found!', 'capable device is detected', 'GPUs are available']
        pattern: '^(?!.*(?:Warning|WARNING|cuInit)).*(?:no GPUs found!|(?:[Ee]rror|failure).*(?:capable device is detected|No \w+ GPUs are available))'
    why: The NCCL back end cannot start without a device.
    causes:
      - text: the container or the job step was given no GPU
      - text: the visibility variable is empty, or starts with an id that does not exist
    tell-apart: nvidia-smi -L and env | grep VISIBLE_DEVICES, under the job's launcher
    fix: ask for GPUs (docker run --gpus, srun --gpus-per-node), and check the visibility variable
    source: https://github.com/pytorch/pytorch/blob/v2.9.0/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp
    fires: >-
      commguard check - <<< "[rank0]: ValueError: ProcessGroupNCCL is only supported with GPUs, no
      GPUs found!"
    quiet: 'commguard check - <<< "[rank0]: found 8 GPUs"'

  - id: log-driver-too-old
    <<: *signature
    summary: the GPU driver is older than the CUDA runtime needs
    lines:
      - text: ['driver version is insufficient', 'Minimum requirement is']
        pattern: '(?:[Ee]rror|failure).*driver version is insufficient|CUDA Driver version found'
    why: The library was built for a newer CUDA than the host's driver supports.
    causes:
      - text: the image's CUDA is newer than the host's driver
      - text: the driver's library is not mounted in the container
    tell-apart: >-
      nvidia-smi, inside the container; its CUDA version has to reach the one in NCCL's version line
    fix: upgrade the driver, or use an image built for the CUDA version that it supports
    source: https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/misc/cudawrap.cc
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN Cuda failure 'CUDA driver version is insufficient
      for CUDA runtime version'"
    quiet: commguard check - <<< "n1:7:7 [0] NCCL INFO cudaDriverVersion 13000"

  - id: log-nvml
    <<: *signature
    summary: NCCL could not ask the driver about the GPUs
    lines:
      - text: ['nvmlInit', 'nvmlDeviceGet', 'Failed to open libnvidia-ml']
        pattern: 'CCL WARN (?:nvml\w+\(.*\) failed|Failed to open libnvidia-ml)'
    why: >-
      NCCL learns the topology from NVML, which has to match the loaded kernel module and reach
      every GPU.
    causes:
      - text: the driver was upgraded with no reboot
      - text: a GPU has fallen off the bus
      - text: the container has lost its devices, or lacks the utility capability
    tell-apart: nvidia-smi, on the host and inside the container
    fix: >-
      reboot if nvidia-smi fails on the host; otherwise restart the container with the driver's
      utility libraries
    source: https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/misc/nvmlwrap.cc
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN nvmlInit_v2() failed: Driver/library version
      mismatch"
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL INFO comm 0x1 rank 0 nranks 2 cudaDev 0 nvmlDev 0 -
      Init COMPLETE"

  - id: log-device-memory
    <<: *signature
    summary: a device ran out of memory
    lines:
      - text: ['out of memory', 'Failed to CUDA calloc', 'Failed to CUDA malloc']
        # A program that logs it as a warning has caught it, and tries a smaller batch.
        pattern: '^(?!.{0,120}?(?:\bWARNING\b|Warning: |\[W\])).*(?:[Ee]rror: (?:(?:CUDA|HIP|NPU|MUSA) (?:error: )?)?out of memory|(?:^|[\]:|)Z\d] ?)(?:CUDA|HIP|NPU) out of memory\. Tried)|CCL WARN.*out of memory|Failed to CUDA [cm]alloc'
    why: The rank that runs out stops, and all others then wait for it until they time out.
    causes:
      - text: >-
          the model and its batch leave too little for the communicators' buffers, which lie outside
          the framework's cache
      - text: another process holds memory on the device, often a rank that touched device 0 first
    tell-apart: >-
      nvidia-smi --query-compute-apps=pid,gpu_uuid,used_memory --format=csv while the job starts
    fix: >-
      lower the batch size or the framework's share of memory, and keep other processes off the
      device
    source:
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/include/alloc.h
      - https://github.com/pytorch/pytorch/blob/v2.9.0/c10/cuda/CUDACachingAllocator.cpp
    fires: >-
      commguard check - <<< "[rank0]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate
      2.00 GiB"
    quiet: 'commguard check - <<< "[rank0]: allocated 61.2 GiB of memory"'

  - id: log-illegal-access
    <<: *signature
    summary: a kernel touched memory that it does not own
    lines:
      - text: 'an illegal memory access was'
    why: >-
      The error surfaces at the next call that waits for the device, which is often a collective
      that had no part in it.
    causes:
      - text: a kernel of the model is at fault
      - text: NCCL registered graph buffers that expandable_segments has since moved
        likely: job.graphs and "expandable_segments:True" in env.PYTORCH_CUDA_ALLOC_CONF
        unless: parsed.NCCL_GRAPH_REGISTER == 0
    tell-apart: run once with CUDA_LAUNCH_BLOCKING=1, so that the traceback names the kernel
    fix: >-
      fix the kernel that a blocking run names; with CUDA graphs and expandable_segments, export
      NCCL_GRAPH_REGISTER=0
    source:
      - https://github.com/NVIDIA/Megatron-LM/blob/d98e8a64/megatron/training/arguments.py
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/include/checks.h
    fires: >-
      commguard check - <<< "[rank0]: RuntimeError: CUDA error: an illegal memory access was
      encountered"
    quiet: 'commguard check - <<< "[rank0]: captured 32 CUDA graphs"'

  - id: log-gpu-call-failed
    <<: *signature
    summary: a call from the library to the GPU runtime failed
    lines:
      - text: ['Cuda failure', 'HIP failure', 'Musa failure']
        pattern: '(?:Cuda|HIP|Musa) failure (?:\d+ )?'''
        fallback: true
    why: The text in quotes is the runtime's own. An error of an earlier kernel also surfaces here.
    causes:
      - text: >-
          cuMem host allocations need NUMA support, which containers and virtual machines may lack
        likely: nccl.version >= 2.24 and nccl.version < 2.26.5
        unless: nccl.version >= 2.26.5
        fix: run the container with --cap-add SYS_NICE, or upgrade to NCCL 2.26.5
      - text: an earlier kernel of the job had already failed
      - text: the GPU or its driver is in a bad state
    tell-apart: dmesg -T | grep -i xid; commguard probe on this node alone
    fix: >-
      if the probe fails too, have the node checked; otherwise run once with CUDA_LAUNCH_BLOCKING=1
    source:
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/include/checks.h
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/runtime_and_mpi_issues.rst
    fires: commguard check - <<< "n1:7:7 [0] NCCL WARN Cuda failure 999 'unknown error'"
    quiet: commguard check - <<< "n1:7:7 [0] NCCL INFO cudaDriverVersion 12080"

  - id: log-nvls
    <<: *signature
    summary: NVLink SHARP memory could not be set up
    lines:
      - text: ['Failed to bind NVLink SHARP', 'nvls.cc:']
        pattern: 'Failed to bind NVLink SHARP|nvls\.cc:\d+ .*WARN Cuda failure (?!.*(?:out of memory|illegal memory))'
    why: >-
      Multicast memory is granted by the fabric manager, whose state has to match that of the GPUs
      and NVSwitches.
    causes:
      - text: the fabric manager was restarted with no GPU reset in between
      - text: the fabric manager is not running, or an NVSwitch has failed
    tell-apart: systemctl status nvidia-fabricmanager; nvidia-smi -q | grep -A3 Fabric
    fix: stop the fabric manager, reset the GPUs and start it again, or reboot the node
    source:
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/transport/nvls.cc
      - https://github.com/NVIDIA/nccl/issues/976
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN Failed to bind NVLink SHARP (NVLS) Multicast
      memory of size 2097152 : CUDA error 1"
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL INFO NVLS multicast support is not available on dev 0"

  - id: log-imex
    <<: *signature
    summary: multi-node NVLink is present but does not work
    lines:
      - text:
          - 'is available but not working on this system'
          - 'is available but not supported on this system'
        pattern: 'MNNVL'
    why: >-
      Memory is shared across nodes through the IMEX daemon, and through a channel device that the
      job has to see.
    causes:
      - text: the container has no IMEX channel
      - text: the IMEX daemon is down, or its node list is wrong
    tell-apart: ls /dev/nvidia-caps-imex-channels, inside the container; nvidia-imex-ctl -N
    fix: give the job an IMEX channel, and run the daemon on all its nodes
    source: https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/mnnvl.cc
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN MNNVL (cliqueSize 8) is available but not working
      on this system."
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL INFO MNNVL 1 cliqueId 7f cliqueSize 8 cliqueRank 0"

  - id: log-nvlink-down
    <<: *signature
    summary: two GPUs that NVLink joins cannot reach each other
    lines:
      - text: 'P2P is disabled between NVLINK'
        pattern: '^(?!.*CCL INFO)'
    why: The driver turns peer access off when a link or the fabric has failed.
    tell-apart: nvidia-smi nvlink --status; nvidia-smi topo -p2p n
    fix: reset the GPUs, and take the node out of service if the link stays down
    source: https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/graph/paths.cc
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN P2P is disabled between NVLINK connected GPUs 1
      and 0."
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL INFO P2P is disabled between connected GPUs 1 and 0."

  - id: log-peer-access
    <<: *signature
    summary: one GPU could not map another's memory
    lines:
      - text:
          - 'failed to peer with device'
          - 'cudaIpcGetMemHandle failed'
          - 'peer access is not supported'
          - 'peer mapping resources exhausted'
        pattern: 'failed|failure|[Ee]rror'
    why: NCCL chose peer-to-peer because the driver said that it works.
    causes:
      - text: the ranks are in containers that do not share their GPUs and IPC namespace
      - text: ACS or the IOMMU is in the way, or the driver does not support this pair
    tell-apart: nvidia-smi topo -p2p p; sudo lspci -vvv | grep ACSCtl
    fix: run the node's ranks in one container, and turn ACS off on bare metal
    source:
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/transport/p2p.cc
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/gpu_troubleshooting.rst
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN failed to peer with device 1(=2000): 217 peer
      access is not supported"
    quiet: commguard check - <<< "n1:7:7 [0] NCCL INFO Check P2P Type isAllDirectP2p 1 directMode 0"

  - id: log-rocm-ipc
    <<: *signature
    summary: ROCm could not share GPU memory between processes
    lines:
      - text: ['Failed to create memory for IPC', 'hipIpcGetMemHandle failed']
    why: >-
      ROCm has two ways to export memory, and HSA_ENABLE_IPC_MODE_LEGACY has to pick one that the
      kernel driver has.
    causes:
      - text: the image sets HSA_ENABLE_IPC_MODE_LEGACY=1, and this driver has only the DMA-BUF way
        likely: env.HSA_ENABLE_IPC_MODE_LEGACY == "1"
      - text: the container's ROCm does not suit the host's driver
    tell-apart: printenv HSA_ENABLE_IPC_MODE_LEGACY, inside the container
    fix: export HSA_ENABLE_IPC_MODE_LEGACY=0
    source: https://github.com/ROCm/rocm-systems/issues/2209
    fires: >-
      commguard check - <<< "[rank0]: Failed to create memory for IPC, failed with hsa_status: 4097"
    quiet: 'commguard check - <<< "n1:7:7 [0] NCCL INFO RCCL version : 2.22.3"'

  - id: log-rocm-iommu
    <<: *signature
    severity: warning
    summary: RCCL warns that the kernel was booted without iommu=pt
    lines:
      - text: 'iommu=pt'
        pattern: 'Missing \W*iommu=pt'
        kind: advice
    why: Without pass-through, the IOMMU translates traffic between GPUs, which can hang it.
    tell-apart: cat /proc/cmdline
    fix: add iommu=pt to the kernel's command line, and reboot
    source:
      - https://github.com/ROCm/rccl/blob/0cbce2a7/src/init.cc
    fires: commguard check - <<< "n1:7:7 [0] NCCL WARN Missing iommu=pt from kernel command line"
    quiet: commguard check - <<< "n1:7:7 [0] NCCL INFO Kernel command line has iommu=pt"

  - id: log-rocm-fine-grain
    <<: *signature
    severity: warning
    summary: RCCL warns that HSA_FORCE_FINE_GRAIN_PCIE is not 1
    lines:
      - text: 'HSA_FORCE_FINE_GRAIN_PCIE=1'
        pattern: 'Missing \W*HSA_FORCE'
        kind: advice
    why: On these ROCm releases, peer-to-peer over PCIe needs fine-grained memory.
    tell-apart: printenv HSA_FORCE_FINE_GRAIN_PCIE, under the job's launcher
    fix: export HSA_FORCE_FINE_GRAIN_PCIE=1
    source: https://github.com/ROCm/rccl/blob/0cbce2a7/src/init.cc
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN Missing HSA_FORCE_FINE_GRAIN_PCIE=1 from
      environment"
    quiet: commguard check - <<< "n1:7:7 [0] NCCL INFO RCCL version 2.18.3+hip6.0"

  - id: log-rocm-numa-balancing
    <<: *signature
    severity: note
    summary: RCCL warns that automatic NUMA balancing is on
    lines:
      - text: 'NUMA auto balancing enabled'
        kind: advice
    why: The kernel moves pages while collectives run, which makes their speed uneven.
    tell-apart: sysctl kernel.numa_balancing
    fix: sudo sysctl kernel.numa_balancing=0
    source: https://github.com/ROCm/rccl/blob/0cbce2a7/src/init.cc
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN NUMA auto balancing enabled which can lead to
      variability"
    quiet: 'commguard check - <<< "n1:7:7 [0] NCCL INFO RCCL version : 2.21.5"'

  - id: log-shm-full
    <<: *signature
    summary: shared memory is too small
    lines:
      - text:
          - 'failed to extend /dev/shm'
          - 'while creating shared memory segment'
          - 'failed to create shared memory file'
          - 'posix_fallocate failed'
          - 'insufficient shared memory (shm)'
    why: >-
      Ranks on one node exchange data through files in /dev/shm, to which Docker and Kubernetes give
      64 MB.
    causes:
      - text: the container has the default /dev/shm
      - text: earlier jobs have left it full
    tell-apart: df -h /dev/shm, inside the container
    fix: >-
      docker run --shm-size=1g or more; in Kubernetes, mount an emptyDir with medium Memory at
      /dev/shm
    source:
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/runtime_and_mpi_issues.rst
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/os/linux.cc
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN Error: failed to extend /dev/shm/nccl-a1B2c3 to
      9637892 bytes"
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL INFO Allocated 9637892 bytes of shared memory in
      /dev/shm/nccl-a1B2c3"

  - id: log-shm-vanished
    <<: *signature
    summary: a shared memory file was not there for the rank that needed it
    lines:
      - text: ['unlink shared memory', 'attaching to shared memory segment']
        pattern: 'unlink shared memory \S+ failed|Error while attaching'
    why: One rank creates the file in /dev/shm, and its neighbours open it.
    causes:
      - text: systemd removed the files of a user who is not logged in
      - text: the ranks are in containers with one host name and separate /dev/shm
        likely: set(env.NCCL_HOSTID)
      - text: the rank that created it had already exited
    tell-apart: grep RemoveIPC /etc/systemd/logind.conf
    fix: set RemoveIPC=no in logind.conf, and let the ranks of a node share /dev/shm
    source:
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/troubleshooting/runtime_and_mpi_issues.rst
      - https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/os/linux.cc
    fires: >-
      commguard check - <<< "n1:7:7 [0] NCCL WARN unlink shared memory /dev/shm/nccl-a1B2c3 failed,
      error: No such file or directory"
    quiet: >-
      commguard check - <<< "n1:7:7 [0] NCCL INFO Channel 00 : 0[0] -> 1[1] via SHM/direct/direct"
