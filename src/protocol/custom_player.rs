//! The Gomocup protocol for a player that is not our engine, such as one in Python.

use std::io::{self, BufRead};
use std::time::{Duration, Instant};

use super::command::Command;
use super::gomocup::Command::{About, Begin, Board, End, Info, Swap2Board, Turn};
use super::lines::Lines;
use super::session::{Goal, Session, Sink};
use super::{gomocup, yixin};
use crate::{Engine, Error, Game, Level, Point, Swap2};

/// Serves until END, or the end of the input or the output. `about` answers ABOUT, and `send` gets each
/// line without its end.
///
/// `player` is asked only in a game that goes on, and is told the time that the move may take, if there is a limit.
/// `swap2` is asked in the same way about a game of 0, 3 or 5 moves.
///
/// # Errors
/// The player's first.
pub fn serve_player<E>(
    about: &str,
    input: impl BufRead + Send + 'static,
    send: impl FnMut(&str) -> io::Result<()> + 'static,
    mut player: impl FnMut(&Game, Option<Duration>) -> Result<Point, E>,
    mut swap2: impl FnMut(&Game, Option<Duration>) -> Result<Swap2, E>,
) -> Result<(), E> {
    let mut lines = Lines::new(input);
    // This engine moves only in a game that is over, which some managers pass on.
    let mut session = Session::new(Engine::new(Level::FiveTuple), Sink::new(send));
    session.settings.is_quiet = true;
    while !session.sink.is_closed
        && let Some(command) = Command::read(&mut lines)
    {
        let arrival = Instant::now();
        let stones = match command {
            Command::Gomocup(End) => break,
            Command::Gomocup(Begin) => session.stones(),
            Command::Gomocup(Turn(point)) => session.stones().and_then(|stones| stones.after_turn(point)),
            Command::Gomocup(Board(placed)) => session.stones().and_then(|stones| stones.replaced_by(placed)),
            Command::Gomocup(Swap2Board(moves)) => {
                let answer = match swap2_game(&session, &moves) {
                    Ok(game) => {
                        let choice = swap2(&game, time_for(&session, &game))?;
                        session.settings.charge(arrival.elapsed());
                        session.make_swap2_choice(moves, choice).map(gomocup::swap2_answer)
                    }
                    Err(error) => Err(error),
                };
                session.sink.answer(answer.map(Some));
                continue;
            }
            command => {
                let answer = answer_unaided(&mut session, command, about);
                session.sink.answer(answer);
                continue;
            }
        };
        let answer = match stones {
            Ok(stones) if stones.outcome(&session.settings).is_some() => session.think(stones, Goal::Move),
            Ok(stones) => {
                let game = with_moves(stones.game(&session.settings));
                let point = player(&game, time_for(&session, &game))?;
                session.settings.charge(arrival.elapsed());
                session.play(stones, &[point])
            }
            Err(error) => Err(error),
        };
        session.sink.answer(answer.map(Some));
    }
    Ok(())
}

fn time_for(session: &Session, game: &Game) -> Option<Duration> {
    let budget = session.settings.limits().budget(game);
    budget.target.into_iter().chain(budget.limit).min()
}

fn swap2_game(session: &Session, moves: &[Point]) -> anyhow::Result<Game> {
    let game = with_moves(session.swap2_game(moves)?);
    anyhow::ensure!(matches!(moves.len(), 0 | 3 | 5), Error::NotSwap2(moves.len()));
    Ok(game)
}

/// Carries out a command that does not ask the player for a move.
fn answer_unaided(session: &mut Session, command: Command, about: &str) -> anyhow::Result<Option<String>> {
    if command.starts_a_search() {
        return Ok(Some(
            "UNKNOWN this player answers only BEGIN, TURN, BOARD and SWAP2BOARD".into(),
        ));
    }
    match command {
        Command::Gomocup(About) => Ok(Some(about.into())),
        // The engine's own keys, such as that of its database, mean nothing to another player.
        Command::Gomocup(Info(key, _)) if key != "rule" && !key.starts_with("time") => Ok(None),
        Command::Gomocup(command) => gomocup::answer(session, command),
        Command::Yixin(yixin::Command::ShowInfo) => {
            session.settings.is_yixin = true;
            Ok(None)
        }
        Command::Yixin(command @ (yixin::Command::Board(_) | yixin::Command::ShowForbid)) => {
            yixin::answer(session, command)
        }
        // Silence would tell a match that the player has forgotten its last game.
        Command::Yixin(yixin::Command::HashClear) if !session.settings.is_yixin => {
            Ok(Some("UNKNOWN this player cannot be made to forget".into()))
        }
        Command::Yixin(_) => Ok(None),
        Command::Malformed(cause) => Err(anyhow::anyhow!(cause)),
    }
}

/// The position with its set-up stones as moves, if they came in the order of play.
fn with_moves(set_up: Game) -> Game {
    let Ok(played) = Game::from_moves(set_up.rule(), set_up.size(), set_up.stones()) else {
        return set_up;
    };
    if played.board() == set_up.board() && played.mover() == set_up.mover() {
        played
    } else {
        set_up
    }
}
