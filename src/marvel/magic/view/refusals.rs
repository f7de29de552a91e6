//! Why the rules forbid a cast, and what to do about it.

use crate::base::{Miss, Name, code, did_you_mean, limits, prose, signed, try_typing};
use crate::game::{Refusal, refusals};
use crate::marvel::rules::faserip::{BadKarma, Rating};
use crate::marvel::rules::magic::{CannotCast, Energy};
use crate::play::view::refusals::{stopped, unexplained};

pub fn cannot_cast(caster: &Name, why: CannotCast) -> Refusal {
    let (cause, remedy) = match why {
        CannotCast::Karma(bad) => return bad.into(),
        CannotCast::Stopped(why) => return stopped(caster, &why),
        CannotCast::Unexplained => return unexplained(caster),
        CannotCast::Backlash { psyche } => (
            format!(
                "Backlash has brought {caster}'s Psyche down to {psyche}, and casting needs Good."
            ),
            "`/drain` shows the turns left, which pass with the GM's `/time advance`.",
        ),
        CannotCast::Restrained { bound: true, .. } => (
            format!("{caster} is bound, and can cast only personal spells."),
            "Once free, type `/adjust bound:false`.",
        ),
        CannotCast::Restrained { .. } => (
            format!("{caster} is gagged, and can cast only personal spells."),
            "Once free, type `/adjust gagged:false`.",
        ),
        CannotCast::Hampered(condition) => (
            format!("{caster} is {condition}, and can cast only personal spells."),
            "`/drain` shows how long that lasts.",
        ),
        CannotCast::ShiftedToNothing { listed, shift } => (
            format!("{listed} at {} CS is Shift 0, at which no spell can be cast.", signed(shift)),
            "Better the conditions, as with `ceremony:true`, or cast a stronger spell.",
        ),
        CannotCast::UnwillingTarget => (
            "A personal spell cannot reach an unwilling target.".to_owned(),
            "Try `consent:restrained` for one who is held, or a universal spell.",
        ),
        CannotCast::PersonalCeremony => {
            ("A personal spell takes no ceremony.".to_owned(), "Cast it without `ceremony`.")
        }
        CannotCast::NotSustainable => {
            ("Only a personal spell can be sustained.".to_owned(), "Cast it without `sustain`.")
        }
        CannotCast::SustainingTooMany => (
            format!("A mage can sustain up to {} spells.", limits::CARRIED),
            "End one with `/spell end`.",
        ),
    };
    Refusal::new(cause, prose(remedy))
}

impl From<BadKarma> for Refusal {
    fn from(bad: BadKarma) -> Self {
        let without = prose("Try again without `karma`.");
        match bad {
            BadKarma::OutOfRange { held: 0, .. } => {
                Refusal::new("There is no Karma left to spend.", without)
            }
            BadKarma::OutOfRange { declared, least, held } => Refusal::new(
                format!(
                    "{declared} Karma cannot be declared: the least is {least}, and {held} is held."
                ),
                try_typing(format!("karma:{}", declared.clamp(least, held))),
            ),
            BadKarma::NothingRolled => {
                Refusal::new("There is no roll here to spend Karma on.", without)
            }
            BadKarma::Popularity => Refusal::new(
                "Karma cannot be spent on a dimensional spell's Popularity FEAT.",
                without,
            ),
        }
    }
}

refusals! {
    MagicRefusal {
        NoAddedBeing { miss: Miss } =>
            format!("No being called {} was added to this game.", miss.typed),
            miss.remedy("The catalogue's beings stay, but `/being add` can change one.");
        NoSuchGroup { name: Name, miss: Miss } =>
            format!("{name} has no group spell called {}.", miss.typed),
            miss.remedy("See `/spell list`, or try `/spell add energy:group`.");
        NoSuchSubSpell { group: Name, miss: Miss } =>
            format!("{group} has no sub-spell called {}.", miss.typed),
            miss.remedy("`/spell list` shows its sub-spells.");
        AlreadyKnown { by: Name, name: Name, rank: Rating } => "{by} already knows {name}.",
            try_typing(format!("/spell edit name:{name} rank:{rank}"));
        NamesNoBeing => "Only a dimensional or entreaty spell names a being.",
            "Leave out `being`, or set `energy`.";
        SubSpellsOfAGroup { name: Name } => "A group needs its sub-spells, and only a group has any.",
            try_typing(format!("/spell add name:{} rank:Good energy:group sub-spells:Hail, Mist", name));
        CannotBeAutomatic =>
            "Only an entreaty spell can be automatic, and only if its being and the school have the same alignment.",
            "Leave out `automatic`, or see `/being list` and `/character show`.";
        NotInTheCatalogue { name: Name, nearest: Vec<Name> } =>
            "{name} is not in the catalogue, so its energy is not known.",
            prose("Add `energy:` (personal, universal, dimensional, group or entreaty).")
                + &did_you_mean("name", &nearest, "").replacen("Try", " Or try", 1);
        DamageWasApplied => "Damage from that spell has been applied.", "`/undo` that first.";
        NotACast { entry: u32 } => "Entry #{entry} is no Marvel cast.", "See `/log`.";
        RetributionIsChosen => "That retribution is chosen already.", "`/undo` takes it back.";
        NotSustaining { name: Name, miss: Miss } => format!("{name} is not sustaining {}.", miss.typed),
            miss.remedy("`/drain` shows what is sustained.");
        TurnHasPassed => "The turn of that cast has passed.", "Press Again to cast it afresh.";
        AlreadySustains { name: Name, spell: Name } => "{name} already sustains {spell}.",
            "`/spell end` ends it.";
        NothingToSustain { spell: Name } => "Nothing is left of {spell} to sustain.",
            "Press Again to cast it afresh.";
        NoBeings => "There are no beings to draw from.", "Try `/being add`.";
        AlreadyGranted { name: Name, spell: Name } => "{name} already knows {spell}.",
            "Choose another, or use `/spell edit`.";
        NoPickToday { name: Name, group: Name } => "{name} has not picked from {group} today.",
            "Press a spell to pick it for the day and cast it, or use `/pick`.";
        ChooseABeing { spell: Name } => "Which being does {spell} call on?",
            "Choose one to cast it, or add `being:`. The sheet will remember.";
        ImprovisedNeedsMore { name: Name } =>
            prose("A spell that is not on the sheet needs an `energy` and a `rank`."),
            try_typing(format!("/cast spell:{name} energy:universal rank:Good"));
        CallsOnNoBeing { spell: Name, energy: Energy } =>
            "{spell} is a {energy} spell, which calls on no being.",
            "Cast it without `being`, or try `/entreat`.";
        PickIsGone { name: Name, group: Name, gone: Name } =>
            "{name}'s pick from {group} today is {gone}, which it no longer has.",
            "Put that back with `/spell edit sub-spells:`, or ask the GM for another `/pick`.";
        NoBeing { spell: Name } => "Which being does {spell} call on?",
            "Add `being:`, or cast it to choose one.";
        NoEnergy { spell: Name } => "Which energy does {spell} use?",
            "Choose one when you cast it, or add `energy:`. The sheet will remember.";
        AlreadyPicked { name: Name, group: Name, pick: Name } =>
            "{name}'s pick from {group} today is {pick}.",
            format!("Try {}, or ask the GM to change it.", code(format!("/cast spell:{pick}")));
        CannotTakeEffect => "That spell has taken effect already, or missed.",
            "`/undo` takes that back.";
        AlreadyLessened => "That spell has been lessened already.", "`/undo` takes that back.";
    }
}
