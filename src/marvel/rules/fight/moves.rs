//! The moves that can be played in a fight, and the steps that come of them.

use super::{
    Activation, Area, Attack, AttackerResult, CannotAttack, CannotTravel, CannotTry, CannotUse,
    Defend, Delay, EffortRoll, Fight, GroundEvent, Position, PreparedSpell, Range, Strike,
    Summoning, Swing, UseResult,
};
use crate::base::Name;
use crate::game::rules::effect::{Condition, Lifted, Stopped};
use crate::game::rules::{CharacterId, Colour, Dice, PassTime};
use crate::marvel::rules::character::{Activity, CannotHoldOn, MarvelSheet, Sustained};
use crate::marvel::rules::faserip::{BadKarma, Column};
use crate::marvel::rules::magic::Cast;

pub enum Move<'a> {
    /// An attack by one character or by a gang. Only a GM may raise a weapon's damage.
    Attack {
        attack: &'a Attack,
        by_a_gm: bool,
    },
    Defend(&'a Defend),
    /// A cast as the caster's action. It is made now, unless it is due at the end of a round.
    Cast(PreparedSpell),
    /// A cast that has fallen due. It takes no action.
    CastDue(PreparedSpell),
    /// Applies a spell that went off. A `lessened` one goes to the targets who resisted.
    TakeEffect {
        spell: &'a PreparedSpell,
        lessened: bool,
    },
    /// Uses a power, a weapon or an item, as the character's action.
    UsePower(&'a Activation),
    /// Ties a spell's effects to the upkeep that its caster has begun since.
    Sustain(&'a PreparedSpell, &'a UseResult),
    /// Makes the check that a strike waits for.
    Endure {
        strike: Strike,
        swing: &'a Swing,
        karma: Option<u32>,
    },
    /// Makes the check, or the roll to avoid, that a use waits for.
    EndureUse {
        activation: &'a Activation,
        result: UseResult,
        by: CharacterId,
        karma: Option<u32>,
    },
    Travel {
        by: CharacterId,
        to: Position,
    },
    /// The GM puts a member in an area, which is nobody's action.
    Place {
        id: CharacterId,
        at: usize,
    },
    /// With no areas, the fight goes on without ground.
    LayGround(Vec<Area>),
    /// Applies what the ground makes of a change from outside the rules, such as a GM's effect.
    Settle,
    /// An action that the rules leave to the GM, such as swinging from a chandelier.
    Act(CharacterId),
    Pass(CharacterId),
    Aid {
        by: CharacterId,
        to: CharacterId,
    },
    HoldOn(CharacterId),
    /// Play the spells that are due first: see [`super::Part::take_due`].
    EndRound,
    PassTime(PassTime),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The character could not join, because the fight is full.
    LeftOutside(CharacterId),
    OutOfTurn,
    Attacked(AttackerResult),
    Defended(EffortRoll),
    /// The strike, with its check made.
    Endured(Strike),
    /// A member of the fight began a cast.
    Declared(Delay),
    /// The cast with its rolls, and the caster before the spell took effect.
    Cast(Box<Cast>, Box<MarvelSheet>),
    TookEffect(UseResult),
    /// Creatures are to join the game. It follows the step that took effect.
    Summoned(Summoning),
    /// At least one effect was tied to an upkeep.
    Sustained,
    Travelled {
        is_an_action: bool,
    },
    Ground(CharacterId, GroundEvent),
    Passed {
        had_acted: bool,
    },
    /// The patient was dying, or else asleep.
    Aided {
        was_dying: bool,
    },
    HeldOn,
    /// A dying character's sheet, before and after the round's loss of Endurance.
    LostEndurance(Box<MarvelSheet>, Box<MarvelSheet>),
    /// A sheet before and after time changed it, and the spells that were let go to spare Health.
    TimePassed(Box<MarvelSheet>, Box<MarvelSheet>, Vec<Sustained>),
    Lifted(Lifted),
}

/// Why a move is refused. A name is that of the character who is the cause.
#[derive(Clone, Debug, PartialEq)]
pub enum CannotMove {
    Stopped(Name, Stopped),
    Karma(BadKarma),
    Attack(Name, CannotAttack),
    Try(Name, CannotTry),
    Use(CannotUse),
    Travel(Name, CannotTravel),
    HoldOn {
        name: Name,
        why: CannotHoldOn,
        karma: u32,
    },
    PlayerInGang(Name),
    NoAttackerCanAct,
    /// A gang can neither spend Karma nor try for several attacks.
    NotForAGang,
    PulledTooLow {
        want: Colour,
        pull: Colour,
    },
    NotFirstAction,
    NotAMember(Name),
    NotDying(Name),
    /// Outside a fight the dying lose no Endurance, so holding on would waste Karma.
    NeedNotHoldOn(Name),
}

pub(super) type Played = Result<Vec<Step>, CannotMove>;

impl From<BadKarma> for CannotMove {
    fn from(bad: BadKarma) -> Self {
        Self::Karma(bad)
    }
}

impl From<CannotUse> for CannotMove {
    fn from(why: CannotUse) -> Self {
        Self::Use(why)
    }
}

impl Fight {
    /// Plays a move, and returns what happened in order. A refused move changes nothing.
    pub fn play(&mut self, chosen: Move<'_>, dice: &mut impl Dice) -> Played {
        let sustained = self.effects_where(|effect| effect.upkeep.is_some());
        let mut steps = match chosen {
            Move::Attack { attack, by_a_gm } => self.attack(attack, by_a_gm, dice)?,
            Move::Defend(defend) => self.defend(defend, dice)?,
            Move::Cast(spell) => self.cast(spell, dice)?,
            Move::CastDue(spell) => self.make(spell, dice),
            Move::TakeEffect { spell, lessened } => self.take_effect(spell, lessened, dice),
            Move::Sustain(spell, result) => {
                Vec::from_iter(spell.tie_to_upkeep(result, self).then_some(Step::Sustained))
            }
            Move::Endure { mut strike, swing, karma } => {
                strike.endure(swing, self, karma, dice)?;
                vec![Step::Endured(strike)]
            }
            Move::EndureUse { activation, result, by, karma } => {
                vec![Step::TookEffect(self.endure_use(activation, result, by, karma, dice)?)]
            }
            Move::UsePower(activation) => self.use_power(activation, dice)?,
            Move::Travel { by, to } => self.travel(by, to, dice)?,
            Move::Place { id, at } => {
                let part =
                    self[id].part.ok_or_else(|| CannotMove::NotAMember(self[id].name.clone()))?;
                self.put(id, Position { at, ..part.position });
                Vec::new()
            }
            Move::LayGround(areas) => {
                self.lay_ground(areas);
                Vec::new()
            }
            Move::Settle => Vec::new(),
            Move::Act(by) => self.act(by)?,
            Move::Pass(by) => self.pass(by)?,
            Move::Aid { by, to } => self.aid(by, to, dice)?,
            Move::HoldOn(by) => self.hold_on(by)?,
            Move::EndRound => self.end_round(dice),
            Move::PassTime(span) => self.pass_time(span),
        };
        steps.extend(self.release_since(sustained));
        steps.extend(self.settle_ground(dice));
        Ok(steps)
    }

    fn check_able(&self, id: CharacterId) -> Result<(), CannotMove> {
        let able = self[id].sheet.check_able(Activity::Any);
        able.map_err(|why| CannotMove::Stopped(self[id].name.clone(), why))
    }

    pub(super) fn use_action(&mut self, id: CharacterId) {
        if let Some((round, part)) = self.turn_of(id) {
            part.act(round);
        }
    }

    fn defend(&mut self, defend: &Defend, dice: &mut impl Dice) -> Played {
        let (rules, own) = (self.rules, &mut self[defend.by]);
        let roll = defend.attempt(&mut own.sheet, rules, dice);
        let roll = roll.map_err(|why| CannotMove::Try(own.name.clone(), why))?;
        if defend.how.is_an_action() {
            self.use_action(defend.by);
        }
        Ok(vec![Step::Defended(roll)])
    }

    fn act(&mut self, by: CharacterId) -> Played {
        self.check_able(by)?;
        let mut steps = Vec::new();
        self.join(by, &mut steps);
        steps.extend(self.is_out_of_turn(by, false).then_some(Step::OutOfTurn));
        self.use_action(by);
        Ok(steps)
    }

    fn pass(&mut self, by: CharacterId) -> Played {
        if !self[by].sheet.has_a_move() {
            self.check_able(by)?;
        }
        let Some((round, part)) = self.turn_of(by) else {
            return Err(CannotMove::NotAMember(self[by].name.clone()));
        };
        let had_acted = part.acted_in == round.number;
        part.pass(round);
        Ok(vec![Step::Passed { had_acted }])
    }

    fn aid(&mut self, by: CharacterId, to: CharacterId, dice: &mut impl Dice) -> Played {
        self.check_able(by)?;
        let patient = &self[to].sheet;
        let was_dying = patient.is_dying();
        if !was_dying && !patient.effects.iter().any(|it| it.gives(Condition::Asleep)) {
            return Err(CannotMove::NotDying(self[to].name.clone()));
        }
        let stand =
            self.approach(by, &[self.aim_at(to)], Range::of_bare(Column::Blunt, &self[by].sheet))?;
        self.use_action(by);
        if !self.close_in(by, stand, dice) {
            return Ok(Vec::new());
        }
        self[to].sheet.wake();
        self[to].sheet.stop_dying();
        Ok(vec![Step::Aided { was_dying }])
    }

    fn hold_on(&mut self, by: CharacterId) -> Played {
        let own = &mut self[by];
        let (name, karma) = (own.name.clone(), own.sheet.karma);
        if own.sheet.is_dying() && own.part.is_none() {
            return Err(CannotMove::NeedNotHoldOn(name));
        }
        own.sheet.hold_on().map_err(|why| CannotMove::HoldOn { name, why, karma })?;
        Ok(vec![Step::HeldOn])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::effect::Does;
    use crate::marvel::rules::fight::Effort;
    use crate::marvel::rules::fight::fixtures::*;

    #[test]
    fn the_held_can_pass_and_the_stunned_cannot() {
        let mut fight = fight();
        fight.give(HERO, Does::Held);
        assert_eq!(fight.roll(Move::Pass(HERO), &[]), [Step::Passed { had_acted: false }]);
        assert_eq!(fight.roll(Move::Pass(HERO), &[]), [Step::Passed { had_acted: true }]);
        fight.give(FOE, Does::Stunned);
        assert!(matches!(fight.refusal(Move::Pass(FOE)), CannotMove::Stopped(..)));
        fight[THUG].part = None;
        assert_eq!(fight.refusal(Move::Pass(THUG)), CannotMove::NotAMember(name(THUG)));
    }

    #[test]
    fn any_action_but_a_pass_drops_a_spell_and_a_dodge_is_no_action() {
        let mut fight = fight();
        fight[HERO].part.as_mut().unwrap().due = Some(5);
        fight.roll(Move::Pass(HERO), &[]);
        fight.roll(Move::Defend(&Defend::new(HERO, Effort::Dodge)), &[GREEN]);
        assert_eq!(fight[HERO].part.unwrap().due, Some(5));
        fight.roll(Move::Defend(&Defend::new(HERO, Effort::Block)), &[GREEN]);
        assert_eq!(fight[HERO].part.unwrap().due, None);
    }

    #[test]
    fn aid_is_an_action_that_stops_the_dying() {
        let mut fight = fight();
        assert_eq!(fight.refusal(Move::Aid { by: HERO, to: FOE }), CannotMove::NotDying(name(FOE)));
        fight[FOE].sheet.start_dying();
        fight.roll(Move::Aid { by: HERO, to: FOE }, &[]);
        assert!(fight.has_acted(HERO) && fight[FOE].sheet.may_come_round());
    }

    #[test]
    fn holding_on_costs_fifty_karma_and_skips_one_loss() {
        let mut fight = fight();
        fight[HERO].sheet.start_dying();
        fight[HERO].sheet.karma = 120;
        fight.roll(Move::HoldOn(HERO), &[]);
        let again = fight.refusal(Move::HoldOn(HERO));
        assert!(matches!(
            again,
            CannotMove::HoldOn { why: CannotHoldOn::AlreadyHolding, karma: 70, .. }
        ));
        for lost in [1, 2] {
            fight.roll(Move::EndRound, &[5, 5]);
            assert_eq!(fight[HERO].sheet.lost_endurance, lost);
        }
        fight[HERO].part = None;
        assert_eq!(fight.refusal(Move::HoldOn(HERO)), CannotMove::NeedNotHoldOn(name(HERO)));
    }
}
