#!/usr/bin/env bats
# What depends on the version of a tool, or on how it is run.
# bats file_tags=quick
load designs

@test "a signed port is extended by its sign" {
    check "$ROOT/testbench/cases/signed_port.sv" --top signed_port --op 'riscv f16_to_i32 rtz' \
        --read "result=32'(y)" --skip nan,inf --count 5000
    said 0 " 0 failed"
}

@test "a struct in Verilator's JSON is packed only if it says so" {
    inspect() {
        cat >design.json <<END
{"type": "NETLIST", "addr": "N", "modulesp": [
  {"type": "MODULE", "addr": "T", "name": "fpcosim_top", "stmtsp": [{"type": "CELL", "addr": "C", "modp": "M"}]},
  {"type": "MODULE", "addr": "M", "name": "m", "stmtsp": [
    {"type": "VAR", "addr": "V", "name": "a", "loc": "e,2:1,2:2", "direction": "INPUT", "dtypep": "S"}]}],
 "miscsp": [{"type": "TYPETABLE", "addr": "Y", "typesp": [
  {"type": "BASICDTYPE", "addr": "B", "keyword": "logic"},
  {"type": "STRUCTDTYPE", "addr": "S", $1 "membersp": [{"type": "MEMBERDTYPE", "addr": "E", "name": "sign", "dtypep": "B"}]}]}]}
END
        run python3 -B "$ROOT/python/launch.py" read.elaborated.inspect_design design.json /dev/null ports findings
    }
    echo '{"files": {"e": {"filename": "m.sv"}}}' >design.meta
    inspect '"packed": true,'
    grep -qF 'struct packed { logic sign; }' ports
    inspect ''
    said 2 "m.sv:2: port 'a' is not made of bits"
}

@test "--jobs limits the compilers too" {
    mkdir tools
    printf '#!/bin/sh\necho "make $*"\nexit 1\n' >tools/make
    chmod +x tools/make
    for jobs in 1 3; do
        PATH=$PWD/tools:$PATH FPCOSIM_CACHE=cache check "${RIGHT[@]}" --jobs $jobs
        said 3 " -j$jobs "
    done
}
