//! The options of `analyse`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::advice::Stage;
use crate::limits;
use crate::record_files::{SaveOptions, is_html};
use crate::source::{Search, Source, Style};
use fivefold::{Engine, Limits, Point, Request};

const EXAMPLES: &str = "\
Examples:
  fivefold analyse h8i9g7 --lines 3
  fivefold analyse h8i9g7 --only i7,g9 --depth 12
  fivefold analyse h8h9h6i10 --opening soosyrv-8
  fivefold analyse game.psq --move 20 --rule renju
  fivefold analyse game.sgf --game --save review.html
  fivefold analyse pupil/ --game --player Anna --save anna.html
  printf 'h8\\nh8i9\\n' | fivefold analyse - --nodes 100000 --concurrency 2 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(flatten)]
    pub source: Source,
    /// Review the whole game
    #[arg(long, conflicts_with_all = ["lines", "opening"])]
    pub game: bool,
    /// Sum up the reviews of this player's games in the files and folders. Give it again for another spelling of the name
    #[arg(long, value_name = "NAME", requires = "game", conflicts_with_all = ["moves", "number"])]
    pub player: Vec<String>,
    /// Begin the review at this move
    #[arg(long, value_name = "N", requires = "game", value_parser = clap::value_parser!(u16).range(1..))]
    pub from_move: Option<u16>,
    /// Write the lines or the review to this new file: a record with comments and variations, an .svg picture, or an .html page of the review, the summary or the opening
    #[arg(long, value_name = "FILE")]
    pub save: Vec<PathBuf>,
    #[command(flatten)]
    pub output: SaveOptions,
    /// Time for a position [default: 1000; with --game, 25,000 nodes instead]
    #[arg(long, value_name = "MS")]
    pub turn_ms: Option<u64>,
    /// Nodes for a position, which makes the result repeatable
    #[arg(long)]
    pub nodes: Option<u64>,
    /// Depth for a position, in plies, which also makes the result repeatable
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// How many of the best moves to show [default: 1, or all those of --only]
    #[arg(long, value_name = "N", conflicts_with = "opening", value_parser = clap::value_parser!(u16).range(1..))]
    pub lines: Option<u16>,
    /// Search only these moves, as i7,g9
    #[arg(long, value_name = "MOVES", value_delimiter = ',', conflicts_with_all = ["game", "opening", "distinct"])]
    pub only: Vec<Point>,
    /// Show only one of any moves that a symmetry of the position makes alike
    #[arg(long, conflicts_with = "game")]
    pub distinct: bool,
    #[command(flatten)]
    pub stage: Stage,
    /// Threads to search with
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    pub threads: u16,
    /// Positions or games to work on at once, each with its own threads. The answers keep their order [default: 1, or the number of cores with --player]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    pub concurrency: Option<u16>,
    /// Another network
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Use the proofs in this .db, and store what is found there
    #[arg(long, value_name = "FILE")]
    pub database: Option<PathBuf>,
    /// Print JSON, on one line
    #[arg(long)]
    pub json: bool,
}

impl Options {
    /// Refuses what cannot go together.
    pub fn check(&self) -> Result<()> {
        if !self.player.is_empty() {
            let are_pages = self.save.iter().all(|path| is_html(path));
            ensure!(are_pages, "the summary of --player is saved as a page: name an .html");
            return Ok(());
        }
        ensure!(
            self.save.is_empty() || !self.source.is_several(),
            "--save takes one game, so it cannot go with - or several files, unless --game --player sums them up"
        );
        ensure!(
            !self.game || self.style() != Style::OneLine,
            "--game prints many lines: with -, add --json"
        );
        ensure!(
            self.game || self.stage.opening.is_some() || !self.save.iter().any(|path| is_html(path)),
            "a page of HTML shows a review or an opening: add --game or --opening, or save an .svg"
        );
        Ok(())
    }

    pub fn style(&self) -> Style {
        self.source.style(self.json)
    }

    /// A line's own limits come before the command's.
    pub fn limits(&self, own: &Search) -> Limits {
        let limits = limits::of(own.turn_ms.or(self.turn_ms), own.nodes.or(self.nodes));
        match own.depth.or(self.depth) {
            Some(depth) => limits.depth(depth),
            None => limits,
        }
    }

    /// Asks for the lines of the moves that are named, or else for the best.
    pub fn choose_moves<'a>(&self, request: Request<'a>, own: &Search) -> Result<Request<'a>> {
        let only = own.only.as_ref().unwrap_or(&self.only);
        let lines = own.lines.or(self.lines).map(usize::from);
        if only.is_empty() {
            return Ok(request.lines(lines.unwrap_or(1)).distinct(self.distinct));
        }
        let game = request.game();
        for &point in only {
            game.check(point).context("a named move cannot be played")?;
        }
        let others: Vec<_> = game.legal_moves().filter(|point| !only.contains(point)).collect();
        Ok(request.lines(lines.unwrap_or(only.len())).excluding(&others))
    }
}
