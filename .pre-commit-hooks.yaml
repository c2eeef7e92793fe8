- id: commguard
  name: commguard
  description: Finds communication settings that would hang or fail a job. Needs commguard on the PATH.
  entry: commguard check --skip-unrecognised
  language: system
  exclude: \.(log|out|err|txt|md|jsonl)$
  require_serial: true
