//! The actions of a Marvel fight. Attacks and defences work outside a fight too.

mod attack;
mod attack_record;
mod defend;
pub mod moves;
pub mod muster;
mod next_round;
mod offer;
pub mod overdue;
pub mod plan;
mod refusals;
mod reveal;

pub use attack_record::AttackRecord;
pub use defend::DefenceRecord;
pub use next_round::{LostSpell, RoundEnded, next_round};
pub use offer::Offer;
pub use refusals::stopped;
pub(super) use reveal::reveal_effects;

pub use crate::rules::fight::{Attack, AttackOdds, Defend};
