//! Which of a book's moves are good.

use std::cmp::Reverse;

use super::store::{Book, BookMove};
use crate::records::{DatabaseValue, Source, Verdict};
use crate::{Game, Score};

/// How far below the best a move may score, for an engine and for a person. Near an even game that is 2.5 and 5
/// points of the chance to win.
const ENGINE_LATITUDE: i32 = 20;
const PLAYER_LATITUDE: i32 = 40;
/// If the best stored move is this far below the position's own score, the book lacks the move that gives that score.
const MISSING_MOVE: i32 = 100;

impl Book {
    /// Those of the `moves` of a position that are right for a player: each that wins or is marked to be played, or
    /// else each that is about as good as the best.
    #[must_use]
    pub fn right_moves(&self, game: &Game, moves: Vec<BookMove>) -> Vec<BookMove> {
        self.good_moves(game, moves, PLAYER_LATITUDE)
    }

    /// The moves that an engine chooses among. Of wins it keeps the quickest of the surest, so that the five gets
    /// nearer. A mark comes before a win that is only claimed.
    #[must_use]
    pub fn best_moves(&self, game: &Game) -> Vec<BookMove> {
        let mut moves = self.good_moves(game, self.moves(game), ENGINE_LATITUDE);
        if moves.iter().all(is_decisive) {
            let rank = |found: &BookMove| {
                let source = found.value.source();
                let distance = found.value.distance().unwrap_or(u32::MAX);
                (source == Some(Source::Claim), Reverse(source), distance)
            };
            let best = moves.iter().map(rank).min();
            moves.retain(|found| Some(rank(found)) == best);
        }
        moves
    }

    fn good_moves(&self, game: &Game, mut moves: Vec<BookMove>, latitude: i32) -> Vec<BookMove> {
        moves.retain(|found| !found.is(Verdict::Loss) && !found.is(Verdict::Banned));
        if moves.iter().any(is_decisive) {
            moves.retain(is_decisive);
            return moves;
        }
        let mut least = moves
            .iter()
            .filter_map(BookMove::score)
            .max()
            .map(|best| best.minus(latitude));
        let own = self.value(game).and_then(DatabaseValue::position_score);
        if let Some(own) = own {
            least = least.max(Some(own.minus(MISSING_MOVE)));
        }
        // A move without a score is somebody's choice, which no move that stands worse than even is as good as.
        if moves.iter().any(|found| found.score().is_none()) {
            least = least.max(Some(Score::DRAW.minus(latitude)));
        }
        moves.retain(|found| found.score().is_none() || found.score() >= least);
        moves
    }
}

fn is_decisive(found: &BookMove) -> bool {
    found.is(Verdict::Win) || found.is(Verdict::Play)
}
