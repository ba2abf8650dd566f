//! One rating for each player, fitted to all the games at once.

use std::f64::consts::LN_10;

/// Elo points for one unit of log-odds.
const SCALE: f64 = 400.0 / LN_10;
/// The half width of a 95% interval, in standard deviations.
pub(crate) const Z_95: f64 = 1.959_964;
/// A step of the fit takes time cubic in the number of players.
const MOST_PLAYERS: usize = 500;
const FURTHEST_RATING: f64 = 10_000.0;
const MOST_STEPS: usize = 200;
/// In log-odds. Far from the peak, Newton's step overshoots without bound.
const LONGEST_STEP: f64 = 2.0;
const PRECISION: f64 = 1e-7;

/// A rating, or a difference of two, on the logistic Elo scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// The likeliest value.
    pub estimate: f64,
    /// The ends of its 95% interval.
    pub interval: [f64; 2],
}

/// The games between two players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeadToHead {
    players: [usize; 2],
    games: f64,
    /// Those of the first player.
    points: f64,
}

impl HeadToHead {
    /// The results of the first of two `players`, who are given by their indices.
    #[must_use]
    pub fn new(players: [usize; 2], wins: u64, draws: u64, losses: u64) -> Self {
        Self {
            players,
            games: wins as f64 + draws as f64 + losses as f64,
            points: wins as f64 + draws as f64 / 2.0,
        }
    }
}

/// Why ratings cannot be fitted.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum RatingError {
    /// There are more than 500 players.
    #[error("at most {MOST_PLAYERS} players can be rated together")]
    TooManyPlayers,
    /// A result is not between two of the players.
    #[error("{0:?} are not two of the players")]
    BadPlayers([usize; 2]),
    /// A fixed rating is not a number from -10,000 to 10,000.
    #[error("{0} is not a rating from -{FURTHEST_RATING} to {FURTHEST_RATING}")]
    BadRating(f64),
}

/// The likeliest rating of each player, or `None` for one that has neither a game nor a fixed rating.
///
/// `fixed` has an entry for each player: its rating if that is known, and `None` to fit it. Players
/// that no chain of games links to a fixed rating are placed so that their mean is zero.
///
/// A draw counts as half a win. As a prior, each fitted player gets one more draw, shared among its
/// opponents in proportion to their games, so that a clean sweep has a finite rating. The interval
/// comes from the curvature of the likelihood, and takes the games to be independent.
///
/// ```
/// use fivefold::arena::{HeadToHead, fit_ratings};
///
/// let results = [HeadToHead::new([0, 1], 15, 0, 5), HeadToHead::new([0, 2], 5, 0, 15)];
/// let ratings = fit_ratings(&[None, Some(1000.0), Some(1400.0)], &results)?;
/// assert_eq!(ratings[0].unwrap().estimate.round(), 1200.0);
/// # Ok::<(), fivefold::arena::RatingError>(())
/// ```
///
/// # Errors
/// If the players are too many, or a result or a fixed rating makes no sense.
pub fn fit_ratings(fixed: &[Option<f64>], results: &[HeadToHead]) -> Result<Vec<Option<Elo>>, RatingError> {
    check(fixed, results)?;
    let model = Model::new(fixed, results);
    let strengths = model.peak();
    let covariance = invert(model.derivatives(&strengths).1);
    let rating = |player: usize| {
        let (estimate, variance) = match fixed[player] {
            Some(rating) => (rating, 0.0),
            None if model.floating[player].len() == 1 => return None,
            None => (
                SCALE * strengths[player],
                covariance[player][player] - model.centring(player),
            ),
        };
        let margin = Z_95 * SCALE * variance.sqrt();
        Some(Elo {
            estimate,
            interval: [estimate - margin, estimate + margin],
        })
    };
    Ok((0..fixed.len()).map(rating).collect())
}

