//! Campaign actions: creation, Karma, advancement, watchers and recaps.

mod advance;
pub mod creation;
pub mod karma;
pub mod locked;
mod proposal;
pub mod recap;
mod sheet_change;
pub mod watching;

pub use advance::Gain;
pub use proposal::{Approval, Proposal, ProposalRecord, Wants};
pub use sheet_change::SheetChange;
