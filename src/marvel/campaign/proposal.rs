//! A change to a sheet that waits for the GM's approval.

use serde::{Deserialize, Serialize};

use super::{Gain, SheetChange};
use crate::base::{Name, is_default};
use crate::game::rules::{CharacterId, Visibility};
use crate::game::{Game, Highlight, Member, Party, Result};
use crate::marvel::rules::character::Quote;
use crate::play::{Action, Answer, Approval, Outcome, Question, Topic};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proposal {
    /// Only `Wants::Changes` can have several characters.
    pub by: Vec<CharacterId>,
    pub wants: Wants,
    /// The proposal is for an NPC, and so is hidden from the table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wants {
    Gain(Gain),
    /// What a command would have done to each locked sheet, with a description in `words`.
    Changes {
        each: Vec<SheetChange>,
        words: Vec<String>,
        reason: Option<String>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProposalRecord {
    pub by: Party,
    /// How many other characters' sheets the proposal changes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub others: usize,
    pub approval: Approval,
    /// What is advanced, and its price. `None` for `Wants::Changes`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quote: Option<(Name, Quote)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub words: Vec<String>,
    /// The character's current Karma.
    pub karma: u32,
}

impl Proposal {
    fn carry_out(&self, game: &mut Game<'_>, approval: Approval) -> Result<ProposalRecord> {
        let mut character = game.act_for(self.by[0])?;
        let is_done = approval == Approval::Done;
        game.note.highlight = is_done.then_some(Highlight::Sheet);
        let (quote, words) = match &self.wants {
            Wants::Gain(gain) => {
                let quote = gain.quote(game, &mut character)?;
                if is_done {
                    gain.buy(game, &mut character, quote)?;
                }
                (Some((gain.name(), quote)), Vec::new())
            }
            Wants::Changes { each, words, reason } => {
                if is_done {
                    (game.note.reason, game.note.details) = (reason.clone(), words.clone());
                    each.iter().try_for_each(|change| change.apply(game))?;
                    character = game.character(character.id)?;
                }
                (None, words.clone())
            }
        };
        Ok(ProposalRecord {
            by: character.party(),
            others: self.by.len() - 1,
            approval,
            quote,
            words,
            karma: character.marvel()?.karma,
        })
    }
}

#[typetag::serde(name = "proposal")]
impl Action for Proposal {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        // A GM's proposal is approved at once.
        game.note.needs_gm |= game.is_gm();
        let approval = if game.is_gm() { Approval::Done } else { Approval::Pending };
        Ok(Box::new(self.carry_out(game, approval)?))
    }

    fn actors(&self) -> &[CharacterId] {
        &self.by
    }

    fn visibility(&self) -> Visibility {
        Visibility::private_if(self.hidden)
    }

    fn approved(&mut self, game: &mut Game<'_>, _: &Member) -> Result<Option<Box<dyn Outcome>>> {
        Ok(Some(Box::new(self.carry_out(game, Approval::Done)?)))
    }

    fn is_quota_exempt(&self) -> bool {
        false
    }
}

#[typetag::serde(name = "proposal")]
impl Outcome for ProposalRecord {
    fn actor(&self) -> Option<&Party> {
        Some(&self.by)
    }

    fn questions(&self) -> Vec<Question> {
        Vec::from_iter(
            (self.approval == Approval::Pending).then(|| Question::for_the_gm(Topic::Approval)),
        )
    }

    /// The GM declines. An approval is carried out by the proposal.
    fn answer(&mut self, game: &mut Game<'_>, _: &Question, _: Answer) -> Result<()> {
        self.approval = Approval::Declined;
        self.karma = game.character(self.by.id)?.marvel()?.karma;
        Ok(())
    }

    fn lose(&mut self, _: CharacterId) {
        self.approval = Approval::Declined;
    }
}
