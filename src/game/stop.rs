//! The ways in which a request can fail. A failed request changes nothing.

use crate::store::Error;

#[derive(Debug)]
pub enum Stop {
    Refused(Refusal),
    /// The stored document at this path cannot be read.
    Damaged(String),
    Broken(Error),
}

pub type Result<T> = std::result::Result<T, Stop>;

#[derive(Debug)]
pub struct Refusal {
    pub cause: String,
    /// What to type next.
    pub remedy: String,
    /// The speaker has no character, so the reply offers the ways to get one.
    pub wants_a_character: bool,
}

impl Refusal {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into(), wants_a_character: false }
    }
}

impl<R: Into<Refusal>> From<R> for Stop {
    fn from(why: R) -> Self {
        Self::Refused(why.into())
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Broken(error)
    }
}

impl From<serde_json::Error> for Stop {
    fn from(error: serde_json::Error) -> Self {
        Self::Broken(error.into())
    }
}

/// Declares the reasons why a feature refuses, each with its words. For example:
///
/// ```text
/// refusals! {
///     FightRefusal {
///         NotAMember { name: Name } => "{name} is not in the fight.", "See `/fight show`.";
///     }
/// }
/// ```
///
/// The cause is a format string over the fields. The remedy is prose, in which backticks mark what
/// to type. Either can be any expression instead.
macro_rules! refusals {
    (@cause $text:literal) => { format!($text) };
    (@cause $text:expr) => { $text };
    (@remedy $text:literal) => { $crate::base::prose($text) };
    (@remedy $text:expr) => { $text };
    ($(#[$meta:meta])* $name:ident {
        $($(#[$doc:meta])* $case:ident $({ $($field:ident: $type:ty),+ })? => $cause:expr, $remedy:expr;)+
    }) => {
        $(#[$meta])*
        pub enum $name {
            $($(#[$doc])* $case $({ $($field: $type),+ })?),+
        }

        impl From<$name> for $crate::game::Refusal {
            fn from(why: $name) -> Self {
                match why {
                    $($name::$case $({ $($field),+ })? => {
                        Self::new(refusals!(@cause $cause), refusals!(@remedy $remedy))
                    })+
                }
            }
        }
    };
}
pub(crate) use refusals;

pub fn refuse<T>(why: impl Into<Refusal>) -> Result<T> {
    Err(why.into().into())
}
