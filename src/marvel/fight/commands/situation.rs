//! The **Situation** of the Act panel: the usual shifts, which count for one action.

use serde::{Deserialize, Serialize};

use crate::base::Keyword;
use crate::base::text::words::{commas, signed};
use crate::game::rules::Colour;
use crate::game::{Game, Result};
use crate::marvel::fight::{Fighter, Lineup, plan};
use crate::marvel::magic::CastSpell;
use crate::marvel::rules::character::Power;
use crate::marvel::rules::faserip::Column;
use crate::marvel::rules::fight::{Attack, Weapon};
use crate::marvel::uses::UsePower;
use crate::play::Action;
use crate::ui::{Choice, MenuItem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Circumstance {
    Cover,
    MovesFast,
    Unaware,
    Aimed,
    Shift(i32),
}

/// The circumstances that an action can have, each with its shift.
pub struct Situation(Vec<(Circumstance, i32)>);

impl Circumstance {
    fn label(self) -> String {
        match self {
            Self::Cover => "Target has cover".to_owned(),
            Self::MovesFast => "Target moves fast".to_owned(),
            Self::Unaware => "Target is unaware".to_owned(),
            Self::Aimed => "Aimed last round".to_owned(),
            Self::Shift(columns) => format!("Shift {columns:+}"),
        }
    }
}

impl Situation {
    /// Only an action with a roll to hit can be about its target. A power with no roll has no situation.
    pub fn on_offer(
        game: &Game<'_>,
        lineup: &Lineup,
        by: &Fighter,
        action: &dyn Action,
    ) -> Result<Self> {
        let rolls_to_hit = action.get::<Attack>().is_some()
            || plan::use_of(game, by, action)?.is_some_and(|it| it.hit.is_some());
        let target = action
            .targets()
            .first()
            .and_then(|it| lineup.fighter(it.id()?))
            .map(|it| it.part.position.at);
        let is_covered = target
            .zip(lineup.ground.as_ref())
            .is_some_and(|(at, ground)| at != by.part.position.at && ground.area(at).cover);
        let of_the_target = [
            (Circumstance::Cover, if is_covered { 0 } else { -2 }),
            (Circumstance::MovesFast, -2),
            (Circumstance::Unaware, 2),
            (Circumstance::Aimed, 1),
        ];
        let plain = [-3, -2, -1, 1, 2, 3].map(|columns| (Circumstance::Shift(columns), columns));
        let has_a_roll = rolls_to_hit || action.get::<UsePower>().is_none();
        Ok(Self(
            of_the_target
                .into_iter()
                .filter(|_| rolls_to_hit)
                .chain(plain.into_iter().filter(|_| has_a_roll))
                .collect(),
        ))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn only(mut self, kept: impl Fn(Circumstance) -> bool) -> Self {
        self.0.retain(|(it, _)| kept(*it));
        self
    }

    pub fn choices(&self, now: &[Circumstance]) -> Vec<Choice<Circumstance>> {
        let choice = |&(it, columns): &(Circumstance, i32)| {
            let about = if columns == 0 {
                "0: the ground already counts it".to_owned()
            } else {
                format!("{} CS", signed(columns))
            };
            (MenuItem::from(it.label()).about(about).chosen_if(now.contains(&it)), it)
        };
        self.0.iter().map(choice).collect()
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|(_, columns)| columns).sum()
    }

    /// "target is unaware (+2), shift −1". None if there is nothing to tell.
    pub fn words(&self) -> Option<String> {
        let words = self.0.iter().map(|&(it, columns)| match it {
            Circumstance::Shift(_) => format!("shift {}", signed(columns)),
            _ => format!("{} ({})", it.label().to_lowercase(), signed(columns)),
        });
        (!self.is_empty()).then(|| commas(words))
    }

    /// A cast's own shift moves the spell's rank, so what is true of its target shifts only its roll to hit.
    pub fn apply(&self, action: &mut dyn Action) {
        let mut shift = self.total();
        if let Some(cast) = action.get_mut::<CastSpell>() {
            cast.aim = self
                .0
                .iter()
                .filter(|(it, _)| !matches!(it, Circumstance::Shift(_)))
                .map(|(_, columns)| columns)
                .sum();
            shift -= cast.aim;
        }
        action.shift_mut().into_iter().for_each(|called| *called += shift);
    }
}

/// The ways to pull a blow, if the attack can be pulled.
pub fn pulls(by: &Fighter, attack: &Attack) -> Vec<Choice<Option<Colour>>> {
    let column = match &attack.with {
        Weapon::Bare(column) => Some(*column),
        power => power.power_of(by.marvel()).and_then(Power::column),
    };
    let choice = |pull: Option<Colour>| {
        let item = pull.map_or(MenuItem::from("Full force"), |colour| {
            MenuItem::from(format!("Pull to {}", colour.title()))
                .about(format!("a better roll counts as {colour}"))
        });
        (item.chosen_if(pull == attack.options.pull), pull)
    };
    let all = [None, Some(Colour::Yellow), Some(Colour::Green)].map(choice);
    all.into_iter().filter(|_| column.is_some_and(Column::can_be_pulled)).collect()
}
