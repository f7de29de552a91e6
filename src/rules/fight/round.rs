//! The round: initiative, who has acted, and which side is up.

use serde::{Deserialize, Serialize};

use super::attack::Flurry;
use crate::compact::is_default;
use crate::keyword::{Keyword, keywords};
use crate::rules::dice::{Dice, Purpose};
use crate::rules::faserip::Ability;
use crate::rules::marvel::Mage;
use crate::rules::{CharacterId, Who};

keywords! {
    Side { Heroes = "heroes", Foes = "foes" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    /// The entry that started it, which tells it from any other fight of the game.
    pub began: u32,
    pub round: u32,
    /// This round's, for the heroes and then the foes.
    pub initiative: [Initiative; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Initiative {
    pub die: u32,
    pub modifier: u32,
}

/// A character's part in the fight. It names rounds, so a new round needs no change to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub side: Side,
    /// The entry in which it joined, and how many were there before it.
    pub joined: (u32, u32),
    /// The last round in which it acted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub acted_in: u32,
    /// The last round in which an attack cost it Health.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hurt_in: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacks_left: Option<AttacksLeft>,
    /// The round at whose end its spell is due.
    #[serde(default, skip_serializing_if = "is_default")]
    pub due: Option<u32>,
    /// The most Health that one open blow has cost it, and who struck that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hardest: Option<(u32, CharacterId)>,
    /// That spell is a secret one, so the table is not told that it is being cast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub due_in_secret: bool,
    /// How many times this fight has felled the character.
    #[serde(default, skip_serializing_if = "is_default")]
    pub falls: u32,
    /// The character joined unable to act, or has fallen, and has not recovered since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_down: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttacksLeft {
    pub round: u32,
    pub count: u32,
    pub shift: i32,
}

/// The Intuition numbers from which a side adds 1, 2 and so on.
const MODIFIER_STEPS: [u32; 6] = [11, 21, 31, 41, 51, 76];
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

impl Fight {
    /// Opens a round by rolling its initiative.
    pub fn open(began: u32, round: u32, members: &[(Part, &Mage)], dice: &mut impl Dice) -> Self {
        let initiative = [Side::Heroes, Side::Foes].map(|side| {
            let alert = members.iter().filter(|(part, mage)| part.side == side && mage.can_act());
            let best =
                alert.map(|(_, mage)| mage.current(Ability::Intuition).amount()).max().unwrap_or(0);
            let modifier = MODIFIER_STEPS.iter().filter(|&&from| best >= from).count() as u32;
            Initiative { die: dice.roll(Purpose::Initiative.by(Who::Table)), modifier }
        });
        Self { began, round, initiative }
    }

    /// The heroes win a tie.
    pub fn first(self) -> Side {
        let [heroes, foes] = self.initiative;
        if heroes.sum() >= foes.sum() { Side::Heroes } else { Side::Foes }
    }

    /// The first side with a member who has a move and has not acted.
    pub fn up(self, members: &[(Part, &Mage)]) -> Option<Side> {
        let is_awaited = |side: &Side| {
            members.iter().any(|(part, mage)| part.side == *side && self.awaits(part, mage))
        };
        [self.first(), self.first().other()].into_iter().find(is_awaited)
    }

    pub fn awaits(self, part: &Part, mage: &Mage) -> bool {
        !self.has_acted(part) && mage.has_a_move()
    }

    /// Whoever gathers a spell has acted in each round of the wait.
    pub fn has_acted(self, part: &Part) -> bool {
        part.acted_in == self.round || part.due.is_some()
    }

    pub fn attacks_left(self, part: &Part) -> Option<AttacksLeft> {
        part.attacks_left.filter(|left| left.round == self.round)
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
    pub fn new(side: Side, joined: (u32, u32)) -> Self {
        Self {
            side,
            joined,
            acted_in: 0,
            hurt_in: 0,
            attacks_left: None,
            due: None,
            hardest: None,
            due_in_secret: false,
            falls: 0,
            is_down: false,
        }
    }

    /// Counts a fall when it happens, and lets one who has recovered fall again.
    pub fn note_state(&mut self, mage: &Mage) {
        if mage.can_act() {
            self.is_down = false;
        } else if mage.has_fallen() && !self.is_down {
            (self.falls, self.is_down) = (self.falls.saturating_add(1), true);
        }
    }

    /// Whether the character is newly stopped without having fallen, as by a hold or a spell. That
    /// is a defeat only if the fight ends, or they leave it, that way.
    pub fn is_overcome(&self, mage: &Mage) -> bool {
        !self.is_down && !mage.can_act()
    }

    /// Passing forfeits any attacks that are left, but keeps a spell that is being gathered.
    pub fn pass(&mut self, round: u32) {
        (self.acted_in, self.attacks_left) = (round, None);
    }

    pub fn act(&mut self, round: u32) {
        self.pass(round);
        self.due = None;
    }

    /// Counts an attack, which may have begun a flurry, and gives the shift that it takes.
    pub fn attack(&mut self, fight: Fight, begun: Option<Flurry>) -> i32 {
        let begun =
            begun.map(|it| AttacksLeft { round: fight.round, count: it.attacks, shift: it.shift });
        let left = begun.or(fight.attacks_left(self));
        match left.filter(|left| left.count > 1) {
            Some(left) => self.attacks_left = Some(AttacksLeft { count: left.count - 1, ..left }),
            None => self.act(fight.round),
        }
        left.map_or(0, |left| left.shift)
    }
}
