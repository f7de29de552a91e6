//! A fight as a plain value: the house rules, the round, the clock and the combatants.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Ground, GroundEvent, Part, Round, Side, Step, Volley};
use crate::base::{Name, is_default};
use crate::game::rules::effect::Effect;
use crate::game::rules::{CharacterId, Clock, Edition, HouseRules};
use crate::marvel::rules::character::MarvelSheet;

/// It must hold every character that a move names, and whoever those obey. The others may be left
/// out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fight {
    pub rules: HouseRules,
    /// None while no fight is running. Attacks, defences and spells still work then.
    pub round: Option<Round>,
    pub clock: Clock,
    /// A fight with ground must hold all of its members.
    pub ground: Option<Ground>,
    /// What the ground has done so far in the move under way. It is empty between moves.
    pub events: Vec<(CharacterId, GroundEvent)>,
    pub combatants: BTreeMap<CharacterId, Combatant>,
    /// How many of the fight's members are left out of `combatants`.
    pub absent: usize,
    /// Whether the side that goes first is still waiting for one of those members.
    pub first_side_awaits_absent: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Combatant {
    pub name: Name,
    pub npc: bool,
    /// The character's player is away, so nothing waits for the character.
    pub away: bool,
    /// False for an NPC that has only ever acted in secret.
    pub is_met: bool,
    pub sheet: MarvelSheet,

    /// None for a character who is not a member of the fight.
    pub part: Option<Part>,
}

/// The target of an attack or a spell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aimed {
    pub name: Name,
    /// None for a name with no Marvel sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<CharacterId>,
}

impl Aimed {
    /// Erases the target if it is this deleted character, and returns whether it was.
    pub fn lose(&mut self, id: CharacterId) -> bool {
        let is_lost = self.id == Some(id);
        if is_lost {
            *self = Self { name: Name::of_the_deleted(), id: None };
        }
        is_lost
    }
}

impl Combatant {
    /// Whether the round waits for this member to act. It never waits for an unmet NPC, or for one who is away.
    pub fn is_awaited(&self, round: Round) -> bool {
        self.is_met && !self.away && self.part.is_some_and(|it| round.awaits(&it, &self.sheet))
    }
}

impl Fight {
    pub fn add(&mut self, combatant: Combatant) {
        self.combatants.insert(combatant.sheet.effects.bearer, combatant);
    }

    pub fn has(&self, id: CharacterId) -> bool {
        self.combatants.contains_key(&id)
    }

    pub fn members(&self) -> impl Iterator<Item = (Part, &MarvelSheet)> + Clone {
        self.combatants.iter().filter_map(|(&id, own)| Some((self.part_in_play(id)?, &own.sheet)))
    }

    /// A character's controller or summoner, then that one's, and so on, as far as `counts` allows.
    pub(super) fn masters(
        &self,
        id: CharacterId,
        counts: fn(&Effect) -> bool,
    ) -> impl Iterator<Item = CharacterId> {
        let master = move |id: &CharacterId| {
            self[*id].sheet.effects.master(counts).filter(|&it| self.has(it))
        };
        // An imported game could hold a loop.
        std::iter::successors(master(&id), master).take(self.combatants.len())
    }

    /// Whether the GM chooses what a character does. A player may command an NPC.
    pub(super) fn is_the_gms(&self, id: CharacterId) -> bool {
        self[self.masters(id, |_| true).last().unwrap_or(id)].npc
    }

    /// The side that a character fights on. A secret control does not move anyone across.
    pub fn side_of(&self, id: CharacterId) -> Side {
        let leader = &self[self.masters(id, |effect| !effect.secret).last().unwrap_or(id)];
        leader.part.map_or(Side::usual(leader.npc), |part| part.side)
    }

    /// A member's part, with the side that they fight on in place of their own.
    fn part_in_play(&self, id: CharacterId) -> Option<Part> {
        self[id].part.map(|part| Part { side: self.side_of(id), ..part })
    }

    pub fn aim_at(&self, id: CharacterId) -> Aimed {
        Aimed { name: self[id].name.clone(), id: Some(id) }
    }

    pub(super) fn sheet_of(&self, target: &Aimed) -> Option<&MarvelSheet> {
        target.id.map(|id| &self[id].sheet)
    }

    /// Whether a character's checks wait for its player, who may spend Karma on them.
    pub(super) fn waits_for_player(&self, id: CharacterId) -> bool {
        !self[id].npc && !self[id].away && !self.rules.roll_for_players
    }

