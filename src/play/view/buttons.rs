//! The buttons under an episode, for its current state.

use super::pending;
use crate::game::Game;
use crate::play::{Episode, PlayPress};
use crate::ui::Control;

pub fn controls(game: &Game<'_>, episode: &Episode) -> Vec<Control> {
    if episode.lapsed {
        return vec![Control::button("Again", PlayPress::Again(episode.origin))];
    }
    [pending::controls(episode), episode.outcome.controls(game, episode)].concat()
}

/// **Again**, then an outcome's `own` controls, then **Amend** and **Details**.
pub fn usual(episode: &Episode, own: impl IntoIterator<Item = Control>) -> Vec<Control> {
    again(episode).into_iter().chain(own).chain([amend(episode), details(episode)]).collect()
}

pub fn again(episode: &Episode) -> Option<Control> {
    (!episode.waits()).then(|| Control::button("Again", PlayPress::Again(episode.origin)))
}

pub fn amend(episode: &Episode) -> Control {
    Control::button("Amend", PlayPress::Amend(episode.origin)).for_gm()
}

pub fn details(episode: &Episode) -> Control {
    Control::button("Details", PlayPress::Details(episode.origin))
}
