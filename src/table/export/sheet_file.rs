//! A sheet as a file holds it, with the turns that its effects have left.

use serde::{Deserialize, Serialize};

use crate::amber::rules::Sorcerer;
use crate::base::{Name, is_default};
use crate::game::rules::CharacterId;
use crate::game::rules::effect::{Does, Effect, Effects, Moment};
use crate::game::{Character, Result};
use crate::marvel::rules::character::{
    Backlash, MarvelSheet, PoolShare, Powers, Stunt, Sustained, abilities_by_name,
};
use crate::marvel::rules::faserip::Rating;
use crate::marvel::rules::magic::Alignment;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SheetFile {
    Marvel(MarvelFile),
    Amber(Sorcerer),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MarvelFile {
    #[serde(with = "abilities_by_name")]
    pub abilities: [Rating; 7],
    pub health: u32,
    pub health_max: u32,
    pub karma: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resources: Option<Rating>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub popularity: Option<i32>,
    pub school: Option<Name>,
    pub alignment: Alignment,
    pub astral: bool,
    pub bound: bool,
    pub gagged: bool,
    pub backlash: Vec<Backlash>,
    pub sustained: Vec<Sustained>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost_endurance: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stunts: Vec<Stunt>,
    /// The rest of the effects. Each `ends` counts from now, and a `maker` of 0 is the bearer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

/// Effects as a file holds them: each `ends` counts from now, and the bearer's id is 0.
pub(super) fn for_a_file(effects: &Effects) -> Vec<Effect> {
    let relative = |effect: &Effect| Effect {
        ends: effects.turns_left(effect),
        maker: effect.maker.map(|maker| if maker == effects.bearer { 0 } else { maker }),
        ..effect.clone()
    };
    let mut listed: Vec<_> =
        effects.iter().filter(|effect| !has_its_own_list(effect)).map(relative).collect();
    listed.sort_by_key(|effect| effect.made);
    listed
}

/// The reverse of [`for_a_file`]. No effect is taken to be newer than the entry `now` names.
pub(super) fn from_a_file(effect: &Effect, bearer: CharacterId, now: Moment) -> Effect {
    Effect {
        ends: effect.ends.map(|left| now.turn + left),
        maker: effect.maker.map(|maker| if maker == 0 { bearer } else { maker }),
        made: (effect.made.0.min(now.entry), effect.made.1),
        channel: Some(effect.channel.clone().unwrap_or_default()),
        ..effect.clone()
    }
}

fn has_its_own_list(effect: &Effect) -> bool {
    matches!(effect.does, Does::Backlash | Does::Sustains(_))
}

impl SheetFile {
    pub fn of(character: &Character) -> Result<Self> {
        let mut character = character.clone();
        if let Some(sorcerer) = character.sheet.sorcerer() {
            return Ok(Self::Amber(sorcerer.clone()));
        }
        let sheet = character.marvel()?;
        Ok(Self::Marvel(MarvelFile {
            abilities: sheet.abilities,
            health: sheet.health,
            health_max: sheet.health_max,
            karma: sheet.karma,
            resources: sheet.resources,
            popularity: sheet.popularity,
            school: sheet.school.clone(),
            alignment: sheet.alignment,
            astral: sheet.astral,
            bound: sheet.bound,
            gagged: sheet.gagged,
            backlash: sheet.backlash(),
            sustained: sheet.sustained(),
            lost_endurance: sheet.lost_endurance,
            stunts: sheet.stunts.clone(),
            effects: for_a_file(&sheet.effects),
        }))
    }
}

impl From<MarvelFile> for MarvelSheet {
    fn from(file: MarvelFile) -> Self {
        let MarvelFile {
            abilities,
            health,
            health_max,
            karma,
            resources,
            popularity,
            school,
            alignment,
            astral,
            bound,
            gagged,
            backlash,
            sustained,
            lost_endurance,
            stunts,
            effects,
        } = file;
        let effects = Effects::new(0, Moment::default(), effects);
        let mut sheet = MarvelSheet {
            powers: Powers::default(),
            abilities,
            health,
            health_max,
            karma,
            resources,
            popularity,
            school,
            alignment,
            astral,
            bound,
            gagged,
            lost_endurance,
            stunts,
            pool: PoolShare::default(),
            effects,
        };
        sustained.into_iter().for_each(|spell| sheet.sustain(spell));
        backlash.into_iter().for_each(|backlash| sheet.suffer(backlash));
        sheet
    }
}

/// Gives each effect the entry that it will have after an import, and its place among all effects.
pub(super) fn number_by_age(characters: &mut [Character], renumber: impl Fn(u32) -> u32) {
    let effects = characters.iter_mut().flat_map(|it| it.sheet.effects_mut().iter_mut());
    let mut effects: Vec<_> = effects.filter(|effect| !has_its_own_list(effect)).collect();
    effects.sort_by_key(|effect| effect.made);
    effects.sort_by_key(|effect| renumber(effect.made.0));
    for (place, effect) in (0..).zip(effects) {
        effect.made = (renumber(effect.made.0), place);
    }
}
