#!/usr/bin/env bats
# The guest program, on this processor and under QEMU.

load software

GUEST=$ROOT/examples/guest

# TARGET OPTION...
cross_build() {
    clang -O1 -Wall -Wextra -Werror "--target=$1-linux" -ffreestanding -nostdlib -static -fuse-ld=lld \
        "${@:2}" "$GUEST/guest.c" -o guest
}

# PROFILE COMMAND [COUNT]
passes() {
    check --binding "$GUEST/$1.binding" --dut "exec:$2" --count "${3:-300000}"
    ended_with 0 "${3:-300000} passed, 0 failed"
}

@test "the guest program passes on this processor, and refuses what it lacks" {
    cc -O1 -Wall -Wextra -Werror "$GUEST/guest.c" -o guest || [[ $HOSTTYPE != @(x86_64|aarch64|riscv64) ]]
    case $HOSTTYPE in
    x86_64) profile=x86 ;;
    aarch64) profile=arm ;;
    riscv64) profile=riscv ;;
    *) skip "it has no instructions for $HOSTTYPE" ;;
    esac
    passes "$profile" ./guest
    [ "$profile" != x86 ] || passes x87 ./guest 100000
    while IFS='|' read -r op words; do
        check --dut exec:./guest --op "$op" --count 9
        said 3 "guest: " "$words" "  $op"
    done <<END
mips-2008 f32_add rne|another profile
$profile f128_add rne|no instruction
$profile f32_add rod|lacks this rounding mode
$profile+sat f32_add rne|the only modifiers
END
}

# bats test_tags=long
@test "it passes under QEMU as RISC-V, and tells of a missing extension" {
    cross_build riscv64 -mno-relax
    cpu=max
    qemu-riscv64 -cpu $cpu guest </dev/null || cpu=rv64,Zfh=true
    passes riscv "qemu-riscv64 -cpu $cpu guest"
    check --dut 'exec:qemu-riscv64 -cpu sifive-u54 guest' --op 'riscv f16_add'
    said 3 "guest: this processor lacks the instruction: riscv f16_add"
}

# bats test_tags=long
@test "it passes under QEMU as AArch64" {
    cross_build aarch64
    passes arm 'qemu-aarch64 -cpu max guest'
}
