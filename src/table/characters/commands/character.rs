//! `/character`: showing, choosing, listing, deleting and exporting.

use serde_json::json;

use crate::amber::casting::view::facts as amber_facts;
use crate::amber::sheet::view;
use crate::base::{Keyword, Match, limits, member, prose};
use crate::game::{Character, Game, Result, refuse};
use crate::marvel::sheet::commands::character::with_sheet;
use crate::marvel::sheet::{SheetNotes, Snapshot};
use crate::play::options::for_each_copy;
use crate::play::{CHARACTER, actor, undo_button};
use crate::table::TableRefusal;
use crate::table::characters::{CharacterPress, leaving};
use crate::table::export::CharacterFile;
use crate::ui::{Access, Args, Card, Command, Control, File, Reply};

pub static SHOW: Command = Command {
    name: "character show",
    about: "Show a character's sheet",
    example: "/character show",
    access: Access::Anyone,
    options: &[CHARACTER.spec],
    run: |game, args| {
        let character = actor(game, args)?;
        let card = Card::private(format!("The sheet of {}.", character.name));
        let portrait = json!(character.portrait);
        let mut reply = sheet_reply(game, character, card, |_| ())?;
        reply.facts["portrait"] = portrait;
        Ok(reply)
    },
};

pub static USE: Command = Command {
    name: "character use",
    about: "Choose the character that you act for; a GM who names none acts for nobody",
    example: "/character use character:Selene",
    access: Access::Anyone,
    options: &[CHARACTER.spec],
    run: |game, args| {
        if game.is_gm() && !args.has(CHARACTER) {
            return act_for_nobody(game);
        }
        let (character, speaker) = (actor(game, args)?, game.speaker);
        game.activate(&speaker.member, character.id)?;
        let back =
            game.is_gm().then(|| Control::button("Act for nobody", CharacterPress::ActForNobody));
        Ok(Card::private(format!("You now act for {}.", character.name)).controls(back).into())
    },
};

pub static LIST: Command = Command {
    name: "character list",
    about: "List the game's characters",
    example: "/character list",
    access: Access::Anyone,
    options: &[],
    run: list,
};

pub static DELETE: Command = Command {
    name: "character delete",
    about: "Delete a character; this can be undone",
    example: "/character delete character:Selene",
    access: Access::Anyone,
    options: &[CHARACTER.spec],
    run: |game, args| for_each_copy(game, args, delete),
};

pub static EXPORT: Command = Command {
    name: "character export",
    about: "Get a character as a file",
    example: "/character export",
    access: Access::Anyone,
    options: &[CHARACTER.spec],
    run: export,
};

fn export(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let mut character = actor(game, args)?;
    game.audience().hide_effects_of(&mut character);
    let name = &character.name;
    let file = File::json(name, &CharacterFile::new(game.dossier(&character)?))?;
    if file.contents.render().0.len() > limits::SHEET_BYTES {
        return refuse(TableRefusal::CharacterTooLarge { name: name.clone() });
    }
    let line = format!("Here is {name}. {}", prose("`/character import` reads it into any game."));
    Ok(Card::private(line).file(file).into())
}

pub fn act_for_nobody(game: &mut Game<'_>) -> Result<Reply> {
    game.clear_active()?;
    Ok(Card::private(prose("You now act for nobody, so `/drain` shows everyone.")).into())
}

fn list(game: &mut Game<'_>, _: &Args<'_>) -> Result<Reply> {
    let (characters, active) =
        (game.known_characters()?, game.active()?.map(|character| character.id));
    let lines = |npc: bool| {
        characters.iter().filter(move |character| character.npc == npc).map(move |character| {
            let player = if npc {
                String::new()
            } else {
                format!(", played by {}", member(&character.player))
            };
            let mark = if active == Some(character.id) { " (your active one)" } else { "" };
            format!("{}: {}{player}{mark}", character.name, character.sheet.system().title())
        })
    };
    let line = if characters.is_empty() {
        "There are no characters yet. Try `/act`."
    } else {
        "The characters of this game."
    };
    Ok(Card::private(prose(line))
        .section("Players' characters", lines(false))
        .section("NPCs", lines(true))
        .into())
}

fn delete(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    if let Some(typed) = args.get(CHARACTER)? {
        // An unreadable sheet has no known player, so only a GM can delete it.
        if let Some(id) =
            game.id_of(&typed)?.filter(|&id| game.is_gm() && game.peek_character(id).is_err())
        {
            leaving::delete_character(game, id)?;
            return Ok(
                Card::private(format!("{typed}, who could not be read, leaves the game.")).into()
            );
        }
        game.find_character(&typed, Match::Whole)?;
    }
    let character = actor(game, args)?;
    leaving::delete_character(game, character.id)?;
    let card = Card::public(format!("{} leaves the game.", character.name))
        .private_if(character.is_private());
    Ok(card.controls(undo_button(game)).into())
}

/// Adds a sheet to a card. `trim` removes what a Marvel character's card must not show.
pub fn sheet_reply(
    game: &Game<'_>,
    mut character: Character,
    card: Card,
    trim: impl Fn(&mut Snapshot),
) -> Result<Reply> {
    let Some(sorcerer) = character.sheet.sorcerer() else {
        return with_sheet(game, &mut character, card, trim);
    };
    let card = card
        .title(&character.name)
        .portrait(character.portrait.clone())
        .lines(view::figures(sorcerer));
    let card = view::with_spells(card, &game.peek_all(character.id)?, sorcerer);
    let notes = game.peek_all::<SheetNotes>(character.id)?.pop().unwrap_or_default().0;
    Ok(Reply::from(
        card.section("Items", sorcerer.items.iter().map(view::item)).section("Notes", notes),
    )
    .facts(amber_facts::sheet(&character.name, sorcerer)))
}
