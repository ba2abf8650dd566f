//! The native module `fivefold._core`. It only converts: the rules, the search and the formats are the core's.
//!
//! The comments on what Python sees are its docstrings, and `fivefold/_core.pyi` has their types.

#![allow(clippy::needless_pass_by_value, reason = "arguments from Python arrive owned")]
#![allow(clippy::trivially_copy_pass_by_ref, reason = "Python only lends its objects")]
#![allow(clippy::doc_markdown, reason = "docstrings are plain text")]

mod arguments;
mod errors;
mod point;
mod point_lists;
mod results;
mod turns;
mod waiting;

mod arrays;
mod game;
mod game_state;

mod collections;
mod node;
mod proof;
mod record;

mod database;
mod engine;
mod evaluations;
mod explorer;
mod rating;
mod serve;

#[pyo3::pymodule(name = "_core", gil_used = true)]
mod native {
    #[pymodule_export]
    use crate::{
        collections::{read_records, write_records},
        database::PyDatabase,
        engine::PyEngine,
        explorer::PyExplorer,
        game::PyGame,
        node::PyNode,
        point::PyPoint,
        proof::PyProof,
        rating::{book, fit_ratings, generate},
        record::PyRecord,
        serve::serve,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
