//! The tuner's command line, its threads and its saved state.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::{Deserialize, Serialize};

use super::spsa::{Axis, Spsa};
use crate::arena::rating::Z_95;
use crate::engine::search::{Params, Tunable};
use crate::support::parallel;
use crate::support::random;
use crate::support::text::excerpt;
use crate::train::game_pair::{self, Side};
use crate::train::leagues;
use crate::{Limits, Rule, files};

const EXAMPLES: &str = "\
Examples:
  fivefold-train tune --state all.json                          Tune every constant for all rules
  fivefold-train tune razor_base razor_per_ply --rule renju     Tune two for one rule
  fivefold-train tune futility_base=30:20 --rate 0              Measure 50 against 10";

const VERSION: u32 = 2;
/// Near even, the Elo of one more win than losses in a pair of games.
const ELO_OF_A_WIN: f64 = 173.7;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The constants to tune, each with another start or step if wanted [default: all]
    #[arg(value_name = "NAME[=START][:STEP]")]
    constants: Vec<String>,
    /// Play only this rule [default: all]
    #[arg(long)]
    rule: Option<Rule>,
    /// Pairs of games to play in all
    #[arg(long, default_value_t = 5_000)]
    pairs: u64,
    /// Nodes for each move
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Time for each move, in place of nodes
    #[arg(long, value_name = "MS", conflicts_with = "nodes")]
    turn_ms: Option<u32>,
    /// The share of a step that one game moves a value at first; 0 only measures
    #[arg(long, default_value_t = 0.03)]
    rate: f64,
    /// Keep the state in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// The network that plays [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Decides the openings and the trials
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Pairs to play at once [default: the number of cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Serialize, Deserialize)]
struct State {
    version: u32,
    /// What must be the same to go on.
    settings: String,
    /// How many trials have been begun, which numbers their openings.
    begun: u64,
    spsa: Spsa,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!((0.0..=1.0).contains(&options.rate), "--rate must be from 0 to 1");
    let weights = files::load_weights(options.weights.as_deref())?;
    let limits = options.turn_ms.map_or(Limits::default().nodes(options.nodes), |ms| {
        Limits::default().turn(Duration::from_millis(ms.into()))
    });
    let state = State::open(options)?;
    let tunables = state
        .spsa
        .axes
        .iter()
        .map(|axis| tunable(&axis.name))
        .collect::<Result<Vec<_>>>()?;
    let bar = ProgressBar::new(options.pairs).with_position(state.spsa.trials);
    bar.set_style(ProgressStyle::with_template("{bar:30} {pos}/{len} pairs, {eta} left")?);
    let left = Mutex::new(state.spsa.trials..options.pairs);
    let state = Mutex::new(state);
    let lock = || state.lock().expect("no holder of the lock panics");
    let work = || {
        while left.lock().is_ok_and(|mut left| left.next().is_some()) {
            let (trial, mut rng) = {
                let mut state = lock();
                state.begun += 1;
                let mut rng = random::stream([options.seed, state.begun, 0]);
                (state.spsa.trial(&mut rng), rng)
            };
            let (rule, size) = leagues::choose(options.rule, &mut rng)?;
            let opening = game_pair::opening(rule, size, options.nodes, &mut rng)?;
            let [first, second] = trial.sides.each_ref().map(|values| {
                let mut params = Params::of(rule);
                for (tunable, &value) in tunables.iter().zip(values) {
                    *(tunable.field)(&mut params) = value;
                }
                Side {
                    weights: &weights,
                    params: Some(params),
                }
            });
            let result = f64::from(game_pair::play(&opening, &first, &second, &limits)?);
            let mut state = lock();
            state.spsa.learn(&trial, result);
            options.state.as_deref().map_or(Ok(()), |path| state.save(path))?;
            bar.inc(1);
            if state.spsa.trials.is_multiple_of(100) {
                bar.suspend(|| eprintln!("{} pairs: {}", state.spsa.trials, as_setting(&state.spsa)));
            }
        }
        anyhow::Ok(())
    };
    parallel::pool(parallel::threads(options.threads))
        .broadcast(|_| work())
        .into_iter()
        .collect::<Result<()>>()?;
    bar.finish_and_clear();
    print(&lock().spsa, options.rule)
}

