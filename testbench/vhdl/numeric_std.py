"""numeric_std.py READ_VHDL: holds our translation of numeric_std to GHDL's own simulation.

It works in the current folder, and prints each expression whose values differ.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

DIGITS, SAMPLES, STRIDE = 3, 500, 2731
HEAD = "library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;"


def expressions(kind, too_large):
    x, y, n = f"{kind}(a)", f"{kind}(b)", f"to_integer({kind}(c))"
    pairs = [(x, y), (y, x), (x, n), (n, x), (x, too_large), (too_large, x), (x, "3"), ("3", x)]
    odd = {x: f'({x} or "0001")', y: f'({y} or "001")', n: f"(2 * {n} + 1)"}
    for left, right in pairs:
        yield from (f"{left} {operator} {right}" for operator in "+-*")
        yield from (f"{name}({left}, {right})" for name in ("minimum", "maximum"))
        yield from (f"bit_of({left} {op} {right})" for op in ("=", "/=", "<", "<=", ">", ">="))
        yield from (f"bit_of(({left} {op} {right}) = '1')" for op in ("?=", "?<", "?>="))
        if left in (x, y, "3"):  # the library itself stops on a dividend that does not fit
            yield from (f"{left} {op} {odd.get(right, right)}" for op in ("/", "mod", "rem"))
    moves = ("shift_left", "shift_right", "rotate_left", "rotate_right")
    for name, count in product(moves, ("to_integer(unsigned(c))", "2", "5")):
        yield f"{name}({x}, {count})"
    yield from (f"{x} {op} to_integer(signed(c))" for op in ("sll", "srl"))
    yield from (f"resize({x}, {size})" for size in (1, 2, 6, y))
    yield from (f"{x} - c(0)", f"to_{kind}({n}, 3)")


def write_design(listed):
    bits = 4 * DIGITS
    lines = (
        f"o({bits * (i + 1) - 1} downto {bits * i}) <= fitted(std_logic_vector({each}));"
        for i, each in enumerate(reversed(listed))
    )
    body = "\n".join(lines)
    Path("m.vhd").write_text(f"""{HEAD}
entity m is port (a : in std_logic_vector(3 downto 0); b : in std_logic_vector(2 downto 0);
  c : in std_logic_vector(5 downto 0); o : out std_logic_vector({bits * len(listed) - 1} downto 0));
end;
architecture r of m is
  function fitted(x : std_logic_vector) return std_logic_vector is
    begin return std_logic_vector(resize(unsigned(x), {bits})); end;
  function bit_of(x : boolean) return unsigned is
    begin if x then return "1"; else return "0"; end if; end;
begin
{body}
end;""")


def output_of(command):
    return subprocess.check_output(command.split(), text=True).upper().split()


def by_ghdl(bits):
    Path("bench.vhd").write_text(f"""{HEAD} use std.textio.all;
entity bench is end;
architecture r of bench is
  signal x : std_logic_vector(12 downto 0) := (others => '0');
  signal o : std_logic_vector({bits - 1} downto 0);
begin
  u : entity work.m port map (x(3 downto 0), x(6 downto 4), x(12 downto 7), o);
  process variable said : line; begin
    for i in 0 to {SAMPLES - 1} loop
      x <= std_logic_vector(to_unsigned(i * {STRIDE} mod 8192, 13)); wait for 1 ns;
      write(said, to_hstring(o)); writeline(output, said);
    end loop; wait;
  end process;
end;""")
    return output_of("ghdl -c --std=08 m.vhd bench.vhd -r bench --ieee-asserts=disable")


def by_translation(launcher, bits):
    subprocess.run(
        [sys.executable, "-B", launcher, "read.vhdl.read_vhdl", Path.cwd(), "m", "--", "m.vhd"],
        check=True,
    )
    Path("main.cpp").write_text(f"""#include "Vm.h"
int main() {{ Vm top; for (int i = 0; i < {SAMPLES}; i++) {{
  int x = i * {STRIDE}; top.a = x & 15; top.b = x >> 4 & 7; top.c = x >> 7 & 63; top.eval();
  for (int at = {bits - 4}; at >= 0; at -= 4) printf("%x", top.o[at / 32] >> at % 32 & 15);
  puts(""); }} }}""")
    build = "verilator --cc --exe --build -O0 -Wno-fatal -Wno-lint -MAKEFLAGS OPT_FAST=-O0"
    output_of(f"{build} -MAKEFLAGS OPT_GLOBAL=-O0 --prefix Vm netlist.sv main.cpp")
    return output_of("obj_dir/Vm")


def main(launcher):
    listed = [*expressions("unsigned", "20"), *expressions("signed", "(-20)"), "-signed(a)"]
    write_design(listed)
    bits = 4 * DIGITS * len(listed)
    rows = list(zip(by_ghdl(bits), by_translation(launcher, bits), strict=True))
    parts = {each: slice(DIGITS * i, DIGITS * (i + 1)) for i, each in enumerate(listed)}
    wrong = [each for each, at in parts.items() if any(a[at] != b[at] for a, b in rows)]
    print(*wrong, f"{len(wrong)} of {len(listed)} differ, on {len(rows)} inputs", sep="\n")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
