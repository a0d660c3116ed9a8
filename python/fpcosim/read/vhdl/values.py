"""The expressions of GHDL's netlist, in Verilog. Whatever is not known here is refused."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

NAME = r"[A-Za-z]\w*"
TOKEN = re.compile(rf"""{NAME}|\d+|'[01XZ]'|"[01XZ]*"|=>|/=|<=|>=|\S""")
INTEGER_BITS = 32
LOGIC = {"and": "&", "or": "|", "xor": "^", "nand": "&", "nor": "|", "xnor": "^"}
RELATIONS = {"=": "==", "/=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
LEVELS = (tuple(LOGIC), tuple(RELATIONS), ("+", "-", "&"), ("*", "/", "mod", "rem"))
CONVERSIONS = ("std_logic", "std_logic_vector", "unsigned", "signed", "to_integer")


class UnknownFormError(Exception):
    pass


@dataclass(frozen=True)
class Value:
    """`text` is unsigned, and has `width` bits wherever it stands."""

    text: str
    width: int
    signed: bool = False
    number: int | None = None  # of an integer literal

    @property
    def typed(self) -> str:
        return f"$signed({self.text})" if self.signed else self.text


def escaped(name: str) -> str:
    return f"\\{name} "


def sealed(text: str, like: Value) -> Value:
    """Braces keep Verilog from widening an expression to fit the one around it."""
    return Value(f"{{{text}}}", like.width, like.signed)


def resized(value: Value, width: int) -> Value:
    if value.number is not None:
        return Value(f"{width}'d{value.number}", width)
    cast = f"$unsigned({width}'({value.typed}))"
    return value if width == value.width else Value(cast, width, value.signed)


def arithmetic(operator: str, left: Value, right: Value) -> Value:
    width = left.width + right.width if operator == "*" else max(left.width, right.width)
    left, right = resized(left, width), resized(right, width)
    symbol = "%" if operator in ("mod", "rem") else operator
    result = sealed(f"{left.typed} {symbol} {right.typed}", left)
    if operator != "mod" or not left.signed:
        return result
    # VHDL's mod has the sign of the divisor, and Verilog's that of the dividend.
    differs = f"{result.text} != 0 && ({result.typed} < 0) != ({right.typed} < 0)"
    return sealed(f"{differs} ? {result.text} + {right.text} : {result.text}", left)


def combine(operator: str, left: Value, right: Value) -> Value:
    if operator == "&" or not left.width or not right.width:
        raise UnknownFormError
    if operator in LOGIC:
        sign = "" if operator in ("and", "or", "xor") else "~"
        return sealed(f"{sign}({left.text} {LOGIC[operator]} {right.text})", left)
    if operator in RELATIONS:
        return Value(f"({left.typed} {RELATIONS[operator]} {right.typed})", 1)
    return arithmetic(operator, left, right)


def call(function: str, value: Value, second: Value | None) -> Value:
    if function in CONVERSIONS and second is None:
        return replace(value, signed=function == "signed")
    if function == "resize" and second and second.number:
        return resized(value, second.number)
    if function in ("shift_left", "shift_right") and second:
        return sealed(f"{value.typed} {'<<' if 'left' in function else '>>>'} {second.text}", value)
    if function == "rotate_left" and second:
        count = f"({second.text} % {value.width})"
        return sealed(f"{value.text} << {count} | {value.text} >> {value.width} - {count}", value)
    raise UnknownFormError


class Parser:
    """`slice_width` is that of a slice whose bounds are not constant."""

    def __init__(self, text: str, nets: Mapping[str, Value], slice_width: int) -> None:
        self.tokens = ["", *reversed(TOKEN.findall(text))]
        self.nets = nets
        self.slice_width = slice_width

    def take(self, *wanted: str) -> str | None:
        return self.tokens.pop() if self.tokens[-1] in wanted else None

    def need(self, wanted: str) -> None:
        if self.take(wanted) is None:
            raise UnknownFormError

    def expression(self) -> Value:
        value = self.binary(0)
        if not self.take("when"):
            return value
        condition = self.binary(0)
        self.need("else")
        return sealed(f"{condition.text} ? {value.text} : {self.expression().text}", value)

    def binary(self, level: int) -> Value:
        if level == len(LEVELS):
            return self.unary()
        values, operators = [self.binary(level + 1)], []
        while operator := self.take(*LEVELS[level]):
            operators.append(operator)
            values.append(self.binary(level + 1))
        if set(operators) == {"&"}:
            parts = ", ".join(part.text for part in values if part.width)
            return Value(f"{{{parts}}}", sum(part.width for part in values))
        value = values[0]
        for operator, right in zip(operators, values[1:], strict=True):
            value = combine(operator, value, right)
        return value

    def unary(self) -> Value:
        operator = self.take("not", "-", "abs")
        value = self.unary() if operator else self.primary()
        if operator == "abs":
            return sealed(f"{value.typed} < 0 ? -{value.text} : {value.text}", value)
        if operator == "-" and value.number is not None:
            return Value(value.text, value.width, number=-value.number)
        return sealed({"not": "~", "-": "-"}[operator] + value.text, value) if operator else value

    def primary(self) -> Value:
        if self.tokens[-1] == "(":
            return self.bracketed()[0]
        token = self.tokens.pop()
        if token.isdigit():
            return Value(f"{INTEGER_BITS}'d{token}", INTEGER_BITS, number=int(token))
        if len(token) > 1 and token[0] in "'\"":
            return Value(f"{len(token) - 2}'b{token[1:-1]}", len(token) - 2)
        if token.lower() in self.nets and self.tokens[-1] != "'":
            return self.select(self.nets[token.lower()])
        if not token:
            raise UnknownFormError
        self.take("'")
        return call(token, *self.bracketed())

    def bracketed(self) -> tuple[Value, Value | None]:
        """One or two expressions, or an aggregate."""
        self.need("(")
        first = self.expression()
        lowest = self.expression() if self.take("downto") else None
        if self.take("=>"):
            if first.number is None or (lowest and lowest.number != 0):
                raise UnknownFormError
            count, bit = first.number + 1 if lowest else 1, self.expression()
            first = Value(f"{{{count}{{{bit.text}}}}}", count)
        second = self.expression() if self.take(",") else None
        self.need(")")
        return first, second

    def select(self, net: Value) -> Value:
        if not self.take("("):
            return net
        high = self.expression()
        low = self.expression() if self.take("downto") else high
        self.need(")")
        if high.number is not None and low.number is not None:
            return Value(f"{net.text}[{high.number}:{low.number}]", high.number - low.number + 1)
        width = 1 if low is high else self.slice_width
        return Value(f"{net.text}[{resized(low, INTEGER_BITS).text} +: {width}]", width)


def translate(text: str, nets: Mapping[str, Value], slice_width: int = 0) -> Value:
    parser = Parser(text, nets, slice_width)
    value = parser.expression()
    parser.need("")
    return value
