#!/usr/bin/env bats
# The Am9511A model as one C file and one header.
load ../cli/common

@test "the two files compile alone as C or C++, export only the header's names, and pass the model's tests" {
    cp "$BUILD"/am9511/am9511.[ch] .
    cc -std=c99 -pedantic -Wall -Wextra -Werror -c am9511.c
    for name in $(nm -g --defined-only am9511.o | cut -d' ' -f3); do
        grep -qw "$name" am9511.h
    done
    g++ -std=c++11 -pedantic -Wall -Wextra -Werror -x c++ -c am9511.c -o from_g++.o
    clang++ -std=c++20 -pedantic -Wall -Wextra -Werror -x c++ -c am9511.c -o from_clang++.o
    mkdir fpmodel && cp am9511.h fpmodel
    for part in ports saved; do
        cc -I. -c "$ROOT/testbench/unit/test_am9511_$part.c" -o "$part.o"
        for model in am9511.o from_*.o; do
            cc "$part.o" "$model" -lcmocka -o "$part"
            "./$part"
        done
    done
}
