//! What the bot does when Discord, its disk or its host goes wrong.

use std::time::Duration;

use axum::http::StatusCode;
use serde_json::json;
use tokio::task::JoinSet;

use super::bot::Bot;
use super::client::Sent;
use super::stand_in::{StandIn, TOKEN, World};

const SHEET: &[u8] = b"Name: Slow\nPsyche: Good";

fn feat(bot: &Bot, user: u64) -> Sent {
    bot.discord.member(user).post("feat", &[("rank", json!("Good"))])
}

#[tokio::test]
async fn every_reply_that_was_seen_survives_a_kill_under_load() {
    let mut bot = Bot::start().await;
    for user in 1..=20 {
        bot.discord.member(user).slash("start", &[]).await;
    }
    for round in 0..4 {
        let cast = |index: u64| {
            bot.discord.member(1 + index % 20).post("cast", &[("spell", json!("Crimson Bands"))])
        };
        let casts: Vec<_> = (0..100).map(cast).collect();
        casts[round * 20].reply(0).await;
        bot.kill_and_restart().await;
    }
    let seen: Vec<_> = bot
        .discord
        .world()
        .sent
        .keys()
        .map(|token| format!("'{}'", token.replace("token-", "")))
        .collect();
    assert_eq!(
        bot.count(&format!(
            "SELECT count(*) FROM entries WHERE interaction IN ({})",
            seen.join(",")
        )) as usize,
        seen.len()
    );
    let calls = bot.count("SELECT sum(body ->> 'open') FROM documents WHERE path LIKE 'calls/%'");
    assert_eq!(calls, bot.count("SELECT count(*) FROM entries") - 20);
    assert_eq!(bot.count("SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
}

#[tokio::test]
async fn an_interaction_acts_once_however_often_it_arrives() {
    let mut bot = Bot::start().await;
    let sent = feat(&bot, 1);
    bot.discord.world().dispatch("INTERACTION_CREATE", &sent.payload);
    sent.reply(0).await;
    bot.kill_and_restart().await;
    bot.discord.world().dispatch("INTERACTION_CREATE", &sent.payload);
    feat(&bot, 1).reply(0).await;
    assert_eq!(bot.count("SELECT count(*) FROM entries"), 2);
    assert_eq!(bot.discord.world().tries[sent.token()].len(), 1);
}

#[tokio::test]
async fn it_answers_again_after_every_kind_of_drop() {
    let drops: [fn(&World); 6] = [
        |world| world.close(None),
        |world| world.close(Some(4000)),
        |world| world.close(Some(4003)),
        |world| world.close(Some(4009)),
        |world| world.frame(&json!({"op": 7})),
        |world| world.frame(&json!({"op": 9, "d": false})),
    ];
    let recoveries = drops.map(|drop| async move {
        let bot = Bot::start().await;
        feat(&bot, 1).reply(0).await;
        drop(&bot.discord.world());
        bot.discord.session_after(1).await;
        feat(&bot, 1).reply(0).await.is_private()
    });
    assert_eq!(JoinSet::from_iter(recoveries).join_all().await, [false; 6]);
}

#[tokio::test]
async fn it_reconnects_when_heartbeats_go_unanswered() {
    let discord = StandIn::start().await;
    discord.world().withholds_acks = true;
    discord.world().heartbeat_interval = Some(300);
    let bot = Bot::launch(discord, "run", TOKEN);
    bot.discord.session_after(0).await;
    bot.discord.until(|world| (world.hang_ups > 0).then_some(())).await;
    bot.discord.world().withholds_acks = false;
    bot.discord.session_after(1).await;
    assert!(!feat(&bot, 1).reply(0).await.is_private());
}

#[tokio::test]
async fn it_reshards_when_told_to() {
    let bot = Bot::start().await;
    bot.discord.world().shards = 2;
    bot.discord.world().close(Some(4011));
    bot.discord.session_after(2).await;
    let mut identifies = bot.discord.world().identifies.clone();
    identifies.sort_by_key(ToString::to_string);
    assert_eq!(json!(identifies), json!([[0, 1], [0, 2], [1, 2]]));
}

#[tokio::test]
async fn what_waiting_cannot_cure_ends_it_with_the_cause_and_without_the_token() {
    for (code, cause) in [(4004, "Reset Token"), (4014, "intents")] {
        let mut bot = Bot::start().await;
        bot.discord.world().close(Some(code));
        assert_eq!(bot.exit().await.code(), Some(1));
        assert!(bot.log().contains(cause) && !bot.log().contains(TOKEN), "{}", bot.log());
    }
    for (job, token, status, words) in [
        ("run", "wr0ng", 1, "Reset Token"),
        ("check", "wr0ng", 1, "Reset Token"),
        ("check", TOKEN, 0, "accepts"),
    ] {
        let mut bot = Bot::launch(StandIn::start().await, job, token);
        assert_eq!(bot.exit().await.code(), Some(status));
        assert!(bot.log().contains(words) && !bot.log().contains(token), "{}", bot.log());
    }
}

#[tokio::test]
async fn a_failed_reply_is_sent_again_with_the_same_dice() {
    let bot = Bot::start().await;
    bot.discord.world().failures =
        [StatusCode::INTERNAL_SERVER_ERROR, StatusCode::TOO_MANY_REQUESTS].into();
    let sent = feat(&bot, 1);
    sent.reply(0).await;
    let tries = bot.discord.world().tries[sent.token()].clone();
    assert_eq!(tries, [0; 3].map(|first| tries[first].clone()));
    assert_eq!(bot.count("SELECT count(*) FROM entries"), 1);
}

#[tokio::test]
async fn a_locked_database_is_a_private_refusal_until_it_is_free() {
    let bot = Bot::start().await;
    let locker = bot.database();
    locker.execute_batch("BEGIN IMMEDIATE").unwrap();
    let refusal = feat(&bot, 1).reply(0).await;
    assert!(refusal.is_private() && refusal.text().contains("locked"), "{refusal:?}");
    drop(locker);
    assert!(!feat(&bot, 1).reply(0).await.is_private());
}

#[tokio::test]
async fn a_flooding_member_is_told_so_while_others_are_served() {
    let bot = Bot::start().await;
    bot.discord.world().download_delay = Duration::from_secs(10);
    for _ in 0..8 {
        bot.discord.member(1).import(SHEET);
    }
    assert!(feat(&bot, 1).reply(0).await.text().contains("8 requests waiting"));
    assert!(!feat(&bot, 2).reply(0).await.is_private());
}

#[cfg(unix)]
#[tokio::test]
async fn a_slow_answer_is_deferred_in_private_and_finished_before_a_clean_stop() {
    let mut bot = Bot::start().await;
    bot.discord.world().download_delay = Duration::from_secs(3);
    let sent = bot.discord.member(1).import(SHEET);
    let deferral = sent.reply(0).await;
    assert!(deferral.kind == Some(5) && deferral.is_private());
    bot.terminate().await;
    let result = sent.reply(2).await;
    assert!(result.text().contains("Slow joins") && !result.is_private());
    assert!(bot.exit().await.success());
    assert!(!bot.log().contains("Slow") && !bot.log().contains(sent.token()));
}

#[tokio::test]
async fn an_outage_is_no_removal() {
    let bot = Bot::start().await;
    bot.discord.world().dispatch("GUILD_DELETE", &json!({"id": "5", "unavailable": true}));
    bot.discord.world().dispatch("GUILD_DELETE", &json!({"id": "6"}));
    bot.discord.until(|_| (bot.count("SELECT count(*) FROM departures") > 0).then_some(())).await;
    assert_eq!(bot.count("SELECT sum(server) = 6 FROM departures"), 1);
}
