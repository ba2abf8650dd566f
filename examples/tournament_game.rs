//! Two levels play renju under Soosyrv-8 with clocks. The game is then reviewed, and written to the
//! current folder as `game.sgf` and `game.svg`.
//!
//!     cargo run --release --example tournament_game

use std::error::Error;
use std::fs;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use fivefold::diagram::Diagram;
use fivefold::opening::OpeningRule;
use fivefold::play::{Play, Player, Setup};
use fivefold::review::Review;
use fivefold::{Color, Engine, Level, Limits, Rule, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let mut setup = Setup::new(Rule::Renju, Size::default());
    setup.opening = Some(OpeningRule::Soosyrv8);
    setup.players = [Level::Club, Level::Expert].map(Player::Engine);
    setup.game_limit = Some(Duration::from_secs(10));
    setup.increment = Duration::from_millis(100);

    let start = Instant::now();
    let mut play = Play::new(setup, start.elapsed())?;
    let mut engines = Color::BOTH.map(|_| Engine::new(Level::Max));
    while let (Some((color, _)), Some(job)) = (play.turn(), play.job(start.elapsed())) {
        let answer = engines[color].run(&job, |_| ControlFlow::Continue(()))?;
        for event in play.accept(&answer, start.elapsed())? {
            println!("{event}");
        }
    }

    let mut review = Review::new(play.game()).after_opening(play.opening_stones());
    review.finish(&mut Engine::new(Level::Max), &Limits::default().nodes(50_000))?;
    for notable in review.moves().iter().filter(|reviewed| reviewed.is_notable()) {
        println!("{notable}");
    }
    let mut tree = play.to_tree();
    let replay = tree.replay_main_line()?;
    review.annotate(&mut tree, replay.path(), ToString::to_string);
    fs::write("game.sgf", tree.to_sgf())?;

    let diagram = Diagram::new(play.game()).numbered_from(1).crop_to_stones(1);
    fs::write("game.svg", diagram.svg())?;
    println!("{diagram}");
    Ok(())
}
