//! Taking libraries and databases into a book.

use super::images::Images;
use super::store::{Book, Entry, Start};
use crate::engine::eval::VALUE_SCALE;
use crate::records::database::Database;
use crate::records::{DatabaseValue, GameTree, Node, Step, Verdict, renamed_in_comment};
use crate::{Color, Game, Point, Rule, Score};

/// The most positions that a book holds.
pub const MOST_POSITIONS: usize = 7_000_000;

/// Why something cannot be taken into a [`Book`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BookError {
    /// It has more than [`MOST_POSITIONS`].
    #[error("it has more than {MOST_POSITIONS} positions")]
    TooLarge,
}

impl Book {
    /// Takes in the legal lines of a tree, under the rule that it is played by. A line begins anew after a pass or
    /// a change of the stones.
    ///
    /// # Errors
    /// If the book gets too large.
    pub fn add_tree(&mut self, tree: &GameTree) -> Result<(), BookError> {
        let rule = tree.played_rule();
        let mut beginnings = vec![GameTree::ROOT];
        while let Some(beginning) = beginnings.pop() {
            let Ok(given) = tree.position_at(beginning) else {
                continue;
            };
            let stones = given.stones().iter().map(|&point| (point, given.stone(point)));
            // A set-up that does not say who moves leaves that to its first move.
            let first = tree.children(beginning).find_map(|id| tree.node(id).step().color());
            let Ok(mut game) = Game::set_up(rule, tree.size, stones, first.unwrap_or(given.mover())) else {
                continue;
            };
            if self.value(&game).is_none() {
                self.starts.push(Start::OfTree(Box::new(game.clone())));
            }
            // Each node, with the position before it and the number of moves to that.
            let mut pending = vec![(beginning, Images::of(&game), 0)];
            while let Some((id, mut images, moves)) = pending.pop() {
                while game.moves().len() > moves {
                    game.undo();
                }
                let node = tree.node(id);
                match node.step() {
                    _ if id == beginning => {}
                    step if node.changes_stones() || matches!(step, Step::Pass(_)) => {
                        beginnings.push(id);
                        continue;
                    }
                    Step::Move(color, point) => {
                        if color != game.mover() || game.play(point).is_err() {
                            continue;
                        }
                        self.add_move(&game, images, point);
                        images = images.after(point);
                    }
                    Step::None | Step::Pass(_) => {}
                }
                self.add_position(&game, images, value_of(node), node.comment())?;
                self.add_board_texts(&mut game, images, node)?;
                let first = pending.len();
                pending.extend(tree.children(id).map(|child| (child, images, game.moves().len())));
                pending[first..].reverse();
            }
        }
        Ok(())
    }

    /// Takes in every position of a database, or those of one `rule`.
    ///
    /// # Errors
    /// If the book gets too large.
    pub fn add_database(&mut self, database: &Database, rule: Option<Rule>) -> Result<(), BookError> {
        // Those with fewer stones come first.
        let positions = database.positions();
        for (position, value) in positions.filter(|(position, _)| rule.is_none_or(|rule| rule == position.rule())) {
            let game = position.game();
            let images = Images::of(&game);
            if position.stone_count() == 1 {
                // The format leaves the empty board out, unless something is known of it.
                let empty = Game::new(game.rule(), game.size());
                if self.value(&empty).is_none() {
                    self.add_position(&empty, Images::of(&empty), DatabaseValue::default(), "")?;
                    self.starts.push(Start::OfTree(Box::new(empty)));
                }
            }
            let entry = database.entry(&position).unwrap_or_default();
            self.add_position(&game, images, value, &entry.comment)?.is_open = true;
            self.has_open_entries = true;
            let mut last_moves = position.stones(!position.mover()).iter();
            if !last_moves.any(|&point| self.entries.contains_key(&images.before(point).key())) {
                self.starts.push(Start::Stored(position));
            }
        }
        Ok(())
    }

    /// Adds the last move of `game` to the position `before` it.
    fn add_move(&mut self, game: &Game, before: Images, point: Point) {
        let Some(entry) = self.entries.get_mut(&before.key()) else {
            return;
        };
        let symmetry = before.symmetry_to(entry.picture);
        let key = before.after(point).key();
        let is_alike = |&other: &Point| before.after(symmetry.inverse().apply(game.size(), other)).key() == key;
        if !entry.moves.iter().any(is_alike) {
            entry.moves.push(symmetry.apply(game.size(), point));
        }
    }

