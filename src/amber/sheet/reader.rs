//! Reading a real Amber sheet, which gives its attributes in points or in ranks.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use crate::amber::rules::{Endurance, Nature, Points, PowerWords, Sorcerer};
use crate::base::{Name, clean, limits, plain_signs};

/// A sheet's attributes and powers come within this much of its start. The rest is only kept as notes.
const READ_BYTES: usize = 64 << 10;
const LABELS: &str = r"brute psyche|psyche finesse|magical expertise|brute|finesse|expertise|psyche|strength|endurance|warfare|(?:good |bad |zero )?stuff|powers?|total";

pub struct AmberSheet {
    pub name: Option<Name>,
    /// Unless the sheet `is_whole`, its three magical attributes are only suggestions.
    pub sorcerer: Sorcerer,
    pub is_whole: bool,
    pub notes: Vec<String>,
    /// Some of the text did not fit the notes.
    pub is_cut: bool,
}

macro_rules! regex {
    ($pattern:expr) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(&format!("(?i){}", $pattern)).expect("the pattern is valid")
        });
        &*PATTERN
    }};
}

pub fn read(text: &str) -> AmberSheet {
    let top = &text[..text.floor_char_boundary(READ_BYTES)];
    let lines = under_their_headings(plain_lines(&with_whole_cells(top)));
    let points = |label| value_of(&lines, label).and_then(|value| points_in(&value));
    let stated = ["brute", "finesse", "expertise"]
        .map(points)
        .map(|it| it.map(|points| points.max(Points::default())));
    let half = points("psyche").unwrap_or_default().max(Points::default()).half();
    let has = |power: &Regex| lines.iter().any(|line| lists(line, power));
    let is_imprinted = has(regex!(
        r"\b(?:pattern imprint|logrus (?:imprint|mastery)|(?:basic|advanced|exalted) (?:pattern|logrus))\b|(?:^|[:,;] ?)(?:pattern|logrus)(?: ?[,;]| ?$| ?[:(\[-]* ?\d)"
    ));
    let grades = [
        (regex!(r"\bexalted power words?\b"), PowerWords::Exalted),
        (regex!(r"\badvanced power words?\b"), PowerWords::Advanced),
        (regex!(r"\bpower words?\b"), PowerWords::Basic),
    ];
    let sorcerer = Sorcerer {
        brute: stated[0].unwrap_or(half),
        finesse: stated[1].unwrap_or(half),
        expertise: stated[2].unwrap_or_default(),
        karma: stuff(&lines).unwrap_or_default(),
        nature: if is_imprinted { Nature::TruePower } else { Nature::Real },
        endurance: value_of(&lines, "endurance").and_then(|value| endurance(&value)),
        power_words: grades
            .into_iter()
            .find(|(words, _)| has(words))
            .map_or(PowerWords::None, |(_, grade)| grade),
        careful: has(regex!(r"\bcareful magic\b")),
        shadow_sorcery: has(regex!(r"\bshadow sorcery\b")).then_some(true),
        ..Sorcerer::default()
    };
    let named = name_in(&lines);
    let rest = lines
        .iter()
        .enumerate()
        .filter(|(at, _)| named.as_ref().is_none_or(|(own, _)| own != at))
        .map(|(_, line)| line);
    let mut notes = packed(rest);
    let is_cut = top.len() < text.len() || notes.len() > limits::CARRIED;
    notes.truncate(limits::CARRIED);
    AmberSheet {
        name: named.map(|(_, name)| name),
        sorcerer,
        is_whole: stated.iter().all(Option::is_some),
        notes,
        is_cut,
    }
}

/// In a spreadsheet's CSV, keeps a quoted cell such as "Pattern Imprint, Sorcery" from reading as several cells.
fn with_whole_cells(text: &str) -> Cow<'_, str> {
    if !regex!(r#"psyche"?, ?"?(?:strength|endurance|warfare)\b"#).is_match(text) {
        return text.into();
    }
    regex!(r#""[^"]*""#).replace_all(text, |cell: &regex::Captures<'_>| {
        cell[0].replace(',', ";").replace(['\n', '\r', '\t'], " ")
    })
}

