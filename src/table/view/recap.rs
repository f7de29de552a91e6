//! The card of `/recap`.

use serde_json::{Value, json};

use crate::base::{Keyword, commas, prose};
use crate::game::{Audience, Character, Highlight};
use crate::marvel::fight::view::card::{health_in_a_word, who_is_up};
use crate::play::view::{effects, pending, time};
use crate::table::Recap;
use crate::ui::{Card, Reply};

/// The most lines in one section.
const MAX_LINES: usize = 6;
/// Marks omitted lines.
pub const CUT: &str = "…";

/// `noticed` is who has noticed whom, for a GM.
pub fn reply(recap: &Recap, heading: String, noticed: Vec<String>, whole: bool) -> Reply {
    let fit = if whole { std::convert::identity } else { latest };
    let mut card = Card::private(heading);
    for (kind, entries) in &recap.sections {
        let lines = entries.iter().map(|entry| recap.viewer.summary(entry));
        card = card.section(title(*kind), fit(lines.collect()));
    }
    let answers =
        recap.answers.iter().map(|it| (&it.question, it.answer.as_deref().unwrap_or_default()));
    card = card.section(
        "Answers",
        fit(answers.clone().map(|(question, answer)| format!("“{question}” {answer}")).collect()),
    );
    card = card.section(
        "Alarms",
        fit(recap.alarms.iter().map(crate::amber::sheet::view::alarm).collect()),
    );
    let answers: Value =
        answers.map(|(question, answer)| json!({"question": question, "answer": answer})).collect();
    let quiet = card
        .sections
        .is_empty()
        .then(|| prose("Nothing of note happened. `/log` has every entry."));
    let card = card.lines(quiet).section("Now", now(recap, fit)).section("Noticed", fit(noticed));
    let notes = recap
        .sections
        .iter()
        .flat_map(|(_, entries)| entries)
        .filter_map(|entry| entry.record.note.as_deref());
    Reply::from(card).facts(json!({"notes": notes.collect::<Value>(), "answers": answers}))
}

fn title(kind: Highlight) -> String {
    match kind {
        Highlight::Karma | Highlight::Sorcery => kind.title(),
        _ => kind.title() + "s",
    }
}

fn latest(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MAX_LINES {
        lines.splice(..=lines.len() - MAX_LINES, [CUT.to_owned()]);
    }
    lines
}

fn now(recap: &Recap, fit: fn(Vec<String>) -> Vec<String>) -> Vec<String> {
    let fight = recap.fight.as_ref().map(|it| {
        format!(
            "A fight is in round {}: {}.",
            it.round.number,
            who_is_up(it, &recap.viewer.audience)
        )
    });
    let mut characters: Vec<_> = recap.characters.iter().collect();
    characters.sort_by_key(|character| !character.npc);
    let states =
        characters.into_iter().filter_map(|character| state(character, &recap.viewer.audience));
    let picks =
        recap.unpicked.iter().map(|(mage, group)| format!("{mage} has yet to pick from {group}."));
    let waiting = recap.waiting.iter().map(|it| {
        format!("#{} waits for {}.", it.origin, pending::awaited(&it.outcome.questions()))
    });
    let lists = [states.collect(), picks.collect(), waiting.collect()].into_iter().flat_map(fit);
    [format!("It is {}.", time::reading(recap.clock))]
        .into_iter()
        .chain(fight)
        .chain(lists)
        .collect()
}

/// A character's wounds and effects, if there are any.
fn state(character: &Character, audience: &Audience) -> Option<String> {
    let wounds =
        character.sheet.marvel().filter(|sheet| sheet.health < sheet.health_max).map(|sheet| {
            if audience.sees_figures_of(&character.party()) {
                format!("Health {} of {}", sheet.health, sheet.health_max)
            } else {
                health_in_a_word(sheet).to_owned()
            }
        });
    let state = commas(wounds.into_iter().chain(effects::first_few(character, audience)));
    (!state.is_empty()).then(|| format!("{}: {state}", character.name))
}
