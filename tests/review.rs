//! Reviews, checked by a referee that counts stones in windows and shares no code with them.
//!
//! The ignored test takes longer. It adds the games of the file that `REVIEW_GAMES` names, one a line as
//! `RULE SIZE MOVES`, to as many careless ones.

use std::collections::BTreeMap;

use fivefold::review::{Mistake, Reason, Review, ReviewedMove, Tactic, TacticKind};
use fivefold::{Color, Engine, Game, Level, Limits, Point, Rule, Size, parse_moves};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

type Place = (i32, i32);
const STEPS: [Place; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone)]
struct Referee {
    rule: Rule,
    size: Size,
    stones: Vec<Option<Color>>,
}

fn along(point: Point, (dx, dy): Place, distance: i32) -> Place {
    (point.x() as i32 + dx * distance, point.y() as i32 + dy * distance)
}

impl Referee {
    fn of(game: &Game) -> Self {
        Self {
            rule: game.rule(),
            size: game.size(),
            stones: game.size().points().map(|point| game.stone(point)).collect(),
        }
    }

    fn point(&self, (x, y): Place) -> Option<Point> {
        Point::new(x.try_into().ok()?, y.try_into().ok()?).filter(|&point| self.size.contains(point))
    }

    fn stone(&self, point: Point) -> Option<Color> {
        self.stones[point.y() * self.size.width() + point.x()]
    }

    fn has(&self, place: Place, color: Color) -> bool {
        self.point(place).is_some_and(|point| self.stone(point) == Some(color))
    }

    fn with(&self, point: Point, color: Color) -> Self {
        let mut next = self.clone();
        next.stones[point.y() * self.size.width() + point.x()] = Some(color);
        next
    }

