//! The game rules. Nothing here knows of Discord, SQL, the wall clock or a source of randomness.

mod clock;
mod dice;
mod dice_expression;
pub mod effect;
mod house_rules;
mod rank;
mod visibility;

use serde::{Deserialize, Serialize};

use crate::base::{Name, keywords};

pub use clock::{
    Clock, LONGEST_ADVANCE, LONGEST_DAY_HOURS, PassTime, Span, TURNS_PER_HOUR, TURNS_PER_MINUTE,
};
pub use dice::{Dice, Die, Face, Purpose, Rolled};
pub use house_rules::{Edition, HouseRules, SpellEffects};
pub use rank::{Colour, Rank};
pub use visibility::{Shown, Visibility};

pub use dice_expression::{DiceExpression, Term};

/// An id is never used twice in a game.
pub type CharacterId = u32;

/// A roller of a die, or a target.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Who {
    Character(CharacterId),
    /// A name with no sheet.
    Stranger(Name),
    /// No character: for example, a draw from a random table.
    Table,
}

impl Who {
    pub fn id(&self) -> Option<CharacterId> {
        if let Self::Character(id) = self { Some(*id) } else { None }
    }
}

keywords! {
    System { Marvel = "marvel", Amber = "amber" }
}
