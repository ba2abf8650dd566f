//! The drill itself: which line comes next, and what comes of a move.

use std::collections::HashSet;

use super::error::DrillError;
use super::memory::Memory;
use super::progress::Progress;
use super::repertoire::{Card, Repertoire, Scope};
use crate::workbench::book::{Book, BookMove};
use crate::{Error, Game, Point};

/// Where a drill stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It waits for the player's move.
    Asking,
    /// The player has left the book by this move, or has asked for the answer, and is now to play a right move.
    Stopped(Option<Point>),
    /// The line is over.
    LineDone,
    /// Nothing is due.
    Finished,
}

/// What the book says after a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// `None` at the start of a game.
    pub after: Option<Point>,
    /// It is somebody's own text.
    pub text: String,
}

/// How many positions there are of each kind, and how this drill has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Those that have never been asked.
    pub new: usize,
    /// Those whose time has come, or that were missed.
    pub due: usize,
    /// The rest.
    pub known: usize,
    /// When the first of the rest is due.
    pub next_due: Option<u64>,
    /// The questions that were answered at the first try.
    pub right: usize,
    /// The others.
    pub missed: usize,
}

/// A player's drill in a book.
///
/// A line begins at the first position that is due, or else at the first new one. The opponent then chooses the moves
/// that lead to more of those.
pub struct Drill {
    book: Book,
    repertoire: Repertoire,
    game: Game,
    status: Status,
    comments: Vec<Comment>,
    changes: Progress,
    /// Whether it asks what is not due, too.
    is_practice: bool,
    right: usize,
    missed: usize,
}

impl Drill {
    /// A drill at its first line.
    ///
    /// # Errors
    /// If the book has nothing to ask within the `scope`.
    pub fn new(book: Book, scope: &Scope, progress: &Progress, now: u64) -> Result<Self, DrillError> {
        let repertoire = Repertoire::new(&book, scope, progress)?;
        let mut drill = Self {
            game: repertoire.game_at(repertoire.cards[0].place),
            book,
            repertoire,
            status: Status::Finished,
            comments: Vec::new(),
            changes: Progress::default(),
            is_practice: false,
            right: 0,
            missed: 0,
        };
        drill.next_line(now);
        Ok(drill)
    }

    /// The position. A wrong move is never on it.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Where it stands.
    #[must_use]
    pub fn status(&self) -> Status {
        self.status
    }

    /// What the book says of the last moves. That of a position may give its answer away, so it comes only after that.
    #[must_use]
    pub fn comments(&self) -> &[Comment] {
        &self.comments
    }

    /// The right moves, once the player has been stopped.
    #[must_use]
    pub fn answers(&self) -> Vec<BookMove> {
        match self.status {
            Status::Stopped(_) => self.book.right_moves(&self.game, self.book.moves(&self.game)),
            _ => Vec::new(),
        }
    }

    /// The move that the player has been stopped for, if the book has it as a poor one.
    #[must_use]
    pub fn poor_move(&self) -> Option<BookMove> {
        match self.status {
            Status::Stopped(point) => self.book.find(&self.game, point?),
            _ => None,
        }
    }

    /// Whether the book has more than [`MOST_POSITIONS`](super::MOST_POSITIONS) within the scope.
    #[must_use]
    pub fn is_cut(&self) -> bool {
        self.repertoire.is_cut
    }

    /// How the positions stand.
    #[must_use]
    pub fn tally(&self, now: u64) -> Tally {
        let mut tally = Tally {
            right: self.right,
            missed: self.missed,
            ..Tally::default()
        };
        for card in &self.repertoire.cards {
            match card.memory {
                None => tally.new += 1,
                Some(memory) if memory.missed || memory.due <= now => tally.due += 1,
                Some(Memory { due, .. }) => {
                    tally.known += 1;
                    tally.next_due = Some(tally.next_due.map_or(due, |first| first.min(due)));
                }
            }
        }
        tally
    }

    /// The memories that have changed since the last call, for the front end to keep.
    pub fn take_changes(&mut self) -> Progress {
        std::mem::take(&mut self.changes)
    }

    /// Asks every position once more, due or not. Only a miss then changes the schedule of one that is not.
    pub fn practise(&mut self, now: u64) {
        self.is_practice = true;
        for card in &mut self.repertoire.cards {
            card.is_practised = false;
        }
        self.next_line(now);
    }

