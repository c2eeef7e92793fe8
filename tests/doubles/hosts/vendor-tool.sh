#!/usr/bin/env bash
# Stands in for nvidia-smi, npu-smi or hccn_tool, by the name of a link to it. It notes each call,
# and prints the file in $ANSWERS that is named for the call; without one it fails.
call="${0##*/} $*"
echo "$call" >>"$ANSWERS/calls"
[[ -e $ANSWERS/hang ]] && exec sleep 600
exec cat "$ANSWERS/$call"
