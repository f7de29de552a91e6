//! Names, text and limits, which all other code shares.

mod compact;
mod invocation;
pub mod keyword;
pub mod limits;
mod miss;
pub mod name;
mod portrait;
#[cfg(test)]
pub mod testing;
pub mod text;

pub use compact::{is_default, yes};
pub use invocation::{Invocation, Options};
pub use keyword::Keyword;
pub(crate) use keyword::{keywords, stored_as_text};
pub use limits::{CARRIED, EFFECTS, FIGHTERS, FIGURE, GAMES, LISTED_SPELLS, POWERS, SPELLS};
pub use miss::Miss;
pub use name::{
    BadName, Match, Name, SEPARATORS, WholeNames, clean, distinct, fold, plain_signs, split_list,
};
pub use portrait::Portrait;
pub use text::words::{
    change, commas, count, did_you_mean, few, listed, on_targets, roughly, series, signed, span,
    times, try_typing, wrapped,
};
pub use text::{
    Region, STRIKE, Style, bold, channel, clip, code, isolate, markdown, member, plain, prose,
    role, struck,
};
