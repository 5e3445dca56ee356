"""Ranking models by uncertain errors, and choosing the finalists that predict together.

Models that fit the data equally well still differ on new kinds of input. Their median is then far
more often right than any one of them.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from nnctrl.errors import DivergenceError
from nnctrl.identification.dynamics import Dynamics
from nnctrl.identification.validation import Member, Split, runs_away

_LEAST_TIE, _TIE_DEVIATIONS = 1.03, 2.5
_FEW_SAMPLES = 10
_PARSIMONY = 4.0  # on this many independent samples or fewer, twice the size is twice the error
_NEARLY_AS_GOOD = 1.1  # times the least error
_MOST_IF_LONG = 5  # there the order of the errors is more reliable
_FEWEST_TO_OUTVOTE = 3


class Evidence(NamedTuple):
    """How much the validation errors can tell. A slow residual has few independent samples."""

    independent_samples: float

    @property
    def is_weak(self) -> bool:
        """Whether the least of many errors is likely to be mere luck."""
        return self.independent_samples < _FEW_SAMPLES

    @property
    def tie(self) -> float:
        """The ratio within which two errors cannot be told apart."""
        return _LEAST_TIE * math.exp(_TIE_DEVIATIONS / math.sqrt(self.independent_samples))

    def score(self, error: float, dynamics: Dynamics) -> float:
        """Return the error with a penalty for size, which fades as the evidence grows."""
        exponent = min(1.0, _PARSIMONY / self.independent_samples)
        return error * math.pow(dynamics.weights.size, exponent)


class Finalist(NamedTuple):
    """A model that was fitted to all the data."""

    member: Member
    validation_error: float
    restart_error: float
    """On all the data, from states that were estimated from a window."""


def choose_members(
    neural: Sequence[Finalist | None], linear: Finalist | None, split: Split, evidence: Evidence
) -> list[Finalist]:
    """Return the finalists that tie for the first place, the best first."""

    def error(finalist: Finalist) -> float:
        # Many samples cannot be overfitted, so all of them may judge.
        return finalist.validation_error if split.is_short else finalist.restart_error

    def score(finalist: Finalist) -> float:
        return evidence.score(error(finalist), finalist.member.dynamics)

    sound = [each for each in (*neural, linear) if each and math.isfinite(each.restart_error)]
    if not sound:
        raise DivergenceError("every model diverged on these data; the plant may be unstable")
    if sound[-1] is linear:
        # A worse one works only from the initial state that was fitted with it.
        sound = [each for each in sound if each.restart_error <= sound[-1].restart_error]
    if (least := min(sound, key=error)) is linear:
        return [least]

    ranked = sorted((each for each in sound if each is not linear), key=score)
    ratios = [score(each) / score(ranked[0]) for each in ranked]
    count = 1 + sum(ratio <= evidence.tie for ratio in ratios[1:])
    if count < _FEWEST_TO_OUTVOTE <= sum(ratio <= evidence.tie**2 for ratio in ratios):
        count = _FEWEST_TO_OUTVOTE
    tied = ranked[: count if split.is_short else min(count, _MOST_IF_LONG)]
    # Exports and controllers use the best one alone, so it should stay bounded.
    good = (each for each, ratio in zip(tied, ratios) if ratio <= _NEARLY_AS_GOOD)
    best = next((each for each in good if not runs_away(each.member, split.records)), tied[0])
    return [best, *(each for each in tied if each is not best)]
