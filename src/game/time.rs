//! Moving the clock. Each feature applies the passing time to its own characters and documents.

use std::collections::HashSet;

use super::rules::effect::{Effect, Effects};
use super::rules::{Clock, PassTime, Span};
use super::{Audience, Character, GAME, Game, KnownEffect, Result, Steps};

/// Has every feature pass time. It is given all the characters as they were before.
pub type TimeHook = fn(&mut Game<'_>, &[Character], &mut TimePassed) -> Result<()>;

pub struct TimePassed {
    pub action: PassTime,
    pub span: Span,
    pub before: Clock,
    pub clock: Clock,
    pub steps: Steps,
    /// The effects that ran out, as a GM knows them, oldest first.
    pub ended: Vec<KnownEffect>,
}

impl Game<'_> {
    /// In a fight, `action` must be one turn, and the round ends with it.
    pub fn pass_time(&mut self, action: PassTime) -> Result<TimePassed> {
        self.note.is_quota_exempt = true;
        self.depend_on_everyones::<Character>();
        self.depend_on_everyones::<Effect>();
        let (before, everyone) = (self.clock()?, self.peek_characters()?);
        let mut clock = before;
        let span = clock.advance(action.turns, action.rest);
        let (steps, ended) = Default::default();
        let mut passed = TimePassed { action, span, before, clock, steps, ended };
        (self.time_hook)(self, &everyone, &mut passed)?;
        passed.ended.sort_by_key(|it| it.effect.made);
        self.put(GAME, &clock).map(|()| passed)
    }

    /// The effects that `holder` had `before` time passed, and has no longer.
    pub fn expired(&self, before: &Effects, holder: &Character) -> Result<Vec<KnownEffect>> {
        let kept: HashSet<_> = holder.sheet.effects().iter().map(Effect::key).collect();
        let over = before.iter().filter(|old| !kept.contains(&old.key()));
        let mut over =
            self.as_known_to(&Audience::Gm, over.map(|effect| (holder, effect)).collect())?;
        // The table of this channel is not told the end of what was cast in another.
        for ended in over.iter_mut().filter(|it| it.is_public) {
            ended.is_public =
                self.was_made_in_view(&self.viewer_for(Audience::Table)?, holder.id, &ended.effect);
        }
        Ok(over)
    }
}
