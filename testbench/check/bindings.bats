#!/usr/bin/env bats
# Binding files: how they are read, what is said of bad ones, `init`, and VHDL.
# shellcheck disable=SC2016  # the dollars and backquotes are Verilog's, or a message's
# shellcheck disable=SC2030,SC2031  # helpers read the output of their own test
load designs

@test "a binding reads the same from another folder, and however it was saved" {
    mkdir "my fpu"
    (cd "my fpu" && copy_right_fpu)
    check --binding "my fpu/half_fpu.binding" --count 50000
    said 0 "3-bit tags" "50000 passed, 0 failed"
    local clean=$output
    sed '1s/^/\xEF\xBB\xBF/; s/ = /\t=\t/; s/^read /  &/; s/, b: /, \\\r\n  b: /; 3s/$/ # a package/; s/$/ \r/' \
        "my fpu/half_fpu.binding" | head -c -2 >"my fpu/untidy"
    check --count 50000 --binding="my fpu/untidy"
    [ "$output" = "$clean" ]
}

@test "the command line comes after the file, wherever it stands" {
    check --tie fault=0 --count 5000 --binding <(
        sed "s|held.sv|'$DESIGNS/&'|" "$DESIGNS/held.binding"
        printf 'tie fault = 2\ncount 1\n'
    )
    ended_with 0 "5000 passed, 0 failed"
}

# LINE TEXT...: with that line added, as line 12, the binding is refused in these words.
refused() {
    { cat "$DESIGNS/held.binding" && echo "$1" && echo 'tie fault=0'; } >bad.binding
    check --binding bad.binding
    said 2 "${@:2}"
    [[ $output == "bad.binding:12: "* ]]
}

@test "a bad line gets FILE:LINE and what to change" {
    cp "$DESIGNS/held.sv" .
    refused 'dirve x = a' "did you mean 'drive'"
    refused 'drive x' "INPUT=EXPR"
    refused 'drive x = {a, b' "lacks a '}'"
    refused 'drive x = a;' "no semicolon"
    refused 'read resutl = z' "did you mean 'result'"
    refused 'source absent.sv' "cannot read absent.sv"
    refused 'hold on' "takes no value"
    refused 'for *_neg drive x = a' 'for GLOB...: LINE'
    refused 'for *: top other' "line after \`for\`"
    refused 'binding bad.binding' "cannot name another"
    refused 'drive z = a' "no input 'z'" "clock, start"
    refused 'op riscv f16_ad' "f16_add"
    refused 'for *_div: latency 1' "'*_div' matches none"
    refused 'tags 2' "tags need the roles"
}

@test "Verilator's complaint about an expression, a package or a parameter gets the binding's line" {
    cp "$DESIGNS/held.sv" .
    refused 'drive x = aa' "'aa'"
    refused 'read result = z.value' "'z'"
    refused 'drive x = a +* b' "syntax error"
    refused 'import absent' "absent"
    refused 'parameter Absent = 1' "Absent"
    refused 'read result = z[7:0]' "8 bits" "needs 16"
}

@test "inputs that nothing drives are all listed" {
    grep -v 'drive [cx]' "$DESIGNS/held.binding" | sed "s|held.sv|'$DESIGNS/&'|; \$a drive x = a" >few
    check --binding few
    said 2 "few:2: nothing drives input 'clock', 'cancel', 'fault'" '`others zero`'
}

@test "4,096 operations are allowed, and a larger expansion is refused at once" {
    local formats='e{5,6,7,8}m{1{0,1,2,3,4,5,6,7},2{0,1,2,3,4,5,6,7}}'
    local many="{riscv,x86,arm,mips-2008}{,+daz}{,+ftz}{,+dn}{,+tinybefore} ${formats}_add rne"
    echo 'module zero (input [63:0] a, b, output [63:0] result); assign result = 0; endmodule' >zero.sv
    printf 'source zero.sv\ntop zero\nop %s\n' "$many" >many
    check --binding many --vectors - <<<'x86+ftz e7m21_add rne 0 0'
    ended_with 0 "1 passed, 0 failed"
    echo 'op riscv f32_mul rne' >>many
    check --binding many
    said 2 "many:4:" 4096
    printf 'source zero.sv\ntop zero\nop riscv f32_%s\n' "$(printf '{a,b}%.0s' {1..200})" >many
    check --binding many
    said 2 "many:3:" 4096
}

