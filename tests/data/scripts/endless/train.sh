#!/bin/bash
# A function that calls itself without end.
launch() { launch; }
launch
torchrun train.py
