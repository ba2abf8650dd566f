//! Expected play, and what decides it.

use super::tactic::{Tactic, TacticKind, fives};
use crate::engine::search::{Report, Score};
use crate::rules::{Game, Point};

/// The most moves of a line that are shown, unless it is a forced win.
const LONGEST_GUESS: usize = 7;

/// The play expected from a position, and how its mover stands. It is empty once the game is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub score: Score,
    pub moves: Vec<Point>,
}

impl Line {
    pub fn at_the_end(score: Score) -> Self {
        Self {
            score,
            moves: Vec::new(),
        }
    }

    pub fn best_of(mut report: Report) -> Self {
        let best = report.lines.swap_remove(0);
        Self {
            score: best.score,
            moves: best.moves,
        }
    }

    /// How a five, or an open four and the five that follows it, wins for the mover of `game`.
    pub fn of_plain_win(game: &Game, tactic: &Tactic) -> Self {
        let mut moves = vec![tactic.point];
        if tactic.kind == TacticKind::Five {
            let score = Score::win_in(1);
            return Self { score, moves };
        }
        let mut game = game.clone();
        if game.play(tactic.point).is_ok()
            && let Some(&block) = tactic.fives.iter().find(|&&block| game.play(block).is_ok())
        {
            moves.push(block);
            moves.extend(fives(game.board(), tactic.color).next());
        }
        let score = Score::win_in(3);
        Self { score, moves }
    }

    /// This line as the position before it sees it, with the `point` that led here in front.
    pub fn after(mut self, point: Point) -> Self {
        self.moves.insert(0, point);
        self.score = (-self.score).counted_from(-1);
        self
    }

    /// The line without its first move, as the opponent sees it.
    pub fn sequel(&self) -> Self {
        Self {
            score: -self.score.counted_from(1),
            moves: self.moves[1..].to_vec(),
        }
    }

    /// As much of it as is worth showing.
    pub fn shown(&self) -> Vec<Point> {
        let most = if self.score.is_win() { usize::MAX } else { LONGEST_GUESS };
        self.moves.iter().copied().take(most).collect()
    }

    /// The combination by which this forced win of the mover of `game` comes about.
    pub fn deciding_tactic(&self, game: &Game) -> Option<Tactic> {
        let winner = game.mover();
        let mut game = game.clone();
        let mut combinations = Vec::new();
        for &point in &self.moves {
            if game.mover() == winner {
                let tactic = Tactic::of(game.board(), point, winner);
                combinations.extend(tactic.filter(|tactic| tactic.kind.is_combination()));
            }
            game.play(point).ok()?;
        }
        // The first that has a row in the five is the cause of those that follow.
        let five = game.winning_row().unwrap_or_default();
        let decides = |tactic: &Tactic| {
            let shared = tactic.stones.iter().filter(|stone| five.contains(stone)).count();
            let leads_to_the_five = five.contains(&tactic.point) && shared >= 2;
            leads_to_the_five || tactic.kind.is_decisive()
        };
        let tactic = combinations.into_iter().find(decides)?;
        // Nearly every win ends in one of these, so they explain it only if they come at once.
        (tactic.kind < TacticKind::OpenFour || tactic.point == self.moves[0]).then_some(tactic)
    }
}
