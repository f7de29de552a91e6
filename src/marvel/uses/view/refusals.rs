//! Why a use of a spell or a power is refused, and what to do about it.

use super::describe;
use crate::base::limits::{CHARACTERS, FIGHTERS, SUMMONED};
use crate::base::text::words::{count, did_you_mean, try_typing};
use crate::base::{Miss, Name, code, prose};
use crate::game::{Refusal, refusals};
use crate::marvel::rules::behaviour::{Flaw, When};
use crate::marvel::rules::fight::CannotUse;
use crate::play::view::refusals::unexplained;

refusals! {
    UseRefusal {
        NotCatalogued { miss: Miss } => format!("The catalogue has nothing called {}.", miss.typed),
            miss.remedy("Type a few letters, and choose from the suggestions.");
        NoSuchUse { of: Name, typed: Name, labels: Vec<Name> } => "{of} has no use called {typed}.",
            did_you_mean("use", &labels, "It has only one use, so leave out `use`.");
        /// `when` is None for a power that does nothing at all.
        NothingToUse { name: Name, when: Option<When> } => match when {
            Some(When::Always) => format!("{name} is always in force, so it needs no action."),
            Some(_) => format!("{name} helps a roll, and is no action."),
            None => format!("Nothing says what {name} does."),
        }, match when {
            Some(When::Always) => try_typing(format!("/power show name:{name}")),
            Some(_) => try_typing(format!("/feat ability:reason talent:{name}")),
            None => prose("Give it a `like` with `/power edit`, or roll it with `/feat power:`."),
        };
        OptionDoesNotFit { option: &'static str, of: Name } =>
            format!("{} means nothing to this use of {of}.", code(option)),
            format!("Leave out {}, or choose another {}.", code(option), code("use"));
        NotForAGang { power: Name } => "{power} is used by one character at a time.",
            "Name one `character`.";
        ConsentOfAnother { name: Name } => "Only the GM can say that {name} is willing.", "Leave out `consent`, and they roll to avoid it. Or ask the GM to type it for you.";
        AlreadyOver { name: Name } => "{name} has ended already.", "See `/effect list`.";
        TooManySummoned { has: usize } =>
            "A summoner keeps up to {SUMMONED} creatures, and this one has {has} besides.",
            "Send some away with `/effect end`.";
        NoRoomInTheFight => "Those creatures would pass the fight's limit of {FIGHTERS} characters.",
            "A GM can make room with `/fight remove`.";
        NoRoomInTheGame => "Those creatures would pass the game's limit of {CHARACTERS} characters.",
            "A GM can make room with `/character delete`.";
        Flawed { flaw: Flaw } => describe::flaw(flaw), "Change that, and press Save again.";
    }
}

impl From<CannotUse> for Refusal {
    fn from(why: CannotUse) -> Self {
        let (cause, remedy) = match why {
            CannotUse::NoTarget(power) => {
                (format!("{power} needs a target."), "Name one with `target:`.")
            }
            CannotUse::OnlyOnItsUser(name) => {
                (format!("That works only on its user, who is {name}."), "Leave out `target`.")
            }
            CannotUse::TargetIsBanished(target) => (
                format!("{target} is banished from this world."),
                "Only a GM can bring them back, with `/effect end`.",
            ),
            CannotUse::OutOfReach { user, target, needs_flight: true, .. } => (
                format!("{target} is aloft, and {user} cannot fly."),
                "Try something that reaches further.",
            ),
            CannotUse::OutOfReach { user, target, distance, reach, .. } => {
                let reach =
                    if reach == 0 { "only the same area".to_owned() } else { count(reach, "area") };
                (
                    format!(
                        "{target} is {} from {user}, and that reaches {reach}.",
                        count(distance, "area")
                    ),
                    "Get closer with `/move`, or try something that reaches further.",
                )
            }
            CannotUse::NoDestination(name) => (
                format!("{name} needs an area."),
                "Choose one on the panel, or name one with `at:`.",
            ),
            CannotUse::Unexplained(name) => return unexplained(&name),
            CannotUse::Blinded(name) => (
                format!("{name} is blind, and that needs sight of its target."),
                "Try something that does not need sight.",
            ),
            CannotUse::Unseen(name, target) => (
                format!("{name} cannot see {target}, and that needs sight of its target."),
                "Try something that does not need sight.",
            ),
            CannotUse::Afraid(name) => (
                format!("{name} is too afraid to attack."),
                "Try `/fight act what:shake-off`, or `/defend`.",
            ),
            CannotUse::Charmed(name, target) => (
                format!("{name} is charmed, and cannot turn on {target}."),
                "Choose another `target`, or try `/fight act what:shake-off`.",
            ),
            CannotUse::ObeysTheTarget(name, target) if name == target => {
                (format!("{name} cannot be their own controller."), "Choose another `target`.")
            }
            CannotUse::ObeysTheTarget(name, target) => (
                format!("{name} obeys {target}, and so cannot control them."),
                "Choose another `target`.",
            ),
            CannotUse::NothingToDispel(target, Some(spell)) => (
                format!("{target} bears no spell called {spell} that this can end."),
                "`/effect list` shows what is on whom.",
            ),
            CannotUse::NothingToDispel(target, None) => (
                format!("{target} bears no foe's spell that this can end."),
                "Name a `target` who does. For a spell from your own side, add `ends:`.",
            ),
        };
        Self::new(cause, prose(remedy))
    }
}
