//! The buttons on an Amber casting.

use crate::amber::casting::view::controls;
use crate::amber::casting::{Ruling, ruling, travel};
use crate::amber::rules::Wound;
use crate::base::Keyword;
use crate::game::rules::CharacterId;
use crate::game::{Audience, Game, Result};
use crate::play::view::{episode, time};
use crate::play::{Answer, Pending, View};
use crate::ui::{Card, Reply};

pub fn rule(game: &mut Game<'_>, origin: u32, ruling: Ruling) -> Result<Reply> {
    let (ruled, time) = ruling::rule(game, origin, ruling)?;
    let mut reply = episode::moved_on(game, &ruled);
    let mut logged = reply.said().to_table.map(|line| format!("A ruling on #{origin}: {line}"));
    if let Some(passed) = time {
        let Reply { cards, facts, .. } =
            time::passed_discreetly(&passed, game.next_number(), ruled.action.is_public());
        for fact in ["day", "turn", "ended"] {
            reply.facts[fact] = facts[fact].clone();
        }
        logged = Some(format!("The casting time of #{origin} passes."));
        reply.cards.extend(cards);
    }
    reply.logged = logged.filter(|_| ruled.action.is_public());
    Ok(reply)
}

pub fn go_through(game: &mut Game<'_>, origin: u32) -> Result<Reply> {
    let gone = travel::go_through(game, origin)?;
    Ok(episode::moved_on(game, &gone))
}

/// Only the GM is told, because who is inside shows who is in the place.
pub fn inside(game: &mut Game<'_>, origin: u32, id: CharacterId) -> Result<Reply> {
    let (mut ruled, _) = ruling::rule(game, origin, Ruling::Inside(id))?;
    let (record, name) = (ruled.sorcery()?, game.character(id)?.name);
    let state = if record.casting.inside.iter().any(|(inside, _)| *inside == id) {
        "inside"
    } else {
        "outside"
    };
    let card = Card::private(format!("{name} is now {state} {}.", record.casting.design.name));
    Ok(Reply::from(card.controls(controls::inside(game, origin, record, true)))
        .facts(record.facts(&Audience::Gm)))
}

pub fn wound(game: &mut Game<'_>, origin: u32, step: usize, wound: Wound) -> Result<Reply> {
    let answer = Answer::Wound(wound.index());
    let (cast, question) = Pending::question_for(game, origin, step, answer)?;
    let cast = Pending::settle(game, cast, question, answer)?;
    Ok(episode::moved_on(game, &cast))
}
