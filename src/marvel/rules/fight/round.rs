//! The round: initiative, who has acted, and which side is up.

use serde::{Deserialize, Serialize};

use super::{Flurry, Ground, Position};
use crate::base::{Keyword, is_default, keywords, limits};
use crate::game::rules::effect::Subject;
use crate::game::rules::{CharacterId, Dice, Purpose, Visibility, Who};
use crate::marvel::rules::character::MarvelSheet;
use crate::marvel::rules::faserip::Ability;

keywords! {
    Side { Heroes = "heroes", Foes = "foes" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// The entry that started the fight, which identifies it within the game.
    pub began: u32,
    #[serde(rename = "round")]
    pub number: u32,
    /// For the heroes and then the foes.
    pub initiative: [Initiative; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Initiative {
    pub die: u32,
    pub modifier: u32,
}

/// A character's part in the fight. It stores round numbers, so a new round need not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub side: Side,
    /// The entry in which the character joined, and how many members there were before.
    pub joined: (u32, u32),
    /// The last round in which the character acted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub acted_in: u32,
    /// The last round in which an attack cost the character Health.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hurt_in: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacks_left: Option<AttacksLeft>,
    /// The round at whose end the character's spell is due.
    #[serde(default, skip_serializing_if = "is_default")]
    pub due: Option<u32>,
    /// The most Health that one public blow has cost the character, and who struck it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hardest: Option<(u32, CharacterId)>,
    /// The spell that is due is secret, so the table is not told that it is being cast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub due_in_secret: bool,
    /// How many times this fight has felled the character.
    #[serde(default, skip_serializing_if = "is_default")]
    pub falls: u32,
    /// The character joined unable to act, or has fallen, and has not recovered since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_down: bool,
    /// It means nothing in a fight with no ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: Position,
    /// The last round in which the character moved, and how many areas.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved: (u32, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttacksLeft {
    pub round: u32,
    pub count: u32,
    pub shift: i32,
}

/// The Intuition numbers from which a side adds 1, 2 and so on.
const MODIFIER_STEPS: [u32; 6] = [11, 21, 31, 41, 51, 76];
const LARGEST_MODIFIER: i32 = 18;
const SWIFT_DIE: u32 = 10;

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Heroes { Self::Foes } else { Self::Heroes }
    }

    /// The side that a character joins unless told.
    pub fn usual(npc: bool) -> Self {
        if npc { Self::Foes } else { Self::Heroes }
    }
}

impl Initiative {
    /// A natural 1 adds nothing.
    pub fn sum(self) -> u32 {
        if self.die == 1 { 1 } else { self.die + self.modifier }
    }
}

impl Round {
    /// Stands in for the round while there is no fight. Nobody has acted in it.
    pub const NONE: Self =
        Self { began: 0, number: 1, initiative: [Initiative { die: 1, modifier: 0 }; 2] };

    /// Opens a round by rolling its initiative.
    pub fn open<'m>(
        began: u32,
        number: u32,
        members: impl Iterator<Item = (Part, &'m MarvelSheet)> + Clone,
        dice: &mut impl Dice,
    ) -> Self {
        let initiative = [Side::Heroes, Side::Foes].map(|side| {
            let alert =
                members.clone().filter(|(part, sheet)| part.side == side && sheet.can_act());
            let bonus = alert
                .clone()
                .map(|(_, sheet)| sheet.shift_of(Subject::Initiative))
                .max()
                .unwrap_or(0);
            let best = alert
                .map(|(_, sheet)| sheet.current(Ability::Intuition).amount())
                .max()
                .unwrap_or(0);
            let modifier = MODIFIER_STEPS.iter().filter(|&&from| best >= from).count() as i32;
            let modifier = (modifier + bonus).clamp(0, LARGEST_MODIFIER) as u32;
            Initiative { die: dice.roll(Purpose::Initiative.by(Who::Table)), modifier }
        });
        Self { began, number, initiative }
    }

