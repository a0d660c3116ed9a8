// A SystemVerilog bench that calls the model. docs/model/library.md has the command that builds it.
module dpi_bench;
  import fpmodel_dpi_pkg::*;

  byte unsigned status;
  longint unsigned result;
  bit [127:0] value;
  string fault;
  chandle apu;

  initial begin
    fault = fpm_dpi_apply(value, status, "arm", "f16", "mulAdd", RNE, 'h4000, 'h4200, 'h3C00);
    $display("2 * 3 + 1 in f16: %0h, flags %h%s", value, status, fault);
    fault = fpm_dpi_apply(value, status, "x86", "f128", "sqrt", ROD, 'h4000 << 112);
    $display("root of 2 in f128: %h, flags %h%s", value, status, fault);
    fault = fpm_dpi_apply(value, status, "arm", "f32", "to", RNE, 'h447A0000,
                          .to("e4m3"), .modifiers(SAT));
    $display("1000 to e4m3, saturating: %0h, flags %h%s", value, status, fault);
    fault = fpm_dpi_apply(value, status, "arm", "i32", "sqrt", RNE, 4);
    $display("root of an i32: %s", fault);
    fault = fpm_dpi_call(value, status, "powerpc+invalid-nan=7FBFFFFF f32_sqrt", 128'hBF800000);
    $display("root of -1 by rules of our own: %0h, flags %h%s", value, status, fault);

    result = fpm_dpi_convert(X86, F64, I32, RTZ, $realtobits(2147483648.0), status);
    $display("2^31 to i32 on x86: %h, flags %h", result[31:0], status);
    result = fpm_dpi_compare(RISCV, PREDICATE, F32, LESS | EQUAL, 1, 64'h7FC00000, 0, status);
    $display("nan <= 0 on riscv: %0d, flags %h", result, status);

    apu = fpm_dpi_am9511_new(1);
    fpm_dpi_am9511_write(apu, 1, 8'h1A);
    $display("status in PUPI: %h", fpm_dpi_am9511_read(apu, 1));
    fpm_dpi_am9511_advance(apu, 16);
    $display("pi's exponent: %h", fpm_dpi_am9511_read(apu, 0));
    fpm_dpi_am9511_free(apu);
    $finish;
  end

endmodule
