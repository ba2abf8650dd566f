//! The shape of the network: where each parameter lies in one flat list.
//!
//! The list starts with vectors of [`VIEW`] numbers. A feature's row, as one side sees it, is the
//! sum of several of them: its own, and one for each five- and six-point tuple in its window. A
//! rare window thus borrows what the common ones have learned.
//!
//! Blocks of dense layers follow: one that all share, and one for each head. A head's layers are
//! the sum of the two, so a league with few games borrows from the others.

use std::sync::LazyLock;

use super::features::{BEARINGS, BLANK, HALVES, ROWS, WINDOW_ROWS, row_of, windows};
use crate::engine::threats::{HALF_LINES, Threat, half_line_cells, half_line_number};
use crate::rules::{Cell, Color, Rule, Size};

/// The channels of one side's view of a point.
pub const VIEW: usize = 32;
/// Black's view, then White's. The dense layers read the mover's first.
pub const WIDTH: usize = 2 * VIEW;
pub const HIDDEN: usize = 32;

/// A parameter is stored as this many times its value, in 16 bits.
pub const PARAMETER_SCALE: i32 = 1 << 12;
/// A row is rounded to this many times its value, in 8 bits.
pub const ROW_SCALE: i32 = 64;
/// A point's channel is its sum of rows, held between zero and this, at [`ROW_SCALE`].
pub const CHANNEL_CEILING: i16 = 127;
/// The dense layers work at this many times the value. A region's input is an eighth of the sum
/// of its channels, so at this scale it is just that sum.
pub const DENSE_SCALE: i32 = 8 * ROW_SCALE;
/// The board's input is the sum of the regions' inputs, divided by this.
pub const BOARD_DIVISOR: i16 = 4;
/// The most that a hidden unit puts out. Nine regions' worth still fit in 16 bits.
pub const HIDDEN_CEILING: i16 = 7 * DENSE_SCALE as i16;

/// One for each rule, and one more for White in renju, whose game is not Black's.
pub const ROLES: usize = Rule::ALL.len() + 1;

pub fn role(rule: Rule, color: Color) -> usize {
    if rule.has_fouls(!color) {
        ROLES - 1
    } else {
        rule as usize
    }
}

/// A set of dense layers for each role, and one more for freestyle on a large board, where the
/// fight seldom runs out of room.
pub const HEADS: usize = ROLES + 1;
pub const LARGE_FREESTYLE: usize = ROLES;
const LARGE_AREA: usize = 18 * 18;

/// The head that judges a position.
pub fn head(rule: Rule, size: Size, mover: Color) -> usize {
    if rule == Rule::Freestyle && size.area() >= LARGE_AREA {
        LARGE_FREESTYLE
    } else {
        role(rule, mover)
    }
}

/// How far the tuples reach to either side of the centre. Mirror images share their vectors.
const FIVE_TUPLES: [[usize; 2]; 3] = [[4, 0], [3, 1], [2, 2]];
const SIX_TUPLES: [[usize; 2]; 2] = [[4, 1], [3, 2]];

const fn patterns(tuples: &[[usize; 2]]) -> usize {
    match tuples {
        [] => 0,
        [[long, short], rest @ ..] => 3 * HALF_LINES[*long] * HALF_LINES[*short] + patterns(rest),
    }
}

// The vectors: each row's own, the tuples', then for each role the five-tuples and threats again.
const FIRST_SIX: usize = ROWS;
pub const FIRST_FIVE: usize = FIRST_SIX + patterns(&SIX_TUPLES);
pub const FIRST_OF_ROLES: usize = FIRST_FIVE + patterns(&FIVE_TUPLES);
const PER_ROLE: usize = patterns(&FIVE_TUPLES) + ROWS - WINDOW_ROWS;
pub const VECTORS: usize = FIRST_OF_ROLES + ROLES * PER_ROLE;

/// A dense layer in a block: a weight for each input and output, then its sets of biases.
#[derive(Clone, Copy)]
pub struct Layer<const IN: usize, const OUT: usize> {
    start: usize,
    bias_sets: usize,
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    const fn at(start: usize) -> Self {
        Self { start, bias_sets: 1 }
    }

    /// Where the weights from `input` to each output start.
    pub const fn weights(self, input: usize) -> usize {
        self.start + input * OUT
    }

    pub const fn biases(self, set: usize) -> usize {
        self.weights(IN + set)
    }

    const fn end(self) -> usize {
        self.biases(self.bias_sets)
    }
}

/// Reads each region. It has biases for corners, edges and the centre.
pub const REGION: Layer<WIDTH, HIDDEN> = Layer { start: 0, bias_sets: 3 };
/// Reads the whole board, and the sum of what was made of the regions.
pub const CONTEXT: Layer<{ WIDTH + HIDDEN }, HIDDEN> = Layer::at(REGION.end());
pub const JUDGEMENT: Layer<HIDDEN, HIDDEN> = Layer::at(CONTEXT.end());
pub const VALUE: Layer<HIDDEN, 1> = Layer::at(JUDGEMENT.end());
/// Turns the context into what to look for: a move's logit is its channels times this.
pub const POLICY: Layer<HIDDEN, WIDTH> = Layer::at(VALUE.end());
/// Turns the context into the logit of the [draw share](super::Evaluator::draw_share).
pub const DRAW: Layer<HIDDEN, 1> = Layer::at(POLICY.end());
/// Turn the context into the two sides of the [risk](super::Risk).
pub const DOWNSIDE: Layer<HIDDEN, 1> = Layer::at(DRAW.end());
pub const UPSIDE: Layer<HIDDEN, 1> = Layer::at(DOWNSIDE.end());
/// What a move's logit gains from its bearing to each of the last two stones.
pub const RECENCY: [usize; 2] = [UPSIDE.end(), UPSIDE.end() + BEARINGS];
/// The parameters in a block.
pub const BLOCK: usize = RECENCY[1] + BEARINGS;

