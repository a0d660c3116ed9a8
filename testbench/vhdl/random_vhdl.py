"""Holds fpcosim's verdicts on random VHDL to those of GHDL's simulator.

Each design packs many constructs, and the top bits of its operand choose one. It copies the operand
to its result, but spoils that if the construct's value is not the expected one. The expected values
come from a plain bench under GHDL's simulator, so with fault=0 the design is right. With fault=1 it
is wrong for one operand in 65,536, where a construct has the value that the simulator gives it.
Both favour operands on which GHDL's own netlist differs. It works in the current folder.
"""

import argparse
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from constructs import CONTEXTS, HELPERS, OPERANDS, VARIABLES, Writer

OPERAND_BITS, CHOICE_BITS, EXPECTED = 9, 7, 6
MOST_CONSTRUCTS = 1 << CHOICE_BITS
OPTIONS = ("--std=08", "-frelaxed", "-fsynopsys")
BENCH = """library ieee; use ieee.std_logic_1164.all, ieee.numeric_std.all, std.textio.all;
entity bench is end;
architecture r of bench is
  signal a : std_logic_vector(15 downto 0) := x"0000";
  signal value : std_logic_vector(11 downto 0);
begin
  u : entity work.constructs port map (a, value);
  process begin
    for operands in 0 to 511 loop for choice in 0 to {last} loop
      a <= std_logic_vector(to_unsigned(512 * choice + operands, 16)); wait for 1 ns;
      write(output, to_string(value) & LF);
    end loop; end loop; wait;
  end process;
end;"""


def constructs_text(package: str, constructs: list[str]) -> str:
    arms = (f'      when "{i:0{CHOICE_BITS}b}" => {each}\n' for i, each in enumerate(constructs))
    return f"""library ieee; use ieee.std_logic_1164.all; {CONTEXTS[package]}
entity constructs is
  port (a : in std_logic_vector(15 downto 0); value : out std_logic_vector(11 downto 0));
end;
architecture r of constructs is {HELPERS}begin
  process (a) {VARIABLES}  begin
    {OPERANDS.format("to_integer" if package == "numeric_std" else "conv_integer")}
    y := (others => '0'); wide := (others => '0'); rising := (others => '0');
    case a(15 downto {OPERAND_BITS}) is
{"".join(arms)}      when others => null;
    end case;
    value <= y;
  end process;
end;
"""


def top_text(values: dict[int, str], expected: list[list[int]], planted: int) -> str:
    """`expected` has some operands for each construct."""
    rows = ("".join(f"{at:016b}{values[at]}" for at in operands) for operands in expected)
    table = "".join(f'    {choice} => "{row}",\n' for choice, row in enumerate(rows))
    return f"""library ieee; use ieee.std_logic_1164.all, ieee.numeric_std.all;
entity top is
  port (fault : in std_logic; a : in std_logic_vector(15 downto 0);
        result : out std_logic_vector(15 downto 0));
end;
architecture r of top is
  subtype row_t is std_logic_vector({28 * EXPECTED - 1} downto 0); -- operands and their values
  type table_t is array (0 to {MOST_CONSTRUCTS - 1}) of row_t;
  constant TABLE : table_t := (
{table}    others => (others => '0'));
  signal value : std_logic_vector(11 downto 0);
  signal row : row_t;
begin
  u : entity work.constructs port map (a, value);
  row <= TABLE(to_integer(unsigned(a(15 downto {OPERAND_BITS}))));
  process (all)
    variable is_wrong : boolean;
  begin
    is_wrong := fault = '1' and a = x"{planted:04X}" and value = "{values[planted]}";
    for i in 0 to {EXPECTED - 1} loop
      if fault = '0' and a = row(28 * i + 27 downto 28 * i + 12) then
        is_wrong := is_wrong or value /= row(28 * i + 11 downto 28 * i);
      end if;
    end loop;
    if is_wrong then result <= not a; else result <= a; end if;
  end process;
end;
"""


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def simulate(source: str, count: int) -> dict[int, str]:
    """The value for each operand. Empty if the simulation fails."""
    Path("bench.vhd").write_text(BENCH.format(last=count - 1))
    ran = run("ghdl", "-c", *OPTIONS, source, "bench.vhd", "-r", "bench", "--ieee-asserts=disable")
    operands = [i << OPERAND_BITS | low for low in range(1 << OPERAND_BITS) for i in range(count)]
    return {} if ran.returncode else dict(zip(operands, ran.stdout.split(), strict=True))


def synthesise(package: str, constructs: list[str]) -> subprocess.CompletedProcess[str]:
    Path("constructs.vhd").write_text(constructs_text(package, constructs))
    return run("ghdl", "--synth", *OPTIONS, "--out=raw-vhdl", "constructs.vhd", "-e", "constructs")


