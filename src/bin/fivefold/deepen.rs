//! `fivefold deepen`: preparing or proving an opening, unattended.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanCount;
use serde_json::{Value, json};

use super::long_job::{Resources, Ticker};
use super::record_files::{RecordOptions, word};
use super::source::{self, JSON_VERSION};
use super::words::{color_name, names};
use fivefold::database::{Database, Position};
use fivefold::deepen::{Deepener, MoveSummary, Status, Summary, line_ends};
use fivefold::files::interrupt::Interrupted;
use fivefold::files::{DatabaseFile, Games};
use fivefold::records::{GameTree, Remark, Stated};
use fivefold::text::printable;
use fivefold::{Color, Game, Outcome, Point, Rule, Score, Size};

const EXAMPLES: &str = "\
Examples:
  fivefold deepen h8h9h6i10 --rule renju --database prep.db --minutes 480
  fivefold deepen openings.lib --database prep.db
  fivefold deepen h8i9i7 --database proof.db --prove
  fivefold deepen h8i9i7 --database proof.db --prove --open 100 > lines.txt";

const SLICE: Duration = Duration::from_millis(100);
/// Saves are at least this far apart, and take at most one part in `WORK_PER_SAVE` of the time.
const LEAST_SAVE_INTERVAL: Duration = Duration::from_secs(1);
const WORK_PER_SAVE: u32 = 30;
/// The most moves that get a line on the page, the most moves of such a line, and the most that are named as open.
const MOST_MOVES: usize = 10;
const LONGEST_LINE: usize = 16;
const MOST_OPEN: usize = 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Moves such as h8i9i7, a set-up such as h8i8/g7/white, or a record, for all its lines [default: the empty board]
    #[arg(value_name = "POSITION|FILE")]
    words: Vec<String>,
    /// The .db to grow, which is made if it is not there
    #[arg(long, value_name = "FILE")]
    database: PathBuf,
    /// Work for a verdict, against every legal reply
    #[arg(long)]
    prove: bool,
    /// Stop after this time [default: at a verdict, or on Ctrl-C]
    #[arg(long, value_parser = minutes)]
    minutes: Option<Duration>,
    /// Stop after this many nodes in all
    #[arg(long)]
    nodes: Option<u64>,
    /// Nodes for each search of a preparation [default: 300000]
    #[arg(long, value_name = "NODES", conflicts_with = "prove", value_parser = clap::value_parser!(u64).range(1..))]
    search_nodes: Option<u64>,
    /// Print up to N open lines to hand out, at once or after --minutes or --nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    open: Option<u32>,
    /// Only the position after this many moves of the main line
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    #[command(flatten)]
    record: RecordOptions,
    #[command(flatten)]
    resources: Resources,
    /// The most memory, the database included
    #[arg(long, value_name = "MIB", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(64..))]
    memory_mb: u32,
    /// Print JSON, on one line
    #[arg(long)]
    json: bool,
}

fn minutes(text: &str) -> Result<Duration> {
    let minutes: f64 = text.parse()?;
    Duration::try_from_secs_f64(60.0 * minutes).context("it must be a number of minutes, from 0")
}

pub fn run(options: &Options) -> Result<()> {
    let mut file = DatabaseFile::open(&options.database, &options.record.hints())?;
    let starts = options.starts(file.edit()?)?;
    let board = starts
        .first()
        .map(|game| (game.rule(), game.size()))
        .unwrap_or_default();
    let mut settings = options.resources.settings()?.memory(u64::from(options.memory_mb) << 20);
    if let Some(nodes) = options.search_nodes {
        settings = settings.nodes(nodes);
    }
    let mut deepener = if options.prove {
        Deepener::prove(starts, &settings)?
    } else {
        Deepener::prepare(starts, &settings)?
    };
    let start = Instant::now();
    let status = options.work(&mut deepener, &mut file)?;
    let mut open_lines = Vec::new();
    if let Some(count) = options.open.filter(|_| status != Status::Stopped) {
        let lines = deepener.open_lines(file.edit()?, count as usize);
        open_lines.extend(lines.iter().map(|line| typed(board, line)));
    }
    let saved = file.save();
    let answer = Answer {
        summary: deepener.summary(file.database()),
        board,
        positions: file.database().len(),
        nodes: deepener.nodes(),
        elapsed: start.elapsed(),
    };
    let printed = if options.json {
        let mut fields = answer.to_json();
        fields["interrupted"] = json!(status == Status::Stopped);
        if options.open.is_some() {
            fields["open_lines"] = json!(open_lines);
        }
        writeln!(io::stdout(), "{fields}")
    } else if options.open.is_some() {
        let stated = Stated::unusual(board.0, board.1);
        open_lines
            .iter()
            .try_for_each(|line| writeln!(io::stdout(), "{line}{stated:#}"))
    } else {
        writeln!(io::stdout(), "{}", answer.to_text())
    };
    // Lost work is worse news than a closed pipe.
    saved?;
    printed?;
    ensure!(status != Status::Stopped, Interrupted);
    ensure!(
        status != Status::Full,
        "the work is saved, but going on takes more than {} MiB: raise --memory-mb, or hand out lines with --open",
        options.memory_mb
    );
    Ok(())
}