    /// Begins another line. A missed position comes back after a minute, or sooner if nothing else is left.
    pub fn next_line(&mut self, now: u64) {
        let cards = &self.repertoire.cards;
        let missed = cards
            .iter()
            .filter(|card| card.memory.is_some_and(|memory| memory.missed));
        let card = (cards.iter().find(|card| is_due(card, now)))
            .or_else(|| cards.iter().find(|card| self.is_wanted(card, now)))
            .or_else(|| missed.min_by_key(|card| card.memory.map(|memory| memory.updated)));
        self.comments.clear();
        self.status = Status::Finished;
        if let Some(card) = card {
            self.game = self.repertoire.game_at(card.place);
            self.status = Status::Asking;
        }
    }

    /// Takes the player's move. After a right one the opponent answers, if the line goes on.
    ///
    /// # Errors
    /// If no move is asked for, or the point is taken, forbidden or off the board. That is no miss.
    pub fn play(&mut self, point: Point, now: u64) -> Result<(), Error> {
        if matches!(self.status, Status::LineDone | Status::Finished) {
            return Err(Error::GameOver);
        }
        self.game.check(point)?;
        let mut moves = self.book.moves(&self.game);
        let played = self.book.find(&self.game, point);
        let is_right = played.is_some_and(|played| {
            // A transposition is right if it would be as one of the book's own moves.
            if moves.iter().all(|found| found.key != played.key) {
                moves.push(played);
            }
            let right = self.book.right_moves(&self.game, moves);
            right.iter().any(|found| found.key == played.key)
        });
        if !is_right {
            self.stop(Some(point), now);
            return Ok(());
        }
        self.comments.clear();
        if self.status == Status::Asking {
            self.note(true, now);
            self.tell(None);
        }
        self.game.play(point)?;
        self.tell(None);
        self.reply(now)
    }

    /// Shows the answer, which counts as a miss.
    pub fn give_up(&mut self, now: u64) {
        if self.status == Status::Asking {
            self.stop(None, now);
        }
    }

    fn stop(&mut self, played: Option<Point>, now: u64) {
        if self.status == Status::Asking {
            self.note(false, now);
        }
        self.status = Status::Stopped(played);
        self.comments.clear();
        self.tell(None);
        if played.is_some() {
            self.tell(played);
        }
        for answer in self.answers() {
            self.tell(Some(answer.point));
        }
    }

    fn reply(&mut self, now: u64) -> Result<(), Error> {
        let replies = self.book.moves(&self.game);
        let mut seen = HashSet::new();
        let is_wanted = |card: &Card| self.is_wanted(card, now);
        let wanted = replies
            .iter()
            .find(|reply| self.repertoire.leads_to(reply.key, &mut seen, is_wanted));
        self.status = Status::LineDone;
        if let Some(reply) = wanted {
            self.status = Status::Asking;
            self.game.play(reply.point)?;
        } else if let [last] = replies[..]
            && self.repertoire.card_at(last.key).is_none()
        {
            // A line often has its conclusion on its last move.
            self.game.play(last.point)?;
            self.tell(None);
        }
        Ok(())
    }

    /// Adds the comment of the position, or of that after a further move.
    fn tell(&mut self, further: Option<Point>) {
        let mut game = self.game.clone();
        if further.is_none_or(|point| game.play(point).is_ok())
            && let Some(text) = self.book.comment(&game)
        {
            let after = game.moves().last().copied();
            self.comments.push(Comment { after, text });
        }
    }

    fn note(&mut self, is_right: bool, now: u64) {
        *if is_right { &mut self.right } else { &mut self.missed } += 1;
        let Some(index) = self.repertoire.card_at(Book::key_of(&self.game)) else {
            return;
        };
        let card = &mut self.repertoire.cards[index];
        let memory = Memory::after(card.memory, is_right, now);
        card.is_practised = true;
        if card.memory.replace(memory) != Some(memory) {
            self.changes.cards.insert(card.key.clone(), memory);
        }
    }

    fn is_wanted(&self, card: &Card, now: u64) -> bool {
        card.memory.is_none() || is_due(card, now) || self.is_practice && !card.is_practised
    }
}

fn is_due(card: &Card, now: u64) -> bool {
    card.memory.is_some_and(|memory| memory.next_time() <= now)
}