    /// The heroes win a tie.
    pub fn first(self) -> Side {
        let [heroes, foes] = self.initiative;
        if heroes.sum() >= foes.sum() { Side::Heroes } else { Side::Foes }
    }

    /// The first side with a member who has a move and has not acted.
    pub fn up(self, members: &[(Part, &MarvelSheet)]) -> Option<Side> {
        let is_awaited = |side: &Side| {
            members.iter().any(|(part, sheet)| part.side == *side && self.awaits(part, sheet))
        };
        [self.first(), self.first().other()].into_iter().find(is_awaited)
    }

    pub fn awaits(self, part: &Part, sheet: &MarvelSheet) -> bool {
        !self.has_acted(part) && sheet.has_a_move()
    }

    /// A caster whose spell is not yet due counts as having acted.
    pub fn has_acted(self, part: &Part) -> bool {
        part.acted_in == self.number || part.due.is_some()
    }

    pub fn attacks_left(self, part: &Part) -> Option<AttacksLeft> {
        part.attacks_left.filter(|left| left.round == self.number)
    }

    pub fn is_first_action(self, part: &Part) -> bool {
        !self.has_acted(part) && self.attacks_left(part).is_none()
    }

    /// A `swift` spell counts its caster's die as 10.
    pub fn is_out_of_turn(self, part: &Part, first_side_is_up: bool, swift: bool) -> bool {
        let mut hastened = self;
        hastened.initiative[part.side.index()].die = SWIFT_DIE;
        let gets_ahead = swift && self.is_first_action(part) && hastened.first() == part.side;
        self.has_acted(part) || (self.first() != part.side && first_side_is_up && !gets_ahead)
    }
}

impl Part {
    /// Who may know of the spell that is due.
    pub fn visibility_of_due(&self) -> Visibility {
        Visibility::secret_if(self.due_in_secret)
    }

    /// A newcomer's part in a fight of so many members. None if the fight is full.
    pub fn new(side: Side, members: usize, sheet: &MarvelSheet) -> Option<Self> {
        (members < limits::FIGHTERS).then(|| Self {
            side,
            joined: (sheet.effects.now.entry, members as u32),
            acted_in: 0,
            hurt_in: 0,
            attacks_left: None,
            due: None,
            hardest: None,
            due_in_secret: false,
            falls: 0,
            is_down: !sheet.can_act(),
            position: Position::default(),
            moved: (0, 0),
        })
    }

    /// The same part, in the area where its side starts.
    pub fn at_the_start(self, ground: Option<&Ground>) -> Self {
        Self { position: ground.map_or(self.position, |it| it.start_of(self.side)), ..self }
    }

    /// The same part, on foot in another member's area.
    pub fn beside(self, other: Self) -> Self {
        Self { position: Position::on_foot(other.position.at), ..self }
    }

    pub(super) fn areas_moved(&self, round: Round) -> u32 {
        if self.moved.0 == round.number { self.moved.1 } else { 0 }
    }

    /// Counts a fall when it happens, and lets one who has recovered fall again.
    pub fn note_state(&mut self, sheet: &MarvelSheet) {
        if sheet.can_act() {
            self.is_down = false;
        } else if sheet.has_fallen() && !self.is_down {
            (self.falls, self.is_down) = (self.falls.saturating_add(1), true);
        }
    }

    /// Whether the character is newly stopped without having fallen, as by a hold or a spell. That
    /// is a defeat only if the fight ends, or they leave it, that way.
    pub fn is_overcome(&self, sheet: &MarvelSheet) -> bool {
        !self.is_down && !sheet.can_act()
    }

    /// Passing forfeits any attacks that are left, but keeps a spell that is being gathered.
    pub(super) fn pass(&mut self, round: Round) {
        (self.acted_in, self.attacks_left) = (round.number, None);
    }

    pub(super) fn act(&mut self, round: Round) {
        self.pass(round);
        (self.due, self.due_in_secret) = (None, false);
    }