/// A line as a command takes it: its moves, or a set-up if they cannot be played.
fn typed((rule, size): (Rule, Size), moves: &[Point]) -> String {
    match Position::after(rule, size, moves) {
        Some(position) if Game::from_moves(rule, size, moves).is_err() => position.to_string(),
        _ => names(moves).concat(),
    }
}

impl Options {
    /// The positions to start from. A record's lines, comments and verdicts go into the database.
    fn starts(&self, database: &mut Database) -> Result<Vec<Game>> {
        let (text, hints) = (self.words.join(" "), self.record.hints());
        if text.trim().is_empty() {
            return Ok(vec![Game::new(
                hints.rule.unwrap_or_default(),
                hints.size.unwrap_or_default(),
            )]);
        }
        if self.moves.is_some() || !source::is_file(Path::new(&text), hints) {
            let (_, tree) = source::open(&text, hints, 0)?;
            return Ok(vec![source::replay(&tree, self.moves)?.into_game()]);
        }
        let mut starts = Vec::new();
        let mut notes = Vec::new();
        for tree in Games::open(Path::new(&text), hints)? {
            let tree: GameTree = tree?;
            let rule = tree.played_rule();
            starts.extend(line_ends(&tree, rule).with_context(|| text.clone())?);
            notes.extend(tree.remarks().iter().map(word));
            if tree.rule.is_none() {
                notes.push(word(&Remark::RuleAssumed(rule)));
            }
            if !tree.has_set_up() {
                let added = database.add_tree(&tree, rule).with_context(|| text.clone())?;
                notes.extend(added.iter().map(ToString::to_string));
            }
        }
        notes.dedup();
        for note in notes.iter().take(MOST_OPEN) {
            writeln!(io::stderr(), "{}", printable(note))?;
        }
        if starts.is_empty() {
            bail!("{text} holds no game");
        }
        Ok(starts)
    }

    /// Works until a limit, saving as it goes.
    fn work(&self, deepener: &mut Deepener, file: &mut DatabaseFile) -> Result<Status> {
        let mut most_time = self.minutes.unwrap_or(Duration::MAX);
        if self.open.is_some() && self.minutes.is_none() && self.nodes.is_none() {
            most_time = Duration::ZERO;
        }
        let start = Instant::now();
        let mut ticker = Ticker::new();
        let mut next_save = start;
        let mut has_saved = false;
        let mut status = Status::Working;
        while status == Status::Working
            && start.elapsed() < most_time
            && deepener.nodes() < self.nodes.unwrap_or(u64::MAX)
        {
            // A limit of nodes is looked at after each position, so that on one thread the result is repeatable.
            let slice = if self.nodes.is_some() { Duration::ZERO } else { SLICE };
            status = deepener.advance(file.edit()?, slice);
            ticker.show(|| progress(deepener, file.database()));
            let now = Instant::now();
            if now >= next_save && file.has_changes() {
                match file.save() {
                    Ok(()) => has_saved = true,
                    // A file that cannot be written at all is better known now than in the morning.
                    Err(error) if !has_saved => return Err(error.into()),
                    Err(error) => ticker.warn(&error.to_string()),
                }
                next_save = Instant::now() + LEAST_SAVE_INTERVAL.max(WORK_PER_SAVE * now.elapsed());
            }
        }
        Ok(status)
    }
}

fn progress(deepener: &Deepener, database: &Database) -> String {
    let summary = deepener.summary(database);
    let mut text = format!(
        "{} positions, {} nodes",
        HumanCount(database.len() as u64),
        HumanCount(deepener.nodes())
    );
    if summary.starts > 1 {
        let _ = write!(text, ", {} of {} lines decided", summary.decided_starts, summary.starts);
    }
    if let Some(best) = summary.moves.first() {
        let line = names(best.line.iter().take(LONGEST_LINE / 2)).join(" ");
        let _ = write!(text, ", {} moves open, {}: {line}", summary.open.len(), best.score);
    }
    text
}

struct Answer {
    summary: Summary,
    board: (Rule, Size),
    positions: usize,
    nodes: u64,
    elapsed: Duration,
}

impl Answer {
    fn mover(&self) -> Color {
        if self.summary.position.len().is_multiple_of(2) {
            Color::Black
        } else {
            Color::White
        }
    }

