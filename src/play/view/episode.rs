//! Who is shown an episode, in how much detail, and with which buttons.

use super::buttons::controls;
use super::pending;
use crate::base::member;
use crate::game::rules::Shown;
use crate::game::{Audience, Entry, Game, Occasion, Party, Result};
use crate::play::{Episode, Layout, PlayPress, Slip};
use crate::ui::{Card, Control, Pressed, Reply, Standing, Update};

/// The reply for an episode that was just created or advanced.
pub fn reply(game: &Game<'_>, episode: &Episode) -> Reply {
    let audience = game.audience();
    let public = public_card(game, episode).map(|card| card.ping(pending::pings(game, episode)));
    if episode.shown_to(&audience) < Shown::Public {
        let origin = episode.origin;
        let line =
            format!("You answered the secret roll of #{origin}. The GM will say what comes of it.");
        return Reply::from(Card::private(line)).and(public);
    }
    let own = needs_private_card(episode).then(|| private_card(game, episode));
    // An author who settles their own secret has nothing new for the table.
    let settled_alone = episode.author == game.speaker.member
        && !episode.answers.is_empty()
        && !is_worth_posting(episode);
    let reply = Reply::default().and(own).and(public.filter(|_| !settled_alone));
    reply.facts(episode.outcome.facts(&audience))
}

/// A stub is posted again only for the players whom it waits for.
fn is_worth_posting(episode: &Episode) -> bool {
    episode.shown_to(&Audience::Table) == Shown::Public
        || !pending::awaited_players(episode).is_empty()
}

/// Like [`reply`], for a press that also makes the episode's earlier messages out of date.
pub fn moved_on(game: &Game<'_>, episode: &Episode) -> Reply {
    if episode.outcome.layout() == Layout::Live {
        let logged = episode.outcome.line_for(&game.dice.rollers());
        let reply = Reply { logged, ..Reply::default() }.updating(redrawn(game, episode));
        return reply.facts(episode.outcome.facts(&game.audience())).pressed(Pressed::IsUpdated);
    }
    reply(game, episode).updating(outdated(game, episode)).pressed(Pressed::IsUpdated)
}

/// A waiting episode, posted again.
pub fn repost(game: &Game<'_>, episode: &Episode) -> Vec<Card> {
    let shown = [game.audience(), Audience::Table].map(|it| episode.shown_to(&it));
    let own =
        (shown[0] == Shown::Whole && shown[1] < Shown::Public).then(|| private_card(game, episode));
    let public = public_card(game, episode).filter(|_| is_worth_posting(episode));
    own.into_iter().chain(public.map(|card| card.ping(pending::pings(game, episode)))).collect()
}

/// The cards and updates for the episodes that the entry under way holds as insets, in their order.
pub fn insets<'e>(
    game: &mut Game<'_>,
    episodes: impl IntoIterator<Item = &'e Episode>,
) -> Result<Reply> {
    let mut all = Reply::default();
    for (place, episode) in episodes.into_iter().enumerate() {
        let mut told = reply(game, episode);
        told.cards.iter_mut().for_each(|card| card.footer.push(format!("Log #{}", episode.origin)));
        game.note.insets[place].said = told.said();
        let earlier = game.note.insets[place].parent;
        if let Some(channel) =
            earlier.map(|origin| game.distant_channel_of(origin)).transpose()?.flatten()
        {
            told.make_private(&channel);
            game.note.insets[place].channel = Some(channel);
        }
        if episode.outcome.layout() == Layout::Live {
            all.updates.extend(redrawn(game, episode));
        } else {
            all.updates.extend(earlier.and_then(|_| outdated(game, episode)));
            all.cards.extend(told.cards);
        }
    }
    Ok(all)
}

/// The update for an advanced episode's earlier messages. If they are in another channel, no newer
/// message follows them, so they are redrawn instead of superseded.
pub fn outdated(game: &Game<'_>, episode: &Episode) -> Option<Update> {
    match game.distant_channel_of(episode.origin) {
        Ok(Some(_)) => redrawn(game, episode),
        _ => superseded(game, episode),
    }
}

/// Shrinks the earlier messages to one line, because a newer message has the rest.
pub fn superseded(game: &Game<'_>, episode: &Episode) -> Option<Update> {
    let card = public_card(game, episode)?;
    let line = if episode.waits() || episode.outcome.layout() == Layout::TwoCards {
        format!("#{} has moved on: see below.", episode.origin)
    } else {
        card.line
    };
    Some(Update::new(Standing::Entry(episode.origin), Card::public(line)))
}

/// Replaces the earlier messages with the current card.
pub fn redrawn(game: &Game<'_>, episode: &Episode) -> Option<Update> {
    let mut card = public_card(game, episode)?;
    card.footer.push(format!("Log #{}", episode.origin));
    Some(Update::new(Standing::Entry(episode.origin), card))
}

/// Strikes out the messages of an undone or amended entry.
pub fn struck_out(game: &Game<'_>, entry: &Entry, why: &str) -> Update {
    let is_live = |episode: Episode| episode.outcome.layout() == Layout::Live;
    let live =
        entry.parent.is_none() && Episode::of(game, entry).ok().flatten().is_some_and(is_live);
    Update { live, ..Update::strike(entry.number, entry.table_line(), why) }
}

