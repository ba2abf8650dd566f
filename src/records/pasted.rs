//! Games as people type and paste them: pos notation, numbered moves, PlayOK's records, links to
//! gomocalc, offsets from the centre, and set-up positions.

use anyhow::{Context, Result, bail, ensure};

use super::note::{Filling, Note};
use super::picker::Picker;
use super::tree::GameTree;
use crate::rules::{Color, Error, Point, Size, parse_moves};
use crate::text::excerpt;

/// PlayOK's tags, and the names of those details in SGF.
const TAGS: [(&str, &str); 8] = [
    ("Event", "EV"),
    ("Site", "PC"),
    ("Date", "DT"),
    ("Round", "RO"),
    ("Black", "PB"),
    ("White", "PW"),
    ("BlackElo", "BR"),
    ("WhiteElo", "WR"),
];
const RESULTS: [(&str, &str); 4] = [("1-0", "B+"), ("0-1", "W+"), ("1/2-1/2", "0"), ("*", "")];
/// The most moves and passes of a game.
const MOST_MOVES: usize = 2 * Size::MAX_AREA;

/// A game as it is being read. `None` is a pass.
#[derive(Default)]
struct Draft {
    moves: Vec<(Option<Point>, u32)>,
    details: [Option<String>; TAGS.len()],
    result: &'static str,
    size: Option<Size>,
    /// Whether a colour has just been chosen, after which PlayOK fills the turn with `--`.
    has_chosen: bool,
}

pub(super) fn read(text: &str, picker: &mut Picker) -> Result<()> {
    let lines = || {
        (1..)
            .zip(text.lines().map(uncommented))
            .filter(|(_, line)| !line.is_empty())
    };
    let is_numbered = lines()
        .any(|(_, line)| line.starts_with('[') || line.split_whitespace().next().and_then(without_number).is_some());
    // A list of single moves or of pairs is one game.
    let is_list = || lines().all(|(_, line)| line.len() < 20 && parse_moves(line).is_ok_and(|moves| moves.len() <= 2));
    let (is_a_game_a_line, mut draft) = (!is_numbered && !is_list(), Draft::default());
    for (number, line) in lines() {
        let starts_a_game = is_a_game_a_line || line.starts_with('[') || line.starts_with("1.");
        if starts_a_game && !draft.moves.is_empty() {
            std::mem::take(&mut draft).finish(picker)?;
        }
        let refusal = || format!("line {number} is no .psq header, SGF or pos notation");
        if is_set_up(line) {
            picker.offer(|picker| set_up(line, picker.blank()).with_context(refusal))?;
        } else if is_numbered {
            draft.add_numbered(line, number).with_context(refusal)?;
        } else {
            draft.add(
                &moves_of(line, picker.hints.size.unwrap_or_default()).with_context(refusal)?,
                number,
            )?;
        }
    }
    if !draft.moves.is_empty() || picker.count == 0 {
        draft.finish(picker)
    } else {
        Ok(())
    }
}

/// A line without its comment, which a `#` starts unless it is part of a link.
fn uncommented(line: &str) -> &str {
    match line.split_once("#/") {
        Some((address, moves)) if address.contains("gomocalc") => moves.trim(),
        _ if line.trim_start().starts_with('[') => line.trim(),
        _ => line.split('#').next().unwrap_or_default().trim(),
    }
}

/// What follows the `12.` of a word that starts with a move's number.
fn without_number(word: &str) -> Option<&str> {
    word.split_once('.')
        .filter(|(number, _)| number.parse::<u16>().is_ok())
        .map(|(_, rest)| rest.trim_start_matches('.'))
}

/// Pos notation, in which `--` is a pass, or offsets from the centre.
pub(crate) fn moves_of(line: &str, size: Size) -> Result<Vec<Option<Point>>> {
    ensure!(line.len() <= 16 * MOST_MOVES, "it is longer than any game");
    if line.contains(char::is_alphabetic) || !line.contains(|c: char| c.is_ascii_digit()) {
        let stretches = line.split("--").map(parse_moves).collect::<Result<Vec<_>, _>>()?;
        return Ok(stretches
            .iter()
            .map(|moves| moves.iter().copied().map(Some).collect())
            .collect::<Vec<Vec<_>>>()
            .join(&None));
    }
    let words = line
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|word| !word.is_empty());
    let number = |word: &str| {
        word.parse()
            .ok()
            .with_context(|| format!("'{}' is not an offset", excerpt(word)))
    };
    let numbers = words.map(number).collect::<Result<Vec<isize>>>()?;
    let (pairs, []) = numbers.as_chunks() else {
        bail!("the last offset lacks its second number")
    };
    pairs
        .iter()
        .map(|&[dx, dy]| {
            size.offset(size.centre(), dx, dy)
                .map(Some)
                .with_context(|| format!("{dx},{dy} is off the board"))
        })
        .collect()
}

