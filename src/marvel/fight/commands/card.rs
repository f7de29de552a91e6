//! Posting the fight's card, and keeping it up to date.

use super::calls::{announce_turn_once, announced_this_round};
use crate::game::{Audience, GAME, Game, Result};
use crate::marvel::fight::view::{card, facts};
use crate::marvel::fight::{Announced, Lineup, overdue};
use crate::marvel::rules::fight::Side;
use crate::ui::{Card, Reply, Standing, Update};

/// Appends a new fight card to the reply. Call this after all of the request's writes.
pub fn posted(game: &mut Game<'_>, reply: Reply) -> Result<Reply> {
    let lineup = lineup(game)?;
    posted_as(game, &lineup, reply)
}

/// Like [`posted`], with a lineup already loaded. Loading the sheets is most of a card's cost.
pub fn posted_as(game: &Game<'_>, lineup: &Lineup, reply: Reply) -> Result<Reply> {
    let mut reply =
        reply.and([live_card(game, lineup)?]).facts(facts::fight(lineup, &game.audience()));
    announce_turn_once(game, lineup, &mut reply)?;
    Ok(reply)
}

fn live_card(game: &Game<'_>, lineup: &Lineup) -> Result<Card> {
    Ok(card::live(
        lineup,
        &overdue::questions(game, lineup.round)?,
        super::calls::since(game, lineup),
    ))
}

/// A reply of one card, with the fight's facts if there is a fight.
pub fn with_facts(game: &Game<'_>, card: Card) -> Result<Reply> {
    let lineup = game.peek_fight()?.map(|fight| game.lineup(fight)).transpose()?;
    Ok(Reply::from(card)
        .facts(lineup.map(|it| facts::fight(&it, &game.audience())).unwrap_or_default()))
}

pub fn lineup(game: &mut Game<'_>) -> Result<Lineup> {
    let fight = game.need_fight()?;
    game.lineup(fight)
}

/// Updates the card after any change, so that no command has to.
pub fn refresh(game: &Game<'_>, reply: &mut Reply) -> Result<()> {
    if reply.cards.iter().any(|card| card.live) {
        return Ok(());
    }
    let Some(fight) = game.peek_fight().ok().flatten().filter(|_| game.peek_clock().is_ok()) else {
        if game.announced().is_some() {
            reply.updates.push(Update {
                of: Standing::Fight,
                card: Card::public("The fight is over."),
                live: true,
            });
            game.set_outside_the_journal::<Announced>(GAME, None)?;
        }
        return Ok(());
    };
    let lineup = game.lineup(fight)?;
    let card = live_card(game, &lineup)?;
    match announced_this_round(game, fight) {
        Some(_) => reply.updates.push(Update::new(Standing::Fight, card)),
        None => reply.cards.push(card),
    }
    announce_turn_once(game, &lineup, reply)?;
    reply.cards.extend(has_just_been_won(game, &lineup).then(|| card::won(lineup.round)));
    Ok(())
}

/// Whether this action has felled the last foe that the table knows of.
fn has_just_been_won(game: &Game<'_>, lineup: &Lineup) -> bool {
    let foes =
        Vec::from_iter(lineup.known_to(&Audience::Table).filter(|it| it.part.side == Side::Foes));
    let edited = game.edited_sheets();
    game.is_play()
        && !game.note.secret
        && foes.iter().all(|it| it.marvel().has_fallen())
        && foes.iter().any(|it| edited.contains(&it.character.id))
}
