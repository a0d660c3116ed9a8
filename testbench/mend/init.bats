#!/usr/bin/env bats
# `init` tries the design: its binding must pass as it stands.
# shellcheck disable=SC2016,SC2030,SC2031  # the dollars are Verilog's; helpers read their test's output
load ../check/designs

init_style() {
    run -0 "$FPCOSIM" init "$ROOT/testbench/mend/styles.sv" -I "$ROOT/testbench/designs" --top "$@"
}

passes_as_printed() {
    echo "$output" >first.binding
    check --binding first.binding --count 20000
    ended_with 0 "20000 passed, 0 failed"
}

@test "init finds operations, operands, modes and flags that no name tells of" {
    init_style chisel
    said 0 "op riscv f16_{" add sub mul "read in_ready = io_inReady" "read invalid = io_sticky[0]" \
        "drive io_in_bits_how = round == 0 ? 3 : "
    [ "$(grep -c '^op riscv f16_{...,...,...} ' <<<"$output")" = 1 ]
    passes_as_printed
}

# bats test_tags=long
@test "init knows Bluespec's methods" {
    init_style bluespec
    said 0 "op riscv f16_mul rtz" "drive EN_put = in_valid && RDY_put"
    passes_as_printed
}

# bats test_tags=long
@test "init knows strobe and acknowledge" {
    init_style strobes
    said 0 "op riscv f16_add rne" "read in_ready = right_ack"
    passes_as_printed
}

# bats test_tags=long
@test "init finds a latency, and a mode's port" {
    run -0 "$FPCOSIM" init "$ROOT/testbench/designs/float_mul.sv" -I "$ROOT/testbench/designs" \
        --top float_mul -G Latency=3
    said 0 "op riscv f32_mul " "latency 3 "
    passes_as_printed
}

# bats test_tags=long
@test "init goes by names where the design never ends, cannot be compiled or computes nothing" {
    init_style endless --timeout 3
    said 0 "guesses from names alone" "drive a = a "
    echo 'module m (input [31:0] a, output [31:0] y); import "DPI-C" function int absent(int x);
        assign y = absent(a); endmodule
        module n (input [31:0] a, output [31:0] y); assign y = a * 3; endmodule' >m.sv
    run "$FPCOSIM" init m.sv --top m
    said 0 "guesses from names alone" "read result = y "
    run "$FPCOSIM" init m.sv --top n
    said 0 "guesses from names alone: no setting" "read result = y "
}

# bats test_tags=long
@test "init tells e5m2ieee from RISC-V's e5m2" {
    run -0 "$FPCOSIM" init "$ROOT/testbench/designs/float_mul.sv" -I "$ROOT/testbench/designs" \
        --top float_mul -G ExponentBits=5 -G FractionBits=2
    said 0 "op riscv e5m2ieee_mul "
}