/// Whether the text is meant as `BLACK/WHITE/MOVER`.
fn is_set_up(text: &str) -> bool {
    text.matches('/').count() == 2
        && text.len() <= 16 * MOST_MOVES
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "/, ".contains(c))
}

fn set_up(text: &str, mut tree: GameTree) -> Result<GameTree> {
    let (stones, mover) = text.rsplit_once('/').unwrap_or_default();
    let mover = Color::BOTH
        .into_iter()
        .find(|color| color.to_string().eq_ignore_ascii_case(mover.trim()));
    if let Some(&point) = parse_moves(&stones.replace('/', " "))?
        .iter()
        .find(|&&point| !tree.size.contains(point))
    {
        bail!(Error::OffBoard(point));
    }
    let root = tree.node_mut(GameTree::ROOT);
    root.add(Note::Player(Some(
        mover.context("a set-up such as h8i8/g7/white ends with black or white")?,
    )));
    for (stones, color) in stones.split('/').zip(Color::BOTH) {
        root.notes.extend(
            parse_moves(stones)?
                .into_iter()
                .map(|point| Note::Area(Filling::Stones(color), [point; 2])),
        );
    }
    Ok(tree)
}

impl Draft {
    fn add(&mut self, moves: &[Option<Point>], line: u32) -> Result<()> {
        self.moves.extend(moves.iter().map(|&step| (step, line)));
        ensure!(
            self.moves.len() <= MOST_MOVES,
            "line {line}: a game has more moves than a board has points"
        );
        Ok(())
    }

    fn add_numbered(&mut self, line: &str, number: u32) -> Result<()> {
        if let Some((tag, value)) = line
            .strip_prefix('[')
            .and_then(|line| line.strip_suffix(']')?.split_once(' '))
        {
            let value = value.trim().trim_matches('"');
            if let Some(index) = TAGS
                .iter()
                .position(|known| known.0 == tag && !["?", "-"].contains(&value))
            {
                self.details[index] = Some(value.into());
            } else if tag == "GameType" {
                self.size = value.split(',').nth(1).and_then(|side| side.parse().ok());
            }
            return Ok(());
        }
        for word in line
            .split_whitespace()
            .map(|word| without_number(word).unwrap_or(word))
            .filter(|word| !word.is_empty())
        {
            let had_chosen = std::mem::take(&mut self.has_chosen);
            if let Some(&(_, result)) = RESULTS.iter().find(|result| result.0 == word) {
                self.result = result;
            } else if ["black", "white", "swap"]
                .iter()
                .any(|choice| choice.eq_ignore_ascii_case(word))
            {
                self.has_chosen = true;
            } else if word == "--" {
                self.add(if had_chosen { &[] } else { &[None] }, number)?;
            } else {
                ensure!(word.len() <= 16 * MOST_MOVES, "it is longer than any game");
                self.add(&parse_moves(word)?.into_iter().map(Some).collect::<Vec<_>>(), number)?;
            }
        }
        Ok(())
    }

    fn finish(self, picker: &mut Picker) -> Result<()> {
        picker.offer(|picker| {
            let mut tree = picker.blank();
            tree.size = self.size.unwrap_or(tree.size);
            for (number, point) in (1..)
                .zip(&self.moves)
                .filter_map(|(number, step)| Some((number, step.0?)))
            {
                ensure!(tree.size.contains(point), "move {number}: {}", Error::OffBoard(point));
            }
            tree.add_line(self.moves.iter().map(|step| step.0));
            for (id, (_, line)) in tree.main_line().skip(1).collect::<Vec<_>>().into_iter().zip(self.moves) {
                tree.node_mut(id).line = line;
            }
            for (name, value) in TAGS
                .iter()
                .map(|tag| tag.1)
                .zip(&self.details)
                .chain([("RE", &Some(self.result.into()))])
            {
                tree.node_mut(GameTree::ROOT)
                    .set_property(name, value.as_deref().unwrap_or_default());
            }
            Ok(tree)
        })
    }
}
