"""Labels positions in a pool of workers, fits a small player to them with NumPy alone, and rates it."""

import argparse
import multiprocessing
import random
from functools import partial

import numpy as np
from numpy.typing import NDArray

import fivefold

Array = NDArray[np.float32]
SIDE = 15

# For every five points in a row, an array of the board with ones on them.
STEPS = [(1, 0), (0, 1), (1, 1), (1, -1)]
LINES = [[(x + n * dx, y + n * dy) for n in range(5)] for x, y in np.ndindex(SIDE, SIDE) for dx, dy in STEPS]
POINTS = [[y * SIDE + x for x, y in line] for line in LINES if all(0 <= at < SIDE for at in line[-1])]
ROWS = np.eye(SIDE * SIDE, dtype=np.float32)[POINTS].sum(axis=1)


def features(game: fivefold.Game) -> Array:
    """For each point, how many of its rows hold 0 to 4 of the mover's stones alone, and 1 to 4 of the opponent's."""
    own, other = game.planes()[:2].reshape(2, -1) @ ROWS.T
    kinds = [(own == n) & (other == 0) for n in range(5)] + [(other == n) & (own == 0) for n in range(1, 5)]
    counts: Array = np.array(kinds, dtype=np.float32) @ ROWS
    return counts.T


def label(engine: fivefold.Engine, nodes: int, seed: int) -> tuple[list[fivefold.Game], Array]:
    """The positions of one game, whose moves are drawn from the network's policy, with their searched policies."""
    rng = random.Random(seed)
    game = fivefold.Game(size=SIDE)
    positions: list[fivefold.Game] = []
    while not game.is_over and len(positions) < 60:
        positions.append(game.copy())
        _, policies = engine.evaluate([game])
        game.play(rng.choices(range(SIDE * SIDE), policies.ravel().tolist())[0])
    _, policies = engine.evaluate(positions, nodes=nodes)
    return positions, policies


def fit(positions: list[fivefold.Game], policies: Array) -> Array:
    """A weight for each feature, by gradient descent on the cross-entropy of a softmax over the legal moves."""
    inputs = np.array([features(game) for game in positions])
    legal = np.array([game.legal_mask().ravel() for game in positions])
    targets = policies.reshape(len(positions), -1)
    weights, squares = np.zeros((2, inputs.shape[-1]), dtype=np.float32)
    for _ in range(200):
        logits = np.where(legal, inputs @ weights, -np.inf)
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        gradient = np.tensordot(chances - targets, inputs) / len(positions)
        squares += gradient**2
        weights -= 0.5 * gradient / np.sqrt(squares + 1e-9)  # AdaGrad
    return np.asarray(weights)


def choose(weights: Array, game: fivefold.Game) -> int:
    """The legal move with the highest score."""
    return int(np.where(game.legal_mask().ravel(), features(game) @ weights, -np.inf).argmax())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=64, help="games to label")
    parser.add_argument("--nodes", type=int, default=2000, help="nodes for each label")
    parser.add_argument("--rated", type=int, default=40, help="games to rate the player by")
    parser.add_argument("--workers", type=int, help="processes that label (default: one for each core)")
    options = parser.parse_args()

    with multiprocessing.Pool(options.workers) as pool:
        labelled = pool.map(partial(label, fivefold.Engine(), options.nodes), range(options.games))
    positions = [game for games, _ in labelled for game in games]
    print(f"Labelled {len(positions)} positions")
    weights = fit(positions, np.concatenate([policies for _, policies in labelled]))
    print("Weights:", weights.round(1))
    print("Rating:", fivefold.rate(partial(choose, weights), games=options.rated, seed=1))


if __name__ == "__main__":
    main()
