use super::*;
use crate::records::ReadOptions;
use crate::records::diagram::Rows;
use crate::workbench::review::{Reason, Review};
use crate::{Color, Engine, GameTree, Level, Limits, Rule};

fn record(black: &str, white: &str, moves: &str, details: &[(&str, &str)]) -> GameTree {
    let mut tree = GameTree::from_text(moves, ReadOptions::default()).unwrap();
    for (name, value) in [("PB", black), ("PW", white)].iter().chain(details) {
        tree.set_detail(name, value).unwrap();
    }
    tree
}

fn pupil(names: &[&str], records: impl IntoIterator<Item = GameTree>) -> Result<Pupil, PupilError> {
    let mut roster = Roster::new(&names.iter().map(ToString::to_string).collect::<Vec<_>>())?;
    for (number, tree) in (1..).zip(records) {
        roster.add(tree, &number.to_string()).unwrap();
    }
    roster.finish()
}

/// Those of the `players` that are taken for the `wanted` one. Each has a game of its own against Bo.
fn taken(wanted: &[&str], players: &[&'static str]) -> Result<Vec<&'static str>, PupilError> {
    let records = (1..)
        .zip(players)
        .map(|(row, name)| record(name, "Bo", &format!("a{row}"), &[]));
    let games = pupil(wanted, records)?.games;
    let player = |game: &PupilGame| players[game.place.parse::<usize>().unwrap() - 1];
    Ok(games.iter().map(player).collect())
}

#[test]
fn a_name_is_found_in_any_spelling_but_only_as_a_whole_word() {
    let own = [
        "Anna",
        " ANNA ",
        "Ánna Berg",
        "Berg, Anna",
        "anna b.",
        "Анна",
        "Ａｎｎａ (1450)",
    ];
    let others = ["Hanna", "Annabel", "安娜", "Ann"];
    assert_eq!(taken(&["anna"], &[&own[..], &others].concat()).unwrap(), own);
    assert_eq!(
        taken(&["Anna", "安娜"], &["Anna", "李安娜", "安那"]).unwrap(),
        ["Anna", "李安娜"]
    );
    assert_eq!(taken(&["Ольга"], &["Olga", "Oleg"]).unwrap(), ["Olga"]);
    assert_eq!(taken(&[" , "], &own), Err(PupilError::EmptyName));
    let unknown = taken(&["Anna"], &others).unwrap_err().to_string();
    assert!(
        unknown.ends_with("Annabel (1), Hanna (1), Bo (4), Ann (1), 安娜 (1)"),
        "{unknown}"
    );
}

#[test]
fn namesakes_are_never_merged() {
    let two = ["Anna Berg", "Anna Lind"];
    assert!(matches!(taken(&["Anna"], &two), Err(PupilError::Ambiguous(..))));
    assert_eq!(taken(&["Lind Anna"], &two).unwrap(), ["Anna Lind"]);
    assert_eq!(taken(&["Anna"], &["Anna", two[0], two[1]]).unwrap(), ["Anna"]);

    let met = pupil(
        &["Anna"],
        [
            record("Anna Berg", "Anna", "h8", &[]),
            record("Anna", "anna", "h9", &[]),
        ],
    )
    .unwrap();
    assert_eq!((met.games.len(), met.games[0].color, met.others), (1, Color::White, 1));
    assert_eq!(met.similar_names.to_string(), "Anna Berg (1)");
}

#[test]
fn a_copy_counts_once_and_the_fuller_record_is_kept() {
    let mut full = record("Anna", "Bo", "h8i9", &[("DT", "2024-03-09")]);
    full.rule = Some(Rule::Renju);
    let records = [
        record("ANNA", "bo", "h8i9", &[]),
        full,
        record("Anna", "Bo", "h8i9", &[("DT", "2024")]),
        record("Anna", "Bo", "h8i9", &[("DT", "2024-03-10")]),
        record("Anna", "Cy", "h8i9", &[]),
        record("Bo", "Anna", "h8i9", &[]),
        record("", "", "h8i9", &[]),
    ];
    let pupil = pupil(&["Anna"], records).unwrap();
    let places: Vec<_> = pupil.games.iter().map(|game| game.place.as_str()).collect();
    assert_eq!((places, pupil.copies, pupil.nameless), (vec!["2", "4", "5", "6"], 2, 1));
}

#[test]
fn a_summary_has_only_the_players_own_mistakes_and_keeps_text_as_text() {
    // White ignores a three and a four, and Black misses its five twice.
    let careless = "h8h9i8i9j8a1k8a2c3a3c4o15g8";
    let records = [
        record("<b>Anna", "<script>", careless, &[("DT", "<i>")]),
        record("Bo", "<b>Anna", "h8g8i8a1j8a3k8o1l8", &[]),
        record("Bo", "<b>Anna", "", &[("RE", "0")]),
    ];
    let pupil = pupil(&["<b>Anna"], records).unwrap();
    let mut summary = Summary::new(&pupil);
    let mut engine = Engine::new(Level::Max);
    for game in &pupil.games {
        let mut review = Review::new(&game.game);
        review.finish(&mut engine, &Limits::default().nodes(1_000)).unwrap();
        summary.add(game, &review);
    }
    assert_eq!(GameResult::ALL.map(|result| summary.games_with(result)), [1, 1, 1, 0]);
    assert_eq!(summary.count(Reason::MissedFive), (2, 1));
    assert_eq!(summary.count(Reason::IgnoredFour), (1, 1));
    assert_eq!(summary.count(Reason::IgnoredThree), (0, 0));
    let [black, white] = Color::BOTH.map(|color| summary.as_color(color).accuracy().unwrap());
    assert!((black.min(white)..=black.max(white)).contains(&summary.accuracy().unwrap()));
    let worst = summary.worst();
    assert!(worst.iter().all(|(game, reviewed)| reviewed.color == game.game.color));
    assert!(worst.is_sorted_by(|one, other| one.1.severity() >= other.1.severity()));

    let html = SummaryPage::new(&summary, &["<u>".into()], Rows::Bottom).html();
    assert_eq!(html.matches("<article").count(), worst.len());
    for tag in ["b", "script", "i", "u"] {
        assert!(
            html.contains(&format!("&lt;{tag}&gt;")) && !html.contains(&format!("<{tag}>")),
            "{tag}"
        );
    }
}
