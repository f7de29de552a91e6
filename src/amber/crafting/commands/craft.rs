//! `/spell craft`: building and pricing an Amber spell.

use super::builder::Builder;
use crate::amber::casting::view::facts;
use crate::amber::casting::{CastDesign, SorceryPress};
use crate::amber::crafting::view::builder::button;
use crate::amber::crafting::view::{CraftRefusal, craft};
use crate::amber::crafting::{CraftPress, Sketch};
use crate::amber::rules::{
    Area, Axis, Design, Duration, Item, MANA_RANGE, MOST_LYNCHPINS, MOST_MICROSPELLS, Microspell,
    Nature, PlaceKind, Range,
};
use crate::amber::suggestions;
use crate::base::{Name, WholeNames, clean, fold};
use crate::game::rules::CharacterId;
use crate::game::{Character, Document, Game, Refusal, Result, refuse};
use crate::play::{CHARACTER, PlayPress, actor};
use crate::ui::{
    Access, Args, Command, Control, Field, Opt, Panel, Pressed, Reply, choice, flag, list, name,
    new_name, number, text, words,
};

const NAME: Opt<Name> = new_name("The spell's name");
const MICROSPELLS: Opt<String> =
    list("microspells", "Its pieces, as: opening 4, damage 2, utility", suggestions::microspells);
const RANGE: Opt<Range> = choice("range", "Near unless set");
const DURATION: Opt<Duration> = choice("duration", "An hour unless set");
const AREA: Opt<Area> = choice("area", "One target unless set");
const NATURE: Opt<Nature> =
    choice("nature", "For an intrusive spell, the nature that it can affect");
const CONTEST: Opt<bool> = flag("contest", "It must overcome the target's Psyche Finesse");
const LYNCHPINS: Opt<u32> =
    number("lynchpins", "Each adds a sixth to the casting time", 0, MOST_LYNCHPINS as i64);
const DESIGNED_FOR: Opt<PlaceKind> =
    choice("designed-for", "The kind of place that it is made for");
const CAREFUL: Opt<Axis> =
    choice("careful", "Careful Magic: what a place moves in place of potency");
const SUPPLY: Opt<bool> = flag("supply", "A permanent spell has a regular supply of mana");
const SHADOW_SORCERY: Opt<bool> =
    flag("shadow-sorcery", "It ignores kinds of place; needs the trait, which the GM gives");
const ALARM: Opt<bool> = flag("alarm", "You learn when damage meets this ward");
const MANA: Opt<i32> = number(
    "mana",
    "The place's mana while it lasts; needs manipulation 8 and energy",
    *MANA_RANGE.start() as i64,
    *MANA_RANGE.end() as i64,
);
const RACK: Opt<u32> = number(
    "rack",
    "Slots for hung spells while it lasts; needs manipulation 4",
    0,
    Item::LARGEST_RACK as i64,
);
const FROM: Opt<Name> = name("from", "A spell or a template to start from", suggestions::recipes);
const NOTE: Opt<String> = text("note", "What the spell is like; none removes it");
const LYNCHPIN_NAMES: Opt<String> =
    words("lynchpin-names", "Its blanks, with commas, as: target, exit");
const PREVIEW: Opt<bool> = flag("preview", "Only show the bill");

pub static CRAFT: Command = Command {
    name: "spell craft",
    about: "Craft a spell; alone, it opens a builder",
    example: "/spell craft name:Storm microspells:damage 2, utility range:far",
    access: Access::Anyone,
    options: &[
        NAME.spec,
        FROM.spec,
        MICROSPELLS.spec,
        RANGE.spec,
        DURATION.spec,
        AREA.spec,
        NATURE.spec,
        CONTEST.spec,
        LYNCHPINS.spec,
        LYNCHPIN_NAMES.spec,
        DESIGNED_FOR.spec,
        CAREFUL.spec,
        SUPPLY.spec,
        SHADOW_SORCERY.spec,
        ALARM.spec,
        MANA.spec,
        RACK.spec,
        NOTE.spec,
        PREVIEW.spec,
        CHARACTER.spec,
    ],
    run: craft,
};

/// The `from` recipe, overridden by each typed option. Microspells that do not parse are left out.
pub fn sketch(game: &mut Game<'_>, args: &Args<'_>, by: CharacterId) -> Result<Sketch> {
    let mut sketch = Sketch::blank(by, args.get(NAME)?);
    if let Some(typed) = args.get(FROM)? {
        let (recipe, source) = game.find_recipe(Some(by), FROM.spec.name, &typed)?;
        sketch = sketch.starting_from(recipe, source);
    }
    let design = &mut sketch.design;
    if let Some(typed) = args.get(MICROSPELLS)? {
        design.microspells =
            Microspell::parse_each(&typed).into_iter().flatten().take(MOST_MICROSPELLS).collect();
    }
    args.fill(&mut design.range, RANGE)?;
    args.fill(&mut design.duration, DURATION)?;
    args.fill(&mut design.area, AREA)?;
    args.fill(&mut design.contest, CONTEST)?;
    args.fill(&mut design.designed_for, DESIGNED_FOR)?;
    args.fill(&mut design.supply, SUPPLY)?;
    args.fill(&mut design.alarm, ALARM)?;
    args.fill(&mut design.rack, RACK)?;
    design.mana = args.get(MANA)?.or(design.mana);
    args.fill(&mut design.shadow_sorcery, SHADOW_SORCERY)?;
    design.nature = args.get(NATURE)?.or(design.nature);
    design.careful = args.get(CAREFUL)?.or(design.careful);
    design.note = args.get(NOTE)?.or(design.note.take()).filter(|note| fold(note) != "none");
    set_lynchpins(design, args)?;
    Ok(sketch)
}

