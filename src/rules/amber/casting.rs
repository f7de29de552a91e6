//! One casting: paid for, hung or released, and open to the GM's second thoughts.

use serde::{Deserialize, Serialize};

use super::{Axis, Bill, Design, Effect, Family, Nature, Place, PlaceKind, Sorcerer, Undone};
use crate::keyword::keywords;

keywords! {
    Outcome { Cast = "cast", Fumble = "fumble", NoEffect = "no-effect", Hung = "hung" }
}

/// What the player says of the casting.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    /// The kind of place that an opening leads to.
    pub to: Option<PlaceKind>,
    pub nature: Option<Nature>,
    pub tap: bool,
    pub hang: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Casting {
    pub design: Design,
    /// None for the release of a hung spell.
    pub bill: Option<Bill>,
    /// The kind of place that rules the spell.
    pub kind: PlaceKind,
    pub nature: Option<Nature>,
    pub bend: Option<Axis>,
    pub hanging: bool,
    pub overruled: bool,
}

impl Casting {
    pub fn perform(
        design: Design,
        scene: Scene,
        sorcerer: &mut Sorcerer,
        place: &mut Place,
    ) -> Self {
        let oldest = sorcerer.hung.iter().position(|hung| hung.name.is(&design.name));
        let (design, bill) = match oldest.filter(|_| !scene.hang) {
            Some(index) => (sorcerer.hung.remove(index), None),
            None => {
                let bill = Bill::pay(&design, sorcerer, place, scene.tap);
                (design, Some(bill))
            }
        };
        let opens = design.microspells.iter().any(|piece| piece.family == Family::Opening);
        let casting = Self {
            kind: scene.to.filter(|_| opens).map_or(place.kind, |to| to.min(place.kind)),
            nature: scene.nature,
            bend: design.careful,
            hanging: scene.hang,
            overruled: false,
            design,
            bill,
        };
        casting.hang_if_due(sorcerer);
        casting
    }

    fn hang_if_due(&self, sorcerer: &mut Sorcerer) {
        if self.outcome() == Outcome::Hung {
            sorcerer.hung.push(self.design.clone());
        }
    }

    /// Lets a fumble work after all.
    pub fn overrule(&mut self, sorcerer: &mut Sorcerer) {
        self.overruled = true;
        self.hang_if_due(sorcerer);
    }

    /// Whether the GM may still move range, duration or area in place of potency.
    pub fn bendable(&self) -> bool {
        let took_shape = matches!(self.outcome(), Outcome::Cast | Outcome::NoEffect);
        took_shape && self.bend.is_none() && self.design.difference(self.kind) != 0
    }

    pub fn effect(&self) -> Result<Effect, Undone> {
        self.design.effect(self.kind, self.bend, self.nature)
    }

    pub fn outcome(&self) -> Outcome {
        if !self.overruled && self.bill.as_ref().is_some_and(|bill| bill.control.fumbles()) {
            Outcome::Fumble
        } else if self.hanging {
            Outcome::Hung
        } else if self.effect().is_ok() {
            Outcome::Cast
        } else {
            Outcome::NoEffect
        }
    }
}
