//! A Marvel cast as an episode: how it is begun, answered, amended and revealed.

use super::commands::cast::offers;
use super::{CastFollowUp, CastSpell, MarvelCast, Pools, decision, view};
use crate::base::Name;
use crate::game::rules::{CharacterId, Visibility, Who};
use crate::game::{Character, Game, Member, Party, Result, refuse};
use crate::marvel::fight::commands::round;
use crate::marvel::fight::{Intent, next_round};
use crate::marvel::magic::view::refusals::MagicRefusal;
use crate::marvel::rules::behaviour::Preset;
use crate::marvel::rules::fight::Part;
use crate::marvel::rules::magic::{Defence, Verdict};
use crate::play::{Action, Answer, FollowUp, Outcome, PanelMenu, Question, Replay, Topic};
use crate::ui::{Panel, Reply};

#[typetag::serde(name = "cast")]
impl Action for CastSpell {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        Ok(Box::new(self.cast(game, !self.on_locked_sheet)?))
    }

    fn actors(&self) -> &[CharacterId] {
        std::slice::from_ref(&self.by)
    }

    fn visibility(&self) -> Visibility {
        Visibility::secret_if(self.secret)
    }

    fn prepare(&mut self, game: &mut Game<'_>) -> Result<Option<Reply>> {
        self.on_locked_sheet = game.settings().locked_sheets && !game.is_gm();
        Ok(self.lack(game)?.map(|(refusal, lack)| Reply::refusal(refusal, offers(self, lack))))
    }

    fn approved(
        &mut self,
        game: &mut Game<'_>,
        author: &Member,
    ) -> Result<Option<Box<dyn Outcome>>> {
        // A spell that takes time must fall due as its author's, and not as the GM's.
        let answerer = game.note.author.replace(author.clone());
        let record = self.cast(game, true)?;
        game.note.author = answerer;
        Ok(Some(Box::new(record)))
    }

    fn odds(&self, game: &mut Game<'_>) -> Result<Reply> {
        Ok(view::odds::reply(&self.forecast(game)?))
    }

    fn edit(&self, game: &mut Game<'_>, menu: Option<PanelMenu>, keys: &[String]) -> Result<Reply> {
        Panel::choose(self.clone(), game, menu, keys)
    }

    fn replay_host(&self, game: &mut Game<'_>, insets: &[Replay]) -> Result<Reply> {
        let ended = next_round(game, insets)?;
        round::tell(game, &ended)
    }

    fn strip_for_repeat(&mut self, by_a_gm: bool) {
        (self.karma, self.picks, self.aim) = (None, false, 0);
        if let Some(wish) = self.wish.as_mut().filter(|_| !by_a_gm) {
            (wish.kind, wish.colour) = (None, None);
        }
    }

    fn spell(&self) -> Option<&Name> {
        Some(&self.spell)
    }

    fn targets(&self) -> &[Who] {
        &self.targets
    }

    fn bystanders(&self) -> &[CharacterId] {
        &self.caught
    }

    fn targets_mut(&mut self) -> Option<&mut Vec<Who>> {
        Some(&mut self.targets)
    }

    fn clear_target_details(&mut self) {
        let it = &mut self.conditions;
        (it.consent, it.huge, it.other_dimension) = (None, false, false);
        (self.target_psyche, self.ends) = (None, None);
    }

    fn shift_mut(&mut self) -> Option<&mut i32> {
        Some(&mut self.conditions.shift)
    }

    fn karma_mut(&mut self) -> Option<&mut Option<u32>> {
        Some(&mut self.karma)
    }
}

#[typetag::serde(name = "marvel")]
impl Outcome for MarvelCast {
    fn actor(&self) -> Option<&Party> {
        Some(&self.caster)
    }

    fn questions(&self) -> Vec<Question> {
        self.cast
            .awaited()
            .into_iter()
            .map(|awaited| self.question(awaited))
            .chain(self.effects.questions(
                &Vec::from_iter(self.cast.targets.iter().map(|it| it.id)),
                &self.parties(),
            ))
            .collect()
    }

