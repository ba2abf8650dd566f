//! Shows the three best lines of a position at each depth, until Enter is pressed.
//!
//!     cargo run --release --example analyse h8 i9 g7

use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, io, thread};

use fivefold::{Engine, Error, Game, Level, Limits, Point, Request, Rule, Size};

static STOP: AtomicBool = AtomicBool::new(false);

fn main() -> Result<(), Error> {
    let moves = env::args()
        .skip(1)
        .map(|name| name.parse())
        .collect::<Result<Vec<Point>, _>>()?;
    let game = Game::from_moves(Rule::Renju, Size::square(15)?, &moves)?;

    thread::spawn(|| {
        io::stdin().lines().next();
        STOP.store(true, Ordering::Relaxed);
    });

    let mut engine = Engine::new(Level::Max).threads(2);
    engine.set_memory_limit(Some(128 << 20));
    let request = Request::new(&game, &Limits::infinite()).lines(3).stop_on(&STOP);
    let result = engine.analyse(&request, |report| {
        println!("depth {}, {} nodes", report.depth, report.nodes);
        for line in &report.lines {
            println!("  {:3.0}% {:?}", 100.0 * line.score.win_chance(), line.moves);
        }
    })?;
    println!("{} plays {}", game.mover(), result.best());
    Ok(())
}
