# Names that a trace must not take at face value.
schema: 1
trace_names:
  # It is no loss when one of these cannot be traced. Python's ctypes.util.find_library, for one,
  # runs ldconfig, which is static, in an empty environment.
  - role: helper
    names: ["ldconfig*", ldd, objdump, readelf, uname, hostname, lscpu, lspci, lsb_release, nproc,
            file, git, "git-*", ping, mount, umount, "fusermount*", ninja, cmake, make, cc, "c++",
            "gcc*", "g++*", "*-linux-gnu-*", "clang*", as, ld, "ld.*", nvcc, ptxas, "ptxas-*",
            cuobjdump, nvdisasm, hipcc, "*-smi", nvidia-modprobe, rocminfo, hccn_tool, wandb-core]
  # What these export is how the user launches the job, not a default of the program's.
  - role: launcher
    names: [sh, bash, dash, ash, zsh, "ksh*", csh, tcsh, fish, busybox, env, commguard, "mpirun*",
            "mpiexec*", orterun, orted, prterun, prte, prted, "hydra_*", srun, slurmstepd]
  # torchrun gives each worker TORCH_NCCL_ASYNC_ERROR_HANDLING, and PyTorch sets CUDA_MODULE_LOADING.
  - role: per-child
    names: ["*_VISIBLE_DEVICES", TORCH_NCCL_ASYNC_ERROR_HANDLING, NCCL_ASYNC_ERROR_HANDLING,
            CUDA_MODULE_LOADING]
