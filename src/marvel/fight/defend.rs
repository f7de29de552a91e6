//! A defence, shaking off a spell, or coming round.

use serde::{Deserialize, Serialize};

use super::{Scene, view};
use crate::base::Name;
use crate::game::rules::{CharacterId, Colour, Visibility};
use crate::game::{Audience, Game, Party, Result};
use crate::marvel::magic::Pools;
use crate::marvel::rules::faserip::{Challenge, Wager};
use crate::marvel::rules::fight::{CannotMove, Defend, Effort, EffortRoll, Move, Step};
use crate::play::{Action, Outcome};
use crate::ui::Reply;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DefenceRecord {
    pub by: Party,
    pub tried: EffortRoll,
    /// The character's figures before and after.
    pub pools: (Pools, Pools),
}

impl DefenceRecord {
    /// Coming round gives the Endurance number in Health, so its column is as private as that.
    pub fn shows_its_column(&self, audience: &Audience) -> bool {
        self.tried.effort != Effort::ComeRound || audience.sees_figures_of(&self.by)
    }
}

impl Defend {
    pub fn perform(&self, game: &mut Game<'_>) -> Result<DefenceRecord> {
        if self.how == Effort::ComeRound {
            game.require_gm("bring a character round")?;
        }
        let mut character = if self.how == Effort::ShakeOff {
            game.rolling_as(self.by)?
        } else {
            game.acting_as(self.by)?
        };
        let rules = game.rules()?;
        let (by, before) = (character.party(), Pools::of(character.marvel()?));
        let mut scene = Scene::new(game, rules, [character])?.with_round(game, &[self.by])?;
        let Step::Defended(tried) = scene.play(game, Move::Defend(self))?.swap_remove(0) else {
            unreachable!("a defence's first step is its roll")
        };
        if self.how.is_an_action() {
            scene.record_turn(game, self.by, None)?;
        }
        let pools = (before, Pools::of(&scene.fight[self.by].sheet));
        Ok(DefenceRecord { by, tried, pools })
    }

    /// Who would roll, and on what.
    pub fn forecast(&self, game: &mut Game<'_>) -> Result<(Name, Challenge)> {
        let (mut character, rules) = (game.directing(self.by)?, game.rules()?);
        let challenge = self.how.challenge(character.marvel()?, self.shift, rules);
        Ok((character.name.clone(), challenge.map_err(|why| CannotMove::Try(character.name, why))?))
    }
}

#[typetag::serde(name = "defend")]
impl Action for Defend {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        Ok(Box::new(self.perform(game)?))
    }

    fn actors(&self) -> &[CharacterId] {
        std::slice::from_ref(&self.by)
    }

    fn visibility(&self) -> Visibility {
        Visibility::Public
    }

    fn odds(&self, game: &mut Game<'_>) -> Result<Reply> {
        let (name, challenge) = self.forecast(game)?;
        Ok(view::defence::odds(&name, self.how, challenge).into())
    }

    fn strip_for_repeat(&mut self, _: bool) {
        self.wager = Wager::default();
    }

    fn shift_mut(&mut self) -> Option<&mut i32> {
        Some(&mut self.shift)
    }

    fn karma_mut(&mut self) -> Option<&mut Option<u32>> {
        Some(&mut self.wager.karma)
    }

    fn want_mut(&mut self) -> Option<&mut Option<Colour>> {
        Some(&mut self.wager.want)
    }
}

#[typetag::serde(name = "defence")]
impl Outcome for DefenceRecord {
    fn actor(&self) -> Option<&Party> {
        Some(&self.by)
    }
}
