//! A game with its variations, notes and details.

use std::path::{PathBuf, absolute};

use fivefold::files::Document;
use fivefold::records::{Format, ReadOptions, Reader, ResultKeeper, SetUp, Warning, Writer};
use fivefold::text::excerpt;
use fivefold::{Color, Game, GameTree, Outcome, Rule, Size};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyType};

use crate::arguments::{RuleArgument, SizeArgument, parse, read_options, within};
use crate::errors::{OrRaise, RecordError, bad_input, warn};
use crate::game::PyGame;
use crate::game_state::first_mover;
use crate::node::PyNode;
use crate::results::Object;

/// A game with its variations, comments and details, as a file holds it. `Record(game)` begins one.
#[pyclass(name = "Record", module = "fivefold")]
pub struct PyRecord {
    pub tree: GameTree,
    /// The file that it was opened from or last saved to.
    document: Option<Document>,
    result: ResultKeeper,
}

impl From<GameTree> for PyRecord {
    fn from(tree: GameTree) -> Self {
        Self {
            tree,
            document: None,
            result: ResultKeeper::default(),
        }
    }
}

impl PyRecord {
    /// Changes the lines, and with them a result that no longer holds.
    pub fn edit_lines<T>(&mut self, edit: impl FnOnce(&mut GameTree) -> T) -> PyResult<T> {
        self.result.before_edit(&self.tree);
        let answer = edit(&mut self.tree);
        if let Some(result) = self.result.after_edit(&self.tree) {
            self.tree.set_detail("RE", &result).or_raise()?;
        }
        Ok(answer)
    }
}

#[pymethods]
impl PyRecord {
    #[new]
    #[pyo3(signature = (game=None))]
    fn new(game: Option<PyGame>) -> PyResult<Self> {
        let game = game.map_or_else(|| Game::new(Rule::default(), Size::default()), |game| game.0);
        Ok(tree_of(&game)?.into())
    }

    /// The game of this `index`, from zero, in a file of any format.
    #[staticmethod]
    #[pyo3(signature = (path, index=0, *, rule=None, size=None, encoding=None))]
    fn open(
        py: Python<'_>,
        path: PathBuf,
        index: i128,
        rule: Option<RuleArgument>,
        size: Option<SizeArgument>,
        encoding: Option<&str>,
    ) -> PyResult<Self> {
        let read_options = read_options(rule, size, encoding)?;
        let index = within("index", index, 0..=u32::MAX.into())? as usize;
        // A script may change its folder before it saves.
        let path = absolute(path)?;
        let (document, tree) = py.detach(|| Document::open(&path, read_options, index)).or_raise()?;
        warn_if_cut_short(py, &tree)?;
        Ok(Self {
            document: Some(document),
            ..tree.into()
        })
    }

    /// The first game in the bytes of a file, or in text: moves as people paste them, or SGF.
    #[staticmethod]
    #[pyo3(signature = (data, *, rule=None, size=None, encoding=None))]
    fn parse(
        data: &Object<'_>,
        rule: Option<RuleArgument>,
        size: Option<SizeArgument>,
        encoding: Option<&str>,
    ) -> PyResult<Self> {
        let read_options = read_options(rule, size, encoding)?;
        let reader = if data.is_instance_of::<PyString>() {
            Reader::typed(&data.extract::<String>()?, read_options)
        } else {
            Reader::new(data.cast::<PyBytes>()?.as_bytes(), "", read_options)
        };
        let tree = reader.and_then(|reader| reader.pick(0)).or_raise()?.tree;
        warn_if_cut_short(data.py(), &tree)?;
        Ok(tree.into())
    }

    /// Saves it in the format that `path` ends in, or else back to its own file.
    ///
    /// It replaces another file only with `overwrite`, and never one that has changed since it was opened.
    /// A warning of what the format leaves out comes before anything is written.
    #[pyo3(signature = (path=None, *, overwrite=false, encoding=None))]
    fn save(&mut self, py: Python<'_>, path: Option<PathBuf>, overwrite: bool, encoding: Option<&str>) -> PyResult<()> {
        let document = match (&self.document, path.map(absolute).transpose()?) {
            (Some(own), None) => own.clone(),
            (Some(own), Some(path)) if own.is_at(&path) => own.clone(),
            (_, Some(path)) if overwrite => Document::replacing(&path).or_raise()?,
            (_, Some(path)) => Document::new(&path).or_raise()?,
            (None, None) => return Err(bad_input("this record has no file yet: give a path")),
        };
        let mut document = document.with_encoding(encoding.map(parse).transpose()?);
        warn(py, py.detach(|| document.check(&self.tree)).or_raise()?)?;
        py.detach(|| document.save(&self.tree)).or_raise()?;
        self.document = Some(document);
        Ok(())
    }

    /// The contents of a file of this format: "sgf", "psq", "lib", "pos", "sav" or "txt".
    #[pyo3(signature = (format="sgf", *, encoding=None))]
    fn to_bytes(&self, py: Python<'_>, format: &str, encoding: Option<&str>) -> PyResult<Vec<u8>> {
        let named = Format::of_name(&format!("record.{format}"));
        let named = named.ok_or_else(|| bad_input(format!("'{}' is not a format such as sgf", excerpt(format))))?;
        let mut writer = Writer::new(named).encoding(read_options(None, None, encoding)?.encoding);
        writer.add(&self.tree).or_raise()?;
        let written = writer.finish().or_raise()?;
        warn(py, written.warnings)?;
        Ok(written.bytes)
    }

