//! Declaring constants so that the tuner can vary them.

/// One constant, as the tuner sees it.
#[cfg(any(feature = "train", feature = "tune"))]
#[cfg_attr(not(feature = "train"), expect(dead_code))]
pub(crate) struct Tunable<P> {
    pub name: &'static str,
    pub range: std::ops::RangeInclusive<i32>,
    pub step: i32,
    pub field: fn(&mut P) -> &mut i32,
}

/// Declares the struct `Params`, with its values for each rule and its list of tunables.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident: $value:literal $([$($rule:ident: $own:literal),+])?, $range:expr, step $step:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Params {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Params {
            #[cfg(any(feature = "train", feature = "tune"))]
            pub const TUNABLES: &[$crate::engine::search::Tunable<Self>] = &[$($crate::engine::search::Tunable {
                name: stringify!($name),
                range: $range,
                step: $step,
                field: |params| &mut params.$name,
            }),*];

            pub fn of(rule: $crate::Rule) -> Self {
                let params = Self {
                    $($name: match rule {
                        $($($crate::Rule::$rule => $own,)+)?
                        _ => $value,
                    },)*
                };
                #[cfg(feature = "tune")]
                let params = $crate::engine::search::tunable::from_environment(params, Self::TUNABLES);
                params
            }
        }
    };
}
pub(super) use params;

/// Takes other values from the environment, as in `FIVEFOLD_TUNE=futility_base=40,razor_base=90`.
#[cfg(feature = "tune")]
pub(super) fn from_environment<P>(mut params: P, tunables: &[Tunable<P>]) -> P {
    for setting in std::env::var("FIVEFOLD_TUNE").unwrap_or_default().split_terminator(',') {
        let (name, value) = setting.split_once('=').unwrap_or_default();
        let (Some(tunable), Ok(value)) = (tunables.iter().find(|tunable| tunable.name == name), value.parse()) else {
            // Carrying on would measure something other than what was asked for.
            let names: Vec<_> = tunables.iter().map(|tunable| tunable.name).collect();
            eprintln!("FIVEFOLD_TUNE: '{setting}' is not NAME=NUMBER with a name from {names:?}");
            std::process::exit(2);
        };
        *(tunable.field)(&mut params) = value;
    }
    params
}
