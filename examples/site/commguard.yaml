# Save this as .commguard.yaml at the top of a repository, or as /etc/commguard.yaml.
schema: 1
ignore: [ascend-shared-overhead]

rules:
  - id: site-ib-timeout
    severity: warning
    applies: platform == "cuda"
    when: not set(env.NCCL_IB_TIMEOUT) or parsed.NCCL_IB_TIMEOUT < 22
    variable: NCCL_IB_TIMEOUT
    message: this fabric needs NCCL_IB_TIMEOUT of 22 or more
    fix: export NCCL_IB_TIMEOUT=22

profiles:
  hopper:
    match: {partition: [gpu, "h100-*"]}
    set: {device: H100, device.count: 8, nccl.version: 2.27.3}
    fail-on: warning
  ascend:
    match: {resource: huawei.com/*}
    set: {ascend.product: a3, ascend.driver: 25.2.0}
