//! The review of a whole game.

use std::fmt;

use serde_json::{Value, json};

use crate::records::{GameTree, NodeId};
use crate::tools::words::names;
use crate::{Color, Game, Outcome, Point, Report, Score};

/// A move is a mistake if it costs this much of its player's chance.
const MISTAKE: f64 = 0.15;
const CHART_ROWS: usize = 6;
const CHART_COLUMNS: usize = 70;

/// One move, and the scores around it from Black's side.
struct JudgedMove {
    number: usize,
    color: Color,
    played: Point,
    best: Point,
    /// The play expected after the best move, starting with it.
    line: Vec<Point>,
    before: Score,
    after: Score,
}

impl JudgedMove {
    /// The player's chance before and after the move.
    fn chances(&self) -> [f64; 2] {
        [self.before, self.after].map(|score| seen_by(self.color, score).win_chance())
    }

    /// Whether its player had a forced win, and has none after it.
    fn lets_a_win_go(&self) -> bool {
        seen_by(self.color, self.before).is_win()
            && !seen_by(self.color, self.after).is_win()
            && self.played != self.best
    }

    fn is_mistake(&self) -> bool {
        let [before, after] = self.chances();
        self.played != self.best && before - after >= MISTAKE
    }
}

/// Changes a score between Black's side and that of `color`.
fn seen_by(color: Color, score: Score) -> Score {
    [score, -score][color]
}

pub struct Review(Vec<JudgedMove>);

impl Review {
    /// Searches from the last position back, so that what happened later is known earlier.
    pub fn new(game: &Game, mut search: impl FnMut(&Game) -> Option<Report>) -> Self {
        let mut game = game.clone();
        let mut after = match game.outcome() {
            Some(Outcome::Win(winner)) => seen_by(winner, Score::win_in(0)),
            _ => search(&game).map_or(Score::DRAW, |report| seen_by(game.mover(), report.score())),
        };
        let mut moves = Vec::new();
        while let Some(played) = game.undo() {
            let Some(report) = search(&game) else { continue };
            let (color, number) = (game.mover(), game.moves().len() + 1);
            // The move played may prove more than the search found.
            let achieved = seen_by(color, after).counted_from(-1);
            let (best, score) = if achieved.is_win() && !report.score().is_win() {
                (played, achieved)
            } else {
                (report.best(), report.score())
            };
            let before = seen_by(color, score);
            moves.push(JudgedMove {
                number,
                color,
                played,
                best,
                line: if best == played {
                    Vec::new()
                } else {
                    report.lines[0].moves.clone()
                },
                before,
                after,
            });
            after = before;
        }
        moves.reverse();
        Self(moves)
    }

    /// The winner's first move of the forced win that lasted to the end.
    fn forced_from(&self) -> Option<&JudgedMove> {
        let last = self.0.last().filter(|judged| judged.after.is_forced())?;
        let winner = if last.after.is_win() {
            Color::Black
        } else {
            Color::White
        };
        let won = self
            .0
            .iter()
            .rev()
            .take_while(|judged| seen_by(winner, judged.before).is_win() && seen_by(winner, judged.after).is_win());
        won.filter(|judged| judged.color == winner).last()
    }

    pub fn to_json(&self) -> Value {
        let judged = |judged: &JudgedMove| {
            json!({
                "number": judged.number,
                "move": judged.played.to_string(),
                "best": judged.best.to_string(),
                "black_win_chance": judged.after.win_chance(),
                "mistake": judged.is_mistake(),
                "winning_line": judged.lets_a_win_go().then(|| names(&judged.line)),
            })
        };
        json!({ "moves": self.0.iter().map(judged).collect::<Vec<_>>(), "forced_from": self.forced_from().map(|judged| judged.number) })
    }

    /// Black's chance after each move.
    pub fn chances(&self) -> Vec<f64> {
        self.0.iter().map(|judged| judged.after.win_chance()).collect()
    }

    /// Adds its remarks to the nodes of the game's moves, and the better lines as variations.
    pub fn annotate(&self, tree: &mut GameTree, path: &[NodeId]) {
        for (judged, remark) in self.0.iter().filter_map(|judged| Some((judged, self.remark(judged)?))) {
            tree.node_mut(path[judged.number]).append_comment(&remark);
            tree.extend(
                path[judged.number - 1],
                judged.color,
                judged.line.iter().copied().map(Some),
            );
        }
    }

    fn remark(&self, judged: &JudgedMove) -> Option<String> {
        let (
            JudgedMove {
                number,
                color,
                played,
                best,
                line,
                ..
            },
            [before, after],
        ) = (judged, judged.chances().map(|chance| 100.0 * chance));
        let was_winning = self
            .0
            .iter()
            .any(|earlier| earlier.number + 2 == *number && seen_by(*color, earlier.after).is_win());
        let verb = if was_winning { "throws away" } else { "misses" };
        let win = judged
            .lets_a_win_go()
            .then(|| format!("{verb} a forced win: {}", names(line).join(" ")));
        let loss = judged
            .is_mistake()
            .then(|| format!("from {before:.0}% to {after:.0}%; {best} was better"));
        let parts: Vec<_> = loss.into_iter().chain(win).collect();
        (!parts.is_empty()).then(|| format!("Move {number}, {color} {played}: {}.", parts.join(". It ")))
    }

    fn chart(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        let columns = || {
            self.0
                .chunks(self.0.len().div_ceil(CHART_COLUMNS).max(1))
                .filter_map(<[JudgedMove]>::last)
        };
        writeln!(f, "Black's chance after each move")?;
        for row in (0..CHART_ROWS).rev() {
            let eighths = |judged: &JudgedMove| (judged.after.win_chance() * (8 * CHART_ROWS) as f64).round() as usize;
            let bars: String = columns()
                .map(|judged| BARS[eighths(judged).saturating_sub(8 * row).min(8)])
                .collect();
            let label = [(CHART_ROWS - 1, "100%"), (CHART_ROWS / 2 - 1, "50%"), (0, "0%")]
                .into_iter()
                .find(|&(at, _)| at == row);
            writeln!(f, "{:>4} |{}", label.map_or("", |(_, label)| label), bars.trim_end())?;
        }
        f.write_str("move  ")?;
        columns()
            .step_by(10)
            .try_for_each(|judged| write!(f, "{:<10}", judged.number))?;
        f.write_str("\n\n")
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chart(f)?;
        let remarks: Vec<_> = self.0.iter().filter_map(|judged| self.remark(judged)).collect();
        remarks.iter().try_for_each(|remark| writeln!(f, "{remark}"))?;
        if remarks.is_empty() {
            writeln!(f, "No mistakes found.")?;
        }
        self.forced_from().map_or(Ok(()), |judged| {
            write!(
                f,
                "{}'s forced win began at move {}, {}.",
                judged.color, judged.number, judged.played
            )
        })
    }
}
