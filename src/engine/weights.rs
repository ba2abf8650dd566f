//! What judges the positions at the ends of the search.

use std::fmt;
use std::sync::Arc;

use crate::engine::eval::{Parameters, WeightsError};

/// An evaluation for every rule and size. Clones share their memory, and the default is the network
/// that is built in.
#[derive(Clone)]
pub struct Weights {
    /// `None` for the hand-set scores.
    pub(crate) network: Option<Arc<Parameters>>,
}

impl Weights {
    /// A network, from the bytes of a file that `fivefold-train` wrote.
    ///
    /// # Errors
    /// If they are something else, from a later release, or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        Ok(Self {
            network: Some(Arc::new(Parameters::decode(bytes)?)),
        })
    }

    /// The five-tuple scores, which need no training and are far weaker.
    #[must_use]
    #[doc(hidden)]
    pub fn hand_set() -> Self {
        Self { network: None }
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            network: Some(Parameters::built_in()),
        }
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.network.is_some() {
            "Weights(network)"
        } else {
            "Weights(hand-set)"
        })
    }
}

/// Evaluates `$body` with `$evaluator` bound to a function that makes these weights' evaluator for a position.
macro_rules! with_evaluator {
    ($weights:expr, $evaluator:ident => $body:expr) => {{
        use $crate::engine::eval::{Network, Tuples, with_best_kernels};
        match &$weights.network {
            Some(parameters) => with_best_kernels!(kernels => {
                let $evaluator = |root: &$crate::engine::threats::Position| Network::new(kernels, parameters, root);
                $body
            }),
            None => {
                let $evaluator = Tuples::new;
                $body
            }
        }
    }};
}
pub(crate) use with_evaluator;
