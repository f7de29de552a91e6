//! Teaching and changing a Marvel spell.

use crate::base::{Keyword, Match, Name, fold, limits, name};
use crate::game::rules::effect::Means;
use crate::game::{Character, Document, Game, Result, refuse};
use crate::marvel::magic::view::refusals::MagicRefusal;
use crate::marvel::magic::{CastSpell, Pick, may_be_automatic};
use crate::marvel::options::being;
use crate::marvel::rules::behaviour::{Lasts, Preset};
use crate::marvel::rules::faserip::{Ability, Rating};
use crate::marvel::rules::magic::{Energy, Spell};
use crate::marvel::sheet::view::SheetRefusal;
use crate::marvel::sheet::view::sheet::lines_with_gist;
use crate::marvel::uses::commands::builder::Owned;
use crate::marvel::uses::view::describe;
use crate::marvel::{BEING, LIKE, RENAME, catalogue, model, rating, suggestions};
use crate::play::options::for_each_copy;
use crate::play::{self, CHARACTER, PlayPress, actor};
use crate::ui::{Access, Args, Card, Command, Opt, Reply, Shape, choice, flag, list, name, text};

const NEW_NAME: Opt<Name> =
    name("name", "The spell; the catalogue knows many", suggestions::catalogue_spells);
pub const NAME: Opt<Name> = name("name", "The spell", play::suggestions::own_spells);
const RANK: Opt<Rating> = rating("rank", "Its rank");
pub const ENERGY: Opt<Energy> = choice("energy", "Needed for a spell outside the catalogue");
pub const SUB_SPELLS: Opt<String> =
    list("sub-spells", "A group's spells, with commas", suggestions::catalogue_spells);
const RESIST: Opt<bool> = flag("resist", "Targets get a Psyche FEAT");
const ROLL: Opt<bool> = flag("roll", "In Realms of Magic, the caster rolls for it");
const TOME: Opt<bool> = flag("tome", "Learnt from a tome found in play: +2 CS");
const AUTOMATIC: Opt<bool> = flag("automatic", "GM: an entreaty spell that needs no roll");
const TO_HIT: Opt<Option<Ability>> = Opt::new(
    "to-hit",
    "The ability that it must hit with",
    Shape::Choice(&[
        "fighting",
        "agility",
        "strength",
        "endurance",
        "reason",
        "intuition",
        "psyche",
        "none",
    ]),
    |text| match Ability::from_word(text) {
        None if fold(text) != "none" => Err("it must be an ability, or none".into()),
        ability => Ok(ability),
    },
);
const DAMAGE: Opt<bool> = flag("damage", "It does its rank number in damage");
const DOES: Opt<Preset> = choice("does", "What it does in a fight, if not what the catalogue says");
const LASTS: Opt<Lasts> = Opt::new(
    "lasts",
    "How long its effect lasts: a number of rounds, d10, rank or open",
    Shape::Text,
    str::parse,
);
const NOTE: Opt<String> = text("note", "Anything to remember; none removes it");

pub static ADD: Command = Command {
    name: "spell add",
    about: "Teach a Marvel character a spell",
    example: "/spell add name:Eldritch Blast rank:Remarkable",
    access: Access::Anyone,
    options: &[
        NEW_NAME.required(),
        RANK.required(),
        LIKE.spec,
        ENERGY.spec,
        BEING.spec,
        SUB_SPELLS.spec,
        RESIST.spec,
        ROLL.spec,
        TOME.spec,
        AUTOMATIC.spec,
        TO_HIT.spec,
        DAMAGE.spec,
        DOES.spec,
        LASTS.spec,
        NOTE.spec,
        CHARACTER.spec,
    ],
    run: |game, args| for_each_copy(game, args, add),
};

pub static EDIT: Command = Command {
    name: "spell edit",
    about: "Change a Marvel spell",
    example: "/spell edit name:Eldritch Blast rank:Incredible",
    access: Access::Anyone,
    options: &[
        NAME.required(),
        RANK.spec,
        RENAME.spec,
        LIKE.spec,
        ENERGY.spec,
        BEING.spec,
        SUB_SPELLS.spec,
        RESIST.spec,
        ROLL.spec,
        TOME.spec,
        AUTOMATIC.spec,
        TO_HIT.spec,
        DAMAGE.spec,
        DOES.spec,
        LASTS.spec,
        NOTE.spec,
        CHARACTER.spec,
    ],
    run: edit,
};

fn add(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let mut character = actor(game, args)?;
    character.marvel()?;
    let (name, rank) = (args.need(NEW_NAME)?, args.need(RANK)?);
    if game.get::<Spell>(character.id, &name.key())?.is_some() {
        return refuse(MagicRefusal::AlreadyKnown { by: character.name, name, rank });
    }
    let spell = from_the_catalogue(args, name, rank)?;
    teach(game, args, character, spell, "learns")
}

pub fn from_the_catalogue(args: &Args<'_>, name: Name, rank: Rating) -> Result<Spell> {
    let model = model(args, Means::Spell)?.filter(|entry| entry.means == Means::Spell);
    let listed = model.map_or(&name, |entry| &entry.name);
    let Some(energy) = args.get(ENERGY)?.or_else(|| catalogue::energy_of(listed)) else {
        let nearest = name::nearest(&name, catalogue::SPELLS.iter().map(|listed| &listed.name));
        return refuse(MagicRefusal::NotInTheCatalogue { name, nearest });
    };
    Ok(catalogue::spell(name, rank, energy))
}