    fn empty(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.stone(point).is_none())
    }

    /// The library's rules judge the fouls, as other tests check them.
    fn allows(&self, point: Point, color: Color) -> bool {
        if self.rule != Rule::Renju || color == Color::White {
            return true;
        }
        let stones = self.size.points().filter_map(|at| Some((at, Some(self.stone(at)?))));
        let game = Game::set_up(self.rule, self.size, stones, color).unwrap();
        !game.is_forbidden(point)
    }

    /// The distances to the first points without `color`, on either side of `point`.
    fn ends(&self, point: Point, step: Place, color: Color) -> [i32; 2] {
        [-1, 1].map(|sign| {
            let mut distances = (1..30).map(|distance| sign * distance);
            distances.find(|&to| !self.has(along(point, step, to), color)).unwrap()
        })
    }

    fn wins_along(&self, point: Point, step: Place, color: Color) -> bool {
        let ends = self.ends(point, step, color);
        let length = ends[1] - ends[0] - 1;
        let is_enclosed = ends.iter().all(|&end| self.has(along(point, step, end), !color));
        match self.rule {
            Rule::Freestyle => length >= 5,
            Rule::Standard => length == 5,
            Rule::Renju => length == 5 || length > 5 && color == Color::White,
            Rule::Caro => length == 5 && !is_enclosed,
            Rule::CaroOverline => length > 5 || length == 5 && !is_enclosed,
        }
    }

    fn wins(&self, point: Point, color: Color) -> bool {
        self.stone(point).is_none() && STEPS.iter().any(|&step| self.wins_along(point, step, color))
    }

    fn fives(&self, color: Color) -> Vec<Point> {
        self.empty().filter(|&point| self.wins(point, color)).collect()
    }

    fn opens_a_four(&self, point: Point, step: Place, color: Color) -> bool {
        let ends = self.ends(point, step, color);
        let [Some(first), Some(second)] = ends.map(|end| self.point(along(point, step, end))) else {
            return false;
        };
        let wins_after = |block, five| {
            let next = self.with(point, color).with(block, !color);
            self.stone(five).is_none() && next.wins_along(five, step, color)
        };
        ends[1] - ends[0] == 5
            && self.stone(point).is_none()
            && wins_after(first, second)
            && wins_after(second, first)
            && self.allows(point, color)
    }

    /// The moves that make an open four, each with its direction.
    fn open_fours(&self, color: Color) -> Vec<(Point, Place)> {
        let all = self.empty().flat_map(|point| STEPS.map(|step| (point, step)));
        all.filter(|&(point, step)| self.opens_a_four(point, step, color))
            .collect()
    }

    /// What `color` overlooks by playing `played`, where something else would have served.
    fn oversight(&self, played: Point, color: Color) -> Option<Reason> {
        if self.wins(played, color) {
            return None;
        }
        if !self.fives(color).is_empty() {
            return Some(Reason::MissedFive);
        }
        let fives = self.fives(!color);
        let blocks = |point| fives.iter().all(|&five| !self.with(point, color).wins(five, !color));
        if !fives.is_empty() {
            let could_block = || self.empty().any(|point| blocks(point) && self.allows(point, color));
            return (!blocks(played) && could_block()).then_some(Reason::IgnoredFour);
        }
        let threes = self.open_fours(!color);
        let leaves_one = |point| {
            let next = self.with(point, color);
            threes.iter().any(|&(at, step)| next.opens_a_four(at, step, !color))
        };
        if !leaves_one(played) || !self.with(played, color).fives(color).is_empty() {
            return None;
        }
        let stops = |point| !leaves_one(point) && self.with(point, color).open_fours(!color).is_empty();
        let serves = |point| (stops(point) || self.is_unstoppable(point, color)) && self.allows(point, color);
        self.empty().any(serves).then_some(Reason::IgnoredThree)
    }

    /// Whether a stone on `point` threatens a five that no legal move prevents.
    fn is_unstoppable(&self, point: Point, color: Color) -> bool {
        let next = self.with(point, color);
        let fives = next.fives(color);
        let blocks = |block| fives.iter().all(|&five| !next.with(block, !color).wins(five, color));
        !fives.is_empty() && !next.empty().any(|block| blocks(block) && next.allows(block, !color))
    }

    /// Whether a stone makes what the `tactic` says.
    fn confirms(&self, tactic: &Tactic) -> bool {
        let Tactic { point, color, .. } = *tactic;
        let next = self.with(point, color);
        let fives = next.fives(color);
        let is_three = |&&step: &&Place| {
            let mut ends = next.ends(point, step, color).into_iter();
            ends.any(|end| (next.point(along(point, step, end))).is_some_and(|at| next.opens_a_four(at, step, color)))
        };
        let threes = STEPS.iter().filter(is_three).count();
        tactic.stones.iter().all(|&stone| self.stone(stone) == Some(color))
            && match tactic.kind {
                TacticKind::Five => self.wins(point, color),
                TacticKind::OpenFour => STEPS.iter().any(|&step| self.opens_a_four(point, step, color)),
                TacticKind::DoubleFour => fives.len() >= 2,
                TacticKind::Trap => fives == tactic.fives && !next.allows(fives[0], Color::Black),
                TacticKind::FourThree => !fives.is_empty() && threes >= 1,
                TacticKind::DoubleThree => threes >= 2,
                TacticKind::Four | TacticKind::OpenThree => false,
            }
    }
}

/// Plays a `line`, which must be legal, and checks the `cause` where the line reaches it. Says whether its first player
/// has won at the end.
fn follow(mut game: Game, line: &[Point], mut cause: Option<&Tactic>) -> bool {
    let color = game.mover();
    for &point in line {
        if let Some(tactic) = cause.take_if(|tactic| tactic.point == point) {
            assert!(Referee::of(&game).confirms(tactic), "{tactic} in {game:?}");
        }
        game.play(point).unwrap();
    }
    assert_eq!(cause, None, "{game:?}");
    game.outcome() == Some(fivefold::Outcome::Win(color))
}

