"""Holds fpcosim's verdicts on random VHDL to those of GHDL's simulator.

Each design packs many constructs, and the top bits of its operand choose one. It copies the operand
to its result, but spoils that if the construct's value is not the expected one. The expected values
come from a plain bench under GHDL's simulator, so with fault=0 the design is right. With fault=1 it
is wrong for one operand in 65,536, where a construct has the value that the simulator gives it.
Both favour operands on which GHDL's own netlist differs. It works in the current folder.
"""

import argparse
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

from constructs import CONTEXTS, HELPERS, VARIABLES, Writer

OPERAND_BITS, CHOICE_BITS, EXPECTED = 9, 7, 6
OPTIONS = ("--std=08", "-frelaxed", "-fsynopsys")
BENCH = """library ieee; use ieee.std_logic_1164.all, ieee.numeric_std.all, std.textio.all;
entity bench is end;
architecture r of bench is
  signal a : std_logic_vector(15 downto 0) := x"0000";
  signal value : std_logic_vector(11 downto 0);
begin
  u : entity work.constructs port map (a, value);
  process begin
    for i in 0 to {last} loop
      a <= std_logic_vector(to_unsigned(i, 16)); wait for 1 ns;
      write(output, to_string(value) & LF);
    end loop; wait;
  end process;
end;"""


def constructs_text(writer: Writer, count: int) -> str:
    arms = (f'      when "{i:0{CHOICE_BITS}b}" => {writer.construct()}\n' for i in range(count))
    return f"""library ieee; use ieee.std_logic_1164.all; {CONTEXTS[writer.package]}
entity constructs is
  port (a : in std_logic_vector(15 downto 0); value : out std_logic_vector(11 downto 0));
end;
architecture r of constructs is {HELPERS}begin
  process (a) {VARIABLES}  begin
    {writer.operands}
    y := (others => '0'); wide := (others => '0'); rising := (others => '0');
    case a(15 downto {OPERAND_BITS}) is
{"".join(arms)}      when others => null;
    end case;
    value <= y;
  end process;
end;
"""


def top_text(values: list[str], expected: list[int], planted: int) -> str:
    arms = (
        f'      when x"{at:04X}" => is_unexpected <= value /= "{values[at]}";' for at in expected
    )
    unexpected = "\n".join(arms)
    return f"""library ieee; use ieee.std_logic_1164.all;
entity top is
  port (fault : in std_logic; a : in std_logic_vector(15 downto 0);
        result : out std_logic_vector(15 downto 0));
end;
architecture r of top is
  signal value : std_logic_vector(11 downto 0);
  signal is_unexpected, is_planted : boolean;
begin
  u : entity work.constructs port map (a, value);
  process (a, value) begin
    is_unexpected <= false;
    case a is
{unexpected}
      when others => null;
    end case;
  end process;
  is_planted <= a = x"{planted:04X}" and value = "{values[planted]}";
  result <= not a when (fault = '0' and is_unexpected) or (fault = '1' and is_planted) else a;
end;
"""


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def simulate(source: str) -> subprocess.CompletedProcess[str]:
    return run("ghdl", "-c", *OPTIONS, source, "bench.vhd", "-r", "bench", "--ieee-asserts=disable")


def differing_in_netlist(values: list[str]) -> list[int]:
    """Empty if GHDL makes no netlist that it can simulate."""
    made = run("ghdl", "--synth", *OPTIONS, "--out=raw-vhdl", "constructs.vhd", "-e", "constructs")
    Path("netlist.vhd").write_text(made.stdout)
    others = simulate("netlist.vhd").stdout.split()
    pairs = zip(values, others, strict=True) if len(others) == len(values) else ()
    return [at for at, (one, other) in enumerate(pairs) if one != other]


def write_design(random: Random, count: int) -> int:
    """Gives the operand that fault=1 gets wrong."""
    size = count << OPERAND_BITS
    Path("constructs.vhd").write_text(constructs_text(Writer(random), count))
    Path("bench.vhd").write_text(BENCH.format(last=size - 1))
    ran = simulate("constructs.vhd")
    values = ran.stdout.split()
    if ran.returncode or len(values) != size or set("".join(values)) - {"0", "1"}:
        sys.exit(f"GHDL cannot simulate constructs.vhd:\n{ran.stdout[-500:]}{ran.stderr}")
    differing = differing_in_netlist(values)
    expected = {
        first + random.getrandbits(OPERAND_BITS)
        for first in range(0, size, 1 << OPERAND_BITS)
        for _ in range(EXPECTED)
    }
    expected |= set(random.sample(differing, min(len(differing), EXPECTED)))
    planted = random.choice(differing or range(size))
    Path("top.vhd").write_text(top_text(values, sorted(expected), planted))
    return planted


def route_of(said: str) -> str:
    if "differs from the source" in said:
        return "the simulator, as the netlist differs"
    return "the simulator, with no netlist" if "from GHDL's simulator" in said else "the netlist"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fpcosim")
    parser.add_argument("--seed", type=int, default=1, help="of the first design")
    parser.add_argument("--designs", type=int, default=16)
    parser.add_argument("--constructs", type=int, default=125, choices=range(1, 129), metavar="N")
    asked = parser.parse_args()
    routes: Counter[str] = Counter()
    for seed in range(asked.seed, asked.seed + asked.designs):
        planted = write_design(Random(seed), asked.constructs)
        for fault, wanted in enumerate((" passed, 0 failed", f"riscv f16_copy {planted:04X}")):
            design = ("constructs.vhd", "top.vhd", "--top", "top", "--tie", f"fault={fault}")
            ran = run(asked.fpcosim, "check", *design, "--op", "riscv f16_copy")
            if ran.returncode != fault or wanted not in ran.stdout:
                sys.exit(f"seed {seed}, fault={fault}: wrong verdict\n{ran.stdout}{ran.stderr}")
            routes[route_of(ran.stdout)] += 1
            print(f"seed {seed}, fault={fault}: right, from {route_of(ran.stdout)}", flush=True)
    print(*(f"{count} from {route}" for route, count in sorted(routes.items())), sep="\n")
    print(f"{asked.designs * asked.constructs} constructs, and all {routes.total()} verdicts agree")
    return 0


if __name__ == "__main__":
    sys.exit(main())
