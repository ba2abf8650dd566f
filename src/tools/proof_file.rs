//! Proofs as JSON files, and `fivefold verify`. `docs/solver.md` describes the format.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::words::{color_name, names};
use crate::proof::Attack;
use crate::text::{excerpt, printable};
use crate::{Color, Game, Point, Proof, Size, files};

const VERSION: u32 = 1;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold solve f8g8h6h7/a1o1a15o15/black --proof win.json && fivefold verify win.json"
)]
pub struct Options {
    /// Proofs as `fivefold solve --proof` writes them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u32,
    rule: String,
    size: [usize; 2],
    black: Vec<String>,
    white: Vec<String>,
    mover: String,
    nodes: Vec<NodeText>,
}

#[derive(Serialize, Deserialize)]
struct NodeText {
    #[serde(rename = "move")]
    point: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    replies: BTreeMap<String, usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    otherwise: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    for path in &options.files {
        let proof = read(&files::read_text(path)?).with_context(|| format!("{} is not a proof", path.display()))?;
        proof
            .verify()
            .with_context(|| format!("{} does not hold", path.display()))?;
        writeln!(
            io::stdout(),
            "{}: {} wins, starting with {}",
            path.display(),
            proof.game.mover(),
            proof.first_move()
        )?;
    }
    Ok(())
}

pub fn write(path: &Path, proof: &Proof) -> Result<()> {
    let game = &proof.game;
    let is_plain = game.stones().len() + game.board().empty_points().count() == game.size().area();
    ensure!(
        is_plain,
        "a proof file cannot hold the dead stones of a continuous game"
    );
    let stones = |color| names(game.stones().iter().filter(|&&point| game.stone(point) == Some(color)));
    let node = |Attack {
                    point,
                    replies,
                    otherwise,
                }: &Attack| NodeText {
        point: point.to_string(),
        replies: replies
            .iter()
            .map(|&(reply, next)| (reply.map_or("pass".into(), |point| point.to_string()), next))
            .collect(),
        otherwise: names(otherwise),
    };
    let file = File {
        version: VERSION,
        rule: game.rule().to_string(),
        size: [game.size().width(), game.size().height()],
        black: stones(Color::Black),
        white: stones(Color::White),
        mover: color_name(game.mover()),
        nodes: proof.attacks.iter().map(node).collect(),
    };
    files::replace(path, (serde_json::to_string(&file)? + "\n").as_bytes())
}

/// Whether the file is absent, empty or a proof, so that writing one there destroys nothing else.
pub fn may_replace(path: &Path) -> bool {
    !path.exists() || files::read_text(path).is_ok_and(|text| text.is_empty() || read(&text).is_ok())
}

fn read(text: &str) -> Result<Proof> {
    let file: File = serde_json::from_str(text)
        .map_err(|error| anyhow::anyhow!(printable(&error.to_string()).chars().take(300).collect::<String>()))?;
    ensure!(
        file.version == VERSION,
        "it has format version {}, and this program reads {VERSION}",
        file.version
    );
    ensure!(!file.nodes.is_empty(), "it has no nodes");
    let size = Size::new(file.size[0], file.size[1])?;
    let point = |name: &String| {
        let point: Point = name.parse()?;
        ensure!(size.contains(point), crate::Error::OffBoard(point));
        Ok(point)
    };
    let mover = Color::BOTH.into_iter().find(|&color| color_name(color) == file.mover);
    let mover = mover.with_context(|| format!("'{}' is neither black nor white", excerpt(&file.mover)))?;
    let stones = [&file.black, &file.white]
        .into_iter()
        .zip(Color::BOTH)
        .flat_map(|(names, color)| names.iter().map(move |name| Ok((point(name)?, Some(color)))));
    let game = Game::set_up(file.rule.parse()?, size, stones.collect::<Result<Vec<_>>>()?, mover)?;
    let attack = |node: &NodeText| {
        ensure!(
            node.replies.len() <= size.area() + 1,
            "it has more replies than there are points"
        );
        let reply = |(name, &next): (&String, &usize)| Ok(((name != "pass").then(|| point(name)).transpose()?, next));
        let (replies, otherwise) = (
            node.replies.iter().map(reply).collect::<Result<_>>()?,
            node.otherwise.iter().map(point).collect::<Result<_>>()?,
        );
        Ok(Attack {
            point: point(&node.point)?,
            replies,
            otherwise,
        })
    };
    let attacks = file
        .nodes
        .iter()
        .enumerate()
        .map(|(index, node)| attack(node).with_context(|| format!("in node {index}")));
    Ok(Proof {
        game,
        attacks: attacks.collect::<Result<_>>()?,
    })
}
