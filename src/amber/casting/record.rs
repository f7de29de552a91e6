//! An Amber cast as the journal keeps it: the contests that it waits for, and the effects that
//! follow it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::dispel::Victim;
use crate::amber::rules::{
    Casting, Contest, Family, Holdups, Leave, Place, Points, Status, Traces, Wound,
};
use crate::base::{Name, is_default};
use crate::game::rules::CharacterId;
use crate::game::rules::effect::{Effect, Elsewhere};
use crate::game::{GAME, Game, Highlight, Party, Result, Stop};
use crate::play::{Outcome, Topic, effects};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AmberCast {
    pub caster: Party,
    pub casting: Casting,
    pub place: Name,
    /// Where its opening leads.
    pub to: Option<Name>,
    /// Its place is one that a GM has made, and not just any Shadow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place_is_listed: bool,
    /// The table must not be told these two names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place_is_hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_is_hidden: bool,
    /// Each named lynchpin, and its value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fill: Vec<(Name, Name)>,
    /// Those who have gone through its opening.
    #[serde(default, skip_serializing_if = "is_default")]
    pub travelled: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traces: Traces,
    /// The spell that its dispelling is to end, or has ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub victim: Option<Victim>,
    /// Those whom it has healed, each with whether they had a wound.
    #[serde(default, skip_serializing_if = "is_default")]
    pub healed: Vec<(CharacterId, bool)>,
    /// The maker and the key of each alarm that it has raised.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alarms: Vec<(CharacterId, String)>,
    pub brute: Points,
    pub finesse: Points,
    /// The caster's exertion afterwards, in minutes.
    pub fatigue: u32,
    pub strain: u32,
    pub secret: bool,
}

impl AmberCast {
    /// What it leaves as it now stands, each after its holder.
    pub fn left(&self) -> Vec<(CharacterId, Effect)> {
        self.casting.leaves(self.caster.id, &self.place, self.to.as_ref(), self.secret)
    }

    /// Refuses a cast that would have no room for its effects if the GM ruled for it throughout.
    pub fn check_room_for_contests(&self, game: &Game<'_>) -> Result<()> {
        if self.questions().is_empty() {
            return Ok(());
        }
        let mut won = Casting { holdups: Holdups::default(), ..self.casting.clone() };
        won.targets.iter_mut().for_each(|target| target.verdict = Some(Contest::Overcomes));
        for (id, effect) in won.leaves(self.caster.id, &self.place, self.to.as_ref(), self.secret) {
            let Some(holder) = game.peek_character(id)? else { continue };
            effects::check_room(&holder.name, holder.sheet.effects(), &effect)?;
        }
        Ok(())
    }

    /// Brings the game into line with the cast as it now stands. `before` is what the cast left until now.
    pub fn settle(&mut self, game: &mut Game<'_>, before: &[(CharacterId, Effect)]) -> Result<()> {
        if self.victim.is_none() && self.holdup() == Some(Topic::Dispelling) {
            self.victim = self.newest_victim(game)?;
        }
        // A spell that waited for the GM takes the place of whatever its caster has concentrated on since.
        if self.casting.sustained && before.is_empty() && !self.left().is_empty() {
            game.end_concentration(self.caster.id)?;
        }
        // A spell that has not reached its target must not be in the target's log.
        let is_kept_out = self.casting.reach().is_some_and(|it| it != Leave::Given);
        game.note.unreached.extend(
            self.casting
                .targets
                .iter()
                .filter(|it| is_kept_out && it.is_elsewhere)
                .filter_map(|it| it.id),
        );
        self.revise_effects(game, before)?;
        self.heal(game)?;
        self.sound_alarms(game)
    }

