apiVersion: v1
kind: Pod
metadata:
  name: trainer
spec:
  containers:
    - name: trainer
      image: trainer
      command: [torchrun, --nproc-per-node, "8", train.py]
      env:
        - name: IFACE
          value: eth0
        - name: NCCL_SOCKET_IFNAME
          value: $IFACE
