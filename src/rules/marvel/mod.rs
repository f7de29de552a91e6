//! Marvel Super Heroes magic, in the Advanced Set and Realms of Magic editions.

mod attempt;
mod being;
mod cast;
mod decision;
mod entreaty;
mod house_rules;
mod mage;
mod odds;
mod source;
mod spell;
mod target;

pub use attempt::{Attempt, CannotCast, Conditions, Consent, Reason};
pub use being::{Alignment, Being, Disposition, draw_being};
pub use cast::{Cast, Outcome, Verdict};
pub use decision::{Answer, Question};
pub use entreaty::{Kind, Plea};
pub use house_rules::{Edition, HouseRules};
pub use mage::{Backlash, Mage, Sustained};
pub use odds::Odds;
pub use source::Source;
pub use spell::{Energy, Spell};
pub use target::{Defence, Target};