    /// What the cast waits for before it does anything.
    pub fn holdup(&self) -> Option<Topic> {
        let casting = &self.casting;
        let all = [
            (Topic::Exhaustion, casting.holdups.exhaustion),
            (Topic::Approval, casting.approval()),
            (Topic::Reach, casting.reach()),
            (Topic::Dispelling, casting.holdups.dispelling),
        ];
        all.into_iter()
            .find(|(_, leave)| {
                *leave == Some(Leave::Awaited) && casting.status() == Status::Pending
            })
            .map(|(topic, _)| topic)
    }

    /// Takes a step off each patient's wound once, and gives that step back if a ruling undoes the spell.
    fn heal(&mut self, game: &mut Game<'_>) -> Result<()> {
        let casting = &self.casting;
        let is_unaimed = casting.targets.is_empty() && casting.status() == Status::Cast;
        let patients =
            casting.affected().filter_map(|it| it.id).chain(is_unaimed.then_some(self.caster.id));
        let patients = Vec::from_iter(patients.filter(|_| casting.design.has(Family::Healing)));
        let undone = self
            .healed
            .extract_if(.., |(id, _)| !patients.contains(id))
            .filter(|(_, had_a_wound)| *had_a_wound);
        let mut steps = Vec::from_iter(undone.map(|(id, _)| (id, 1)));
        steps.extend(
            patients
                .into_iter()
                .filter(|id| self.healed.iter().all(|(done, _)| done != id))
                .map(|id| (id, -1)),
        );
        for (id, step) in steps {
            let Some(mut patient) = game.peek_character(id)? else { continue };
            let Some(wound) = patient.sheet.sorcerer().map(|it| it.wound) else { continue };
            self.healed.extend((step < 0).then_some((id, wound > Wound::Unhurt)));
            if wound.worsened(step) != wound {
                game.wound(&mut patient, wound.worsened(step))?;
                game.note.highlight = Some(Highlight::Sorcery);
            }
        }
        Ok(())
    }

    fn revise_effects(
        &mut self,
        game: &mut Game<'_>,
        before: &[(CharacterId, Effect)],
    ) -> Result<()> {
        let mut changes = BTreeMap::<_, (Option<&Effect>, Option<&Effect>)>::new();
        let mut after = self.left();
        if self.place_is_listed && game.peek::<Place>(GAME, &self.place.key())?.is_none() {
            after.retain(|(_, effect)| {
                !matches!(effect.does.elsewhere(), Some(Elsewhere::Place(_)))
            });
        }
        for (holder, effect) in before {
            changes.entry((*holder, effect.key())).or_default().0 = Some(effect);
        }
        for (holder, effect) in &after {
            changes.entry((*holder, effect.key())).or_default().1 = Some(effect);
        }
        for ((id, _), (old, new)) in changes {
            if old != new
                && let Some(mut holder) = game.peek_character(id)?
            {
                if let Some(new) = new.filter(|_| old.is_none()) {
                    effects::check_room(&holder.name, holder.sheet.effects(), new)?;
                }
                let begins = self.casting.begins().unwrap_or_default();
                let paced = |effect: &Effect, begins| {
                    Ok::<_, Stop>(effect.clone().paced(game.flow_around(&holder, effect)?, begins))
                };
                // While **Let it pass** is under way, the new version begins in the future, and the old began at the cast.
                let began = if begins > holder.sheet.effects().now.turn {
                    self.casting.timing.map_or(0, |timing| timing.turn)
                } else {
                    begins
                };
                let (old, new) = (
                    old.map(|it| paced(it, began)).transpose()?,
                    new.map(|it| paced(it, begins)).transpose()?,
                );
                if let (None, Some(late)) = (&old, &new)
                    && late.ticks_left(holder.sheet.effects().now.turn) == Some(0)
                    && game.is_gm()
                {
                    game.note.remarks.push(format!(
                        "{} has run out since it was cast, so nothing is left of it.",
                        late.name
                    ));
                }
                self.traces.revise(holder.sheet.effects_mut(), old.as_ref(), new.as_ref());
                game.store_effects(&holder)?;
                game.note.highlight = Some(Highlight::Sorcery);
            }
        }
        Ok(())
    }
}
