//! A Marvel character: abilities, Health, backlash, sustained spells and the passing of time.

use serde::{Deserialize, Serialize};

use super::{Activity, PoolShare, Powers, Stunt};
use crate::base::{Name, is_default, limits};
use crate::game::rules::effect::{Condition, Does, Effect, Effects};
use crate::game::rules::{
    Clock, Dice, Edition, Purpose, Rank, Span, TURNS_PER_HOUR, TURNS_PER_MINUTE, Visibility, Who,
};
use crate::marvel::rules::faserip::{Ability, BadKarma, Challenge, Feat, Rating, Wager};
use crate::marvel::rules::magic::{Alignment, CannotCast};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarvelSheet {
    /// In the order F, A, S, E, R, I, P.
    #[serde(with = "abilities_by_name")]
    pub abilities: [Rating; 7],
    pub health: u32,
    pub health_max: u32,
    pub karma: u32,
    /// None for the usual figure, which is Typical.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resources: Option<Rating>,
    /// None for the usual figure, which is 10.
    #[serde(default, skip_serializing_if = "is_default")]
    pub popularity: Option<i32>,
    pub school: Option<Name>,
    pub alignment: Alignment,
    pub astral: bool,
    pub bound: bool,
    pub gagged: bool,
    /// The ranks of Endurance that dying has cost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost_endurance: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stunts: Vec<Stunt>,
    /// The Karma pool, effects and powers are stored separately from the sheet.
    #[serde(skip)]
    pub pool: PoolShare,
    #[serde(skip)]
    pub effects: Effects,
    #[serde(skip)]
    pub powers: Powers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Backlash {
    pub turns: u32,
    /// Caused by a secret cast.
    pub secret: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sustained {
    pub spell: Name,
    /// Empty for the caster alone.
    pub targets: Vec<Name>,
    pub secret: bool,
}

impl Sustained {
    pub fn visibility(&self) -> Visibility {
        Visibility::secret_if(self.secret)
    }

    /// Naming only oneself is the same as naming no target.
    pub fn new(spell: Name, mut targets: Vec<Name>, caster: &Name, secret: bool) -> Self {
        if targets.iter().all(|target| target.is(caster)) {
            targets.clear();
        }
        Self { spell, targets, secret }
    }
}

impl MarvelSheet {
    pub fn new(abilities: [Rating; 7]) -> Self {
        let sum = |ratings: &[Rating]| {
            ratings.iter().map(|rating| rating.amount()).sum::<u32>().min(limits::FIGURE)
        };
        Self {
            abilities,
            health: sum(&abilities[..4]),
            health_max: sum(&abilities[..4]),
            karma: sum(&abilities[4..]),
            resources: None,
            popularity: None,
            school: None,
            alignment: Alignment::Neutral,
            astral: false,
            bound: false,
            gagged: false,
            lost_endurance: 0,
            stunts: Vec::new(),
            pool: PoolShare::default(),
            effects: Effects::default(),
            powers: Powers::default(),
        }
    }

    pub fn resources(&self) -> Rating {
        self.resources.unwrap_or(Rank::TYPICAL.into())
    }

    pub fn popularity(&self) -> i32 {
        self.popularity.unwrap_or(10)
    }

    pub fn listed(&self, ability: Ability) -> Rating {
        self.abilities[ability as usize]
    }

    /// The ability after whatever raises it, and after backlash, exhaustion and lost Endurance.
    pub fn current(&self, ability: Ability) -> Rating {
        let lost = match ability {
            Ability::Psyche => self.backlash().len() as i32,
            Ability::Endurance => self.lost_endurance as i32,
            _ => 0,
        };
        let current = self.raised(ability).shifted(-lost);
        let is_exhausted =
            ability == Ability::Psyche && self.effects.has(|does| *does == Does::Exhausted);
        if is_exhausted { current.min(Rank::TYPICAL.into()) } else { current }
    }

    pub fn psyche(&self) -> Rating {
        self.current(Ability::Psyche)
    }

    pub fn who(&self) -> Who {
        Who::Character(self.effects.bearer)
    }

    /// Makes a FEAT, and deducts the Karma that it spends.
    pub fn attempt(
        &mut self,
        challenge: Challenge,
        purpose: Purpose,
        wager: impl Into<Wager>,
        dice: &mut impl Dice,
    ) -> Result<Feat, BadKarma> {
        let wager = wager.into();
        if wager.karma.is_some() && challenge.foregone.is_some() {
            return Err(BadKarma::NothingRolled);
        }
        let stake = wager.stake(self.stakeable())?;
        let feat = challenge.attempt(purpose.by(self.who()), stake, dice);
        self.spend(feat.karma_spent());
        Ok(feat)
    }

    pub fn conscious(&self) -> bool {
        self.health > 0
    }

    /// Whether the mage can cast any spell at all.
    pub fn able_to_cast(&self) -> Result<(), CannotCast> {
        let psyche = self.psyche().rank();
        if let Err(stopped) = self.check_able(Activity::PersonalSpell) {
            Err(CannotCast::Stopped(stopped))
        } else if psyche < Rank::GOOD
            && psyche < self.listed(Ability::Psyche).rank()
            && !self.backlash().is_empty()
        {
            Err(CannotCast::Backlash { psyche })
        } else {
            Ok(())
        }
    }

    /// Clamps Health between 0 and full. Any loss wakes a sleeper. At 0, sustained spells and
    /// summonings end; above 0, dying stops. A dead character regains nothing.
    pub fn change_health(&mut self, change: i64) {
        let most = if self.is_dead() { 0 } else { self.health_max };
        self.health = (i64::from(self.health) + change).clamp(0, most.into()) as u32;
        if change < 0 {
            self.wake();
        }
        if self.conscious() {
            self.stop_dying();
        } else {
            self.effects
                .end(|it| is_upkeep(it) || it.has(&Does::Summons) || it.does == Does::Serves);
        }
    }

    /// Returns whether the character was asleep.
    pub fn wake(&mut self) -> bool {
        !self.effects.end(|effect| effect.gives(Condition::Asleep)).is_empty()
    }

    /// Sets full Health, and caps current Health at the new value.
    pub fn set_health_max(&mut self, health_max: u32) {
        self.health_max = health_max;
        self.change_health(0);
    }

    /// The running backlashes, shortest first.
    pub fn backlash(&self) -> Vec<Backlash> {
        let running = self.effects.iter().filter(|effect| effect.does == Does::Backlash);
        let left = |effect| self.effects.turns_left(effect).unwrap_or(0) as u32;
        let mut all: Vec<_> =
            running.map(|effect| Backlash { turns: left(effect), secret: effect.secret }).collect();
        all.sort();
        all
    }

    /// Past the limit, the shortest backlash is dropped. By then Psyche can fall no further.
    pub fn suffer(&mut self, Backlash { turns, secret }: Backlash) {
        let ends = Some(self.effects.now.turn + u64::from(turns));
        self.effects.add_another(Effect {
            ends,
            secret,
            ..Effect::new(Name::clipped("Backlash"), Does::Backlash)
        });
        if self.backlash().len() > limits::CARRIED {
            let running = self.effects.iter().filter(|effect| effect.does == Does::Backlash);
            let shortest = running.min_by_key(|effect| effect.ends).cloned();
            self.effects.end(|effect| Some(effect) == shortest.as_ref());
        }
    }

    pub fn sustained(&self) -> Vec<Sustained> {
        let held = |effect: &Effect| match &effect.does {
            Does::Sustains(targets) => Some(Sustained {
                spell: effect.name.clone(),
                targets: targets.clone(),
                secret: effect.secret,
            }),
            _ => None,
        };
        self.effects.iter().filter_map(held).collect()
    }

    pub fn stop_sustaining(&mut self, spell: &Name) {
        self.effects.end(|effect| is_upkeep(effect) && effect.name.is(spell));
    }

    pub fn sustains(&self, spell: &Sustained) -> bool {
        let covers = |held: &Sustained| match spell.targets.as_slice() {
            [] => held.targets.is_empty(),
            targets => targets.iter().all(|target| held.targets.iter().any(|t| t.is(target))),
        };
        self.sustained().iter().any(|held| held.spell.is(&spell.spell) && covers(held))
    }

    /// The key of the effect that sustains `spell` on `target`.
    pub fn upkeep_of(&self, spell: &Name, target: &Name, is_self: bool) -> Option<String> {
        let covers = |effect: &&Effect| match &effect.does {
            Does::Sustains(targets) if effect.name.is(spell) => {
                (is_self && targets.is_empty()) || targets.iter().any(|it| it.is(target))
            }
            _ => false,
        };
        self.effects.iter().find(covers).map(Effect::key)
    }

    pub fn sustain(&mut self, spell: Sustained) {
        if self.conscious() && !self.sustains(&spell) {
            let Sustained { spell, targets, secret } = spell;
            self.effects.add(Effect { secret, ..Effect::new(spell, Does::Sustains(targets)) });
        }
    }

    /// The Health that each turn costs.
    pub fn drain(&self, edition: Edition) -> u32 {
        match edition {
            Edition::Advanced => self.sustained().len() as u32,
            Edition::Realms => 0,
        }
    }

    pub fn turns_until_collapse(&self, edition: Edition) -> Option<u32> {
        let drain = self.drain(edition);
        (drain > 0).then(|| self.health.div_ceil(drain))
    }

    /// Drains Health for `turns`. Ends sustained spells, newest first, before Health would fall
    /// below half, and returns those spells.
    fn drain_to_half(&mut self, mut turns: u64, edition: Edition) -> Vec<Sustained> {
        let mut ended = Vec::new();
        while let drain @ 1.. = self.drain(edition) {
            let spare = self.health.saturating_sub(self.health_max.div_ceil(2));
            let paid = turns.min((spare / drain).into());
            self.change_health(-(paid as i64) * i64::from(drain));
            turns -= paid;
            if turns == 0 {
                break;
            }
            ended.extend(self.sustained().pop());
            let newest = self.effects.iter().rfind(|effect| is_upkeep(effect)).cloned();
            self.effects.end(|effect| Some(effect) == newest.as_ref());
        }
        ended
    }

    pub fn regenerates(&self) -> bool {
        self.traits().any(|it| *it.does == Does::Regenerates)
    }

    /// The Health regained over a span: the Endurance number at every tenth turn of the clock.
    fn regeneration(&self, span: Span) -> u64 {
        let end = span.from + span.turns;
        let sources =
            self.traits().filter(|it| *it.does == Does::Regenerates && !self.is_dying_or_dead());
        let last_turn = sources
            .map(|it| {
                it.effect.and_then(|effect| effect.ends).map_or(end, |ends| end.min(ends - 1))
            })
            .max();
        let times = last_turn.map_or(0, |last| {
            (last / TURNS_PER_MINUTE).saturating_sub(span.from / TURNS_PER_MINUTE)
        });
        times * u64::from(self.current(Ability::Endurance).amount())
    }

    /// Passes time. `clock` is the time at the end of `span`. With `stop_at_half`, sustained spells
    /// end before Health falls below half, and are returned.
    pub fn pass(
        &mut self,
        span: Span,
        clock: Clock,
        edition: Edition,
        stop_at_half: bool,
    ) -> Vec<Sustained> {
        if span.rest {
            self.effects.end(is_upkeep);
            let hours = (span.turns / TURNS_PER_HOUR) as i64;
            self.change_health(hours * i64::from(self.current(Ability::Endurance).amount()));
            self.regain_endurance(span.turns / clock.day_turns());
        }
        // Regeneration pays for the drain first, so that a long span neither wastes it nor outruns it.
        let (regained, drain) = (self.regeneration(span), u64::from(self.drain(edition)));
        let paid_for = regained.checked_div(drain).unwrap_or(0).min(span.turns);
        self.change_health((regained - paid_for * drain) as i64);
        let turns = span.turns - paid_for;
        let ended = if stop_at_half {
            self.drain_to_half(turns, edition)
        } else {
            self.change_health(-((turns * drain) as i64));
            Vec::new()
        };
        self.effects.pass_to(span.from + span.turns, clock.day);
        ended
    }

    /// Whether any effect is secret, so that reporting drain or expiry would reveal a cast.
    pub fn holds_a_secret(&self) -> bool {
        self.effects.iter().any(|effect| effect.secret)
    }
}

fn is_upkeep(effect: &Effect) -> bool {
    matches!(effect.does, Does::Sustains(_))
}

/// Abilities are stored and exported under their names.
pub mod abilities_by_name {
    use std::collections::BTreeMap;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Ability, Rating};
    use crate::base::keyword::Keyword;

    pub fn serialize<S: Serializer>(
        abilities: &[Rating; 7],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Ability::ALL.iter().zip(abilities))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<[Rating; 7], D::Error> {
        let in_order =
            Vec::from_iter(BTreeMap::<Ability, Rating>::deserialize(deserializer)?.into_values());
        in_order.try_into().map_err(|_| D::Error::custom("one of the seven abilities is missing"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marvel::rules::magic::testing::*;

    fn pass(sheet: &mut MarvelSheet, turns: u64, rest: bool, edition: Edition) {
        let mut clock = Clock { elapsed: sheet.effects.now.turn, ..Clock::default() };
        let span = clock.advance(turns, rest);
        sheet.pass(span, clock, edition, false);
    }

    #[test]
    fn health_and_karma_are_sums_of_abilities() {
        let sheet = MarvelSheet::new([1, 2, 4, 8, 16, 32, 64].map(Rating::from));
        assert_eq!((sheet.health, sheet.health_max, sheet.karma), (15, 15, 112));
    }

    #[test]
    fn sustained_spells_drain_and_rest_heals() {
        for (edition, turns, rest, health, spells) in [
            (Edition::Advanced, 3, false, 9, 2),
            (Edition::Advanced, 8, false, 0, 0),
            (Edition::Realms, 8, false, 15, 2),
            (Edition::Advanced, 1_199, true, 25, 0),
            (Edition::Advanced, 1_800, true, 40, 0),
        ] {
            let mut sheet = MarvelSheet { health: 15, ..mage() };
            ["Flight", "Armor", "Flight"]
                .into_iter()
                .for_each(|spell| sheet.sustain(sustained(spell)));
            pass(&mut sheet, turns, rest, edition);
            assert_eq!((sheet.health, sheet.sustained().len()), (health, spells), "{turns}");
        }
    }

    #[test]
    fn backlashes_add_up_and_each_runs_its_own_time() {
        let mut sheet = mage();
        [2, 2, 5].into_iter().for_each(|turns| sheet.suffer(Backlash { turns, secret: false }));
        for (turns, psyche) in [(1, 20), (1, 40), (3, 50)] {
            pass(&mut sheet, turns, false, Edition::Advanced);
            assert_eq!(sheet.psyche().amount(), psyche);
        }
    }

    #[test]
    fn psyche_below_good_stops_casting_only_after_backlash() {
        for (psyche, backlashes, able) in
            [(20, 1, true), (20, 2, false), (6, 0, true), (6, 1, false)]
        {
            let mut sheet = MarvelSheet::new([Rating::from(psyche); 7]);
            (0..backlashes).for_each(|_| sheet.suffer(Backlash { turns: 1, secret: false }));
            assert_eq!(sheet.able_to_cast().is_ok(), able, "{psyche} less {backlashes}");
        }
    }
}
