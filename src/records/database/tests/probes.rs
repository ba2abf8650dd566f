//! What a search takes from a database, and what a proof leaves in it.

use super::*;

#[test]
fn a_search_takes_stored_wins_losses_and_bans() {
    let position = after("h8i9");
    let game = position.game();
    let mut database = Database::new();
    let favourite = analyse(&database, &game, 1).best();
    database.set_value(
        &position.with(favourite).unwrap(),
        DatabaseValue::marked(Verdict::Banned),
    );
    assert_eq!(analyse(&database, &game, 1).best(), favourite);
    assert_ne!(search(&database, &request(&game), Purpose::Play).best(), favourite);

    database.set_value(&position.with(favourite).unwrap(), DatabaseValue::loss(5));
    assert_ne!(analyse(&database, &game, 1).best(), favourite);

    // A claim is searched like any move, and never reported as a result.
    database.store_if_better(&after("h8i9a1"), win());
    for (moves, lines) in [("h8i9", 1), ("h8i9", 3), ("h8i9a1", 1)] {
        let report = analyse(&database, &after(moves).game(), lines);
        assert!(report.nodes > 0 && !report.score().is_forced());
    }

    database.store_if_better(&after("h8i9a1"), proved(win()));
    let report = analyse(&database, &game, 1);
    assert_eq!(
        (report.best(), report.score().forced_in(), report.nodes),
        (point("a1"), Some(11), 0)
    );
    let report = analyse(&database, &game, 3);
    assert_eq!((report.best(), report.lines.len()), (point("a1"), 3));
    assert_eq!(
        search(&database, &request(&game).excluding(&[point("a1")]), Purpose::Analysis)
            .score()
            .forced_in(),
        None
    );

    let lost = analyse(&database, &after("h8i9a1").game(), 2);
    assert!(lost.lines.iter().all(|line| line.score.forced_in() == Some(-10)));
}

#[test]
fn a_stored_loss_is_played_if_all_else_loses_sooner() {
    let position = after("a1h8a2j8a3l12a4");
    let mut database = Database::new();
    database.store_if_better(&position.with(point("a5")).unwrap(), proved(DatabaseValue::loss(21)));
    let report = analyse(&database, &position.game(), 1);
    assert_eq!((report.best(), report.score().forced_in()), (point("a5"), Some(-22)));
}

#[test]
fn a_proof_is_stored_as_wins_and_losses() {
    let position = after("f8a1g8o1h6a15h7o15");
    let game = Game::from_moves(
        Rule::Freestyle,
        position.size(),
        &parse_moves("f8a1g8o1h6a15h7o15").unwrap(),
    )
    .unwrap();
    let job = crate::Job::solve(game.clone(), crate::Method::Threats, Limits::default().nodes(100_000));
    let answer = Engine::new(Level::Max).run(&job, |_| std::ops::ControlFlow::Continue(()));
    let answer = answer.unwrap();
    let proof = answer.proof().unwrap();
    let mut database = Database::new();
    database.add_proof(proof).unwrap();
    let report = analyse(&database, &game, 1);
    assert_eq!(
        (report.score().forced_in(), report.nodes),
        (Some(proof.length() as i32), 0)
    );
    assert!(database.len() > 2);
    for (position, value) in database.positions() {
        let verdict = if position.mover() == Color::White {
            Verdict::Win
        } else {
            Verdict::Loss
        };
        assert_eq!((value.verdict(), value.source()), (Some(verdict), Some(Source::Proof)));
    }
}

#[test]
fn a_reply_that_the_check_of_a_proof_has_no_need_of_is_not_stored() {
    let json = r#"{"version": 1, "rule": "renju", "size": [15, 15], "black": ["h8", "i8", "j8"], "white": ["a1", "a3", "a5"],
        "mover": "black", "nodes": [{"move": "k8", "replies": {"o1": 1}}, {"move": "o15"}]}"#;
    let mut database = Database::new();
    database.add_proof(&crate::Proof::from_json(json).unwrap()).unwrap();
    assert_eq!(database.len(), 2);
}

#[test]
fn stored_losses_and_bans_never_bring_an_excluded_move_back() {
    let position = after("h8a1i8a3j8a5");
    let game = position.game();
    let excluded: Vec<_> = game.legal_moves().filter(|&other| other != point("o15")).collect();
    for value in [proved(DatabaseValue::loss(6)), DatabaseValue::marked(Verdict::Banned)] {
        let mut database = Database::new();
        database.set_value(&position.with(point("o15")).unwrap(), value);
        for purpose in [Purpose::Analysis, Purpose::Play] {
            let report = search(&database, &request(&game).excluding(&excluded), purpose);
            assert_eq!(report.best(), point("o15"));
        }
    }
}
