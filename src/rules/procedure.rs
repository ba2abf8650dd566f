//! The opening rules of tournaments: who must do what next, until normal play begins.

use std::fmt;

use anyhow::{Result, bail, ensure};

use super::symmetry::are_twins;
use super::{Color, Game, Point};
use Color::{Black, White};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum OpeningRule {
    Swap2,
    #[value(name = "soosyrv-8")]
    Soosyrv8,
    #[value(name = "taraguchi-10")]
    Taraguchi10,
    Yamaguchi,
    Rif,
    Swap,
    Pro,
    LongPro,
}

/// What a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// Places, offers or keeps a stone, as the duty is.
    Point(Point),
    Swap,
    Stay,
    /// In swap2, two more stones and the choice go to the opponent.
    AddTwo,
    /// So many fifth moves are to be offered.
    Declare(usize),
}

/// What is asked of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Place(Zone),
    /// To swap or stay, or else to take this third way.
    Choose(Option<Act>),
    /// At most so many.
    Declare(usize),
    Offer,
    Keep,
}

/// Where a stone may go, by its distance from the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Anywhere,
    Within(usize),
    Beyond(usize),
}

/// A duty of whoever has this colour at the time.
type Stage = (Color, Duty);

const fn within(color: Color, distance: usize) -> Stage {
    (color, Duty::Place(Zone::Within(distance)))
}

const fn anywhere(color: Color) -> Stage {
    (color, Duty::Place(Zone::Anywhere))
}

const fn may_swap(color: Color) -> Stage {
    (color, Duty::Choose(None))
}

const THREE_STONES: [Stage; 3] = [within(Black, 0), within(Black, 1), within(Black, 2)];
const OFFERING: [Stage; 2] = [(Black, Duty::Offer), (White, Duty::Keep)];

impl OpeningRule {
    /// Whether it is one of renju's, which need its board.
    #[cfg(feature = "tools")]
    pub fn is_for_renju(self) -> bool {
        matches!(self, Self::Soosyrv8 | Self::Taraguchi10 | Self::Yamaguchi | Self::Rif)
    }

    fn stages(self) -> Vec<Stage> {
        let renju = |middle: &[Stage]| [&THREE_STONES, middle, &OFFERING].concat();
        let pro = |distance| {
            vec![
                within(Black, 0),
                anywhere(White),
                (Black, Duty::Place(Zone::Beyond(distance))),
            ]
        };
        match self {
            Self::Swap2 => {
                vec![
                    anywhere(Black),
                    anywhere(Black),
                    anywhere(Black),
                    (White, Duty::Choose(Some(Act::AddTwo))),
                ]
            }
            Self::Soosyrv8 => renju(&[
                may_swap(White),
                anywhere(White),
                (White, Duty::Declare(8)),
                may_swap(Black),
            ]),
            Self::Taraguchi10 => {
                let first = [Black, White, Black]
                    .into_iter()
                    .zip(0..)
                    .flat_map(|(color, distance)| [within(color, distance), may_swap(!color)]);
                first
                    .chain([
                        within(White, 3),
                        (Black, Duty::Choose(Some(Act::Declare(10)))),
                        within(Black, 4),
                        may_swap(White),
                    ])
                    .collect()
            }
            Self::Yamaguchi => renju(&[(Black, Duty::Declare(20)), may_swap(White), anywhere(White)]),
            Self::Rif => renju(&[may_swap(White), anywhere(White)]),
            Self::Swap => vec![anywhere(Black), may_swap(White)],
            Self::Pro => pro(2),
            Self::LongPro => pro(3),
        }
    }
}

/// An opening in progress. A swap exchanges the players' colours, never the stones.
#[derive(Clone, Debug)]
pub struct Opening {
    pub game: Game,
    /// What is still to come, the present first.
    pub stages: Vec<Stage>,
    /// How many fifth moves are to be offered, once that is settled.
    pub declared: Option<usize>,
    pub offers: Vec<Point>,
}

