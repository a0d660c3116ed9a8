// libfpmodel for a SystemVerilog bench. Compile fpmodel_dpi.c with it, and link libfpmodel.
// The C headers in fpmodel/ say what each argument means.
// `status` has the five flags in its low bits, and the NS32081's trap in bit 5.
package fpmodel_dpi_pkg;

  typedef enum int {MAVERICK, MAVERICK_IEEE, ARM, X86, RISCV, MIPS_LEGACY, MIPS_2008, NS32K} profile_e;
  typedef enum int {F32, F64, I32, I64, UI32, UI64, AM9511, C80} type_e;
  typedef enum int {RNE, RTZ, RDN, RUP, RMM, ROD} round_e;
  typedef enum int {FLAGS, PREDICATE, CONDITION, TOTAL_ORDER, CLASS, RESERVED} kind_e;
  typedef enum int {UNORDERED = 1, EQUAL = 2, LESS = 4, GREATER = 8} relation_e;
  typedef enum int {
    DAZ = 1, FTZ = 2, DN = 4, SAT = 8, TINY_BEFORE = 16, TINY_AFTER = 32,
    BOX32 = 64, BOX64 = 128, BOX128 = 256
  } modifier_e;

  // Any operation. `profile`, `format` and `to` are named as in a vector line. `kind` is the "add"
  // of f32_add or the "to" of f32_to_f64, or "predicate" with the relations in `select`.
  // f64_to_i32_modular is "modular". An estimate has the profile's tables, unless `select` is
  // 1 for RISC-V's or 2 for Arm's.
  // Returns "", or else why the operation makes no sense, with a `status` of all ones.
  import "DPI-C" function string fpm_dpi_apply(
      output bit [127:0] result, output byte unsigned status,
      input string profile, input string format, input string kind, input int round,
      input bit [127:0] a, input bit [127:0] b = 0, input bit [127:0] c = 0,
      input string to = "", input int modifiers = 0, input int select = 0, input bit signaling = 0);

  // The same by the words that start a vector line, such as "riscv+tiny=before f32_mul rtz".
  import "DPI-C" function string fpm_dpi_call(
      output bit [127:0] result, output byte unsigned status, input string operation,
      input bit [127:0] a, input bit [127:0] b = 0, input bit [127:0] c = 0);

  import "DPI-C" function longint unsigned fpm_dpi_compare(
      input int profile, input int kind, input int operand_type, input int select,
      input bit signaling, input longint unsigned a, input longint unsigned b,
      output byte unsigned status);

  import "DPI-C" function longint unsigned fpm_dpi_convert(
      input int profile, input int from, input int to, input int round, input longint unsigned a,
      output byte unsigned status);

  // The Am9511A at its two ports. `command` is the C/D pin.
  import "DPI-C" function chandle fpm_dpi_am9511_new(input bit original_timing);
  import "DPI-C" function void fpm_dpi_am9511_free(input chandle apu);
  import "DPI-C" function void fpm_dpi_am9511_reset(input chandle apu);
  import "DPI-C" function void fpm_dpi_am9511_write(
      input chandle apu, input bit command, input byte unsigned data);
  import "DPI-C" function byte unsigned fpm_dpi_am9511_read(input chandle apu, input bit command);
  import "DPI-C" function void fpm_dpi_am9511_advance(input chandle apu, input longint unsigned clocks);

endpackage
