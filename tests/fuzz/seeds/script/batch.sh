#!/bin/bash
#SBATCH -N 2 --gres=gpu:8
export NCCL_DEBUG=${NCCL_DEBUG:-INFO} # commguard: ignore=value-invalid
A=(--tp $((2 * ${1:-1})) "$@"); [ -n "$K" ] && A+=(--b "${K%.*}")
cat > $D/o.yaml <<EOF
a: $(seq -s, 3 | tr , ' ')
EOF
f() { local x=<value>; case $1 in a*) return;; esac; eval "torchrun t.py ${A[@]}"; }
for i in {1..2}; do while read -r l; do f $l; done < x; done
srun bash -c "cd /w && torchrun t.py ${A[*]/a/b}"
