//! `/karma pool`: the Karma that a party shares.

use serde_json::json;

use crate::base::{Name, change, limits, series};
use crate::game::{GAME, Game, Result, refuse};
use crate::marvel::campaign::view::CampaignRefusal;
use crate::marvel::campaign::{CampaignPress, Pool};
use crate::play::{CHARACTER, actor, undo_button};
use crate::ui::{Access, Args, Card, Command, Control, Field, Opt, Reply, flag, number};

const JOIN: Opt<bool> = flag("join", "Join the pool");
const LEAVE: Opt<bool> = flag("leave", "Leave the pool, with an equal share of it");
const GIVE: Opt<u32> =
    number("give", "Karma to move from the character into the pool", 1, limits::FIGURE as i64);

pub static POOL: Command = Command {
    name: "karma pool",
    about: "See the party's Karma pool, or join it, give to it or leave it",
    example: "/karma pool join:true give:40",
    access: Access::Anyone,
    options: &[JOIN.spec, LEAVE.spec, GIVE.spec, CHARACTER.spec],
    run,
};

fn run(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let (joins, leaves, gift) = (args.is(JOIN)?, args.is(LEAVE)?, args.get(GIVE)?);
    if !joins && !leaves && gift.is_none() {
        return show(game, args);
    }
    if leaves && (joins || gift.is_some()) {
        return refuse(CampaignRefusal::JoinsAndLeaves);
    }
    let (mut character, mut pool) =
        (actor(game, args)?, game.get::<Pool>(GAME, "")?.unwrap_or_default());
    let (before, mut deeds) = (character.marvel()?.karma, Vec::new());
    if joins {
        // Otherwise a new character could bring any Karma to the pool, and a locked sheet take it out.
        if game.settings().locked_sheets {
            game.require_gm("add a character to the Karma pool while sheets are locked")?;
        }
        pool.join(&character)?;
        deeds.push("joins the Karma pool".to_owned());
    }
    if let Some(gift) = gift {
        pool.give(&mut character, gift)?;
        deeds.push(format!("gives {gift} Karma to the pool"));
    }
    if leaves {
        deeds.push(format!(
            "leaves the Karma pool with a share of {}",
            pool.leave(game, &mut character)?
        ));
    }
    game.note.reason = Some("The Karma pool".to_owned());
    game.put(GAME, &pool)?;
    game.save(&character)?;
    let karma = character.marvel()?.karma;
    let card = Card::public(format!(
        "{} {}. The pool holds {}.",
        character.name,
        series(deeds, "and"),
        pool.karma
    ));
    Ok(with_facts(
        game,
        card.lines(change("Karma", before, karma)).controls(undo_button(game)),
        &pool,
        Some(karma),
    ))
}

fn show(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let pool = game.peek::<Pool>(GAME, "")?.unwrap_or_default();
    let own =
        (args.has(CHARACTER) || game.active()?.is_some()).then(|| actor(game, args)).transpose()?;
    let members = pool.members(game);
    let names = if members.is_empty() {
        "nobody yet".to_owned()
    } else {
        series(members.iter().map(|it| &it.name), "and")
    };
    let mut card = Card::private(format!("The Karma pool holds {}.", pool.karma))
        .lines([format!("Members: {names}")]);
    if let Some(own) = own.as_ref().filter(|it| !it.npc && it.sheet.marvel().is_some()) {
        let button = |label, option| {
            Control::button(label, POOL.call().with(CHARACTER, &own.name).with(option, true))
        };
        let buttons = match pool.members.contains(&own.id) {
            true => vec![
                Control::button("Give", CampaignPress::GiveToThePool(own.name.clone())),
                button("Leave", LEAVE),
            ],
            false => vec![button("Join", JOIN)],
        };
        card = card.controls(buttons.into_iter().map(Control::in_place));
    }
    Ok(with_facts(game, card, &pool, own.and_then(|it| Some(it.sheet.marvel()?.karma))))
}

fn with_facts(game: &Game<'_>, card: Card, pool: &Pool, karma: Option<u32>) -> Reply {
    let members = Vec::from_iter(pool.members(game).into_iter().map(|it| it.name));
    Reply::from(card).facts(json!({"pool": pool.karma, "members": members, "karma": karma}))
}

pub fn give_by_form(game: &mut Game<'_>, giver: Name, form: &Args<'_>) -> Result<Reply> {
    let line = POOL.call().with(CHARACTER, &giver);
    let blank = Reply::form(
        "Karma pool",
        vec![Field::line(GIVE, "Karma to give", "")],
        CampaignPress::GiveToThePool(giver),
    );
    POOL.by_form(game, line, form, blank)
}

/// Adds to a roll's reply what the pool paid for it. The draw of a secret roll would tell its result.
pub fn tell_of_a_draw(game: &Game<'_>, reply: &mut Reply) {
    if let Some((before, after)) =
        game.written::<Pool>(GAME).filter(|_| game.is_play() && !game.note.secret)
        && let Some(card) = reply.cards.first_mut()
    {
        *card = std::mem::take(card).lines(change("Karma pool", before.karma, after.karma));
    }
}
