schema: 1
set: {job.devices_per_server: [8, 8], nccl.version: 2.27.3}
ignore: [variable-miss*]
fail-on: error
rules: [rules.yaml]
profiles:
  pods:
    match: {host: "pod-*", constraint: npu, resource: huawei.com/*, node-selector: {pool: a3}}
  hopper:
    match: {partition: [gpu]}
    set: {device: H100}
    fail-on: warning
    rules:
      - id: site-layout
        severity: warning
        when: count(job.devices_per_server) * 8 % 3 != 0 and known(device) and nccl.version >= 2.27
        message: "{job.servers} servers on {device}"
        cases: [{when: 'platform in ["cuda", "rocm"]', severity: note}]
