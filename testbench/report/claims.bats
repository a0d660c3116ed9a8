#!/usr/bin/env bats
# Claims, warnings and the record, in each report.
load reports

# FAULT OPTION...
queued() {
    check "$BATS_TEST_DIRNAME/queued.sv" --top queued --tie "fault=$1" --prove "${REPORTS[@]}" \
        --op 'riscv f16_neg' --tie absolute=0 --op 'riscv f16_abs' --tie absolute=1 "${@:2}"
}

@test "each operation and the handshake have a claim, which says what it assumes" {
    queued 0 --count 2000 --skip nan
    said 0 "riscv f16_abs: proved for all inputs that are not skipped" "control: proved"
    reports_hold "list(claims) == ['riscv f16_neg', 'riscv f16_abs', 'control']" \
        "statuses == ['proved'] * 3" "claims['control']['method'] == 'model checker'" \
        "all(c['seconds'] > 0 and 'Nothing is offered in a reset.' in c['assumes'] for c in r['claims'])" \
        "'vectors with nan' in ' '.join(claims['riscv f16_neg']['assumes'])" \
        "x.get('failures') == x.get('errors') == '0'" "'claims proved: 3 of 3' in page" \
        "{'verilator', 'c++', 'yosys', 'abc'} <= set(r['record']['tools'])" \
        "'ghdl' not in r['record']['tools']"
    all_reports_have "An offer stays as it is until it is taken."
}

@test "a failure refutes the claim of its own operation, whoever finds it" {
    queued 1 --count 200 --no-netlist
    said 1 "riscv f16_neg: proved" "riscv f16_abs: refuted"
    reports_hold "statuses == ['proved', 'refuted', 'proved']" \
        "claims['riscv f16_abs']['method'] == 'solver'" \
        "x.find('testcase[@name=\"riscv f16_abs\"]/failure').get('type') == 'refuted'"
    echo 'riscv f16_abs 2B5D' >one.vec
    queued 1 --vectors one.vec
    said 1 "riscv f16_neg: undecided"
    reports_hold "statuses[:2] == ['undecided', 'refuted']" \
        "claims['riscv f16_abs']['method'] == 'simulation'" \
        "x.find('testcase[@name=\"riscv f16_neg\"]/error').get('type') == 'undecided'"
}

@test "a fault of the handshake that the vectors find refutes its claim" {
    queued 2 --count 20000
    said 1 "control: refuted"
    reports_hold "claims['control']['status'] == 'refuted'" "'proved' not in statuses" \
        "r['mismatch']['got'] == '* *'"
}

@test "a line that expects the wrong answer refutes nothing, and nothing is proved after it" {
    echo 'riscv f16_neg 0001 -> 8001 01' >wrong.vec
    check "${NEG[@]}" --tie fault=0 --vectors wrong.vec --prove "${REPORTS[@]}"
    said 1 "expected 8001 01, but the model gives 8001 00"
    reports_hold "statuses == ['undecided']"
}

@test "an operation out of reach is refused, and the others are still proved" {
    echo 'riscv f16_neg 0001' >one.vec
    check "${NEG[@]}" --op 'riscv e4m3_neg' --tie fault=0 --for "e4m3_neg: drive a = 16'(a) ^ 16'h8080" \
        --vectors one.vec --prove --no-netlist "${REPORTS[@]}"
    said 2 "cannot prove riscv e4m3_neg"
    reports_hold "statuses == ['proved', 'refused']" "x.get('errors') == '2'"
}

@test "a proof that runs out of time is undecided" {
    printf '#!/bin/sh\nexec sleep 60\n' >slow-z3
    real=$(command -v python3)
    cat >python3 <<END
#!/bin/sh
case "\$*" in *prove_design*" 0") export FPCOSIM_PROVER_ENV= Z3=$PWD/slow-z3 ;; esac
exec $real "\$@"
END
    chmod +x python3 slow-z3
    PATH=$PWD:$PATH check "${NEG[@]}" --tie fault=0 --count 100 --prove --no-netlist --timeout 1 "${REPORTS[@]}"
    said 3 "riscv f16_neg is not proved"
    reports_hold "statuses == ['undecided']" "r['claims'][0]['method'] == 'solver'" \
        "r['claims'][0]['seconds'] >= 1" "r['claims'][0]['reason'] == r['error']"
}

@test "a design that cannot be read has each claim refused" {
    echo 'module broken (' >broken.sv
    check broken.sv --top broken --op 'riscv f16_add' --op 'riscv f16_eq' --prove "${REPORTS[@]}"
    [ "$status" -eq 2 ]
    reports_hold "statuses == ['refused'] * 6" "x.get('errors') == '7'" \
        "'broken.sv' in claims['riscv f16_eq']['reason']" "list(r['record']['sources']) == ['broken.sv']"
}

@test "the record has the version, the whole seed, and the SHA-256 of all that was read" {
    cp "$CASES/merge_ignored.sv" inner.svh
    echo '`include "inner.svh"' >'a "b".sv'
    printf '%s\n' "source 'a \"b\".sv'" 'top merge_ignored' 'op riscv f16_neg' 'tie fault=0' >neg.binding
    echo 'riscv f16_neg 0001' | gzip >one.vec.gz
    check --binding neg.binding --vectors one.vec.gz --count 500 --seed 18446744073709551615 "${REPORTS[@]}"
    [ "$status" -eq 0 ]
    python3 -c 'import json
for path, digest in json.load(open("r.json"))["record"]["sources"].items(): print(f"{digest}  {path}")' >sums
    sha256sum --check sums
    for file in inner.svh 'a "b".sv' neg.binding one.vec.gz; do
        grep -qF "$file" sums
        all_reports_have "$(sha256sum <"$file" | cut -c -64)"
    done
    run ! grep -E 'fpcosim_top|verilator_bin' sums
    reports_hold "r['record']['seed'] == 2**64 - 1" "r['claims'] == []" \
        "'fpcosim ' + r['record']['version'] == '$("$FPCOSIM" --version)'" \
        "r['record']['command'].endswith('--seed 18446744073709551615 ${REPORTS[*]}')" \
        "r['record']['tools']['verilator'] == '$("${VERILATOR:-verilator}" --version)'"
    all_reports_have 18446744073709551615
}

@test "every warning is printed once, and is in each report" {
    printf 'arm bf16_abs %se10 -> * 00\n' {1..9} {1..9} >lines.vec
    run "$FPCOSIM" diff lines.vec "${REPORTS[@]}"
    said 0 "'9e10' is read as a 16-bit pattern"
    [ "$(grep -c warning <<<"$output")" -eq 9 ]
    reports_hold "len(r['warnings']) == 9" "list(r['record']['sources']) == ['lines.vec']"
    all_reports_have "write +9e10 for the value"
}

@test "a notice is among the warnings" {
    echo 'riscv f16_neg 0001' >one.vec
    check --binding "$CASES/long_ignored.binding" --only 'f16_*' --vectors one.vec "${REPORTS[@]}"
    said 0 $'These met no vector:\n  riscv f16_abs'
    reports_hold "r['warnings'] == ['These met no vector:\n  riscv f16_abs']"
    all_reports_have "These met no vector"
}

@test "run and sweep have a record too" {
    "$FPCOSIM" run compare --count 100 --seed 7 "${REPORTS[@]}"
    reports_hold "r['record']['seed'] == 7" "r['warnings'] == r['claims'] == []"
    "$FPCOSIM" sweep riscv f32_lt 0x0..0xF 1.0 "${REPORTS[@]}"
    all_reports_have "sweep riscv f32_lt 0x0..0xF 1.0"
}
