"""Random VHDL statements that set y from p, q and n, and that never leave a range."""

from collections.abc import Callable
from random import Random

Y_BITS = 12
CONTEXTS = {
    "numeric_std": "use ieee.numeric_std.all;",
    "std_logic_unsigned": "use ieee.std_logic_arith.all, ieee.std_logic_unsigned.all;",
    "std_logic_signed": "use ieee.std_logic_arith.all, ieee.std_logic_signed.all;",
}
HELPERS = """
  subtype slv is std_logic_vector;
  function fit(x : slv; width : natural) return slv is
    constant own : slv(x'length - 1 downto 0) := x;
    variable z : slv(width - 1 downto 0) := (others => '0');
  begin
    for i in z'range loop if i < x'length then z(i) := own(i); end if; end loop;
    return z;
  end;
  type table_t is array (0 to 7) of slv(3 downto 0);
  constant TABLE : table_t := (x"3", x"A", x"0", x"F", x"6", x"9", x"C", x"5");
"""
VARIABLES = """
    variable y : slv(11 downto 0);
    variable wide : slv(39 downto 0);
    variable rising : slv(0 to 15);
    variable p : slv(3 downto 0);
    variable q : slv(2 downto 0);
    variable n : natural range 0 to 7;
"""
OPERANDS = "p := a(3 downto 0); q := a(6 downto 4); n := {}(unsigned(a(8 downto 6)));"

# A capital in braces is drawn afresh: V a std_logic_vector, U unsigned, S signed, K the kind being
# made, I an integer, N a natural, C a condition, and T a statement. Others are in Writer.field().
SHARED = {
    "V": [
        "slv({U})",
        "slv({S})",
        "(not {V})",
        "slv'({V} & {V})",
        "(fit({V}, 5) {logic} fit({V}, 5))",
        "TABLE({N} mod 8)",
    ],
    "C": [
        "({K} {relation} {K})",
        "({K} {relation} {M})",
        "({M} {relation} {K})",
        "({I} {relation} {I})",
        "({C} {logic} {C})",
        "(not {C})",
    ],
    "I": ["{N}", "({I} + {I})", "({I} - {N})", "({I} / {odd})", "({I} {remainder} {odd})"],
    "N": ["({I} mod {odd})", "(abs {I})", "({N} + {small})"],
    "T": [
        "if {C} then {T} end if;",
        "if {C} then {T} elsif {C} then {T} else {T} end if;",
        'case q is when "000" | "101" => {T} when "011" => {T} when others => {T} end case;',
        "case n is when 0 to 2 => {T} when 6 => null; when others => {T} end case;",
        "for i in 0 to 3 loop if p(i) = '1' then y(i + {small}) := q(i mod 3); end if; end loop;",
        "for i in 3 downto 0 loop exit when p(i) = '1'; y := y(10 downto 0) & q(1); end loop;",
        "y({N} mod 12) := p({N} mod 4);",
        "y(n + 3 downto n) := fit({V}, 4);",
        "y(8 downto 3) := fit({V}, 6);",
        "if {C} then y := {word}; elsif {C} then y(10 downto 0) := (others => '0'); end if;",
        "wide := fit({V} & p & q & {V} & p, 40); y(5 downto 0) := wide(n + {slice});",
        "rising := fit({V} & p & q, 16); y(3 downto 0) := rising(n + 1 to n + 4);",
        "{T} {T}",
    ],
}
NUMERIC_STD = {
    "K": [
        "({K} {arithmetic} {K})",
        "({K} {arithmetic} {M})",
        "({M} {arithmetic} {K})",
        '({K} {division} {kind}(fit({V}, 3) or "001"))',
        "({K} {division} {odd})",
        "resize({K}, {width})",
        "{shift}({K}, {N})",
        "({K} {move} {small})",
        "to_{kind}({M}, {width})",
        "{extreme}({K}, {K})",
        "{kind}({V})",
    ],
    "S": ["(- {S})", "(abs {S})"],
    "I": ["to_integer(signed(fit({V}, 5)))"],
    "N": ["to_integer(unsigned(fit({V}, 4)))"],
}
SYNOPSYS = {
    "K": [
        "{kind}'({K} {arithmetic} {K})",
        "{kind}'({K} {sum} {I})",
        "{kind}'({K} {sum} p(1))",
        "conv_{kind}({I}, {width})",
        "conv_{kind}({U}, {width})",
        "conv_{kind}({S}, {width})",
        "{sh}({K}, unsigned(q))",
        "{kind}({V})",
    ],
    "S": ["signed'({U} {arithmetic} {S})", "signed'(- {S})", "signed'(abs {S})"],
    "V": [
        "slv'({V} {arithmetic} {V})",
        "slv'({V} {sum} {I})",
        "slv'({V} {sum} q(0))",
        "{sh}({V}, q)",
        "{extension}({V}, {width})",
        "conv_std_logic_vector({I}, {width})",
    ],
    "C": [
        "({V} {relation} {V})",
        "({V} {relation} {I})",
        "({U} {relation} {S})",
        "({U} {relation} {I})",
    ],
    "I": ["conv_integer(fit({V}, 5))", "conv_integer(signed(fit({V}, 4)))"],
}
LEAVES = {
    "V": ["p", "q", "slv'(q & p)", "p(2 downto 1)"] * 3 + ["slv'({bits})"],
    "K": ["{kind}(p)", "{kind}(q)", "{kind}(slv'(p & q))"] * 4 + ["{kind}'({bits})"],
    "C": ["(p(0) = q(2))", "(n > {small})"],
    "I": ["n", "(n - 4)", "{number}", "(-{number})"],
    "N": ["n", "{number}"],
    "T": ["y := fit({V}, 12);"],
}
WORDS = {
    "logic": "and or xor nand nor xnor",
    "relation": "= /= < <= > >=",
    "arithmetic": "+ - *",
    "sum": "+ -",
    "division": "/ mod rem",
    "remainder": "mod rem",
    "shift": "shift_left shift_right rotate_left rotate_right",
    "move": "sll srl rol ror",
    "sh": "shl shr",
    "extension": "ext sxt",
    "extreme": "minimum maximum",
    "odd": "1 3 4 5 7 8",
    "small": "0 1 2 3 5",
    "width": "2 3 5 8 11",
    "number": "0 1 2 3 7 8 15 16 20 32 100",
}


