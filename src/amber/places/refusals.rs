//! Why a request about a place is refused, and what to do about it.

use crate::base::{Miss, Name};
use crate::game::refusals;

refusals! {
    PlaceRefusal {
        PoolWithoutMana => "A place with negative mana can have no pool.",
            "Give it `pool:0`, or `mana:` of 0 or more.";
        Held { name: Name } => "{name} is confined, and cannot leave.", "Only the GM can move or release them.";
        CannotAct { name: Name } => "{name} cannot act, and so cannot leave.", "`/status` shows why, and the GM can move them.";
        NoGateHere => "That gate is not open where you are.", "`/status` lists the gates that are.";
        NobodyToMove => "No player has a character to move.", "Name an NPC with `character:`.";
        Unknown { miss: Miss } => format!("There is no place called {}.", miss.typed),
            miss.remedy("A GM makes one with `/place set`.");
    }
}
