//! The choices that a table makes about the rules.

use serde::{Deserialize, Serialize};

use crate::base::{is_default, keywords, yes};

keywords! {
    Edition { Advanced = "advanced", Realms = "realms" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseRules {
    pub edition: Edition,
    pub shifts_move_psyche: bool,
    pub automatic_feats: bool,
    pub karma_on_popularity: bool,
    pub needs_hands: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spell_effects: SpellEffects,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll_for_players: bool,
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub gentle_knockouts: bool,
}

keywords! {
    /// When a spell's effect is applied without a button press.
    #[derive(Default)]
    SpellEffects { #[default] Fights = "fights", Always = "always", Never = "never" }
}

impl Default for HouseRules {
    fn default() -> Self {
        Self {
            edition: Edition::Advanced,
            shifts_move_psyche: true,
            automatic_feats: false,
            karma_on_popularity: false,
            needs_hands: true,
            spell_effects: SpellEffects::Fights,
            roll_for_players: false,
            gentle_knockouts: true,
        }
    }
}
