//! The actions of Amber Diceless.

mod cast;
mod checks;
mod record;
mod ruling;
mod sketch;
mod travel;

pub use cast::CastDesign;
pub use record::AmberCast;
pub use ruling::{Ruling, rule};
pub use sketch::{Aspect, Sketch};
pub use travel::go_through;
