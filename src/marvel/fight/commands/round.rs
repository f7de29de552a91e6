//! `/fight next`, `end` and `show`, and the card's buttons for them.

use super::card;
use crate::base::text::words::count;
use crate::game::{Audience, Game, Result, refuse};
use crate::marvel::campaign::view::karma;
use crate::marvel::campaign::{CampaignPress, Spoils};
use crate::marvel::fight::view::{self, FightRefusal};
use crate::marvel::fight::{FightPress, RoundEnded, muster, next_round, overdue};
use crate::marvel::foes::{FoePress, extras};
use crate::marvel::rules::fight::Round;
use crate::play::view::episode;
use crate::play::view::traits::agree;
use crate::play::{Pending, undo_button};
use crate::ui::{Access, Command, Control, Pressed, Reply};

pub static NEXT: Command = Command {
    name: "fight next",
    about: "Start the next round",
    example: "/fight next",
    access: Access::Gm("start the next round"),
    options: &[],
    run: |game, _| next(game),
};

pub static END: Command = Command {
    name: "fight end",
    about: "End the fight",
    example: "/fight end",
    access: Access::Gm(ENDING),
    options: &[],
    run: |game, _| end(game),
};

pub static SHOW: Command = Command {
    name: "fight show",
    about: "Post the fight's card again; a GM gets a private look at every figure",
    example: "/fight show",
    access: Access::Anyone,
    options: &[],
    run: |game, _| {
        let lineup = card::lineup(game)?;
        if !game.is_gm() {
            return card::posted_as(game, &lineup, Reply::default());
        }
        let figures = view::card::for_the_gm(&lineup, &overdue::questions(game, lineup.round)?);
        let card =
            figures.controls([Control::button("Post", FightPress::Post).next_step().in_place()]);
        Ok(Reply::from(card).facts(view::facts::fight(&lineup, &Audience::Gm)))
    },
};

const ENDING: &str = "end a fight";

/// The fight that a button was drawn for. Refused if that fight is over.
fn fight_of_button(game: &mut Game<'_>, began: u32) -> Result<Round> {
    let fight = game.fight()?.filter(|fight| fight.began == began);
    Ok(fight.ok_or(FightRefusal::FightIsOver)?)
}

/// Refuses a button of an earlier round's card.
pub fn check_card(game: &mut Game<'_>, began: u32, round: u32) -> Result<()> {
    match fight_of_button(game, began)?.number {
        now if now == round => Ok(()),
        now => refuse(FightRefusal::CardOfAnotherRound { round, now }),
    }
}

pub fn next_pressed(game: &mut Game<'_>, began: u32, round: u32) -> Result<Reply> {
    game.require_gm("start the next round")?;
    check_card(game, began, round)?;
    Ok(next(game)?.pressed(Pressed::LosesControls))
}

pub fn next(game: &mut Game<'_>) -> Result<Reply> {
    let ended = next_round::next_round(game, &[])?;
    tell(game, &ended)
}

pub fn tell(game: &mut Game<'_>, ended: &RoundEnded) -> Result<Reply> {
    let (news, unseen) = view::round::news(ended);
    let mut reply = episode::insets(game, ended.answered.iter().chain(&ended.casts))?;
    if news.is_none() && !reply.cards.is_empty() {
        reply.logged = Some(format!("Round {} ends.", ended.round));
    }
    reply.cards.splice(..0, news);
    let mut reply = card::posted_as(game, &ended.lineup, reply)?.and(unseen);
    reply.facts["casts"] =
        ended.casts.iter().map(|cast| cast.outcome.facts(&game.audience())).collect();
    Ok(reply)
}

pub fn end_pressed(game: &mut Game<'_>, began: u32) -> Result<Reply> {
    game.require_gm(ENDING)?;
    fight_of_button(game, began)?;
    Ok(end(game)?.pressed(Pressed::IsUpdated))
}

fn end(game: &mut Game<'_>) -> Result<Reply> {
    let (lineup, account) = muster::end(game)?;
    let award = Spoils::keep(game, &account)?.then(|| {
        Control::button("Award Karma", CampaignPress::AwardKarma(game.next_number())).for_gm()
    });
    let gone = extras::dismiss(game)?;
    let keep = (!gone.is_empty())
        .then(|| Control::button("Keep", FoePress::KeepExtras(game.next_number())).for_gm());
    let going = keep.as_ref().map(|_| {
        format!(
            "{} {} the game, unless the GM presses Keep.",
            count(gone.len(), "extra"),
            agree("leave[s|]", gone.len() > 1)
        )
    });
    let mut left = Vec::new();
    for fighter in lineup.known_to(&Audience::Table) {
        left.extend(game.peek_character(fighter.character.id)?);
    }
    let waiting = Pending::known_to(game, &game.viewer_for(Audience::Table)?)?
        .iter()
        .filter(|it| it.action.is_public())
        .count();
    Ok(Reply::from(
        karma::account(&account)
            .lines(karma::loose_ends(&left, waiting).chain(going))
            .controls(award)
            .controls(keep)
            .controls(undo_button(game).map(Control::for_gm)),
    )
    .and(karma::deaths(&account)))
}
