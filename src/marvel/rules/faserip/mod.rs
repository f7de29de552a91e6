//! The core game under Marvel's magic: ranks, the Universal Table, FEATs and Karma.

mod battle;
mod distance;
mod feat;
mod karma;
mod rating;
mod standing;

use crate::base::keyword;

pub use battle::{BattleRow, Blow, Column, Fate, Peril};
pub use distance::{ANY_DISTANCE, Distances};
pub use feat::{Challenge, Feat};
pub use karma::{BadKarma, Stake, Wager};
pub use rating::{BadRating, Rating};

keyword::keywords! {
    Ability {
        Fighting = "fighting",
        Agility = "agility",
        Strength = "strength",
        Endurance = "endurance",
        Reason = "reason",
        Intuition = "intuition",
        Psyche = "psyche",
    }
}

pub use standing::Attitude;
