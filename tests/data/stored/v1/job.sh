#!/bin/bash
export NCCL_P2P_DISABLE=true
torchrun --nproc-per-node 8 pretrain_gpt.py --tensor-model-parallel-size 2
