//! Replies that Discord refuses, never answers, or will not take for a while.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::json;

use super::bot::Bot;
use super::client::{Client, Sent};
use super::stand_in::Fault;

fn feat(bot: &Bot) -> Sent {
    bot.discord.member(1).post("feat", &[("rank", json!("Good"))])
}

/// Discord's error with this code, whose messages quote the request.
fn error(code: u32) -> Fault {
    let faults = json!({"_errors": [{"code": "BASE_TYPE_MAX_LENGTH", "message": "s3cret"}]});
    let body = json!({"code": code, "message": "s3cret", "errors": {"embeds": {"0": faults}}});
    Fault::Answer((StatusCode::BAD_REQUEST, Json(body)).into_response())
}

async fn until_logged(bot: &Bot, words: &str) {
    bot.discord.until(|_| bot.log().contains(words).then_some(())).await;
}

#[tokio::test]
async fn a_refused_reply_gives_way_to_its_line_and_a_refused_line_to_a_notice() {
    let bot = Bot::start().await;
    for code in [50_035, 40_005, 200_000] {
        bot.discord.world().faults = [error(code)].into();
        let sent = feat(&bot);
        let plain = sent.reply(0).await;
        let refused = bot.discord.world().tries[sent.token()][0]["data"].clone();
        assert!(plain.text().starts_with(refused["content"].as_str().unwrap()), "{plain:?}");
        assert!(plain.data["embeds"] == json!([]) && !plain.is_private(), "{plain:?}");
    }
    bot.discord.world().faults = [error(200_000), error(200_000)].into();
    let notice = bot.discord.member(1).slash("help", &[]).await;
    assert!(notice.text().starts_with("Discord refused") && notice.is_private(), "{notice:?}");
    bot.discord.world().faults = [error(50_035)].into();
    let notice = bot.discord.member(1).slash("character import", &[]).await;
    assert!(notice.text().contains("refused to open that form"), "{notice:?}");
    let log = bot.log();
    assert!(log.contains("embeds.0: BASE_TYPE_MAX_LENGTH") && !log.contains("s3cret"), "{log}");
}

#[tokio::test]
async fn a_file_over_the_interactions_limit_is_left_out_and_the_reply_says_so() {
    let bot = Bot::start().await;
    let member =
        Client { reshape: |it| it["attachment_size_limit"] = json!(1024), ..bot.discord.member(1) };
    let reply = member.post("table", &[]).reply(1).await;
    assert!(reply.text().contains("Discord allows 1 KiB"), "{reply:?}");
    assert!(reply.data["attachments"].is_null() && reply.data["embeds"][0]["image"].is_null());
}

#[tokio::test]
async fn a_first_response_is_sent_again_while_its_first_try_hangs() {
    let bot = Bot::start().await;
    bot.discord.world().faults = [Fault::Stall].into();
    assert_eq!(feat(&bot).reply(0).await.kind, Some(4));
}

#[tokio::test]
async fn already_answered_is_a_warning_only_on_a_first_try() {
    let bot = Bot::start().await;
    bot.discord.world().failures = [StatusCode::BAD_GATEWAY].into();
    bot.discord.world().faults = [error(40_060)].into();
    // The upload shows that the bot took its deferral as accepted.
    assert!(bot.discord.member(1).post("table", &[]).reply(0).await.data["edited"].is_string());
    assert!(!bot.log().contains("another process"));
    bot.discord.world().faults = [error(40_060)].into();
    feat(&bot);
    until_logged(&bot, "another process has this token").await;
}

#[tokio::test]
async fn during_a_ban_nothing_is_sent_and_nothing_changes() {
    let ban = |seconds| {
        let page = (StatusCode::TOO_MANY_REQUESTS, [("retry-after", seconds)], "<!doctype html>");
        [Fault::Answer(page.into_response())].into()
    };
    let bot = Bot::start().await;
    bot.discord.world().faults = ban("0.1");
    feat(&bot).reply(0).await;
    bot.discord.world().faults = ban("600");
    feat(&bot);
    until_logged(&bot, "another 600 s").await;
    let unseen = feat(&bot);
    until_logged(&bot, "changed nothing").await;
    assert!(!bot.discord.world().tries.contains_key(unseen.token()));
    assert_eq!(bot.count("SELECT count(*) FROM entries"), 2);
}
