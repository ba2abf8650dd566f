//! Finding, grading and setting puzzles.
