//! A game as one line of the journal.

use serde::{Deserialize, Serialize};

use super::fault::FaultKind;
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
    forfeit: Option<Forfeit>,
    effort: [Effort; 2],
}

#[derive(Serialize, Deserialize)]
struct Move {
    point: String,
    ms: u64,
    score: Option<String>,
    depth: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Forfeit {
    kind: String,
    reason: String,
}

impl JournalLine {
    pub fn new(record: u64, played: &Played) -> Self {
        let mut moves = Vec::new();
        for (point, report) in played.game.moves().iter().zip(&played.reports) {
            moves.push(Move {
                point: point.to_string(),
                ms: report.ms,
                score: report.score.clone(),
                depth: report.depth,
            });
        }
        Self {
            record,
            number: played.number,
            engines: played.engines,
            given: played.given,
            moves,
            black_won: played.winner.map(|winner| winner == Color::Black),
            forfeit: played.forfeit().map(|fault| Forfeit {
                kind: fault.kind().to_string(),
                reason: fault.to_string(),
            }),
            effort: played.effort,
        }
    }

    /// `None` if it is not a game of this rule and board.
    pub fn into_played(self, rule: Rule, size: Size) -> Option<Played> {
        let mut game = Game::new(rule, size);
        let mut reports = Vec::new();
        for Move {
            point,
            ms,
            score,
            depth,
        } in self.moves
        {
            game.play(point.parse().ok()?).ok()?;
            reports.push(MoveReport { ms, score, depth });
        }
        let mut forfeit = None;
        if let Some(Forfeit { kind, reason }) = self.forfeit {
            let kind = FaultKind::ALL.into_iter().find(|known| known.to_string() == kind)?;
            forfeit = Some(kind.of(reason));
        }
        Some(Played {
            number: self.number,
            engines: self.engines,
            game,
            given: self.given,
            reports,
            winner: self.black_won.map(|won| if won { Color::Black } else { Color::White }),
            forfeit,
            effort: self.effort,
            ignored: Default::default(),
        })
    }
}
