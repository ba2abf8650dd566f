//! The options of `deepen`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::advice::Stage;
use crate::long_job::Resources;
use crate::parsers::rows_parser;
use crate::record_files::RecordOptions;
use fivefold::diagram::Rows;

const EXAMPLES: &str = "\
Examples:
  fivefold deepen h8h9h6i10 --rule renju --database prep.db --minutes 480
  fivefold deepen h8h9h6 --opening soosyrv-8 --database prep.db --minutes 30 --save table.html
  fivefold deepen openings.lib --database prep.db
  fivefold deepen h8i9i7 --database proof.db --prove
  fivefold deepen h8i9i7 --database proof.db --prove --open 100 > lines.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Moves such as h8i9i7, a set-up such as h8i8/g7/white, or a record or - for stdin, for all its lines [default: the empty board]
    #[arg(value_name = "POSITION|FILE")]
    pub words: Vec<String>,
    /// The .db to grow, which is made if it is not there
    #[arg(long, value_name = "FILE")]
    pub database: PathBuf,
    /// Work for a verdict, against every legal reply
    #[arg(long, conflicts_with = "opening")]
    pub prove: bool,
    /// Stop after this time [default: at a verdict, or on Ctrl-C]
    #[arg(long, value_parser = minutes)]
    pub minutes: Option<Duration>,
    /// Stop after this many nodes in all
    #[arg(long)]
    pub nodes: Option<u64>,
    /// Nodes for each search of a preparation [default: 300000]
    #[arg(long, value_name = "NODES", conflicts_with_all = ["prove", "opening"], value_parser = clap::value_parser!(u64).range(1..))]
    pub search_nodes: Option<u64>,
    /// Print up to N open lines to hand out, at once or after --minutes or --nodes
    #[arg(long, value_name = "N", conflicts_with = "opening", value_parser = clap::value_parser!(u32).range(1..))]
    pub open: Option<u32>,
    #[command(flatten)]
    pub stage: Stage,
    /// Write the table of --opening to this new .html, a page to print
    #[arg(long, value_name = "FILE", requires = "opening")]
    pub save: Option<PathBuf>,
    /// Where row 1 is drawn on that page
    #[arg(long, default_value = "bottom", value_parser = rows_parser())]
    pub rows: Rows,
    /// Only the position after this many moves of the main line
    #[arg(long = "move", value_name = "N")]
    pub moves: Option<usize>,
    #[command(flatten)]
    pub record: RecordOptions,
    #[command(flatten)]
    pub resources: Resources,
    /// The most memory, the database included
    #[arg(long, value_name = "MIB", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(64..))]
    pub memory_mb: u32,
    /// Print JSON, on one line
    #[arg(long)]
    pub json: bool,
}

fn minutes(text: &str) -> Result<Duration> {
    let minutes: f64 = text.parse()?;
    Duration::try_from_secs_f64(60.0 * minutes).context("it must be a number of minutes, from 0")
}
