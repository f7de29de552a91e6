//! An Amber outcome as a game keeps it.

use serde::{Deserialize, Serialize};

use super::Party;
use crate::{
    name::Name,
    rules::amber::{Casting, Points},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AmberCast {
    pub caster: Party,
    pub casting: Casting,
    pub place: Name,
    /// Where its opening leads.
    pub to: Option<Name>,
    pub targets: Vec<Name>,
    pub brute: Points,
    pub finesse: Points,
    /// The Psyche Finesse of each target that has an Amber sheet.
    pub rivals: Vec<(Name, Points)>,
    /// The caster's exertion afterwards, in minutes.
    pub fatigue: u32,
    pub strain: u32,
    pub secret: bool,
}
