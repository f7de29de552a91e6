//! Awards of Karma, the ledger, and the account of a fight.

use serde_json::{Value, json};

use crate::base::text::words::{change, listed};
use crate::base::{Name, bold, code, count, few, prose, series, signed, wrapped};
use crate::game::{Audience, Character};
use crate::marvel::campaign::{Award, Awarded, KarmaChange};
use crate::marvel::rules::fight::{Account, FightRecord};
use crate::ui::{Card, Control, Reply};

/// Awards to NPCs go on a private card.
pub fn awarded(award: &Award, awarded: &[Awarded], undo: Option<Control>) -> Reply {
    let card = |npcs: bool| {
        let own: Vec<_> = awarded.iter().filter(|it| it.to.is_npc() == npcs).collect();
        let names = few(&Vec::from_iter(own.iter().map(|it| &it.to.name)));
        let each = |change: i64| match (change < 0, own.len()) {
            (false, 1) => "gains",
            (false, _) => "each gain",
            (true, 1) => "loses",
            (true, _) => "each lose",
        };
        let first = own.first()?.change;
        let amount = if own.iter().all(|it| it.change == first) {
            first.abs().to_string()
        } else {
            format!("up to {}", award.each().abs())
        };
        let gains = [
            (award.amount != 0 || award.popularity == 0)
                .then(|| format!("{} {amount} Karma", each(award.each()))),
            (award.popularity != 0).then(|| {
                format!("{} {} Popularity", each(award.popularity.into()), award.popularity.abs())
            }),
        ];
        let reason = award
            .reason
            .as_ref()
            .map(|reason| format!(": {}", reason.trim_end_matches('.')))
            .unwrap_or_default();
        let balance = |it: &&Awarded| {
            let karma = change("Karma", i64::from(it.karma) - it.change, it.karma.into());
            listed(
                &it.to.name,
                karma
                    .into_iter()
                    .chain(change("Popularity", it.popularity.0, it.popularity.1))
                    .collect(),
            )
        };
        let card = Card::public(format!(
            "{names} {}{reason}.",
            series(gains.into_iter().flatten(), "and")
        ))
        .lines(own.iter().filter_map(balance));
        Some(card.private_if(npcs).controls(undo.clone()))
    };
    let facts = awarded
        .iter()
        .map(|it| json!({"name": it.to.name, "change": it.change, "karma": it.karma, "popularity": it.popularity.1}));
    Reply::default()
        .and(card(true))
        .and(card(false))
        .facts(json!({"awards": facts.collect::<Value>()}))
}

pub fn ledger(name: &Name, karma: u32, changes: &[KarmaChange]) -> Reply {
    let line = |it: &KarmaChange| {
        let entry = if it.entry > 0 { format!(" (#{})", it.entry) } else { String::new() };
        format!(
            "{} → {}: {}{entry}",
            bold(signed(it.change)),
            it.held,
            it.reason.as_deref().unwrap_or_default()
        )
    };
    let none = changes.is_empty().then(|| "None has been gained or spent yet.".to_owned());
    let card = Card::private(format!("{name} has {karma} Karma."))
        .lines(changes.iter().map(line).chain(none));
    Reply::from(card)
        .facts(json!({"changes": changes.iter().map(|it| it.change).collect::<Value>()}))
}

/// How long the fight took, who fell, and its hardest blow, as far as the table may know.
pub fn account(account: &Account) -> Card {
    let known: Vec<_> = account.records.iter().filter(|it| it.is_met).collect();
    let names = |picks: fn(&FightRecord) -> bool| {
        Vec::from_iter(known.iter().filter(|it| picks(it)).map(|it| &it.name))
    };
    let (fallen, overcome) = (names(|it| it.fell), names(|it| it.overcome && !it.fell));
    let were = if overcome.len() == 1 { "was overcome" } else { "were overcome" };
    let ends = [(&fallen, "fell"), (&overcome, were), (&names(|it| it.died), "died")];
    let ends = ends.iter().filter(|(who, _)| !who.is_empty());
    let ends: String = ends.map(|(who, end)| format!(" {} {end}.", few(who))).collect();
    let ends = if ends.is_empty() { " Nobody fell." } else { &ends };
    // The first line gives only a count for a long list, so the names follow in a section.
    let crowds = [&fallen, &overcome].into_iter().filter(|who| few(who) != series(*who, "and"));
    let in_full = crowds.flat_map(|who| wrapped(who));
    let blows = known.iter().rev().filter_map(|victim| Some((victim.hardest?, victim)));
    let hardest = blows.max_by_key(|((damage, _), _)| *damage).map(|((damage, by), victim)| {
        let whose = known.iter().find(|it| it.id == by).map(|it| format!("{}'s, ", it.name));
        let figure = (!victim.npc).then(|| format!(", for {damage}"));
        format!(
            "The hardest blow was {}on {}{}.",
            whose.unwrap_or_default(),
            victim.name,
            figure.unwrap_or_default()
        )
    });
    Card::public(format!("The fight ends after {}.{ends}", count(account.rounds, "round")))
        .section("Beaten", in_full)
        .lines(hardest)
}

/// Lines for what outlasts a fight: its members' effects, and the number of waiting decisions.
pub fn loose_ends(members: &[Character], waiting: usize) -> impl Iterator<Item = String> + use<> {
    let borne = members.iter().flat_map(|bearer| {
        let seen = Audience::Table.effects_on(bearer).into_iter().filter(|it| !it.does.is_mortal());
        seen.map(|effect| format!("{} on {}", effect.name, bearer.name))
    });
    let borne: Vec<_> = borne.collect();
    let borne = (!borne.is_empty()).then(|| format!("Still in effect: {}.", few(&borne)));
    let waits = (waiting > 0).then(|| {
        format!("{} still to settle: see {}.", count(waiting, "roll"), code("/log waiting:true"))
    });
    borne.into_iter().chain(waits)
}

pub fn deaths(account: &Account) -> Option<Card> {
    let dead: Vec<_> = account.records.iter().filter(|it| it.died).map(|it| &it.name).collect();
    let rule =
        prose("By the book a killer loses all Karma. That is yours to rule, with `/karma award`.");
    (!dead.is_empty()).then(|| Card::private(format!("{} died. {rule}", few(&dead))))
}
