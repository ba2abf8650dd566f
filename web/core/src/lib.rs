//! The public core as classes for the app's worker. Each gives a view that the page draws as it is.
//!
//! Points, rules and levels cross as their names. Whatever the user is to read crosses as a [`message::Message`],
//! which the page puts into words.

mod advice;
mod board;
mod causes;
mod coach;
mod drill;
mod engine;
mod explorer;
mod fault;
mod message;
mod notation;
mod play;
mod puzzles;
mod review;
mod saving;
mod source;
mod study;
mod wording;
