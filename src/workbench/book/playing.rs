//! The engine's moves from a book. Anybody may have written that, so a very short search checks each.

use rand::seq::{IndexedRandom, SliceRandom};

use super::images::Images;
use super::store::{Book, BookMove};
use crate::records::Verdict;
use crate::{Engine, Game, Point, Report, Request, Score, Swap2, Symmetry};

/// The nodes of a check, which takes a few milliseconds, and the most checks for one answer.
const CHECK_NODES: u64 = 2_000;
const MOST_CHECKS: usize = 4;
/// How far from even an opening that is offered in swap2 may be, by the book's score and by that of a check.
const EVEN: i32 = 60;
const EVEN_AT_A_GLANCE: i32 = 250;

impl Book {
    /// One of its [best moves](Self::best_moves) at random. There is none if the engine sees a forced win at once, or
    /// that each loses. A five and the block of one are left to the search, however little time there is.
    pub fn choose(&self, engine: &mut Engine, request: &Request) -> Option<BookMove> {
        let game = request.game;
        let board = game.board();
        let mut moves = self.best_moves(game);
        moves.retain(|found| !request.excluded.contains(found.point));
        let makes_five = |point| board.wins(point, game.mover()) || board.wins(point, !game.mover());
        if moves.is_empty() || has_walls(game) || board.empty_points().any(makes_five) {
            return None;
        }
        if check(engine, request)?.score().is_win() {
            return None;
        }
        moves.shuffle(engine.rng());
        let mut chosen = moves.into_iter().take(MOST_CHECKS).find(|found| {
            let others: Vec<_> = game.size().points().filter(|&point| point != found.point).collect();
            check(engine, &request.excluding(&others)).is_some_and(|report| !report.refuted.contains(&found.point))
        })?;
        let images = Images::of(game);
        let is_alike = |&point: &Point| !request.excluded.contains(point) && images.after(point).key() == chosen.key;
        let alike: Vec<_> = board.empty_points().filter(is_alike).collect();
        chosen.point = *alike.choose(engine.rng())?;
        Some(chosen)
    }

    /// The answer in swap2 to a game of 0, 3 or 5 stones, if the book has prepared one.
    pub fn swap2(&self, engine: &mut Engine, request: &Request) -> Option<Swap2> {
        let game = request.game;
        match game.stones().len() {
            0 => self.offer(engine, request).map(|moves| Swap2::Offer(moves.into())),
            3 | 5 if self.score(game)? < Score::DRAW => Some(Swap2::TakeBlack),
            3 | 5 => Some(Swap2::TakeWhite(self.choose(engine, request)?.point)),
            _ => None,
        }
    }

    /// Whether it has this position, or one on the way to it, as won for the side to move.
    #[must_use]
    pub fn has_been_winning(&self, game: &Game) -> bool {
        let mut images = Images::of(game);
        let mut stones = game.stones().iter().rev();
        let mut last_mover = !game.mover();
        loop {
            let won = if last_mover == game.mover() {
                Verdict::Win
            } else {
                Verdict::Loss
            };
            if self.entries.get(&images.key()).and_then(|entry| entry.value.verdict()) == Some(won) {
                return true;
            }
            match stones.next() {
                Some(&point) if game.stone(point) == Some(last_mover) => images = images.before(point),
                _ => return false,
            }
            last_mover = !last_mover;
        }
    }

    /// One of its positions of three stones, in any orientation: one that is marked to be played, or else an even one.
    fn offer(&self, engine: &mut Engine, request: &Request) -> Option<[Point; 3]> {
        let board = (request.game.rule(), request.game.size());
        let game_of = |moves: &[Point; 3]| Game::from_moves(board.0, board.1, moves).ok();
        let mut marked = Vec::new();
        let mut others = Vec::new();
        for &(_, _, moves) in self.openings.iter().filter(|opening| (opening.0, opening.1) == board) {
            match self.value(&game_of(&moves)?)?.verdict() {
                Some(Verdict::Play) => marked.push(moves),
                Some(Verdict::Win | Verdict::Loss | Verdict::Banned) => {}
                _ => others.push(moves),
            }
        }
        others.shuffle(engine.rng());
        let mut checks = 0;
        let is_within = |score: Score, most| score.above(Score::DRAW).abs() <= most;
        let moves = marked.choose(engine.rng()).copied().or_else(|| {
            others.into_iter().find(|moves| {
                let Some(game) = game_of(moves) else { return false };
                if let Some(score) = self.score(&game) {
                    return is_within(score, EVEN);
                }
                checks += 1;
                let mut request = *request;
                request.game = &game;
                checks <= MOST_CHECKS
                    && check(engine, &request).is_some_and(|report| is_within(report.score(), EVEN_AT_A_GLANCE))
            })
        })?;
        let symmetries: Vec<_> = Symmetry::of(board.1).collect();
        let symmetry = symmetries.choose(engine.rng())?;
        Some(moves.map(|point| symmetry.apply(board.1, point)))
    }

    /// The score of the side to move: that of its best move, or else the position's own.
    fn score(&self, game: &Game) -> Option<Score> {
        let best = self.best_moves(game).iter().filter_map(BookMove::score).max();
        best.or_else(|| self.value(game)?.position_score())
    }
}

fn check(engine: &mut Engine, request: &Request) -> Option<Report> {
    engine.analyse(&request.within_nodes(Some(CHECK_NODES)), |_| ()).ok()
}

fn has_walls(game: &Game) -> bool {
    game.size().points().any(|point| game.is_neutral(point))
}
