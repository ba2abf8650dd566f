//! What a match has shown, in words.

use fivefold::arena::{Hypothesis, Match, Sprt};

/// A sentence or two.
pub fn of(tournament: &Match) -> String {
    match tournament.settings().sprt {
        Some(sprt) => of_test(tournament, sprt),
        None if tournament.engines().len() == 2 => of_two(tournament),
        None => of_many(tournament),
    }
}

fn name(tournament: &Match, engine: usize) -> &str {
    &tournament.engines()[engine].name
}

fn is_stronger(tournament: &Match, engine: usize) -> String {
    format!(
        "{} is stronger than {}",
        name(tournament, engine),
        name(tournament, 1 - engine)
    )
}

fn of_two(tournament: &Match) -> String {
    match tournament.stronger(0, 1) {
        Some(engine) => format!("{}, with 95% confidence.", is_stronger(tournament, engine)),
        None => format!("These games do not show which is stronger.{}", how_to_go_on(tournament)),
    }
}

fn of_test(tournament: &Match, sprt: Sprt) -> String {
    let [first, second] = [0, 1].map(|engine| name(tournament, engine));
    let [elo0, elo1] = sprt.elos();
    let verdict = sprt.verdict(tournament.standings().tally(0, 1).pairs);
    let advice = how_to_go_on(tournament);
    match (tournament.stronger(0, 1), verdict) {
        (Some(engine), Some(_)) => format!("{}.", is_stronger(tournament, engine)),
        (Some(engine), None) => format!(
            "{}, but the test has no answer yet.{advice}",
            is_stronger(tournament, engine)
        ),
        (None, Some(Hypothesis::H1)) => format!("{first} loses less than {} Elo against {second}, if any.", -elo0),
        (None, Some(Hypothesis::H0)) => format!("{first} gains less than {elo1} Elo over {second}, if any."),
        (None, None) => format!("The test has no answer yet.{advice}"),
    }
}

/// Compares the leader with each of its opponents. In a gauntlet it is the first engine.
fn of_many(tournament: &Match) -> String {
    let standings = tournament.standings().engines();
    let points = |engine: usize| standings[engine].total.points();
    let mut subject = 0;
    for engine in 1..standings.len() {
        if !tournament.settings().gauntlet && points(engine) > points(subject) {
            subject = engine;
        }
    }
    let [mut weaker, mut stronger, mut unclear] = [const { Vec::new() }; 3];
    for other in (0..standings.len()).filter(|&other| other != subject) {
        let group = match tournament.stronger(subject, other) {
            Some(engine) if engine == subject => &mut weaker,
            Some(_) => &mut stronger,
            None => &mut unclear,
        };
        group.push(name(tournament, other));
    }
    let mut clauses = Vec::new();
    for (words, names) in [
        ("is stronger than", weaker),
        ("is weaker than", stronger),
        ("cannot yet be told from", unclear),
    ] {
        if !names.is_empty() {
            clauses.push(format!("{words} {}", names.join(", ")));
        }
    }
    format!(
        "By their own games, {} {}.",
        name(tournament, subject),
        clauses.join("; it ")
    )
}

fn how_to_go_on(tournament: &Match) -> &'static str {
    match (&tournament.settings().save, tournament.is_over()) {
        (Some(_), true) => " To go on, give more --games and --resume.",
        (Some(_), false) => " To go on, give --resume.",
        (None, _) => "",
    }
}