impl Opening {
    /// `game` must have no stones.
    pub fn new(rule: OpeningRule, game: Game) -> Self {
        Self {
            game,
            stages: rule.stages(),
            declared: (rule == OpeningRule::Rif).then_some(2),
            offers: Vec::new(),
        }
    }

    /// Who is to act, by the colour that they have now, and how. `None` once normal play has begun.
    pub fn next(&self) -> Option<Stage> {
        self.stages.first().copied()
    }

    /// Whether `point` may be placed, offered or kept now.
    pub fn allows(&self, point: Point) -> bool {
        self.clone().act(Act::Point(point)).is_ok()
    }

    /// If it fails, nothing has changed.
    pub fn act(&mut self, act: Act) -> Result<()> {
        let Some((color, duty)) = self.next() else {
            bail!("the opening is over")
        };
        let rest = &self.stages[1..];
        self.stages = match (duty, act) {
            (Duty::Place(zone), Act::Point(point)) => {
                let centre = self.game.size().centre();
                ensure!(
                    zone.contains(point.x().abs_diff(centre.x()).max(point.y().abs_diff(centre.y()))),
                    "{point} is not {zone}"
                );
                self.game.play(point)?;
                rest.into()
            }
            (Duty::Choose(_), Act::Swap | Act::Stay) => rest.into(),
            (Duty::Choose(Some(Act::AddTwo)), Act::AddTwo) => vec![anywhere(color), anywhere(color), may_swap(!color)],
            (Duty::Choose(Some(third)), Act::Declare(count)) if third == act => {
                self.declared = Some(count);
                OFFERING.into()
            }
            (Duty::Declare(most), Act::Declare(count)) if (1..=most).contains(&count) => {
                self.declared = Some(count);
                rest.into()
            }
            (Duty::Offer, Act::Point(point)) => {
                self.game.clone().play(point)?;
                if let Some(twin) = self.offers.iter().find(|&&offer| are_twins(&self.game, offer, point)) {
                    bail!("{point} is the same as {twin}, which has been offered");
                }
                self.offers.push(point);
                if Some(self.offers.len()) == self.declared {
                    &self.stages[1..]
                } else {
                    &self.stages[..]
                }
                .into()
            }
            (Duty::Keep, Act::Point(point)) if self.offers.contains(&point) => {
                self.game.play(point)?;
                self.offers.clear();
                rest.into()
            }
            _ => bail!("{self}"),
        };
        Ok(())
    }
}

impl Zone {
    fn contains(self, distance: usize) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Within(most) => distance <= most,
            Self::Beyond(least) => distance > least,
        }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Anywhere => f.write_str("anywhere"),
            Self::Within(0) => f.write_str("in the centre"),
            Self::Within(distance) => write!(f, "within the central {0}x{0}", 2 * distance + 1),
            Self::Beyond(distance) => write!(f, "outside the central {0}x{0}", 2 * distance + 1),
        }
    }
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point(point) => point.fmt(f),
            Self::Swap => f.write_str("swap"),
            Self::Stay => f.write_str("stay"),
            Self::AddTwo => f.write_str("add"),
            Self::Declare(count) => count.fmt(f),
        }
    }
}

/// Says what is to be done next.
impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((color, duty)) = self.next() else {
            return Ok(());
        };
        match duty {
            Duty::Place(zone) => write!(f, "{color} to place stone {} {zone}", self.game.moves().len() + 1),
            Duty::Choose(None) => write!(f, "{color} to say swap or stay"),
            Duty::Choose(Some(Act::AddTwo)) => write!(f, "{color} to say swap, stay, or add for two more stones"),
            Duty::Choose(Some(count)) => {
                write!(f, "{color} to say swap, stay, or {count} to offer so many fifth moves")
            }
            Duty::Declare(most) => write!(f, "{color} to say how many fifth moves, 1 to {most}"),
            Duty::Offer => {
                write!(
                    f,
                    "{color} to offer fifth move {} of {}",
                    self.offers.len() + 1,
                    self.declared.unwrap_or(0)
                )
            }
            Duty::Keep => write!(
                f,
                "{color} to keep one of {}",
                self.offers.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
            ),
        }
    }
}
