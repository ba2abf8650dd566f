//! The result of a match as text.

use std::fmt;

use super::verdict;
use fivefold::arena::{Elo, Match, Sprt, Standing, Standings, Tally};

/// The state of the match in a few words.
pub fn brief(standings: &Standings, sprt: Option<Sprt>) -> String {
    if standings.engines().len() > 2 {
        let points = |engine: &Standing| engine.total.points().to_string();
        return standings.engines().iter().map(points).collect::<Vec<_>>().join(" : ");
    }
    let tally = standings.tally(0, 1);
    match sprt {
        Some(sprt) => format!("{}, LLR {:.2}", score(tally), sprt.ratio(tally.pairs)),
        None => score(tally),
    }
}

fn score(tally: Tally) -> String {
    let percent = 100.0 * tally.score();
    let games = format!("+{} ={} -{}, {percent:.1}%", tally.wins, tally.draws, tally.losses);
    match tally.pairs.elo() {
        Some(elo) => format!("{games}, Elo {:+.0} {}", elo.estimate, interval(elo)),
        None => games,
    }
}

fn interval(elo: Elo) -> String {
    format!("[{:+.0}, {:+.0}]", elo.interval[0], elo.interval[1])
}

pub struct Report<'a> {
    tournament: &'a Match,
    names: Vec<&'a str>,
    standings: &'a Standings,
    sprt: Option<Sprt>,
}

impl<'a> Report<'a> {
    pub fn new(tournament: &'a Match) -> Self {
        Self {
            tournament,
            names: tournament.engines().iter().map(|engine| engine.name.as_str()).collect(),
            standings: tournament.standings(),
            sprt: tournament.settings().sprt,
        }
    }

    pub fn warning(&self) -> Option<String> {
        let (same, all) = self.same_color_pairs();
        if 2 * same <= all {
            return None;
        }
        Some(format!(
            "the same colour won both games in {same} of {all} pairs; such openings tell nothing"
        ))
    }

    /// In how many pairs one colour won both games, and how many pairs there are.
    fn same_color_pairs(&self) -> (u64, u64) {
        let mut same = 0;
        let mut all = 0;
        for &[a, b] in self.standings.pairings() {
            let tally = self.standings.tally(a, b);
            same += tally.same_color_pairs;
            all += tally.pairs.count();
        }
        (same, all)
    }

    fn cross_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = |engine: usize| self.standings.engines()[engine].total.points();
        let mut order: Vec<usize> = (0..self.names.len()).collect();
        order.sort_by(|&a, &b| points(b).total_cmp(&points(a)));
        let ratings = self.standings.ratings();
        let width = self.names.iter().map(|name| name.chars().count()).max().unwrap_or(0);

        write!(f, "   {:width$} {:>7}", "", "points")?;
        for rank in 1..=order.len() {
            write!(f, " {rank:>6}")?;
        }
        writeln!(f, " {:>7}", "rating")?;
        for (rank, &engine) in (1..).zip(&order) {
            write!(f, "{rank:>2} {:width$} {:>7.1}", self.names[engine], points(engine))?;
            for &other in &order {
                match self.standings.tally(engine, other) {
                    tally if tally.games() == 0 => write!(f, " {:>6}", "-")?,
                    tally => write!(f, " {:>6.1}", tally.points())?,
                }
            }
            match ratings[engine] {
                Some(rating) => writeln!(f, " {:>+7} {}", rating.estimate.round() as i64, interval(rating))?,
                None => writeln!(f, " {:>7}", "-")?,
            }
        }
        writeln!(f)
    }

    fn sequential_test(&self, sprt: Sprt, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.standings.tally(0, 1).pairs;
        let [elo0, elo1] = sprt.elos();
        let [lower, upper] = sprt.bounds();
        let ratio = sprt.ratio(pairs);
        write!(f, "SPRT {elo0},{elo1}: LLR {ratio:.2} ({lower:.2}, {upper:.2}), ")?;
        match sprt.verdict(pairs) {
            Some(hypothesis) => writeln!(f, "{hypothesis} accepted"),
            None => writeln!(f, "undecided"),
        }
    }

    fn efforts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let engines = || self.names.iter().zip(self.standings.engines());
        let mut peaks = Vec::new();
        for (name, standing) in engines() {
            if let Some(bytes) = standing.peak_memory {
                peaks.push(format!("{name} {} MiB", bytes.div_ceil(1 << 20)));
            }
        }
        if !peaks.is_empty() {
            writeln!(f, "Peak memory: {}", peaks.join(", "))?;
        }
        for (name, standing) in engines() {
            let ms = 1000.0 * standing.time_per_move().as_secs_f64();
            writeln!(f, "{name}: {ms:.0} ms a move, forfeits: {}", forfeits(standing))?;
        }
        Ok(())
    }
}

fn forfeits(standing: &Standing) -> String {
    let forfeits = &standing.forfeits;
    if forfeits.is_empty() {
        return "none".into();
    }
    let kinds: Vec<_> = forfeits.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    kinds.join(", ")
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.names.len() > 2 {
            self.cross_table(f)?;
        }
        for &[a, b] in self.standings.pairings() {
            let tally = self.standings.tally(a, b);
            write!(f, "{} against {}: ", self.names[a], self.names[b])?;
            writeln!(f, "{}, pairs {:?}", score(tally), tally.pairs.0)?;
            if tally.repeated_pairs() > 0 {
                writeln!(
                    f,
                    "Pairs that repeat another, and are left out of the Elo: {}",
                    tally.repeated_pairs()
                )?;
            }
        }
        if let Some(sprt) = self.sprt {
            self.sequential_test(sprt, f)?;
        }
        let (same, all) = self.same_color_pairs();
        writeln!(f, "The same colour won both games in {same} of {all} pairs")?;
        let engines = self.standings.engines().iter();
        let adjudicated = engines.map(|engine| engine.total.adjudicated).sum::<u64>() / 2;
        let settings = self.tournament.settings();
        if settings.adjudicate_win.is_some() || settings.adjudicate_draw.is_some() {
            writeln!(f, "Adjudicated: {adjudicated} of {} games", self.standings.games())?;
        }
        self.efforts(f)?;
        writeln!(f, "{}", verdict::of(self.tournament))
    }
}
