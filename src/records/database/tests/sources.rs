//! Where a verdict came from, and what may replace it.

use super::*;

#[test]
fn a_source_survives_the_file_but_not_another_programs_edit() {
    let values = [
        DatabaseValue::win(6),
        DatabaseValue::loss(7),
        DatabaseValue::marked(Verdict::Draw),
    ];
    for (value, source) in values
        .into_iter()
        .flat_map(|value| [Source::Claim, Source::Search, Source::Proof].map(|source| (value, source)))
    {
        let mut database = Database::new();
        database.store_if_better(&after("h8"), value.with_source(source));
        let stored = read(&database.to_bytes()).unwrap().value(&after("h8")).unwrap();
        assert_eq!((stored.source(), stored.tag()), (Some(source), value.tag()));
        assert_eq!(stored.to_string().ends_with('?'), source == Source::Claim);
        for other in values.into_iter().filter(|&other| other != value) {
            let relabelled = DatabaseValue {
                label: other.label,
                ..stored
            };
            let revalued = DatabaseValue {
                value: other.value,
                ..relabelled
            };
            assert_eq!([relabelled.source(), revalued.source()], [Some(Source::Claim); 2]);
        }
    }
}

#[test]
fn the_proofs_of_release_0_3_stay_proved() {
    assert_eq!(DatabaseValue::win(6).with_depth(252).source(), Some(Source::Proof));
    let mut database = Database::new();
    database.store_if_better(&after("h8h9"), DatabaseValue::loss(7).with_depth(251));
    database.store_if_better(&after("h8h9i9"), DatabaseValue::win(6));
    let is_proved = |database: &Database| {
        let moves = database.children(&after("h8h9"));
        moves.iter().any(|(_, value)| value.source() == Some(Source::Proof))
    };
    assert!(is_proved(&database));
    // Either of two such moves may be the leaf's.
    database.store_if_better(&after("h8h9a1"), DatabaseValue::win(6));
    assert!(!is_proved(&database));
}

#[test]
fn an_edit_neither_replaces_a_proof_nor_makes_one() {
    let mut database = Database::new();
    database.store_if_better(&after("h8"), proved(win()));
    assert_eq!(database.claim(&after("h8"), DatabaseValue::win(2)), Ok(()));
    for verdict in [Verdict::Loss, Verdict::Draw, Verdict::Banned] {
        let refusal = database.claim(&after("h8"), DatabaseValue::marked(verdict));
        assert_eq!(refusal, Err(DatabaseError::Proved(proved(win()))));
    }
    assert_eq!(database.value(&after("h8")), Some(proved(win())));
    database.claim(&after("a1"), win().with_depth(252)).unwrap();
    assert_eq!(database.value(&after("a1")).unwrap().source(), Some(Source::Claim));
}

#[test]
fn what_rests_on_a_verdict_goes_when_that_is_corrected_by_a_proof_or_a_merge() {
    let mut claims = Database::new();
    for (moves, value) in [
        ("h8a1b3", DatabaseValue::win(4)),
        ("h8a1", DatabaseValue::loss(5)),
        ("h8", DatabaseValue::win(6)),
    ] {
        claims.store_if_better(&after(moves), value);
    }
    let mut proofs = Database::new();
    proofs.store_if_better(&after("h8a1b3"), proved(DatabaseValue::loss(9)));
    let corrected = |mut database: Database, other: &Database| {
        database.merge(other).unwrap();
        ["h8a1b3", "h8a1", "h8"].map(|moves| database.value(&after(moves)).unwrap().to_string())
    };
    assert_eq!(corrected(claims.clone(), &proofs), ["l10", "", ""]);
    assert_eq!(corrected(proofs.clone(), &claims), ["l10", "", ""]);
    let mut edited = claims.clone();
    edited.claim(&after("h8a1b3"), DatabaseValue::loss(9)).unwrap();
    assert_eq!(corrected(edited, &Database::new()), ["l10?", "", ""]);
    // Another winning move keeps the verdicts above.
    claims.store_if_better(&after("h8a1i9"), DatabaseValue::win(4));
    assert_eq!(corrected(claims, &proofs), ["l10", "l6?", "w7?"]);
}

#[test]
fn a_proof_that_another_program_replaces_by_a_shorter_win_is_put_back() {
    let mut ours = Database::new();
    ours.store_if_better(&after("h8"), proved(win()));
    let mut theirs = ours.clone();
    theirs.set_value(&after("h8"), DatabaseValue::win(4).with_depth(20));
    ours.start_journal();
    ours.catch_up(theirs).unwrap();
    assert_eq!(ours.value(&after("h8")), Some(proved(win())));
}