@test "the wrapper can be saved, stands alone, and replaces nothing else" {
    bound held 0 --write-wrapper saved.sv
    bound held 0 --write-wrapper saved.sv
    said 0
    "${VERILATOR:-verilator}" --lint-only -Wno-lint saved.sv "$DESIGNS/held.sv"
    echo 'module precious; endmodule' >other.sv
    bound held 0 --write-wrapper other.sv
    said 2 "no wrapper of ours"
    grep -q precious other.sv
}

@test "init lists every port and member, marks its guesses, and its binding runs" {
    copy_right_fpu
    run -0 "$FPCOSIM" init half_pkg.sv half_multiplier.sv half_fpu.sv --top half_fpu --timeout 0
    said 0 "tags 3" "drive request_i.a = a " "drive rst_ni = rst_n " "read out_tag = answer_o.id"
    [[ $output =~ "drive request_i.op = 0 "\ *"# no guess, 2 bits" ]]
    [ "$(grep -E '^(op|tags|drive|read) ' <<<"$output" | grep -vc '#.*guess')" = 0 ]
    echo "${output/f16_add/f16_mul}" >first.binding
    check --binding first.binding --count 50000
    ended_with 0 "50000 passed, 0 failed"
}

# bats test_tags=long
@test "VHDL is checked as it is written, with a record and a generic" {
    bound signs 0
    said 0 "100000 passed, 0 failed"
    bound signs 1
    caught "maverick i64_neg"
}

@test "an error in VHDL names its file and line" {
    sed 's/abs request.value/abs request.valeu/' "$DESIGNS/signs.vhd" >signs.vhd
    run "$FPCOSIM" init signs.vhd --top signs
    said 2 "signs.vhd:$(grep -n valeu signs.vhd | cut -d: -f1):" valeu
}

@test "VHDL in a library of its own is told of the option, which works as it is written" {
    sed 's/^use work\./library maths; use maths./' "$DESIGNS/signs.vhd" >signs.vhd
    run "$FPCOSIM" init signs.vhd --top signs
    said 2 "signs.vhd:" "give --ghdl --work=maths"
    run "$FPCOSIM" init signs.vhd --top signs --ghdl --work=maths --timeout 0
    said 0 "ghdl --work=maths"
    run "$FPCOSIM" init signs.vhd --ghdl --top signs
    said 2 "--ghdl must be followed by WORD"
}

@test "braces may list every pair of formats, and leave out those that convert nothing" {
    echo 'module zero (input [15:0] a, output [15:0] result); assign result = 0; endmodule' >zero.sv
    check zero.sv --top zero --op 'riscv {f16,bf16}_to_{f16,bf16} rne' --vectors - \
        <<<'riscv f16_to_bf16 rne 0'
    said 0 "riscv bf16_to_f16 rne" "1 passed, 0 failed"
    check zero.sv --top zero --op 'riscv f16_to_f16 {rne,rtz}'
    said 2 "two different formats"
}

@test "init looks past the name of a bus, and takes no mask for an operand" {
    echo 'module bus (input [7:0] issue_A, issue_B, input [2:0] issue_rm, output [7:0] y); endmodule
        module lanes (input [7:0] mask, input [2:0][63:0] operands, output [63:0] y); endmodule' >m.sv
    run "$FPCOSIM" init m.sv --top bus --timeout 0
    said 0 "drive issue_B = b " "drive issue_rm = round "
    run "$FPCOSIM" init m.sv --top lanes --timeout 0
    said 0 "drive mask = 0 "
}

@test "--port and --tie take a member or some bits of a port, as drive and read do" {
    cat >parts.sv <<'END'
typedef struct packed { logic [1:0] op; logic [15:0] x; } request_t;
module parts (input request_t request, output [16:0] answer);
  assign answer = {request.op == 2 ? !request.x[15] : 1'b0, request.x[14:0], 1'b1};
endmodule
END
    local parts=(parts.sv --top parts --count 2000 --port a=request.x --port 'result=answer[16:1]')
    check "${parts[@]}" --op 'riscv f16_neg' --tie request.op=2 --op 'riscv f16_abs' --tie request.op=1
    said 0 "2000 passed"
    check "${parts[@]}" --op 'riscv f16_neg' --tie request.op=2 --op 'riscv f16_abs'
    said 1 "Mismatch in f16_abs"
    check "${parts[@]}" --op 'riscv f16_neg' --tie request.op=4
    said 2 "--tie request.op: 4 does not fit its 2 bits"
}
