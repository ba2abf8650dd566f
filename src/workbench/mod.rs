//! What a player does with the engine and the records. Every front end shares it.

#[doc(hidden)]
pub mod advice;
#[doc(hidden)]
pub mod book;
pub mod deepen;
#[cfg(feature = "drill")]
#[doc(hidden)]
pub mod drill;
pub mod explore;
pub mod play;
#[doc(hidden)]
pub mod pupil;
pub mod puzzles;
pub mod review;
#[doc(hidden)]
pub mod study;
