//! The tunable constants of the search.
//!
//! Depths are in hundredths of a ply, surprise is a hundred times the negative logarithm of a
//! move's probability, and margins are in the units of a score. A build with the feature `tune`
//! reads other values from the environment, as in `FIVEFOLD_TUNE=futility_base=40,razor_base=90`.

macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $(
            $(#[$doc])*
            #[cfg(not(feature = "tune"))]
            pub const fn $name() -> i32 {
                $value
            }

            $(#[$doc])*
            #[cfg(feature = "tune")]
            pub fn $name() -> i32 {
                static VALUE: std::sync::OnceLock<i32> = std::sync::OnceLock::new();
                *VALUE.get_or_init(|| tuned(stringify!($name)).unwrap_or($value))
            }
        )*

        #[cfg(feature = "tune")]
        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

params! {
    /// Half the width of the first window around the last iteration's score.
    aspiration = 40;
    /// The depth that answering a four gives back, on top of being free.
    block_extension = 22;
    /// The depth that a quiet answer to a threat gives back.
    defence_extension = 35;
    /// How far beyond the horizon the answers to an open three are still searched.
    threatened_horizon = 120;
    /// How much shallower than asked for a result in the table may be.
    table_slack = 40;

    /// A node this far above beta is cut off unsearched: a base, and more for each ply of depth.
    futility_base = 18;
    futility_per_ply = 58;
    /// Added to that margin while the opponent has a threat.
    futility_threatened = 180;
    /// A node this far below alpha only looks for a win by fours.
    razor_base = 230;
    razor_per_ply = 118;

    /// Hundredths of a move that a node tries: a base, and more for the depth and its square.
    moves_base = 220;
    moves_per_ply = 80;
    moves_per_square = 6;
    /// The most surprising move that a node tries.
    surprise_base = 320;
    surprise_per_ply = 55;

    /// A late move's reduction, per unit of ln(depth) x ln(move number).
    reduction_late = 60;
    /// The reduction for each hundred of surprise above the free amount.
    reduction_surprise = 60;
    reduction_free_surprise = 150;
    /// More reduction where a cutoff is expected, and less on the principal variation.
    reduction_cut = 60;
    reduction_principal = 98;

    /// What a move's record gains when it is best: a base, and more for each ply of depth.
    history_base = 4;
    history_per_ply = 8;
    /// The percentage of that record that is added to its logit.
    history_weight = 65;
    /// What the logit gains for the move that was last best at this ply, and after the same move.
    killer_bonus = 100;
    counter_bonus = 110;
    /// The same for the point that was last best for the opponent, a ply later.
    rival_bonus = 70;

    /// The most nodes for one search of fours at the horizon, and at the root.
    horizon_nodes = 40;
    root_four_nodes = 40_000;
}

#[cfg(feature = "tune")]
fn tuned(wanted: &str) -> Option<i32> {
    let settings = std::env::var("FIVEFOLD_TUNE").ok()?;
    let mut found = None;
    for setting in settings.split_terminator(',') {
        let pair = setting.split_once('=').filter(|(name, _)| NAMES.contains(name));
        let Some((name, Ok(value))) = pair.map(|(name, value)| (name, value.parse())) else {
            // Carrying on would measure something other than what was asked for.
            eprintln!("FIVEFOLD_TUNE: '{setting}' is not NAME=NUMBER with a name from {NAMES:?}");
            std::process::exit(2);
        };
        found = found.or((name == wanted).then_some(value));
    }
    found
}
