//! The tunable constants of the search.
//!
//! Depths are in hundredths of a ply, a move's policy cost is a hundred times the negative logarithm
//! of its probability, and margins are in the units of a score. Each line gives the value, any
//! rule's own value in brackets, the range that is safe, and the step by which the tuner tries it.
//! A name after `as` is the one that the tuner, its saved states and `FIVEFOLD_TUNE` use.

use super::tunable::params;

params! {
    /// Half the width of the first window around the last iteration's score.
    aspiration: 36, 5..=300, step 18;
    /// The depth that answering a four gives back, on top of being free.
    block_extension: 50, 0..=90, step 20;
    /// The depth that a quiet answer to a threat gives back.
    defence_extension: 48, 0..=90, step 22;
    /// The depth that a three gives back.
    attack_extension: 15, -50..=70, step 15;
    /// The depth that a four costs on top when it only puts off the answer to a threat.
    delay_reduction: 35, 0..=300, step 40;
    /// How far beyond the horizon the answers to an open three are still searched.
    threatened_horizon: 140, 0..=500, step 60;
    /// How much shallower than asked for a result in the table may be.
    table_slack: 48, 0..=200, step 35;

    /// A node this far above beta is cut off unsearched: a base, and more for each ply of depth.
    futility_base: 32, -60..=300, step 25;
    futility_per_ply: 60, 5..=200, step 16;
    /// Added to that margin while the opponent has a threat.
    futility_threatened: 230, 0..=600, step 70;
    /// The percentage of the value's rise since the mover's last turn that is taken off it.
    futility_improving: 28, -50..=100, step 20;
    /// A node this far below alpha only looks for a win by fours.
    razor_base: 220, 0..=800, step 80;
    razor_per_ply: 140, 10..=400, step 40;

    /// Hundredths of a move that a node tries: a base, and more for the depth and its square.
    moves_base: 250, 100..=900, step 70;
    moves_per_ply: 105, 0..=300, step 30;
    moves_per_square: 10, 0..=40, step 5;
    /// Hundredths of a move more for each hundred that the value has risen.
    moves_improving: 50, -100..=200, step 40;
    /// The greatest policy cost of a move that a node tries.
    policy_cost_base as "surprise_base": 370, 100..=900, step 60;
    policy_cost_per_ply as "surprise_per_ply": 72, 0..=200, step 20;

    /// A late move's reduction, per unit of ln(depth) x ln(move number).
    reduction_late: 60, 0..=200, step 22;
    /// The reduction for each hundred of policy cost above the free amount.
    reduction_policy_cost as "reduction_surprise": 54, 0..=200, step 20;
    reduction_free_policy_cost as "reduction_free_surprise": 200, -100..=500, step 60;
    /// More reduction where a cutoff is expected, and less on the principal variation.
    reduction_cut: 95, 0..=300, step 50;
    reduction_principal: 105, 0..=300, step 50;
    /// The depth that the later moves lose once one has passed alpha.
    reduction_raised_alpha: 55, 0..=300, step 50;
    /// The depth that a node loses if it expects a good move and the table has none.
    reduction_no_move: 55, 0..=300, step 40;

    /// What a move's record gains when it is best: a base, and more for each ply of depth.
    history_base: 4, 0..=60, step 4;
    history_per_ply: 8, 0..=60, step 4;
    /// The percentage of that record that is added to its logit.
    history_weight: 46, 0..=200, step 25;
    /// What the logit gains for the move that was last best at this ply, and after the same move.
    killer_bonus: 110, 0..=400, step 50;
    counter_bonus: 125, 0..=400, step 50;
    /// The same for the point that was last best for the opponent, a ply later.
    rival_bonus: 45, 0..=400, step 50;

    /// The most nodes for one search of fours at the horizon, and at the root.
    horizon_nodes: 35, 2..=200, step 20;
    root_four_nodes: 40_000, 0..=200_000, step 20_000;
}
