//! Why a request about an episode or an effect is refused, and what to do about it.

use crate::base::text::time;
use crate::base::{CARRIED, EFFECTS, Miss, Name, prose, span};
use crate::game::rules::effect::{Condition, Does, Stopped};
use crate::game::{Refusal, refusals};

refusals! {
    PlayRefusal {
        NoLongerNear => "That character is no longer near that name.", "A GM can press Amend.";
        ImportedEpisode => "That came with an imported game, so it cannot be amended.",
            "Press Again, or type it afresh.";
        NoChange { example: String } => "No change was given.", example;
        NoSpells { name: Name } => "{name} has no spells yet.",
            "Try `/spell add` for Marvel or `/spell craft` for Amber.";
        NotYoursToSee => "That is for its author and the GMs to see.",
            "`/log` shows what is open to all.";
        AlreadyInThatState { name: Name, state: Name } => "{name} is {state} already, by the rules.",
            "Choose another `name`, or lift that first with `/effect end`.";
        BearsTooMany { holder: Name } =>
            "{holder} bears {EFFECTS} effects, which is all that anyone can.",
            "Make room with `/effect end`.";
        MakerKeepsTooMany { by_a_caster: bool, on: Option<Name> } =>
            format!("{} can keep up to {CARRIED} effects on {}.", if by_a_caster { "One caster" } else { "The GM" }, on.as_ref().map_or("places and names with no sheet", Name::as_str)),
            "Make room with `/effect end`.";
        NoSuchEffect { among_some: bool, miss: Miss } =>
            format!("{} bears an effect called {}.", if among_some { "None of them" } else { "Nobody" }, miss.typed),
            miss.remedy("See `/effect list`.");
        NoActiveSpell { name: Name, miss: Miss } =>
            format!("{name} has no active spell called {}.", miss.typed),
            miss.remedy("`/drain` shows what is active.");
        NoEpisode { entry: u32 } => "Entry #{entry} holds no action.", "See `/log`.";
        AlreadyRevealed { earlier: u32 } => "That was revealed in #{earlier}.", "See `/log`.";
        SomeoneElsesRoll => "That action is someone else's.", "Take your own with `/act`.";
        Lapsed => "That decision has lapsed.", "Press Again, or see `/log waiting:true`.";
        NotYoursToAnswer => "That is for that character's player or the GM to answer.",
            "`/log waiting:true` calls them again.";
        AlreadySettled => "That is already settled.",
            "`/log` shows how, and `/log waiting:true` shows what still waits.";
        WaitsForYou => "That is waiting for you alone.", "Press one of its other buttons.";
        NudgedLately { next: u64 } => "That was nudged less than an hour ago.", format!("Try again after {}.", time(next));
        TargetIsDeleted => "A target of that has been deleted.", "Name another with `target:`.";
    }
}

/// For a refusal whose cause is an effect that the GM keeps secret.
pub fn unexplained(name: &Name) -> Refusal {
    Refusal::new(format!("{name} cannot do that just now."), "Ask the GM why.")
}

pub fn stopped(name: &Name, why: &Stopped) -> Refusal {
    let Stopped::By { effect, turns_left } = why else {
        let remedy =
            "Rest heals (`/time advance rest:true hours:1`), and so does `/adjust health:`.";
        return Refusal::new(format!("{name} is unconscious."), prose(remedy));
    };
    if effect.is_known_only_to_gms() {
        return unexplained(name);
    }
    let until = match turns_left {
        None => String::new(),
        Some(..=1) => " until this round ends".to_owned(),
        Some(turns) => format!(" for {} after this round", span(turns - 1)),
    };
    let state = if effect.maker.is_none() && !matches!(effect.does, Does::Ruled { .. })
        || effect.does.is_a_hold()
    {
        effect.name.to_string()
    } else if effect.gives(Condition::Asleep) {
        format!("asleep under {}", effect.name)
    } else if effect.has(&Does::Banished) {
        format!("banished by {}", effect.name)
    } else {
        format!("stopped by {}", effect.name)
    };
    let remedy = match effect.does {
        _ if effect.does == Does::Held || effect.gives(Condition::Bound) => {
            "Try `/defend how:escape`."
        }
        Does::Dying { .. } => {
            "Someone must give aid. `/fight act what:hold-on` buys a round with Karma."
        }
        _ if effect.gives(Condition::Asleep) => "Aid or any wound wakes them.",
        _ if effect.retry.is_some() => "Try `/fight act what:shake-off`.",
        _ => "A GM can lift it with `/effect end`.",
    };
    Refusal::new(format!("{name} is {state}{until}."), prose(remedy))
}
