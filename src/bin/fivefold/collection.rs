//! What the commands for collections share: opening the files, the filters, and words for the games.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::messages::warn;
use crate::parsers;
use crate::record_files::with_advice;
use fivefold::Color;
use fivefold::explore::{Pattern, Query, Tally};
use fivefold::files::{CollectionFiles, FileError, FileErrorKind};
use fivefold::records::{ErrorKind, ReadOptions};

#[derive(clap::Args)]
#[command(next_help_heading = "Which games")]
pub struct Filters {
    /// Those of a player whose name holds these words
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Those in which this player had Black
    #[arg(long, value_name = "NAME")]
    black: Option<String>,
    /// Those in which this player had White
    #[arg(long, value_name = "NAME")]
    white: Option<String>,
    /// Those of this tournament
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Those of a year or a span, as 2019, 2010-2019 or 2010-
    #[arg(long, value_name = "YEARS", value_parser = parse_years, allow_hyphen_values = true)]
    year: Option<RangeInclusive<u16>>,
    /// Those with a renju opening such as D4 or Kagetsu, or an opening rule such as Soosyrv
    #[arg(long, value_name = "NAME")]
    opening: Option<String>,
    /// Those with a comment that holds this text
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
    /// Those that show these stones anywhere, as BLACK/WHITE/EMPTY (h8i8j8/g8/k8) or as a picture (OXXX./??O)
    #[arg(long)]
    pattern: Option<Pattern>,
    /// Also with the pattern's colours exchanged
    #[arg(long, requires = "pattern", alias = "either-color")]
    either_colour: bool,
}

impl Filters {
    /// The rule and the board of the `read_options` are filters too.
    pub fn query(&self, read_options: ReadOptions) -> Query {
        let mut query = Query::new();
        if let Some(name) = &self.player {
            query = query.player(name);
        }
        if let Some(name) = &self.black {
            query = query.player_as(Color::Black, name);
        }
        if let Some(name) = &self.white {
            query = query.player_as(Color::White, name);
        }
        if let Some(name) = &self.event {
            query = query.event(name);
        }
        if let Some(years) = self.year.clone() {
            query = query.years(years);
        }
        if let Some(name) = &self.opening {
            query = query.opening(name);
        }
        if let Some(text) = &self.comment {
            query = query.comment(text);
        }
        match self.pattern.clone() {
            Some(pattern) if self.either_colour => query = query.pattern(pattern.in_either_color()),
            Some(pattern) => query = query.pattern(pattern),
            None => {}
        }
        if let Some(rule) = read_options.rule {
            query = query.rule(rule);
        }
        if let Some(size) = read_options.size {
            query = query.size(size);
        }
        query
    }
}

fn parse_years(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    parsers::range(text, 0, u16::MAX).ok_or("give a year or a span, as 2019, 2010-2019 or 2010-")
}

/// Reads the games, and returns them with a line on each file that was skipped, which it has printed.
pub fn open(paths: &[PathBuf], read_options: ReadOptions) -> Result<(CollectionFiles, Vec<String>)> {
    let files = CollectionFiles::open(paths, read_options);
    let mut warnings = Vec::new();
    for skipped in files.skipped() {
        let mut warning = skipping(&skipped.error, skipped.index);
        if skipped.more > 0 {
            warning = format!("{warning} (and {} more of its games)", skipped.more);
        }
        warn(&warning);
        warnings.push(warning);
    }
    ensure!(!files.collection().is_empty(), "there are no games to read");
    Ok((files, warnings))
}

/// Says that a file is skipped, or the game of this `index` in it.
pub fn skipping(error: &FileError, index: Option<usize>) -> String {
    let what = match (error.kind(), index) {
        (FileErrorKind::Record(error), _) if matches!(error.kind(), ErrorKind::LinesLeftOut(_)) => "some lines".into(),
        (_, Some(index)) => format!("game {}", index + 1),
        (_, None) => "a file".into(),
    };
    format!("skipped {what}: {}", with_advice(error))
}

/// Black's wins, the draws and White's wins in percent of the games that have a result.
pub fn percentages(tally: Tally) -> [String; 3] {
    let counts = [tally.black, tally.draws, tally.white];
    match counts.iter().sum::<usize>() {
        0 => counts.map(|_| "-".into()),
        all => counts.map(|count| format!("{:.0}%", 100.0 * count as f64 / all as f64)),
    }
}