/// Checks one move, and returns its reason, and whether the win that it speaks of is shown up to the five.
fn check(reviewed: &ReviewedMove) -> Option<(Reason, bool)> {
    let before = reviewed.position();
    let referee = Referee::of(before);
    let reason = reviewed.mistake.as_ref().map(|mistake| mistake.reason);
    let plain = reason.filter(|&reason| reason <= Reason::IgnoredThree);
    assert_eq!(
        plain,
        referee.oversight(reviewed.played, reviewed.color),
        "{reviewed} {before:?}"
    );
    assert!(reviewed.cost() >= 0.0);
    if reviewed.best == reviewed.played {
        assert_eq!((reviewed.best_score, reason), (reviewed.score, None), "{before:?}");
    }

    let mistake @ Mistake { reason, cause, .. } = reviewed.mistake.as_ref()?;
    let [own, theirs] = [reviewed.color, !reviewed.color].map(|color| cause.as_ref().filter(|one| one.color == color));
    let better_wins = follow(before.clone(), &reviewed.better_line, own);
    let punishment_wins = follow(reviewed.position_after(), &mistake.punishment, theirs);
    let [best_in, played_in] = [reviewed.best_score, reviewed.score].map(|score| score.forced_in().unwrap_or(0));
    let is_true = match reason {
        Reason::MissedFive | Reason::IgnoredFour => mistake.stones.len() >= 4,
        Reason::IgnoredThree => mistake.stones.len() == 3,
        Reason::AllowedWin => played_in < 0 && best_in >= 0,
        Reason::MissedWin => best_in > 0 && played_in <= 0,
        Reason::LostGround => reviewed.cost() >= 0.15,
    };
    assert!(is_true && (!mistake.loses || played_in < 0), "{reviewed} {before:?}");
    let is_shown = match reason {
        Reason::MissedFive | Reason::MissedWin => better_wins,
        Reason::IgnoredFour | Reason::IgnoredThree | Reason::AllowedWin => punishment_wins,
        Reason::LostGround => true,
    };
    Some((*reason, is_shown))
}

/// Two players who mostly extend their own rows, and attend to the other's only now and then.
fn careless_game(rule: Rule, rng: &mut StdRng) -> Game {
    let mut game = Game::new(rule, Size::square(rng.random_range(9..=15)).unwrap());
    let mut engine = Engine::new(Level::FiveTuple).seed(rng.random());
    let care = rng.random_range(0.2..0.8);
    while game.outcome().is_none() && game.moves().len() < 60 {
        let near = |point: &Point| {
            let mut recent = game.moves().iter().rev().take(6);
            recent.any(|stone| stone.x().abs_diff(point.x()) <= 1 && stone.y().abs_diff(point.y()) <= 1)
        };
        let point = match game.legal_moves().filter(near).collect::<Vec<_>>().choose(rng) {
            Some(&point) if !rng.random_bool(care) => point,
            _ => engine.choose(&game, &Limits::default()).unwrap().point,
        };
        game.play(point).unwrap();
    }
    game
}

fn careless_games() -> impl Iterator<Item = Game> {
    let mut rng = StdRng::seed_from_u64(1);
    let rules: Vec<_> = Rule::all().collect();
    (rules.into_iter().cycle()).map(move |rule| careless_game(rule, &mut rng))
}

/// Checks every move, and counts the reasons.
fn tally(games: impl Iterator<Item = Game>, nodes: u64) -> BTreeMap<(Reason, bool), usize> {
    let mut engine = Engine::new(Level::Max);
    let mut counts = BTreeMap::new();
    for game in games {
        let mut review = Review::new(&game);
        review.finish(&mut engine, &Limits::default().nodes(nodes)).unwrap();
        assert_eq!(review.moves().len(), game.moves().len());
        for found in review.moves().iter().filter_map(check) {
            *counts.entry(found).or_default() += 1;
        }
    }
    counts
}

#[test]
fn a_referee_agrees_with_the_reviews_of_careless_games() {
    let counts = tally(careless_games().take(20), 200);
    assert!(
        Reason::ALL.iter().all(|&reason| counts.contains_key(&(reason, true))),
        "{counts:?}"
    );
}

#[test]
#[ignore = "it needs a file of games, and takes minutes"]
fn a_referee_agrees_with_the_reviews_of_many_games() {
    let text = std::fs::read_to_string(std::env::var("REVIEW_GAMES").unwrap()).unwrap();
    let game = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        let moves = parse_moves(words[2]).unwrap();
        Game::from_moves(words[0].parse().unwrap(), words[1].parse().unwrap(), &moves).unwrap()
    };
    println!(
        "careless: {:?}",
        tally(careless_games().take(text.lines().count()), 200)
    );
    println!("real: {:?}", tally(text.lines().map(game), 200));
}
