//! Small turns of phrase that many replies share.

use std::fmt::Display;

use super::{code, prose};

/// "1 turn", "2 turns".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// "Pass time", from the keyword "pass-time".
pub fn title(keyword: &str) -> String {
    let (first, rest) = keyword.split_at(1);
    first.to_uppercase() + &rest.replace('-', " ")
}

pub fn times(number: u32) -> String {
    match number {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{number} times"),
    }
}

pub fn signed(number: impl Into<i64>) -> String {
    format!("{:+}", number.into()).replace('-', "−")
}

pub fn commas<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// "A, B and C", or with another last word.
pub fn series<T: Display>(items: impl IntoIterator<Item = T>, last_word: &str) -> String {
    match items.into_iter().collect::<Vec<_>>().as_slice() {
        [] => String::new(),
        [only] => only.to_string(),
        [most @ .., last] => format!("{} {last_word} {last}", commas(most)),
    }
}

/// Splits a list into lines that are short enough for any page.
pub fn wrapped<T: Display>(items: &[T]) -> impl Iterator<Item = String> {
    items.chunks(8).map(commas)
}

/// " on A and B", or nothing. A long list is counted, to keep a line short.
pub fn on_targets<T: Display>(targets: impl IntoIterator<Item = T>) -> String {
    let targets = Vec::from_iter(targets);
    if targets.is_empty() { String::new() } else { format!(" on {}", few(&targets)) }
}

/// "A, B and C", or "A and 7 others".
pub fn few<T: Display>(items: &[T]) -> String {
    match items {
        [first, rest @ ..] if rest.len() > 2 => format!("{first} and {} others", rest.len()),
        few => series(few, "and"),
    }
}

/// "Health 46 → 43", if it changed.
pub fn change<T: Display + PartialEq>(what: &str, before: T, after: T) -> Option<String> {
    (before != after).then(|| format!("{what} {before} → {after}"))
}

/// "Try `line`."
pub fn try_typing(line: impl Display) -> String {
    format!("Try {}.", code(line))
}

/// The remedy for a name that was not found: the nearest names, or else where to look.
pub fn did_you_mean(option: &str, nearest: &[impl Display], otherwise: &'static str) -> String {
    match nearest {
        [] => prose(otherwise),
        _ => {
            format!("Try {}.", series(nearest.iter().map(|n| code(format!("{option}:{n}"))), "or"))
        }
    }
}

/// A number of six-second rounds, or a larger unit from 100 rounds up.
pub fn span(rounds: u64) -> String {
    match rounds * 6 {
        ..600 => count(rounds, "round"),
        seconds @ ..3_600 => count(seconds / 60, "minute"),
        seconds @ ..=86_400 => count(seconds / 3_600, "hour"),
        seconds => count(seconds.div_ceil(86_400), "day"),
    }
}

/// A number of six-second turns in the largest suitable unit, rounded up.
pub fn roughly(turns: u64) -> String {
    match turns.div_ceil(10) {
        minutes @ ..=120 => count(minutes, "minute"),
        minutes @ ..=2_880 => count(minutes.div_ceil(60), "hour"),
        minutes @ ..=1_051_200 => count(minutes.div_ceil(1_440), "day"),
        minutes => count(minutes.div_ceil(525_600), "year"),
    }
}

/// "Ann: this, that", if the list has anything in it.
pub fn listed(name: impl Display, items: Vec<String>) -> Option<String> {
    (!items.is_empty()).then(|| format!("{name}: {}", commas(items)))
}

/// "Flight on Ann and 3 other effects", for a list whose rest could be misread as people.
pub fn few_of<T: Display>(items: &[T], noun: &str) -> String {
    match items {
        [first, rest @ ..] if rest.len() > 2 => format!("{first} and {} other {noun}s", rest.len()),
        few => series(few, "and"),
    }
}

/// "▰▰▰▱▱". Only a full figure fills every cell, and only zero leaves them all empty.
pub fn bar(figure: u32, full: u32, cells: u32) -> String {
    let filled = match figure {
        0 => 0,
        _ if figure >= full => cells,
        _ => (u64::from(figure) * u64::from(cells)).div_ceil(full.into()).min((cells - 1).into())
            as u32,
    };
    "▰".repeat(filled as usize) + &"▱".repeat((cells - filled) as usize)
}