class Writer:
    """Each writer has only some of the forms, so that one which GHDL gets wrong or cannot
    synthesise is not in every design."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.package = random.choice(["numeric_std", *CONTEXTS])
        own = NUMERIC_STD if self.package == "numeric_std" else SYNOPSYS
        share = random.choice((0.2, 0.35, 0.6))
        self.forms = {
            sort: [f for f in SHARED.get(sort, []) + own.get(sort, []) if random.random() < share]
            for sort in "VKSCINT"
        }
        self.forms["V"] += SHARED["V"][:2]

    def bits(self, count: int) -> str:
        return f'"{self.random.getrandbits(count):0{count}b}"'

    def field(self, name: str, kind: str, depth: int) -> str:
        low = self.random.randrange(20)
        special: dict[str, Callable[[], str]] = {
            "kind": lambda: kind,
            "bits": lambda: self.bits(self.random.randint(2, 6)),
            "word": lambda: self.bits(Y_BITS),
            "slice": lambda: f"{low + 5} downto n + {low}",
            "U": lambda: self.draw("K", "unsigned", depth),
            "S": lambda: self.draw("K", "signed", depth),
            "M": lambda: self.draw("I" if kind == "signed" else "N", kind, depth),
        }
        if name in WORDS:
            return self.random.choice(WORDS[name].split())
        return special[name]() if name in special else self.draw(name, kind, depth)

    def draw(self, sort: str, kind: str, depth: int) -> str:
        forms = self.forms[sort] + self.forms["S"] * (sort == "K" and kind == "signed")
        is_leaf = depth <= 0 or not forms or self.random.random() < 0.15
        head, *rest = self.random.choice(LEAVES[sort] if is_leaf else forms).split("{")
        if sort in "CT":
            kind = self.random.choice(("unsigned", "signed"))
        below = 3 if sort == "T" and is_leaf else depth - 1
        fields = (piece.partition("}") for piece in rest)
        return head + "".join(self.field(name, kind, below) + after for name, _, after in fields)

    def construct(self) -> str:
        start = f"y := fit({self.draw('V', '', 3)}, {Y_BITS});"
        return f"{start} {self.draw('T', '', 2)}"
