"""Stands in for the functions of ieee.numeric_std that GHDL 2.0 synthesises wrongly.

It cuts an integer to a vector's width before comparing them, swaps the operands of integer minus
signed, drops the sign in a narrowing resize, and does not wrap a rotation's count. So the sources
are pointed at a package that builds these from the forms that it gets right.
"""

import re
from collections.abc import Iterator

PACKAGE = "fpcosim_numeric_std"
KINDS = {"unsigned": "natural", "signed": "integer"}
RELATIONS = ("=", "/=", "<", "<=", ">", ">=")
REPLACED = '"-" "*" "/" "mod" "rem" resize rotate_left rotate_right ' + " ".join(
    f'"{relation}"' for relation in RELATIONS
)
REPLACED_SINCE_2008 = "minimum maximum"
KEPT = (
    'unsigned signed "&" "abs" "+" "not" "and" "or" "nand" "nor" "xor" "xnor" shift_left '
    'shift_right "sll" "srl" "rol" "ror" to_integer to_unsigned to_signed std_match to_01'
)
KEPT_SINCE_2008 = (
    'unresolved_unsigned unresolved_signed u_unsigned u_signed "sla" "sra" find_leftmost '
    "find_rightmost to_x01 to_x01z to_ux01 is_x to_string to_bstring to_ostring to_hstring "
    "to_binary_string to_octal_string to_hex_string read write oread owrite hread hwrite "
    '"?=" "?/=" "?<" "?<=" "?>" "?>="'
)
SIGN_KEPT = (
    "variable z : signed(y - 1 downto 0) := ieee.numeric_std.resize(x, y); "
    "begin if y > 0 and y < x'length then z(y - 1) := x(x'left); end if; return z;"
)
Function = tuple[str, tuple[str, ...], str, str]  # name, parameters, result, and body over x and y


def on_each_side(name: str, vector: str, result: str, body: str, width: str) -> Iterator[Function]:
    """With an integer, which first becomes a vector of `width`. {v} is the vector operand."""
    for side, operands in (("x", (vector, KINDS[vector])), ("y", (KINDS[vector], vector))):
        bits = width.format(v=side)
        left, right = (
            f"ieee.numeric_std.{'resize' if each == side else f'to_{vector}'}({each}, {bits})"
            for each in "xy"
        )
        value = f"ieee.numeric_std.{name}({left}, {right})"
        yield name, operands, result, f"begin return {body.format(value, v=side)};"


def functions(vector: str, is_2008: bool) -> Iterator[Function]:
    """An empty body stands for the function of numeric_std itself."""
    own, roomy = "{v}'length", "{v}'length + 32"
    mixed = [(f'"{relation}"', "boolean", "{}", roomy) for relation in RELATIONS]
    mixed += [(name, vector, "{}", own) for name in ('"-"', '"*"')]
    mixed += [(name, vector, "resize({}, {v}'length)", roomy) for name in ('"/"', '"mod"', '"rem"')]
    if is_2008:
        mixed += [(name, vector, "{}", own) for name in ("minimum", "maximum")]
        yield '"-"', (vector, "std_ulogic"), vector, ""
        yield '"-"', ("std_ulogic", vector), vector, ""
        yield "resize", (vector, vector), vector, "begin return resize(x, y'length);"
    for name, result, body, width in mixed:
        yield name, (vector, vector), result, ""
        yield from on_each_side(name, vector, result, body, width)
    for name in ("rotate_left", "rotate_right"):
        turned = f"ieee.numeric_std.{name}(unsigned(x), y mod x'length)"
        yield name, (vector, "natural"), vector, f"begin return {vector}({turned});"
    if vector == "unsigned":
        yield "resize", (vector, "natural"), vector, ""
        return
    yield '"-"', (vector,), vector, ""
    yield "resize", (vector, "natural"), vector, SIGN_KEPT


def names(always: str, since_2008: str, is_2008: bool) -> list[str]:
    return f"{always} {since_2008 * is_2008}".split()


def kept_names(is_2008: bool) -> str:
    return ", ".join(f"ieee.numeric_std.{name}" for name in names(KEPT, KEPT_SINCE_2008, is_2008))


def package_text(is_2008: bool) -> str:
    declarations, bodies = [], []
    for name, operands, result, body in (f for kind in KINDS for f in functions(kind, is_2008)):
        if not body:
            signature = f"[{', '.join(operands)} return {result}]"
            declarations.append(f"alias {name} is ieee.numeric_std.{name} {signature};")
            continue
        head = f"function {name} (x : {operands[0]}; y : {operands[1]}) return {result}"
        declarations.append(f"{head};")
        bodies.append(f"{head} is {body} end;")
    return "\n".join(
        [
            f"library ieee; use ieee.std_logic_1164.all, {kept_names(is_2008)};",
            *(f"package {PACKAGE} is", *declarations, "end;"),
            *(f"package body {PACKAGE} is", *bodies, "end;\n"),
        ]
    )


def redirected(source: str, is_2008: bool) -> str:
    """Every line keeps its number."""

    def replace(mention: re.Match[str]) -> str:
        name, newlines = mention[1].lower(), "\n" * mention[0].count("\n")
        if name == "all":
            return f"work.{PACKAGE}.all, {kept_names(is_2008)}{newlines}"
        is_replaced = name in names(REPLACED, REPLACED_SINCE_2008, is_2008)
        return f"work.{PACKAGE}.{name}{newlines}" if is_replaced else mention[0]

    spelt_out = "use ieee.std_logic_1164.all, ieee.numeric_std.all"
    source = re.sub(r"(?i)\bcontext[ \t]+ieee\.ieee_std_context\b", spelt_out, source)
    return re.sub(r'(?i)\bieee\s*\.\s*numeric_std\s*\.\s*(\w+|"[^"\n]+")', replace, source)
