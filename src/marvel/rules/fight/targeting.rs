//! Whom a character may attack or use something on, and whom that can affect.

use std::collections::BTreeSet;

use super::{Activation, Aimed, Fight, Step};
use crate::base::Name;
use crate::game::rules::CharacterId;
use crate::game::rules::effect::{Condition, Effect, Harm, Lifted, Means};
use crate::marvel::rules::behaviour::{Operation, Reach};
use crate::marvel::rules::character::{Essence, MarvelSheet};

/// Why a use or an attack is refused. A first name is the user's, and a second the target's.
#[derive(Clone, Debug, PartialEq)]
pub enum CannotUse {
    /// A power that harms, by its name, has nobody to fall on.
    NoTarget(Name),
    OnlyOnItsUser(Name),
    TargetIsBanished(Name),
    Blinded(Name),
    Unseen(Name, Name),
    Afraid(Name),
    /// The cause is an effect that the GM keeps secret.
    Unexplained(Name),
    Charmed(Name, Name),
    ObeysTheTarget(Name, Name),
    /// The target, and the spell that was named.
    NothingToDispel(Name, Option<Name>),
    /// `target` is a character or an area. `needs_flight` if the user could reach it by flying.
    OutOfReach {
        user: Name,
        target: Name,
        distance: u32,
        reach: u32,
        needs_flight: bool,
    },
    /// A teleport or a zone, by its name, needs an area of the ground.
    NoDestination(Name),
}

impl Fight {
    /// Checks the targets of any attack or use. `is_hostile` if it is against their will.
    pub(super) fn check_targets(
        &self,
        by: CharacterId,
        targets: &[Aimed],
        reach: Reach,
        is_hostile: bool,
    ) -> Result<(), CannotUse> {
        let (user, name) = (&self[by].sheet, || self[by].name.clone());
        for target in targets.iter().filter(|target| target.id != Some(by)) {
            let (sheet, whom) = (self.sheet_of(target), || target.name.clone());
            let is_unseen =
                || sheet.is_some_and(|it| it.is(Condition::Unseen)) && !user.is(Condition::Seeing);
            let has_charmed = || {
                user.effects.iter().any(|it| {
                    it.gives(Condition::Charmed) && it.maker.is_some() && it.maker == target.id
                })
            };
            let unless_secret = |bearer: Option<&MarvelSheet>, condition, why| {
                let is_secret = bearer.is_some_and(|it| it.is_secretly(condition));
                if is_secret { CannotUse::Unexplained(name()) } else { why }
            };
            return Err(match reach {
                _ if sheet.is_some_and(MarvelSheet::is_banished) => {
                    CannotUse::TargetIsBanished(whom())
                }
                Reach::User => CannotUse::OnlyOnItsUser(name()),
                Reach::Sight if user.is_blind() => {
                    unless_secret(Some(user), Condition::Blinded, CannotUse::Blinded(name()))
                }
                Reach::Sight if is_unseen() => {
                    unless_secret(sheet, Condition::Unseen, CannotUse::Unseen(name(), whom()))
                }
                _ if is_hostile && user.is(Condition::Afraid) => {
                    unless_secret(Some(user), Condition::Afraid, CannotUse::Afraid(name()))
                }
                _ if is_hostile && has_charmed() => CannotUse::Charmed(name(), whom()),
                _ => continue,
            });
        }
        Ok(())
    }

    /// Refuses a use that cannot happen, before anything is spent.
    pub fn check_use(&self, activation: &Activation) -> Result<(), CannotUse> {
        let Activation { by, behaviour, .. } = activation;
        let targets = activation.aimed_at(self);
        let is_hostile = !activation.willing
            && (behaviour.harms() || activation.was_resistible || activation.avoid().is_some());
        // One who can see an area need not see each character in it.
        let reach = if activation.fills_an_area() && !self[*by].sheet.is_blind() {
            Reach::ByRank
        } else {
            behaviour.reach
        };
        self.check_targets(*by, &targets, reach, is_hostile || behaviour.attacks())?;
        self.approach_for(activation)?;
        if let Some(master) =
            targets.iter().find(|it| it.id.is_some_and(|id| self.would_loop(activation, id)))
        {
            return Err(CannotUse::ObeysTheTarget(self[*by].name.clone(), master.name.clone()));
        }
        let has_a_spell =
            |it: &Aimed| it.id.is_none_or(|id| self.spell_to_dispel(activation, id).is_some());
        match targets.first() {
            None if activation.means != Means::Spell && !activation.fills_an_area() => {
                Err(CannotUse::NoTarget(activation.name.clone()))
            }
            Some(first) if behaviour.dispels().is_some() && !targets.iter().any(has_a_spell) => {
                Err(CannotUse::NothingToDispel(first.name.clone(), activation.ends.clone()))
            }
            _ => Ok(()),
        }
    }

