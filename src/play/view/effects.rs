//! Effects, with the time that they have left.

use super::traits;
use crate::base::text::words::few_of;
use crate::base::{Name, commas, few, roughly, signed, span};
use crate::game::rules::Visibility;
use crate::game::rules::effect::{Does, Effect, Effects};
use crate::game::{Audience, Character, KnownEffect, Party};
use crate::ui::Card;

/// "Fear (−2, 3 rounds)". The count excludes the current round.
pub fn brief(effect: &Effect, on: &Effects) -> String {
    // An Amber spell's duration would give away part of its recipe.
    with_time(effect, on.turns_left(effect).filter(|_| effect.does.enchantment().is_none()))
}

/// Like [`brief`], but leaves out a duration that will outlast any fight.
pub fn on_a_fights_card(effect: &Effect, on: &Effects) -> String {
    with_time(effect, on.turns_left(effect).filter(|&turns| turns <= 101))
}

fn with_time(effect: &Effect, turns_left: Option<u64>) -> String {
    let shift: i32 =
        effect.parts().filter(|it| !matches!(it, Does::Dodging(_))).map(Does::shift).sum();
    let left = match turns_left {
        _ if effect.upkeep.is_some() => Some("sustained".to_owned()),
        _ if effect.does == (Does::Dying { holding_on: true }) => Some("holding on".to_owned()),
        None => None,
        Some(turns) if effect.does.enchantment().is_some() => {
            Some(format!("{} left", roughly(turns)))
        }
        Some(..=1) => Some("this round".to_owned()),
        Some(turns) => Some(span(turns - 1)),
    };
    let notes = commas((shift != 0).then(|| signed(shift)).into_iter().chain(left));
    if notes.is_empty() { effect.name.to_string() } else { format!("{} ({notes})", effect.name) }
}

/// Like [`brief`], plus what the effect does and, for a hold or an Amber spell, who made it.
pub fn in_full(known: &KnownEffect) -> String {
    let KnownEffect { effect, is_open: open, .. } = known;
    let (open, is_sorcery) = (*open, effect.does.enchantment().is_some());
    let in_words = |does: &Does| match *does {
        Does::Binds(rank) => Some(format!("binds, at {rank}")),
        Does::Dodging(shift) => Some(format!(
            "{} CS to shots, throws and charges, and −2 to their own FEATs",
            signed(shift)
        )),
        Does::Armour(number) | Does::Blocking(number) if open => Some(format!("stops {number}")),
        Does::Shield(number) if open => Some(format!("shatters above {number}")),
        Does::Held => Some("can only escape, or cast a personal spell".to_owned()),
        Does::Stops | Does::Stunned | Does::Ruled { stops: true, .. } => {
            Some("cannot act".to_owned())
        }
        // The shift is shown beside the time.
        Does::Hinders(_) => None,
        _ => traits::phrase(does, open).map(|it| traits::agree(&it, false)),
    };
    let notes = [
        effect.retry.map(|_| "can be shaken off".to_owned()),
        (!Audience::Table.may_know(effect.visibility())).then(|| "secret".to_owned()),
    ];
    let notes = commas(effect.parts().map(in_words).chain(notes).flatten());
    let maker = known.maker.as_ref().filter(|_| effect.does.is_a_hold() || is_sorcery);
    let by = maker.map(|name| format!(" by {name}")).unwrap_or_default();
    let timed = with_time(effect, known.turns_left.filter(|_| known.is_own || !is_sorcery));
    format!("{timed}{by}{}{notes}", if notes.is_empty() { "" } else { ": " })
}

/// "Stone ends on Demon and Bleys." The effects must all have the same name.
pub fn ended(ended: &[KnownEffect]) -> String {
    let mut bearers: Vec<_> = ended.iter().map(|it| &it.on).collect();
    bearers.dedup();
    format!("{} ends on {}.", ended[0].effect.name, few(&bearers))
}

pub fn lifted(lifted: &[(Party, Name)]) -> Option<String> {
    let each: Vec<_> =
        lifted.iter().map(|(bearer, effect)| format!("{effect} on {}", bearer.name)).collect();
    (!each.is_empty()).then(|| format!("That ends {}.", few_of(&each, "effect")))
}

pub fn ended_by(caster: &Character, spell: &Name, visibility: Visibility) -> Card {
    Card::public(format!("{} ends {spell}.", caster.name))
        .seen_as(visibility)
        .private_if(caster.npc)
}

/// The first few effects that an audience sees on a character.
pub fn first_few(character: &Character, audience: &Audience) -> Option<String> {
    let (on, seen) = (character.sheet.effects(), audience.effects_on(character));
    (!seen.is_empty())
        .then(|| few_of(&Vec::from_iter(seen.iter().map(|effect| brief(effect, on))), "effect"))
}
