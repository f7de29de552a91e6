//! Checking a stored value of any type by the names of its fields.
//!
//! A waiting decision can hold nearly any type of the rules. Walking its JSON covers them all,
//! those that are added later included.

use serde::Deserialize;
use serde_json::Value;

use super::amber_checks::design;
use super::checks::behaviour;
use super::checks::{
    Checked, LATEST_TURN, at_most, each, effect, figure, power, require, spell, text, within,
};
use crate::base::limits;

/// Above any figure of the rules. Amber's points are counted in hundredths.
const LARGEST: i128 = 100 * limits::FIGURE as i128;

/// `field` is the name under which the value, or the list that holds it, stands.
pub fn check_fields(at: &str, field: &str, value: &Value) -> Checked {
    match value {
        Value::Null | Value::Bool(_) => Ok(()),
        Value::Number(number) => whole_number(at, field, number.as_i128().unwrap_or(i128::MAX)),
        Value::String(words) => string(at, field, words),
        Value::Array(items) => {
            at_most(at, items.len(), "items", longest_list(field))?;
            each(at, items, |at, item| check_fields(at, field, item))
        }
        Value::Object(fields) => {
            match field {
                "spells" => typed(at, value, spell)?,
                "powers" => typed(at, value, power)?,
                "design" => typed(at, value, design)?,
                "displaced" => typed(at, value, effect)?,
                "work" | "behaviour" | "activation" => {
                    figure(at, "shift", value["shift"].as_i64().unwrap_or(0))?;
                    typed(at, value, behaviour)?;
                }
                _ => {}
            }
            fields
                .iter()
                .try_for_each(|(field, value)| check_fields(&format!("{at}.{field}"), field, value))
        }
    }
}

/// What an answer copies into the game is checked as it is in the rest of the file.
fn typed<'v, T: Deserialize<'v>>(
    at: &str,
    value: &'v Value,
    check: fn(&str, &T) -> Checked,
) -> Checked {
    T::deserialize(value).map_or(Ok(()), |typed| check(at, &typed))
}

fn whole_number(at: &str, field: &str, number: i128) -> Checked {
    let range = match field {
        "turn" | "ends" | "day" => 0..=LATEST_TURN,
        "health" | "health_max" | "karma" | "turns" => 0..=limits::FIGURE.into(),
        "die" => 1..=100,
        _ => -LARGEST..=LARGEST,
    };
    within(at, number, range)
}

fn string(at: &str, field: &str, words: &str) -> Checked {
    match field {
        "author" | "player" => text(at, words, limits::NAME_CHARS),
        "note" | "notes" | "reason" | "label" | "wish" | "effect" | "question" | "answer"
        | "say" => text(at, words, limits::TEXT_CHARS),
        _ => {
            at_most(at, words.chars().count(), "characters", limits::LIST_CHARS)?;
            require(!words.contains(char::is_control), at, "takes no control characters")
        }
    }
}

fn longest_list(field: &str) -> usize {
    match field {
        "by" | "who" | "targets" | "rolls" | "each" => limits::FIGHTERS,
        "notes" | "backlash" => limits::CARRIED,
        _ => limits::OTHER_THINGS,
    }
}
