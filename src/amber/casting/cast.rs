//! Casting an Amber spell, or forecasting the cast.

use serde::{Deserialize, Serialize};

use super::checks::check_options;
use super::{AmberCast, check_able, check_area, check_room};
use crate::amber::casting::view::SorceryRefusal;
use crate::amber::rules::{
    Casting, Design, Family, Holdups, Nature, Place, Scene, Sorcerer, Target, Traces,
};
use crate::base::{Match, Name, is_default};
use crate::game::rules::{CharacterId, Clock, Who};
use crate::game::{Character, GAME, Game, Highlight, Result, Stop, refuse};
use crate::play::targets;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CastDesign {
    pub by: CharacterId,
    /// The whole name of one of the sorcerer's spells.
    pub spell: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Vec<Who>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub nature: Option<Nature>,
    /// A `nature` from a GM overrides the target's sheet. A player's does not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gm_gave_nature: bool,
    /// The whole name of the place that an opening leads to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spares_pool: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hang: bool,
    /// The values for the spell's named lynchpins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fill: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// The caster concentrates, to keep a momentary spell active.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sustain: bool,
    /// The spell that a dispelling is to end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Option<Name>,
}

impl CastDesign {
    pub fn new(by: CharacterId, spell: Name) -> Self {
        Self {
            by,
            spell,
            targets: Vec::new(),
            nature: None,
            gm_gave_nature: false,
            to: None,
            spares_pool: false,
            hang: false,
            fill: Vec::new(),
            secret: false,
            sustain: false,
            ends: None,
        }
    }

    /// The hung copy that this cast would release.
    pub fn releases(&self, game: &mut Game<'_>) -> Result<Option<Design>> {
        let mut caster = game.act_for(self.by)?;
        let sorcerer = caster.sorcerer()?;
        let released = sorcerer.oldest_hung(&self.spell).filter(|_| !self.hang);
        Ok(released.map(|index| sorcerer.hung[index].clone()))
    }

    /// The names of the lynchpins that a release still needs values for.
    pub fn blanks(&self, game: &mut Game<'_>) -> Result<Vec<Name>> {
        let unfilled = self.releases(game)?.filter(|_| self.fill.is_empty());
        Ok(unfilled.map(|design| design.lynchpin_names).unwrap_or_default())
    }

    pub fn perform(&self, game: &mut Game<'_>) -> Result<AmberCast> {
        let mut caster = game.acting_as(self.by)?;
        check_able(&caster)?;
        game.depend_on::<Clock>(GAME, "");
        let targets = self.load_targets(game)?;
        let (mut record, place) = self.resolve(game, &mut caster, &targets, true)?;
        record.fill = self.pair_lynchpins(&record.casting.design)?;
        check_room(game, &record.casting, &mut caster)?;
        record.check_room_for_contests(game)?;
        record.victim = self.named_victim(game, &record)?;
        game.note.for_the_gm = if self.hang {
            Some(Highlight::Hanging)
        } else {
            self.secret.then_some(Highlight::SecretCast)
        };
        game.save(&caster)?;
        if record.casting.bill.is_some() || self.sustain {
            game.end_concentration(caster.id)?;
        }
        if caster.sorcerer()?.place.is_some() {
            game.put(GAME, &place)?;
        }
        record.settle(game, &[])?;
        Ok(record)
    }

    /// A secret cast records no dependency on its targets' sheets, so it never blocks their undo. Only a GM
    /// can undo any cast on another's character: otherwise testing a ward or a nature would be free.
    fn load_targets(&self, game: &mut Game<'_>) -> Result<Vec<(Name, Option<Character>)>> {
        let targets = if self.secret {
            targets::peek(game, &self.targets)?
        } else {
            targets::load(game, &self.targets)?
        };
        let audience = game.audience();
        game.note.needs_gm |=
            targets.iter().flat_map(|(_, sheet)| sheet).any(|it| !audience.plays(it));
        Ok(targets)
    }

    fn pair_lynchpins(
        &self,
        Design { name, lynchpin_names: blanks, .. }: &Design,
    ) -> Result<Vec<(Name, Name)>> {
        match (self.fill.len(), blanks.len()) {
            (0, _) => Ok(Vec::new()),
            _ if self.hang => refuse(SorceryRefusal::FilledWhileHanging),
            (_, 0) => refuse(SorceryRefusal::NoLynchpinNames { name: name.clone() }),
            (given, wanted) if given != wanted => refuse(SorceryRefusal::WrongFillCount {
                name: name.clone(),
                given,
                blanks: blanks.clone(),
            }),
            _ => Ok(blanks.iter().cloned().zip(self.fill.iter().cloned()).collect()),
        }
    }