    /// Carries out an answer, and saves the sheets that it touched.
    fn answer(&mut self, game: &mut Game<'_>, question: &Question, answer: Answer) -> Result<()> {
        if question.topic == Topic::Approval {
            self.cast.verdict = Verdict::TurnedDown;
            return Ok(());
        }
        let Some(decision) = decision(answer) else {
            return question.about.id().map_or(Ok(()), |id| self.endure(game, id, answer.karma()));
        };
        let mut caster = game.taking_part(self.caster.id)?;
        let other = question.put_to.as_ref().filter(|party| party.id != caster.id);
        let mut defender = other.map(|party| game.taking_part(party.id)).transpose()?;
        let sheet = caster.marvel()?;
        let before = Pools::of(sheet);
        let resister = defender.as_mut().map(Character::marvel).transpose()?;
        let had_ended = self.cast.ending().is_some();
        self.cast.decide(question.place, decision, sheet, resister, game.dice)?;
        if !had_ended {
            game.end_call(self.caster.id, &self.cast)?;
        }
        self.turn = sheet.effects.now.turn;
        self.note_cost(before, sheet);
        game.save_all(defender.iter().chain([&caster]))?;
        self.take_effect_if_automatic(game)
    }

    /// A target who is deleted while awaited is taken to accept the spell.
    fn lose(&mut self, id: CharacterId) {
        self.effects.lose(id);
        for (target, sheet) in self.cast.targets.iter_mut().zip(&mut self.sheets) {
            if target.id.take_if(|target| *target == id).is_some() {
                (target.name, *sheet) = (Name::of_the_deleted(), None);
                if target.defence == Defence::Player {
                    target.defence = Defence::Accepted;
                }
            }
        }
    }

    fn replay(&mut self, game: &mut Game<'_>, follow_up: &FollowUp) -> Result<bool> {
        if let Some(step) = follow_up.read() {
            let may_ask = self.may_ask();
            return Ok(self.effects.inquire(game, may_ask, step));
        }
        follow_up.read().map_or(Ok(false), |it| self.play_again(game, it))
    }

    fn check_replayable(&self, follow_up: &FollowUp) -> Result<()> {
        match follow_up.read() {
            Some(CastFollowUp::ApplyDamage) => refuse(MagicRefusal::DamageWasApplied),
            _ => Ok(()),
        }
    }

    fn keep_timing_of(&mut self, amended: &dyn Outcome) {
        if let Some(old) = amended.get::<Self>() {
            (self.turn, self.out_of_turn) = (old.turn, old.out_of_turn);
        }
    }

    fn roll_last(&mut self, game: &mut Game<'_>) -> Result<()> {
        self.draw_attention(game)
    }

    fn refresh(&mut self, _: &Game<'_>) {
        if self.damage && self.behaviour.does.is_empty() {
            self.behaviour = Preset::Force.into();
        }
    }

    fn is_sound(&self) -> bool {
        self.sheets.len() == self.cast.targets.len()
    }

    fn lifted(&self) -> &[(Party, Name)] {
        &self.effects.lifted
    }

    fn effect_name(&self) -> Option<&Name> {
        Some(&self.cast.spell)
    }

    /// Reveals the spell if it is not yet due.
    fn reveal(&self, game: &mut Game<'_>, entries: &[u32]) -> Result<()> {
        let caster = self.caster.id;
        if let Some(mut intent) = game.peek::<Intent>(caster, "")?
            && let Some(gathering) = &mut intent.gathering
            && entries.contains(&gathering.declared)
            && let Some(part) = game.peek::<Part>(caster, "")?
        {
            gathering.cast.secret = false;
            game.put(caster, &intent)?;
            game.put(caster, &Part { due_in_secret: false, ..part })?;
        }
        Ok(())
    }
}
