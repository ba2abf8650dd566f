//! `fivefold convert`: records, libraries and databases from one format to another.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use super::record_files::{self, RecordOptions};
use crate::database::Database;
use crate::files;
use crate::records::{Format, GameTree, Picker};
use crate::text::printable;

const EXAMPLES: &str = "\
Examples:
  fivefold convert game.psq game.sgf
  fivefold convert openings.lib openings.db --encoding gbk
  fivefold convert renjunet.rif game.sgf --number 120";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A record, a library or a database, in any format
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Its extension is the format: .sgf, .psq, .lib, .pos, .sav, .txt (pos notation), .db, or .svg for a diagram
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    record: RecordOptions,
    /// Only this game of a file that holds several [default: all, or the first if the format holds one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// Write a .db without compression, as Yixin itself needs it
    #[arg(long)]
    plain: bool,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let Options { input, output, .. } = options;
    ensure!(
        options.force || output.symlink_metadata().is_err(),
        "{} exists: choose another name, or replace it with --force",
        output.display()
    );
    if record_files::extension(output) == "svg" {
        return draw(options);
    }
    let format = record_files::format_of(output).map_err(|error| anyhow!("{error}, .svg"))?;
    if format == Format::Db
        && record_files::is_database(input)
        && input.exists()
        && options.number.is_none()
        && options.record.rule.is_none()
    {
        return Database::open(input, options.record.hints())?.export(output, options.plain);
    }
    let mut job = Job {
        options,
        format,
        left_out: Vec::new(),
        remarks: Vec::new(),
    };
    match format {
        Format::Db => job.write_database()?,
        Format::Lib => job.write_library()?,
        _ => files::replace_with(output, |file| {
            job.each_game(|tree| Ok(file.write_all(&format.write(&tree)?)?))
        })?,
    }
    job.remarks.extend((!job.left_out.is_empty()).then(|| {
        format!(
            "Left out, since a .{} has no place for them: {}.",
            format.extension(),
            job.left_out.join(", ")
        )
    }));
    Ok(job
        .remarks
        .iter()
        .try_for_each(|remark| writeln!(io::stderr(), "{}", printable(remark)))?)
}

/// The end of the main line, with the players and the last comment.
fn draw(options: &Options) -> Result<()> {
    let opened = record_files::open(
        &options.input,
        options.record.hints(),
        options.number.unwrap_or(1) as usize - 1,
    )?;
    Format::Sgf.check(&opened.tree)?;
    let (replay, tree) = (opened.replay()?, &opened.tree);
    let last = tree.node(tree.main_line().last().unwrap_or(GameTree::ROOT));
    let players = tree
        .detail("PB")
        .zip(tree.detail("PW"))
        .map(|(black, white)| format!("{black} (Black) - {white} (White)"));
    let caption: Vec<_> = players
        .into_iter()
        .chain(last.comment().lines().map(String::from))
        .collect();
    files::replace(
        &options.output,
        super::svg::diagram(&replay.game, &last.labels().collect::<Vec<_>>(), &caption).as_bytes(),
    )?;
    Ok(replay
        .remarks
        .iter()
        .try_for_each(|remark| writeln!(io::stderr(), "{}", printable(remark)))?)
}

struct Job<'a> {
    options: &'a Options,
    format: Format,
    left_out: Vec<&'static str>,
    remarks: Vec<String>,
}

impl Job<'_> {
    fn each_game(&mut self, mut write: impl FnMut(GameTree) -> Result<()>) -> Result<()> {
        let (
            Options {
                input, record, number, ..
            },
            format,
        ) = (self.options, self.format);
        let holds_one = [Format::Psq, Format::Pos, Format::Sav].contains(&format);
        let only = number.map(|number| number as usize - 1).or(holds_one.then_some(0));
        let mut take = |mut tree: GameTree| {
            format.check(&tree)?;
            add_new(
                &mut self.left_out,
                (tree.rule.is_some() && !format.keeps_the_rule()).then_some("the rule"),
            );
            add_new(&mut self.left_out, format.left_out(&tree));
            add_new(&mut self.remarks, std::mem::take(&mut tree.remarks));
            write(tree)
        };
        let mut picker = Picker::new(record.hints(), only, &mut take);
        record_files::read_each(input, &mut picker)?;
        let (count, remark, number) = (picker.count, picker.remark(), only.unwrap_or(0) + 1);
        ensure!(
            number <= count,
            "there is no game {number}: {} holds {count}",
            input.display()
        );
        self.remarks.extend(remark);
        Ok(())
    }

    fn write_database(&mut self) -> Result<()> {
        let (mut database, mut left_out, mut assumed) = (Database::default(), 0, Vec::new());
        self.each_game(|tree| {
            let (rule, remark) = tree.assumed_rule();
            add_new(&mut assumed, remark);
            left_out += database.import(&tree, rule)?;
            Ok(())
        })?;
        self.remarks.extend(assumed);
        self.remarks.extend(
            (left_out > 0).then(|| format!("Left out: {left_out} positions from a pass or an impossible move on.")),
        );
        database.export(&self.options.output, self.options.plain)
    }

    /// Several games become the variations of one library.
    fn write_library(&mut self) -> Result<()> {
        let mut library: Option<GameTree> = None;
        self.each_game(|tree| {
            if let Some(library) = &mut library {
                return library.graft(&tree);
            }
            library = Some(tree);
            Ok(())
        })?;
        let Some(mut library) = library else { return Ok(()) };
        self.remarks.append(&mut library.remarks);
        files::replace(&self.options.output, &Format::Lib.write(&library)?)
    }
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) && list.len() < 20 {
            list.push(item);
        }
    }
}
