//! What the reviews of one player's games add up to.

use std::cmp::Reverse;

use super::roster::{Pupil, PupilGame};
use crate::rules::{Color, Outcome};
use crate::workbench::review::{Reason, Review, ReviewedMove};

/// How many mistakes are shown as the worst.
const WORST: usize = 6;

/// One player's results, accuracy and mistakes in the games that are reviewed so far.
#[derive(Clone, Debug)]
pub struct Summary<'a> {
    pupil: &'a Pupil,
    games: Vec<ReviewedGame<'a>>,
}

/// A game, and what its review says of the player's own moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedGame<'a> {
    /// Its place in the summary, from 1.
    pub number: usize,
    /// The game itself.
    pub game: &'a PupilGame,
    /// The player's accuracy, if any move has one.
    pub accuracy: Option<f64>,
    /// The number of moves that this is the mean of.
    pub rated_moves: usize,
    /// The player's mistakes, in the order of play.
    pub mistakes: Vec<ReviewedMove>,
}

/// How a game ended for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// The player won.
    Won,
    /// Nobody did.
    Drawn,
    /// The opponent won.
    Lost,
    /// Neither the record nor the board tells.
    Unfinished,
}

impl GameResult {
    /// Every result, in order.
    pub const ALL: [Self; 4] = [Self::Won, Self::Drawn, Self::Lost, Self::Unfinished];

    /// `won`, `drawn`, `lost` or `unfinished`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Drawn => "drawn",
            Self::Lost => "lost",
            Self::Unfinished => "unfinished",
        }
    }
}

impl ReviewedGame<'_> {
    /// How it ended for the player.
    #[must_use]
    pub fn result(&self) -> GameResult {
        match self.game.outcome {
            Some(Outcome::Win(winner)) if winner == self.game.color => GameResult::Won,
            Some(Outcome::Win(_)) => GameResult::Lost,
            Some(Outcome::Draw) => GameResult::Drawn,
            None => GameResult::Unfinished,
        }
    }

    /// The number of the player's mistakes of one kind.
    #[must_use]
    pub fn count(&self, reason: Reason) -> usize {
        let mistakes = self.mistakes.iter().flat_map(|reviewed| &reviewed.mistake);
        mistakes.filter(|mistake| mistake.reason == reason).count()
    }

    /// Which game it is, as in `Game 3 against Bo, 2024-03-09 (club/a.sgf)`.
    #[must_use]
    pub fn title(&self) -> String {
        let opponent = self.game.opponent().map(|name| format!(" against {name}"));
        let date = self.game.tree.date().map(|date| format!(", {date}"));
        let [opponent, date] = [opponent, date].map(Option::unwrap_or_default);
        format!("Game {}{opponent}{date} ({})", self.number, self.game.place)
    }

    /// Its rule and board, as in `renju 15x15`, with a question mark after a rule that is only assumed.
    #[must_use]
    pub fn rule_and_board(&self) -> String {
        let doubt = if self.game.is_rule_assumed() { "?" } else { "" };
        format!("{}{doubt} {}", self.game.game.rule(), self.game.game.size())
    }
}

impl<'a> Summary<'a> {
    /// A summary of none of the `pupil`'s games yet.
    #[must_use]
    pub fn new(pupil: &'a Pupil) -> Self {
        let games = Vec::new();
        Self { pupil, games }
    }

    /// Adds one of the pupil's games with its finished `review`.
    pub fn add(&mut self, game: &'a PupilGame, review: &Review) {
        let own = review.moves().iter().filter(|reviewed| reviewed.color == game.color);
        self.games.push(ReviewedGame {
            number: self.games.len() + 1,
            game,
            accuracy: review.accuracy_of(game.color),
            rated_moves: own.filter_map(ReviewedMove::accuracy).count(),
            mistakes: review.mistakes_of(game.color).cloned().collect(),
        });
    }

    /// Whose games they are.
    #[must_use]
    pub fn pupil(&self) -> &'a Pupil {
        self.pupil
    }

    /// The games, in the order of adding.
    #[must_use]
    pub fn games(&self) -> &[ReviewedGame<'a>] {
        &self.games
    }

    /// The summary of only those games in which the player had this colour. They keep their numbers.
    #[must_use]
    pub fn as_color(&self, color: Color) -> Self {
        let games = self.games.iter().filter(|one| one.game.color == color);
        Self {
            pupil: self.pupil,
            games: games.cloned().collect(),
        }
    }

    /// The number of games with this `result`.
    #[must_use]
    pub fn games_with(&self, result: GameResult) -> usize {
        self.games.iter().filter(|game| game.result() == result).count()
    }

    /// The mean accuracy of all the player's moves that have one, from 0 to 1.
    #[must_use]
    pub fn accuracy(&self) -> Option<f64> {
        let moves: usize = self.games.iter().map(|game| game.rated_moves).sum();
        let total = |game: &ReviewedGame| game.accuracy.unwrap_or(0.0) * game.rated_moves as f64;
        (moves > 0).then(|| self.games.iter().map(total).sum::<f64>() / moves as f64)
    }

    /// The number of the player's mistakes.
    #[must_use]
    pub fn mistakes(&self) -> usize {
        self.games.iter().map(|game| game.mistakes.len()).sum()
    }

    /// The number of mistakes of one kind, and of the games that have any.
    #[must_use]
    pub fn count(&self, reason: Reason) -> (usize, usize) {
        let counts = || self.games.iter().map(|game| game.count(reason));
        (counts().sum(), counts().filter(|&count| count > 0).count())
    }

    /// Up to six of the worst mistakes, the worst first. No game gives a second while another has its first to give,
    /// since one oversight often lasts for several moves.
    #[must_use]
    pub fn worst(&self) -> Vec<(&ReviewedGame<'a>, &ReviewedMove)> {
        let mut ranked = Vec::new();
        for game in &self.games {
            let mut mistakes: Vec<_> = game.mistakes.iter().collect();
            mistakes.sort_by_key(|reviewed| Reverse(reviewed.severity()));
            ranked.extend(
                mistakes
                    .into_iter()
                    .enumerate()
                    .map(|(rank, reviewed)| (rank, game, reviewed)),
            );
        }
        ranked.sort_by_key(|&(rank, _, reviewed)| (rank, Reverse(reviewed.severity())));
        ranked.truncate(WORST);
        ranked.sort_by_key(|&(_, _, reviewed)| Reverse(reviewed.severity()));
        ranked.into_iter().map(|(_, game, reviewed)| (game, reviewed)).collect()
    }

    /// Sentences on which records it rests on: the player's names, and what is left out.
    #[must_use]
    pub fn remarks(&self) -> Vec<String> {
        let pupil = self.pupil;
        let mut remarks = Vec::new();
        if !matches!(&pupil.names.0[..], [(only, _)] if *only == pupil.name) {
            remarks.push(format!("Played as {}.", pupil.names));
        }
        let left_out = [
            (pupil.others, "game of other players", "games of other players"),
            (pupil.nameless, "game without names", "games without names"),
            (pupil.copies, "copy", "copies"),
        ];
        let left_out: Vec<_> = left_out
            .into_iter()
            .filter(|&(count, ..)| count > 0)
            .map(|(count, one, several)| format!("{count} {}", if count == 1 { one } else { several }))
            .collect();
        if !left_out.is_empty() {
            remarks.push(format!("Left out: {}.", left_out.join(", ")));
        }
        remarks
    }
}
