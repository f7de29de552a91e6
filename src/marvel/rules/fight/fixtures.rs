//! Shared by the tests of the fight's rules. Good is green from 46, yellow from 76 and red from 98.

use super::round::Initiative;
use super::{
    Activation, Attack, AttackerResult, CannotMove, Combatant, Fight, Move, Part, PreparedSpell,
    Round, Side, Step, Strike, UseResult, Weapon,
};
use crate::base::Name;
use crate::game::rules::effect::{Does, Effect, Means};
use crate::game::rules::{CharacterId, Dice, Die, Purpose, Rank, Who};
use crate::marvel::rules::behaviour::Use;
use crate::marvel::rules::character::{MarvelSheet, Power, PowerKind};
use crate::marvel::rules::faserip::Column;
use crate::marvel::rules::magic::{Energy, EnergySource, Spell};

/// A player's character.
pub const HERO: CharacterId = 1;
/// These two are NPCs.
pub const FOE: CharacterId = 2;
pub const THUG: CharacterId = 3;

pub const WHITE: u32 = 1;
pub const GREEN: u32 = 60;
pub const YELLOW: u32 = 90;
pub const RED: u32 = 100;

/// Dice that fall as listed, and note what each was for.
pub struct Script(pub Vec<u32>, pub Vec<Purpose>);

impl Dice for Script {
    fn roll(&mut self, Die(_, purpose): Die) -> u32 {
        self.1.push(purpose);
        self.0.remove(0)
    }
}

pub fn name(id: u32) -> Name {
    Name::clipped(&id.to_string())
}

/// Round 1, with the heroes first. Everyone is Good at everything, with 40 Health and 30 Karma.
pub fn fight() -> Fight {
    let initiative = [6, 5].map(|die| Initiative { die, modifier: 0 });
    let round = Some(Round { began: 1, number: 1, initiative });
    let mut fight = Fight { round, ..Fight::default() };
    for id in [HERO, FOE, THUG] {
        let (mut sheet, npc) = (MarvelSheet::new([Rank::GOOD.into(); 7]), id != HERO);
        sheet.effects.bearer = id;
        let part = Part::new(Side::usual(npc), 0, &sheet);
        fight.add(Combatant { name: name(id), npc, away: false, is_met: true, sheet, part });
    }
    fight
}

pub fn attack(by: CharacterId, column: Column, targets: &[CharacterId]) -> Attack {
    Attack::new(
        vec![by],
        Weapon::Bare(column),
        targets.iter().map(|&id| Who::Character(id)).collect(),
    )
}

pub fn power(kind: PowerKind, number: u32) -> Power {
    Power::new(name(number), kind, Some(number.into()))
}

impl Fight {
    /// Plays a move that must use exactly these dice.
    #[track_caller]
    pub(super) fn roll(&mut self, chosen: Move<'_>, faces: &[u32]) -> Vec<Step> {
        let mut dice = Script(faces.to_vec(), Vec::new());
        let steps = self.play(chosen, &mut dice).unwrap();
        assert!(dice.0.is_empty(), "{:?} were not rolled", dice.0);
        steps
    }

    /// Plays a move that must be refused with no die and no change.
    #[track_caller]
    pub(super) fn refusal(&mut self, chosen: Move<'_>) -> CannotMove {
        let before = self.clone();
        let why = self.play(chosen, &mut Script(Vec::new(), Vec::new())).unwrap_err();
        assert_eq!(*self, before);
        why
    }

    #[track_caller]
    pub(super) fn assault(&mut self, attack: &Attack, faces: &[u32]) -> AttackerResult {
        let steps = self.roll(Move::Attack { attack, by_a_gm: true }, faces);
        let result = |step| if let Step::Attacked(result) = step { Some(result) } else { None };
        steps.into_iter().find_map(result).unwrap()
    }

    /// The hero attacks the foe.
    #[track_caller]
    pub(super) fn strike(&mut self, column: Column, damage: u32, faces: &[u32]) -> Strike {
        let mut attack = attack(HERO, column, &[FOE]);
        attack.options.damage = column.does_damage().then_some(damage);
        self.assault(&attack, faces).volley.strikes.remove(0)
    }

    /// A Good universal spell of the hero's, which nobody resists.
    pub(super) fn spell(&self, does: impl Into<Use>, targets: &[CharacterId]) -> PreparedSpell {
        let spell =
            Spell { resist: false, ..Spell::new(name(0), Rank::GOOD.into(), Energy::Universal) };
        let source = EnergySource::Universal { roll: false };
        self.prepare(HERO, &spell, source, does.into(), targets).unwrap()
    }

    pub(super) fn arm<const N: usize>(&mut self, id: CharacterId, powers: [Power; N]) {
        self[id].sheet.powers = powers.into_iter().collect();
    }

    /// A Good power of the hero's.
    pub(super) fn power_use(&self, behaviour: Use, targets: &[CharacterId]) -> Activation {
        let targets = targets.iter().map(|&id| self.aim_at(id)).collect();
        Activation {
            targets,
            ..Activation::new(HERO, name(0), Means::Power, behaviour, Rank::GOOD.into())
        }
    }

    /// Plays a cast or a use that must take effect.
    #[track_caller]
    pub(super) fn result(&mut self, chosen: Move<'_>, faces: &[u32]) -> UseResult {
        let result = |step| if let Step::TookEffect(result) = step { Some(result) } else { None };
        self.roll(chosen, faces).into_iter().find_map(result).unwrap()
    }

    /// Adds an effect with a name of its own.
    pub(super) fn give(&mut self, id: CharacterId, does: Does) -> &mut Effect {
        let effects = &mut self[id].sheet.effects;
        effects.add(Effect::new(name(100 + effects.iter().len() as u32), does));
        effects.iter_mut().last().unwrap()
    }

    pub(super) fn borne(&self, id: CharacterId) -> Vec<Does> {
        self[id].sheet.effects.iter().map(|effect| effect.does.clone()).collect()
    }

    pub(super) fn has_acted(&self, id: CharacterId) -> bool {
        self.round.unwrap().has_acted(&self[id].part.unwrap())
    }
}