/// The lines without their markup, and with a table's cells between commas.
fn plain_lines(text: &str) -> Vec<String> {
    let text = regex!(r"<br ?/?>|</(?:p|div|tr|li|h\d)>").replace_all(text, "\n");
    let text = regex!(r"</t[dh]>|[|\t]").replace_all(&text, ",");
    let text = regex!(r#"</?[a-z][^>\n]*>|\[/?(?:[biu*]|size|color|colour|font|center|list|url|code|quote)(?:=[^\]\n]*)?\]|[*#"`{}•]|\.{3,}|'{2,}|={2,}"#).replace_all(&text, "");
    let plain = |line: &str| {
        clean(&plain_signs(&html_escape::decode_html_entities(line)).replace('_', " "))
            .trim_matches([',', ' '])
            .trim_start_matches("- ")
            .to_owned()
    };
    text.split(['\n', '\r'])
        .map(plain)
        .filter(|line| line.contains(char::is_alphanumeric))
        .collect()
}

/// Turns a row of headings over a row of values into a line for each pair.
fn under_their_headings(mut lines: Vec<String>) -> Vec<String> {
    let is_headings = |line: &String| {
        regex!(r"\b(?:psyche|strength|endurance|warfare)\b").find_iter(line).count() > 2
            && !regex!(r"\d|\b(?:amber|chaos|human)\b").is_match(line)
    };
    let Some(at) = lines.iter().position(is_headings).filter(|at| at + 1 < lines.len()) else {
        return lines;
    };
    let separator = [',', ';'].into_iter().find(|&it| lines[at].contains(it)).unwrap_or(' ');
    let cells =
        |line: &String| Vec::from_iter(line.split(separator).map(|cell| cell.trim().to_owned()));
    let (headings, values) = (cells(&lines[at]), cells(&lines[at + 1]));
    if headings.len() == values.len() {
        lines.splice(
            at..at + 2,
            headings.iter().zip(values).map(|(heading, value)| format!("{heading}: {value}")),
        );
    }
    lines
}

/// The text that gives a label its value: what follows the label, up to the next label, or else the figure
/// before it, or else the next line. A label within a sentence does not count.
fn value_of(lines: &[String], wanted: &str) -> Option<String> {
    let (labels, is_a_value) = (
        regex!(format!(r"\b(?:{LABELS})\b")),
        regex!(r"^\W*(?:\d|rank|amber|chaos|human|first|second|third|good|bad|zero|none|top)"),
    );
    for (at, line) in lines.iter().enumerate() {
        let found = Vec::from_iter(labels.find_iter(line));
        let values_lead =
            regex!(r"^[(\[]?[+-]?\d[\d.]*(?: ?(?:pts?|points?)\.?)?[)\]]?[ :-]*(?:of )?$")
                .is_match(&line[..found.first().map_or(0, regex::Match::start)]);
        for (place, label) in found.iter().enumerate() {
            let own = label.as_str().to_lowercase();
            if own != wanted && !(own.split(' ').any(|word| word == wanted) && wanted != "psyche") {
                continue;
            }
            let before = &line
                [place.checked_sub(1).map_or(0, |earlier| found[earlier].end())..label.start()];
            let after =
                &line[label.end()..found.get(place + 1).map_or(line.len(), regex::Match::start)];
            let below = lines
                .get(at + 1)
                .filter(|next| line.len() <= label.len() + 1 && !labels.is_match(next))
                .map_or("", String::as_str);
            let candidates =
                if values_lead && (!after.contains(char::is_numeric) || found.len() > 1) {
                    [before, after, below]
                } else {
                    [after, below, ""]
                };
            if let Some(value) = candidates.into_iter().find(|it| is_a_value.is_match(it)) {
                return Some(format!("{own} {value}"));
            }
        }
    }
    None
}

/// The points in "41", "2nd rank [41 points]" or "Chaos (-10)". A mere rank has none.
fn points_in(value: &str) -> Option<Points> {
    let value = regex!(r"\d+(?:\.\d+)?(?:st|nd|rd|th)\b(?: rank(?:ed)?)?|\brank(?:ed)? ?:? ?\d+(?:\.\d+)?\b(?: ?(?:pts?|points?))?|\b\d+(?:\.\d+)? rank\b").replace_all(value, |found: &regex::Captures<'_>| {
  if regex!(r"p(?:oin)?ts?$").is_match(&found[0]) { found[0].to_owned() } else { String::new() }
 });
    let labelled = regex!(r"(-?\d+(?:\.\d+)?) ?(?:pts?|points?)\b").captures(&value);
    labelled.or_else(|| regex!(r"(-?\d+(?:\.\d+)?)").captures(&value))?[1].parse().ok()
}

