//! `/power`: a character's powers, weapons and talents.

use crate::base::{Match, Name, fold, prose};
use crate::game::rules::effect::Means;
use crate::game::{Character, Document, Game, Result, refuse};
use crate::marvel::rules::behaviour::Operation;
use crate::marvel::rules::character::{Power, PowerKind};
use crate::marvel::rules::faserip::{Column, Rating};
use crate::marvel::sheet::view::SheetRefusal;
use crate::marvel::sheet::view::sheet::with_all_powers;
use crate::marvel::uses::commands::builder::Owned;
use crate::marvel::uses::view::describe;
use crate::marvel::{LIKE, RENAME, model, rating, suggestions};
use crate::play::options::{for_each_copy, mover};
use crate::play::{CHARACTER, actor, undo_button};
use crate::ui::{Access, Args, Card, Command, Opt, Reply, choice, name, text};

const NEW_NAME: Opt<Name> = name(
    "name",
    "The power, weapon or talent; common ones are known",
    suggestions::catalogue_powers,
);
const NAME: Opt<Name> = name("name", "The power", suggestions::own_powers);
pub const RANK: Opt<Rating> =
    rating("rank", "Its rank; a weapon's is its damage, and a talent needs none");
const KIND: Opt<PowerKind> =
    choice("kind", "A simple behaviour of your own: an attack, a protection or a talent");
const HELPS: Opt<Column> = choice("helps", "The attacks that a talent gives +1 CS");
pub const AGAINST_ENERGY: Opt<Rating> =
    rating("against-energy", "Armour's rank against energy, if not its number less 20");
const NOTE: Opt<String> = text("note", "Anything to remember; none removes it");

pub static ADD: Command = Command {
    name: "power add",
    about: "Give a Marvel character a power, a weapon or a talent",
    example: "/power add name:Claws rank:Excellent",
    access: Access::Anyone,
    options: &[
        NEW_NAME.required(),
        RANK.spec,
        LIKE.spec,
        KIND.spec,
        HELPS.spec,
        AGAINST_ENERGY.spec,
        NOTE.spec,
        CHARACTER.spec,
    ],
    run: |game, args| {
        for_each_copy(game, args, |game, args| add(game, args, args.need(NEW_NAME)?, Means::Power))
    },
};

pub static EDIT: Command = Command {
    name: "power edit",
    about: "Change a power",
    example: "/power edit name:Claws rank:Remarkable",
    access: Access::Anyone,
    options: &[
        NAME.required(),
        RANK.spec,
        RENAME.spec,
        LIKE.spec,
        KIND.spec,
        HELPS.spec,
        AGAINST_ENERGY.spec,
        NOTE.spec,
        CHARACTER.spec,
    ],
    run: |game, args| {
        let character = actor(game, args)?;
        let mut power = game.find_power(&character, "name", &args.need(NAME)?, Match::Part)?;
        if let Some(name) = args.get(RENAME)? {
            game.take_power(character.id, &power)?;
            if game.get::<Power>(character.id, &name.key())?.is_some() {
                return refuse(SheetRefusal::NameIsTaken { by: character.name, name });
            }
            game.note.details.push(format!("It was called {}.", power.name));
            game.rename_stunts(character.id, &power.name, &name)?;
            power = power.renamed(name);
        }
        save_with_options(game, args, &character, power, "now has")
    },
};

pub static REMOVE: Command = Command {
    name: "power remove",
    about: "Take a power off a sheet",
    example: "/power remove name:Claws",
    access: Access::Anyone,
    options: &[NAME.required(), CHARACTER.spec],
    run: |game, args| {
        let character = actor(game, args)?;
        let power = game.find_power(&character, "name", &args.need(NAME)?, Match::Whole)?;
        game.take_power(character.id, &power)?;
        let card = Card::public(format!("{} no longer has {}.", character.name, power.name));
        Ok(card.private_if(character.npc).controls(undo_button(game)).into())
    },
};

pub static LIST: Command = Command {
    name: "power list",
    about: "List a character's powers, weapons and talents",
    example: "/power list",
    access: Access::Anyone,
    options: &[CHARACTER.spec],
    run: |game, args| {
        let character = mover(game, args)?;
        let mut powers: Vec<Power> = game.peek_all(character.id)?;
        if !game.audience().plays(&character) {
            powers.iter_mut().for_each(|power| power.note = None);
        }
        let none = powers.is_empty().then(|| prose("None yet. Try `/power add`."));
        Ok(with_all_powers(Card::private(format!("The powers of {}.", character.name)), &powers)
            .lines(none)
            .into())
    },
};

/// Adds a power or, if that is the `means`, a magic item.
pub fn add(game: &mut Game<'_>, args: &Args<'_>, name: Name, means: Means) -> Result<Reply> {
    let mut character = actor(game, args)?;
    character.marvel()?;
    if game.get::<Power>(character.id, &name.key())?.is_some() {
        return refuse(SheetRefusal::HasThatPower { by: character.name, name });
    }
    let listed = Power { item: means == Means::Item, ..Power::listed(name, means) };
    // The name's usual rank would not suit the uses of another entry.
    let rank = listed.rank.filter(|_| !args.has(LIKE));
    save_with_options(game, args, &character, Power { rank, ..listed }, "gains")
}

fn save_with_options(
    game: &mut Game<'_>,
    args: &Args<'_>,
    character: &Character,
    mut power: Power,
    verb: &str,
) -> Result<Reply> {
    let is_vague =
        power.kind == PowerKind::Other && power.rank.is_none() && power.uses().is_empty();
    let (kind, helps) = (args.get(KIND)?, args.get(HELPS)?);
    if let Some(entry) = model(args, if power.item { Means::Item } else { Means::Power })? {
        if kind.is_some() || helps.is_some() {
            return refuse(SheetRefusal::LikeAndKind);
        }
        power = power.modelled_on(entry);
    } else if kind.is_some() || helps.is_some() {
        let kind = kind.unwrap_or(if is_vague { PowerKind::Talent } else { power.kind });
        if helps.is_some() && kind != PowerKind::Talent {
            return refuse(SheetRefusal::OnlyTalentsHelp);
        }
        let helps = helps.or(power.helps).filter(|_| kind == PowerKind::Talent);
        power = power.of_kind(kind, helps);
    }
    power.rank = args.get(RANK)?.or(power.rank);
    let is_armour = power.uses().iter().any(|it| it.has(&Operation::Armour));
    if args.has(AGAINST_ENERGY) && !is_armour {
        return refuse(SheetRefusal::NotArmour { name: power.name });
    }
    power.against_energy = args.get(AGAINST_ENERGY)?.or(power.against_energy).filter(|_| is_armour);
    power.note = args.get(NOTE)?.or(power.note).filter(|note| fold(note) != "none");
    if power.lacks_a_rank() {
        return refuse(SheetRefusal::NeedsARank { name: power.name, is_an_item: power.item });
    }
    if let Some(old) =
        game.peek::<Power>(character.id, &power.key())?.filter(|old| old.uses() != power.uses())
    {
        game.take_power(character.id, &old)?;
    }
    game.empower(character.id, &power)?;
    Ok(gained(character, &power, verb))
}

/// The reply for a power or an item that was added or changed.
pub fn gained(owner: &Character, power: &Power, verb: &str) -> Reply {
    let rank = power.rank.map(|rank| format!(", at {rank}")).unwrap_or_default();
    let card =
        Card::public(format!("{} {verb} {}{rank}.", owner.name, power.name)).private_if(owner.npc);
    describe::power(card.lines(power.note.clone()), power)
        .with_controls([Owned::power(owner.id, power).button()])
}
