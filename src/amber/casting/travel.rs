//! Going through an opening.

use super::{AmberCast, SorceryFollowUp};
use crate::amber::casting::view::SorceryRefusal;
use crate::amber::rules::{Family, Place, Sorcerer, Target};
use crate::game::rules::TURNS_PER_HOUR;
use crate::game::rules::effect::TICKS_PER_TURN;
use crate::game::{GAME, Game, Highlight, Result, refuse};
use crate::play::Episode;

pub fn go_through(game: &mut Game<'_>, origin: u32) -> Result<Episode> {
    Ok(Episode::follow_up(game, origin, SorceryFollowUp::GoThrough, |game, episode| {
        episode.sorcery()?.go_through(game)
    })?
    .0)
}

impl AmberCast {
    /// Who can still go through the opening. Empty while a contest is pending.
    pub fn travellers(&self) -> Vec<Target> {
        let is_open = self.casting.carries
            && self.to.is_some()
            && self.casting.level_of(Family::Opening).is_some();
        if !is_open || !self.travelled.is_empty() || self.is_unsettled() {
            Vec::new()
        } else if self.casting.targets.is_empty() {
            vec![Target { id: Some(self.caster.id), ..Target::named(self.caster.name.clone()) }]
        } else {
            self.casting.affected().cloned().collect()
        }
    }

    /// Whether the caster is still where the opening was made, and it closed at most an hour ago.
    fn is_within_reach(&self, caster: &Sorcerer) -> bool {
        let is_there =
            caster.place.as_ref().map_or(!self.place_is_listed, |place| place.is(&self.place));
        let opened =
            self.casting.ready_at().or(self.casting.timing.map(|timing| timing.turn)).unwrap_or(0);
        let lasts = self
            .casting
            .workings()
            .map_or(Some(0), |it| it.duration.turns(self.casting.is_supplied()));
        let flow =
            self.casting.timing.and_then(|timing| timing.flow).unwrap_or(TICKS_PER_TURN).max(1);
        is_there
            && lasts.is_none_or(|turns| {
                caster.effects.now.turn
                    <= opened + ((turns + TURNS_PER_HOUR) * TICKS_PER_TURN).div_ceil(flow)
            })
    }

    fn go_through(&mut self, game: &mut Game<'_>) -> Result<()> {
        let mut caster = game.act_for(self.caster.id)?;
        let travellers = self.travellers();
        let Some(to) = self.to.as_ref().filter(|_| !travellers.is_empty()) else {
            return refuse(SorceryRefusal::NoTravellersLeft);
        };
        game.check_free_to_leave(&caster)?;
        if !self.casting.opens_in_full() {
            game.require_gm("say where a reduced opening leads")?;
        } else if travellers.iter().any(|traveller| traveller.id != Some(self.caster.id)) {
            game.require_gm("send anyone but the caster through an opening")?;
        } else if !self.is_within_reach(caster.sorcerer()?) {
            game.require_gm("say whether an opening that was left behind can still be used")?;
        }
        let Some(place) = game.get::<Place>(GAME, &to.key())? else {
            return refuse(SorceryRefusal::DestinationGone);
        };
        for Target { id, name, .. } in travellers {
            match id.map(|id| game.peek_character(id)).transpose()? {
                Some(Some(mut traveller)) => game.move_to(&mut traveller, &place)?,
                Some(None) => continue,
                None => {}
            }
            self.travelled.push(name);
        }
        if self.travelled.is_empty() {
            return refuse(SorceryRefusal::TravellersDeleted);
        }
        game.note.highlight = Some(Highlight::Sorcery);
        Ok(())
    }
}