impl State {
    fn open(options: &Options) -> Result<Self> {
        let Options {
            constants,
            rule,
            nodes,
            turn_ms,
            rate,
            weights,
            seed,
            ..
        } = options;
        let names: Vec<_> = Params::TUNABLES.iter().map(|tunable| tunable.name.to_owned()).collect();
        let axes = if constants.is_empty() { &names } else { constants }
            .iter()
            .map(|text| axis(text, *rule));
        let spsa = Spsa {
            axes: axes.collect::<Result<_>>()?,
            rate: *rate,
            trials: 0,
            squares: 0.0,
        };
        let rule = rule.map_or("all rules".into(), |rule| rule.to_string());
        let limit = turn_ms.map_or(format!("{nodes} nodes"), |ms| format!("{ms} ms"));
        let weights = weights
            .as_ref()
            .map_or("built-in weights".into(), |path| path.display().to_string());
        let settings = format!(
            "[{}], {rule}, {limit}, rate {rate}, {weights}, seed {seed}",
            constants.join(" ")
        );
        let fresh = Self {
            version: VERSION,
            settings,
            begun: 0,
            spsa,
        };
        let Some(path) = &options.state else { return Ok(fresh) };
        if !path.exists() {
            return fresh.save(path).map(|()| fresh);
        }
        let mut saved: Self = serde_json::from_str(&files::read_text(path)?)
            .with_context(|| format!("{} is not the state of a tuning", path.display()))?;
        if saved.version == 1 {
            saved.migrate();
        }
        ensure!(
            saved.version == VERSION,
            "{} has format version {}, and this program reads 1 to {VERSION}",
            path.display(),
            saved.version
        );
        ensure!(
            saved.settings == fresh.settings,
            "{} was begun with {}, not with {}",
            path.display(),
            saved.settings,
            fresh.settings
        );
        let is_sound =
            |axis: &Axis| tunable(&axis.name).is_ok_and(|own| axis.range == [*own.range.start(), *own.range.end()]);
        ensure!(
            saved.spsa.axes.iter().all(is_sound),
            "{} is for other constants than this program has",
            path.display()
        );
        Ok(saved)
    }

    /// In version 1, the names of four constants had `surprise` for `policy_cost`.
    fn migrate(&mut self) {
        let rename = |text: &str| text.replace("surprise", "policy_cost");
        if let Some((constants, rest)) = self.settings.split_once(']') {
            self.settings = format!("{}]{rest}", rename(constants));
        }
        for axis in &mut self.spsa.axes {
            axis.name = rename(&axis.name);
        }
        self.version = VERSION;
    }

    fn save(&self, path: &Path) -> Result<()> {
        Ok(files::write(path, &serde_json::to_vec(self)?)?)
    }
}

fn tunable(name: &str) -> Result<&'static Tunable<Params>> {
    Params::TUNABLES
        .iter()
        .find(|tunable| tunable.name == name)
        .with_context(|| {
            let names: Vec<_> = Params::TUNABLES.iter().map(|tunable| tunable.name).collect();
            format!("'{}' is not one of the constants: {}", excerpt(name), names.join(", "))
        })
}

/// Reads `NAME[=START][:STEP]`.
fn axis(text: &str, rule: Option<Rule>) -> Result<Axis> {
    let (head, own_step) = text
        .split_once(':')
        .map_or((text, None), |(head, step)| (head, Some(step)));
    let (name, start) = head
        .split_once('=')
        .map_or((head, None), |(name, start)| (name, Some(start)));
    let Tunable {
        name,
        range,
        step,
        field,
    } = tunable(name)?;
    let number = |given: Option<&str>, default: i32| {
        given
            .map_or(Ok(default), str::parse)
            .with_context(|| format!("'{}' is not NAME=START:STEP", excerpt(text)))
    };
    let start = number(start, *field(&mut Params::of(rule.unwrap_or_default())))?;
    let step = number(own_step, *step)?;
    ensure!(
        range.contains(&start) && step >= 0,
        "{name} must start within {range:?}, and its step cannot be negative"
    );
    Ok(Axis {
        name: (*name).into(),
        start,
        range: [*range.start(), *range.end()],
        step,
        value: start.into(),
        lead: 0.0,
    })
}

/// The values as `FIVEFOLD_TUNE` takes them.
fn as_setting(spsa: &Spsa) -> String {
    spsa.axes
        .iter()
        .map(|axis| format!("{}={}", axis.name, axis.value.round() as i32))
        .collect::<Vec<_>>()
        .join(",")
}

/// Prints the values as lines of `params.rs`.
fn print(spsa: &Spsa, rule_tuned: Option<Rule>) -> Result<()> {
    let mut out = io::stdout();
    let trials = spsa.trials.max(1) as f64;
    let margin = Z_95 * ELO_OF_A_WIN * spsa.squares.sqrt() / trials;
    writeln!(
        out,
        "// After {} pairs. The Elo is that of a step up against a step down, within {margin:.0}.",
        spsa.trials
    )?;
    for Axis {
        name,
        start,
        value,
        lead,
        ..
    } in &spsa.axes
    {
        let (Tunable { range, step, field, .. }, value) = (tunable(name)?, value.round() as i32);
        let own = |rule| {
            if Some(rule) == rule_tuned {
                value
            } else {
                *field(&mut Params::of(rule))
            }
        };
        // The caro rules are never tuned together, so one of them still has the common value.
        let common = rule_tuned.map_or(value, |tuned| {
            own(if tuned == Rule::Caro {
                Rule::CaroOverline
            } else {
                Rule::Caro
            })
        });
        let others = Rule::ALL
            .into_iter()
            .filter(|&rule| rule_tuned.is_some() && own(rule) != common);
        let others: Vec<_> = others.map(|rule| format!("{rule:?}: {}", own(rule))).collect();
        let others = if others.is_empty() {
            String::new()
        } else {
            format!(" [{}]", others.join(", "))
        };
        writeln!(
            out,
            "    {name}: {common}{others}, {range:?}, step {step}; // from {start}, Elo {:+.0}",
            ELO_OF_A_WIN * lead / trials
        )?;
    }
    Ok(writeln!(out, "// FIVEFOLD_TUNE={}", as_setting(spsa))?)
}