/// Where the block that all heads share starts.
pub const SHARED_BLOCK: usize = VECTORS * VIEW;
pub const PARAMETERS: usize = own_block(HEADS);

/// Where a head's own block starts.
pub const fn own_block(head: usize) -> usize {
    SHARED_BLOCK + (1 + head) * BLOCK
}

/// Changes between Black's view first and the mover's first.
#[inline(always)]
pub fn turned<T: Copy>(channels: &[T; WIDTH], mover: Color) -> [T; WIDTH] {
    // A view at a time: WebAssembly leaves a longer copy to a slow call.
    let mut result = *channels;
    let views = channels.as_chunks::<VIEW>().0;
    result[..VIEW].copy_from_slice(&views[mover as usize]);
    result[VIEW..].copy_from_slice(&views[!mover as usize]);
    result
}

/// Half a window, as far as its vectors depend on it.
struct Half {
    /// Its number with the colours exchanged.
    swapped: usize,
    /// The numbers of its first 0 to 4 cells.
    beginnings: [usize; 5],
}

impl Half {
    fn new(number: usize) -> Self {
        let cells = half_line_cells(number);
        Self {
            swapped: half_line_number(&cells.map(swap_colour)),
            beginnings: [0, 1, 2, 3, 4].map(|length| half_line_number(&cells[..length])),
        }
    }
}

fn swap_colour(cell: Cell) -> Cell {
    cell.color().map_or(cell, |color| (!color).into())
}

/// The number, among all the patterns of `tuples`, of the one of this `kind` that reaches further
/// into the first half than into the second.
fn pattern(tuples: &[[usize; 2]], kind: usize, centre: Cell, [first, second]: [&Half; 2]) -> u16 {
    let [long, short] = tuples[kind];
    let a = first.beginnings[long];
    let b = second.beginnings[short];
    let (a, b) = if long == short { (a.max(b), a.min(b)) } else { (a, b) };
    (patterns(&tuples[..kind]) + (centre as usize * HALF_LINES[long] + a) * HALF_LINES[short] + b) as u16
}

/// The parts of a window.
struct WindowFeatures {
    /// The row with the colours exchanged.
    swapped: u16,
    has_stones: bool,
    fives: [u16; 5],
    sixes: [u16; 4],
}

impl WindowFeatures {
    fn new(centre: Cell, [a, b]: [usize; 2], halves: &[Half]) -> Self {
        let ab = [&halves[a], &halves[b]];
        let ba = [&halves[b], &halves[a]];
        let swapped = ab.map(|half| half.swapped);
        let five = |(kind, halves)| pattern(&FIVE_TUPLES, kind, centre, halves);
        let six = |(kind, halves)| pattern(&SIX_TUPLES, kind, centre, halves);
        Self {
            swapped: row_of(swap_colour(centre) as usize, swapped),
            has_stones: centre != Cell::Empty || swapped != [a, b],
            fives: [(0, ab), (0, ba), (1, ab), (1, ba), (2, ab)].map(five),
            sixes: [(0, ab), (0, ba), (1, ab), (1, ba)].map(six),
        }
    }
}

static WINDOW_FEATURES: LazyLock<Vec<WindowFeatures>> = LazyLock::new(|| {
    let halves: Vec<_> = (0..HALVES).map(Half::new).collect();
    windows()
        .map(|(centre, numbers)| WindowFeatures::new(centre, numbers, &halves))
        .collect()
});

/// Whether a row is all zeros: an empty area adds nothing, whatever the size of the board.
pub fn is_blank(row: u16) -> bool {
    WINDOW_FEATURES
        .get(usize::from(row))
        .map_or(row == BLANK, |window| !window.has_stones)
}

/// The vectors that add up to the `viewer`'s half of a row that is not blank.
pub fn vectors(row: u16, rule: Rule, viewer: Color) -> impl Iterator<Item = usize> {
    // The vectors describe the viewer's stones as black.
    let row = match (viewer, usize::from(row).checked_sub(WINDOW_ROWS)) {
        (Color::Black, _) => row.into(),
        (Color::White, None) => WINDOW_FEATURES[usize::from(row)].swapped.into(),
        (Color::White, Some(pair)) => WINDOW_ROWS + pair % Threat::COUNT * Threat::COUNT + pair / Threat::COUNT,
    };
    let of_role = FIRST_OF_ROLES + role(rule, viewer) * PER_ROLE;
    let mut vectors = [row; 15];
    let count = if let Some(WindowFeatures { fives, sixes, .. }) = WINDOW_FEATURES.get(row) {
        vectors[1..5].copy_from_slice(&sixes.map(|six| FIRST_SIX + usize::from(six)));
        vectors[5..10].copy_from_slice(&fives.map(|five| FIRST_FIVE + usize::from(five)));
        vectors[10..].copy_from_slice(&fives.map(|five| of_role + usize::from(five)));
        15
    } else {
        vectors[1] = of_role + patterns(&FIVE_TUPLES) + row - WINDOW_ROWS;
        2
    };
    vectors.into_iter().take(count)
}
