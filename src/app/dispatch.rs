//! Hands a command or a press to its feature, after unwrapping any press that holds another.

use crate::base::Invocation;
use crate::game::{Game, GameRefusal, Occasion, Result, refuse};
use crate::ui::{Args, Field, Filled, Press, Pressed, Redraw, Reply, SAY, Seen, Upload, Wrapper};

use super::{AppRefusal, FEATURES, find};

pub fn run(game: &mut Game<'_>, invocation: &Invocation, upload: Option<&Upload>) -> Result<Reply> {
    match find(invocation.command()) {
        Some(command) => command.invoke(game, invocation, upload),
        None => refuse(AppRefusal::UnknownCommand),
    }
}

pub fn press(game: &mut Game<'_>, press: &Press, filled: &Filled) -> Result<Reply> {
    match (press.read(), press.read()) {
        (Some(Redraw::Page { of, .. }), _) => self::press(game, &of, filled),
        (Some(Redraw::Typed(invocation)), _) => run(game, &invocation, None),
        (_, Some(Wrapper::FromPanel { press, seen })) => from_panel(game, &press, seen, filled),
        (_, Some(Wrapper::Say(panel))) => say(game, panel, filled),
        (_, Some(Wrapper::Refill(mut typed, press))) => {
            let mut reply = self::press(game, &press, &Filled::default())?;
            for field in reply.form.iter_mut().flat_map(|form| &mut form.fields) {
                field.value = typed.remove(&field.name).unwrap_or_default();
            }
            Ok(reply)
        }
        (_, Some(Wrapper::On(occasion, press))) => {
            let outer = std::mem::take(&mut game.note.occasion);
            game.note.occasion = Occasion {
                say: occasion.say.or(outer.say),
                situation: occasion.situation.or(outer.situation),
            };
            self::press(game, &press, filled)
        }
        (None, None) => {
            let reply =
                FEATURES.iter().find_map(|it| it.press(game, press, &Args::of_form(filled)));
            reply.ok_or(GameRefusal::StalePress)?
        }
    }
}

/// A private reply replaces the panel, and a public reply makes the panel shrink.
fn from_panel(
    game: &mut Game<'_>,
    inner: &Press,
    seen: Option<Seen>,
    filled: &Filled,
) -> Result<Reply> {
    if let Some(seen) = &seen {
        let mut redrawn = game.aside(|game| press(game, &seen.panel, &Filled::default()))?;
        if !seen.is_current(game, &redrawn.cards[0])? {
            redrawn.cards[0].line.insert_str(
                0,
                "Things have changed since this panel opened, so nothing was done. Look again.\n",
            );
            return Ok(Reply { refused: true, ..redrawn.pressed(Pressed::IsReplaced) });
        }
    }
    let mut reply = press(game, inner, filled)?;
    if reply.form.is_some() {
        reply.wrap_presses(|press| Wrapper::FromPanel { press, seen: seen.clone() }.into());
    } else if reply.refused {
        // The refusal's buttons offer a fix, so they finish the panel's job.
        reply.wrap_presses(Press::in_place);
        reply.pressed = Pressed::IsReplaced;
    } else if reply.cards.first().is_some_and(|card| card.private) {
        reply.pressed = Pressed::IsReplaced;
    } else {
        reply.pressed = Pressed::Shrinks;
    }
    Ok(reply)
}

fn say(game: &mut Game<'_>, panel: Press, filled: &Filled) -> Result<Reply> {
    if filled.is_empty() {
        let words = game.note.occasion.say.clone().unwrap_or_default();
        let field =
            Field::line(SAY, "What your character says or does", words).paragraph().optional();
        return Ok(Reply::form("Say", vec![field], Wrapper::Say(panel)));
    }
    game.note.occasion.say = Args::of_form(filled).given(SAY)?;
    press(game, &panel, &Filled::default())
}

/// Makes a reply that changed nothing carry the request's occasion on to its next press.
pub fn carry_occasion(game: &Game<'_>, reply: &mut Reply, source: &mut Option<Press>) {
    let occasion = &game.note.occasion;
    if *occasion == Occasion::default() {
        return;
    }
    if let Some(panel) = reply.cards.first_mut()
        && panel.controls.iter().any(|it| matches!(it.press().read(), Some(Wrapper::Say(_))))
    {
        panel.quote.clone_from(&occasion.say);
    }
    let wrap = |press: Press| press.on(occasion);
    reply.wrap_presses(wrap);
    *source = source.take().map(wrap);
}
