//! A roll that the GM calls for, which several characters make.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{FeatRoll, RollFeat};
use crate::game::rules::{CharacterId, Visibility, Who};
use crate::game::{Game, Party, Result, refuse};
use crate::marvel::feats::view::FeatRefusal;
use crate::play::view::refusals::PlayRefusal;
use crate::play::{Action, Answer, Choice, Episode, Outcome, Question, Topic};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub who: Vec<Who>,
    /// The FEAT that each makes. It names no roller.
    pub feat: RollFeat,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CallRecord {
    pub feat: RollFeat,
    /// In the order of calling. A roll is None while it is awaited.
    pub rolls: Vec<(Party, Option<FeatRoll>)>,
    /// Those who could not act when their roll was due, and so make none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<CharacterId>,
}

impl Call {
    pub fn perform(&self, game: &mut Game<'_>) -> Result<CallRecord> {
        game.require_gm("call for a roll")?;
        game.note.unseen = self.feat.secret;
        let (mut rolls, mut left_out) = (Vec::new(), Vec::new());
        for id in self.who.iter().filter_map(Who::id) {
            // It depends on no sheet, so a secret call stands in the way of no player's undo.
            let Some(mut character) = game.peek_character(id)? else {
                return refuse(FeatRefusal::CalledOnIsDeleted);
            };
            let can_act = character.marvel()?.can_act();
            left_out.extend((!can_act).then_some(id));
            let at_once = can_act && (!character.is_attended() || self.feat.secret);
            let roll = at_once.then(|| self.feat.roll(game, Some(&mut character))).transpose()?;
            rolls.push((character.party(), roll));
        }
        Ok(CallRecord { feat: self.feat.clone(), rolls, left_out })
    }
}

impl CallRecord {
    /// Those who have yet to roll, each after their place in the list.
    pub fn awaited(&self) -> impl Iterator<Item = (usize, &Party)> {
        let unrolled = self.rolls.iter().enumerate().filter(|(_, (_, roll))| roll.is_none());
        let unrolled = unrolled.map(|(place, (party, _))| (place, party));
        unrolled.filter(|(_, party)| !self.left_out.contains(&party.id))
    }

    pub fn note_roll(&mut self, place: usize, roll: Option<FeatRoll>) {
        let Some((party, slot)) = self.rolls.get_mut(place) else { return };
        self.left_out.extend(roll.is_none().then_some(party.id));
        *slot = roll;
    }
}

/// The GM rolls for all who have not.
pub fn roll_the_rest(game: &mut Game<'_>, origin: u32) -> Result<Episode> {
    game.require_gm("roll for the others")?;
    let step =
        |game: &mut Game<'_>, episode: &mut Episode| {
            if !episode.waits() {
                return refuse(PlayRefusal::AlreadySettled);
            }
            episode.outcome.questions().into_iter().try_for_each(|question| {
                episode.answer(game, question, Answer::Chose(Choice::Roll))
            })
        };
    Ok(Episode::standing(game, origin)?.moved_on(game, step)?.0)
}

#[typetag::serde(name = "call")]
impl Action for Call {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        Ok(Box::new(self.perform(game)?))
    }

    fn actors(&self) -> &[CharacterId] {
        &[]
    }

    fn visibility(&self) -> Visibility {
        if self.feat.secret { Visibility::Unannounced } else { Visibility::Public }
    }

    fn targets(&self) -> &[Who] {
        &self.who
    }

    fn shift_mut(&mut self) -> Option<&mut i32> {
        Some(&mut self.feat.shift)
    }
}

#[typetag::serde(name = "call")]
impl Outcome for CallRecord {
    fn actor(&self) -> Option<&Party> {
        None
    }

    fn questions(&self) -> Vec<Question> {
        self.awaited().map(|(place, party)| Question::put_to(Topic::Roll, place, party)).collect()
    }

    fn answer(&mut self, game: &mut Game<'_>, question: &Question, answer: Answer) -> Result<()> {
        let id = self.rolls[question.place].0.id;
        let feat = RollFeat { by: Some(id), karma: answer.karma(), ..self.feat.clone() };
        let can_act = game.rolling_as(id)?.marvel()?.can_act();
        self.note_roll(question.place, can_act.then(|| feat.perform(game)).transpose()?);
        Ok(())
    }

    fn offers(&self, choice: Choice) -> bool {
        !choice.spends_karma() || self.feat.on.takes_karma()
    }

    fn lose(&mut self, id: CharacterId) {
        self.rolls.retain(|(party, _)| party.id != id);
        self.left_out.retain(|&other| other != id);
    }

    fn share_of(&self, place: usize) -> Value {
        json!(self.rolls[place].1)
    }

    fn restore_share(&mut self, place: usize, share: Value) {
        self.note_roll(place, serde_json::from_value(share).unwrap_or_default());
    }
}