fn set_lynchpins(design: &mut Design, args: &Args<'_>) -> Result<()> {
    let names = args.names(LYNCHPIN_NAMES, &WholeNames::default(), MOST_LYNCHPINS as usize)?;
    if names.iter().flatten().count() != args.values(LYNCHPIN_NAMES)?.len() {
        return Err(args
            .unreadable(LYNCHPIN_NAMES.spec.name, "each lynchpin needs a name of its own")
            .into());
    }
    match (names, args.get(LYNCHPINS)?) {
        (Some(names), Some(count)) if names.len() != count as usize => {
            return refuse(CraftRefusal::LynchpinsMiscounted { count, names: names.len() });
        }
        (Some(names), _) => (design.lynchpins, design.lynchpin_names) = (names.len() as u32, names),
        (None, Some(count)) if count != design.lynchpins => {
            (design.lynchpins, design.lynchpin_names) = (count, Vec::new())
        }
        (None, _) => {}
    }
    Ok(())
}

fn craft(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let mut character = actor(game, args)?;
    let sketch = sketch(game, args, character.id)?;
    let parse_error = args.get(MICROSPELLS)?.and_then(|typed| Microspell::parse_list(&typed).err());
    let parse_error =
        parse_error.map(|bad| args.unreadable(MICROSPELLS.spec.name, &bad.to_string()));
    let is_complete = sketch.is_named && (args.has(MICROSPELLS) || args.has(FROM));
    if let Some(refusal) =
        parse_error.or(crafting_refusal(&mut character, &sketch.design)?.filter(|_| is_complete))
    {
        return Ok(Reply::refusal(refusal, [button("Open in builder", sketch)]));
    } else if !is_complete {
        return Builder { sketch, open: None }.draw(game);
    }
    let (replace, Sketch { by, design, .. }) = (sketch.replaces_its_source(), sketch);
    if !args.is(PREVIEW)? {
        return keep(game, by, design, replace);
    }
    let press = CraftPress::Craft { by, design: Box::new(design.clone()), replace };
    bill(&mut character, "could craft", &design, vec![Control::button("Craft", press)])
}

/// The builder's **Save**, and the form that it opens.
pub fn save(game: &mut Game<'_>, mut sketch: Sketch, form: &Args<'_>) -> Result<Reply> {
    if let Some(refusal) = crafting_refusal(&mut game.act_for(sketch.by)?, &sketch.design)? {
        return Err(refusal.into());
    }
    let Some(name) = form.get(NAME)? else {
        let fields = vec![
            Field::line(NAME, "The spell's name", sketch.offered_name().map_or("", Name::as_str)),
            Field::line(
                NOTE,
                "A description, if you like",
                sketch.design.note.as_deref().unwrap_or_default(),
            )
            .optional(),
        ];
        return Ok(Reply::form(
            "Save this spell",
            fields,
            CraftPress::SaveSketch(Box::new(sketch)),
        ));
    };
    let is_described = form.text(NOTE).is_some_and(|note| !clean(note).is_empty());
    (sketch.design.name, sketch.design.note) =
        (name, if is_described { form.get(NOTE)? } else { None });
    let replace = sketch.replaces_its_source();
    let reply = keep(game, sketch.by, sketch.design, replace)?;
    Ok(if reply.refused { reply } else { reply.pressed(Pressed::IsReplaced) })
}

/// Saves the design. Unless `replace` is set, it asks before overwriting a spell of that name.
pub fn keep(game: &mut Game<'_>, by: CharacterId, design: Design, replace: bool) -> Result<Reply> {
    let mut character = game.act_for(by)?;
    let cast = CastDesign::new(by, design.name.clone());
    let cast_button = |label, hang| {
        Control::button(label, PlayPress::Do(Box::new(CastDesign { hang, ..cast.clone() })))
    };
    let next = vec![
        cast_button("Cast", false),
        cast_button("Hang", true),
        Control::button("Aim", SorceryPress::Aim(Box::new(cast.clone()))),
    ];
    let reply = bill(&mut character, "crafts", &design, next)?;
    if let Some(old) = game.get::<Design>(by, &design.key())?.filter(|_| !replace) {
        let (name, spell, costs) = (character.name, old.name.clone(), [old.cost(), design.cost()]);
        let replace = Control::button(
            "Replace",
            CraftPress::Craft { by, design: Box::new(design), replace: true },
        );
        return Ok(Reply::refusal(CraftRefusal::NameTaken { name, spell, costs }, [replace]));
    }
    game.learn(&character, &design)?;
    Ok(reply)
}

/// The refusal, if the character cannot craft the design.
fn crafting_refusal(character: &mut Character, design: &Design) -> Result<Option<Refusal>> {
    let name = character.name.clone();
    let sorcerer = character.sorcerer()?;
    Ok(design.check(sorcerer).err().map(|why| craft::refusal(&name, sorcerer, why)))
}

/// The spell's bill, with the buttons `next`. Refuses a design that the character cannot craft.
fn bill(
    character: &mut Character,
    verb: &str,
    design: &Design,
    next: Vec<Control>,
) -> Result<Reply> {
    crafting_refusal(character, design)?.map_or(Ok(()), Err)?;
    let name = character.name.clone();
    let sorcerer = character.sorcerer()?;
    Ok(Reply::from(craft::card(&name, verb, design, sorcerer).controls(next))
        .facts(facts::craft(design, sorcerer)))
}