fn check(fixed: &[Option<f64>], results: &[HeadToHead]) -> Result<(), RatingError> {
    if fixed.len() > MOST_PLAYERS {
        return Err(RatingError::TooManyPlayers);
    }
    for &rating in fixed.iter().flatten() {
        if !(-FURTHEST_RATING..=FURTHEST_RATING).contains(&rating) {
            return Err(RatingError::BadRating(rating));
        }
    }
    for result in results {
        let [a, b] = result.players;
        if a == b || a.max(b) >= fixed.len() {
            return Err(RatingError::BadPlayers([a, b]));
        }
    }
    Ok(())
}

type Matrix = Vec<Vec<f64>>;

/// The Bradley-Terry model: the log-odds of a win are the difference of two strengths.
struct Model<'a> {
    fixed: &'a [Option<f64>],
    /// With the prior's draws.
    results: Vec<HeadToHead>,
    /// For each player, all those that games link it to. Empty if one of them has a fixed rating.
    floating: Vec<Vec<usize>>,
}

impl<'a> Model<'a> {
    fn new(fixed: &'a [Option<f64>], results: &[HeadToHead]) -> Self {
        let mut results = results.to_vec();
        results.retain(|result| result.games > 0.0);
        let mut games = vec![0.0; fixed.len()];
        for result in &results {
            for player in result.players {
                games[player] += result.games;
            }
        }
        for result in &mut results {
            let fitted = result.players.into_iter().filter(|&player| fixed[player].is_none());
            let draws: f64 = fitted.map(|player| result.games / games[player]).sum();
            result.games += draws;
            result.points += draws / 2.0;
        }
        let mut floating = groups(fixed.len(), &results);
        for group in &mut floating {
            if group.iter().any(|&player| fixed[player].is_some()) {
                group.clear();
            }
        }
        Self {
            fixed,
            results,
            floating,
        }
    }

    /// The strengths of greatest likelihood, by Newton's method.
    fn peak(&self) -> Vec<f64> {
        let mut strengths: Vec<f64> = self.fixed.iter().map(|rating| rating.unwrap_or(0.0) / SCALE).collect();
        for _ in 0..MOST_STEPS {
            let (gradient, information) = self.derivatives(&strengths);
            let step: Vec<f64> = invert(information).iter().map(|row| dot(row, &gradient)).collect();
            let length = step.iter().fold(0.0, |length, part| part.abs().max(length));
            if length < PRECISION {
                break;
            }
            let after = |share: f64| -> Vec<f64> { strengths.iter().zip(&step).map(|(a, b)| a + share * b).collect() };
            let before = self.log_likelihood(&strengths);
            let mut share = (LONGEST_STEP / length).min(1.0);
            while share * length > PRECISION && self.log_likelihood(&after(share)) < before {
                share /= 2.0;
            }
            strengths = after(share);
        }
        strengths
    }

    fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let mut sum = 0.0;
        for result in &self.results {
            let lead = strengths[result.players[0]] - strengths[result.players[1]];
            sum += result.points * chance(lead).ln() + (result.games - result.points) * chance(-lead).ln();
        }
        sum
    }

    /// The gradient of the log-likelihood, and the Fisher information made invertible.
    fn derivatives(&self, strengths: &[f64]) -> (Vec<f64>, Matrix) {
        let count = strengths.len();
        let mut gradient = vec![0.0; count];
        let mut information = vec![vec![0.0; count]; count];
        for result in &self.results {
            let [a, b] = result.players;
            let lead = strengths[a] - strengths[b];
            let surplus = result.points - result.games * chance(lead);
            let weight = result.games * chance(lead) * chance(-lead);
            for (player, other, surplus) in [(a, b, surplus), (b, a, -surplus)] {
                if self.fixed[player].is_none() {
                    gradient[player] += surplus;
                    information[player][player] += weight;
                    if self.fixed[other].is_none() {
                        information[player][other] -= weight;
                    }
                }
            }
        }
        for (player, row) in information.iter_mut().enumerate() {
            if self.fixed[player].is_some() {
                row[player] = 1.0;
            }
            for &other in &self.floating[player] {
                row[other] += self.centring(player);
            }
        }
        (gradient, information)
    }

    /// Games tell only differences. Adding this to a floating group's information holds its mean
    /// still, and adds the same to its covariance.
    fn centring(&self, player: usize) -> f64 {
        match self.floating[player].len() {
            0 => 0.0,
            size => 1.0 / size as f64,
        }
    }
}

