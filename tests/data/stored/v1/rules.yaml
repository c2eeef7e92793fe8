schema: 1
rules:
  - id: site-ib-timeout
    severity: warning
    summary: the timeout is too short for this fabric
    applies: platform == "cuda"
    when: not set(env.NCCL_IB_TIMEOUT) or parsed.NCCL_IB_TIMEOUT < 22
    variable: NCCL_IB_TIMEOUT
    needs: nothing
    supersedes: [variable-unread]
    message: this fabric needs NCCL_IB_TIMEOUT of 22 or more
    why: Its switches take long to find a new route.
    fix: export NCCL_IB_TIMEOUT=22
    source: https://example.org/fabric
