//! The choices that a table makes about the rules.

use serde::{Deserialize, Serialize};

use crate::keyword::keywords;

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
}

impl Default for HouseRules {
    fn default() -> Self {
        Self {
            edition: Edition::Advanced,
            shifts_move_psyche: true,
            automatic_feats: false,
            karma_on_popularity: false,
            needs_hands: true,
        }
    }
}
