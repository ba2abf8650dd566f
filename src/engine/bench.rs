//! A fixed search, whose node count is a signature of the engine's behaviour.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use crate::engine::{Engine, Limits, Request};
use crate::rules::{Game, Rule, Size, parse_moves};

const DEPTH: u32 = 17;
/// Even positions from `fivefold openings`.
const POSITIONS: [(Rule, usize, &str); 6] = [
    (Rule::Freestyle, 15, "i12g11k12h10i13i11"),
    (Rule::Freestyle, 20, "r6q10q9q7s10p9"),
    (Rule::Standard, 15, "l5m4b5"),
    (Rule::Renju, 15, "l12k12k11j14k13m14o13"),
    (Rule::Caro, 15, "k11j11h6"),
    (Rule::CaroOverline, 15, "c5b9b7a8b5b6a10"),
];

/// Prints a line for each position, and then the total.
///
/// # Errors
/// If `out` fails.
pub fn run(mut engine: Engine, nodes: Option<u64>, out: &mut impl Write) -> Result<()> {
    let mut all_nodes = 0;
    let mut all_time = Duration::ZERO;
    for (rule, side, moves) in POSITIONS {
        let game = Game::from_moves(rule, Size::square(side)?, &parse_moves(moves)?)?;
        engine.prepare(rule);
        engine.clear_hash();
        engine.set_hash_size(Some(8 << 20));
        let limits = nodes.map_or(Limits::default().depth(DEPTH), |nodes| Limits::default().nodes(nodes));
        let report = engine.analyse(&Request::new(&game, &limits), |_| ())?;
        writeln!(
            out,
            "{rule:<13} {} {:>3} {:>5} {:>9} nodes",
            game.size(),
            report.best(),
            report.score(),
            report.nodes
        )?;
        all_nodes += report.nodes;
        all_time += report.elapsed;
    }
    writeln!(
        out,
        "{all_nodes} nodes, {:.0} nodes a second",
        all_nodes as f64 / all_time.as_secs_f64()
    )?;
    Ok(())
}
