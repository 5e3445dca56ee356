"""Choosing the finalists that predict together.

Models that fit the data equally well still differ on new kinds of input. Their median is then far
more often right than any one of them.
"""

import math
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from nnctrl.errors import DivergenceError
from nnctrl.identification.validation import Member, Split, runs_away

_NEARLY_AS_GOOD = 1.1  # times the least error


class Finalist(NamedTuple):
    """A model that was fitted to all the data."""

    member: Member
    validation_error: float
    restart_error: float
    """On all the data, from states that were estimated from a window."""


def choose_members(
    neural: Sequence[Finalist | None], linear: Finalist | None, split: Split, tie: float
) -> list[Finalist]:
    """Return those whose errors are within the ratio `tie` of the least, the best first."""
    sound = [each for each in (*neural, linear) if each and math.isfinite(each.restart_error)]
    if not sound:
        raise DivergenceError("every model diverged on these data; the plant may be unstable")
    if sound[-1] is linear:
        # A worse one works only from the initial state that was fitted with it.
        sound = [each for each in sound if each.restart_error <= sound[-1].restart_error]
    # Many samples cannot be overfitted, so all of them may judge.
    error = attrgetter("validation_error" if split.is_short else "restart_error")
    ranked = sorted(sound, key=error)
    if ranked[0] is linear:
        return ranked[:1]
    least = error(ranked[0])
    tied = [each for each in ranked if each is not linear and error(each) <= tie * least]
    # Exports and controllers use the best one alone, so it should stay bounded.
    good = (each for each in tied if error(each) <= _NEARLY_AS_GOOD * least)
    best = next((each for each in good if not runs_away(each.member, split.records)), tied[0])
    return [best, *(each for each in tied if each is not best)]
