//! Autocomplete: an option's candidates, filtered by what is typed, the most recently used first.

use super::{Args, Shape, find};
use crate::{
    game::Game,
    name::{clean, fold},
    refusal::Result,
    request::Invocation,
    view::{Menu, text::clip},
};

/// Discord's limit on a suggestion's label and value.
const CHARS: usize = 100;
const RECENT_ENTRIES: u32 = 60;

pub struct Suggestion {
    pub value: String,
    /// The value, and perhaps what it means.
    pub label: String,
}

/// All that the speaker may be offered for an option.
pub type Source = fn(&mut Game<'_>, &Args<'_>) -> Result<Vec<Suggestion>>;

impl Suggestion {
    pub fn all<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<Self> {
        let values = values.into_iter().map(|value| value.to_string());
        values.map(|value| Self { label: value.clone(), value }).collect()
    }
}

pub fn suggest(
    game: &mut Game<'_>,
    invocation: &Invocation,
    focus: &str,
) -> Result<Vec<Suggestion>> {
    let Some(command) = find(invocation.command()) else { return Ok(Vec::new()) };
    let text = clean(invocation.option(focus).unwrap_or_default());
    let (source, kept, typed) = match command.option(focus).map(|spec| spec.shape) {
        Some(Shape::Suggested(source)) => (source, String::new(), text.as_str()),
        Some(Shape::List(source)) => match text.rsplit_once(',') {
            Some((before, last)) => (source, format!("{}, ", without_glosses(before)), last),
            None => (source, String::new(), text.as_str()),
        },
        _ => return Ok(Vec::new()),
    };
    let invocation = &invocation.clone().without(focus);
    let typed = fold(typed);
    let recent = recently_typed(game, focus)?;
    let recent: Vec<_> = recent
        .iter()
        .flat_map(|list| list.split(','))
        .map(fold)
        .filter(|key| !key.is_empty())
        .collect();
    let mut seen = std::collections::HashSet::new();
    let mut fitting = Vec::new();
    for candidate in source(game, &Args { command, invocation, upload: None })? {
        let key = fold(&candidate.value);
        let fits = kept.chars().count() + candidate.value.chars().count() <= CHARS;
        if fits && fold(&candidate.label).contains(&typed) && seen.insert(key.clone()) {
            let used = recent.iter().position(|used| key.contains(used)).unwrap_or(usize::MAX);
            fitting.push(((key != typed, used, !key.starts_with(&typed)), candidate));
        }
    }
    fitting.sort_by_key(|(order, _)| *order);
    let whole =
        fitting.into_iter().take(Menu::MOST_CHOICES).map(|(_, Suggestion { value, label })| {
            Suggestion {
                value: format!("{kept}{value}"),
                label: clip(&format!("{kept}{label}"), CHARS),
            }
        });
    Ok(whole.collect())
}

/// Discord leaves a chosen suggestion's label in the box, with its gloss in brackets.
fn without_glosses(text: &str) -> String {
    text.split(" [").map(|part| part.split_once(']').map_or(part, |(_, after)| after)).collect()
}

/// What an option was given lately, newest first. Nobody else's secrets are among it.
pub fn recently_typed(game: &Game<'_>, option: &str) -> Result<Vec<String>> {
    let mut entries = game.entries_before(u32::MAX, RECENT_ENTRIES, None)?;
    entries.retain(|entry| !entry.record.hidden || entry.record.author == game.speaker.member);
    let values = entries.iter().filter_map(|entry| entry.record.invocation.option(option));
    Ok(values.map(clean).collect())
}
