//! What is done in a Marvel fight, and what of it works outside one too.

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

pub use attack::{Attack, AttackOdds};
pub use attack_record::AttackRecord;
pub use defend::{DefenceRecord, Defend};
pub use next_round::{LostSpell, RoundEnded, next_round};
pub use offer::Offer;
pub use refusals::stopped;
pub(super) use reveal::reveal_effects;
