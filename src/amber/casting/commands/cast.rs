//! An Amber cast from its options, and the form for its lynchpins.

use crate::amber::casting::view::SorceryRefusal;
use crate::amber::casting::{CastDesign, SorceryPress};
use crate::amber::rules::{Design, Nature};
use crate::amber::suggestions;
use crate::base::{Match, Name, commas};
use crate::game::{Character, Game, Result, refuse};
use crate::play::commands::act;
use crate::play::options::targets;
use crate::play::{ENDS_OPTION, SECRET, SPELL_OPTION, SUSTAIN, Sight};
use crate::ui::{Args, Field, Form, Opt, Reply, Shape, choice, flag, name, parsed, words};

pub const NATURE: Opt<Nature> = choice("nature", "The target's nature");

pub const TO: Opt<Name> = name("to", "The place that an opening leads to", suggestions::places);

pub const TAP: Opt<bool> = flag("tap", "Draw on the place's pool (true unless set)");

pub const HANG: Opt<bool> = flag("hang", "Pay now, and release it with a later cast");

pub const FILL: Opt<String> = words("fill", "A value for each named lynchpin, with commas");

pub fn typed_design(
    game: &mut Game<'_>,
    args: &Args<'_>,
    caster: &Character,
    typed: &Name,
    sight: Sight,
) -> Result<CastDesign> {
    let design: Design = game.find_spell(caster, SPELL_OPTION, typed, Match::Part)?;
    let to = args
        .get(TO)?
        .map(|typed| game.find_place(TO.spec.name, &typed, Match::Part))
        .transpose()?;
    Ok(CastDesign {
        targets: targets(game, args, sight)?,
        nature: args.get(NATURE)?,
        gm_gave_nature: args.has(NATURE) && game.is_gm(),
        to: to.map(|place| place.name),
        spares_pool: args.get(TAP)? == Some(false),
        hang: args.is(HANG)?,
        sustain: args.is(SUSTAIN)?,
        ends: args.get_as(ENDS_OPTION, BLANK)?,
        fill: args.values(FILL)?,
        secret: args.is(SECRET)?,
        ..CastDesign::new(caster.id, design.name)
    })
}

const BLANK: Opt<Name> = Opt::new("lynchpin", "", Shape::Text, parsed);

/// The form for a spell's lynchpins. If there are too many for a form, they share one field.
pub fn lynchpin_form(blanks: &[Name], cast: &CastDesign) -> Reply {
    let fields = match blanks.len() {
        ..=Form::FIELDS => (0..)
            .zip(blanks)
            .map(|(place, blank)| Field::line(blank_field(place), blank.as_str(), ""))
            .collect(),
        _ => vec![Field::line(FILL, "A value for each, with commas", commas(blanks))],
    };
    Reply::form(
        format!("Release {}", cast.spell),
        fields,
        SorceryPress::Fill(Box::new(cast.clone())),
    )
}

fn blank_field(place: usize) -> String {
    format!("blank-{place}")
}

pub fn with_fill(game: &mut Game<'_>, cast: CastDesign, form: &Args<'_>) -> Result<Reply> {
    let mut fill = form.values(FILL)?;
    for place in 0..Form::FIELDS {
        fill.extend(form.get_as(&blank_field(place), BLANK)?);
    }
    if fill.len() > Form::FIELDS && fill == cast.blanks(game)? {
        return refuse(SorceryRefusal::LynchpinsUnfilled);
    }
    act::perform(game, Box::new(CastDesign { fill, ..cast }))
}
