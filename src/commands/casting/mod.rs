//! Casting in either system, and the buttons that all rolls share.

pub mod act;
pub mod amend;
pub mod answer;
pub mod cast;
pub mod options;
pub mod panel;
pub mod secret;
