//! What analysis has found of a move, as a database or a node of a tree keeps it.

use std::fmt;

/// A verdict on the move that led to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// Where a win, a loss or a draw comes from. The greater is the surer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    /// A person or a file says so.
    Claim,
    /// A search has found it.
    Search,
    /// It has been proved, and checked by the rules.
    Proof,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Claim => "claim",
            Self::Search => "search",
            Self::Proof => "proof",
        })
    }
}

/// What analysis has found of a position, and so of each move that leads to it. The default knows nothing.
///
/// It prints as its [tag](Self::tag), with a `?` after a verdict that is only claimed.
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
    const FIVE: i16 = 30_000;
    const LONGEST_WIN: i32 = 500;
    /// The depths that mark a proof: one whose win by threats is left for the solver to find again, and any other.
    const LEAF: i16 = 251;
    const PROOF: i16 = 252;
    pub(crate) const DEEPEST_SEARCH: i16 = 250;
    /// How much more depth an exact estimate counts for than a bound.
    const WORTH_OF_EXACTNESS: i32 = 4;

    /// The claim that a move wins, with the five at most `distance` moves of both sides after it.
    #[must_use]
    pub fn win(distance: u32) -> Self {
        Self::decided(Verdict::Win, distance.try_into().ok())
    }

    /// The claim that a move loses, with the five at most `distance` moves of both sides after it.
    #[must_use]
    pub fn loss(distance: u32) -> Self {
        Self::decided(Verdict::Loss, distance.try_into().ok())
    }

    /// A verdict without a score or a distance.
    #[must_use]
    #[doc(hidden)]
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

    /// This value, as found by a search of this depth. The format holds -8192 to 8191.
    #[must_use]
    #[doc(hidden)]
    pub fn with_depth(self, depth: i32) -> Self {
        Self {
            depth: depth.clamp(-8192, 8191) as i16,
            ..self
        }
    }

    /// This win, loss or draw as one from `source`. Only a claim can be a win or a loss without a distance.
    /// Any other value is left as it is.
    #[must_use]
    #[doc(hidden)]
    pub fn with_source(self, source: Source) -> Self {
        if self.source().is_none_or(|own| own == source) {
            return self;
        }
        let searched = if self.depth > Self::DEEPEST_SEARCH {
            0
        } else {
            self.depth
        };
        let (depth, bound) = match (source, self.seal()) {
            (Source::Proof, Some(seal)) => (Self::PROOF, seal),
            (Source::Search, Some(seal)) => (searched.max(1), seal),
            _ => (searched, Self::EXACT),
        };
        Self { depth, bound, ..self }
    }

    /// Where its verdict comes from, if that is a win, a loss or a draw.
    ///
    /// The format has no field for this. A proof has a depth that no search reaches, and what is more than a
    /// claim has the bound that goes with its verdict. An edit of the label or the value in another program
    /// keeps both, so that they no longer fit.
    #[must_use]
    pub fn source(self) -> Option<Source> {
        if !matches!(self.verdict()?, Verdict::Win | Verdict::Loss | Verdict::Draw) {
            return None;
        }
        let is_sealed = self.seal() == Some(self.bound);
        // Release 0.3.0 has stored its proofs as exact.
        let is_exact = self.distance().is_some() && self.bound == Self::EXACT;
        Some(match self.depth {
            Self::LEAF | Self::PROOF if is_sealed || is_exact => Source::Proof,
            1..=Self::DEEPEST_SEARCH if is_sealed => Source::Search,
            _ => Source::Claim,
        })
    }

    /// The bound that goes with its verdict: the five may come sooner than the value says, and a draw has no
    /// score. `None` if the value does not fit the verdict.
    fn seal(self) -> Option<u8> {
        match self.verdict()? {
            Verdict::Win => self.distance().map(|_| 1),
            Verdict::Loss => self.distance().map(|_| 2),
            Verdict::Draw => (self.value == 0).then_some(0),
            _ => None,
        }
    }

    /// The proved value of a position whose side to move wins by threats, within `distance` moves of both sides.
    pub(crate) fn leaf(distance: u32) -> Self {
        Self::loss(distance)
            .with_source(Source::Proof)
            .with_depth(Self::LEAF.into())
    }

    /// Whether it is a proof that rests on the solver, and not on stored moves.
    pub(crate) fn is_leaf(self) -> bool {
        self.source() == Some(Source::Proof) && self.depth == Self::LEAF
    }

    /// Whether the two are decided in different ways.
    pub(crate) fn contradicts(self, other: Self) -> bool {
        self.source().is_some() && other.source().is_some() && self.verdict() != other.verdict()
    }

    /// What is known of a position that has this value and is `offered` another.
    ///
    /// A proof beats a search's verdict, that a claim, that a person's mark, and that an estimate. From one
    /// source the shorter win counts, and the deeper estimate. If one source contradicts itself, this value
    /// stays, but only as a claim.
    #[must_use]
    pub fn merged(self, offered: Self) -> Self {
        if self.contradicts(offered) && self.source() == offered.source() {
            self.with_source(Source::Claim)
        } else if offered.rank() >= self.rank() {
            offered
        } else {
            self
        }
    }

    /// Greater for a value that knows more.
    fn rank(self) -> (Option<Source>, i32, i32) {
        if self.source().is_some() {
            let brevity = self.distance().map_or(i32::MIN, |distance| -(distance as i32));
            return (self.source(), 0, brevity);
        }
        if self.verdict().is_some() {
            return (None, 2, 0);
        }
        let kind = i32::from(self.bound != 0) - i32::from(self.label == 0);
        let exactness = Self::WORTH_OF_EXACTNESS * i32::from(self.bound == Self::EXACT);
        (None, kind, self.depth() + exactness)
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

    /// The depth of the search that found it. A proof has 251 or 252.
    #[must_use]
    pub fn depth(self) -> i32 {
        self.depth.into()
    }

    /// Whether it says nothing at all.
    #[must_use]
    #[doc(hidden)]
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

    /// This value as a library's board text for the move of this `number`. There, as in `W25`, the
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

    /// What such a text claims: `W` wins, `L` loses, and `v` or `m` gives a value. Rapfi takes `a` and `c`
    /// for verdicts too, but they are also the usual letters of variations.
    pub(crate) fn of_board_text(text: &str, number: usize) -> Option<Self> {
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
            ("W", "" | "*") => Self::marked(Verdict::Win),
            ("L", "" | "*") => Self::marked(Verdict::Loss),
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

impl fmt::Display for DatabaseValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doubt = if self.source() == Some(Source::Claim) { "?" } else { "" };
        f.pad(&(self.tag() + doubt))
    }
}
