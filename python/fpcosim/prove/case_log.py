"""Keeps the cases that are done, so that a proof can resume.

A case is known by a digest of the design's fingerprint, our own code and the very formula that was
solved. So nothing that was saved for another design, operation or tolerance can stand for it.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fpcosim.forms import digest, makers
from fpcosim.terms import Term, cone


@dataclass(frozen=True)
class Plan:
    """As sim/formal/parts.c writes it."""

    folder: Path  # the job's
    results: str
    fingerprint: str
    shard: int
    shards: int
    jobs: int


def read_plan(folder: Path) -> Plan:
    return Plan(folder, **json.loads((folder / "cases.json").read_text()))


def digest_of_terms(roots: Sequence[Term]) -> bytes:
    digests: dict[Term, bytes] = {}
    for term in cone(roots):
        head = f"{term.op} {term.width} {term.detail}".encode(errors="surrogateescape")
        digests[term] = digest([head, *(digests[arg] for arg in term.args)])
    return digest(digests[root] for root in roots)


class CaseLog:
    def __init__(
        self, plan: Plan, name: str, roots: Sequence[Term], splits: Sequence[Sequence[Term]]
    ) -> None:
        self.name, self.proved = name, 0
        split = digest(map(digest_of_terms, splits))
        self.goal = digest([plan.fingerprint.encode(), makers(), digest_of_terms(roots), split])
        self.path = Path(plan.results, f"cases-{plan.shard}-of-{plan.shards}.txt")
        self.saved = {
            tuple(line.split()[:2])
            for path in self.path.parent.glob("cases-*.txt")
            for line in path.read_text(errors="replace").splitlines()
        }
        # Shards add up only if they dealt out the same cases.
        dealt = plan.folder / "splits"
        known = dealt.read_bytes().split() if dealt.exists() else []
        dealt.write_bytes(b"\n".join(sorted({*known, digest([name.encode(), split])})))

    def key(self, path: Sequence[int]) -> str:
        return digest([self.goal, repr(path).encode()]).decode()[:32]

    def recalls(self, verdict: str, path: Sequence[int]) -> bool:
        is_saved = (verdict, self.key(path)) in self.saved
        self.proved += is_saved and verdict == "proved"
        return is_saved

    def record(self, verdict: str, path: Sequence[int], seconds: float, case: str) -> None:
        self.proved += verdict == "proved"
        if (verdict, self.key(path)) not in self.saved:
            # A proof that cannot be saved is still a proof.
            with suppress(OSError):
                self.path.parent.mkdir(exist_ok=True)
                with self.path.open("a") as file:
                    print(verdict, self.key(path), f"{seconds:.1f}s {self.name}: {case}", file=file)
