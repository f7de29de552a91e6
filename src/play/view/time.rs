//! The clock, and the effects of passing time.

use serde_json::{Value, json};

use crate::base::{count, series};
use crate::game::TimePassed;
use crate::game::rules::{Clock, PassTime, TURNS_PER_HOUR, TURNS_PER_MINUTE};
use crate::play::TablePress;
use crate::ui::{Card, Control, Reply, Standing};

pub fn reading(clock: Clock) -> String {
    let (hours, minutes) =
        (clock.turn / TURNS_PER_HOUR, clock.turn % TURNS_PER_HOUR / TURNS_PER_MINUTE);
    format!("day {}, turn {} ({hours:02}:{minutes:02})", clock.day, clock.turn)
}

pub fn facts(clock: Clock) -> Value {
    json!({"day": clock.day, "turn": clock.turn})
}

/// "2 days, 1 hour and 5 turns". `day` is the number of turns in a day.
pub fn length(turns: u64, day: u64) -> String {
    let parts = [
        (turns / day, "day"),
        (turns % day / TURNS_PER_HOUR, "hour"),
        (turns % TURNS_PER_HOUR / TURNS_PER_MINUTE, "minute"),
        (turns % TURNS_PER_MINUTE, "turn"),
    ];
    series(parts.iter().filter(|(n, _)| *n > 0).map(|(n, unit)| count(n, unit)), "and")
}

pub fn passed(passed: &TimePassed, entry: u32) -> Reply {
    let TimePassed { action: PassTime { turns, rest, .. }, clock, .. } = passed;
    let (open, hidden) = passed.steps.lines();
    let verb = if *rest { "Everyone rests for" } else { "The clock moves on" };

    let card = Card::public(format!(
        "{verb} {}. It is {}.",
        length(*turns, clock.day_turns()),
        reading(*clock)
    ))
    .lines(open)
    .controls(
        [
            Control::button("Next turn", TablePress::NextTurn(clock.elapsed)),
            Control::button("Undo", TablePress::Undo(entry)),
        ]
        .map(Control::for_gm),
    );
    let mut facts = facts(*clock);
    facts["ended"] = ended(passed);
    Reply::from(card).and(unseen(hidden)).facts(facts)
}

/// The fact `ended`: each ended effect's name, once per bearer.
fn ended(passed: &TimePassed) -> Value {
    passed.ended.iter().map(|it| it.effect.name.as_str()).collect()
}

/// Like [`passed`], for time whose length only the GM may know. `is_told` is whether the table learns of it at all.
pub fn passed_discreetly(time: &TimePassed, entry: u32, is_told: bool) -> Reply {
    let mut reply = passed(time, entry);
    reply.cards[0].private = true;
    reply.and(is_told.then(|| {
        Card::public("Time passes.").lines(time.steps.lines().0).standing(Standing::Entry(entry))
    }))
}

pub fn unseen(lines: Vec<String>) -> Option<Card> {
    (!lines.is_empty()).then(|| Card::private("And out of the table's sight:").lines(lines))
}
