//! The command line of a match.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::setting::{LONGEST, Setting};
use crate::parsers::opening_rule_parser;
use fivefold::arena::{
    Allowance, Book, BookError, DrawAdjudication, EngineConfig, League, Openings, Settings, Sprt, WinAdjudication,
};
use fivefold::opening::OpeningRule;
use fivefold::{Rule, Size, files};

const EXAMPLES: &str = "\
Examples:
  fivefold match pbrain-fivefold 'pbrain-fivefold --level expert' --games 20
  fivefold match ./new ./old --nodes 20000 --games 10000 --sprt 0,10 --adjudicate --concurrency 2
  fivefold match ./a ./b ./c --rule renju --openings renju.txt --save games --pgn games.pgn
  fivefold match ./a ./b ./c --gauntlet --league renju --time-factor 0.1 --save games --resume
  fivefold match ./a ./b --opening soosyrv-8 --match-ms 60000
  fivefold match ./a ./a --set 2:threads=2 --set 2:name=two --match-ms 10000 --increment-ms 100";

#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of its own")]
pub struct Options {
    /// The command line or the folder of each engine; more than two play a round robin
    #[arg(required = true, num_args = 2.., value_name = "ENGINE")]
    engines: Vec<String>,
    /// Games for each pair of engines, rounded up to an even number
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// freestyle, standard, renju, caro or caro-overline, or a Gomocup code [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x9 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// A Gomocup league's rule, board, times and draws: fastgame, freestyle15, freestyle20, standard, renju or caro, each also with -final
    #[arg(long, value_name = "NAME")]
    league: Option<League>,
    /// Multiply the league's times by this
    #[arg(long, default_value_t = 1.0, value_name = "FACTOR", requires = "league")]
    time_factor: f64,
    /// Play the first engine against each of the others, and no more
    #[arg(long)]
    gauntlet: bool,
    /// Time for a move [default: 200, if there is no other limit]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=LONGEST))]
    turn_ms: Option<u64>,
    /// Time for a game
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=LONGEST))]
    match_ms: Option<u64>,
    /// Time added to the clock after each move
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=LONGEST))]
    increment_ms: Option<u64>,
    /// Nodes for a move, for engines that know INFO max_node
    #[allow(clippy::doc_markdown)]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The memory that each engine is told to keep to; 0 for no limit
    #[arg(long, value_name = "MIB", default_value_t = Allowance::default().memory >> 20, value_parser = clap::value_parser!(u64).range(..=LONGEST))]
    memory_mb: u64,
    /// Forfeit an engine that passes its memory (Linux only)
    #[arg(long)]
    strict_memory: bool,
    /// Set name, dir, turn-ms, match-ms, increment-ms, nodes, depth, threads, memory-mb, restart (auto, always or never) or info.KEY, for engine N or all
    #[arg(long, value_name = "[N:]KEY=VALUE")]
    set: Vec<Setting>,
    /// Give the second engine this many times the time and nodes
    #[arg(long, default_value_t = 1.0, value_name = "FACTOR")]
    odds: f64,
    /// How late a move may be before it loses
    #[arg(long, default_value_t = 300, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=LONGEST))]
    tolerance_ms: u64,
    /// Call a game drawn once it has this many stones; 0 for no limit [default: 200 with --league renju]
    #[arg(long, value_name = "STONES")]
    draw_after: Option<usize>,
    /// End games that both engines score as won or as dead, as --adjudicate-win 800,2 --adjudicate-draw 20,8,60
    #[arg(long)]
    adjudicate: bool,
    /// A side wins once both engines put it ahead by SCORE for MOVES moves each
    #[arg(long, value_name = "SCORE[,MOVES]", allow_hyphen_values = true)]
    adjudicate_win: Option<WinAdjudication>,
    /// A game of at least STONES is drawn once both engines score within SCORE of zero for MOVES moves each
    #[arg(long, value_name = "SCORE[,MOVES[,STONES]]", allow_hyphen_values = true)]
    adjudicate_draw: Option<DrawAdjudication>,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// One opening a line, as Gomocup offsets or in pos notation; generated ones follow when they run out [default: generated]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Start the book over when it runs out; the result then holds only for that book
    #[arg(long, requires = "openings", conflicts_with = "sprt")]
    repeat_openings: bool,
    /// Let the engines open by this rule, if the protocol can ask them about it; renju's rules imply --rule renju
    #[arg(long, value_name = "RULE", value_parser = opening_rule_parser(), conflicts_with = "openings")]
    opening: Option<OpeningRule>,
    /// Decides the openings and their order [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Stop once the first engine is shown to be ELO0 or ELO1 stronger than the second
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The test's chance of accepting ELO1 when ELO0 is true
    #[arg(long, value_name = "CHANCE", default_value_t = Sprt::USUAL_ERROR, requires = "sprt")]
    alpha: f64,
    /// The test's chance of accepting ELO0 when ELO1 is true
    #[arg(long, value_name = "CHANCE", default_value_t = Sprt::USUAL_ERROR, requires = "sprt")]
    beta: f64,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Write each game to this folder as a .psq
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Go on with the match in that folder, if it has been begun; more --games extend it
    #[arg(long, requires = "save")]
    resume: bool,
    /// Append each game to this file as PGN, for rating programs such as Ordo
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Append the dialogue with each engine to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    let parse = || {
        let (elo0, elo1) = text.split_once(',')?;
        Sprt::new(elo0.trim().parse().ok()?, elo1.trim().parse().ok()?)
    };
    parse().ok_or("give two numbers from -1000 to 1000, the smaller first")
}

