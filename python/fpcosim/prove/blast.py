"""Terms as gates. Every carry ripples, which is what algebraic rewriting needs."""

from collections.abc import Mapping, Sequence

from fpcosim.prove.aig import AIG_FALSE, AIG_TRUE, Aig, transposed
from fpcosim.terms import Term

Word = list[int]  # literals, the lowest first


def inverted(word: Word) -> Word:
    return [bit ^ 1 for bit in word]


def word_of(value: int, width: int) -> Word:
    return [value >> bit & 1 for bit in range(width)]


class Blaster(Aig):
    """A graph that remembers which literals each term became."""

    def __init__(self) -> None:
        super().__init__()
        self.words: dict[Term, Word] = {}

    def word(self, root: Term) -> Word:
        waiting = [root]
        while waiting:
            term = waiting[-1]
            if missing := [arg for arg in term.args if arg not in self.words]:
                waiting += missing
            elif waiting.pop() not in self.words:
                self.words[term] = self.gates_of(term, [self.words[arg] for arg in term.args])
        return self.words[root]

    def truth(self, term: Term) -> int:
        (literal,) = self.word(term)
        return literal

    def signatures(self, given: Mapping[Term, Sequence[int]], samples: int) -> list[int]:
        """simulate(), from the value of some variables in each sample."""
        inputs: dict[int, int] = {}
        for term, values in given.items():
            nodes = (literal >> 1 for literal in self.word(term))
            inputs.update(zip(nodes, transposed(values, term.width), strict=True))
        return self.simulate(inputs, samples)

    def gates_of(self, term: Term, args: list[Word]) -> Word:
        a, b, c = args + [[]] * (3 - len(args))
        match term.op:
            case "constant":
                return word_of(int(term.detail), term.width)
            case "variable":
                return [self.new_input() for _ in range(term.width)]
            case "extract":
                return a[int(term.detail) :][: term.width]
            case "concat":
                return b + a
            case "ite":
                return self.choose(a[0], b, c)
            case "bvand" | "bvor" | "bvxor":
                gate = {"bvand": self.and_, "bvor": self.or_, "bvxor": self.xor}[term.op]
                return list(map(gate, a, b))
            case "bvadd":
                return self.add(a, b)[:-1]
            case "bvsub":
                return self.add(a, inverted(b), AIG_TRUE)[:-1]
            case "bvmul":
                return self.multiply(a, b)
            case "bvudiv" | "bvurem":
                return self.divide(a, b)[term.op == "bvurem"]
            case "bvshl":
                return self.shift_right(a[::-1], b, AIG_FALSE)[::-1]
            case "bvlshr" | "bvashr":
                return self.shift_right(a, b, a[-1] if term.op == "bvashr" else AIG_FALSE)
            case "=":
                return [self.equal(a, b)]
            case "bvult":
                return [self.less(a, b)]
            case "bvslt":
                return [self.less([*a[:-1], a[-1] ^ 1], [*b[:-1], b[-1] ^ 1])]
        raise AssertionError(f"{term.op} has no gates")

    def choose(self, when: int, then: Word, otherwise: Word) -> Word:
        return [self.mux(when, a, b) for a, b in zip(then, otherwise, strict=True)]

    def equal(self, a: Word, b: Word) -> int:
        return self.some(map(self.xor, a, b)) ^ 1

    def less(self, a: Word, b: Word) -> int:
        below = AIG_FALSE
        for x, y in zip(a, b, strict=True):
            below = self.or_(self.and_(x ^ 1, y), self.and_(self.or_(x ^ 1, y), below))
        return below

    def add(self, a: Word, b: Word, carry: int = AIG_FALSE) -> Word:
        """With the carry out on top."""
        total = []
        for x, y in zip(a, b, strict=True):
            differ = self.xor(x, y)
            total.append(self.xor(differ, carry))
            carry = self.or_(self.and_(x, y), self.and_(differ, carry))
        return [*total, carry]

    def multiply(self, a: Word, b: Word) -> Word:
        total = word_of(0, len(a))
        for bit, y in enumerate(b):
            if y != AIG_FALSE:
                row = [self.and_(x, y) for x in a[: len(a) - bit]]
                total[bit:] = self.add(total[bit:], row)[:-1]
        return total

    def divide(self, a: Word, b: Word) -> tuple[Word, Word]:
        """The quotient and the remainder."""
        quotient: Word = []
        remainder: Word = []
        for bit in reversed(a):
            remainder = [bit, *remainder]
            *rest, fits = self.add(remainder, inverted(b[: len(remainder)]), AIG_TRUE)
            fits = self.and_(fits, self.some(b[len(remainder) :]) ^ 1)
            quotient, remainder = [fits, *quotient], self.choose(fits, rest, remainder)
        return quotient, remainder

    def shift_right(self, a: Word, places: Word, fill: int) -> Word:
        stages = (len(a) - 1).bit_length()
        for stage, when in enumerate(places[:stages]):
            a = self.choose(when, a[1 << stage :] + [fill] * (1 << stage), a)
        return self.choose(self.some(places[stages:]), [fill] * len(a), a)
