//! What a collection of games says about a position.