    /// For the side to move.
    fn result(&self, outcome: Option<Outcome>) -> &'static str {
        match outcome {
            Some(Outcome::Win(winner)) if winner == self.mover() => "win",
            Some(Outcome::Win(_)) => "loss",
            Some(Outcome::Draw) => "draw",
            None => "unknown",
        }
    }

    fn to_json(&self) -> Value {
        let (summary, (rule, size)) = (&self.summary, self.board);
        let judgement = |outcome: Option<Outcome>, score: Option<Score>| {
            json!({
                "result": self.result(outcome),
                "score": score.and_then(Score::value),
                "win_chance": score.map(Score::win_chance),
                "forced_in": outcome.and(score).and_then(Score::forced_in),
            })
        };
        let mut moves = Vec::new();
        for MoveSummary {
            line, outcome, score, ..
        } in &summary.moves
        {
            let mut fields = judgement(*outcome, Some(*score));
            fields["move"] = json!(line[0].to_string());
            fields["pv"] = json!(names(line));
            moves.push(fields);
        }
        let mut fields = judgement(summary.outcome, summary.score);
        fields["version"] = json!(JSON_VERSION);
        fields["rule"] = json!(rule.to_string());
        fields["size"] = json!([size.width(), size.height()]);
        fields["position"] = json!(names(&summary.position).concat());
        fields["mover"] = json!(color_name(self.mover()));
        fields["moves"] = json!(moves);
        fields["open"] = json!(names(&summary.open));
        fields["starts"] = json!(summary.starts);
        fields["decided_starts"] = json!(summary.decided_starts);
        fields["corrections"] = json!(summary.corrections);
        fields["positions"] = json!(self.positions);
        fields["nodes"] = json!(self.nodes);
        fields["ms"] = json!(self.elapsed.as_secs_f64() * 1000.0);
        fields
    }

    fn to_text(&self) -> String {
        let (summary, (rule, size), mover) = (&self.summary, self.board, self.mover());
        let place = match &summary.position[..] {
            [] => "the empty board".into(),
            moves => format!("after {}", names(moves).concat()),
        };
        let mut lines = vec![format!("{rule}, {size}, {place}: {mover} to move"), self.verdict()];
        if summary.starts > 1 {
            lines.push(format!(
                "{} of the {} lines end in a verdict.",
                summary.decided_starts, summary.starts
            ));
        }
        if !summary.moves.is_empty() {
            lines.push("\nmove  score  chance  line".into());
        }
        for MoveSummary {
            line, outcome, score, ..
        } in summary.moves.iter().take(MOST_MOVES)
        {
            let chance = match outcome {
                Some(_) => self.result(*outcome).into(),
                None => format!("{:.0}%", (100.0 * score.win_chance()).clamp(1.0, 99.0)),
            };
            let shown = names(line.iter().take(LONGEST_LINE)).join(" ");
            lines.push(format!("{:<4} {score:>6} {chance:>7}  {shown}", line[0]));
        }
        lines.push(String::new());
        if summary.outcome.is_none() {
            lines.extend(self.tally());
        }
        if summary.corrections > 0 {
            lines.push(format!(
                "Stored verdicts that were wrong, and are replaced: {}.",
                summary.corrections
            ));
        }
        lines.push(format!(
            "{} positions in the database; {} nodes in {:.0} s",
            HumanCount(self.positions as u64),
            HumanCount(self.nodes),
            self.elapsed.as_secs_f64()
        ));
        lines.join("\n")
    }

    fn verdict(&self) -> String {
        let Summary { outcome, score, .. } = self.summary;
        let sentence = match (outcome, score) {
            (Some(Outcome::Draw), _) => "neither side can force a win".into(),
            (Some(outcome), _) => match score.and_then(Score::forced_in) {
                Some(plies) => format!("{outcome} within {} moves of both sides", plies.abs()),
                None => outcome.to_string(),
            },
            (None, Some(score)) => {
                let chance = (100.0 * score.win_chance()).clamp(1.0, 99.0);
                format!("{chance:.0}% for {}, by an estimate", self.mover())
            }
            (None, None) => "this position has no value yet".into(),
        };
        format!("{}: {sentence}", self.result(outcome))
    }

    /// The moves that are proved to lose, and those that are open.
    fn tally(&self) -> [String; 2] {
        let lost = self
            .summary
            .moves
            .iter()
            .filter(|own| self.result(own.outcome) == "loss");
        let lost = names(lost.map(|own| &own.line[0]));
        [("Proved to lose", lost), ("Open", names(&self.summary.open))].map(|(title, moves)| match moves.len() {
            1..=MOST_OPEN => format!("{title}: {}", moves.join(" ")),
            count => format!("{title}: {count} moves"),
        })
    }
}
