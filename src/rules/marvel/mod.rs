//! Marvel Super Heroes magic, in the Advanced Set and Realms of Magic editions.

mod advancement;
mod attempt;
mod attention;
mod behaviour;
mod being;
mod cast;
mod condition;
mod creation;
mod decision;
mod dying;
mod entreaty;
mod house_rules;
mod mage;
mod odds;
mod power;
mod source;
mod spell;
mod target;
#[cfg(test)]
mod testing;

pub use advancement::{Quote, Tariff, share};
pub use attempt::{Attempt, CannotCast, Conditions, Consent, Reason};
pub use attention::{Ending, Retribution, notices};
pub use behaviour::{Behaviour, Lasts, Operation, rounds_by_rank};
pub use being::{Alignment, Being, Contact, Disposition, draw_being};
pub use cast::{Cast, Status, Verdict};
pub use condition::{Activity, KNOCKED_OUT, Stopped};
pub use creation::Aptitude;
pub use decision::{Awaited, Decision};
pub use dying::{CannotHoldOn, HOLD_ON_KARMA};
pub use entreaty::{Plea, PleaKind};
pub use house_rules::{Edition, HouseRules, SpellEffects};
pub use mage::{Backlash, Mage, Sustained, abilities_by_name};
pub use odds::{Boost, Odds};
pub use power::{Power, PowerKind};
pub use source::EnergySource;
pub use spell::{Energy, Spell};
pub use target::{Defence, Target};
