# Names and values of variables, and the conf files that set them.
schema: 1
anchors:
  - &nccl-variables https://github.com/NVIDIA/nccl/blob/v2.30.7-1/docs/userguide/source/env.rst
  - &nccl-parser https://github.com/NVIDIA/nccl/blob/v2.30.7-1/src/misc/param.cc
rules:
  - id: variable-misspelt
    severity: warning
    summary: A name is a near miss of one that a library reads.
    check: variable_misspelt
    why: >-
      Libraries look their variables up by name and never see any other, so a misspelt setting is
      lost without a word. It is a note where the real name has the same value.
    fix: correct the name
    source: *nccl-variables
    fires: NCCL_SOCKET_IFNAM=eth0 commguard check --no-host
    quiet: NCCL_SOCKET_IFNAME=eth0 commguard check --no-host

  - id: variable-unread
    severity: note
    summary: Nothing known reads a name, or not in this version.
    check: variable_unread
    why: >-
      Names such as NCCL_TIMEOUT look official and were never NCCL's; others were dropped, or came
      later than the library in use. The job's own code may still read them. The names of container
      images, plugins and PyTorch are left alone.
    fix: remove it, unless the job's own code reads it
    source: *nccl-variables
    fires: NCCL_SOCKET_TIMEOUT=600 commguard check --no-host
    quiet: NCCL_VERSION=2.28.9-1 commguard check --no-host

  - id: variable-other-platform
    severity: warning
    summary: A variable is meant for another vendor's library.
    check: variable_other_platform
    why: >-
      Each platform's libraries read their own names, so CUDA_VISIBLE_DEVICES selects nothing on
      Ascend. It is a warning where the counterpart on this platform is unset and the variable
      selects devices or comes from the job's own file; otherwise it is a note. RCCL does read NCCL_*.
    fix: set this platform's counterpart instead
    source: https://github.com/deepspeedai/DeepSpeed/pull/5369
    fires: CUDA_VISIBLE_DEVICES=0,1 commguard check --no-host --set platform=ascend
    quiet: NCCL_DEBUG=INFO commguard check --no-host --set platform=rocm

  - id: variable-renamed
    severity: note
    summary: A variable has a newer name.
    check: variable_renamed
    why: An old spelling works at best until a release drops it, and loses to the new one.
    fix: use the new name
    source: *nccl-variables
    fires: NCCL_ASYNC_ERROR_HANDLING=1 commguard check --no-host
    quiet: TORCH_NCCL_ASYNC_ERROR_HANDLING=1 commguard check --no-host

  - id: value-invalid
    severity: error
    summary: A library refuses a value, ignores it, or reads it as something else.
    check: value_invalid
    why: >-
      NCCL reads `true` as 0 and `1M` as 1, skips words that it does not know, and says nothing. That
      is a warning, or a note where the result happens to be what was meant. HCCL, PyTorch and recent
      NCCL's algorithm lists refuse a bad value, which is an error. Where the release or product is
      not known, a finding claims only what holds for all recent ones.
    fix: see `commguard explain NAME` for what the variable takes
    source:
      - *nccl-parser
      - https://github.com/hicann/hccl/blob/09300b70df9a031339f08e5f2ca06d7bf294d009/src/common/alg_env_config.cc
    fires: NCCL_P2P_DISABLE=true commguard check --no-host
    quiet: NCCL_P2P_DISABLE=1 commguard check --no-host

  - id: conf-syntax
    severity: warning
    summary: A line of nccl.conf or rccl.conf does not do what it looks like.
    check: conf_syntax
    why: >-
      The file is no shell script. A line is cut at its first =, and everything else stays in the name
      or the value: `export`, blanks, quotes, a comment, a $, and before NCCL 2.30.3 a carriage return.
      The first line for a name wins.
    fix: write NAME=value and nothing else on the line
    source: *nccl-parser
    fires: NCCL_CONF_FILE=tests/data/variables/exported.conf commguard check --no-host
    quiet: NCCL_CONF_FILE=tests/data/variables/nccl.conf commguard check --no-host

  - id: conf-preempted
    severity: warning
    summary: A conf file's value loses to the environment.
    check: conf_preempted
    why: >-
      NCCL takes a conf file's value only for a name that is still unset. A framework that sets its
      own default first therefore wins, which is a warning. Losing to the launch environment is often
      meant, and is a note.
    fix: export the value before the job starts
    source: [*nccl-parser, "https://github.com/aws/deep-learning-containers/pull/6469"]
    fires: NCCL_DEBUG=INFO NCCL_CONF_FILE=tests/data/variables/nccl.conf commguard check --no-host
    quiet: NCCL_DEBUG=WARN NCCL_CONF_FILE=tests/data/variables/nccl.conf commguard check --no-host

  - id: conf-unread
    severity: note
    summary: A conf file is there, and is not read.
    check: problems
    why: >-
      NCCL passes over a file that it cannot open in silence. Before 2.30.3 it also looks for
      .nccl.conf in the home of the password database, which in a container is often not $HOME.
    fix: make it a plain file that the job's user can read
    source: *nccl-parser
    fires: NCCL_CONF_FILE=tests/data commguard check --no-host
    quiet: NCCL_CONF_FILE=tests/data/variables/nccl.conf commguard check --no-host
