//! A character's name and player, which both games edit in the same way.

use crate::base::{Name, Portrait, fold, member};
use crate::game::{Character, Event, Game, Result, Sheet, refuse};
use crate::play::view::refusals::PlayRefusal;
use crate::play::{CHARACTER, NPC};
use crate::ui::{Args, Card, Opt, Reply, Shape, mention, new_name};

pub const NAME: Opt<Name> = new_name("The character's name");

pub const PLAYER: Opt<String> =
    mention("player", "GM: hand the character to this member", Shape::Member);

pub const PORTRAIT: Opt<Option<Portrait>> =
    Opt::new("portrait", "The https address of a picture, or none", Shape::Text, |text| {
        if fold(text) == "none" { Ok(None) } else { text.parse().map(Some) }
    });

struct ExpiringPortrait;

impl Event for ExpiringPortrait {
    fn line(&self) -> Option<String> {
        Some("That picture is a Discord attachment, and its link will expire. For a portrait that lasts, use a picture that is hosted elsewhere.".to_owned())
    }
}

/// Finishes an edit in either system: applies `name`, `player`, `npc` and `portrait`, and saves.
pub fn edit_identity(
    game: &mut Game<'_>,
    args: &Args<'_>,
    mut character: Character,
    mut changes: Vec<String>,
) -> Result<Reply> {
    let was_private = character.is_private();
    if let Some(name) = args.get(NAME)?.filter(|name| name.as_str() != character.name.as_str()) {
        changes.push(format!("Renamed from {}", character.name));
        game.rename(&mut character, name)?;
    }
    if let Some(player) = args.get(PLAYER)? {
        game.require_gm("hand a character over")?;
        changes.push(format!("Played by {}", member(&player)));
        game.hand_over(&mut character, player)?;
    }
    if let Some(npc) = args.get(NPC)?.filter(|&npc| npc != character.npc) {
        game.require_gm("make an NPC of a character")?;
        changes.push(if npc { "Now an NPC" } else { "No longer an NPC" }.to_owned());
        (character.npc, character.away) = (npc, false);
    }
    if let Some(portrait) = args.get(PORTRAIT)?.filter(|new| *new != character.portrait) {
        changes.push(if portrait.is_some() { "A new portrait" } else { "No portrait" }.to_owned());
        if portrait.as_ref().is_some_and(Portrait::expires) {
            game.remark(ExpiringPortrait);
        }
        character.portrait = portrait;
    }
    if args.has_only(&[CHARACTER.spec.name]) {
        return refuse(PlayRefusal::NoChange { example: args.example() });
    }
    game.save(&character)?;
    let line = format!(
        "{}'s sheet is {}.",
        character.name,
        if changes.is_empty() { "already so" } else { "changed" }
    );
    game.note.details.clone_from(&changes);
    Ok(Card::public(line)
        .portrait(character.portrait.clone())
        .lines(changes)
        .private_if(was_private || character.is_private())
        .into())
}

/// Creates a ready-made character for the speaker, under the first free form of `name`.
pub fn ready_made(
    game: &mut Game<'_>,
    name: &str,
    sheet: Box<dyn Sheet>,
) -> Result<(Character, Card)> {
    let name = Name::clipped(name).or_numbered(|name| !game.is_name_free(name));
    let character = game.create_character(name, false, sheet)?;
    let card = Card::public(format!("{} joins the game, ready to cast.", character.name));
    Ok((character, card))
}
