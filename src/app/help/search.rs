//! Full-text search of the help topics and the manual.

use super::Topic;
use crate::base::{Keyword, clip, fold, name};
use crate::game::rules::{HouseRules, System};

const MANUAL: [&str; 7] = [
    include_str!("../../../docs/players.md"),
    include_str!("../../../docs/fights.md"),
    include_str!("../../../docs/spells.md"),
    include_str!("../../../docs/campaign.md"),
    include_str!("../../../docs/gm.md"),
    include_str!("../../../docs/rulings.md"),
    include_str!("../../../docs/amber.md"),
];
const MOST_PASSAGES: usize = 4;
const PASSAGE_CHARS: usize = 500;

/// Each word, case-folded and without common suffixes, so "hang" finds "Hanging" but not "change".
fn stems(text: &str) -> Vec<String> {
    let stem = |word: &str| {
        let word = fold(word);
        let stem =
            ["ation", "ing", "ed", "es", "s", "e"].iter().find_map(|end| word.strip_suffix(end));
        stem.filter(|stem| stem.len() > 2).unwrap_or(&word).to_owned()
    };
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(stem).collect()
}

/// How often the rarest of the wanted words occurs in a text.
fn mentions(text: &str, wanted: &[String]) -> usize {
    let words = stems(text);
    wanted.iter().map(|stem| words.iter().filter(|word| *word == stem).count()).min().unwrap_or(0)
}

/// The topic that best matches these words. The title counts most, then the summary, then the body.
/// A topic of the game that is not `played` counts only if no other matches.
pub fn topic(typed: &str, rules: HouseRules, played: System) -> Option<Topic> {
    let wanted = stems(typed);
    let score = |topic: Topic| {
        let (gist, paragraphs) = topic.text(rules);
        [topic.word(), gist, &paragraphs.join(" ")].map(|text| mentions(text, &wanted))
    };
    let matching = Topic::ALL
        .iter()
        .rev()
        .map(|&topic| (score(topic), topic))
        .filter(|(score, _)| *score != [0; 3]);
    matching.max_by_key(|(score, topic)| (topic.is_for(played), *score)).map(|(_, topic)| topic)
}

/// The manual's paragraphs, list items and rows that contain these words, with their headings.
pub fn passages(typed: &str) -> Vec<(&'static str, String)> {
    let wanted = stems(typed);
    let mut found = Vec::new();
    for page in MANUAL {
        let mut heading = "";
        for block in page.split("\n\n").filter(|block| !block.contains("```")) {
            if block.starts_with('#') {
                heading = block.trim_start_matches(['#', ' ']);
                continue;
            }
            let passages = block.split("\n- ").flat_map(|part| part.split("\n|"));
            let fitting = passages.filter(|passage| mentions(passage, &wanted) > 0);
            found.extend(fitting.map(|passage| (heading, as_text(passage))));
        }
    }
    found.truncate(MOST_PASSAGES);
    found
}

/// Strips a passage's Markdown, and joins a table row's cells.
fn as_text(passage: &str) -> String {
    let without_links =
        passage.split("](").enumerate().map(|(index, part)| match part.split_once(')') {
            Some((_, after)) if index > 0 => after,
            _ => part,
        });
    let text = without_links.collect::<String>().replace(['*', '`', '['], "");
    let text = text.trim_matches(['-', '|', ' ', '\n']).replace(" | ", ": ");
    clip(&name::clean(&text), PASSAGE_CHARS)
}
