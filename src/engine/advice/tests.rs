use super::estimate::{Estimate, LEAST_PLAYABLE};
use super::*;
use crate::engine::search::{Pv, Report, Score};
use crate::engine::{Engine, Level, Limits, Request};
use crate::rules::opening::{Action, Opening, OpeningRule};
use crate::rules::{Color, Game, Point, Rule, Size, parse_moves};

const DEEP: u32 = 36;

fn opening(rule: OpeningRule, moves: &str, declared: Option<usize>, offers: &str) -> Opening {
    let game = Game::from_moves(Rule::Renju, Size::default(), &parse_moves(moves).unwrap()).unwrap();
    Opening::at(rule, &game, declared, &parse_moves(offers).unwrap()).unwrap()
}

fn engine() -> Engine {
    Engine::new(Level::Max).seed(1)
}

/// An advisor that knows Black's scores after the `lines` from h8h9j6, and that any other fifth move there loses.
fn knowing(opening: &Opening, lines: &[(&str, i32)], depth: u32) -> Advisor {
    let lines: Vec<_> = lines
        .iter()
        .map(|&(line, score)| (parse_moves(line).unwrap(), score))
        .collect();
    let own = |game: &Game| {
        let line = lines.iter().find(|line| line.0 == game.moves()[3..]);
        Some((line.map_or(Score::win_in(9), |line| Score::estimate(-line.1)), depth))
    };
    let moves = |game: &Game| -> Vec<Point> {
        let fourths = lines.iter().map(|line| line.0[0]);
        match game.moves().get(3) {
            Some(fourth) if fourths.clone().any(|own| own == *fourth) => game.legal_moves().collect(),
            Some(_) => Vec::new(),
            None => fourths.collect(),
        }
    };
    let mut advisor = Advisor::new(opening);
    advisor.recall(&mut engine(), &own, &moves);
    advisor
}

