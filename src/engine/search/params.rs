//! The tunable constants of the search.
//!
//! Depths are in hundredths of a ply, a move's policy cost is a hundred times the negative logarithm
//! of its probability, and margins are in the units of a score. Each line gives the value, any
//! rule's own value in brackets, the range that is safe, and the step by which the tuner tries it.

use super::tunable::params;

params! {
    /// The depth that each iteration adds. Much of a smaller step would only repeat the last.
    iteration: 150, 100..=300, step 40;
    /// Half the width of the first window around the last iteration's score.
    aspiration: 41, 5..=300, step 18;
    /// The depth that answering a four gives back, on top of being free.
    block_extension: 39, 0..=90, step 20;
    /// The depth that a quiet answer to a threat gives back.
    defence_extension: 48, 0..=90, step 22;
    /// The depth that a three gives back.
    attack_extension: 38, -50..=70, step 15;
    /// The depth that a four gives back if it also makes a closed three.
    building_extension: 54, 0..=80, step 15;
    /// The depth that a four costs on top when it only puts off the answer to a threat.
    delay_reduction: 25, 0..=300, step 40;
    /// The depth that a quiet move or a bare four costs on top when it answers no threat.
    idle_reduction: 24, 0..=100, step 18;
    /// The depth that the table's move gives back.
    table_move_extension: 12, 0..=30, step 18;
    /// A node with no more depth than this is a leaf, unless it faces an open three.
    horizon: 55, 0..=95, step 35;
    /// How far beyond a depth of zero the answers to an open three are still searched.
    threatened_horizon: 144, 0..=500, step 60;
    /// How much shallower than asked for a result in the table may be.
    table_slack: 103, 0..=200, step 35;
    /// How much less of that a result gets that reaches beta, and how much more one that does not.
    table_slack_bias: 25, 0..=100, step 25;
    /// The percentage of a score's lead over beta that a node gives up, since it looked no further.
    fail_high_doubt: 63, 0..=100, step 25;
    /// The percentage of that lead that a leaf gives up.
    leaf_doubt: 18, 0..=100, step 12;
    /// The percentage of the way back to its value that a shallow node goes when its few moves have all failed.
    fail_low_doubt: 20, 0..=100, step 20;
    /// The percentage of the value's error that is learnt for the last stone, and for the one before.
    correction_last: 9, 0..=30, step 5;
    correction_before: 5, 0..=30, step 4;
    /// How much more, in percent, an error counts if the value was too high.
    correction_fail_low: 45, 0..=150, step 50;

    /// A node this far above beta is cut off unsearched: a base, and more for each ply of depth.
    futility_base: 5, -60..=300, step 25;
    futility_per_ply: 39, 5..=200, step 16;
    /// What each ply's part gains for each hundred of the value's downside.
    futility_downside: 25, 0..=50, step 7;
    /// The percentage of beta that is taken off it: the side that is ahead has less to fear.
    futility_ahead: 9, 0..=30, step 5;
    /// Added to that margin while the opponent has an open three, and while it threatens a four-three.
    futility_threatened: 275, 0..=600, step 70;
    futility_four_three: 151, 0..=400, step 50;
    /// The percentage of the value's rise since the mover's last turn that is taken off it.
    futility_improving: 27, -50..=100, step 20;
    /// A node this far below alpha only looks for a win by fours.
    razor_base: 183, 0..=800, step 80;
    razor_per_ply: 118, 10..=400, step 40;
    /// What that gains for each hundred of the value's upside.
    razor_upside: 50, 0..=150, step 40;

    /// Hundredths of a move that a node tries: a base, and more for the depth and its square.
    moves_base: 207, 100..=900, step 70;
    moves_per_ply: 88, 0..=300, step 30;
    moves_per_square: 12, 0..=40, step 5;
    /// Hundredths of a move more on the principal variation.
    moves_principal: 200, 0..=600, step 150;
    /// Hundredths of a move more for each hundred that the value has risen.
    moves_improving: 81, -100..=200, step 40;
    /// The greatest policy cost of a move that a node tries.
    policy_cost_base: 281, 100..=900, step 60;
    policy_cost_per_ply: 81, 0..=200, step 20;
    /// What that loses for each hundred that the node's value is below alpha.
    policy_cost_deficit: 56, 0..=150, step 35;
    /// What it gains for each hundred of the value's upside.
    policy_cost_upside: 68, 0..=150, step 30;

    /// A late move's reduction, per unit of ln(depth) x ln(move number).
    reduction_late: 64, 0..=200, step 22;
    /// The reduction for each hundred of policy cost above the free amount.
    reduction_policy_cost: 66, 0..=200, step 20;
    reduction_free_policy_cost: 215, -100..=500, step 60;
    /// More reduction where a cutoff is expected, and less on the principal variation.
    reduction_cut: 88, 0..=300, step 50;
    reduction_principal: 151, 0..=300, step 50;
    /// Less for a node's second move.
    reduction_second_move: 40, 0..=150, step 40;
    /// The depth that the later moves lose once one has passed alpha.
    reduction_raised_alpha: 42, 0..=300, step 50;
    /// The depth that a node loses if it expects a good move and the table has none.
    reduction_no_move: 100, 0..=300, step 40;
    /// More reduction for each hundred that the node's value is below alpha.
    reduction_deficit: 86, 0..=200, step 40;
    /// Less for each hundred of its upside.
    reduction_upside: 45, 0..=120, step 22;
    /// More for the answers to a threat.
    reduction_defence: 34, 0..=150, step 40;
    /// Less where the table has a move.
    reduction_table_move: 40, 0..=150, step 40;
    /// In hindsight: more for each hundred that the value after the move is below alpha.
    reduction_hindsight: 96, 0..=250, step 45;
    /// The percentage of that value's downside by which it counts as less far below.
    hindsight_downside: 39, 0..=100, step 20;
    /// How far below alpha a reduced search may end, and the move still get a second one.
    research_slack: 17, 0..=80, step 18;
    /// The depth that a move's second search gains for each hundred by which its first passed alpha.
    research_extension: 74, 0..=200, step 60;

    /// What a move's record gains when it is best: a base, and more for each ply of depth.
    history_base: 4, 0..=60, step 4;
    history_per_ply: 10, 0..=60, step 4;
    /// The percentage of that record that is added to its logit.
    history_weight: 73, 0..=200, step 25;
    /// What the logit gains for the move that was last best at this ply, and after the same move.
    killer_bonus: 95, 0..=400, step 50;
    counter_bonus: 130, 0..=400, step 50;
    /// What it gains for the point that was last best for the opponent, a ply later.
    rival_bonus: 55, 0..=400, step 50;

    /// The most nodes for one search of fours at the horizon, and at the root.
    horizon_nodes: 65, 2..=200, step 20;
    root_four_nodes: 40_000, 0..=200_000, step 20_000;
}
