//! The words, cards and facts of this feature.

mod call;
mod canvas;
pub mod feat;
mod font;
mod refusals;
mod stunt;
pub mod universal_table;

pub use refusals::FeatRefusal;