def synthesisable(package: str, constructs: list[str]) -> list[str]:
    """Drops those that GHDL names in its errors, and halves the list if it names none."""
    ran = synthesise(package, constructs)
    if not ran.returncode or len(constructs) <= 1:
        return [] if ran.returncode else constructs
    lines = Path("constructs.vhd").read_text().split("\n")
    named = re.findall(r"(?m)^constructs.vhd:(\d+):\d+:(?!warning|note)", ran.stderr)
    refused = {lines[int(number) - 1].partition(" => ")[2] for number in named}
    rest, half = [each for each in constructs if each not in refused], len(constructs) // 2
    parts = [rest] if len(rest) < len(constructs) else [rest[:half], rest[half:]]
    return [each for part in parts for each in synthesisable(package, part)]


def packs(seeds: range, count: int) -> Iterator[tuple[str, str, list[str]]]:
    """A name, a package and constructs. Those that GHDL cannot synthesise are packed apart, or no
    design would have a netlist."""
    refused: dict[str, list[str]] = {package: [] for package in CONTEXTS}
    for seed in seeds:
        writer = Writer(Random(seed))
        constructs = [writer.construct() for _ in range(count)]
        kept = synthesisable(writer.package, constructs)
        refused[writer.package] += (each for each in constructs if each not in kept)
        if kept:
            yield f"seed {seed}", writer.package, kept
    for package, constructs in refused.items():
        for first in range(0, len(constructs), MOST_CONSTRUCTS):
            yield f"the rest from {first}", package, constructs[first : first + MOST_CONSTRUCTS]


def write_design(random: Random, package: str, constructs: list[str]) -> int:
    """Gives the operand that fault=1 gets wrong."""
    Path("netlist.vhd").write_text(synthesise(package, constructs).stdout)
    values, others = (simulate(name, len(constructs)) for name in ("constructs.vhd", "netlist.vhd"))
    if not values or set("".join(values.values())) - {"0", "1"}:
        sys.exit("GHDL cannot simulate constructs.vhd with bench.vhd")
    differing = [at for at, other in others.items() if other != values[at]]
    expected = []
    for choice in range(len(constructs)):
        own = range(choice << OPERAND_BITS, (choice + 1) << OPERAND_BITS)
        expected.append(random.sample(own, EXPECTED))
        expected[-1][0] = next((at for at in differing if at in own), expected[-1][0])
    planted = random.choice(differing or list(values))
    Path("top.vhd").write_text(top_text(values, expected, planted))
    return planted


def route_of(said: str) -> str:
    if "differs from the source" in said:
        return "the simulator, as the netlist differs"
    return "the simulator, with no netlist" if "from GHDL's simulator" in said else "the netlist"


def check(fpcosim: str, fault: int, planted: int) -> str:
    """Ends the run on a wrong verdict, and otherwise says where it came from."""
    design = ("constructs.vhd", "top.vhd", "--top", "top", "--tie", f"fault={fault}")
    ran = run(fpcosim, "check", *design, "--op", "riscv f16_copy", "--count", "1000")
    wanted = (
        f"Shrunk to one line:\n  riscv f16_copy {planted:04X}" if fault else " passed, 0 failed"
    )
    if ran.returncode != fault or wanted not in ran.stdout:
        sys.exit(f"wrong verdict on top.vhd with fault={fault}:\n{ran.stdout}{ran.stderr}")
    return route_of(ran.stdout)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fpcosim")
    parser.add_argument("--seed", type=int, default=1, help="the first")
    parser.add_argument("--seeds", type=int, default=16)
    sizes = range(1, MOST_CONSTRUCTS + 1)
    parser.add_argument("--constructs", type=int, default=125, choices=sizes, metavar="N")
    asked = parser.parse_args()
    routes: Counter[str] = Counter()
    total = 0
    seeds = range(asked.seed, asked.seed + asked.seeds)
    for name, package, constructs in packs(seeds, asked.constructs):
        planted = write_design(Random(name), package, constructs)
        right, wrong = (check(asked.fpcosim, fault, planted) for fault in (0, 1))
        routes.update((right, wrong))
        total += len(constructs)
        print(f"{name}, {len(constructs)} of {package}: passed on {right}; failed on {wrong}")
        sys.stdout.flush()
    print(*(f"{count} on {route}" for route, count in sorted(routes.items())), sep="\n")
    print(f"{total} constructs, and all {routes.total()} verdicts agree")
    return 0


if __name__ == "__main__":
    sys.exit(main())
