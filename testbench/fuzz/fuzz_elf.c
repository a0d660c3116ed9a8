#include "fuzz.h"

#include "vector/elf_nan.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    forget_problems();
    fpm_profile mips = FPM_ARM;
    problem why = {0};
    const bool parsed = parse_elf_nan("fuzz", data, size, &mips, &why);
    assert_explained(parsed, &why);
    assert(parsed == (mips == FPM_MIPS_LEGACY || mips == FPM_MIPS_2008));
    return 0;
}
