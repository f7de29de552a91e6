//! The card that collects the rolls of a `/call`.

use serde_json::{Value, json};

use super::feat;
use crate::base::{Keyword, clip, limits, signed};
use crate::game::rules::CharacterId;
use crate::game::{Audience, Game, Party};
use crate::marvel::feats::{CallRecord, FeatPress, FeatRoll, RollFeat};
use crate::marvel::magic::view::facts;
use crate::play::view::buttons::usual;
use crate::play::{Episode, Layout, Outcome, View};
use crate::ui::{Card, Control, pages};

/// Names are clipped to this length if the card would not fit on one page.
const SHORT_NAME: usize = 16;

pub fn card(record: &CallRecord, audience: &Audience, in_full: bool) -> Card {
    let RollFeat { on, intensity, needs, shift, label, talent, .. } = &record.feat;
    let ability = feat::subject(on);
    let terms = [
        label.as_ref().map(|label| format!(" ({label})")),
        intensity.map(|intensity| format!(" against {intensity}")),
        needs.map(|colour| format!(", needing {}", colour.title())),
        talent.as_ref().map(|talent| format!(", with {talent} to help")),
        (*shift != 0).then(|| format!(", at {} CS", signed(*shift))),
    ];
    let terms: String = terms.into_iter().flatten().collect();
    let passed = rolls_made(record).filter(|(_, roll)| roll.feat.succeeded()).count();
    let line = match record.questions().as_slice() {
        [] if rolls_made(record).next().is_none() => format!("{ability}{terms}: nobody can roll."),
        [] => format!(
            "{ability}{terms}: {passed} of {} {}.",
            rolls_made(record).count(),
            if passed == 1 { "succeeds" } else { "succeed" }
        ),
        _ => format!("Roll {ability}{terms}."),
    };
    let row = |chars, (party, roll): &(Party, Option<FeatRoll>)| {
        let (name, open) = (clip(party.name.as_str(), chars), audience.sees_figures_of(party));
        let Some(FeatRoll { feat, cannot_act, .. }) = *roll else {
            return match record.left_out.contains(&party.id) {
                true => format!("– {name}: cannot act"),
                false => format!("▸ {name}: yet to roll"),
            };
        };
        let how = match feat.result().zip(feat::die(feat, open)) {
            _ if in_full => feat::working(feat, open, ["succeeded", "failed"]),
            Some((colour, die)) if chars > SHORT_NAME => format!("{}, {die}", colour.title()),
            Some((colour, _)) => colour.title(),
            None => "no roll".to_owned(),
        };
        format!(
            "{} {name}: {how}{}",
            if feat.succeeded() { "✓" } else { "✗" },
            if cannot_act { " (cannot act)" } else { "" }
        )
    };
    let drawn = |chars| Card::public(&line).lines(record.rolls.iter().map(|it| row(chars, it)));
    Some(drawn(limits::NAME_CHARS))
        .filter(|card| in_full || pages::paginate(card).len() == 1)
        .unwrap_or_else(|| drawn(SHORT_NAME))
}

fn rolls_made(record: &CallRecord) -> impl Iterator<Item = (&Party, &FeatRoll)> {
    record.rolls.iter().filter_map(|(party, roll)| Some((party, roll.as_ref()?)))
}

/// The log's line for the rolls of these characters.
pub fn rolled_by(record: &CallRecord, ids: &[CharacterId]) -> String {
    let rolls: Vec<_> = rolls_made(record).filter(|(party, _)| ids.contains(&party.id)).collect();
    match rolls.as_slice() {
        [(_, roll)] => feat::card(roll, "", &Audience::Table).line,
        _ => card(record, &Audience::Table, false).line,
    }
}

pub fn facts(record: &CallRecord, audience: &Audience) -> Value {
    let roll = |(party, roll): (&Party, &FeatRoll)| {
        let mut facts = facts::feat(roll.feat);
        facts["name"] = json!(party.name);
        facts["karma_spent"] =
            json!(audience.sees_figures_of(party).then(|| roll.feat.karma_spent()));
        facts
    };
    let waiting = record.awaited().map(|(_, party)| party.name.as_str());
    json!({"rolls": rolls_made(record).map(roll).collect::<Value>(), "waiting": waiting.collect::<Value>()})
}

impl View for CallRecord {
    fn card(&self, _: &Episode, audience: &Audience) -> Card {
        card(self, audience, false)
    }

    fn details(&self, _: &Episode, audience: &Audience) -> Card {
        card(self, audience, true)
    }

    fn facts(&self, audience: &Audience) -> Value {
        facts(self, audience)
    }

    fn controls(&self, _: &Game<'_>, episode: &Episode) -> Vec<Control> {
        if episode.waits() {
            vec![Control::button("Roll the rest", FeatPress::RollTheRest(episode.origin)).for_gm()]
        } else {
            usual(episode, [])
        }
    }

    fn layout(&self) -> Layout {
        Layout::Live
    }

    fn line_for(&self, answerers: &[CharacterId]) -> Option<String> {
        Some(rolled_by(self, answerers))
    }
}