    /// Counts an attack, which may have begun a flurry. Returns its shift and the attacks left.
    pub(super) fn attack(&mut self, round: Round, begun: Option<Flurry>) -> (i32, u32) {
        let begun =
            begun.map(|it| AttacksLeft { round: round.number, count: it.attacks, shift: it.shift });
        let left = begun.or(round.attacks_left(self));
        match left.filter(|left| left.count > 1) {
            Some(left) => self.attacks_left = Some(AttacksLeft { count: left.count - 1, ..left }),
            None => self.act(round),
        }
        (left.map_or(0, |left| left.shift), self.attacks_left.map_or(0, |left| left.count))
    }

    /// Stops waiting for a spell that is due when this round ends, and returns whether one is.
    pub fn take_due(&mut self, round: Round) -> bool {
        let is_due = self.due.take_if(|due| *due <= round.number).is_some();
        self.due_in_secret &= !is_due;
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::effect::Does;
    use crate::marvel::rules::fight::Fight;
    use crate::marvel::rules::fight::fixtures::*;

    fn open(fight: &Fight, faces: [u32; 2]) -> Round {
        Round::open(1, 1, fight.members(), &mut Script(faces.to_vec(), Vec::new()))
    }

    #[test]
    fn initiative_adds_a_modifier_for_the_best_intuition_that_can_act() {
        let mut fight = fight();
        for (number, modifier) in
            [(10, 0), (11, 1), (21, 2), (31, 3), (41, 4), (51, 5), (75, 5), (76, 6)]
        {
            fight[THUG].sheet.abilities[Ability::Intuition as usize] = number.into();
            assert_eq!(open(&fight, [5, 5]).initiative[1].modifier, modifier);
        }
        assert_eq!(open(&fight, [2, 1]).first(), Side::Heroes);
        assert_eq!(open(&fight, [7, 2]).first(), Side::Foes);
        assert_eq!(open(&fight, [8, 2]).first(), Side::Heroes);
        fight.give(THUG, Does::Stunned);
        assert_eq!(open(&fight, [5, 5]).initiative[1].modifier, 0);
    }

    #[test]
    fn the_side_that_is_up_has_a_member_with_a_move_who_has_not_acted() {
        let mut fight = fight();
        let round = fight.round.unwrap();
        let up = |fight: &Fight| round.up(&Vec::from_iter(fight.members()));
        fight.give(HERO, Does::Held);
        assert_eq!(up(&fight), Some(Side::Heroes));
        fight.give(HERO, Does::Stunned);
        assert_eq!(up(&fight), Some(Side::Foes));
        fight[FOE].part.as_mut().unwrap().act(round);
        fight[THUG].part.as_mut().unwrap().due = Some(3);
        assert_eq!(up(&fight), None);
    }

    #[test]
    fn a_swift_spell_is_in_turn_if_a_ten_would_have_gone_first() {
        let fight = fight();
        let foe = fight[FOE].part.unwrap();
        assert!(open(&fight, [9, 2]).is_out_of_turn(&foe, true, false));
        assert!(!open(&fight, [9, 2]).is_out_of_turn(&foe, false, false));
        assert!(!open(&fight, [9, 2]).is_out_of_turn(&foe, true, true));
        assert!(open(&fight, [10, 2]).is_out_of_turn(&foe, true, true));
    }

    #[test]
    fn each_fall_counts_once_and_joining_fallen_is_none() {
        let mut sheet = MarvelSheet { health: 0, ..fight()[FOE].sheet.clone() };
        let mut part = Part::new(Side::Foes, 0, &sheet).unwrap();
        for (health, falls) in [(0, 0), (5, 0), (0, 1), (0, 1), (5, 1), (0, 2)] {
            sheet.health = health;
            part.note_state(&sheet);
            assert_eq!(part.falls, falls);
        }
    }

    #[test]
    fn a_spell_is_taken_once_in_the_round_that_it_is_due() {
        let fight = fight();
        let (round, mut part) =
            (fight.round.unwrap(), Part { due: Some(2), ..fight[HERO].part.unwrap() });
        assert_eq!(
            [1, 2, 2].map(|number| part.take_due(Round { number, ..round })),
            [false, true, false]
        );
    }
}
