//! Puzzles as text and as JSON.

use serde_json::{Value, json};

use crate::messages::counted;
use crate::notation::names;
use crate::source::JSON_VERSION;
use fivefold::puzzles::{Goal, Grade, Puzzle};
use fivefold::records::SetUp;
use fivefold::text::printable;

/// Two lines: what the puzzle is, and its position.
pub fn entry(puzzle: &Puzzle) -> String {
    let grade = puzzle
        .grade()
        .map_or("(no solution found)".into(), |grade| grade.to_string());
    let missed = if puzzle.missed_by().is_some() { ", missed" } else { "" };
    let source = puzzle.source().map(|source| format!(" ({})", printable(source)));
    let source = source.unwrap_or_default();
    let rule = puzzle.game().rule();
    let size = puzzle.game().size();
    let task = puzzle.full_task();
    format!(
        "{grade} {task}{missed}{source}\n   {} --rule {rule} --size {size}",
        SetUp::of(puzzle.game())
    )
}

pub fn overview(puzzles: &[Puzzle], games: usize) -> String {
    let count = |fits: &dyn Fn(&Puzzle) -> bool| puzzles.iter().filter(|puzzle| fits(puzzle)).count();
    let of_grade = |number| count(&|puzzle| puzzle.grade().is_some_and(|grade| grade.number() == number));
    let grades: Vec<_> = (1..=5).map(|number| of_grade(number).to_string()).collect();
    let mut text = counted(puzzles.len(), "puzzle");
    if games > 0 {
        let missed = count(&|puzzle| puzzle.missed_by().is_some());
        text = format!("{text} from {}, {missed} of them missed there", counted(games, "game"));
    }
    text = format!("{text}. In grades 1 to 5: {}.", grades.join(", "));
    let defences = count(&|puzzle| puzzle.goal() == Goal::Defend);
    if defences > 0 {
        text = format!("{text} To win: {}, to defend: {defences}.", puzzles.len() - defences);
    }
    let unproved = count(&|puzzle| puzzle.goal() == Goal::Win && !puzzle.is_proven() && !puzzle.solution().is_empty());
    if unproved > 0 {
        text = format!("{text} The composer's solution is neither proved nor refuted for {unproved}.");
    }
    match count(&|puzzle| puzzle.solution().is_empty()) {
        0 => text,
        unsolved => format!("{text} No solution was found for {unsolved}: check --rule, or raise --effort."),
    }
}

pub fn to_json(puzzle: &Puzzle) -> Value {
    let game = puzzle.game();
    json!({
        "version": JSON_VERSION,
        "rule": game.rule().to_string(),
        "size": [game.size().width(), game.size().height()],
        "position": SetUp::of(game).to_string(),
        "mover": game.mover().name(),
        "goal": if puzzle.goal() == Goal::Win { "win" } else { "defend" },
        "by": puzzle.method().map(|method| method.to_string()),
        "length": puzzle.moves_to_win(),
        "grade": puzzle.grade().map(Grade::number),
        "solution": names(puzzle.solution()),
        "first_moves": names(&puzzle.solutions().collect::<Vec<_>>()),
        "punishment": names(puzzle.punishment()),
        "proved": puzzle.is_proven(),
        "missed_by": puzzle.missed_by().map(|point| point.to_string()),
        "source": puzzle.source(),
    })
}
