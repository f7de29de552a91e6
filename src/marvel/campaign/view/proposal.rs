//! The card of an advance or a change to a locked sheet, and the GM's decision.

use serde_json::{Value, json};

use crate::base::{count, signed};
use crate::game::{Audience, Game, Party};
use crate::marvel::campaign::{Held, ProposalRecord};
use crate::marvel::rules::character::Quote;
use crate::marvel::sheet::view::changes;
use crate::play::Approval;
use crate::play::{Episode, View};
use crate::ui::{Card, Control};

pub fn card(record: &ProposalRecord) -> Card {
    let ProposalRecord { by: Party { name, .. }, approval, karma, .. } = record;
    let Some((what, quote)) = &record.quote else {
        let sheets = match record.others {
            0 => format!("{name}'s sheet"),
            others => format!("the sheets of {name} and {}", count(others, "other")),
        };
        let line = match approval {
            Approval::Pending => format!("A change to {sheets} waits for the GM."),
            Approval::Done => format!("The GM approves a change to {sheets}."),
            Approval::Declined => format!("The GM declines a change to {sheets}."),
        };
        return Card::public(line).lines(record.words.clone());
    };
    let Quote { from, to, for_points, fee } = *quote;
    let price = quote.price();
    let gain =
        from.map_or_else(|| format!("{what} at {to}"), |from| format!("{what} {from} → {to}"));
    let (line, balance) = match approval {
        Approval::Pending => (
            format!("{name} asks for {gain}, for {price} Karma. The GM must approve it."),
            format!("Karma held: {karma}"),
        ),
        Approval::Done => (
            format!("{name} gains {gain}, for {price} Karma."),
            format!("Karma {} → {karma}", u64::from(*karma) + price),
        ),
        Approval::Declined => return Card::public(format!("The GM declines {gain} for {name}.")),
    };
    let (points, besides) = if from.is_some() {
        ("the points", "a new rank")
    } else {
        ("its rank number", "learning it")
    };
    let sum = (for_points > 0 && fee > 0)
        .then(|| format!("{for_points} for {points}, and {fee} for {besides}"));
    Card::public(line).lines(sum.into_iter().chain([balance]))
}

pub fn facts(record: &ProposalRecord) -> Value {
    json!({"outcome": record.approval, "price": record.quote.as_ref().map(|(_, quote)| quote.price()), "karma": record.karma})
}

/// Describes held changes. Health and Karma are given as deltas, as they may change before
/// approval.
pub fn words(held: &[Held], reason: Option<&str>) -> Vec<String> {
    let lines = held.iter().flat_map(|Held { before, after, .. }| {
        let (mut after, mut moved) = (after.clone(), Vec::new());
        let (old, new) = (&before.sheet, &mut after.sheet);
        for (what, was, is) in
            [("Health", old.health, &mut new.health), ("Karma", old.karma, &mut new.karma)]
        {
            moved.extend(
                (was != *is).then(|| format!("{what} {}", signed(i64::from(*is) - i64::from(was)))),
            );
            *is = was;
        }
        let whose = if held.len() > 1 { format!("{}: ", before.name) } else { String::new() };
        changes::changes(before, &after)
            .into_iter()
            .chain(moved)
            .map(move |line| format!("{whose}{line}"))
    });
    lines.chain(reason.map(|reason| format!("For: {reason}"))).collect()
}

impl View for ProposalRecord {
    fn card(&self, _: &Episode, _: &Audience) -> Card {
        card(self)
    }

    fn facts(&self, _: &Audience) -> Value {
        facts(self)
    }

    fn controls(&self, _: &Game<'_>, _: &Episode) -> Vec<Control> {
        Vec::new()
    }
}
