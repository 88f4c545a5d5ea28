"""Draws the faults from a seed."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from drills.faults import Kind, cut_from_kafka, cut_from_peers, cut_off
from drills.stage import NODES

MAX_TOGETHER = 3
SHARE_TIMED = 0.75
CUTS = (cut_off, cut_from_peers, cut_from_kafka)  # They share links, so one's mending would mend another.


@dataclass(frozen=True)
class Fault:
    kind: Kind
    node: int
    seed: float


def dealt(kinds: Sequence[Kind], chance: random.Random) -> Iterator[Kind]:
    """As from a deck of cards, with one of each on top, so that even a short drill has every kind."""
    while True:
        rest = [kind for kind in kinds for _ in range(kind.weight - 1)]
        yield from chance.sample(kinds, len(kinds))
        yield from chance.sample(rest, len(rest))


def clash(one: Fault, other: Fault) -> bool:
    if one.kind.strike in CUTS and other.kind.strike in CUTS:
        return True
    return one.kind.target == other.kind.target and (one.kind.target != "node" or one.node == other.node)


def rounds(kinds: Sequence[Kind], seed: int) -> Iterator[list[Fault]]:
    """Without end. The faults of a round strike together."""
    chance = random.Random(seed)
    together: list[Fault] = []
    for kind in dealt(kinds, chance):
        fault = Fault(kind, chance.randrange(NODES), chance.random())
        if kind.target == "all" or (kind.deadline and chance.random() < SHARE_TIMED):
            yield [fault]
            continue
        if len(together) == MAX_TOGETHER or any(clash(fault, other) for other in together):
            yield together
            together = []
        together.append(fault)
