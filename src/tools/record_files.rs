//! Opening a file of any format that holds games.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use flate2::bufread::GzDecoder;

use crate::database::{self, Database};
use crate::records::{self, Format, GameTree, Hints, NodeId, Origin, Picker, Replay, renlib, rif};
use crate::{Rule, Size, files};

/// The largest file of a format that is read whole, and the most that a gzipped one unpacks to.
const LARGEST_MIB: u64 = 16;
const MOST_GZIP_RATIO: u64 = 30;

/// What the user can say about a record.
#[derive(clap::Args)]
pub struct RecordOptions {
    /// freestyle, standard, renju, caro or caro-overline [default: that of the file or the opening rule, or freestyle]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The board, as 15 or 20x9, if the record does not say [default: 15]
    #[arg(long)]
    pub size: Option<Size>,
    /// The encoding of a file's text, such as gbk, big5, shift-jis or windows-1251 [default: what it declares, or UTF-8]
    #[arg(long, value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).context("it is not an encoding such as gbk or windows-1252")
}

impl RecordOptions {
    pub fn hints(&self) -> Hints {
        Hints {
            rule: self.rule,
            size: self.size,
            encoding: self.encoding,
        }
    }
}

/// One game of a file, and how many the file has.
pub struct Opened {
    pub tree: GameTree,
    pub count: usize,
}

impl Opened {
    /// The game at the end of the main line, with all that had to be assumed on the way.
    pub fn replay(&self) -> Result<Replay> {
        self.replay_to(self.tree.main_line().last().unwrap_or(GameTree::ROOT))
    }

    /// The same after so many `moves` of it.
    pub fn replay_first(&self, moves: usize) -> Result<Replay> {
        let tree = &self.tree;
        let is_a_move = |id: &NodeId| tree.node(*id).step().point().is_some();
        let start = tree.main_line().take_while(|id| !is_a_move(id)).last();
        let ends: Vec<_> = start.into_iter().chain(tree.main_line().filter(is_a_move)).collect();
        let end = *ends
            .get(moves)
            .with_context(|| format!("--move is too large: the game has {} moves", ends.len() - 1))?;
        // The later moves may tell the rule, so the whole game is the better guide.
        let Some(mut replay) = self.replay().ok().filter(|whole| whole.path.contains(&end)) else {
            return self.replay_to(end);
        };
        while replay.path.pop_if(|last| *last != end).is_some() {
            replay.game.undo();
        }
        Ok(replay)
    }

    fn replay_to(&self, end: NodeId) -> Result<Replay> {
        let mut replay = self.tree.replay(end)?;
        replay.remarks.extend(self.tree.remarks.iter().cloned());
        Ok(replay)
    }
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_database(path: &Path) -> bool {
    let mut start = [0; 4];
    extension(path) == "db"
        || path.is_file()
            && File::open(path)
                .and_then(|mut file| file.read_exact(&mut start))
                .is_ok()
            && database::is_compressed(&start)
}

/// Whether reading the file leaves nothing of it out. Another program's `.psq` may have lines that are
/// not read, pasted text its comments, and a database its transpositions.
pub fn is_read_whole(path: &Path) -> bool {
    match extension(path).as_str() {
        "psq" => files::read_text(path).is_ok_and(|text| records::is_ours(&text)),
        other => ["sgf", "lib", "pos", "sav"].contains(&other),
    }
}

/// The format that the name ends in.
pub fn format_of(path: &Path) -> Result<Format> {
    Format::of(&extension(path)).with_context(|| {
        format!(
            "{} does not end in one of .{}",
            path.display(),
            Format::ALL.map(Format::extension).join(", .")
        )
    })
}

/// Writes a tree in that format, and returns what that leaves out.
pub fn save(path: &Path, tree: &GameTree) -> Result<Vec<&'static str>> {
    let format = format_of(path)?;
    let mut left_out = format.left_out(tree);
    if format == Format::Db {
        format.check(tree)?;
        let mut database = Database::default();
        if database.import(tree, tree.assumed_rule().0)? > 0 {
            left_out.push("positions from a pass or an impossible move on");
        }
        database.export(path, false)?;
    } else {
        files::replace(path, &format.write(tree)?)?;
    }
    Ok(left_out)
}

/// Offers each game of the file to `picker`.
pub fn read_each(path: &Path, picker: &mut Picker) -> Result<()> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    if is_database(path) {
        return Database::open(path, picker.hints)?
            .to_trees()
            .into_iter()
            .try_for_each(|tree| picker.offer(|_| Ok(tree)));
    }
    let (length, mut input, extension) = (file.metadata()?.len(), BufReader::new(file), extension(path));
    let start = input
        .fill_buf()
        .with_context(|| format!("cannot read {}", path.display()))?;
    let is_xml = extension != "pos" && encoding_rs::UTF_8.decode(start).0.trim_start().starts_with('<');
    if start.starts_with(&[0x1f, 0x8b]) && extension != "pos" {
        rif::read(
            BufReader::new(GzDecoder::new(input).take(MOST_GZIP_RATIO * length + (1 << 20))),
            picker,
        )
    } else if is_xml {
        rif::read(input, picker)
    } else {
        let bytes = files::read_from(
            input,
            path,
            if extension == "lib" {
                renlib::LARGEST_MIB
            } else {
                LARGEST_MIB
            },
        )?;
        records::read_each(&bytes, &extension, picker)
    }
    .with_context(|| path.display().to_string())
}

/// The game of this `index`, from zero.
pub fn open(path: &Path, hints: Hints, index: usize) -> Result<Opened> {
    pick(hints, index, |picker| read_each(path, picker))
}

/// The same for text that was typed or piped in. Unlike a record, it has a rule, and may not end in a foul.
pub fn typed(text: &str, hints: Hints, index: usize) -> Result<Opened> {
    if text.trim().is_empty() {
        return Ok(Opened {
            tree: GameTree::new(Some(hints.rule.unwrap_or_default()), hints.size.unwrap_or_default()),
            count: 1,
        });
    }
    let read = |picker: &mut Picker| {
        records::read_each(text.as_bytes(), "", picker).map_err(|error| anyhow::anyhow!("{}", error.root_cause()))
    };
    let mut opened = pick(hints, index, read)?;
    opened.tree.rule.get_or_insert_default();
    opened.tree.origin = Origin::Question;
    Ok(opened)
}

fn pick(hints: Hints, index: usize, read: impl FnOnce(&mut Picker) -> Result<()>) -> Result<Opened> {
    let mut found = None;
    let mut take = |tree| {
        found = Some(tree);
        Ok(())
    };
    let mut picker = Picker::new(hints, Some(index), &mut take);
    read(&mut picker)?;
    let (count, remark) = (picker.count, picker.remark());
    let mut tree: GameTree = found.with_context(|| format!("there is no game {}: it holds {count}", index + 1))?;
    tree.remarks.extend(remark);
    Ok(Opened { tree, count })
}
