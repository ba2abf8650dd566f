//! The result of a match as JSON.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use fivefold::arena::{Elo, Match, Sprt, Standing, Standings};

const VERSION: u32 = 1;

pub fn of(tournament: &Match, is_interrupted: bool) -> Value {
    let standings = tournament.standings();
    let mut engines = Vec::new();
    for (index, rating) in standings.ratings().into_iter().enumerate() {
        engines.push(engine(
            &tournament.engines()[index].name,
            &standings.engines()[index],
            rating,
        ));
    }
    let pairings: Vec<_> = standings
        .pairings()
        .iter()
        .map(|&two| pairing(tournament, two))
        .collect();
    json!({
        "version": VERSION,
        "games": standings.games(),
        "interrupted": is_interrupted,
        "engines": engines,
        "pairings": pairings,
        "sprt": tournament.settings().sprt.map(|test| sprt(standings, test)),
    })
}

fn engine(name: &str, standing: &Standing, rating: Option<Elo>) -> Value {
    let forfeits = standing.forfeits.iter();
    let forfeits: BTreeMap<_, _> = forfeits.map(|(kind, count)| (kind.to_string(), count)).collect();
    json!({
        "name": name,
        "points": standing.total.points(),
        "games": standing.total.games(),
        "rating": rating.map(|rating| rating.estimate),
        "rating_interval": rating.map(|rating| rating.interval),
        "forfeits": forfeits,
        "ms_per_move": 1000.0 * standing.time_per_move().as_secs_f64(),
        "peak_memory": standing.peak_memory,
    })
}

fn pairing(tournament: &Match, [a, b]: [usize; 2]) -> Value {
    let tally = tournament.standings().tally(a, b);
    let elo = tally.pairs.elo();
    json!({
        "engines": [a, b],
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "score": tally.score(),
        "pairs": tally.pairs.0,
        "repeated_pairs": tally.repeated_pairs(),
        "same_colour_pairs": tally.same_color_pairs,
        "adjudicated": tally.adjudicated,
        "elo": elo.map(|elo| elo.estimate),
        "elo_interval": elo.map(|elo| elo.interval),
        "stronger": tournament.stronger(a, b),
    })
}

fn sprt(standings: &Standings, test: Sprt) -> Value {
    let pairs = standings.tally(0, 1).pairs;
    let [alpha, beta] = test.errors();
    json!({
        "elo": test.elos(),
        "alpha": alpha,
        "beta": beta,
        "bounds": test.bounds(),
        "llr": test.ratio(pairs),
        "accepted": test.verdict(pairs).map(|hypothesis| hypothesis.to_string()),
    })
}
