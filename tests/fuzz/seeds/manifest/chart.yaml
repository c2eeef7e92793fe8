kind: List
apiVersion: v1
items:
  - {kind: ConfigMap, metadata: {name: c}, data: {NCCL_DEBUG: INFO, run.sh: torchrun a.py}}
  - kind: Pod
    spec:
      volumes: [{name: v, configMap: {name: c}}, {name: s, emptyDir: {sizeLimit: 1Gi}}]
      containers:
        - image: {{ .Values.image }}
          command: [bash, /v/run.sh, "$(A)", $B]
          envFrom: [{configMapRef: {name: c}}]
          volumeMounts: [{name: v, mountPath: /v}, {name: s, mountPath: /dev/shm}]
          {{- if .Values.gpu }}
          resources: {limits: {nvidia.com/gpu: 8}}
          {{- else }}
          {{- end }}
