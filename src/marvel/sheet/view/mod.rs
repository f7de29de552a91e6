//! The words, cards and facts of this feature.

pub mod changes;
mod doubts;
pub mod glance;
mod refusals;
pub mod sheet;

pub use refusals::SheetRefusal;