/// For each player, all those that games link it to, with itself.
fn groups(count: usize, results: &[HeadToHead]) -> Vec<Vec<usize>> {
    let mut labels: Vec<usize> = (0..count).collect();
    for result in results {
        let [kept, merged] = result.players.map(|player| labels[player]);
        for label in labels.iter_mut().filter(|label| **label == merged) {
            *label = kept;
        }
    }
    let group = |label: &usize| (0..count).filter(|&player| labels[player] == *label).collect();
    labels.iter().map(group).collect()
}

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no exchange of rows.
fn invert(mut matrix: Matrix) -> Matrix {
    for column in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[column]);
        let pivot = std::mem::replace(&mut pivot_row[column], 1.0);
        for entry in &mut pivot_row {
            *entry /= pivot;
        }
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[column]);
            for (entry, above) in row.iter_mut().zip(&pivot_row) {
                *entry -= factor * above;
            }
        }
        matrix[column] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::support::random::Random;

    fn fit(fixed: &[Option<f64>], results: &[HeadToHead]) -> Vec<Elo> {
        fit_ratings(fixed, results).unwrap().into_iter().flatten().collect()
    }

    #[test]
    fn one_fixed_opponent_gives_the_closed_form() {
        for anchor in [-10_000.0, 0.0, 1500.0, 10_000.0] {
            let ratings = fit(&[None, Some(anchor)], &[HeadToHead::new([1, 0], 5, 4, 11)]);
            // With the prior's draw, it has 13.5 points and its opponent 7.5.
            let margin = Z_95 * SCALE * f64::sqrt(1.0 / 13.5 + 1.0 / 7.5);
            assert!((ratings[0].estimate - anchor - 400.0 * f64::log10(13.5 / 7.5)).abs() < 0.01);
            assert!((ratings[0].interval[1] - ratings[0].estimate - margin).abs() < 0.01);
            assert!((ratings[1].interval[0] - anchor).abs() < 1e-9);
        }
    }

    #[test]
    fn clean_sweeps_are_finite_and_each_group_has_a_mean_of_zero() {
        let results = [HeadToHead::new([0, 1], 20, 0, 0), HeadToHead::new([3, 2], 0, 2, 0)];
        assert_eq!(fit_ratings(&[None; 5], &results).unwrap()[4], None);
        let ratings = fit(&[None; 5], &results);
        let half = 200.0 * f64::log10(21.0);
        for (rating, expected) in ratings.iter().zip([half, -half, 0.0, 0.0]) {
            assert!((rating.estimate - expected).abs() < 0.01, "{ratings:?}");
        }
        // Four games at even chances give the difference a variance of one.
        assert!((ratings[2].interval[1] - Z_95 * SCALE / 2.0).abs() < 0.01);
    }

    #[test]
    fn the_intervals_hold_the_true_ratings_nineteen_times_in_twenty() {
        let truth = [-350.0, -50.0, 100.0, 300.0];
        let mut rng = Random::seed_from_u64(1);
        let mut hits = 0;
        for _ in 0..250 {
            let results = [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3]].map(|[a, b]| {
                let odds = chance((truth[a] - truth[b]) / SCALE);
                let wins = (0..40).filter(|_| rng.random_bool(odds)).count() as u64;
                HeadToHead::new([a, b], wins, 0, 40 - wins)
            });
            for (rating, truth) in fit(&[None; 4], &results).iter().zip(truth) {
                hits += usize::from((rating.interval[0]..rating.interval[1]).contains(&truth));
            }
        }
        assert!((930..=975).contains(&hits), "{hits}");
    }

    #[test]
    fn nonsense_is_refused() {
        for players in [[0, 0], [0, 2]] {
            let result = fit_ratings(&[None; 2], &[HeadToHead::new(players, 1, 0, 0)]);
            assert_eq!(result, Err(RatingError::BadPlayers(players)));
        }
        assert!(fit_ratings(&[Some(f64::NAN)], &[]).is_err());
        assert_eq!(fit_ratings(&[None; 501], &[]), Err(RatingError::TooManyPlayers));
    }
}
