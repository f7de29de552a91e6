//! How a cast draws attention, from the being that is called and from watchers.

use super::{Cast, Verdict};
use crate::keyword::keywords;
use crate::rules::Who;
use crate::rules::dice::{Dice, Purpose};
use crate::rules::faserip::{Challenge, Colour, Rank};

keywords! {
    /// How a call on a being ended.
    Ending { Answered = "answered", Weakened = "weakened", Unanswered = "unanswered", Retribution = "retribution" }
}

keywords! {
    /// What an offended being does.
    Retribution {
        Gate = "opens-a-gate",
        Aid = "aids-the-opponent",
        Pull = "pulls-the-caster-in",
        Throw = "throws-the-caster-elsewhere",
    }
}

impl Cast {
    /// `None` until the caster's roll and any ruling are settled.
    pub fn ending(&self) -> Option<Ending> {
        match self.verdict {
            Verdict::Works => Some(Ending::Answered),
            Verdict::Weakened | Verdict::WeakenedToNothing => Some(Ending::Weakened),
            Verdict::Fails | Verdict::TurnedDown => Some(Ending::Unanswered),
            Verdict::Retribution => Some(Ending::Retribution),
            Verdict::AwaitsApproval
            | Verdict::AwaitsRuling
            | Verdict::AwaitsMood
            | Verdict::Gathering => None,
        }
    }

    pub fn can_be_noticed(&self) -> bool {
        self.source.is_from_afar()
            && !matches!(self.verdict, Verdict::Gathering | Verdict::AwaitsApproval)
    }
}

/// A watcher notices a cast on a yellow FEAT.
pub fn notices(watcher: Who, rank: Rank, dice: &mut impl Dice) -> bool {
    Challenge::new(rank, Colour::Yellow).attempt(Purpose::Watch.by(watcher), None, dice).succeeded()
}
