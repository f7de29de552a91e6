//! A Marvel cast as the journal keeps it, and the questions that it puts.

use serde::{Deserialize, Serialize};

use super::History;
use crate::base::{Name, is_default};
use crate::game::Party;
use crate::game::rules::{CharacterId, Colour, Rank};
use crate::marvel::feats::FeatRoll;
use crate::marvel::rules::behaviour::Use;
use crate::marvel::rules::character::MarvelSheet;
use crate::marvel::rules::faserip::Ability;
use crate::marvel::rules::fight::{Delay, Position};
use crate::marvel::rules::magic::{Awaited, Cast, Decision, PleaKind, Retribution};
use crate::marvel::uses::Aftereffects;
use crate::play::{Answer, Choice, Question, Topic};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MarvelCast {
    pub caster: Party,
    pub cast: Cast,
    /// For each target, its Marvel sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sheets: Vec<Option<Party>>,
    /// An entreaty in full, where it is longer than a name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wish: Option<String>,
    /// The group that the spell is today's pick from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_hit: Option<Ability>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Name>,
    /// The position of `at` on the ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spot: Option<Position>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aim: i32,
    /// The turn of the clock at which it was made, or last answered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub history: Option<History>,
    /// The caster's figures before and after each step that changed them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub costs: Vec<(Pools, Pools)>,
    /// These three are set only in casts that were stored when a spell was applied by hand: whether
    /// it did damage, its roll to hit, and the targets that took the damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit: Option<FeatRoll>,

    #[serde(default, skip_serializing_if = "is_default")]
    pub damaged: Vec<CharacterId>,
    #[serde(rename = "work", default, skip_serializing_if = "is_default")]
    #[serde(deserialize_with = "crate::marvel::rules::behaviour::whole_or_preset")]
    pub behaviour: Use,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Aftereffects,
    /// None unless it was declared in a fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub out_of_turn: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: Delay,
    /// What the GM chose for an offended being to do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub retribution: Option<Retribution>,
    /// For a GM alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub noticed_by: Vec<Name>,
    /// The spell is not on the caster's sheet, or is cast at a higher rank or from another source.
    #[serde(default, skip_serializing_if = "is_default")]
    pub improvised: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pools {
    pub health: u32,
    pub karma: u32,
    pub psyche: Rank,
}

impl Pools {
    pub fn of(sheet: &MarvelSheet) -> Self {
        Self { health: sheet.health, karma: sheet.karma, psyche: sheet.psyche().rank() }
    }
}

impl MarvelCast {
    pub fn note_cost(&mut self, before: Pools, sheet: &MarvelSheet) {
        self.costs
            .extend(Some((before, Pools::of(sheet))).filter(|(before, after)| before != after));
    }

    pub fn parties(&self) -> Vec<Party> {
        self.sheets.iter().flatten().chain([&self.caster]).cloned().collect()
    }

    pub fn party(&self, id: CharacterId) -> Option<&Party> {
        self.sheets.iter().flatten().chain([&self.caster]).find(|party| party.id == id)
    }

    pub fn question(&self, awaited: Awaited) -> Question {
        let about = |topic, place: usize, put_to| Question {
            topic,
            place,
            about: self.cast.targets[place].who(),
            put_to,
        };
        match awaited {
            Awaited::Approval => Question::for_the_gm(Topic::Approval),
            Awaited::Ruling => Question::for_the_gm(Topic::Ruling),
            Awaited::Mood => Question::for_the_gm(Topic::Mood),
            Awaited::Psyche(place) => about(Topic::Psyche, place, None),
            Awaited::Resistance(place) => {
                about(Topic::Resistance, place, self.sheets[place].clone())
            }
        }
    }
}

/// None for an answer to a check, which comes after the cast.
pub fn decision(answer: Answer) -> Option<Decision> {
    let choice = match answer {
        Answer::Psyche(rank) => return Some(Decision::Psyche(rank)),
        Answer::Chose(choice) | Answer::Staked(choice, _) => choice,
        Answer::Wound(_) => return None,
    };
    Some(match choice {
        Choice::Associated => Decision::Kind(PleaKind::Associated),
        Choice::Unusual => Decision::Kind(PleaKind::Unusual),
        Choice::Contrary => Decision::Kind(PleaKind::Contrary),
        Choice::TurnDown => Decision::TurnDown,
        Choice::Green => Decision::Colour(Colour::Green),
        Choice::Yellow => Decision::Colour(Colour::Yellow),
        Choice::Red => Decision::Colour(Colour::Red),
        Choice::Neutral => Decision::Neutral,
        Choice::Hostile => Decision::Hostile,
        Choice::RollMood => Decision::RollMood,
        Choice::Accept => Decision::Accept,
        Choice::Resist | Choice::ResistWithKarma => Decision::Resist { karma: answer.karma() },
        _ => return None,
    })
}
