"""Multipliers in many styles are lifted. With one gate changed, what is lifted still multiplies."""

import random
from itertools import chain, product
from types import SimpleNamespace

from fpcosim.prove.cells import parallel_choice
from fpcosim.prove.gate_multiplier import Search
from fpcosim.spec.operation import Encoding, Format
from fpcosim.terms import FALSE, TRUE, concat, cone, constant, ite, like, substitute, variable


def plain_rows(x, y, width):
    return [ite(y[n], x.sized(width), 0) << n for n in range(y.width)]


def booth_rows(x, y, width, step):
    """Each row's sign is inverted in place, and one constant stands for all their extensions."""
    digits, size = concat(y.sized(y.width + step), FALSE), x.width + step - 1
    rows, extensions = [], 0
    for low in range(0, y.width + 1, step):
        negative = digits[low + step]
        folded = digits.field(low, step) ^ negative.sized(step, sign=True)
        times = (folded.sized(step + 1) + 1) >> 1
        multiple = constant(0, size)
        for n in range(1, (1 << step - 1) + 1):
            multiple |= ite(times.equals(n), x.sized(size) * n, 0)
        row = concat(~negative, multiple ^ negative.sized(size, sign=True))
        rows += [row.sized(width) << low, negative.sized(width) << low]
        extensions -= 1 << size + low
    return [*rows, constant(extensions, width)]


def rows_by_case(x, y, width):
    """With an arm for each code, and a default arm that is undefined."""
    digits, rows = concat(y.sized(y.width + 2), FALSE), []
    wide = x.sized(width)
    arms = [0, wide, wide, wide << 1, ~(wide << 1), ~wide, ~wide, 0]
    for low in range(0, y.width + 1, 2):
        code = digits.field(low, 3)
        selects = concat(*(code.equals(n) for n in reversed(range(8))))
        words = concat(*(like(arm, wide) for arm in reversed(arms)))
        rows.append(parallel_choice(variable(f"x {low}", width), words, selects) << low)
        rows.append((code[2] & code.differs(7)).sized(width) << low)
    return rows


def limb_rows(x, y, width):
    limbs = [[(v.field(0, 3), 0), (v.top(v.width - 3), 3)] for v in (x, y)]
    return [p.sized(width) * q.sized(width) << m + n for (p, m), (q, n) in product(*limbs)]


def by_words(rows):
    while len(rows) > 2:
        x, y, z, *rest = rows
        rows = [x ^ y ^ z, (x & y | x & z | y & z) << 1, *rest]
    return rows


def by_fours(rows):
    while len(rows) > 3:
        w, x, y, z, *rows = rows
        odd, passed = w ^ x ^ (y ^ z), (w & x | y & (w | x)) << 1
        rows += [odd ^ passed, (odd & passed | ~odd & z) << 1]
    return by_words(rows)


def by_columns(rows):
    """Wallace's tree, with half adders, and with carries that are multiplexers."""
    columns = [[row[n] for row in rows] for n in range(rows[0].width)]
    while max(map(len, columns)) > 2:
        new = [[] for _ in range(len(columns) + 1)]
        for n, column in enumerate(columns):
            for at in range(0, len(column), 3):
                x, y, z = (*column[at : at + 3], FALSE, FALSE)[:3]
                new[n].append(x ^ y ^ z)
                new[n + 1] += [ite(x ^ y, z, x)] * (at + 1 < len(column))
        columns = new[:-1]
    return [concat(*((*column, FALSE, FALSE)[n] for column in reversed(columns))) for n in (0, 1)]


def carry_select(x, y):
    half = x.width // 2
    low = x.field(0, half).sized(half + 1) + y.field(0, half).sized(half + 1)
    high = x.top(half) + y.top(half)
    return concat(ite(low[-1], high + 1, high), low.field(0, half))


def prefix(x, y):
    makes, passes, span = x & y, x ^ y, 1
    while span < x.width:
        makes, passes, span = makes | passes & makes << span, passes & passes << span, 2 * span
    return x ^ y ^ makes << 1


def into_a_sum(x, y):
    """As a fused unit, which never forms the product."""
    return sum(
        by_words([x, y, variable("c", x.width // 2 + 3).sized(x.width)]), constant(0, x.width)
    )


def radix(step):
    return lambda x, y, width: booth_rows(x, y, width, step)


STYLES = [
    (plain_rows, by_words, lambda x, y: x + y),
    (plain_rows, by_columns, prefix),
    (radix(2), by_columns, carry_select),
    (radix(2), by_fours, prefix),
    (radix(3), by_words, lambda x, y: x + y),
    (rows_by_case, by_words, lambda x, y: x + y),
    (limb_rows, by_words, lambda x, y: x + y),
    (radix(2), by_words, into_a_sum),
]


def design(style, precision):
    format_ = Format("", Encoding.IEEE, 3, precision - 1)
    operands = [variable(name, format_.bits) for name in "abc"]
    x, y = (
        concat(v.field(precision - 1, 3).differs(0), v.sized(precision - 1)) for v in operands[:2]
    )
    rows, tree, adder = style
    task = SimpleNamespace(operation=SimpleNamespace(format=format_, to=format_), operands=operands)
    return task, adder(*tree(rows(x, y, 2 * precision)))


def lifted(task, output, *efforts):
    search = Search(task, [output])
    return search.gates, search.find(*efforts)


def multiplies(gates, found):
    """For every input, by simulation."""
    words = [found.a, found.b, found.usual, *found.outputs]
    inputs = gates.inputs_of(chain(*words))
    samples = 1 << len(inputs)
    given = {
        node: int(("1" * (1 << n) + "0" * (1 << n)) * (samples >> n + 1), 2)
        for n, node in enumerate(inputs)
    }
    total = found.outputs[0] if len(found.outputs) == 1 else gates.add(*found.outputs)[:-1]
    a, b = (factor + [0] * (len(total) - len(factor)) for factor in words[:2])
    wrong = gates.and_(gates.every(found.usual), gates.equal(total, gates.multiply(a, b)) ^ 1)
    return not gates.simulate(given, samples)[wrong]


for number, style in enumerate(STYLES):
    task, output = design(style, 12)
    _, found = lifted(task, output)
    assert found and min(found.a[-1], found.b[-1]) > 1, (
        f"style {number} is not lifted for all factors"
    )

chance, counts = random.Random(1), [0, 0]
for _ in range(40):
    task, output = design(chance.choice(STYLES[:5]), 6)
    inner = [term for term in cone([output]) if term.args]
    # Half of the changes need a pattern that simulation is unlikely to meet.
    a, b, _ = task.operands
    when = chance.choice((TRUE, concat(a, b).field(1, 15).equals(chance.getrandbits(15))))
    victim = chance.choice(inner)
    changed = victim ^ ite(when, constant(1 << chance.randrange(victim.width), victim.width), 0)
    gates, found = lifted(task, substitute(output, {victim: changed}), [100])
    assert not found or multiplies(gates, found)
    counts[bool(found)] += 1
assert min(counts) >= 8, counts
print(f"{len(STYLES)} styles lifted, and no changed gate taken for a multiplier")
