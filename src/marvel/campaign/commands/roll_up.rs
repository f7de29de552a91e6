//! `/character roll`: rolling up a random mage.

use crate::base::{Name, count};
use crate::game::{Game, Result};
use crate::marvel::campaign::{CampaignPress, Candidate};
use crate::marvel::magic::view::facts;
use crate::marvel::rules::magic::Disposition;
use crate::marvel::sheet::commands::character::with_sheet;
use crate::marvel::sheet::view::sheet;
use crate::play::NPC;
use crate::play::commands::identity::NAME;
use crate::ui::{Access, Args, Card, Command, Field, Press, Pressed, Reply};

pub static ROLL: Command = Command {
    name: "character roll",
    about: "Roll up a mage by Realms of Magic, and keep it if you like it",
    example: "/character roll name:Wren",
    access: Access::Anyone,
    options: &[NAME.spec, NPC.spec],
    run: |game, args| roll(game, args.get(NAME)?, args.is(NPC)?),
};

pub fn roll(game: &mut Game<'_>, name: Option<Name>, npc: bool) -> Result<Reply> {
    let rolled = Candidate::roll(game, name.clone(), npc)?;
    let stances =
        Vec::from_iter(rolled.patron.clone().map(|patron| (patron, Disposition::Friendly)));
    let card = Card::private(format!(
        "Try {}: a mage with {}. Nothing is made until you keep one.",
        rolled.attempt,
        count(rolled.spells.len(), "spell")
    ));
    let card = sheet::with_spells(sheet::with_figures(card, &rolled.sheet), &rolled.spells);
    let facts = facts::sheet(name.as_ref(), &rolled.sheet, &rolled.spells, &[], &stances);
    let card = sheet::with_contacts(card, &stances, &[])
        .next_step("Keep", Press::from(CampaignPress::Keep(Box::new(rolled))).in_place())
        .button("Roll again", CampaignPress::RollUp { name, npc });
    Ok(Reply::from(card).facts(facts))
}

pub fn keep(game: &mut Game<'_>, rolled: Candidate, form: &Args<'_>) -> Result<Reply> {
    let is_free = |name: &Name| game.is_name_free(name);
    let Some(name) = form.get(NAME)?.or(rolled.name.clone().filter(is_free)) else {
        let label = if rolled.name.is_some() {
            "That name is taken. Choose another"
        } else {
            "The mage's name"
        };
        let fields = vec![Field::line(NAME, label, "")];
        return Ok(Reply::form("Keep this mage", fields, CampaignPress::Keep(Box::new(rolled))));
    };
    let attempt = rolled.attempt;
    let (mut character, tries) = rolled.keep(game, name)?;
    let card = Card::public(format!(
        "{} joins the game, kept from try {attempt} of {tries}.",
        character.name
    ));
    let card = card.private_if(character.npc);
    Ok(with_sheet(game, &mut character, card, |_| ())?.pressed(Pressed::LosesControls))
}
