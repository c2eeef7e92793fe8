apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: gpt
spec:
  nprocPerNode: "8"
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          hostIPC: true
          containers:
            - name: pytorch
              image: example.com/megatron:1
              command: &command [torchrun, --nnodes=4, pretrain_gpt.py, --tensor-model-parallel-size=4]
              resources: &resources
                limits: {nvidia.com/gpu: 8}
              env:
                - {name: CUDA_DEVICE_MAX_CONNECTIONS, value: "1"}
                - {name: NCCL_ALGO, value: Ring}
    Worker:
      replicas: 3
      template:
        spec:
          hostIPC: true
          containers:
            - name: pytorch
              image: example.com/megatron:1
              command: *command
              resources: *resources
              env:
                - {name: CUDA_DEVICE_MAX_CONNECTIONS, value: "1"}
                - {name: NCCL_ALGO, value: "Ring"}
