//! Amber's places, and who is in which.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::PlaceRefusal;
use crate::amber::casting::checks::check_able;
use crate::amber::rules::{Place, Sorcerer};
use crate::base::{Match, Miss, Name};
use crate::game::rules::effect::Effect;
use crate::game::{
    Audience, Character, Document, GAME, Game, Highlight, Result, Stay, keyed_by_name, refuse,
};

/// Records that the owning character has been in a place.
#[derive(Clone, Serialize, Deserialize)]
pub struct Visit {
    pub place: Name,
}

pub(super) const NOWHERE: &str = "an ordinary Shadow";

keyed_by_name!(Place.name, Visit.place);

impl Game<'_> {
    /// The places that an audience knows of. A player knows a hidden place only if one of their
    /// characters has been there.
    pub fn known_places(&self, audience: &Audience) -> Result<Vec<Place>> {
        let mut places = self.peek_all::<Place>(GAME)?;
        if *audience != Audience::Gm && places.iter().any(|place| place.hidden) {
            let mut visited = HashSet::new();
            for own in self.roster()?.iter().filter(|it| it.is_played_by(audience)) {
                visited.extend(self.peek_all::<Visit>(own.id)?.iter().map(Visit::key));
                let character = self.peek::<Character>(own.id, "")?;
                visited.extend(
                    character.and_then(|it| Some(it.sheet.sorcerer()?.place.as_ref()?.key())),
                );
            }
            places.retain(|place| !place.hidden || visited.contains(&place.key()));
        }
        Ok(places)
    }

    /// Moves a character of either game, and records a visit to both the old place and the new.
    pub fn move_to(&mut self, traveller: &mut Character, place: &Place) -> Result<()> {
        let mut stay: Stay = self.get(traveller.id, "")?.unwrap_or_default();
        let own = traveller
            .sheet
            .get_mut::<Sorcerer>()
            .map_or(&mut stay.place, |sorcerer| &mut sorcerer.place);
        let left = own.replace(place.name.clone());
        if left.as_ref() != Some(&place.name) {
            (stay.arrived, stay.journeys) = (self.clock()?.elapsed, stay.journeys.wrapping_add(1));
        }
        for place in left.into_iter().chain([place.name.clone()]) {
            self.put(traveller.id, &Visit { place })?;
        }
        self.note.highlight = Some(Highlight::Sorcery);
        self.put(traveller.id, &stay)?;
        self.save(traveller)
    }

    /// Refuses a player's character who is stopped or held. A GM can move anyone.
    pub fn check_free_to_leave(&mut self, traveller: &Character) -> Result<()> {
        let is_held = self.get::<Stay>(traveller.id, "")?.is_some_and(|it| it.is_held);
        let name = traveller.name.clone();
        match check_able(traveller) {
            _ if self.is_gm() => Ok(()),
            Ok(()) if is_held => refuse(PlaceRefusal::Held { name }),
            Ok(()) if traveller.sheet.is_stopped() => refuse(PlaceRefusal::CannotAct { name }),
            able => able,
        }
    }

    /// The name of the place where a character of either game is. All who are in no named place share one.
    pub fn whereabouts(&self, character: &Character) -> Result<Name> {
        let place = match character.sheet.sorcerer() {
            Some(sorcerer) => sorcerer.place.clone(),
            None => self.stay_of(character.id)?.place,
        };
        Ok(place.unwrap_or_else(|| Name::clipped(NOWHERE)))
    }

    /// Removes a place with the spells on it. Whoever was there is left in an ordinary Shadow.
    pub fn remove_place(&mut self, place: &Place) -> Result<()> {
        self.depend_on_everyones::<Character>();
        self.depend_on_everyones::<Effect>();
        let is_on_it =
            |it: &Effect| it.does.enchantment().is_some_and(|own| own.lies_on(&place.name));
        for mut character in self.peek_characters()? {
            let mut stay = self.stay_of(character.id)?;
            if stay.place.take_if(|name| name.is(&place.name)).is_some() {
                self.put(character.id, &stay)?;
            }
            if let Some(sorcerer) = character.sheet.get_mut::<Sorcerer>() {
                sorcerer.place.take_if(|name| name.is(&place.name));
                sorcerer.effects.end(is_on_it);
                self.save(&character)?;
            }
            self.remove::<Visit>(character.id, &place.key())?;
        }
        self.remove::<Place>(GAME, &place.key())
    }

    /// `option` names the command option to suggest in a refusal.
    pub fn find_place(&mut self, option: &'static str, typed: &Name, how: Match) -> Result<Place> {
        match Miss::find(
            option,
            typed,
            self.known_places(&self.audience())?,
            |place| &place.name,
            how,
        ) {
            Ok(place) => Ok(self.get(GAME, &place.key())?.unwrap_or(place)),
            Err(miss) => refuse(PlaceRefusal::Unknown { miss }),
        }
    }

    /// Where a sorcerer is, with the mana that the place has just now.
    pub fn place_of(&mut self, sorcerer: &Sorcerer) -> Result<Place> {
        let place =
            sorcerer.place.as_ref().map(|name| self.get::<Place>(GAME, &name.key())).transpose()?;
        let Some(place) = place.flatten() else {
            return Ok(Place::ordinary(Name::clipped(NOWHERE)));
        };
        Ok(Place {
            zone: place.mana_from(&self.mana_spells()?, self.peek_clock()?.elapsed),
            ..place
        })
    }

    /// The active spells that change a place's mana.
    pub fn mana_spells(&self) -> Result<Vec<Effect>> {
        Ok(self
            .peek_everyones::<Effect>()?
            .into_iter()
            .map(|(_, it)| it)
            .filter(|it| it.does.enchantment().is_some_and(|own| own.mana.is_some()))
            .collect())
    }
}
