//! How the bot gets its connection back, and registers its commands.

use std::time::Duration;

use axum::http::StatusCode;
use serde_json::json;

use super::bot::Bot;
use super::stand_in::{StandIn, TOKEN};

#[tokio::test]
async fn a_handshake_that_stalls_is_given_up() {
    let bot = Bot::start().await;
    bot.discord.world().stalls_a_handshake = true;
    bot.discord.world().close(Some(4000));
    bot.discord.session_after(1).await;
    bot.plays().await;
}

#[tokio::test]
async fn resumes_that_are_never_answered_end_in_a_new_session() {
    let bot = Bot::start().await;
    bot.discord.world().ignores_resumes = true;
    bot.discord.world().close(Some(4000));
    bot.discord.session_after(1).await;
    assert_eq!(bot.discord.world().identifies.len(), 2);
    bot.plays().await;
}

#[tokio::test]
async fn sockets_that_close_at_once_are_reopened_after_a_pause_at_the_address_for_resumes() {
    let bot = Bot::start().await;
    bot.discord.world().hangs_up = true;
    bot.discord.world().close(Some(4000));
    tokio::time::sleep(Duration::from_secs(2)).await;
    bot.discord.world().hangs_up = false;
    bot.discord.session_after(1).await;
    let paths = bot.discord.world().paths.clone();
    assert!(paths.len() < 10 && paths[..2] == ["/gateway", "/resume"], "{paths:?}");
    bot.plays().await;
}

#[tokio::test]
async fn a_ready_that_is_15_seconds_late_is_waited_for_with_heartbeats() {
    let discord = StandIn::start().await;
    discord.world().withholds_ready = true;
    discord.world().heartbeat_interval = Some(5_000);
    let bot = Bot::launch(discord, "run", TOKEN);
    bot.discord.until(|world| (world.heartbeats >= 3).then_some(())).await;
    bot.discord.world().send_ready(&bot.discord.origin);
    bot.plays().await;
    assert_eq!(bot.discord.world().paths, ["/gateway"]);
}

#[tokio::test]
async fn a_running_bot_identifies_at_the_last_address_while_the_edge_blocks_the_api() {
    let bot = Bot::start().await;
    bot.discord.world().blocks_advice = true;
    bot.discord.world().close(Some(4009));
    bot.discord.session_after(1).await;
    bot.plays().await;
    assert!(bot.log().contains("using the last one"), "{}", bot.log());
}

#[cfg(unix)]
#[tokio::test]
async fn a_stop_closes_the_socket_with_code_1000() {
    let mut bot = Bot::start().await;
    bot.plays().await;
    bot.terminate().await;
    assert!(bot.exit().await.success());
    assert_eq!(bot.discord.until(|world| world.close_codes.first().copied()).await, 1000);
    assert_eq!(bot.discord.world().paths, ["/gateway"]);
}

#[tokio::test]
async fn it_serves_while_registration_fails_and_then_registers_beside_an_entry_point() {
    let discord = StandIn::start().await;
    let entry_point = json!({"id": "5", "type": 4, "name": "launch", "handler": 2});
    discord.world().commands = vec![entry_point.clone(), json!({"type": 1, "name": "retired"})];
    discord.world().registration_fault = Some(StatusCode::BAD_REQUEST);
    let bot = Bot::launch(discord, "run", TOKEN);
    bot.discord.session_after(0).await;
    bot.plays().await;
    bot.discord.until(|_| bot.log().contains("Not today").then_some(())).await;

    bot.discord.world().registration_fault = None;
    let registered =
        bot.discord.until(|world| Some(world.commands.clone()).filter(|all| all.len() > 2));
    let mut commands = registered.await;
    assert_eq!(commands.pop(), Some(entry_point));
    assert!(commands.iter().all(|command| command["integration_types"] == json!([0])));
    let agent = bot.discord.world().user_agent.clone();
    let version = concat!(", ", env!("CARGO_PKG_VERSION"), ")");
    assert!(agent.starts_with("DiscordBot (https://") && agent.ends_with(version), "{agent}");
}
