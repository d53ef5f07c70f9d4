"""Plays seeded games in each way, prints each fault and the figures, and fails if a target is missed."""

import statistics
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

import click

from tests.benchmarks.taps.unruly.referee import Kind
from tests.benchmarks.taps.unruly.table import Company, table_of

ROUNDS_A_GAME = 5
"""Later ones have too few heroes left to be a fair trial."""
MOST_TAPS = {"horde": 2, "whole": 15}
NEVER = Kind.DIFFERENT, Kind.LEFT_FLUSH, Kind.SECOND_MOVE, Kind.NO_MOVE, Kind.MISHEARD, Kind.WRONG
MOST_A_ROUND = dict.fromkeys(NEVER, 0) | {Kind.NEEDLESS: 1 / 5}


class Figures:
    def __init__(self):
        self.taps, self.notes, self.deeds, self.judged = [], Counter(), Counter(), 0

    def play(self, company, way, seed, rounds, verbose):
        with (
            tempfile.TemporaryDirectory() as folder,
            table_of(company, Path(folder), seed, just_the_horde=way == "horde") as table,
        ):
            table.sitting.is_traced = verbose > 1
            for number in range(1, rounds + 1):
                taps = table.play_round()
                if table.careful.game.round > number:  # one that the end cuts short would flatter the taps
                    self.taps.append(taps)
                print(f"{way}, seed {seed}, round {number}: {taps.total()} taps {dict(taps)}", flush=True)
                for note in (note for note in table.referee.notes if note.round == number):
                    self.notes[note.kind] += 1
                    if verbose or note.kind in MOST_A_ROUND:
                        print(f"    {note.kind.name.lower()} at {note.text}")
                if table.is_over:
                    break
            self.deeds += table.deeds
            self.judged += table.referee.judged

    def report(self, way):
        """Whether every target is met."""
        rounds, totals = len(self.taps), [taps.total() for taps in self.taps]
        print(f"\n{way}: {rounds} rounds, {self.judged} orders; people did {dict(self.deeds)}")
        median = statistics.median(totals)
        met = [_line(f"taps a round: median {median:g}, worst {max(totals)}", median, MOST_TAPS[way])]
        print(f"       for {dict(sum(self.taps, Counter()).most_common())}")
        for kind in Kind:
            rate = self.notes[kind] / rounds
            met.append(
                _line(f"{kind}: {self.notes[kind]} ({rate:.2f} a round)", rate, MOST_A_ROUND.get(kind))
            )
        print(flush=True)
        return all(met)


def _line(text, value, most):
    is_met = most is None or value <= most
    verdict = "" if most is None else "ok" if is_met else "FAIL"
    print(f"  {verdict:4} {text}" + ("" if most is None else f"; at most {most:g}"))
    return is_met


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1), default=50, show_default=True, help="In all, for each way.")
@click.option("--seed", type=int, default=0, show_default=True, help="Of the first game; the next counts on.")
@click.option("--way", "ways", type=click.Choice(list(MOST_TAPS)), multiple=True, help="Only this way.")
@click.option("-v", "--verbose", count=True, help="List what no target counts; twice, all that happens.")
@click.option("--orderly", is_flag=True, help="As a control, nobody hurries or fidgets.")
@click.option("--answer-all", is_flag=True, help="Also the questions that say that they need no answer.")
def main(rounds, seed, ways, verbose, orderly, answer_all):
    company, met = Company(hurries=not orderly, fidgets=not orderly, answers_all=answer_all), []
    for way in ways or MOST_TAPS:
        figures, seeds = Figures(), count(seed)
        while left := rounds - len(figures.taps):
            figures.play(company, way, next(seeds), min(left, ROUNDS_A_GAME), verbose)
        met.append(figures.report(way))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
