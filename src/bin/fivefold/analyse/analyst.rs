//! Answering for one position, one game or one player.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::options::Options;
use super::outputs::Outputs;
use super::searcher::Searcher;
use super::{lines, review, summary};
use crate::messages::{state, tell};
use crate::source::{Search, Style, Subject};
use fivefold::advice::{self, Advisor, Wording};
use fivefold::diagram::{Diagram, chart};
use fivefold::opening::OpeningRule;
use fivefold::pupil::{Pupil, PupilGame, Summary, SummaryPage};
use fivefold::review::{Review, ReviewedMove};
use fivefold::{Engine, Level, Limits, Report, Request, Weights, map_in_order};

pub struct Analyst<'a> {
    pub options: &'a Options,
    pub weights: Weights,
    pub searcher: &'a Searcher,
    pub outputs: Mutex<Outputs>,
    pub halt: &'a AtomicBool,
}

impl Analyst<'_> {
    pub fn outputs(&self) -> MutexGuard<'_, Outputs> {
        self.outputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prints the answer for each position or game.
    pub fn answer_all(&self) -> Result<()> {
        let Options {
            source, concurrency, ..
        } = self.options;
        let answer = |engine: &mut Engine, mut subject| self.answer(engine, &mut subject);
        let concurrency = concurrency.unwrap_or(1).into();
        source.answer_at_once(self.halt, self.options.style(), concurrency, || self.engine(), answer)
    }

    /// Reviews the `pupil`'s games, and saves and prints their summary. The `warnings` are those of reading them.
    pub fn sum_up(&self, pupil: &Pupil, warnings: &[String]) -> Result<()> {
        let mut summary = Summary::new(pupil);
        let games = pupil.games.iter().take_while(|_| !self.halt.load(Relaxed));
        let work = |engine: &mut Engine, game| (game, self.review_for_summary(engine, game));
        let bar = ProgressBar::new(pupil.games.len() as u64);
        map_in_order(
            fivefold::threads(self.options.concurrency),
            games,
            || self.engine(),
            work,
            |reviews| {
                for (game, review) in reviews {
                    let review = review.with_context(|| game.place.clone())?;
                    if review.jobs_left() == 0 {
                        summary.add(game, &review);
                    }
                    bar.inc(1);
                }
                anyhow::Ok(())
            },
        )?;
        bar.finish_and_clear();

        let mut fields = summary::to_json(&summary, warnings);
        let (done, all) = (summary.games().len(), pupil.games.len());
        if done < all {
            fields["interrupted"] = json!(true);
            tell(&format!(
                "The summary was interrupted: it has {done} of the {all} games."
            ));
            for note in self.outputs().drop_pictures() {
                tell(&note);
            }
        }
        let rows = self.options.source.rows;
        self.outputs()
            .save_pages(|| SummaryPage::new(&summary, warnings, rows).html());
        let text = match self.options.style() {
            Style::Json => fields.to_string(),
            _ => summary::to_text(&summary, rows),
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    fn engine(&self) -> Engine {
        let engine = Engine::new(Level::Max).threads(self.options.threads.into());
        engine.weights(self.weights.clone())
    }

    fn answer(&self, engine: &mut Engine, subject: &mut Subject) -> Result<String> {
        let chooses_moves = subject.search.only.is_some() || subject.search.lines.is_some();
        ensure!(
            !chooses_moves || !self.options.game && self.options.stage.opening.is_none(),
            "'only' and 'lines' cannot go with --game or --opening"
        );
        self.outputs().check(&subject.tree)?;
        subject.notes.extend(self.searcher.note_on(&subject.game));
        // An answer must not depend on the ones before it.
        engine.clear_hash();
        let (mut fields, text) = if self.options.game {
            self.review(engine, subject)?
        } else if let Some(rule) = self.options.stage.opening {
            self.advise(engine, subject, rule)?
        } else {
            self.analyse(engine, subject)?
        };
        if self.halt.load(Relaxed) {
            fields["interrupted"] = json!(true);
        }
        Ok(match self.options.style() {
            Style::Json => subject.json(fields),
            Style::OneLine if text.is_empty() => state(&subject.game),
            Style::OneLine => text,
            Style::Page => subject.page(Diagram::new(&subject.game), &text),
        })
    }

    /// The best lines, as JSON and as text.
    fn analyse(&self, engine: &mut Engine, subject: &mut Subject) -> Result<(Value, String)> {
        let mut report = None;
        if subject.game.outcome().is_none() {
            let limits = self.options.limits(&subject.search);
            let request = Request::new(&subject.game, &limits).stop_on(self.halt);
            let request = self.options.choose_moves(request, &subject.search)?;
            let mut found = self.searcher.search(engine, &request)?;
            let names_moves = subject.search.only.is_some() || !self.options.only.is_empty();
            if names_moves && found.score().value().is_some() && found.refuted.contains(&found.best()) {
                let mut game = subject.game.clone();
                game.play(found.best())?;
                let request = Request::new(&game, &limits).stop_on(self.halt);
                found = found.with_refutation(&self.searcher.search(engine, &request)?);
            }
            report = Some(found);
        }
        self.save_lines(subject, report.as_ref());
        let text = match &report {
            Some(report) if self.options.style() == Style::OneLine => lines::one_line(report, &[]),
            Some(report) => lines::table(report, &[]),
            None => String::new(),
        };
        Ok((lines::to_json(report.as_ref()), text))
    }

    /// The advice under an opening rule, as JSON and as text. After four stones the fifth moves are its lines.
    fn advise(&self, engine: &mut Engine, subject: &mut Subject, rule: OpeningRule) -> Result<(Value, String)> {
        let opening = self.options.stage.reach(rule, &mut subject.game, &mut subject.notes)?;
        let mut advisor = Advisor::new(&opening);
        let start = Instant::now();
        self.searcher
            .advise(engine, &mut advisor, &self.options.limits(&subject.search), self.halt)?;
        let advice = advisor.advice();
        let wording = Wording { rule, advice: &advice };
        let report = advice.report(start.elapsed());
        self.save_lines(subject, report.as_ref());
        self.outputs().save_pages(|| advice::page(wording, subject.rows));

        let mut fields = lines::to_json(report.as_ref());
        fields["nodes"] = json!(advice.nodes);
        fields["opening"] = crate::advice::to_json(rule, &advice);
        let mut unsettled = Vec::new();
        for (index, fifth) in advice.own_row().iter().flat_map(|row| &row.fifths).enumerate() {
            fields["lines"][index]["settled"] = json!(fifth.is_settled);
            unsettled.extend((!fifth.is_settled).then(|| fifth.point()));
        }
        let (plan, remarks) = (wording.plan_in_short(), wording.remarks());
        let text = match (&report, self.options.style()) {
            (Some(report), Style::OneLine) => {
                format!("{}; {plan}. {}", lines::one_line(report, &unsettled), remarks.join(" "))
            }
            (None, Style::OneLine) => format!("{plan}. {}", remarks.join(" ")),
            (Some(report), _) => [lines::table(report, &unsettled), wording.plan(), remarks.join("\n")].join("\n\n"),
            (None, _) => wording.text(),
        };
        Ok((fields, text))
    }

    /// Writes the records and the pictures of `--save`.
    fn save_lines(&self, subject: &mut Subject, report: Option<&Report>) {
        if self.halt.load(Relaxed) {
            subject.notes.push("The search was interrupted.".into());
        }
        if let Some(report) = report {
            lines::annotate(subject, report);
        }
        let picture = || lines::diagram(&subject.game, report).svg();
        let notes = self.outputs().save(&subject.tree, picture);
        subject.notes.extend(notes);
    }

    /// The review, as JSON and as text.
    fn review(&self, engine: &mut Engine, subject: &mut Subject) -> Result<(Value, String)> {
        let mut review = Review::of_record(&subject.tree, &subject.game);
        if let Some(first) = self.options.from_move.map(usize::from) {
            let count = subject.game.moves().len();
            ensure!(first <= count, "--from-move {first}: the game has {count} moves");
            review = review.from_move(first);
        }
        let bar = match self.options.concurrency {
            Some(2..) => ProgressBar::hidden(),
            _ => ProgressBar::new(review.jobs_left() as u64),
        };
        self.finish(&mut review, engine, &self.options.limits(&subject.search), &bar)?;
        if review.jobs_left() > 0 {
            subject.notes.push(review::interruption(&review));
            subject.notes.extend(self.outputs().drop_pictures());
        }
        self.outputs().save_pages(|| review::to_html(&review, subject));
        review.annotate(&mut subject.tree, &subject.path, ToString::to_string);
        let chances: Vec<_> = review.moves().iter().map(ReviewedMove::black_chance).collect();
        let notes = self.outputs().save(&subject.tree, || chart(&chances));
        subject.notes.extend(notes);
        Ok((review::to_json(&review), review::to_text(&review)))
    }

    fn review_for_summary(&self, engine: &mut Engine, game: &PupilGame) -> Result<Review> {
        let first = self.options.from_move.unwrap_or(1).into();
        let mut review = Review::of_record(&game.tree, &game.game).from_move(first);
        let limits = self.options.limits(&Search::default());
        engine.clear_hash();
        self.finish(&mut review, engine, &limits, &ProgressBar::hidden())?;
        Ok(review)
    }

    /// Does the review's jobs, unless it is interrupted.
    fn finish(&self, review: &mut Review, engine: &mut Engine, limits: &Limits, bar: &ProgressBar) -> Result<()> {
        while let Some(request) = review.next_request(limits) {
            let report = self.searcher.search(engine, &request.stop_on(self.halt))?;
            // A search that was cut short would misjudge its move.
            if self.halt.load(Relaxed) {
                break;
            }
            review.accept(report);
            bar.set_position(review.moves().len() as u64);
        }
        bar.finish_and_clear();
        Ok(())
    }
}
