system:
  tensor_model_parallel_size: ${experiment.tp}
  pipeline_model_parallel_size: 2
  sequence_parallel: true
  precision:
    bf16: true

model:
  num_layers: 24
  num_attention_heads: 16
  seq_length: 2048

data:
  data_path: /data/corpus
