//! `/bestiary`, and **Keep** under a fight's account.

use crate::base::text::words::{count, few, wrapped};
use crate::base::{Keyword, Match, Miss, Name, limits, prose};
use crate::game::{Game, Result};
use crate::marvel::foes::extras;
use crate::marvel::foes::view::FoeRefusal;
use crate::marvel::magic::view::facts;
use crate::marvel::rules::behaviour::Creature;
use crate::marvel::rules::faserip::Ability;
use crate::marvel::sheet::view::sheet;
use crate::marvel::suggestions;
use crate::play::undo_button;
use crate::play::view::traits::agree;
use crate::ui::{Access, Card, Command, Opt, Reply, name};

const NAME: Opt<Name> = name("name", "An entry to show", suggestions::creatures);

pub static BESTIARY: Command = Command {
    name: "bestiary",
    about: "List the stock foes, or show one",
    example: "/bestiary name:Werewolf",
    access: Access::Anyone,
    options: &[NAME.spec],
    run: |_, args| args.get(NAME)?.map_or_else(|| Ok(list()), |typed| show(&typed)),
};

fn list() -> Reply {
    let names: Vec<_> = Creature::all().iter().map(|it| &it.name).collect();
    Card::private(prose("These foes come ready to fight. `/bestiary name:` shows one, and `/fight start foes:4 Thugs` brings them.")).lines(wrapped(&names)).into()
}

fn show(typed: &Name) -> Result<Reply> {
    let by_a_part =
        || Miss::find("name", typed, Creature::all().iter().collect(), |it| &it.name, Match::Part);
    let creature = Creature::called(typed)
        .map_or_else(by_a_part, Ok)
        .map_err(|miss| FoeRefusal::NotInTheBestiary { miss })?;
    let own = creature.sheet(limits::FIGURE.into());
    let abilities = Ability::ALL.iter().map(|&it| format!("{} {}", it.title(), own.listed(it)));
    let card = Card::private(format!("{}: {}", creature.name, creature.text)).lines(
        abilities.chain([format!("Health {}, speed {}", own.health, count(own.speed(), "area"))]),
    );
    Ok(Reply::from(sheet::with_all_powers(card, &own.powers)).facts(facts::sheet(
        Some(&creature.name),
        &own,
        &[],
        &own.powers,
        &[],
    )))
}

pub fn keep(game: &mut Game<'_>, entry: u32) -> Result<Reply> {
    let names = extras::keep(game, entry)?;
    Ok(Card::private(format!(
        "{} {} in the game.",
        few(&names),
        agree("stay[s|]", names.len() > 1)
    ))
    .controls(undo_button(game))
    .into())
}
