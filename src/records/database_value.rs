//! What analysis has found of a move, as a database or a node of a tree keeps it.

/// A verdict on the move that led to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The move wins.
    Win,
    /// The move loses.
    Loss,
    /// The move draws.
    Draw,
    /// An engine is to play it without a search.
    Play,
    /// An engine is never to play it.
    Banned,
    /// A person's own mark, which is a visible ASCII character.
    Other(char),
}

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bound {
    /// The side to move has at most that score.
    Upper,
    /// It has at least that score.
    Lower,
    /// It has that score.
    Exact,
}

/// What analysis has found of a position, and so of each move that leads to it. The default knows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DatabaseValue {
    /// For the side that has just moved: a letter such as `w` or `l`, -1 for none, and 0 if nothing
    /// at all is known.
    pub(crate) label: i8,
    /// For the side to move.
    pub(crate) value: i16,
    pub(crate) depth: i16,
    /// 0 for none, 1 for an upper bound, 2 for a lower and 3 for an exact value.
    pub(crate) bound: u8,
}

impl DatabaseValue {
    pub(crate) const NO_LABEL: i8 = -1;
    pub(crate) const EXACT: u8 = 3;
    /// The value of a five on the board. Each move that it is away takes one off.
    pub(crate) const FIVE: i16 = 30_000;
    const LONGEST_WIN: i32 = 500;

    /// A move that wins, with the five at most `distance` moves of both sides after it.
    #[must_use]
    pub fn win(distance: u32) -> Self {
        Self::decided(Verdict::Win, distance.try_into().ok())
    }

    /// A move that loses, with the five at most `distance` moves of both sides after it.
    #[must_use]
    pub fn loss(distance: u32) -> Self {
        Self::decided(Verdict::Loss, distance.try_into().ok())
    }

    /// A verdict without a score or a distance.
    #[must_use]
    pub fn marked(verdict: Verdict) -> Self {
        let letter = match verdict {
            Verdict::Win => 'w',
            Verdict::Loss => 'l',
            Verdict::Draw => 'd',
            Verdict::Play => '!',
            Verdict::Banned => 'x',
            Verdict::Other(letter) if letter.is_ascii_graphic() => letter,
            Verdict::Other(_) => '?',
        };
        Self {
            label: letter as i8,
            ..Self::default()
        }
    }

    /// The same, as found by a search of this depth. The format holds -8192 to 8191.
    #[must_use]
    pub fn with_depth(self, depth: i32) -> Self {
        Self {
            depth: depth.clamp(-8192, 8191) as i16,
            ..self
        }
    }

    /// The verdict on the move that led to the position.
    #[must_use]
    pub fn verdict(self) -> Option<Verdict> {
        Some(match self.letter()? {
            'w' => Verdict::Win,
            'l' => Verdict::Loss,
            'd' => Verdict::Draw,
            '!' => Verdict::Play,
            'x' => Verdict::Banned,
            _ => Verdict::Other(char::from(self.label as u8)),
        })
    }

    /// If the move wins or loses, how many more moves of both sides it takes to the five, where that is known.
    #[must_use]
    pub fn distance(self) -> Option<u32> {
        let value = match self.verdict()? {
            Verdict::Win => -i32::from(self.value),
            Verdict::Loss => self.value.into(),
            _ => return None,
        };
        let distance = i32::from(Self::FIVE) - value;
        (0..Self::LONGEST_WIN).contains(&distance).then_some(distance as u32)
    }

    /// The depth of the search that found it.
    #[must_use]
    pub fn depth(self) -> i32 {
        self.depth.into()
    }

    /// `None` if no search has given it a score.
    #[must_use]
    pub fn bound(self) -> Option<Bound> {
        match self.bound {
            1 => Some(Bound::Upper),
            2 => Some(Bound::Lower),
            Self::EXACT => Some(Bound::Exact),
            _ => None,
        }
    }

    /// Whether it says nothing at all.
    #[must_use]
    pub fn is_empty(self) -> bool {
        matches!(self.label, 0 | Self::NO_LABEL) && (self.value, self.depth, self.bound) == (0, 0, 0)
    }

    /// What a board shows on the move, such as `w11` or `59%`. It may be empty.
    #[must_use]
    pub fn tag(self) -> String {
        let shown = char::from(self.label as u8);
        match (self.verdict(), self.distance()) {
            (_, Some(distance)) => format!("{shown}{}", distance + 1),
            (Some(Verdict::Win | Verdict::Loss), None) => format!("{shown}*"),
            (Some(_), None) => shown.into(),
            (None, None) if self.label == Self::NO_LABEL && self.bound == Self::EXACT => {
                let percent = 100.0 / (1.0 + (f64::from(self.value) / 200.0).exp());
                format!("{}%", (percent as u32).min(99))
            }
            (None, None) => String::new(),
        }
    }

    /// The label in lower case, if it is a character.
    pub(crate) fn letter(self) -> Option<char> {
        let byte = self.label as u8;
        byte.is_ascii_graphic().then(|| byte.to_ascii_lowercase().into())
    }

    /// The same as a library's board text for the move of this `number`. There, as in `W25`, the
    /// count of a win runs from the start of the game.
    pub(crate) fn board_text(self, number: usize) -> String {
        let letter = match self.verdict() {
            Some(Verdict::Win) => 'W',
            Some(Verdict::Loss) => 'L',
            _ => return self.tag(),
        };
        match self.distance() {
            Some(distance) => format!("{letter}{}", distance as usize + number),
            None => letter.into(),
        }
    }

    /// What such a text says, as Rapfi reads it: `W` or `a` wins, `L` or `c` loses, and `v` or `m`
    /// gives a value.
    #[must_use]
    pub fn of_board_text(text: &str, number: usize) -> Option<Self> {
        let estimate = |value| Self {
            label: Self::NO_LABEL,
            value,
            depth: 0,
            bound: Self::EXACT,
        };
        // Of texts that a merge has joined, the first counts.
        let (letter, rest) = text.split('/').next()?.split_at_checked(1)?;
        let count = || rest.parse::<i16>().ok();
        let distance = || Some(i32::from(count()?) - number as i32);
        Some(match (letter, rest) {
            ("W", "" | "*") | ("a", "") => Self::marked(Verdict::Win),
            ("L", "" | "*") | ("c", "") => Self::marked(Verdict::Loss),
            ("W", _) => Self::decided(Verdict::Win, Some(distance()?)),
            ("L", _) => Self::decided(Verdict::Loss, Some(distance()?)),
            ("v", _) => estimate(count()?.saturating_neg()),
            ("m", _) => estimate(count()?),
            _ => return None,
        })
    }

    /// A win or a loss. A distance that the format cannot hold is left out.
    fn decided(verdict: Verdict, distance: Option<i32>) -> Self {
        let value = match distance {
            Some(distance @ 0..Self::LONGEST_WIN) => Self::FIVE - distance as i16,
            _ => 0,
        };
        Self {
            value: if verdict == Verdict::Win { -value } else { value },
            bound: Self::EXACT,
            ..Self::marked(verdict)
        }
    }
}
