//! What advice takes from a database, and what it leaves there.

use crate::engine::Engine;
use crate::engine::advice::Advisor;
use crate::engine::search::Score;
use crate::records::database::{Database, DatabaseValue, Position, Source};
use crate::rules::Game;

/// A shorter search is stored only if the table shows it. There are hundreds of those for each fourth move.
const WORTH_STORING: u64 = 10_000;

/// Gives an `advisor` the stored values of its positions. A verdict that is only claimed is left to be searched.
pub fn recall(advisor: &mut Advisor, engine: &mut Engine, database: &Database) {
    let own = |game: &Game| {
        let value = database.value(&Position::of(game)?)?;
        let score = value
            .position_score()
            .filter(|_| value.source() != Some(Source::Claim))?;
        Some((score, value.depth().max(0) as u32))
    };
    let moves = |game: &Game| {
        let children = Position::of(game).map(|position| database.children(&position));
        children.into_iter().flatten().map(|(point, _)| point).collect()
    };
    advisor.recall(engine, &own, &moves);
}

/// Stores what the searches of an `advisor` have found, with the best reply to each move and the way to it.
pub fn store(advisor: &Advisor, database: &mut Database) {
    let advice = advisor.advice();
    let is_shown = |game: &Game| match game.stones() {
        [first @ .., fourth, fifth] if first == advice.opening_stones => {
            let mut rows = advice.table.iter().filter(|row| row.fourth == *fourth);
            rows.any(|row| row.fifths.iter().any(|own| own.point() == *fifth))
        }
        _ => game == advisor.game(),
    };
    insert_line(advisor.game(), database);
    for finding in advisor.findings() {
        let Some(position) = Position::of(&finding.game) else {
            return;
        };
        if finding.nodes < WORTH_STORING && !is_shown(&finding.game) && database.value(&position).is_none() {
            continue;
        }
        insert_line(&finding.game, database);
        let (score, depth) = (finding.line.score, finding.depth);
        database.store_if_better(&position, DatabaseValue::of_position(score, depth));
        if let Some(replied) = position.with(finding.line.moves[0]) {
            database.store_if_better(&replied, DatabaseValue::of_move(score, depth.saturating_sub(1)));
        }
    }
    // A fourth move is stored as in free play, with the value of its best fifth move.
    for row in advice
        .table
        .iter()
        .filter(|_| advice.has_offers && advice.plan.len() > 1)
    {
        let stones = [&advice.opening_stones[..], &[row.fourth]].concat();
        if let Some(position) = Position::after(advice.game.rule(), advice.game.size(), &stones)
            && let Some(best) = row.fifths.first()
        {
            // The other fifth moves have not all been shown to lose.
            let score = best.line.score.max(Score::WORST_ESTIMATE);
            database.store_if_better(&position, DatabaseValue::of_position(score, best.depth));
        }
    }
}

fn insert_line(game: &Game, database: &mut Database) {
    for count in 0..=game.moves().len() {
        if let Some(position) = Position::after(game.rule(), game.size(), &game.moves()[..count]) {
            database.insert(&position);
        }
    }
}