/// Chaos rank is bought for −10 points, and human rank for −25.
fn endurance(value: &str) -> Option<Endurance> {
    let says = |word| value.to_lowercase().contains(word);
    Some(match points_in(value) {
        _ if says("human") => Endurance::Human,
        _ if says("chaos") => Endurance::Chaos,
        Some(points) if points > Points::default() => Endurance::Ranked,
        Some(points) if points < Points::whole(-10) => Endurance::Human,
        Some(points) if points < Points::default() => Endurance::Chaos,
        Some(_) => Endurance::Amber,
        None if says("amber") => Endurance::Amber,
        None => regex!(r"rank|\d|first|second|third|top")
            .is_match(value)
            .then_some(Endurance::Ranked)?,
    })
}

/// Sheets write Bad Stuff with either sign, and Good Stuff too, because it costs points.
fn stuff(lines: &[String]) -> Option<Points> {
    let each =
        ["good stuff", "bad stuff", "stuff"].into_iter().filter_map(|label| value_of(lines, label));
    each.filter_map(|value| {
        let points = points_in(&value).filter(|points| *points != Points::default())?;
        let size = points.max(points.times(-1));
        Some(match (regex!(r"\bbad\b").is_match(&value), regex!(r"\bgood\b").is_match(&value)) {
            (true, _) => size.times(-1),
            (_, true) => size,
            _ => points,
        })
    })
    .next()
}

/// Whether a line gives the character a power, and does not deny it or merely speak of it.
fn lists(line: &str, power: &Regex) -> bool {
    power.find_iter(line).any(|found| {
        let (before, after) = (&line[..found.start()], &line[found.end()..]);
        let clause = before.rsplit([',', ';', ':']).next().unwrap_or_default();
        let is_denied = regex!(r"\b(?:no|not|without|broken|partial|lacks)\b").is_match(clause)
            || regex!(r"^\W*(?:no|none|false|0)\W*$").is_match(after);
        !is_denied && clause.split_whitespace().count() <= 3
    })
}

/// A labelled name, or else a short title above the attributes, with the number of its line.
fn name_in(lines: &[String]) -> Option<(usize, Name)> {
    let labelled = |(at, line): (usize, &String)| {
        Some((
            at,
            regex!(r"^(?:character(?:'s)?(?: name)?|name) ?[:,;=-] ?([^,;(]+)")
                .captures(line)
                .filter(|it| !regex!(format!("^(?:{LABELS})$")).is_match(&it[1]))?[1]
                .trim()
                .parse()
                .ok()?,
        ))
    };
    let labels = regex!(format!(r"\b(?:{LABELS})\b"));
    let titled = |(at, line): (usize, &String)| {
        let title = line.split([',', '(', ';']).next()?.split(" - ").next()?.trim();
        let is_a_heading = regex!(
            r"\b(?:sheet|diceless|drpg|attributes?|points?|campaign|player|name)\b|^amber$|:|\d"
        )
        .is_match(title);
        Some((at, title.parse().ok().filter(|_| !is_a_heading && title.split(' ').count() <= 5)?))
    };
    lines.iter().enumerate().find_map(labelled).or_else(|| {
        lines.iter().take_while(|line| !labels.is_match(line)).enumerate().find_map(titled)
    })
}

