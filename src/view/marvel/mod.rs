//! Marvel outcomes and sheets in words.

pub mod cast;
pub mod facts;
pub mod feat;
pub mod odds;
pub mod refusals;
pub mod sheet;
