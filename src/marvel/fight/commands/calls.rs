//! Announcing each side's turn, once per round.

use crate::base::Keyword;
use crate::base::text::words::few;
use crate::game::{Addressee, Audience, GAME, Game, Result};
use crate::marvel::fight::view::card;
use crate::marvel::fight::{Announced, Fighter, Lineup};
use crate::marvel::rules::fight::{Round, Side};
use crate::ui::{Card, Control, Reply};

pub fn announced_this_round(game: &Game<'_>, round: Round) -> Option<Announced> {
    game.announced().filter(|it| (it.began, it.round) == (round.began, round.number))
}

/// Announces the side whose turn it is, unless that was already done this round.
pub fn announce_turn_once(game: &Game<'_>, lineup: &Lineup, reply: &mut Reply) -> Result<()> {
    let (round, up) = (lineup.round, lineup.up(&Audience::Table));
    let mut called = match announced_this_round(game, round) {
        Some(it) if it.called.contains(&up) => return Ok(()),
        Some(it) => it.called,
        // A round restored by an undo was already announced.
        None if game.note.undoes.is_some() => vec![Some(Side::Heroes), Some(Side::Foes), None],
        None => Vec::new(),
    };
    if !called.contains(&up) && !lineup.is_empty_for(&Audience::Table) {
        called.push(up);
        announce_turn(game, lineup, up, reply);
    }
    game.set_outside_the_journal(
        GAME,
        Some(&Announced { began: round.began, round: round.number, called, since: Some(game.now) }),
    )
}

/// Pings whoever is now awaited. Edits do not notify, so the pings go on a new message.
fn announce_turn(game: &Game<'_>, lineup: &Lineup, up: Option<Side>, reply: &mut Reply) {
    let pings = game.pings(&addressees(lineup), &[]);
    let news = format!("Now {}", card::who_is_up(lineup, &Audience::Table));
    // Prefer the fight's card, which already says whose turn it is.
    match reply
        .cards
        .iter_mut()
        .filter(|card| !card.private && card.live == card.is_fight_card())
        .min_by_key(|card| !card.is_fight_card())
    {
        Some(card) => {
            if !card.is_fight_card() {
                card.footer.push(news);
                let is_new =
                    |next: &Control| card.controls.iter().all(|old| old.labels() != next.labels());
                let buttons =
                    Vec::from_iter(card::turn_buttons(lineup.round, up).into_iter().filter(is_new));
                card.controls.extend(buttons);
            }
            *card = std::mem::take(card).ping(pings);
        }
        None if pings.is_empty() => {}
        None => reply.cards.push(
            Card::public(format!("{news}."))
                .controls(card::turn_buttons(lineup.round, up))
                .ping(pings),
        ),
    }
}

/// Whoever the round waits for. Once everyone has acted, that is the GM.
fn addressees(lineup: &Lineup) -> Vec<Addressee> {
    // A controlled character's own player is called too, to try to shake it off.
    let called = |it: &Fighter| {
        let own = it.character.party().player.filter(|_| !it.character.away);
        [it.known_commander.clone().into()].into_iter().chain(own.map(Addressee::Player))
    };
    let players = lineup.awaited(&Audience::Table).flat_map(called);
    players.chain(lineup.up(&Audience::Table).is_none().then_some(Addressee::Gm)).collect()
}

/// When the side that is up was called. None if that was before such times were kept.
pub fn since(game: &Game<'_>, lineup: &Lineup) -> Option<u64> {
    let up = lineup.up(&Audience::Table);
    announced_this_round(game, lineup.round)
        .filter(|it| it.called.contains(&up))
        .map_or(Some(game.now), |it| it.since)
}

pub fn nudge(game: &mut Game<'_>) -> Result<Reply> {
    let lineup = super::card::lineup(game)?;
    let (Round { began, number, .. }, up) = (lineup.round, lineup.up(&Audience::Table));
    let names = Vec::from_iter(lineup.awaited(&Audience::Table).map(|it| &it.character.name));
    let whom = if names.is_empty() { "the GM".to_owned() } else { few(&names) };
    let thing = format!("fight.{began}.{number}.{}", up.map_or("end", Keyword::word));
    let card = crate::play::commands::nudge::nudge(
        game,
        thing,
        format!("Round {number} is still waiting for {whom}."),
        &addressees(&lineup),
    )?;
    Ok(card.controls(card::turn_buttons(lineup.round, up)).into())
}
