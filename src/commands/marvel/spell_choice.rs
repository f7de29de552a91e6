//! From what `/cast` was given to the spell that is cast, and where its energy comes from.

use super::entreat::plead;
use crate::{
    catalogue,
    commands::{
        Args,
        casting::cast::{ENERGY, RANK, SPELL},
        common::{BEING, CHOICE},
        option::{Opt, name},
        sources,
    },
    game::{Character, Document, Game, NamedBeing},
    name::{self, Match, Name},
    refusal::{Refusal, Result, refuse},
    rules::marvel::{Disposition, Edition, Energy, Source, Spell},
    view::{
        Control,
        text::{code, prose},
    },
};

/// Set by a button that picks a sub-spell and casts it.
pub const PICK_FIRST: Opt<Name> = name("pick", "", sources::sub_spells);

pub struct Chosen {
    pub spell: Spell,
    pub source: Source,
    pub group: Option<Name>,
    /// The being as it was typed, if it was.
    pub named: Option<NamedBeing>,
    pub wish: Option<String>,
}

/// A `forecast` writes nothing, and needs neither a pick nor a being.
pub fn choose(
    game: &mut Game<'_>,
    caster: &mut Character,
    args: &Args<'_>,
    forecast: bool,
) -> Result<Chosen> {
    let (listed, wanted) = on_the_sheet(game, caster, args)?;
    let mut spell = match &listed {
        Some(listed) => listed.clone(),
        None => improvised(args)?,
    };
    args.fill(&mut spell.rank, RANK)?;
    args.fill(&mut spell.energy, ENERGY)?;
    let typed = args.get(BEING)?.or(args.get(CHOICE)?.map(|choice| Name::clipped(&choice)));
    let named = typed.map(|typed| game.name_being(&typed)).transpose()?;
    if spell.energy.names_a_being() {
        spell.being = named.as_ref().map(|named| named.name.clone()).or(spell.being);
        if spell.being.is_none() {
            spell.being = game.patron_of(&spell.name)?;
        }
        let lacked_one =
            listed.filter(|listed| listed.being.is_none() && listed.energy.names_a_being());
        if let Some(listed) = lacked_one.filter(|_| !forecast) {
            game.learn(caster, &Spell { being: spell.being.clone(), ..listed })?;
        }
    } else if named.is_some() {
        let cause = format!("{} is a {} spell, which calls on no being.", spell.name, spell.energy);
        return refuse(cause, prose("Cast it without `being`, or try `/entreat`."));
    }

    let mut group = None;
    if !spell.sub_spells.is_empty() && spell.energy == Energy::Group {
        group = Some(spell.name.clone());
        if let Some(pick) = todays_pick(game, caster, &spell, wanted, args, forecast)? {
            let listed = catalogue::spell(pick, spell.rank, Energy::Group);
            (spell.name, spell.to_hit) = (listed.name, spell.to_hit.or(listed.to_hit));
            spell.damage |= listed.damage;
        }
    }
    let source = source(game, caster, &spell, args, forecast)?;
    Ok(Chosen { spell, source, group, named, wish: None })
}

/// The sheet's spell that is meant, and the sub-spell of it if that is what was named.
fn on_the_sheet(
    game: &mut Game<'_>,
    caster: &Character,
    args: &Args<'_>,
) -> Result<(Option<Spell>, Option<Name>)> {
    let Some(typed) = args.get(SPELL)? else { return Ok((None, None)) };
    let exact = game.get::<Spell>(caster.id, &typed.key())?;
    if exact.is_some() || args.has(RANK) {
        return Ok((exact, None));
    }
    let spells: Vec<Spell> = game.peek_all(caster.id)?;
    let picks = game.todays_picks(caster.id)?;
    let mut subs: Vec<_> = spells
        .iter()
        .flat_map(|group| group.sub_spells.iter().map(move |sub| (sub, group)))
        .collect();
    // Of several groups with one sub-spell, one that picked it comes first, then one with no pick.
    subs.sort_by_key(|(sub, group)| match picks.iter().find(|pick| pick.group.is(&group.name)) {
        Some(pick) if pick.spell.is(sub) => 0,
        None => 1,
        Some(_) => 2,
    });
    let candidates =
        name::distinct(spells.iter().map(|spell| (&spell.name, spell)).chain(subs), |(name, _)| {
            name
        });
    match name::find(&typed, candidates, |(name, _)| name, Match::Part) {
        Ok((name, spell)) => {
            Ok((game.get(caster.id, &spell.key())?, (*name != spell.name).then(|| name.clone())))
        }
        Err(_) if args.has(ENERGY) => Ok((None, None)),
        Err(nearest) => Err(caster.lacks_spell("spell", &typed, &nearest).into()),
    }
}

