"""Where a player stands on the ladder: the rating of the opponent against which it would score half.

That is its Elo rating if its results follow the logistic curve. Those of a player that makes oversights do not: it
loses to far weaker opponents, and beats far stronger ones. So the curve's slope, and the share of games that the player
throws away, are unknown too. All three are weighed on a grid, by Bayes' rule.
"""

import math
import random
from bisect import bisect_left
from functools import cache
from itertools import accumulate
from operator import mul
from statistics import NormalDist

from ._rungs import LADDER

MARGIN = 600
"""How far the grid goes beyond the ends of the ladder."""
STEP = 20
RATINGS = range(LADDER[0].rating - MARGIN, LADDER[-1].rating + MARGIN + 1, STEP)

CURVES = [(1.5, 0.0), (1.0, 0.0), (0.7, 0.0), (1.0, 0.15), (0.45, 0.0), (0.6, 0.25), (0.25, 0.0)]
"""Each has a slope, where Elo's is 1, and a share of games thrown away. They are equally likely at first."""

STYLE = 50
"""By how much a player's style may suit the rungs that it meets, as a standard deviation in Elo."""


def chance(lead: float, slope: float, thrown_away: float) -> float:
    """The chance to win a decided game, which is a half at a `lead` of 0."""
    odds = 10 ** (slope * lead / 400) / (1 - 2 * thrown_away)
    return (1 - thrown_away) * odds / (1 + odds)


@cache
def likelihoods(opponent: int, net_wins: int) -> list[float]:
    """For each rating and curve, the chance that a pair of games ends with `net_wins` and not with the opposite."""
    chances = (chance(rating - opponent, *curve) for rating in RATINGS for curve in CURVES)
    return [1 / (1 + (max(1 - win, 1e-9) / win) ** net_wins) for win in chances]


class Placement:
    """What the pairs of games so far say of a player's rating.

    A pair that ends even says nothing. The players may be equal, but so may the board or the opening decide.
    """

    def __init__(self) -> None:
        self._weights = [1.0] * (len(RATINGS) * len(CURVES))

    def add(self, opponent: int, net_wins: int) -> None:
        """Counts a pair against a rung of that rating, with the player's wins less its losses."""
        if net_wins != 0:
            weights = list(map(mul, self._weights, likelihoods(opponent, net_wins)))
            most = max(weights)
            self._weights = [weight / most for weight in weights]

    def quantiles(self, *shares: float) -> list[float]:
        """The ratings below which the player is with these chances."""
        totals = list(accumulate(self._weights))
        return [RATINGS[bisect_left(totals, share * totals[-1]) // len(CURVES)] for share in shares]

    def estimate(self) -> tuple[float, tuple[float, float]]:
        """The rating and its 95% interval, which has no upper end if the player may be beyond the ladder."""
        low, middle, high = map(float, self.quantiles(0.025, 0.5, 0.975))
        for_style = NormalDist(0, STYLE).inv_cdf(0.975)
        low = middle - round(math.hypot(middle - low, for_style))
        high = middle + round(math.hypot(high - middle, for_style))
        return middle, (low, high if high < LADDER[-1].rating + MARGIN / 2 else math.inf)

    def next_level(self, rng: random.Random) -> int:
        """The index in `LADDER` of a rung that may be the player's equal. Chance picks it, so that no one decides."""
        (rating,) = self.quantiles(rng.uniform(0.15, 0.85))
        rating += rng.gauss(0, 2 * STYLE)
        return min(range(len(LADDER)), key=lambda index: abs(LADDER[index].rating - rating))
