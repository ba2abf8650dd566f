//! `fivefold explore`: what was played in a position, and in which games.

mod answer;
mod player;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::collection::{self, Filters};
use crate::messages::counted;
use crate::parsers::rows_parser;
use crate::record_files::{RecordOptions, SaveOptions, check_new, warning_text};
use crate::source::{Source, Style, Subject};
use answer::Answer;
use fivefold::database::Database;
use fivefold::diagram::Rows;
use fivefold::explore::{Found, Query};
use fivefold::files::{self, CollectionFiles, DatabaseFile};
use fivefold::records::{Format, Writer};

const EXAMPLES: &str = "\
Examples:
  fivefold explore renjunet.rif.gz gomocup/ --at h8h9h6
  fivefold explore renjunet.rif.gz --player Meritee --year 1995-2005 --opening Kagetsu
  fivefold explore renjunet.rif.gz --player Meritee --database prep.db
  fivefold explore lessons/ --comment 'double three'
  fivefold explore gomocup/ --pattern h8i8j8/g8/k8 --save found.sgf
  printf 'h8\\nh8i9\\n' | fivefold explore games.sgf --at - --json";

#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("rule", |rule| rule.help("Only the games under this rule, which is assumed for those that do not tell theirs")),
    mut_arg("size", |size| size.help("Only the games on this board, as 15 or 20x9, which is assumed for those that do not tell theirs")),
)]
pub struct Options {
    /// Files and folders of games, in any format
    #[arg(required = true, value_name = "GAMES")]
    paths: Vec<PathBuf>,
    /// The position: moves such as h8i9g7, a set-up such as h8i8/g7/white, a file, or - for one a line from stdin
    #[arg(long, value_name = "POSITION|FILE")]
    at: Option<String>,
    /// Take that position after this many moves
    #[arg(long = "move", value_name = "N", requires = "at")]
    moves: Option<usize>,
    /// Which game of that file, if it holds several
    #[arg(long, value_name = "N", default_value_t = 1, requires = "at", value_parser = clap::value_parser!(u32).range(1..))]
    number: u32,
    #[command(flatten)]
    record: RecordOptions,
    /// Mark the usual moves of --player that this .db dislikes
    #[arg(long, value_name = "FILE", requires = "player")]
    database: Option<PathBuf>,
    /// How many of the games to list
    #[arg(long, value_name = "N", default_value_t = 15)]
    list: usize,
    /// Write all the games that fit to this new .sgf, .lib or .txt
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: SaveOptions,
    /// Where row 1 is drawn
    #[arg(long, default_value = "bottom", value_parser = rows_parser())]
    rows: Rows,
    /// Print JSON, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filters: Filters,
}

struct Explorer<'a> {
    options: &'a Options,
    files: CollectionFiles,
    skipped: Vec<String>,
    query: Query,
    database: Option<Database>,
}

pub fn run(options: &Options) -> Result<()> {
    if let Some(path) = &options.save {
        let is_stdin = options.at.as_deref() == Some("-");
        ensure!(!is_stdin, "--save takes one position, so it cannot go with -");
        ensure!(
            files::format_of(path)? != Format::Db,
            "a .db holds positions and no games: save an .sgf, and convert that"
        );
        check_new(path)?;
    }
    let read_options = options.record.read_options();
    let mut database = None;
    if let Some(path) = &options.database {
        ensure!(path.exists(), "there is no database {}", path.display());
        database = Some(DatabaseFile::open(path, &read_options)?.into_database());
    }
    let (files, skipped) = collection::open(&options.paths, read_options)?;
    let explorer = Explorer {
        options,
        files,
        skipped,
        query: options.filters.query(read_options),
        database,
    };
    let Some(at) = &options.at else {
        let found = explorer.files.collection().search(&explorer.query);
        let style = if options.json { Style::Json } else { Style::Page };
        let text = explorer.answer(None, &found, Vec::new(), style)?;
        return Ok(writeln!(io::stdout(), "{text}")?);
    };
    // Typed moves are read on the largest board, and then tried on the others.
    let mut record = options.record.clone();
    let sizes = explorer.files.collection().sizes();
    if !crate::source::is_file(Path::new(at), read_options) {
        record.size = record.size.or(sizes.iter().copied().max_by_key(|size| size.area()));
    }
    let source = Source::of(at, options.moves, options.number, record, options.rows);
    let style = source.style(options.json);
    source.answer_each(style, |subject| {
        let mut readings = Vec::new();
        for &size in sizes.iter().filter(|_| read_options.size.is_none()) {
            readings.extend(source.on_board(&subject, size));
        }
        if readings.is_empty() {
            readings.push(subject);
        }
        explorer.answer_likeliest(readings, style)
    })
}

impl Explorer<'_> {
    /// Of one position on several boards, answers for the board on which most games reach it.
    fn answer_likeliest(&self, readings: Vec<Subject>, style: Style) -> Result<String> {
        let mut results = Vec::new();
        for subject in readings {
            let found = self.files.collection().search(&self.query.clone().at(&subject.game));
            results.push((subject, found));
        }
        results.sort_by_key(|(_, found)| std::cmp::Reverse(found.total.games));
        let mut notes = Vec::new();
        for (other, found) in results.iter().skip(1).filter(|(_, found)| found.total.games > 0) {
            let (games, size) = (counted(found.total.games, "game"), other.game.size());
            notes.push(format!("On {size} it is in {games}, which --size {size} shows."));
        }
        let (subject, found) = &results[0];
        self.answer(Some(subject), found, notes, style)
    }

    fn answer(&self, subject: Option<&Subject>, found: &Found, mut notes: Vec<String>, style: Style) -> Result<String> {
        let copies = self.files.collection().copies();
        if copies > 0 {
            notes.push(format!(
                "Not counted again: {} that an earlier file has too.",
                counted(copies, "game")
            ));
        }
        if let Some(path) = &self.options.save {
            notes.extend(self.save(found, path)?);
        }
        let player = self.options.filters.player.as_ref().filter(|_| style != Style::OneLine);
        let profile = player.map(|name| self.files.collection().profile(name, found, self.database.as_ref()));
        let answer = Answer {
            profile,
            has_database: self.database.is_some(),
            files: &self.files,
            subject,
            found,
            notes,
            most_games: self.options.list,
        };
        Ok(match style {
            Style::Page => answer.page(),
            Style::OneLine => answer.one_line(),
            Style::Json => answer.json(&self.skipped),
        })
    }

    /// Returns what to tell of that.
    fn save(&self, found: &Found, path: &Path) -> Result<Vec<String>> {
        let name = path.display();
        ensure!(!found.games.is_empty(), "no game fits, so {name} is not written");
        let mut writer = Writer::new(files::format_of(path)?).encoding(self.options.output.encoding);
        let mut count = 0;
        self.files.read_again(found.games.iter().map(|hit| hit.id), |tree| {
            count += 1;
            writer.add(&tree).with_context(|| format!("cannot write {name}"))
        })?;
        let written = writer.finish().with_context(|| format!("cannot write {name}"))?;
        files::create(path, &written.bytes)?;
        let mut notes = vec![format!("Saved {} in {name}.", counted(count, "record"))];
        notes.extend(written.warnings.iter().map(warning_text));
        Ok(notes)
    }
}