fn edit(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let mut character = actor(game, args)?;
    character.marvel()?;
    let mut spell: Spell = game.find_spell(&character, "name", &args.need(NAME)?, Match::Part)?;
    args.fill(&mut spell.rank, RANK)?;
    if let Some(energy) = args.get(ENERGY)?.filter(|&energy| Some(energy) != spell.known_energy()) {
        spell = catalogue::with_energy(spell, energy);
    } else if let Some(energy) = model(args, Means::Spell)?
        .and_then(|it| catalogue::energy_of(&it.name))
        .filter(|_| spell.energy_unknown)
    {
        spell = catalogue::with_energy(spell, energy);
    }
    if let Some(name) = args.get(RENAME)? {
        game.rename_stunts(character.id, &spell.name, &name)?;
        character = game.character(character.id)?;
        spell = rename(game, &character, spell, name)?;
    }
    teach(game, args, character, spell, "now has")
}

/// Today's pick follows a group to its new name, or a rename would allow a second pick.
fn rename(game: &mut Game<'_>, owner: &Character, spell: Spell, name: Name) -> Result<Spell> {
    if !name.is(&spell.name) && game.get::<Spell>(owner.id, &name.key())?.is_some() {
        return refuse(SheetRefusal::NameIsTaken { by: owner.name.clone(), name });
    }
    game.remove::<Spell>(owner.id, &spell.key())?;
    if let Some(pick) = game.get::<Pick>(owner.id, &spell.key())? {
        game.remove::<Pick>(owner.id, &spell.key())?;
        game.put(owner.id, &Pick { group: name.clone(), ..pick })?;
    }
    game.note.details.push(format!("It was called {}.", spell.name));
    Ok(spell.renamed(name))
}

/// Applies the typed options to a spell.
pub fn with_options(
    game: &mut Game<'_>,
    args: &Args<'_>,
    character: &mut Character,
    mut spell: Spell,
) -> Result<Spell> {
    if let Some(entry) = model(args, Means::Spell)? {
        spell = catalogue::modelled_on(spell, entry);
    }
    let named = being(game, args)?;
    match (&named, spell.energy.names_a_being()) {
        (Some(_), false) => {
            return refuse(MagicRefusal::NamesNoBeing);
        }
        (Some(named), true) => spell.automatic &= spell.being.replace(named.clone()) == spell.being,
        (None, true) if spell.being.is_none() => {
            let of_its_model = spell.like.as_ref().map(|like| game.patron_of(like)).transpose()?;
            spell.being = of_its_model.flatten().or(game.patron_of(&spell.name)?);
        }
        (None, _) => {}
    }
    spell.sub_spells = args
        .names(SUB_SPELLS, &catalogue::WHOLE_NAMES, limits::LISTED_SPELLS)?
        .unwrap_or(spell.sub_spells);
    if spell.sub_spells.is_empty() == (spell.energy == Energy::Group) {
        return refuse(MagicRefusal::SubSpellsOfAGroup { name: spell.name });
    }
    args.fill(&mut spell.resist, RESIST)?;
    args.fill(&mut spell.roll, ROLL)?;
    args.fill(&mut spell.tome, TOME)?;
    args.fill(&mut spell.automatic, AUTOMATIC)?;
    args.fill(&mut spell.to_hit, TO_HIT)?;
    args.fill(&mut spell.damage, DAMAGE)?;
    if let Some(preset) = args.get(DOES)? {
        (spell.does, spell.like, spell.uses) = (Some(preset), None, None);
    }
    spell.lasts = args.get(LASTS)?.or(spell.lasts);
    spell.note = args.get(NOTE)?.or(spell.note).filter(|note| fold(note) != "none");
    if args.is(AUTOMATIC)? {
        game.require_gm("make a spell automatic")?;
        if !may_be_automatic(game, character, &spell)? {
            return refuse(MagicRefusal::CannotBeAutomatic);
        }
    }
    Ok(spell)
}

fn teach(
    game: &mut Game<'_>,
    args: &Args<'_>,
    mut character: Character,
    spell: Spell,
    verb: &str,
) -> Result<Reply> {
    let spell = with_options(game, args, &mut character, spell)?;
    game.learn(&character, &spell)?;
    // Removing the picked sub-spell frees the pick, but only a GM may change a pick.
    if game.is_gm()
        && game
            .peek::<Pick>(character.id, &spell.key())?
            .is_some_and(|pick| !spell.sub_spells.iter().any(|sub| sub.is(&pick.spell)))
    {
        game.remove::<Pick>(character.id, &spell.key())?;
    }
    Ok(learnt(&character, &spell, verb))
}

pub fn learnt(character: &Character, spell: &Spell, verb: &str) -> Reply {
    let asks = (spell.energy.names_a_being() && spell.being.is_none())
        .then(|| "Its first cast will ask for its being.".to_owned());
    let card =
        Card::public(format!("{} {verb} {}, at {}.", character.name, spell.name, spell.rank))
            .private_if(character.npc)
            .title(format!("{} spell", spell.energy.title()))
            .lines(lines_with_gist(spell, String::new()).into_iter().chain(asks))
            .button(
                "Cast",
                PlayPress::Do(Box::new(CastSpell::new(character.id, spell.name.clone()))),
            );
    // Each of a group's spells does its own thing.
    if spell.energy == Energy::Group && spell.uses()[0].does.is_empty() {
        return card.into();
    }
    describe::with_uses(card, &spell.uses(), Some(spell.rank), None).with_controls([Owned::spell(
        character.id,
        spell,
    )
    .button()])
}