impl Options {
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        if self.opening.is_some_and(OpeningRule::is_for_renju) {
            settings.rule = Rule::Renju;
        }
        if let Some(league) = self.league {
            settings.rule = league.rule;
            settings.size = league.size;
        }
        settings.rule = self.rule.unwrap_or(settings.rule);
        settings.size = self.size.unwrap_or(settings.size);
        if let Some(path) = &self.openings {
            settings.openings = Openings::Book(read_book(path, settings.rule, settings.size)?);
        } else if let Some(rule) = self.opening {
            settings.openings = Openings::Rule(rule);
        }
        settings.games = self.games;
        settings.gauntlet = self.gauntlet;
        settings.seed = self.seed;
        settings.repeat_openings = self.repeat_openings;
        if let Some(sprt) = self.sprt {
            let sprt = sprt.with_errors(self.alpha, self.beta);
            settings.sprt = Some(sprt.context("--alpha and --beta must be above 0 and below 0.5")?);
        }
        settings.tolerance = Duration::from_millis(self.tolerance_ms);
        settings.strict_memory = self.strict_memory;
        let own_league = self
            .league
            .filter(|league| (league.rule, league.size) == (settings.rule, settings.size));
        let draw_after = self.draw_after.or(own_league.and_then(|league| league.draw_after));
        settings.draw_after = draw_after.filter(|&stones| stones > 0);
        settings.adjudicate_win = self.adjudicate_win.or(self.adjudicate.then(WinAdjudication::default));
        settings.adjudicate_draw = self.adjudicate_draw.or(self.adjudicate.then(DrawAdjudication::default));
        settings.concurrency = self.concurrency.into();
        settings.save.clone_from(&self.save);
        settings.resume = self.resume;
        settings.pgn.clone_from(&self.pgn);
        settings.log.clone_from(&self.log);
        Ok(settings)
    }

    pub fn engines(&self) -> Result<Vec<EngineConfig>> {
        for (flag, factor) in [("--odds", self.odds), ("--time-factor", self.time_factor)] {
            ensure!((0.001..=1000.0).contains(&factor), "{flag} must be from 0.001 to 1000");
        }
        let count = self.engines.len();
        for setting in &self.set {
            if let Some(number) = setting.engine
                && !(1..=count).contains(&number)
            {
                bail!("--set names engine {number}, and they are numbered 1 to {count}");
            }
        }
        (1..=count).map(|number| self.engine(number)).collect()
    }

    /// The engine of this `number`, counted from one.
    fn engine(&self, number: usize) -> Result<EngineConfig> {
        // An engine's own settings come last, and so override those for all.
        let of = |engine| self.set.iter().filter(move |setting| setting.engine == engine);
        let settings: Vec<_> = of(None).chain(of(Some(number))).collect();
        let folder = settings.iter().rev().find_map(|setting| setting.folder());
        let odds = if number == 2 { self.odds } else { 1.0 };

        let mut engine = EngineConfig::new(&self.engines[number - 1], folder)?;
        engine.allowance = self.allowance().scaled(odds);
        for setting in settings {
            setting.apply(&mut engine)?;
        }
        // The odds also hold for the time that a move gets when none is given.
        let allowance = &mut engine.allowance;
        if allowance.turn.is_none() && allowance.clock.is_none() {
            allowance.turn = Some(allowance.time_for_a_move());
            allowance.turn = allowance.scaled(odds).turn;
        }
        Ok(engine)
    }

    fn allowance(&self) -> Allowance {
        let mut allowance = Allowance::default();
        if let Some(league) = self.league {
            allowance.turn = Some(league.turn);
            allowance.clock = Some(league.clock);
            allowance = allowance.scaled(self.time_factor);
        }
        allowance.turn = self.turn_ms.map(Duration::from_millis).or(allowance.turn);
        allowance.clock = self.match_ms.map(Duration::from_millis).or(allowance.clock);
        allowance.increment = self.increment_ms.map(Duration::from_millis);
        allowance.nodes = self.nodes;
        allowance.memory = self.memory_mb << 20;
        allowance
    }
}

fn read_book(path: &Path, rule: Rule, size: Size) -> Result<Book> {
    Book::parse(&files::read_text(path)?, rule, size).map_err(|error| match error {
        BookError::Empty => anyhow!("{} holds no openings", path.display()),
        error => anyhow!("{}, {error}", path.display()),
    })
}
