//! What happens. Nothing here knows of Discord, SQL, the wall clock or a source of randomness.

pub mod amber;
pub mod clock;
pub mod dice;
pub mod faserip;
pub mod marvel;
