//! The house rule `locked-sheets`. Gains are intercepted here, so commands need not know the rule.

use std::collections::BTreeSet;

use super::{Pool, SheetChange};
use crate::game::{GAME, Game, Result};
use crate::marvel::sheet::{LastImport, Snapshot};

/// A reverted change that awaits approval, with the character before and after it.
pub struct Held {
    pub change: SheetChange,
    pub before: Snapshot,
    pub after: Snapshot,
}

/// If a player's command raised a locked sheet, reverts the whole command and returns its changes.
pub fn revert_gains(game: &mut Game<'_>) -> Result<Vec<Held>> {
    // A share of the Karma pool was the party's already, and so is no gain.
    if !game.settings().locked_sheets
        || game.is_gm()
        || game.is_play()
        || game.written::<Pool>(GAME).is_some()
    {
        return Ok(Vec::new());
    }
    let snapshot = |game: &Game<'_>, id| {
        let character =
            game.peek_character(id)?.filter(|it| !it.npc && it.sheet.marvel().is_some());
        character.map(|mut it| game.snapshot(&mut it)).transpose()
    };
    let mut edited = Vec::new();
    for id in game.edited_sheets().into_iter().chain(game.note.imported).collect::<BTreeSet<_>>() {
        let import = game.peek::<LastImport>(id, "")?.filter(|_| game.note.imported == Some(id));
        edited.extend(snapshot(game, id)?.map(|after| (id, after, import)));
    }
    let writes = game.revert_writes()?;
    let mut held = Vec::new();
    for (id, after, import) in edited {
        let Some(before) = snapshot(game, id)? else { continue };
        let change = SheetChange::between(id, &before, &after, import);
        held.push(Held { change, before, after });
    }
    if held.iter().any(|it| it.change.is_a_gain()) {
        (game.note.irreversible, game.note.details) = (false, Vec::new());
        Ok(held)
    } else {
        game.reapply_writes(writes).map(|()| Vec::new())
    }
}
