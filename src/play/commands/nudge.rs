//! **Nudge**: mentioning again whoever is awaited, at most once an hour for each thing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::text;
use crate::game::{Addressee, Document, DocumentKind, GAME, Game, Result, refuse};
use crate::play::Pending;
use crate::play::view::pending::{awaited, known_questions};
use crate::play::view::refusals::PlayRefusal;
use crate::ui::{Card, Reply};

const PAUSE_SECONDS: u64 = 60 * 60;

/// When each thing was last nudged. An undo cannot take a mention back, so this is outside the journal.
#[derive(Default, Serialize, Deserialize)]
pub struct Nudges(BTreeMap<String, u64>);

impl Document for Nudges {
    const KIND: DocumentKind = DocumentKind::Nudges;
}

pub fn decision(game: &mut Game<'_>, origin: u32) -> Result<Reply> {
    let questions = Pending::of(game, origin)?.as_ref().map(known_questions).unwrap_or_default();
    if questions.is_empty() {
        return refuse(PlayRefusal::AlreadySettled);
    }
    let line = format!("#{origin} is still waiting for {}.", awaited(&questions));
    let addressees = Vec::from_iter(
        questions.into_iter().map(|it| it.put_to.and_then(|party| party.player).into()),
    );
    Ok(nudge(game, origin.to_string(), line, &addressees)?.into())
}

/// A public card with `line`, a link to the pressed message, and the mentions.
pub fn nudge(game: &Game<'_>, thing: String, line: String, awaited: &[Addressee]) -> Result<Card> {
    let is_the_speaker = |it: &Addressee| match it {
        Addressee::Player(member) => *member == game.speaker.member,
        Addressee::Gm => game.is_gm(),
    };
    if awaited.iter().all(is_the_speaker) {
        return refuse(PlayRefusal::WaitsForYou);
    }
    let Nudges(mut latest) = game.peek(GAME, "").ok().flatten().unwrap_or_default();
    latest.retain(|_, at| game.now < *at + PAUSE_SECONDS);
    if let Some(at) = latest.insert(thing, game.now) {
        return refuse(PlayRefusal::NudgedLately { next: at + PAUSE_SECONDS });
    }
    game.set_outside_the_journal(GAME, Some(&Nudges(latest)))?;
    let venue = game.venue;
    let link = venue
        .message
        .as_ref()
        .map(|id| format!(" {}", text::message_link(&venue.server, &venue.channel, id)));
    Ok(Card::public(line + &link.unwrap_or_default()).ping(game.pings(awaited, &[])))
}