/// A private card with every step of the ruling, and the remaining buttons.
pub fn in_full(game: &Game<'_>, episode: &Episode) -> Reply {
    let audience = game.audience();
    let mut card =
        voiced(game, episode, episode.outcome.details(episode, &audience)).private_if(true);
    let mut controls = controls(game, episode);
    controls.retain(|control| !matches!(control.press().read(), Some(PlayPress::Details(_))));
    card.controls.splice(..0, controls);
    let card = card.lines(episode.lapsed.then(|| "The decision has lapsed.".to_owned()));
    Reply::from(card).facts(episode.outcome.facts(&audience))
}

/// An episode as the GM's screen shows it, with every button.
pub fn for_the_gm(game: &Game<'_>, episode: &Episode) -> Card {
    let mut card =
        card(game, episode, &Audience::Gm).private_if(true).controls(reveal_button(game, episode));
    card.footer.push(format!("Log #{}", episode.origin));
    card
}

pub fn revealed(game: &Game<'_>, episode: &Episode) -> Reply {
    let mut card = card(game, episode, &Audience::Table);
    card.line.insert_str(0, "Revealed: ");
    Reply::from(card).facts(episode.outcome.facts(&Audience::Table)).pressed(Pressed::LosesControls)
}

/// Offered to a GM, for an episode that can be revealed.
pub fn reveal_button(game: &Game<'_>, episode: &Episode) -> Option<Control> {
    let is_offered = game.is_gm() && episode.action.visibility().can_be_revealed();
    is_offered.then(|| reveal(episode.origin))
}

fn reveal(origin: u32) -> Control {
    Control::button("Reveal", PlayPress::Reveal(origin)).irreversible().for_gm()
}

/// Offers to amend a probably mistyped target to a character with a similar name.
pub fn slip_card(episode: &Episode, slips: &[Slip]) -> Option<Card> {
    let meant = |slip: &Slip| {
        let press = PlayPress::Meant { entry: episode.origin, place: slip.place, id: slip.id };
        Control::button(&slip.name, press)
    };
    let line = format!(
        "{} has no sheet. If you meant someone who has, press their name.",
        slips.first()?.typed
    );
    Some(Card::private(line).controls(slips.iter().map(meant)))
}

fn card(game: &Game<'_>, episode: &Episode, audience: &Audience) -> Card {
    voiced(game, episode, episode.outcome.card(episode, audience)).controls(controls(game, episode))
}

/// Adds the actor's portrait and words, and the reasons for a shift.
fn voiced(game: &Game<'_>, episode: &Episode, card: Card) -> Card {
    let Occasion { say, situation } = episode.occasion.clone();
    let portrait = episode.outcome.actor().and_then(|actor| game.portrait_of(actor.id));
    card.quoting(say)
        .portrait(portrait)
        .lines(situation.map(|reasons| format!("Situation: {reasons}")))
}

/// Whether the speaker gets a private card before the table's.
fn needs_private_card(episode: &Episode) -> bool {
    // Discord shows a public command's options to everyone, which would leak an NPC's Karma.
    let npc_stakes_karma = episode.outcome.actor().is_some_and(Party::is_npc)
        && episode.answers.is_empty()
        && episode.action.clone().karma_mut().is_some_and(|karma| karma.is_some());
    episode.shown_to(&Audience::Table) < Shown::Public
        || episode.outcome.layout() == Layout::TwoCards
        || npc_stakes_karma
}

fn private_card(game: &Game<'_>, episode: &Episode) -> Card {
    let mut card = card(game, episode, &game.audience()).private_if(true);
    // The table's card follows at once, with the same buttons.
    if episode.shown_to(&Audience::Table) == Shown::Public
        && episode.outcome.layout() == Layout::TwoCards
    {
        card.controls.clear();
    }
    // With no card for the table, this is the author's only way to learn how the GM rules.
    let is_alone =
        episode.waits() && episode.shown_to(&Audience::Table) == Shown::Nothing && !game.is_gm();
    card.controls(reveal_button(game, episode))
        .controls(is_alone.then(|| Control::button("Peek", PlayPress::Peek(episode.origin))))
}

/// None for an episode of which the table is told nothing.
fn public_card(game: &Game<'_>, episode: &Episode) -> Option<Card> {
    let (origin, layout) = (episode.origin, episode.outcome.layout());
    let peek = || Control::button("Peek", PlayPress::Peek(origin));
    let card = match episode.shown_to(&Audience::Table) {
        Shown::Nothing => return None,
        Shown::Stub => stub(episode)
            .controls([peek(), reveal(origin)])
            .controls(pending::players_controls(episode)),
        Shown::Public | Shown::Whole => {
            Card { live: layout == Layout::Live, ..card(game, episode, &Audience::Table) }
                .controls((layout == Layout::TwoCards).then(peek))
        }
    };
    Some(pending::waiting(game, episode, card).standing(Standing::Entry(origin)))
}

/// The stub is the same for every kind of secret, so that it reveals nothing.
fn stub(episode: &Episode) -> Card {
    let line = match episode.answers.as_slice() {
        [] if episode.is_new || episode.follow_ups.is_empty() => {
            format!("{} makes a secret roll.", member(&episode.author))
        }
        _ => format!("The secret roll of #{} has moved on.", episode.origin),
    };
    Card::public(line).lines(pending::call_to_players(episode))
}
