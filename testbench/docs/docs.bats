#!/usr/bin/env bats
load ../cli/common

docs() {
    PATH=$BUILD:$PATH FPCOSIM_CACHE=$BUILD/check-cache python3 -B "$BATS_TEST_DIRNAME/docs.py" "$@"
}

@test "each command in a console block prints what the docs show" {
    ln -s "$ROOT"/{examples,testbench,c-model} .
    docs "$ROOT" run
}

@test "the docs' links, make targets and options exist" {
    docs "$ROOT" links
    docs "$ROOT" names
}

@test "the example lines of the vector format pass" {
    # shellcheck disable=SC2016  # these backquotes are Markdown's
    sed -n '/^| Form | Example/,/^$/s/.*| `\([^`]*\)` |$/\1/p' "$ROOT/docs/model/vectors.md" >examples.vec
    run "$FPCOSIM" diff examples.vec
    ended_with 0 "7 passed, 0 failed"
}

@test "a page that is wrong is noticed" {
    printf '%s\n' '```console' '$ echo 1' 2 '```' '[a](b.md) fpcosim run --fast' >README.md
    for job in run links names; do
        run docs . $job
        said 1 README.md
    done
}
