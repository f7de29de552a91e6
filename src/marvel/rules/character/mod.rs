//! A Marvel character: abilities, Health, powers, dying and advancement.

mod advancement;
mod condition;
mod creation;
mod dying;
mod pool;
mod power;
mod sheet;
mod stunt;
mod traits;

pub use advancement::{Quote, Tariff, share};
pub use condition::{Activity, KNOCKED_OUT};
pub use creation::Aptitude;
pub use dying::{CannotHoldOn, HOLD_ON_KARMA};
pub use power::{Power, PowerKind, with_energy_figure};
pub use sheet::{Backlash, MarvelSheet, Sustained, abilities_by_name};
pub use traits::{Arm, Essence, Powers, Shifts, Trait};

pub use pool::PoolShare;
pub use stunt::Stunt;
