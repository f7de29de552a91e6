//! Holding what a file says of the campaign to what play could have left.

use super::checks::{Checked, at_most, each, figure, named_apart, require, text, within};
use super::{GameFile, Seat};
use crate::base::limits;
use crate::game::Document;
use crate::marvel::magic::Memory;

pub(super) fn campaign(file: &GameFile) -> Checked {
    at_most("watches", file.watches.len(), "watches", limits::WATCHES)?;
    file.named_ids().try_for_each(|id| figure("a watch or an effect", "id", id))?;
    memories("memories", &file.memories)?;
    if let Some(pool) = &file.pool {
        figure("pool", "karma", pool.karma)?;
        named_apart("pool.members", &pool.members, ToString::to_string)?;
        require(
            pool.members.iter().all(|id| file.ids().any(|own| own == *id)),
            "pool.members",
            "takes only the ids of characters",
        )?;
    }
    each("characters", &file.characters, seat)
}

fn seat(at: &str, seat: &Seat) -> Checked {
    memories(&format!("{at}.memories"), &seat.memories)?;
    at_most(&format!("{at}.alarms"), seat.alarms.len(), "alarms", limits::CARRIED)?;
    at_most(&format!("{at}.noticed_by"), seat.noticed_by.len(), "watchers", limits::OTHER_THINGS)?;
    at_most(&format!("{at}.ledger"), seat.ledger.len(), "changes", limits::CARRIED)?;
    each(&format!("{at}.ledger"), &seat.ledger, |at, line| {
        let most = i128::from(limits::FIGURE);
        within(&format!("{at}.change"), line.change, -most..=most)?;
        line.reason
            .iter()
            .try_for_each(|reason| text(&format!("{at}.reason"), reason, limits::TEXT_CHARS))
    })
}

fn memories(at: &str, memories: &[Memory]) -> Checked {
    named_apart(at, memories, Document::key)?;
    each(at, memories, |at, memory| {
        figure(at, "order", memory.order)?;
        memory
            .note()
            .map_or(Ok(()), |note| text(&format!("{at}.of.note"), note, limits::TEXT_CHARS))
    })
}