    /// Sorcerers are rivals, so a forecast uses only the sheets that the speaker plays. It never waits.
    pub fn forecast(&self, game: &mut Game<'_>) -> Result<AmberCast> {
        let mut caster = game.act_for(self.by)?;
        let mut targets = targets::load(game, &self.targets)?;
        for (_, sheet) in &mut targets {
            sheet.take_if(|character| !game.audience().plays(character));
        }
        let (mut record, _) = self.resolve(game, &mut caster, &targets, game.is_gm())?;
        record.casting.holdups = Holdups::default();
        Ok(record)
    }

    /// Applies the rules to the caster and the place, and saves neither.
    fn resolve(
        &self,
        game: &mut Game<'_>,
        caster: &mut Character,
        targets: &[(Name, Option<Character>)],
        counts_wards: bool,
    ) -> Result<(AmberCast, Place)> {
        let design: Design = game.find_spell(caster, "spell", &self.spell, Match::Whole)?;
        let to = self.to.as_ref().map(|name| destination(game, name)).transpose()?;
        let mut place = game.place_of(caster.sorcerer()?)?;
        let wards = if counts_wards && design.has(Family::Damage) {
            game.wards_elsewhere()?
        } else {
            Vec::new()
        };
        let nature = |sheet: Option<&Sorcerer>| match sheet {
            Some(sorcerer) if !self.gm_gave_nature => Some(sorcerer.nature),
            _ => self.nature.or(sheet.map(|sorcerer| sorcerer.nature)),
        };
        let mut aimed = Vec::new();
        for (name, character) in targets {
            let (id, sheet) = (
                character.as_ref().map(|it| it.id),
                character.as_ref().and_then(|it| it.sheet.sorcerer()),
            );
            let own = if counts_wards {
                game.wards_on(name, character.as_ref(), &wards)?
            } else {
                Vec::new()
            };
            let with_alarms = own.iter().filter(|it| it.alarm && it.maker != caster.id);
            aimed.push(Target {
                id,
                nature: nature(sheet),
                finesse: sheet.map(|sorcerer| sorcerer.finesse),
                wound: sheet.map(|sorcerer| sorcerer.wound),
                ward: own.iter().map(|it| it.level).max(),
                alarms: with_alarms.map(|it| (it.maker, it.name.clone(), it.level)).collect(),
                is_the_caster: id == Some(caster.id),
                is_anothers: character.as_ref().is_some_and(|it| {
                    it.id != caster.id && (it.npc || caster.npc || it.player != caster.player)
                }),
                is_elsewhere: character
                    .as_ref()
                    .map(|it| game.whereabouts(it))
                    .transpose()?
                    .is_some_and(|there| !there.is(&place.name)),
                ..Target::named(name.clone())
            });
        }
        let party = caster.party();
        let sorcerer = caster.sorcerer()?;
        let scene = Scene {
            to: to.as_ref().map(|place| place.kind),
            nature: self.nature,
            targets: aimed,
            now: game.moment()?,
            own_nature: nature(Some(sorcerer)).unwrap_or_default(),
            tap: !self.spares_pool,
            hang: self.hang,
            sustain: self.sustain,
            is_locked: game.settings().locked_sheets && !game.is_gm(),
            caster: (party.id, game.stay_of(party.id)?.journeys),
        };
        let casting = Casting::perform(design, scene, sorcerer, &mut place);
        check_area(&casting)?;
        check_options(&casting, self, sorcerer.place.is_some())?;
        let record = AmberCast {
            caster: party,
            place: place.name.clone(),
            place_is_listed: sorcerer.place.is_some(),
            traces: Traces::default(),
            place_is_hidden: place.hidden,
            to_is_hidden: to.as_ref().is_some_and(|to| to.hidden),
            to: to.filter(|_| casting.carries || casting.is_a_gate).map(|place| place.name),
            casting,
            fill: Vec::new(),
            travelled: Vec::new(),
            victim: None,
            healed: Vec::new(),
            alarms: Vec::new(),
            brute: sorcerer.brute,
            finesse: sorcerer.finesse,
            fatigue: sorcerer.fatigue,
            strain: sorcerer.strain,
            secret: self.secret,
        };
        Ok((record, place))
    }
}

/// The refusal does not name the place, because **Again** may hold one that is hidden from the
/// speaker.
fn destination(game: &mut Game<'_>, name: &Name) -> Result<Place> {
    match game.find_place("to", name, Match::Whole) {
        Err(Stop::Refused(_)) => refuse(SorceryRefusal::DestinationUnknown),
        found => found,
    }
}
