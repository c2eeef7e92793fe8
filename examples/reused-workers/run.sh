#!/bin/bash
# The hang of TensorRT-LLM's reused workers, on any machine with MPI. No GPU is needed: a test double
# stands in for NCCL. Run `make` first.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
commguard=${COMMGUARD_BUILD:-$root/build}/bin/commguard
patience=${PATIENCE:-3} # seconds after which a job counts as hung

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cc -shared -fPIC -o "$work/libnccl.so.2" -Wl,-soname,libnccl.so.2 "$root/tests/doubles/trace/nccl.c"
mpicc -o "$work/pool" "$here/pool.c" "$work/libnccl.so.2" -Wl,-rpath,"$work"

# Open MPI: four workers on this host, whatever its cores and whoever runs this.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
unset NCCL_GRAPH_REGISTER
job=(mpirun -n 4 "$work/pool" pp4 tp2pp2)
cured=("$commguard" run --no-host --set job.framework=trtllm -- "${job[@]}")

step() {
    local status=0
    printf '\n== %s\n' "$1"
    "${@:2}" 2>&1 </dev/null || status=$?
    if [ "$status" = 124 ]; then echo "-> hung"; else echo "-> exit $status"; fi
}

step "A pipeline-only model, then a tensor-and-pipeline one, in the same workers" \
    timeout "$patience" "${job[@]}"
step "commguard trace names the cause" \
    "$commguard" trace --no-host --timeout "$patience" -- "${job[@]}"
step "commguard run cures it" \
    "${cured[@]}"
step "An exported 1 is honoured, and hangs again" \
    env NCCL_GRAPH_REGISTER=1 timeout "$patience" "${cured[@]}"
