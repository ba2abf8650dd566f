//! What Python passes, as the core's types.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use fivefold::records::ReadOptions;
use fivefold::text::excerpt;
use fivefold::{Level, Limits, Rule, Size};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString};

use crate::errors::bad_input;

/// A year, beyond which a time is as good as none.
const LONGEST_SECONDS: f64 = 365.0 * 24.0 * 3600.0;

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(bad_input)
}

pub fn wrong_type(value: &Bound<'_, PyAny>, wanted: &str) -> PyErr {
    let shown = value.repr().map(|text| excerpt(&text.to_string()));
    PyTypeError::new_err(format!("{} is not {wanted}", shown.unwrap_or_default()))
}

/// The argument of this `name`, if it is in `range`.
pub fn within(name: &str, value: i128, range: RangeInclusive<u64>) -> PyResult<u64> {
    let number = u64::try_from(value).ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        bad_input(format!(
            "{name} must be from {} to {}, not {value}",
            range.start(),
            range.end()
        ))
    })
}

/// A name, or a Gomocup code.
#[derive(Clone, Copy, Default)]
pub struct RuleArgument(pub Rule);

impl FromPyObject<'_, '_> for RuleArgument {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        parse(&value.str()?.to_cow()?).map(Self)
    }
}

/// A number from 1 to 20, or a name.
#[derive(Clone, Copy, Default)]
pub struct LevelArgument(pub Level);

impl FromPyObject<'_, '_> for LevelArgument {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        parse(&value.str()?.to_cow()?).map(Self)
    }
}

/// `15`, `(20, 9)` or `"20x9"`.
#[derive(Clone, Copy, Default)]
pub struct SizeArgument(pub Size);

impl FromPyObject<'_, '_> for SizeArgument {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if value.is_exact_instance_of::<PyInt>()
            && let Ok(side) = value.extract()
            && let Ok(size) = Size::square(side)
        {
            return Ok(Self(size));
        }
        if !value.is_instance_of::<PyString>()
            && let Ok([width, height]) = value.extract::<[i64; 2]>()
        {
            return parse(&format!("{width}x{height}")).map(Self);
        }
        parse(&value.str()?.to_cow()?).map(Self)
    }
}

pub fn read_options(
    rule: Option<RuleArgument>,
    size: Option<SizeArgument>,
    encoding: Option<&str>,
) -> PyResult<ReadOptions> {
    let mut read_options = ReadOptions::default();
    read_options.rule = rule.map(|rule| rule.0);
    read_options.size = size.map(|size| size.0);
    read_options.encoding = encoding.map(parse).transpose()?;
    Ok(read_options)
}

/// The limits among a call's keywords, or `None` if it sets none.
pub fn limits(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Option<Limits>> {
    let mut limits = None;
    let mut increment = None;
    for (key, value) in keywords.into_iter().flatten() {
        let key: String = key.extract()?;
        // No time is kept back for a move's way through a pipe, since there is none.
        let others = limits.unwrap_or(Limits::infinite().move_overhead(Duration::ZERO));
        match key.as_str() {
            "time" | "clock" | "increment" | "nodes" | "depth" if value.is_none() => {}
            "time" => limits = Some(others.turn(seconds(&key, &value)?)),
            "clock" => limits = Some(others.clock(seconds(&key, &value)?)),
            "increment" => increment = Some(seconds(&key, &value)?),
            "nodes" => limits = Some(others.nodes(within(&key, value.extract()?, 1..=u64::MAX)?)),
            "depth" => limits = Some(others.depth(within(&key, value.extract()?, 1..=1000)? as u32)),
            _ => {
                let message =
                    format!("unexpected keyword '{key}': the limits are time, nodes, depth, clock and increment");
                return Err(PyTypeError::new_err(message));
            }
        }
    }
    match (limits, increment) {
        (Some(limits), Some(increment)) => Ok(Some(limits.increment(increment))),
        (None, Some(_)) => Err(bad_input("an increment needs a clock")),
        (limits, None) => Ok(limits),
    }
}

fn seconds(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Duration> {
    let seconds: f64 = value.extract()?;
    if seconds.is_nan() || seconds < 0.0 {
        return Err(bad_input(format!("{name} must be 0 seconds or more, not {seconds}")));
    }
    Ok(Duration::from_secs_f64(seconds.abs().min(LONGEST_SECONDS)))
}
