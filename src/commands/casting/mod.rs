//! Casting in either system.

pub mod again;
pub mod cast;
pub mod panel;
pub mod secret;
