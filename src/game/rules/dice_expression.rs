//! Plain dice, such as `2d6+3`, which belong to neither game.

use std::str::FromStr;

use crate::base::limits;
use serde::{Deserialize, Serialize};

use super::{Dice, Purpose, Who};

const MOST_DICE: u32 = 100;
const MOST_SIDES: u32 = 1_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiceExpression(Vec<Term>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    pub is_subtracted: bool,
    /// How many dice, or else the plain number.
    pub count: u32,
    /// None for a plain number.
    pub sides: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadDice {
    #[error("write dice such as d100, 2d6+3 or 3d6 + 1d4")]
    Unreadable,
    #[error("a roll has from 1 to {MOST_DICE} dice in all")]
    Count,
    #[error("a die has from 2 to {MOST_SIDES} sides")]
    Sides,
    #[error("a number is at most {}", limits::FIGURE)]
    Number,
}

impl DiceExpression {
    /// Each term with its faces, drawn from left to right.
    pub fn roll(&self, dice: &mut impl Dice) -> Vec<(Term, Vec<u32>)> {
        let mut faces = |term: Term| {
            term.sides.map_or(Vec::new(), |sides| {
                (0..term.count).map(|_| dice.roll(Purpose::Lot(sides).by(Who::Table))).collect()
            })
        };
        self.0.iter().map(|&term| (term, faces(term))).collect()
    }
}

impl Term {
    /// What the term adds to the total.
    pub fn value(self, faces: &[u32]) -> i64 {
        let size = i64::from(if self.sides.is_some() { faces.iter().sum() } else { self.count });
        if self.is_subtracted { -size } else { size }
    }

    fn read(is_subtracted: bool, text: &str) -> Result<Self, BadDice> {
        let number = |digits: &str, too_large| match digits.trim() {
            digits if digits.is_empty() || !digits.bytes().all(|it| it.is_ascii_digit()) => {
                Err(BadDice::Unreadable)
            }
            digits => digits.parse().ok().filter(|&it| it <= limits::FIGURE).ok_or(too_large),
        };
        let Some((count, sides)) = text.split_once('d') else {
            return Ok(Self { is_subtracted, count: number(text, BadDice::Number)?, sides: None });
        };
        let count = if count.trim().is_empty() { 1 } else { number(count, BadDice::Count)? };
        let sides = if sides.trim() == "%" { 100 } else { number(sides, BadDice::Sides)? };
        match (count, sides) {
            (0, _) => Err(BadDice::Count),
            (_, 2..=MOST_SIDES) => Ok(Self { is_subtracted, count, sides: Some(sides) }),
            _ => Err(BadDice::Sides),
        }
    }
}

impl FromStr for DiceExpression {
    type Err = BadDice;

    fn from_str(text: &str) -> Result<Self, BadDice> {
        let text = text.to_lowercase().replace('-', "+-");
        let parts = text.trim().trim_start_matches('+').split('+');
        let terms = parts.map(|part| {
            part.strip_prefix('-')
                .map_or_else(|| Term::read(false, part), |rest| Term::read(true, rest))
        });
        let terms = terms.collect::<Result<Vec<_>, _>>()?;
        match terms.iter().filter(|it| it.sides.is_some()).map(|it| it.count).sum() {
            0 => Err(BadDice::Unreadable),
            1..=MOST_DICE => Ok(Self(terms)),
            _ => Err(BadDice::Count),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::Face;

    fn highest(text: &str) -> Result<i64, BadDice> {
        Ok(text
            .parse::<DiceExpression>()?
            .roll(&mut Face(u32::MAX))
            .iter()
            .map(|(term, faces)| term.value(faces))
            .sum())
    }

    #[test]
    fn terms_are_added_and_subtracted_however_they_are_spaced() {
        let totals = ["d100", "2D6+3", "1d10 - 1", " 3 d 6 + 1d4", "-d4 + 10", "d%", "100d1000"]
            .map(highest);
        assert_eq!(totals, [100, 15, 9, 22, 6, 100, 100_000].map(Ok));
    }

    #[test]
    fn each_limit_and_each_slip_is_refused_for_its_own_reason() {
        for (why, texts) in [
            (BadDice::Count, &["101d6", "50d6+51d4", "0d6", "99999999999d6"][..]),
            (BadDice::Sides, &["d1", "d1001", "d0"]),
            (BadDice::Number, &["d6+1000001"]),
            (
                BadDice::Unreadable,
                &["", "7", "d", "2d6+", "2d6 3", "2d6*2", "4d6kh3", "d6--1", "dd6"],
            ),
        ] {
            texts.iter().for_each(|text| assert_eq!(highest(text), Err(why), "{text}"));
        }
    }
}
