# What a new user does after building. Each function runs in a root, from the source tree.

# expect STATUS TEXT OPTION...
expect() {
    local status=0
    fpcosim check --wave /tmp/mismatch.fst "${@:3}" >/tmp/said 2>&1 || status=$?
    cat /tmp/said
    [ "$status" -eq "$1" ] && grep -qF "$2" /tmp/said
}

example() {
    expect 1 'Shrunk to one line:' --binding examples/half_fpu/half_fpu.binding
}

vhdl() {
    local design=(testbench/distros/equal.vhd --top equal --op 'riscv f16_eq' --latency 1
        --port invalid=invalid --count 20000)
    expect 0 'proved for all inputs' "${design[@]}" --prove
    expect 1 'Shrunk to one line:' "${design[@]}" -G FAULT=1
}

# The vectors miss this fault, which only a solver finds. The empty loop has broken unoptimised builds.
pinned_proof() {
    local right=examples/f32_to_i32.sv options=(--top rare --op 'riscv f32_to_i32 rne' --count 1000)
    cat >/tmp/rare.sv <<'END'
module rare #(parameter FAULT = 0) (input logic [31:0] a, output logic [31:0] result, output logic [4:0] flags);
  f32_to_i32 right (.a(a ^ 32'(FAULT && a == 32'h4B5A1C37)), .round(3'd0), .result, .flags);
  for (genvar i = 0; i < 0; i++) begin : g_never
    wire spare = a[i];
  end
endmodule
END
    expect 0 'proved for all inputs' $right /tmp/rare.sv "${options[@]}" --prove
    expect 0 ' 0 failed' $right /tmp/rare.sv "${options[@]}" -G FAULT=1
    expect 1 4B5A1C37 $right /tmp/rare.sv "${options[@]}" -G FAULT=1 --prove
}

# With the distribution's own Yosys and z3.
proof() {
    FPCOSIM_PROVER_ENV='' pinned_proof
}
