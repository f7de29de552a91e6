//! What happened at the end of a round. It is shown before the next round's card.

use crate::base::text::words::few_of;
use crate::base::{Name, change, few, listed};
use crate::game::Event;
use crate::marvel::fight::{DueEvent, FightPress, RoundEnded, TimeEvent};
use crate::marvel::rules::faserip::Ability;
use crate::marvel::sheet::view::sheet;
use crate::play::view::traits::agree;
use crate::play::view::{effects, time};
use crate::ui::{Card, Control, Reply};

/// The table's card and the GM's. Each is None if it would be empty.
pub fn news(ended: &RoundEnded) -> (Option<Card>, Option<Card>) {
    let (mut open, mut hidden) = ended.steps.lines();
    if !ended.answered.is_empty() {
        open.insert(0, "The rolls that still waited were made first, with no Karma.".to_owned());
    }
    let unmet = ended.lineup.fighters.iter().filter(|it| !it.is_met && ended.lineup.awaits(it));
    hidden.extend(
        unmet.map(|it| format!("{} has a move, but is not on the card.", it.character.name)),
    );
    let may_hold_on =
        ended.lineup.fighters.iter().any(|it| !it.character.npc && it.marvel().may_hold_on());
    let hold_on = may_hold_on.then(|| Control::button("Hold on", FightPress::HoldOn(None)));
    // The first piece of news is in the line, for those who see no embeds.
    let card = open.split_first().map(|(first, rest)| {
        Card::public(format!("Round {} ends. {first}", ended.round))
            .lines(rest.to_vec())
            .controls(hold_on)
    });
    (card, time::unseen(hidden))
}

impl Event for TimeEvent {
    fn line(&self) -> Option<String> {
        match self {
            Self::Changed { name, before, after, let_go } => {
                let let_go: Vec<_> = let_go.iter().map(|held| &held.spell).collect();
                // A spell that was let go must not also be reported as ending.
                let mut before = before.clone();
                let_go.iter().for_each(|spell| before.stop_sustaining(spell));
                let mut changes = sheet::changes(&before, after);
                changes.extend((!let_go.is_empty()).then(|| {
                    format!(
                        "lets {} go rather than fall below half Health",
                        few_of(&let_go, "spell")
                    )
                }));
                listed(name, changes)
            }
            Self::Sank { name, before, after } => {
                let [was, is] = [before, after].map(|it| it.current(Ability::Endurance).rank());
                Some(match change("Endurance", was, is) {
                    _ if after.is_dead() => format!("{name} is dead."),
                    Some(loss) => format!("{name} is dying: {loss}"),
                    None => format!("{name} holds on."),
                })
            }
            Self::OwnDay(name) => {
                Some(format!("A new day begins for {name}, who can pick each group spell again."))
            }
            Self::NewDay => {
                Some("It is a new day, so each group spell can be picked again.".to_owned())
            }
            Self::Lifted(lifted) => effects::lifted(lifted),
        }
    }
}

impl Event for DueEvent {
    fn line(&self) -> Option<String> {
        Some(match self {
            Self::Vanished(creatures) => return vanishing(creatures),
            Self::Lost { caster, spell, why } => {
                let why = why.as_ref().map(|it| format!(" {}", it.cause)).unwrap_or_default();
                format!("{caster}'s casting of {spell} is lost.{why}")
            }
            Self::Spared { spell, fallen, is_lost } => {
                let are = if fallen.len() == 1 { "is" } else { "are" };
                let end = if *is_lost { "is lost" } else { "goes on without them" };
                format!("{} {are} out of the fight, so {spell} {end}.", few(fallen))
            }
        })
    }
}

pub fn vanishing(creatures: &[Name]) -> Option<String> {
    (!creatures.is_empty())
        .then(|| format!("{} {}.", few(creatures), agree("vanish[es|]", creatures.len() > 1)))
}

/// Adds what followed from a request to the table's card, or else to the speaker's.
pub fn append(reply: &mut Reply, lines: impl IntoIterator<Item = String>) {
    if let Some(card) =
        reply.cards.iter_mut().filter(|it| !it.is_fight_card()).min_by_key(|it| it.private)
    {
        *card = std::mem::take(card).lines(lines);
    }
}
