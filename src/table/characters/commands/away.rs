//! `/character away`: a game by post goes on without a player.

use serde_json::json;

use crate::game::{Character, Game, Result, refuse};
use crate::play::view::episode;
use crate::play::{CHARACTER, Pending, actor};
use crate::table::TableRefusal;
use crate::ui::{Access, Args, Card, Command, Opt, Reply, flag};

pub const AWAY: Opt<bool> = flag("away", "False to come back; true unless set");

pub static AWAY_COMMAND: Command = Command {
    name: "character away",
    about: "Mark a character as away, so that nothing waits for its player",
    example: "/character away",
    access: Access::Anyone,
    options: &[AWAY.spec, CHARACTER.spec],
    run,
};

fn run(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let (character, away) = (actor(game, args)?, args.get(AWAY)?.unwrap_or(true));
    let (id, name) = (character.id, character.name.clone());
    if character.npc {
        return refuse(TableRefusal::NpcIsNeverAway { name });
    }
    let facts = json!({"away": away});
    if character.away == away {
        return Ok(Reply::from(Card::private(format!(
            "{name} is {} away.",
            if away { "already" } else { "not" }
        )))
        .facts(facts));
    }
    game.note.is_quota_exempt = true;
    game.put(id, &Character { away, ..character })?;
    let rolled = Pending::answer_all(game, |_, _, question| {
        let is_owed = away && question.put_to.as_ref().is_some_and(|party| party.id == id);
        question.topic.choices().first().copied().filter(|_| is_owed)
    })?;
    let mut reply = episode::insets(game, &rolled)?;
    let line = if away {
        format!("{name} is away, so play goes on without waiting.")
    } else {
        format!("{name} is back.")
    };
    reply.cards.insert(0, Card::public(line));
    Ok(reply.facts(facts))
}
