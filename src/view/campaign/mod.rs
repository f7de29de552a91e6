//! Views of calls, Karma, proposals, recaps and the party.

pub mod call;
pub mod karma;
pub mod log_file;
pub mod party;
pub mod proposal;
pub mod recap;
pub mod story;
