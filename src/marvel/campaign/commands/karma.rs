//! `/karma`: awards and the ledger, and **Award Karma** after a fight.

use crate::base::{Name, count, limits, name};
use crate::game::rules::CharacterId;
use crate::game::{Document, GAME, Game, Result, refuse};
use crate::marvel::campaign::view::{CampaignRefusal, karma};
use crate::marvel::campaign::{Award, CampaignPress, Spoils};
use crate::marvel::{WHO, catalogue, named_or_players, suggestions};
use crate::play::{CHARACTER, actor, undo_button};
use crate::ui::{Access, Args, Command, Control, Field, Opt, Reply, Shape, flag, number, text};

const AMOUNT: Opt<i64> = number(
    "amount",
    "Karma for each, or with a minus to take",
    -(limits::FIGURE as i64),
    limits::FIGURE as i64,
);
const FOR: Opt<String> = text("for", "The reason; one of the book's needs no amount")
    .shaped(Shape::Suggested(suggestions::awards));
const POPULARITY: Opt<i32> = number(
    "popularity",
    "Popularity for each, or with a minus to take",
    -limits::POPULARITY as i64,
    limits::POPULARITY as i64,
);
const SPLIT: Opt<bool> = flag("split", "Share the amount out");
const AWARDING: &str = "award Karma";
const PAGE: usize = 50;

pub static AWARD: Command = Command {
    name: "karma award",
    about: "Give or take Karma or Popularity, with a reason",
    example: "/karma award amount:25 for:Saving the museum",
    access: Access::Gm(AWARDING),
    options: &[AMOUNT.spec, FOR.spec, WHO.spec, SPLIT.spec, POPULARITY.spec],
    run: award,
};

pub static LOG: Command = Command {
    name: "karma log",
    about: "List a character's gains and spending of Karma",
    example: "/karma log",
    access: Access::Anyone,
    options: &[CHARACTER.spec],
    run: |game, args| {
        let id = actor(game, args)?.id;
        ledger(game, id, None)
    },
};

fn award(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let typed = args.get(FOR)?;
    let listed = typed.as_deref().and_then(catalogue::award);
    let popularity = args.get(POPULARITY)?.unwrap_or(0);
    let amount = args.get(AMOUNT)?.or(listed.map(|listed| listed.karma)).unwrap_or(0);
    if amount == 0 && popularity == 0 {
        let near = typed.map(|typed| {
            name::nearest(&Name::clipped(&typed), catalogue::AWARDS.iter().map(|it| &it.name))
        });

        return refuse(CampaignRefusal::NoAmount { nearest: near.unwrap_or_default() });
    }
    if let Some((listed, most)) =
        listed.and_then(|it| Some((it, it.most.filter(|&most| amount > most)?)))
    {
        game.note.remarks.push(format!(
            "{}: the book gives at most {most} at once. Your figure stands.",
            listed.name
        ));
    }
    let reason = listed.map(|listed| listed.name.to_string()).or(typed);
    let to = named_or_players(game, args)?;
    give(game, &Award { to, amount, popularity, split: args.is(SPLIT)?, reason })
}

fn give(game: &mut Game<'_>, award: &Award) -> Result<Reply> {
    let awarded = award.perform(game)?;
    Ok(karma::awarded(award, &awarded, undo_button(game)))
}

/// Awards the Karma for the fight that `entry` ended, after asking for the amount in a form.
pub fn award_spoils(game: &mut Game<'_>, entry: u32, form: &Args<'_>) -> Result<Reply> {
    game.require_gm(AWARDING)?;
    let spoils = Spoils::of(game, entry)?;
    let Some(amount) = form.get(AMOUNT)? else {
        let label = format!("Karma to split among {}", count(spoils.heroes.len(), "character"));
        let title =
            if spoils.karma == 0 { "Award Karma: weak foes earn none" } else { "Award Karma" };
        let fields = vec![Field::line(AMOUNT, label, spoils.karma)];
        return Ok(Reply::form(title, fields, CampaignPress::AwardKarma(entry)));
    };
    game.remove::<Spoils>(GAME, &spoils.key())?;
    let award = Award {
        to: spoils.heroes,
        amount,
        popularity: 0,
        split: true,
        reason: Some("The fight".into()),
    };
    give(game, &award)
}

pub fn ledger(game: &mut Game<'_>, id: CharacterId, before: Option<&str>) -> Result<Reply> {
    let mut character = game.act_for(id)?;
    let held = character.marvel()?.karma;
    let mut changes = game.ledger(id, before, PAGE as u32 + 1, &game.audience())?;
    let older = (changes.len() > PAGE)
        .then(|| Control::button("Older", CampaignPress::Ledger(id, changes[PAGE - 1].key())));
    changes.truncate(PAGE);
    let mut reply = karma::ledger(&character.name, held, &changes);
    reply.cards[0].controls.extend(older);
    Ok(reply)
}