    fn add_position(
        &mut self,
        game: &Game,
        images: Images,
        value: DatabaseValue,
        comment: &str,
    ) -> Result<&mut Entry, BookError> {
        let key = images.key();
        let (rule, size) = (game.rule(), game.size());
        if !self.entries.contains_key(&key) {
            if self.entries.len() == MOST_POSITIONS {
                return Err(BookError::TooLarge);
            }
            if !self.boards.contains(&(rule, size)) {
                self.boards.push((rule, size));
            }
            self.openings.extend(swap2_moves(game).map(|moves| (rule, size, moves)));
        }
        let entry = self.entries.entry(key).or_insert(Entry {
            picture: images.picture(),
            moves: Vec::new(),
            value,
            is_open: false,
        });
        entry.value = entry.value.merged(value);
        if is_questioned(comment) {
            entry.value = entry.value.merged(DatabaseValue::marked(Verdict::Banned));
        }
        entry.is_open |= value.move_score().is_some();
        self.has_open_entries |= entry.is_open;
        if !comment.trim().is_empty() {
            let symmetry = images.symmetry_to(entry.picture);
            let comment = renamed_in_comment(comment.trim(), size, &|point| symmetry.apply(size, point));
            let own = self.comments.entry(key).or_default();
            if !own.contains(&comment) {
                own.extend((!own.is_empty()).then_some('\n'));
                own.push_str(&comment);
            }
        }
        Ok(entry)
    }

    /// A library keeps what is known of a move as a text on its point, and may have no node for it.
    fn add_board_texts(&mut self, game: &mut Game, images: Images, node: &Node) -> Result<(), BookError> {
        for (point, text) in node.labels() {
            // After `K`, an `L` only names a variation.
            let is_in_a_series = matches!(*text.as_bytes(), [letter] if letter.is_ascii_alphabetic()
                && node.labels().any(|(_, other)| other.as_bytes() == [letter - 1]));
            if let Some(value) = value_of_text(text, game.stones().len() + 1).filter(|_| !is_in_a_series)
                && game.play(point).is_ok()
            {
                self.add_position(game, images.after(point), value, "")?;
                self.add_move(game, images, point);
                game.undo();
            }
        }
        Ok(())
    }
}

/// The moves to a position of two black stones and a white one, with White to move.
fn swap2_moves(game: &Game) -> Option<[Point; 3]> {
    let mut stones: [Point; 3] = game.stones().try_into().ok()?;
    stones.sort_by_key(|&point| game.stone(point) == Some(Color::White));
    stones.swap(1, 2);
    let colors = stones.map(|point| game.stone(point));
    (colors == [Color::Black, Color::White, Color::Black].map(Some) && game.mover() == Color::White).then_some(stones)
}

/// Whether a comment begins with the annotator's `?`, `??` or `?!`, and not with text that has lost its letters.
fn is_questioned(comment: &str) -> bool {
    let is_mark = |letter: &char| matches!(letter, '?' | '？');
    matches!(comment.trim_start().chars().take_while(is_mark).count(), 1 | 2)
}

fn value_of(node: &Node) -> DatabaseValue {
    let value = node.verdict().unwrap_or_default();
    match node.property("BM") {
        Some(_) => value.merged(DatabaseValue::marked(Verdict::Banned)),
        None => value,
    }
}

/// What a board text says of the move of this `number`. Of texts that a merge has joined, the first that says
/// anything counts.
fn value_of_text(text: &str, number: usize) -> Option<DatabaseValue> {
    text.split('/').find_map(|part| match part {
        "!" => Some(DatabaseValue::marked(Verdict::Play)),
        "x" => Some(DatabaseValue::marked(Verdict::Banned)),
        _ => match part.strip_suffix('%') {
            Some(digits) => {
                // A tag is rounded down.
                let percent = f64::from(digits.parse::<u8>().ok().filter(|&percent| percent < 100)?) + 0.5;
                let score = f64::from(VALUE_SCALE) * (percent / (100.0 - percent)).ln();
                Some(DatabaseValue::of_move(Score::estimate(score.round() as i32), 0))
            }
            None => DatabaseValue::of_board_text(part, number),
        },
    })
}
