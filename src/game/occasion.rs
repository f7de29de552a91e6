//! What a player adds to one action, and **Again** leaves out.

use serde::{Deserialize, Serialize};

use crate::base::is_default;
use crate::base::name::cleaned;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Occasion {
    /// What the character says or does.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "cleaned")]
    pub say: Option<String>,
    /// The reasons for the action's shift, if the shift came from a panel's **Situation**.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "cleaned")]
    pub situation: Option<String>,
}
