//! Two levels play a game of renju on a clock, after a swap2 opening.
//!
//!     cargo run --release --example game

use std::time::{Duration, Instant};

use fivefold::{Color, Engine, Error, Game, Level, Limits, Request, Rule, Size, Swap2};

const INCREMENT: Duration = Duration::from_millis(20);

fn main() -> Result<(), Error> {
    let mut game = Game::new(Rule::Renju, Size::square(15)?);
    let mut levels = [Level::Expert, Level::Max];

    // The players take turns to offer stones, until one of them picks a colour.
    loop {
        let level = levels[0];
        match Engine::new(level).swap2(&Request::new(&game, &Limits::default().nodes(100_000)))? {
            Swap2::Offer(stones) => {
                println!("{level} offers {stones:?}");
                stones.into_iter().try_for_each(|point| game.play(point))?;
                levels.reverse();
            }
            Swap2::TakeBlack => break,
            Swap2::TakeWhite(point) => {
                game.play(point)?;
                levels.reverse();
                break;
            }
        }
    }
    println!("Black: {}, White: {}", levels[Color::Black], levels[Color::White]);

    let mut engines = levels.map(Engine::new);
    let mut clocks = [Duration::from_secs(2); 2];
    loop {
        if let Some(outcome) = game.outcome() {
            println!("{outcome}: {:?}", game.moves());
            return Ok(());
        }
        let mover = game.mover();
        let start = Instant::now();
        let choice = engines[mover].choose(&game, &Limits::default().clock(clocks[mover]).increment(INCREMENT))?;
        clocks[mover] = clocks[mover].saturating_sub(start.elapsed()) + INCREMENT;
        game.play(choice.point)?;
    }
}
