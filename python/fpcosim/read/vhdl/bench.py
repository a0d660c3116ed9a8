"""The VHDL round the user's entity, which GHDL simulates.

The bench reads a line with a character for each input bit, lowest first, lets the design settle,
and prints MARK and the output bits, with X for any that is neither 0 nor 1.
vhdl_simulator.c is at the other end.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fpcosim.read.vhdl.entity import Entity, Interface
from fpcosim.read.vhdl.ghdl import RefusalError
from fpcosim.read.vhdl.scalars import Scalar

BENCH, PROBE, MARK = "fpcosim_bench", "fpcosim_probe", "fpcosim>"
LINK = "work.fpcosim_link"
LINK_PACKAGE = """
library ieee; use ieee.std_logic_1164.all; use std.textio.all;
package fpcosim_link is
  type logic_table is array (character range '0' to '1') of std_ulogic;
  type character_table is array (std_ulogic) of character;
  constant to_logic : logic_table := "01";
  constant to_character : character_table := "XX01XX01X";
  function to_number (bits : string; is_signed : boolean) return integer;
  function to_bits (number : integer; width : natural) return string;
  impure function request (width : natural) return string;
  procedure reply (bits : string);
end;
package body fpcosim_link is
  function to_number (bits : string; is_signed : boolean) return integer is
    variable number : integer := 0;
  begin
    if is_signed and bits(bits'right) = '1' then number := -1; end if;
    for i in bits'reverse_range loop number := 2 * number + boolean'pos(bits(i) = '1'); end loop;
    return number;
  end;
  function to_bits (number : integer; width : natural) return string is
    variable bits : string(1 to width) := (others => '0');
    variable rest : integer := number;
  begin
    for i in bits'range loop
      if rest mod 2 = 1 then bits(i) := '1'; rest := rest - 1; end if;
      rest := rest / 2;
    end loop;
    return bits;
  end;
  impure function request (width : natural) return string is
    variable given : line;
    variable bits : string(1 to width);
  begin
    readline(input, given);
    bits := given.all;
    deallocate(given);
    return bits;
  end;
  procedure reply (bits : string) is begin write(output, "MARK" & bits & LF); end;
end;
""".replace("MARK", MARK)


@dataclass(frozen=True)
class Port:
    declared: Interface
    signal: str
    scalars: list[Scalar]

    @property
    def is_input(self) -> bool:
        return self.declared.mode == "in"

    @property
    def width(self) -> int:
        return sum(scalar.width for scalar in self.scalars)


def signal_name(number: int) -> str:
    return f"fpcosim_{number}"


def generic_value(generic: Interface, given: str | None) -> str:
    """As for GHDL's -g, a string or a vector needs no quotes."""
    if given is None and not generic.default:
        raise RefusalError(f"the generic {generic.name} has no value; give it with -G")
    if given is None:
        return generic.default
    is_array = re.match(r"(?i)[\w.]*(string|vector|signed)\b", generic.subtype)
    return f'"{given}"' if is_array and not re.search('["(]', given) else given


def opening(name: str, entity: Entity, values: dict[str, str]) -> Iterator[str]:
    """The entity's generics become constants, so that its ports' subtypes can be declared."""
    if unknown := set(values) - {generic.name.lower() for generic in entity.generics}:
        raise RefusalError(f"the entity {entity.name} has no generic {min(unknown)}")
    yield entity.context
    yield f"entity {name} is end;"
    yield f"architecture fpcosim of {name} is"
    for generic in entity.generics:
        value = generic_value(generic, values.get(generic.name.lower()))
        yield f"  constant {generic.name} : {generic.subtype} := {value};"


def probe_lines(entity: Entity, values: dict[str, str]) -> Iterator[str]:
    """A signal like each port, and nothing that runs."""
    yield from opening(PROBE, entity, values)
    for number, port in enumerate(entity.ports):
        yield f"  signal {signal_name(number)} : {port.subtype}; -- the port {port.name}"
    yield "begin end;"


def placed(port: Port, first: int) -> Iterator[tuple[Scalar, str, str]]:
    """Each scalar, its selectors, and its place in a line."""
    for scalar in port.scalars:
        place = f"{first} to {first + scalar.width - 1}" if scalar.type else f"{first}"
        yield scalar, "".join(scalar.path), place
        first += scalar.width


def input_declarations(port: Port, first: int) -> Iterator[str]:
    name = port.signal
    yield f"  subtype {name}_type is {port.declared.subtype};"
    yield f"  function {name}_from (fpcosim_bits : string) return {name}_type is"
    yield f"    variable fpcosim_value : {name}_type;"
    yield "  begin"
    for scalar, selectors, place in placed(port, first):
        value = f"{LINK}.to_logic(fpcosim_bits({place}))"
        if scalar.type:
            number = f"{LINK}.to_number(fpcosim_bits({place}), {scalar.is_signed})"
            value = f"{scalar.type}'val({number})"
        yield f"    fpcosim_value{selectors} := {value}; -- the port {port.declared.name}"
    yield "    return fpcosim_value;"
    yield "  end;"
    yield f"  signal {name} : {name}_type := {name}_from(fpcosim_first);"


def output_statements(port: Port, first: int) -> Iterator[str]:
    for scalar, selectors, place in placed(port, first):
        value = f"{LINK}.to_character({port.signal}{selectors})"
        if scalar.type:
            value = f"{LINK}.to_bits({scalar.type}'pos({port.signal}{selectors}), {scalar.width})"
        yield f"      fpcosim_out({place}) := {value};"


def with_places(ports: list[Port]) -> tuple[list[tuple[Port, int]], int]:
    """Where each port starts in a line, and the line's length."""
    starts = [1 + sum(port.width for port in ports[:count]) for count in range(len(ports) + 1)]
    return list(zip(ports, starts, strict=False)), starts[-1] - 1


def association(keyword: str, names: list[str]) -> str:
    return f" {keyword} map ({', '.join(names)})" if names else ""


def bench_lines(entity: Entity, values: dict[str, str], ports: list[Port]) -> Iterator[str]:
    """The inputs start with the first line's values, so that the design sees no others."""
    inputs, in_bits = with_places([port for port in ports if port.is_input])
    outputs, out_bits = with_places([port for port in ports if not port.is_input])
    yield LINK_PACKAGE
    yield from opening(BENCH, entity, values)
    yield f"  constant fpcosim_first : string(1 to {in_bits}) := {LINK}.request({in_bits});"
    for port, first in inputs:
        yield from input_declarations(port, first)
    yield from (f"  signal {port.signal} : {port.declared.subtype};" for port, _ in outputs)
    yield "begin"
    yield f"  fpcosim_design : entity work.{entity.name}"
    yield association("generic", [generic.name for generic in entity.generics])
    yield association("port", [port.signal for port in ports]) + ";"
    yield "  process"
    yield f"    variable fpcosim_in, fpcosim_old : string(1 to {in_bits}) := fpcosim_first;"
    yield f"    variable fpcosim_out : string(1 to {out_bits});"
    yield "  begin"
    yield "    loop"
    yield "      wait for std.standard.us;"
    for port, first in outputs:
        yield from output_statements(port, first)
    yield f"      {LINK}.reply(fpcosim_out);"
    yield "      fpcosim_old := fpcosim_in;"
    yield f"      fpcosim_in := {LINK}.request({in_bits});"
    for port, first in inputs:
        bits = f"({first} to {first + port.width - 1})"
        yield f"      if fpcosim_in{bits} /= fpcosim_old{bits} then"
        yield f"        {port.signal} <= {port.signal}_from(fpcosim_in);"
        yield "      end if;"
    yield "    end loop;"
    yield "  end process;"
    yield "end;"
