//! A defence, shaking off a spell, or coming round.

use serde_json::Value;

use crate::base::{Keyword, Name, signed};
use crate::game::{Audience, Game};
use crate::marvel::feats::view::feat::{die, needed, rolled};
use crate::marvel::fight::{DefenceRecord, FightPress, view};
use crate::marvel::magic::view::cast::pool_changes;
use crate::marvel::rules::faserip::Challenge;
use crate::marvel::rules::fight::{
    Catch, Effort, EffortResult, EffortRoll, Escape, Evasion, Part, Round,
};
use crate::play::view::buttons;
use crate::play::{Episode, View};
use crate::ui::{Card, Control};

pub fn card(record: &DefenceRecord, audience: &Audience) -> Card {
    let DefenceRecord { by, tried, pools } = record;
    let open = audience.sees_figures_of(by);
    let shift = match tried.shift {
        0 => String::new(),
        shift => format!(" That is after {} CS.", signed(shift)),
    };
    let die = match record.shows_its_column(audience) {
        true => die(tried.feat, open),
        false => tried.feat.roll.map(|roll| roll.die.to_string()),
    };
    let roll = match die.zip(tried.feat.result()) {
        Some((die, colour)) => format!("Rolled {die}: {}.{shift}", colour.title()),
        None => rolled(tried.feat, open),
    };
    let cost = pool_changes(pools.0, pools.1).filter(|_| open);
    Card::public(format!("{} {}.", by.name, verdict(tried)))
        .colour(tried.feat.result())
        .lines([roll].into_iter().chain(cost))
}

fn verdict(EffortRoll { outcome, against, feat, .. }: &EffortRoll) -> String {
    let what = against.as_ref().map_or("a spell".to_owned(), Name::to_string);
    let needed = feat.challenge.needed.title();
    match *outcome {
        EffortResult::Dodge(0) => "dodges to no avail, and is at −2 CS this round".into(),
        EffortResult::Dodge(shift) => format!(
            "dodges: this round, shots, throws and charges are at {} CS, and their own FEATs at −2 CS",
            signed(shift)
        ),
        EffortResult::Evade(Evasion::Autohit) => {
            "evades badly: no blow at close quarters will miss this round".into()
        }
        EffortResult::Evade(Evasion::Plain) => {
            "evades every blow at close quarters this round".into()
        }
        EffortResult::Evade(evasion @ (Evasion::PlusOne | Evasion::PlusTwo)) => format!(
            "evades every blow at close quarters, and attacks at {} CS next round",
            signed(evasion.bonus())
        ),
        EffortResult::Block(shift) => {
            format!("blocks this round, with Strength at {} CS as armour", signed(shift))
        }
        EffortResult::Escape(Escape::Miss) => "struggles, but is still held".into(),
        EffortResult::Escape(Escape::Free) => "escapes the hold".into(),
        EffortResult::Escape(Escape::Reverse) => "escapes, and may reverse the hold".into(),
        EffortResult::BreakFree(true) => format!("breaks free of {what}"),
        EffortResult::BreakFree(false) => {
            format!("strains against {what} in vain, needing {needed}")
        }
        EffortResult::Catch(Catch::Autohit) => "fumbles the catch, and is hit".into(),
        EffortResult::Catch(Catch::Miss) => "misses the catch".into(),
        EffortResult::Catch(Catch::Damage) => {
            "makes the catch, but may damage what is caught".into()
        }
        EffortResult::Catch(Catch::Clean) => "makes the catch".into(),
        EffortResult::ShakeOff(true) => format!("shakes off {what}"),
        EffortResult::ShakeOff(false) => format!("fails to shake off {what}, needing {needed}"),
        EffortResult::ComeRound(true) => "comes round".into(),
        EffortResult::ComeRound(false) => "does not come round".into(),
    }
}

pub fn odds(name: &Name, effort: Effort, challenge: Challenge) -> Card {
    Card::private(format!(
        "{name} would {} {}% of the time.",
        effort.word().replace('-', " "),
        challenge.chance()
    ))
    .lines([format!("On {}, it needs {}.", challenge.column, needed(challenge))])
}

impl View for DefenceRecord {
    fn card(&self, _: &Episode, audience: &Audience) -> Card {
        card(self, audience)
    }

    fn facts(&self, audience: &Audience) -> Value {
        view::facts::defence(self, audience)
    }

    /// A dodge leaves the character an action, which **Act** takes and **Done** gives up.
    fn controls(&self, game: &Game<'_>, episode: &Episode) -> Vec<Control> {
        let (by, turn) = (
            self.by.id,
            game.peek_fight().ok().flatten().zip(game.peek::<Part>(self.by.id, "").ok().flatten()),
        );
        let turn = turn
            .filter(|(round, part)| self.tried.effort == Effort::Dodge && !round.has_acted(part));
        let next = turn.into_iter().flat_map(|(Round { began, number: round, .. }, _)| {
            [
                Control::button("Done", FightPress::Done { by, began, round }).next_step(),
                Control::button("Act", FightPress::Act),
            ]
        });
        next.chain([buttons::amend(episode)]).collect()
    }
}