fn improvised(args: &Args<'_>) -> Result<Spell> {
    let name = args.get(SPELL)?.unwrap_or_else(|| Name::clipped("an improvised spell"));
    let Some((rank, energy)) =
        args.get(RANK)?.zip(args.get(ENERGY)?.or_else(|| catalogue::energy_of(&name)))
    else {
        let remedy =
            format!("Try {}.", code(format!("/cast spell:{name} energy:universal rank:Good")));
        return refuse(
            prose("A spell that is not on the sheet needs an `energy` and a `rank`."),
            remedy,
        );
    };
    Ok(catalogue::spell(name, rank, energy))
}

fn todays_pick(
    game: &mut Game<'_>,
    caster: &Character,
    group: &Spell,
    wanted: Option<Name>,
    args: &Args<'_>,
    forecast: bool,
) -> Result<Option<Name>> {
    let pressed = args.get(PICK_FIRST)?.filter(|pick| group.sub_spells.contains(pick));
    let wanted = pressed.clone().or(wanted);
    match (game.todays_pick(caster.id, &group.name)?, wanted) {
        (Some(pick), Some(wanted)) if !pick.is(&wanted) => {
            Err(caster.already_picked(&group.name, &pick).into())
        }
        (Some(pick), _) => Ok(Some(pick)),
        (None, wanted) if forecast => Ok(wanted),
        (None, Some(wanted)) if pressed.is_some() => {
            game.pick(caster, &group.name, &wanted).map(|_| Some(wanted))
        }
        (None, wanted) => {
            let cast = args.invocation.clone().for_character(caster.id).with(SPELL, &group.name);
            let offered = wanted.map_or_else(|| group.sub_spells.clone(), |wanted| vec![wanted]);
            let offers =
                offered.iter().map(|sub| Control::button(sub, cast.clone().with(PICK_FIRST, sub)));
            let cause = format!("{} has not picked from {} today.", caster.name, group.name);
            let remedy = prose("Press a spell to pick it for the day and cast it, or use `/pick`.");
            Err(Refusal::new(cause, remedy).offering(offers).into())
        }
    }
}

fn source(
    game: &mut Game<'_>,
    caster: &mut Character,
    spell: &Spell,
    args: &Args<'_>,
    forecast: bool,
) -> Result<Source> {
    let being_is_moot = forecast || game.rules().edition == Edition::Realms;
    Ok(match (spell.energy, &spell.being) {
        (Energy::Personal, _) => Source::Personal { roll: spell.roll },
        (Energy::Universal, _) => Source::Universal { roll: spell.roll },
        (Energy::Group, _) => Source::Group,
        (Energy::Dimensional, Some(being)) => {
            let disposition = game.stance(caster.id, being)?.unwrap_or(Disposition::Neutral);
            Source::Dimensional { being: Some(being.clone()), disposition }
        }
        (Energy::Dimensional, None) if being_is_moot => {
            Source::Dimensional { being: None, disposition: Disposition::Neutral }
        }
        (Energy::Entreaty, Some(being)) => {
            Source::Entreaty(plead(game, caster, being, &spell.name)?.0)
        }
        (Energy::Dimensional | Energy::Entreaty, None) => {
            let own = game.stances(caster.id)?.into_iter().map(|(being, _)| being);
            let beings = name::distinct(own.chain(game.being_names()?), |being| being);
            let menu =
                Control::menu("Being", beings, args.invocation.clone().for_character(caster.id));
            let remedy = prose("Choose one to cast it, or add `being:`. The sheet will remember.");
            return Err(Refusal::new(format!("Which being does {} call on?", spell.name), remedy)
                .offering(menu)
                .into());
        }
    })
}
