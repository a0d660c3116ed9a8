#!/bin/sh
# The optimiser takes minutes over a design of many constructs, which then runs for a second.
exec g++ "$@" -O0
