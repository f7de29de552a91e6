//! What a player asks of the GM: a gain on a locked sheet, or a journey where travel is not free.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::locked::SorcererChange;
use crate::base::{Match, Name};
use crate::game::rules::{CharacterId, Visibility};
use crate::game::{Audience, Game, Member, Party, Result};
use crate::play::{Action, Answer, Approval, Episode, Layout, Outcome, Question, Topic, View};
use crate::ui::{Card, Control};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Petition {
    pub by: Vec<CharacterId>,
    pub wish: Wish,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wish {
    Changes(Vec<SorcererChange>),
    Journey(Name),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PetitionRecord {
    by: Party,
    approval: Approval,
    /// What is asked, for the player and the GMs alone.
    words: Vec<String>,
}

impl Petition {
    fn record(&self, game: &mut Game<'_>, approval: Approval) -> Result<Box<dyn Outcome>> {
        let words = match &self.wish {
            Wish::Changes(each) => each.iter().flat_map(SorcererChange::words).collect(),
            Wish::Journey(place) => vec![format!("A journey to {place}")],
        };
        Ok(Box::new(PetitionRecord { by: game.act_for(self.by[0])?.party(), approval, words }))
    }
}

#[typetag::serde(name = "petition")]
impl Action for Petition {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        self.record(game, Approval::Pending)
    }

    fn actors(&self) -> &[CharacterId] {
        &self.by
    }

    /// The table is told only that something was asked, so that the GM is mentioned.
    fn visibility(&self) -> Visibility {
        Visibility::Public
    }

    fn approved(&mut self, game: &mut Game<'_>, _: &Member) -> Result<Option<Box<dyn Outcome>>> {
        match &self.wish {
            Wish::Changes(each) => each.iter().try_for_each(|change| change.apply(game))?,
            Wish::Journey(name) => {
                let (place, mut traveller) =
                    (game.find_place("name", name, Match::Whole)?, game.character(self.by[0])?);
                game.move_to(&mut traveller, &place)?;
                game.note.highlight = None;
            }
        }
        self.record(game, Approval::Done).map(Some)
    }

    fn is_quota_exempt(&self) -> bool {
        matches!(self.wish, Wish::Journey(_))
    }
}

#[typetag::serde(name = "petition")]
impl Outcome for PetitionRecord {
    fn actor(&self) -> Option<&Party> {
        Some(&self.by)
    }

    fn questions(&self) -> Vec<Question> {
        Vec::from_iter(
            (self.approval == Approval::Pending).then(|| Question::for_the_gm(Topic::Approval)),
        )
    }

    /// The GM declines. An approval is carried out by the petition.
    fn answer(&mut self, _: &mut Game<'_>, _: &Question, _: Answer) -> Result<()> {
        self.approval = Approval::Declined;
        Ok(())
    }

    fn lose(&mut self, _: CharacterId) {
        self.approval = Approval::Declined;
    }
}

impl View for PetitionRecord {
    fn card(&self, _: &Episode, audience: &Audience) -> Card {
        let name = &self.by.name;
        let line = match self.approval {
            Approval::Pending => format!("{name} has a request for the GM."),
            Approval::Done => format!("The GM approves {name}'s request."),
            Approval::Declined => format!("The GM declines {name}'s request."),
        };
        let is_told = self
            .by
            .player
            .as_ref()
            .map_or(*audience == Audience::Gm, |player| audience.is_gm_or(player));
        Card::public(line).lines(self.words.iter().filter(|_| is_told).cloned())
    }

    fn facts(&self, _: &Audience) -> Value {
        json!({"outcome": self.approval})
    }

    fn controls(&self, _: &Game<'_>, _: &Episode) -> Vec<Control> {
        Vec::new()
    }

    fn layout(&self) -> Layout {
        Layout::TwoCards
    }
}
