//! The one trait through which the engine knows a feature.

use crate::game::rules::System;
use crate::game::{Character, Game, Result, TimePassed};
use crate::ui::{Args, Commands, Press, Reply};

/// A folder of commands, actions and views. `app/features.rs` lists them all.
pub trait Feature: Sync {
    fn commands(&self) -> Commands;

    /// The only game that the feature's commands are for, if any.
    fn system(&self) -> Option<System> {
        None
    }

    /// Handles a button, a menu or a form. None if the press is another feature's.
    fn press(
        &self,
        _game: &mut Game<'_>,
        _press: &Press,
        _form: &Args<'_>,
    ) -> Option<Result<Reply>> {
        None
    }

    /// Applies passing time to the feature's own characters and documents.
    fn pass_time(
        &self,
        _game: &mut Game<'_>,
        _everyone: &[Character],
        _passed: &mut TimePassed,
    ) -> Result<()> {
        Ok(())
    }

    /// Sees the reply of every request, and may take back what the request did.
    fn review(&self, _game: &mut Game<'_>, reply: Reply) -> Result<Reply> {
        Ok(reply)
    }

    /// Runs after every request that changed the game, before its entry is written.
    fn after_a_change(&self, _game: &mut Game<'_>, _reply: &mut Reply) -> Result<()> {
        Ok(())
    }
}