fn words(advice: &Advice) -> String {
    let actions = advice.plan.iter().flat_map(|turn| &turn.actions);
    actions.map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn search(advisor: &mut Advisor, limits: Limits) -> Advice {
    let game = advisor.game().clone();
    engine()
        .advise(advisor, &Request::new(&game, &limits), &mut |_| ())
        .unwrap();
    advisor.advice()
}

#[test]
fn each_rule_makes_its_own_choices_from_the_same_scores() {
    use OpeningRule::{Rif, Soosyrv8, Swap2, Taraguchi10, Yamaguchi};
    let lines = [
        ("i10i7", 500),
        ("i10i6", 200),
        ("i10g9", 10),
        ("i10f8", -300),
        ("i9i7", 150),
        ("i9g7", -120),
    ];
    for (rule, moves, declared, offers, plan) in [
        (Soosyrv8, "h8h9j6", None, "", "stay i10 3 stay i7 i6 g9 g9"),
        (Soosyrv8, "h8h9j6i9", None, "", "2 swap i7 g7 g7"),
        (Soosyrv8, "h8h9j6i10", Some(4), "", "swap i7 i6 g9 f8 f8"),
        (Soosyrv8, "h8h9j6i10", Some(3), "f8", "i7 i6 f8"),
        (Soosyrv8, "h8h9j6i10", None, "i6i7", "i6"),
        (Rif, "h8h9j6", None, "", "stay i9 i7 g7 g7"),
        (Rif, "h8h9j6i10", None, "", "i7 i6 i6"),
        (Yamaguchi, "h8h9j6", None, "", "2 stay i9 i7 g7 g7"),
        (Yamaguchi, "h8h9j6", Some(1), "", "swap i9 i7 i7"),
        (Taraguchi10, "h8h9j6", None, "", "stay i10 swap g9 swap"),
        (Taraguchi10, "h8h9j6i9", None, "", "swap g7 stay"),
        (Swap2, "h8h9j6i10", None, "", "g9 stay"),
    ] {
        let advice = knowing(&opening(rule, moves, declared, offers), &lines, DEEP).advice();
        assert_eq!(words(&advice), plan, "{rule} {moves}");
        assert!(advice.is_settled(), "{rule} {moves}");
    }

    // The same scores from short searches are no reason to give up the last choice of colours.
    let advice = knowing(&opening(Soosyrv8, "h8h9j6", None, ""), &lines, 20).advice();
    assert_eq!(words(&advice), "swap i10 3 stay i7 i6 g9 g9");
    assert_eq!(advice.unsettled, parse_moves("g9").unwrap());
    let rows: Vec<_> = advice.table.iter().map(|row| (row.playable, row.declare)).collect();
    assert_eq!(rows, [(3, Some(3)), (1, Some(2))]);
}

#[test]
fn ten_good_fifth_moves_are_offered() {
    let names = ["i7", "i6", "g9", "f8", "g10", "e9", "j9", "j8", "g8", "g7"].map(|name| format!("i10{name}"));
    let lines: Vec<_> = names
        .iter()
        .map(String::as_str)
        .zip((0..10).rev().map(|rank| 10 + 100 * rank))
        .collect();
    let opening = opening(OpeningRule::Taraguchi10, "h8h9j6i10", None, "");
    assert_eq!(
        words(&knowing(&opening, &lines, DEEP).advice()),
        "10 i7 i6 g9 f8 g10 e9 j9 j8 g8 g7 g7"
    );
}

#[test]
fn the_effort_goes_to_the_moves_near_the_line() {
    let lines = [("i10i7", 900), ("i10i6", -20), ("i10g9", -900)];
    let mut advisor = knowing(&opening(OpeningRule::Soosyrv8, "h8h9j6i10", None, ""), &lines, 8);
    search(&mut advisor, Limits::default().nodes(20_000));
    let findings = advisor.findings();
    let searched: Vec<_> = findings.iter().map(|finding| finding.game.moves()[4]).collect();
    assert_eq!(searched, parse_moves("i6").unwrap());
}

#[test]
fn a_plan_is_legal_from_any_stage_however_short_the_search() {
    for &rule in OpeningRule::ALL {
        for nodes in [1, 3_000] {
            let game = Game::new(Rule::Renju, Size::default());
            let mut opening = Opening::start(rule, game).unwrap();
            while opening.turn().is_some() {
                let advice = search(&mut Advisor::new(&opening), Limits::default().nodes(nodes));
                let mut whole = opening.clone();
                for &action in advice.plan.iter().flat_map(|turn| &turn.actions) {
                    whole.apply(action).unwrap();
                }
                // Staying and adding lead through more stages than swapping does.
                let adds = opening
                    .legal_actions()
                    .into_iter()
                    .find(|&action| action == Action::AddTwo);
                opening.apply(adds.unwrap_or(advice.plan[0].actions[0])).unwrap();
            }
        }
    }
}

#[test]
fn a_limit_of_depth_ends_the_searches() {
    let mut advisor = Advisor::new(&opening(OpeningRule::Rif, "h8h9j6i10", None, ""));
    let advice = search(&mut advisor, Limits::default().depth(3));
    assert_eq!(advice.table[0].fifths[0].depth, 4);
}

#[test]
fn a_value_is_settled_only_if_it_is_clear_of_the_line_or_has_come_to_rest() {
    let report = |score, depth, nodes| Report {
        depth,
        seldepth: 0,
        nodes,
        elapsed: std::time::Duration::ZERO,
        lines: vec![Pv::new(Score::estimate(score), vec![Point::default()])],
        refuted: Vec::new(),
        losses: Vec::new(),
    };
    let is_settled = |scores: [i32; 3], nodes: u64| {
        let mut estimate = Estimate::searched(Color::Black, &report(scores[0], 10, nodes / 9));
        estimate.update(&report(scores[1], 11, nodes / 3));
        estimate.update(&report(scores[2], 12, nodes));
        estimate.value().is_settled
    };
    assert!(is_settled([-300, -310, -300], 1_000_000) && !is_settled([-300, -310, -300], 5_000));
    assert!(!is_settled([0, -310, -300], 1_000_000));
    assert!(is_settled([-20, 0, -10], 20_000_000) && !is_settled([-20, 0, -10], 1_000_000));

    let mut stored = Estimate::stored(Color::Black, Score::estimate(100), 15);
    stored.update(&report(-100, 14, 1_000_000));
    assert_eq!((stored.value().points(), stored.value().is_settled), (100, false));
    stored.update(&report(-100, 15, 3_000_000));
    assert_eq!(stored.value().points(), -100);
}

#[test]
fn the_least_playable_score_has_the_playable_chance() {
    let chance = |score| Score::estimate(score).win_chance();
    assert!(chance(LEAST_PLAYABLE - 1) < PLAYABLE && PLAYABLE <= chance(LEAST_PLAYABLE));
}
