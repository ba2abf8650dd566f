//! The options that say which puzzles are wanted.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use crate::parsers;
use fivefold::Method;
use fivefold::puzzles::{Goal, Puzzle};

#[derive(clap::Args)]
#[command(next_help_heading = "Which puzzles")]
pub struct Choice {
    /// Stop at this many [default: all, or 20 from self-play or from games with --solve]
    #[arg(long, value_name = "N")]
    pub count: Option<NonZeroUsize>,
    /// Those to win, or those to defend
    #[arg(long)]
    goal: Option<Aim>,
    /// Those that are won this way
    #[arg(long)]
    by: Option<By>,
    /// Those of these grades, from 1 to 5, as 3 or 1-2
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    grade: Option<RangeInclusive<usize>>,
    /// Those that take the winner this many moves, as 4 or 5-8 [default for those that it finds: 3-15, or any with --missed]
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    pub length: Option<RangeInclusive<usize>>,
    /// Every win that was missed in a game, also with several solutions, and every win that was allowed, to defend
    #[arg(long)]
    pub missed: bool,
    /// Those in which this player was to move. Give it again for another spelling of the name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["self_play", "moves", "composed"])]
    pub player: Vec<String>,
    /// Those whose position was on the board, and none from a variation
    #[arg(long)]
    pub played: bool,
    /// Put the easiest first
    #[arg(long)]
    pub sort: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Aim {
    /// Find the forced win
    Win,
    /// Find the defence
    Defend,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    /// Continuous fours (VCF)
    Fours,
    /// Continuous threats (VCT), where fours alone do not win
    Threats,
}

impl Choice {
    pub fn needs_solutions(&self) -> bool {
        self.by.is_some() || self.grade.is_some() || self.length.is_some() || self.sort
    }

    pub fn fits(&self, puzzle: &Puzzle) -> bool {
        let method = self.by.map(|by| match by {
            By::Fours => Method::Fours,
            By::Threats => Method::Threats,
        });
        let grade = puzzle.grade().map_or(0, |grade| grade.number().into());
        let goal = self.goal.map(|goal| match goal {
            Aim::Win => Goal::Win,
            Aim::Defend => Goal::Defend,
        });
        goal.is_none_or(|goal| goal == puzzle.goal())
            && (method.is_none() || method == puzzle.method())
            && self.grade.as_ref().is_none_or(|grades| grades.contains(&grade))
            && self
                .length
                .as_ref()
                .is_none_or(|lengths| lengths.contains(&puzzle.length()))
            && (!self.missed || puzzle.missed_by().is_some())
    }
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    parsers::range(text, 1, usize::MAX).ok_or("give a number or a range, as 3, 2-4 or 3-")
}
