//! The wards that cover a target, and the alarms that they raise.

use serde::{Deserialize, Serialize};

use super::AmberCast;
use crate::amber::rules::Family;
use crate::base::{Name, limits};
use crate::game::rules::CharacterId;
use crate::game::rules::effect::{Effect, Elsewhere};
use crate::game::{Character, Document, DocumentKind, Game, Result, Stop};

/// An active protection.
pub struct Ward {
    pub maker: CharacterId,
    pub name: Name,
    pub level: i32,
    pub alarm: bool,
}

/// Tells a ward's maker that a spell met the ward. It never says who cast that spell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alarm {
    /// The entry that raised it, and its place in that entry.
    pub raised: (u32, u32),
    pub ward: Name,
    pub on: Name,
    pub held: bool,
}

impl Document for Alarm {
    const KIND: DocumentKind = DocumentKind::Alarm;

    fn key(&self) -> String {
        format!("{:010}.{:03}", self.raised.0, self.raised.1)
    }
}

/// The newest alarm that a sorcerer's own `/drain` has shown. Reading is no change, so this is outside the journal.
#[derive(Serialize, Deserialize)]
pub struct AlarmsRead(pub (u32, u32));

impl Document for AlarmsRead {
    const KIND: DocumentKind = DocumentKind::AlarmsRead;
}

impl Game<'_> {
    /// The wards on places and on names with no sheet, which their makers hold.
    pub fn wards_elsewhere(&self) -> Result<Vec<Effect>> {
        let all = self.peek_everyones::<Effect>()?.into_iter().map(|(_, effect)| effect);
        Ok(all
            .filter(|it| {
                it.does
                    .enchantment()
                    .is_some_and(|own| own.protection.is_some() && own.elsewhere.is_some())
            })
            .collect())
    }

    /// The wards that cover a target: their own, and those of `elsewhere` that they are inside or named by.
    pub fn wards_on(
        &self,
        name: &Name,
        character: Option<&Character>,
        elsewhere: &[Effect],
    ) -> Result<Vec<Ward>> {
        let stay = character
            .map(|it| {
                Ok::<_, Stop>((self.whereabouts(it)?, (it.id, self.stay_of(it.id)?.journeys)))
            })
            .transpose()?;
        let covers = |effect: &&Effect| {
            effect.does.enchantment().is_some_and(|own| match (&own.elsewhere, &stay) {
                (Some(Elsewhere::Stranger(warded)), None) => warded.is(name),
                (Some(Elsewhere::Place(_)), Some((place, stay))) => {
                    own.lies_on(place) && own.inside.contains(stay)
                }
                _ => false,
            })
        };
        let borne = character.iter().flat_map(|it| it.sheet.effects().listed());
        let ward = |effect: &Effect| {
            let own = effect.does.enchantment()?;
            Some(Ward {
                maker: effect.maker?,
                name: effect.name.clone(),
                level: own.protection?,
                alarm: own.alarm,
            })
        };
        Ok(borne.chain(elsewhere.iter().filter(covers)).filter_map(ward).collect())
    }

    /// A sorcerer's alarms that their own `/drain` has not shown yet, oldest first.
    pub fn new_alarms(&self, id: CharacterId) -> Result<Vec<Alarm>> {
        let read = self.peek::<AlarmsRead>(id, "").ok().flatten().map(|it| it.0);
        Ok(self.peek_all::<Alarm>(id)?.into_iter().filter(|it| Some(it.raised) > read).collect())
    }
}

impl AmberCast {
    /// Raises an alarm for each ward that the damage meets, or takes them back if a ruling has undone that.
    pub(super) fn sound_alarms(&mut self, game: &mut Game<'_>) -> Result<()> {
        let casting = &self.casting;
        let Some(damage) = casting.level_of(Family::Damage) else {
            return std::mem::take(&mut self.alarms)
                .into_iter()
                .try_for_each(|(maker, key)| game.remove::<Alarm>(maker, &key));
        };
        let is_first_time = self.alarms.is_empty();
        for target in
            casting.targets.iter().filter(|it| is_first_time && casting.duration_for(it).is_some())
        {
            for (maker, ward, level) in &target.alarms {
                if !game.has_character(*maker)? {
                    continue;
                }
                let alarm = Alarm {
                    raised: (game.next_number(), self.alarms.len() as u32),
                    ward: ward.clone(),
                    on: target.name.clone(),
                    held: *level >= damage,
                };
                if let Some(oldest) =
                    game.peek_all::<Alarm>(*maker)?.iter().rev().nth(limits::CARRIED - 1)
                {
                    game.remove::<Alarm>(*maker, &oldest.key())?;
                }
                game.note.unlisted.insert(*maker);
                game.put(*maker, &alarm)?;
                self.alarms.push((*maker, alarm.key()));
            }
        }
        Ok(())
    }
}
