//! The core's answers, as the dataclasses of `fivefold/_results.py`.

use fivefold::review::{LostWin, Review, ReviewedMove};
use fivefold::{Foul, FoulKind, Pv, Report, Score};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::point::{PyPoint, wrap};

pub type Object<'py> = Bound<'py, PyAny>;

/// An instance of the dataclass of this name, from its fields in order.
pub fn make<'py>(py: Python<'py>, name: &str, fields: impl PyCallArgs<'py>) -> PyResult<Object<'py>> {
    class(py, name)?.call1(fields)
}

pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    py.import("fivefold._results")?.getattr(name)
}

pub fn foul<'py>(py: Python<'py>, foul: &Foul) -> PyResult<Object<'py>> {
    let kind = match foul.kind() {
        FoulKind::Overline => "overline",
        FoulKind::DoubleFour => "double-four",
        FoulKind::DoubleThree => "double-three",
    };
    let lines: Vec<_> = foul.lines().iter().map(|line| wrap(line)).collect();
    make(py, "Foul", (kind, lines, foul.to_string()))
}

pub fn score(py: Python<'_>, score: Score) -> PyResult<Object<'_>> {
    let fields = (score.win_chance(), score.value(), score.forced_in(), score.to_string());
    make(py, "Score", fields)
}

fn line<'py>(py: Python<'py>, line: &Pv) -> PyResult<Object<'py>> {
    make(
        py,
        "Line",
        (wrap(&line.moves), score(py, line.score)?, line.draw_chance()),
    )
}

pub fn report<'py>(py: Python<'py>, report: &Report) -> PyResult<Object<'py>> {
    let lines: Vec<_> = report.lines.iter().map(|pv| line(py, pv)).collect::<PyResult<_>>()?;
    make(
        py,
        "Report",
        (lines, report.depth, report.nodes, report.elapsed.as_secs_f64()),
    )
}

pub fn reviewed_move<'py>(py: Python<'py>, review: &Review, reviewed: &ReviewedMove) -> PyResult<Object<'py>> {
    let lost_win = reviewed.lost_win.map(|how| match how {
        LostWin::ThrownAway => "thrown-away",
        LostWin::Missed => "missed",
    });
    let fields = (
        reviewed.number,
        reviewed.color.name(),
        PyPoint(reviewed.played),
        score(py, reviewed.score)?,
        PyPoint(reviewed.best),
        score(py, reviewed.best_score)?,
        wrap(&reviewed.better_line),
        reviewed.is_mistake(),
        lost_win,
        reviewed.to_string(),
    );
    let more = PyDict::new(py);
    more.set_item("is_in_opening", reviewed.is_in_opening)?;
    if let Some(mistake) = &reviewed.mistake {
        more.set_item("reason", mistake.reason.name())?;
        more.set_item("grade", mistake.grade.name())?;
        more.set_item("words", reviewed.reason_in_words())?;
        more.set_item("stones", wrap(&mistake.stones))?;
        more.set_item("cause", mistake.cause.as_ref().map(|cause| cause.kind.name()))?;
        more.set_item("loses", mistake.loses)?;
        more.set_item("punishment", wrap(&mistake.punishment))?;
        more.set_item("is_worst", review.worst_of(reviewed.color) == Some(reviewed))?;
    }
    class(py, "ReviewedMove")?.call(fields, Some(&more))
}