    /// The game at the end of the main line, or after that number of its `moves`.
    #[pyo3(signature = (moves=None))]
    pub fn game(&self, py: Python<'_>, moves: Option<i128>) -> PyResult<PyGame> {
        let replay = match moves {
            Some(moves) => self
                .tree
                .replay_moves(within("moves", moves, 0..=u32::MAX.into())? as usize),
            None => self.tree.replay_main_line(),
        };
        let replay = replay.or_raise()?;
        warn(py, replay.warnings())?;
        Ok(PyGame(replay.into_game()))
    }

    /// The position before any move.
    #[getter]
    fn root(this: &Bound<'_, Self>) -> PyNode {
        PyNode::new(this, GameTree::ROOT)
    }

    /// The root, its first child, and so on.
    #[getter]
    fn main_line(this: &Bound<'_, Self>) -> PyResult<Vec<PyNode>> {
        Ok(this
            .try_borrow()?
            .tree
            .main_line()
            .map(|id| PyNode::new(this, id))
            .collect())
    }

    /// The rule that the record states, if any.
    #[getter]
    fn rule(&self) -> Option<String> {
        self.tree.rule.map(|rule| rule.to_string())
    }

    /// The width and the height of the board.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.tree.size.width(), self.tree.size.height())
    }

    /// Black's name.
    #[getter]
    fn black(&self) -> Option<String> {
        self.tree.player(Color::Black)
    }

    #[setter]
    fn set_black(&mut self, name: Option<&str>) -> PyResult<()> {
        self.set_detail("PB", name)
    }

    /// White's name.
    #[getter]
    fn white(&self) -> Option<String> {
        self.tree.player(Color::White)
    }

    #[setter]
    fn set_white(&mut self, name: Option<&str>) -> PyResult<()> {
        self.set_detail("PW", name)
    }

    /// The tournament or league.
    #[getter]
    fn event(&self) -> Option<String> {
        self.tree.event()
    }

    #[setter]
    fn set_event(&mut self, name: Option<&str>) -> PyResult<()> {
        self.set_detail("EV", name)
    }

    /// When it was played, as in "2024-03-09".
    #[getter]
    fn date(&self) -> Option<String> {
        self.tree.date()
    }

    #[setter]
    fn set_date(&mut self, date: Option<&str>) -> PyResult<()> {
        self.set_detail("DT", date)
    }

    /// The result that the record states, or else that its main line ends in. An edit that leaves the stated
    /// result without its game replaces it.
    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        let shown = || self.tree.replay_main_line().ok()?.game().outcome();
        self.tree.outcome().or_else(shown).map(Outcome::name)
    }

    /// Any detail by its name in SGF, such as "RO" for the round.
    fn detail(&self, name: &str) -> Option<String> {
        self.tree.detail(name)
    }

    /// Replaces a detail, or with None removes it.
    fn set_detail(&mut self, name: &str, value: Option<&str>) -> PyResult<()> {
        self.tree.set_detail(name, value.unwrap_or_default()).or_raise()
    }

    fn __str__(&self) -> String {
        self.tree.to_sgf()
    }

    fn __repr__(&self) -> String {
        let heading = self.tree.heading();
        let [black, white] = heading.names().unwrap_or(["?"; 2]).map(excerpt);
        format!("<Record {black} - {white}, {} moves>", heading.moves)
    }

    fn _repr_svg_(&self) -> Option<String> {
        let replay = self.tree.replay_main_line().ok()?;
        Some(fivefold::diagram::Diagram::new(replay.game()).numbered_from(1).svg())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (), Vec<u8>)> {
        Ok((py.get_type::<Self>(), (), Format::Sgf.write(&self.tree).or_raise()?))
    }

    fn __setstate__(&mut self, state: &[u8]) -> PyResult<()> {
        let picked = Reader::new(state, "", ReadOptions::default()).and_then(|reader| reader.pick(0));
        *self = picked.or_raise()?.tree.into();
        Ok(())
    }
}

/// A record's other warnings wait until its `game` is asked for. This one cannot, since a script that only walks the
/// tree would never learn that lines are missing.
pub fn warn_if_cut_short(py: Python<'_>, tree: &GameTree) -> PyResult<()> {
    warn(
        py,
        tree.warnings().iter().filter(|&warning| *warning == Warning::CutShort),
    )
}

/// A tree of one line: the game's set-up, its moves, and its result if it has one.
pub fn tree_of(game: &Game) -> PyResult<GameTree> {
    if game.neutral_stones().next().is_some() {
        return Err(RecordError::new_err("a record cannot hold neutral stones"));
    }
    let mut tree = GameTree::new(Some(game.rule()), game.size());
    if let Some(set_up) = SetUp::at_start_of(game) {
        let read_options = read_options(Some(RuleArgument(game.rule())), Some(SizeArgument(game.size())), None)?;
        tree = GameTree::from_text(&set_up.to_string(), read_options).or_raise()?;
    }
    let start = tree.main_line().last().unwrap_or(GameTree::ROOT);
    tree.extend(start, first_mover(game), game.moves().iter().copied().map(Some));
    tree.put_outcome(game.outcome());
    Ok(tree)
}
