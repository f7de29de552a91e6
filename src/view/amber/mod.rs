//! Amber outcomes and sheets in words.

pub mod cast;
pub mod craft;
pub mod facts;
pub mod meanings;
pub mod sheet;
