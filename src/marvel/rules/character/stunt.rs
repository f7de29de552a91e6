//! A stunt: a new trick with a power or a spell, which gets easier with each try.

use serde::{Deserialize, Serialize};

use crate::base::{Name, is_default};
use crate::game::rules::{Colour, Rank};
use crate::marvel::rules::faserip::Challenge;
use crate::marvel::rules::magic::Energy;

const TRIES_TO_LEARN: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stunt {
    /// The power or the spell that it is done with.
    pub power: Name,
    pub name: Name,
    /// Failures count too.
    pub tries: u32,
    /// The catalogue entry that it works like.
    #[serde(default, skip_serializing_if = "is_default")]
    pub like: Option<Name>,
}

impl Stunt {
    pub fn is_learnt(&self) -> bool {
        self.tries >= TRIES_TO_LEARN
    }

    pub fn tries_to_learn(&self) -> u32 {
        TRIES_TO_LEARN.saturating_sub(self.tries)
    }

    /// The Karma that the next try costs. `energy` is that of a spell, and None for a power.
    pub fn price(&self, energy: Option<Energy>) -> u32 {
        match energy {
            _ if self.is_learnt() => 0,
            None => 100,
            Some(energy) if energy.names_a_being() => 50,
            Some(_) => 10,
        }
    }

    /// The FEAT of the next try.
    pub fn challenge(&self, column: Rank) -> Challenge {
        let needed = match self.tries {
            0 => Colour::Red,
            1..=3 => Colour::Yellow,
            _ => Colour::Green,
        };
        Challenge { foregone: self.is_learnt().then_some(true), ..Challenge::new(column, needed) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(tries: u32) -> Stunt {
        Stunt {
            power: Name::clipped("Flight"),
            name: Name::clipped("Whirlwind"),
            tries,
            like: None,
        }
    }

    #[test]
    fn a_stunt_needs_one_red_three_yellows_and_six_greens_and_is_then_learnt() {
        let needs = |colour| {
            (0..10)
                .filter(|&tries| {
                    after(tries).challenge(Rank::GOOD) == Challenge::new(Rank::GOOD, colour)
                })
                .collect::<Vec<_>>()
        };
        assert_eq!(
            [needs(Colour::Red), needs(Colour::Yellow), needs(Colour::Green)],
            [vec![0], vec![1, 2, 3], vec![4, 5, 6, 7, 8, 9]]
        );
        assert_eq!(
            (after(10).challenge(Rank::GOOD).foregone, after(10).price(None)),
            (Some(true), 0)
        );
    }

    #[test]
    fn a_spells_stunt_is_cheaper_than_a_powers() {
        let prices = [None, Some(Energy::Universal), Some(Energy::Dimensional)]
            .map(|energy| after(9).price(energy));
        assert_eq!(prices, [100, 10, 50]);
    }
}
