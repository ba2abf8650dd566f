//! Proofs as JSON. `docs/solver.md` describes the format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::check::Flaw;
use super::tree::{Attack, Proof};
use crate::rules::{Color, Error, Game, Point, Size};
use crate::support::text::{excerpt, printable};

const VERSION: u32 = 1;
const PASS: &str = "pass";
/// The most characters that are kept of the parser's complaint, which may quote its input.
const LONGEST_COMPLAINT: usize = 300;

/// Why a proof cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofError {
    /// The text is not JSON with the fields of a proof.
    #[error("{complaint}")]
    #[non_exhaustive]
    Syntax {
        /// Where the parser gave up, from 1.
        line: usize,
        /// The place within that line, from 1.
        column: usize,
        /// The parser's own words.
        complaint: String,
    },
    /// It is in another version of the format.
    #[error("it has format version {0}, and this program reads {VERSION}")]
    Version(u32),
    /// Its rule, size or stones make no position.
    #[error(transparent)]
    Position(#[from] Error),
    /// The side to move has this name.
    #[error("'{0}' is neither black nor white")]
    BadMover(String),
    /// It has no first move.
    #[error("it has no nodes")]
    NoNodes,
    /// The node of this index names something that is no point of the board.
    #[error("in node {0}: {1}")]
    BadPoint(usize, Error),
    /// The node of this index lists more replies than there can be.
    #[error("in node {0}: it has more replies than there are points")]
    TooManyReplies(usize),
    /// It has the form of a proof, but does not hold.
    #[error(transparent)]
    Flawed(#[from] Flaw),
    /// The format has no way to write the neutral stones of its position.
    #[error("a proof file cannot hold the dead stones of a continuous game")]
    NeutralStones,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u32,
    rule: String,
    size: [usize; 2],
    black: Vec<String>,
    white: Vec<String>,
    mover: String,
    nodes: Vec<NodeText>,
}

#[derive(Serialize, Deserialize)]
struct NodeText {
    #[serde(rename = "move")]
    point: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    replies: BTreeMap<String, usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    otherwise: Vec<String>,
}

impl Proof {
    /// Reads a proof, and [checks](Proof::verify) it.
    ///
    /// ```
    /// let json = r#"{"version": 1, "rule": "freestyle", "size": [15, 15], "mover": "black",
    ///     "black": ["f8", "g8", "h8"], "white": [], "nodes": [{"move": "i8"}]}"#;
    /// let proof = fivefold::Proof::from_json(json)?;
    /// assert_eq!(proof.length(), 3);
    /// assert_eq!(fivefold::Proof::from_json(&proof.to_json()?)?, proof);
    /// # Ok::<(), fivefold::proof::ProofError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no proof, or one that does not hold.
    pub fn from_json(text: &str) -> Result<Self, ProofError> {
        let json = text.trim_start_matches('\u{feff}');
        let file: File = serde_json::from_str(json).map_err(|error| ProofError::Syntax {
            line: error.line(),
            column: error.column(),
            complaint: printable(&error.to_string()).chars().take(LONGEST_COMPLAINT).collect(),
        })?;
        if file.version != VERSION {
            return Err(ProofError::Version(file.version));
        } else if file.nodes.is_empty() {
            return Err(ProofError::NoNodes);
        }
        let game = file.game()?;
        let mut attacks = Vec::new();
        for (index, node) in file.nodes.iter().enumerate() {
            if node.replies.len() > game.size().area() + 1 {
                return Err(ProofError::TooManyReplies(index));
            }
            attacks.push(
                node.attack(game.size())
                    .map_err(|error| ProofError::BadPoint(index, error))?,
            );
        }
        let proof = Self { game, attacks };
        proof.verify()?;
        Ok(proof)
    }

    /// The proof and its position, on one line.
    ///
    /// # Errors
    /// If the position has neutral stones.
    #[expect(clippy::missing_panics_doc, reason = "strings and numbers can always be written")]
    pub fn to_json(&self) -> Result<String, ProofError> {
        let game = &self.game;
        if game.size().points().any(|point| game.is_neutral(point)) {
            return Err(ProofError::NeutralStones);
        }
        let stones = |color| {
            let own = game.stones().iter().filter(|&&point| game.stone(point) == Some(color));
            own.map(Point::to_string).collect()
        };
        let file = File {
            version: VERSION,
            rule: game.rule().to_string(),
            size: [game.size().width(), game.size().height()],
            black: stones(Color::Black),
            white: stones(Color::White),
            mover: name_of(game.mover()).to_owned(),
            nodes: self.attacks.iter().map(NodeText::of).collect(),
        };
        Ok(serde_json::to_string(&file).expect("its keys are strings"))
    }
}

impl File {
    fn game(&self) -> Result<Game, ProofError> {
        let size = Size::new(self.size[0], self.size[1])?;
        let mover = Color::BOTH.into_iter().find(|&color| name_of(color) == self.mover);
        let mover = mover.ok_or_else(|| ProofError::BadMover(excerpt(&self.mover)))?;
        let mut stones = Vec::new();
        for (names, color) in [(&self.black, Color::Black), (&self.white, Color::White)] {
            for name in names {
                stones.push((point_on(size, name)?, Some(color)));
            }
        }
        Ok(Game::set_up(self.rule.parse()?, size, stones, mover)?)
    }
}

impl NodeText {
    fn of(attack: &Attack) -> Self {
        let mut replies = BTreeMap::new();
        for &(reply, next) in &attack.replies {
            replies.insert(reply.map_or(PASS.to_owned(), |point| point.to_string()), next);
        }
        Self {
            point: attack.point.to_string(),
            replies,
            otherwise: attack.otherwise.iter().map(Point::to_string).collect(),
        }
    }

    fn attack(&self, size: Size) -> Result<Attack, Error> {
        let mut replies = Vec::new();
        for (name, &next) in &self.replies {
            let reply = if name == PASS {
                None
            } else {
                Some(point_on(size, name)?)
            };
            replies.push((reply, next));
        }
        let otherwise = self.otherwise.iter().map(|name| point_on(size, name));
        Ok(Attack {
            point: point_on(size, &self.point)?,
            replies,
            otherwise: otherwise.collect::<Result<_, _>>()?,
        })
    }
}

fn point_on(size: Size, name: &str) -> Result<Point, Error> {
    let point = name.parse()?;
    if size.contains(point) {
        Ok(point)
    } else {
        Err(Error::OffBoard(point))
    }
}

fn name_of(color: Color) -> &'static str {
    match color {
        Color::Black => "black",
        Color::White => "white",
    }
}
