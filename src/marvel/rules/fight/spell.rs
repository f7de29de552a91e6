//! A declared cast, as the use that it becomes when it takes effect.

use super::{Activation, Aimed, Fight, Position, TargetOutcome, TargetResult, UseResult};
use crate::base::Name;
use crate::game::rules::CharacterId;
use crate::game::rules::effect::{Effect, Means};
use crate::marvel::rules::behaviour::{Lasts, Use};
use crate::marvel::rules::character::Sustained;
use crate::marvel::rules::faserip::Ability;
use crate::marvel::rules::magic::{Cast, Consent, Energy, Target};

/// A declared cast, with all that the rules need of the spell.
#[derive(Clone, Debug)]
pub struct PreparedSpell {
    pub cast: Cast,
    pub by: CharacterId,
    pub behaviour: Use,
    /// The ability for the roll to hit, if the sheet names one.
    pub to_hit: Option<Ability>,
    /// The spell that a dispelling is to end.
    pub ends: Option<Name>,
    pub at: Option<Position>,
    /// The shift of the roll to hit.
    pub aim: i32,
    /// The upkeep to begin if the cast works.
    pub sustain: Option<Sustained>,
}

const LESSENED: i32 = -3;

impl PreparedSpell {
    /// A `lessened` spell is three ranks lower, and takes no Karma.
    pub fn activation(&self, fight: &Fight, lessened: bool) -> Activation {
        let (cast, mut behaviour) = (&self.cast, self.behaviour.clone());
        // Such a spell lasts through this round, and then for as long as it is sustained.
        if behaviour.lasts != Lasts::Instant
            && (cast.drains() || (cast.sustained && behaviour.lasts.is_rolled()))
        {
            behaviour.lasts = Lasts::Rounds(0);
        }
        let aim =
            |it: &Target| Aimed { name: it.name.clone(), id: it.id.filter(|&id| fight.has(id)) };
        let rank = cast.rank().shifted(if lessened { LESSENED } else { 0 });
        Activation {
            targets: cast.targets.iter().map(aim).collect(),
            willing: cast.consent == Consent::Willing,
            resistance: Some(cast.retry()),
            was_resistible: cast.resistible,
            to_hit: self.to_hit,
            shift: self.aim,
            karma: cast.karma.filter(|_| cast.feat.is_none() && !lessened),
            ends: self.ends.clone(),
            at: self.at,
            secret: cast.secret,
            ..Activation::new(self.by, cast.spell.clone(), Means::Spell, behaviour, rank)
        }
    }

    /// Ties the spell's effects to the caster's upkeep of it, so that they last and end together.
    /// Returns whether any effect was tied.
    pub(super) fn tie_to_upkeep(&self, result: &UseResult, fight: &mut Fight) -> bool {
        let (is_personal, mut tied) = (self.cast.source.energy() == Energy::Personal, false);
        for TargetResult { target, .. } in
            result.targets.iter().filter(|it| it.outcome == TargetOutcome::Affected)
        {
            let Some(id) = target.id.filter(|id| is_personal && fight.has(*id)) else {
                continue;
            };
            let Some(upkeep) =
                fight[self.by].sheet.upkeep_of(&self.cast.spell, &target.name, id == self.by)
            else {
                continue;
            };
            let is_this = |effect: &&mut Effect| {
                effect.maker == Some(self.by) && effect.name.is(&self.cast.spell)
            };
            if let Some(effect) = fight[id].sheet.effects.iter_mut().find(is_this) {
                (effect.upkeep, effect.ends, tied) = (Some(upkeep), None, true);
            }
        }
        tied
    }
}
