"""Checking launch scripts: beside ShellCheck, and at ten times the size."""

from __future__ import annotations

from pathlib import Path

from harness import COMMGUARD, Command, Result, peak_megabytes, ratio

HEADER = """#!/bin/bash
#SBATCH --nodes=4
#SBATCH --gres=gpu:h100:8
set -euo pipefail
if [ $# -lt 1 ]; then
    echo "usage: $0 DATA" >&2
    exit 1
fi
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
export MASTER_ADDR=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | head -n 1)
export CUDA_DEVICE_MAX_CONNECTIONS=1
"""

# One stage of a run; @ makes its names its own.
STAGE = """
# Stage @
export NCCL_DEBUG=${NCCL_DEBUG:-WARN}
export NCCL_IB_TIMEOUT=22
export STAGE_OUT="$ROOT/out/@"
size_@() {
    case "$1" in
        7b) TP=2 PP=1 LAYERS=32 ;;
        70b) TP=8 PP=4 LAYERS=80 ;;
        *) echo "unknown size $1"; exit 1 ;;
    esac
}
size_@ "${SIZE:-7b}"
BATCH_@=$((SLURM_NNODES * 8 / (TP * PP) * 4))
MODEL_@=(
    --tensor-model-parallel-size "$TP"
    --pipeline-model-parallel-size "$PP"
    --num-layers "$LAYERS"
    --hidden-size 4096
    --num-attention-heads 32
    --seq-length 4096
    --global-batch-size "$BATCH_@"
    --use-distributed-optimizer
    --bf16
)
DATA_@="
    --data-path $1 \\
    --save ${STAGE_OUT%/}/checkpoints \\
    --split 99,1,0
"
if [ -n "${WANDB_KEY}" ]; then
    DATA_@="$DATA_@ --wandb-project stage-@"
fi
for folder in checkpoints logs; do
    mkdir -p "$STAGE_OUT/$folder"
done
COMMAND="torchrun --nnodes $SLURM_NNODES --nproc-per-node 8 --node-rank \\$SLURM_NODEID \\
    --master-addr $MASTER_ADDR pretrain_gpt.py ${MODEL_@[*]} $(echo $DATA_@)"
srun --ntasks-per-node 1 bash -c "cd $ROOT && $COMMAND" 2>&1 | tee "$STAGE_OUT/logs/train.log"
"""


def write_script(path: Path, stages: int) -> str:
    body = (STAGE.replace("@", str(number)) for number in range(stages))
    path.write_text(HEADER + "".join(body))
    return str(path)


def check(*paths: str) -> Command:
    return Command([COMMGUARD, "check", "--fail-on", "warning", *paths])


def run(folder: Path) -> list[Result]:
    scripts = [write_script(folder / f"job{number}.sh", 1 + number % 4) for number in range(40)]
    shellcheck = ["shellcheck", "--norc"]
    small = check(write_script(folder / "small.sh", 100))
    large = check(write_script(folder / "large.sh", 1000))
    return [
        ratio(
            "one script, against ShellCheck",
            check(scripts[3]),
            Command([*shellcheck, scripts[3]], statuses=(0, 1)),
            limit=1 / 20,
        ),
        ratio(
            "40 scripts, against ShellCheck",
            check(*scripts),
            Command([*shellcheck, *scripts], statuses=(0, 1)),
            limit=1 / 20,
            runs=3,
        ),
        ratio("a script of ten times the size, time", large, small, limit=13, runs=3),
        Result(
            "a script of ten times the size, memory",
            peak_megabytes(large) / peak_megabytes(small),
            "x",
            limit=13,
        ),
    ]