    /// The round and a character's part in it, if the character is a member.
    pub(super) fn turn_of(&mut self, id: CharacterId) -> Option<(Round, &mut Part)> {
        self.round.zip(self[id].part.as_mut())
    }

    /// The part that a character has, or would get by joining now.
    pub(super) fn part_on_joining(&self, id: CharacterId) -> Option<Part> {
        let own = &self[id];
        let new =
            || Part::new(Side::usual(own.npc), self.members().count() + self.absent, &own.sheet);
        self.round
            .and_then(|_| own.part.or_else(|| Some(new()?.at_the_start(self.ground.as_ref()))))
    }

    /// Makes a character a member of the running fight, if that has room.
    pub(super) fn join(&mut self, id: CharacterId, steps: &mut Vec<Step>) {
        self[id].part = self.part_on_joining(id);
        if self.round.is_some() && self[id].part.is_none() {
            steps.push(Step::LeftOutside(id));
        }
    }

    pub(super) fn is_out_of_turn(&self, id: CharacterId, swift: bool) -> bool {
        self.round.zip(self.part_in_play(id)).is_some_and(|(round, part)| {
            let first_side_is_up = self.first_side_awaits_absent
                || self
                    .combatants
                    .iter()
                    .any(|(&id, own)| own.is_awaited(round) && self.side_of(id) == round.first());
            round.is_out_of_turn(&part, first_side_is_up, swift)
        })
    }

    /// Notes each member's hardest public blow, for the account. In Realms of Magic it also notes
    /// who was hurt in this round, which can delay their spell.
    pub(super) fn note_wounds(&mut self, volley: &Volley, secret: bool) {
        let is_realms = self.rules.edition == Edition::Realms;
        for strike in volley.strikes.iter().filter(|strike| strike.through > 0) {
            let Some((round, part)) = strike.target.id.and_then(|id| self.turn_of(id)) else {
                continue;
            };
            if is_realms {
                part.hurt_in = round.number;
            }
            if !secret && part.hardest.is_none_or(|(damage, _)| strike.through > damage) {
                part.hardest = Some((strike.through, volley.swing.by));
            }
        }
    }
}

impl Index<CharacterId> for Fight {
    type Output = Combatant;

    fn index(&self, id: CharacterId) -> &Combatant {
        &self.combatants[&id]
    }
}

impl IndexMut<CharacterId> for Fight {
    fn index_mut(&mut self, id: CharacterId) -> &mut Combatant {
        self.combatants.get_mut(&id).expect("a fight holds every character that a move names")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marvel::rules::faserip::Column;
    use crate::marvel::rules::fight::fixtures::*;
    use crate::marvel::rules::fight::{Attack, Move};

    fn punch(fight: &mut Fight, by: CharacterId, target: CharacterId) -> Vec<Step> {
        fight.roll(
            Move::Attack { attack: &attack(by, Column::Blunt, &[target]), by_a_gm: true },
            &[GREEN],
        )
    }

    #[test]
    fn an_attack_is_out_of_turn_before_its_side_is_up_or_after_its_action() {
        let mut fight = fight();
        let turns = [(FOE, THUG), (HERO, FOE), (THUG, FOE), (THUG, HERO)];
        let marks =
            turns.map(|(by, target)| punch(&mut fight, by, target).contains(&Step::OutOfTurn));
        assert_eq!(marks, [true, false, false, true]);
    }

    #[test]
    fn the_first_side_is_up_for_an_absent_member_but_not_for_an_unmet_one() {
        let mut fight = fight();
        fight[HERO].is_met = false;
        assert!(!fight.is_out_of_turn(FOE, false));
        fight.first_side_awaits_absent = true;
        assert!(fight.is_out_of_turn(FOE, false));
    }

    #[test]
    fn an_attacker_and_a_target_join_until_there_are_sixty() {
        let mut fight = Fight { absent: 58, ..fight() };
        (fight[HERO].part, fight[FOE].part) = (None, None);
        assert!(punch(&mut fight, HERO, FOE).contains(&Step::LeftOutside(FOE)));
        assert_eq!(
            [HERO, FOE].map(|id| fight[id].part.map(|it| it.side)),
            [Some(Side::Heroes), None]
        );
    }

    #[test]
    fn the_hardest_public_blow_is_kept() {
        let mut fight = fight();
        fight.strike(Column::Blunt, 7, &[GREEN]);
        fight.strike(Column::Blunt, 5, &[GREEN]);
        let secret = Attack { secret: true, ..attack(THUG, Column::Blunt, &[FOE]) };
        fight.assault(&secret, &[GREEN]);
        assert_eq!(fight[FOE].part.unwrap().hardest, Some((7, HERO)));
    }
}
