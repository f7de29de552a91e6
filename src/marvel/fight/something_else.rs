//! **Something else**: an action in the player's own words, with a FEAT if they ask for one.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::moves;
use crate::base::is_default;
use crate::game::rules::{CharacterId, Visibility};
use crate::game::{Audience, Game, Party, Result};
use crate::marvel::feats::{FeatRoll, RollFeat};
use crate::play::view::buttons;
use crate::play::{Action, Episode, Outcome, View};
use crate::ui::{Card, Control};

/// The words are the episode's, like any others that a character says.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SomethingElse {
    pub by: CharacterId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub feat: Option<RollFeat>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SomethingElseRecord {
    pub by: Party,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: Option<FeatRoll>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub out_of_turn: bool,
}

#[typetag::serde(name = "other")]
impl Action for SomethingElse {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        let out_of_turn = moves::take_action(game, self.by)?;
        let roll = self.feat.as_ref().map(|feat| feat.perform(game)).transpose()?;
        Ok(Box::new(SomethingElseRecord {
            by: game.character(self.by)?.party(),
            roll,
            out_of_turn,
        }))
    }

    fn actors(&self) -> &[CharacterId] {
        std::slice::from_ref(&self.by)
    }

    fn visibility(&self) -> Visibility {
        Visibility::Public
    }

    fn shift_mut(&mut self) -> Option<&mut i32> {
        self.feat.as_mut()?.shift_mut()
    }

    fn karma_mut(&mut self) -> Option<&mut Option<u32>> {
        self.feat.as_mut()?.karma_mut()
    }
}

#[typetag::serde(name = "other")]
impl Outcome for SomethingElseRecord {
    fn actor(&self) -> Option<&Party> {
        Some(&self.by)
    }

    fn keep_timing_of(&mut self, amended: &dyn Outcome) {
        self.out_of_turn = amended.get::<Self>().is_some_and(|old| old.out_of_turn);
    }
}

impl View for SomethingElseRecord {
    fn card(&self, episode: &Episode, audience: &Audience) -> Card {
        let plain =
            || Card::public(format!("{} acts, and the GM says what comes of it.", self.by.name));
        self.roll
            .as_ref()
            .map_or_else(plain, |roll| roll.card(episode, audience))
            .lines(self.out_of_turn.then(|| "That was out of turn.".to_owned()))
    }

    fn details(&self, episode: &Episode, audience: &Audience) -> Card {
        self.roll
            .as_ref()
            .map_or_else(|| self.card(episode, audience), |roll| roll.details(episode, audience))
    }

    fn facts(&self, audience: &Audience) -> Value {
        let mut facts = self.roll.as_ref().map_or(json!({}), |roll| roll.facts(audience));
        facts["out_of_turn"] = self.out_of_turn.into();
        facts
    }

    /// There is no **Again**, which would repeat the action without its words.
    fn controls(&self, _: &Game<'_>, episode: &Episode) -> Vec<Control> {
        self.roll
            .iter()
            .flat_map(|_| [buttons::amend(episode), buttons::details(episode)])
            .collect()
    }
}
