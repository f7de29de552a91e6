//! Making and changing an Amber character.

use crate::amber::crafting::Sketch;
use crate::amber::crafting::view::builder::button;
use crate::amber::rules::{Endurance, Nature, Points, PowerWords, Sorcerer};
use crate::amber::sheet::view::figures;
use crate::base::name;
use crate::game::{Game, Result};
use crate::play::commands::identity::{NAME, PLAYER, PORTRAIT, edit_identity};
use crate::play::{CHARACTER, NPC, actor};
use crate::ui::{Access, Args, Card, Command, Opt, Reply, Shape, choice, flag, parsed};

pub const BRUTE: Opt<Points> = points("brute", "Brute Psyche");
pub const FINESSE: Opt<Points> = points("finesse", "Psyche Finesse");
pub const EXPERTISE: Opt<Points> = points("expertise", "Magical Expertise");
const KARMA: Opt<Points> = points("karma", "Karma, which may be negative");
const POWER_WORDS: Opt<PowerWords> = choice("power-words", "Knows five Power Words of this grade");
const CAREFUL: Opt<bool> = flag("careful", "Has Careful Magic");
const POWER_TYPE: Opt<bool> = flag("power-type", "Has (Power Type) Magic");
const ENDURANCE: Opt<Endurance> = choice(
    "endurance",
    "Bears 1, 4, 24 or 72 hours of exertion; amber unless the nature is ordinary",
);
const SHADOW_SORCERY: Opt<bool> =
    flag("shadow-sorcery", "GM: can craft spells that ignore kinds of place");
const NATURE: Opt<Nature> = choice("nature", "What they are as a target; magical unless set");

pub static CREATE: Command = Command {
    name: "character create amber",
    about: "Make a sorcerer",
    example: "/character create amber name:Fiona brute:8 finesse:4 expertise:5",
    access: Access::Anyone,
    options: &[
        NAME.required(),
        BRUTE.required(),
        FINESSE.required(),
        EXPERTISE.required(),
        KARMA.spec,
        POWER_WORDS.spec,
        CAREFUL.spec,
        POWER_TYPE.spec,
        NATURE.spec,
        ENDURANCE.spec,
        SHADOW_SORCERY.spec,
        NPC.spec,
    ],
    run: create,
};

pub static EDIT: Command = Command {
    name: "character edit amber",
    about: "Change a sorcerer",
    example: "/character edit amber expertise:7.5",
    access: Access::Anyone,
    options: &[
        CHARACTER.spec,
        NAME.spec,
        BRUTE.spec,
        FINESSE.spec,
        EXPERTISE.spec,
        KARMA.spec,
        POWER_WORDS.spec,
        CAREFUL.spec,
        POWER_TYPE.spec,
        NATURE.spec,
        ENDURANCE.spec,
        SHADOW_SORCERY.spec,
        NPC.spec,
        PLAYER.spec,
        PORTRAIT.spec,
    ],
    run: edit,
};

pub fn apply_options(game: &mut Game<'_>, sorcerer: &mut Sorcerer, args: &Args<'_>) -> Result<()> {
    let attributes = [&mut sorcerer.brute, &mut sorcerer.finesse, &mut sorcerer.expertise];
    for (attribute, option) in attributes.into_iter().zip([BRUTE, FINESSE, EXPERTISE]) {
        args.fill(attribute, option)?;
        if *attribute < Points::default() {
            return Err(args.unreadable(option.spec.name, "it must be 0 or more").into());
        }
    }
    args.fill(&mut sorcerer.karma, KARMA)?;
    args.fill(&mut sorcerer.power_words, POWER_WORDS)?;
    args.fill(&mut sorcerer.careful, CAREFUL)?;
    args.fill(&mut sorcerer.power_type, POWER_TYPE)?;
    if let Some(has_it) = args.get(SHADOW_SORCERY)? {
        game.require_gm("give or take Shadow Sorcery")?;
        sorcerer.shadow_sorcery = Some(has_it);
    }
    sorcerer.endurance = args.get(ENDURANCE)?.or(sorcerer.endurance);
    args.fill(&mut sorcerer.nature, NATURE)?;
    sorcerer.recover();
    Ok(())
}

fn create(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let name = args.need(NAME)?;
    let (brute, finesse, expertise) =
        (args.need(BRUTE)?, args.need(FINESSE)?, args.need(EXPERTISE)?);
    let mut sorcerer = Sorcerer { brute, finesse, expertise, ..Sorcerer::default() };
    apply_options(game, &mut sorcerer, args)?;
    let card =
        Card::private(format!("{name} joins the game.")).title(&name).lines(figures(&sorcerer));
    let id = game.create_character(name, args.is(NPC)?, Box::new(sorcerer))?.id;
    Ok(card.controls([button("Build a spell", Sketch::blank(id, None))]).into())
}

fn edit(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let mut character = actor(game, args)?;
    let before = figures(character.sorcerer()?);
    apply_options(game, character.sorcerer()?, args)?;
    let after = figures(character.sorcerer()?);
    edit_identity(game, args, character, if before == after { Vec::new() } else { after })
}

pub const fn points(name: &'static str, help: &'static str) -> Opt<Points> {
    Opt::new(name, help, Shape::Text, |text| parsed(&name::plain_signs(text)))
}
