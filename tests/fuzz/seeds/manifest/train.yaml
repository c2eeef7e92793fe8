defaults:
  - _self_
  - train: small

experiment:
  exp_name: small
  exp_dir: outputs/${experiment.exp_name}
  tp: 4
  task:
    type: train
    backend: megatron
    entrypoint: flagscale/train/train_gpt.py
  runner:
    hostfile: hostfile
  cmds:
    before_start: ulimit -n 65536 && export NCCL_DEBUG=WARN
  envs:
    NCCL_SOCKET_IFNAME: bond0
    device_type_specific:
      A800:
        CUDA_DEVICE_MAX_CONNECTIONS: 1

action: run
