//! The rules ask for each die by its purpose, so that an amended cast can keep its dice.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Die {
    /// The d100 of whoever acts.
    Feat,
    /// The d100 of the target at this place in the list.
    Target(usize),
    /// The d10 for an Unfriendly being's answer.
    Mood,
    /// The d10 for the turns of a backlash.
    Backlash,
    /// One of so many lots.
    Lot(u32),
}

impl Die {
    pub fn sides(self) -> u32 {
        match self {
            Self::Feat | Self::Target(_) => 100,
            Self::Mood | Self::Backlash => 10,
            Self::Lot(lots) => lots,
        }
    }
}

pub trait Dice {
    /// A face from 1 to the die's sides.
    fn roll(&mut self, die: Die) -> u32;
}

/// Every die shows this face, or its highest.
pub struct Face(pub u32);

impl Dice for Face {
    fn roll(&mut self, die: Die) -> u32 {
        self.0.min(die.sides())
    }
}

/// Dice that have been rolled.
pub type Rolled = Vec<(Die, u32)>;
