//! Marvel's fights: the round, attacks and defences, and spells that take effect.

mod account;
mod arena;
mod attack;
mod delay;
mod effort;
mod effort_result;
mod ending;
mod protection;
mod round;
mod spell;
mod strike;
mod swing;

pub use account::{Account, FightRecord};
pub use arena::{Aimed, Arena, Combatant};
pub use attack::{CannotAttack, Flurry, Options, Weapon};
pub use delay::Delay;
pub use effort::{CannotTry, Effort, EffortRoll};
pub use effort_result::{Catch, EffortResult, Escape, Evasion};
pub use protection::Guard;
pub use round::{Fight, Part, Side};
pub use spell::{Spellcraft, TargetResult, Touched, Working};
pub use strike::{Check, Checked, Fallen, Strike};
pub use swing::{Reading, Swing, Volley};
