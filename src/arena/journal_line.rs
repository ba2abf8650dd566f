//! A game as one line of the journal.

use serde::{Deserialize, Serialize};

use super::fault::Fault;
use super::played::{Effort, MoveReport, Played};
use crate::{Color, Game, Rule, Size};

#[derive(Serialize, Deserialize)]
pub struct JournalLine {
    /// The number in the name of its record.
    pub record: u64,
    number: u64,
    engines: [usize; 2],
    given: usize,
    moves: Vec<Move>,
    /// `None` for a draw.
    black_won: Option<bool>,
    forfeit: Option<Fault>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    adjudicated: bool,
    effort: [Effort; 2],
}

#[derive(Serialize, Deserialize)]
struct Move {
    point: String,
    #[serde(flatten)]
    report: MoveReport,
}

impl JournalLine {
    pub fn new(record: u64, played: &Played) -> Self {
        let mut moves = Vec::new();
        for (point, report) in played.game.moves().iter().zip(&played.reports) {
            moves.push(Move {
                point: point.to_string(),
                report: report.clone(),
            });
        }
        Self {
            record,
            number: played.number,
            engines: played.engines,
            given: played.given,
            moves,
            black_won: played.winner.map(|winner| winner == Color::Black),
            forfeit: played.forfeit.clone(),
            adjudicated: played.is_adjudicated,
            effort: played.effort,
        }
    }

    /// `None` if it is not a game of this rule and board.
    pub fn into_played(self, rule: Rule, size: Size) -> Option<Played> {
        let mut game = Game::new(rule, size);
        let mut reports = Vec::new();
        for Move { point, report } in self.moves {
            game.play(point.parse().ok()?).ok()?;
            reports.push(report);
        }
        Some(Played {
            number: self.number,
            engines: self.engines,
            game,
            given: self.given,
            reports,
            winner: self.black_won.map(|won| if won { Color::Black } else { Color::White }),
            forfeit: self.forfeit,
            is_adjudicated: self.adjudicated,
            effort: self.effort,
            ignored: Default::default(),
        })
    }
}
