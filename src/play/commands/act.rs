//! Performing an action, whether it came from a command or a button.

use super::answer;
use crate::game::{Game, Result};
use crate::play::{Action, Episode, KARMA, PlayPress, SPELL_OPTION, WANT, targets, view};
use crate::ui::{Args, Field, Reply};

pub fn perform(game: &mut Game<'_>, mut action: Box<dyn Action>) -> Result<Reply> {
    if let Some(id) = action.actor().filter(|_| action.karma_mut().is_some_and(|it| it.is_some())) {
        game.check_may_spend_karma_of(id)?;
    }
    if let Some(question) = action.prepare(game)? {
        return Ok(question);
    }
    let spell = action.spell().map(|spell| (SPELL_OPTION.into(), spell.to_string()));
    game.note.used.names.extend(spell);
    let episode = Episode::perform(game, action)?;
    let slips = targets::slips(game, &*episode.action)?;
    Ok(view::episode::reply(game, &episode).and(view::episode::slip_card(&episode, &slips)))
}

/// Asks how much Karma to spend, and which colour to aim for, and then performs the action.
pub fn with_karma(
    game: &mut Game<'_>,
    mut action: Box<dyn Action>,
    form: &Args<'_>,
) -> Result<Reply> {
    let Some(most) = form.get(KARMA)? else {
        let press = PlayPress::WithKarma(action.clone());
        let mut reply =
            answer::karma_form(game, action.actor().unwrap_or_default(), "Spend Karma", press)?;
        if let Some(form) = reply.form.as_mut().filter(|_| action.want_mut().is_some()) {
            form.fields
                .push(Field::line(WANT, "Colour to aim for: green, yellow or red", "").optional());
        }
        return Ok(reply);
    };
    let want = form.given(WANT)?;
    action.karma_mut().into_iter().for_each(|karma| *karma = Some(most));
    action.want_mut().into_iter().for_each(|own| *own = want);
    perform(game, action)
}