    /// Whether the use would control its own user, or anyone whom its user obeys.
    pub(super) fn would_loop(&self, activation: &Activation, target: CharacterId) -> bool {
        if !activation.behaviour.has(&Operation::Give(Condition::Controlled)) {
            return false;
        }
        // A weaker control counts too, because it takes over when the stronger one ends.
        let (mut unvisited, mut obeyed) = (vec![activation.by], BTreeSet::new());
        while let Some(id) = unvisited.pop() {
            if self.has(id) && obeyed.insert(id) {
                unvisited.extend(
                    self[id]
                        .sheet
                        .effects
                        .iter()
                        .filter(|it| it.makes_obey())
                        .filter_map(|it| it.maker),
                );
            }
        }
        obeyed.contains(&target)
    }

    /// Only magic and the mind reach between one who is untouchable and one who is not.
    pub(super) fn can_touch(
        &self,
        by: CharacterId,
        target: Option<CharacterId>,
        essence: Essence,
    ) -> bool {
        let is_untouchable = |id: CharacterId| self[id].sheet.is(Condition::Untouchable);
        essence.magic
            || essence.is(Harm::Mind)
            || is_untouchable(by) == target.is_some_and(is_untouchable)
    }

    /// Ends an attacker's charms on their targets, unless the attack is that charm, cast afresh.
    pub(super) fn break_charms(
        &mut self,
        by: CharacterId,
        targets: &[Aimed],
        with: Option<&Name>,
    ) -> Vec<Step> {
        let breaks = |it: &Effect| {
            it.gives(Condition::Charmed)
                && it.maker == Some(by)
                && with.is_none_or(|name| !name.is(&it.name))
        };
        let mut steps = Vec::new();
        for bearer in targets.iter().filter_map(|target| target.id) {
            let broken = self[bearer].sheet.effects.end(breaks).into_iter();
            steps.extend(broken.map(|effect| Step::Lifted(Lifted::of(bearer, effect))));
        }
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::effect::Does;
    use crate::marvel::rules::behaviour::Preset;
    use crate::marvel::rules::behaviour::Use;
    use crate::marvel::rules::faserip::Blow;
    use crate::marvel::rules::faserip::Column;
    use crate::marvel::rules::fight::Move;
    use crate::marvel::rules::fight::Side;
    use crate::marvel::rules::fight::fixtures::*;

    #[test]
    fn conditions_refuse_a_hostile_use_that_needs_sight() {
        let (hero, foe) = (name(HERO), name(FOE));
        for (bearer, does, why) in [
            (HERO, Does::Gives(Condition::Blinded), CannotUse::Blinded(hero.clone())),
            (HERO, Does::Gives(Condition::Afraid), CannotUse::Afraid(hero.clone())),
            (HERO, Does::Gives(Condition::Charmed), CannotUse::Charmed(hero.clone(), foe.clone())),
            (FOE, Does::Gives(Condition::Astral), CannotUse::Unseen(hero.clone(), foe.clone())),
            (FOE, Does::Banished, CannotUse::TargetIsBanished(foe.clone())),
        ] {
            let mut fight = fight();
            let gaze = fight.power_use(Use { reach: Reach::Sight, ..Preset::Stop.into() }, &[FOE]);
            assert_eq!(fight.check_use(&gaze), Ok(()));
            fight.give(bearer, does).maker = Some(FOE);
            assert_eq!(fight.check_use(&gaze), Err(why));
        }
    }

    #[test]
    fn control_changes_sides_and_never_loops() {
        let mut fight = fight();
        let control = |fight: &Fight, by, target| Activation {
            by,
            ..fight.power_use(Use::doing(Operation::Give(Condition::Controlled)), &[target])
        };
        for (by, target) in [(HERO, FOE), (FOE, THUG)] {
            fight.roll(Move::UsePower(&control(&fight, by, target)), &[]);
        }
        assert_eq!(fight.side_of(THUG), Side::Heroes);
        assert_eq!(
            fight.check_use(&control(&fight, THUG, HERO)),
            Err(CannotUse::ObeysTheTarget(name(THUG), name(HERO)))
        );
    }

    #[test]
    fn only_magic_or_another_who_is_untouchable_touches_the_untouchable() {
        let mut fight = fight();
        fight.give(FOE, Does::Gives(Condition::Untouchable));
        assert_eq!(fight.strike(Column::Blunt, 10, &[GREEN]).blow, Blow::Untouched);
        fight.roll(Move::Cast(fight.spell(Preset::Force, &[FOE])), &[GREEN]);
        fight.give(HERO, Does::Gives(Condition::Untouchable));
        fight.strike(Column::Blunt, 10, &[GREEN]);
        assert_eq!(fight[FOE].sheet.health, 20);
    }

    #[test]
    fn a_charm_ends_when_its_maker_attacks_and_sleep_when_its_bearer_is_hurt() {
        let mut fight = fight();
        fight.give(FOE, Does::Gives(Condition::Charmed)).maker = Some(HERO);
        fight.give(FOE, Does::Gives(Condition::Asleep));
        fight.strike(Column::Blunt, 1, &[WHITE]);
        assert_eq!(fight.borne(FOE), [Does::Gives(Condition::Asleep)]);
        fight.strike(Column::Blunt, 1, &[GREEN]);
        assert_eq!(fight.borne(FOE), []);
    }
}
