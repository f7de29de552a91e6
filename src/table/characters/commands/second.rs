//! A GM who makes a character while another is active has often meant to make an NPC.

use super::character::sheet_reply;
use crate::game::rules::CharacterId;
use crate::game::{Character, Game, GameRefusal, Result, refuse};
use crate::play::undo_button;
use crate::table::characters::CharacterPress;
use crate::ui::{Card, Control, Reply};

/// Keeps the new character's card from the table, and offers both ways to go on.
pub fn offer_both(game: &Game<'_>, mut reply: Reply) -> Reply {
    if let Some((id, earlier)) = game.note.second_character.filter(|_| !reply.refused)
        && let Some(card) = reply.cards.first_mut()
    {
        card.private = true;
        card.line.push_str(" Players can look this character up until you make it an NPC.");
        let ways = [
            Control::button("Make it an NPC", CharacterPress::MakeNpc { id, earlier }),
            Control::button("Show the table", CharacterPress::Introduce(id)),
        ];
        card.controls.splice(..0, ways.map(|it| it.for_gm().in_place()));
    }
    reply
}

/// `earlier` becomes the GM's active character again.
pub fn make_npc(game: &mut Game<'_>, id: CharacterId, earlier: CharacterId) -> Result<Reply> {
    game.require_gm("make an NPC of a character")?;
    let (character, speaker) = (game.character(id)?, game.speaker);
    if character.player != speaker.member {
        return refuse(GameRefusal::StalePress);
    }
    let line = format!("{} is now an NPC.", character.name);
    game.save(&Character { npc: true, away: false, ..character })?;
    if game.active()?.is_some_and(|it| it.id == id) && game.has_character(earlier)? {
        game.activate(&speaker.member, earlier)?;
    }
    Ok(Card::private(line).controls(undo_button(game)).into())
}

pub fn introduce(game: &mut Game<'_>, id: CharacterId) -> Result<Reply> {
    game.require_gm("show a character to the table")?;
    let character = game.character(id)?;
    let card = Card::public(format!("{} joins the game.", character.name));
    if character.is_private() {
        game.meet(id)?;
        return Ok(card.portrait(character.portrait).into());
    }
    sheet_reply(game, character, card, |sheet| sheet.notes.clear())
}
