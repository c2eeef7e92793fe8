schema: 1
rules:
  - id: device-shortage
    severity: error
    summary: a server has more ranks than devices, or a device list names one that is not there
    needs: nothing
    applies: not known(platform) or platform != "cpu"
    check: device_shortage
    why: >-
      A rank whose device does not exist fails with an invalid device ordinal, and the others wait
      for it. The runtime stops reading a list of devices at the first that it does not have.
    fix: start fewer ranks on each server, or state job.processes_per_device if they are meant to share
    source: https://github.com/vllm-project/vllm/pull/21522
    fires: CUDA_VISIBLE_DEVICES=0,1 commguard check --no-host --set platform=cuda -- torchrun --nproc-per-node 4 train.py
    quiet: CUDA_VISIBLE_DEVICES=0,1 commguard check --no-host --set platform=cuda -- torchrun --nproc-per-node 2 train.py

  - id: rendezvous-loopback
    severity: error
    summary: a job on several servers meets at a loopback address
    needs: nothing
    applies: launch.several_servers or (known(job.servers) and job.servers > 1)
    check: rendezvous_loopback
    why: >-
      Each server looks for the first on itself, and waits until the rendezvous times out. The
      first server alone may be given a loopback address, so there this is a warning; a command
      that names no address and no later node rank gets a note.
    fix: give every server an address of the first that they can all reach
    source: https://pypi.org/project/torch/
    fires: commguard check --no-host -- torchrun --nnodes 2 --master-addr localhost train.py
    quiet: commguard check --no-host -- torchrun --nnodes 2 --master-addr node1 train.py

  - id: variable-not-forwarded
    severity: warning
    summary: a variable is set for the launcher, but never reaches the ranks
    needs: nothing
    applies: known(launch.dropped)
    check: variable_not_forwarded
    why: >-
      Open MPI and DeepSpeed start remote ranks through ssh with only the variables that they are
      told to forward. srun --export, docker, ssh and sudo drop the others too. The ranks then run
      with the library's default, or differ from those on the first server.
    fix: have the launcher forward it
    source:
      - https://github.com/deepspeedai/DeepSpeed/blob/master/deepspeed/launcher/runner.py
    fires: NCCL_IB_HCA=mlx5 commguard check --no-host -- mpirun -H node1:8,node2:8 python train.py
    quiet: NCCL_IB_HCA=mlx5 commguard check --no-host -- mpirun -H node1:8,node2:8 -x NCCL_IB_HCA python train.py

  - id: ascend-aiv-expert-parallel
    severity: note
    summary: AIV mode has hung vllm-ascend's expert parallelism on A3
    needs: job
    applies: >-
      known(job.framework) and job.framework == "vllm" and
      known(env.HCCL_OP_EXPANSION_MODE) and env.HCCL_OP_EXPANSION_MODE == "AIV"
    when: ascend.product == "a3" and server.expert_parallel and job.ep > 1
    variable: HCCL_OP_EXPANSION_MODE
    message: HCCL_OP_EXPANSION_MODE=AIV with expert parallelism has hung the MoE combine operator on A3
    why: >-
      One report, with CANN 9.0.0, traces a hang at start-up (error 107020) to AIV mode together
      with the MC² path that vllm-ascend picks. Its own recipes use AIV, so this is only a note.
    fix: if start-up hangs, unset HCCL_OP_EXPANSION_MODE
    source: https://github.com/vllm-project/vllm-ascend/issues/14928
    fires: HCCL_OP_EXPANSION_MODE=AIV commguard check --no-host --set ascend.product=a3 -- vllm serve MODEL -tp 8 --enable-expert-parallel
    quiet: HCCL_OP_EXPANSION_MODE=AIV commguard check --no-host --set ascend.product=a3 -- vllm serve MODEL -tp 8