/// Joins lines into notes that are each within the limit of a text.
fn packed<'l>(lines: impl Iterator<Item = &'l String>) -> Vec<String> {
    let mut notes: Vec<String> = Vec::new();
    for (place, word) in lines.flat_map(|line| line.split(' ').enumerate()) {
        let joint = if place == 0 { " · " } else { " " };
        match notes.last_mut() {
            Some(note)
                if note.chars().count() + joint.len() + word.chars().count()
                    <= limits::TEXT_CHARS =>
            {
                note.extend([joint, word])
            }
            _ => notes.push(crate::base::clip(word, limits::TEXT_CHARS)),
        }
    }
    notes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The name, the suggested Brute Psyche, Karma, Endurance and nature.
    fn gist(text: &str) -> String {
        let AmberSheet { name, sorcerer: it, .. } = read(text);
        format!(
            "{} {} {} {} {}",
            name.map_or("?".to_owned(), |name| name.to_string()),
            it.brute,
            it.karma,
            it.endurance(),
            it.nature
        )
    }

    #[test]
    fn points_and_ranks_are_read_in_each_layout() {
        for (text, wanted) in [
            (
                "Name: Oriel\nPsyche 41\nEndurance 12\nWarfare 18\nPattern Imprint 50\nGood Stuff 2",
                "Oriel 20.5 2 ranked true-power",
            ),
            (
                "**Oriel**, Princess of Amber\r\nPSYCHE: 2nd Rank [30 Points]\r\nENDURANCE: Chaos Rank [+10 Points]\r\nBad Stuff [+3 Points]",
                "Oriel 15 -3 chaos real",
            ),
            (
                "Character Sheet\nOriel\nPsyche - Amber; Strength - 5; Endurance - 1st; Warfare - 9\nPowers: Logrus, Sorcery\nStuff: -4",
                "Oriel 0 -4 ranked true-power",
            ),
            ("Name,Psyche,Strength,Endurance,Warfare\nOriel,10,0,-25,7", "Oriel 5 0 human real"),
            (
                "Name,Psyche,Strength,Endurance,Warfare,Powers\nOriel,10,0,3,7,\"Sorcery,\nPattern Imprint\"",
                "Oriel 5 0 ranked true-power",
            ),
            ("Name,Psyche,Strength,Endurance,Warfare", "? 0 0 amber real"),
            (
                "| Name | Oriel |\n|---|---|\n| Psyche | 8 |\n| Endurance | Amber |\n| Broken Pattern Imprint | 10 |",
                "Oriel 4 0 amber real",
            ),
            (
                "[b]Oriel[/b]\n[22] Psyche\n[0] Endurance\n[5] Warfare\n3 points of Good Stuff\nShe longs one day to gain the Pattern Imprint.",
                "Oriel 11 3 amber real",
            ),
            (
                "{\"name\": \"Oriel\",\n\"psyche\": 6,\n\"endurance\": \"Human\",\n\"pattern_imprint\": false}",
                "Oriel 3 0 human real",
            ),
            ("Psyche\n12\nEndurance\nRank 3\nWarfare\n1", "? 6 0 ranked real"),
        ] {
            assert_eq!(gist(text), wanted, "{text}");
        }
    }

    #[test]
    fn a_sheet_that_states_all_three_attributes_is_whole() {
        let sheet = read(
            "Oriel\nPsyche 40\nBrute Psyche: 22, Psyche Finesse: 18\nMagical Expertise 7.5\nAdvanced Power Words\nOwns a grey horse",
        );
        let Sorcerer { brute, finesse, expertise, power_words, .. } = sheet.sorcerer;
        assert_eq!(
            (sheet.is_whole, format!("{brute} {finesse} {expertise} {power_words}")),
            (true, "22 18 7.5 advanced".to_owned())
        );
        assert!(sheet.notes[0].ends_with("Owns a grey horse"));
    }
}
