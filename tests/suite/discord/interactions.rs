//! Interactions that are old, oddly shaped, slow to answer, or from a server with no bot user.

use std::time::Duration;

use serde_json::{Value, json};

use super::bot::Bot;
use super::client::Client;
use super::stand_in::{DEAD, StandIn, TOKEN};

const DAY: u32 = 24 * 60 * 60;

#[tokio::test]
async fn a_dead_interaction_changes_nothing_and_a_live_one_acts_whatever_the_hosts_clock_says() {
    for skew in [-30_000, 0, 30_000] {
        let discord = StandIn::start().await;
        discord.world().skew = skew;
        let bot = Bot::launch(discord, "run", TOKEN);
        bot.discord.session_after(0).await;
        let reshape = |it: &mut Value| it["token"] = json!(DEAD);
        Client { age: 5_000, reshape, ..bot.discord.member(1) }.post("start", &[]);
        bot.discord.until(|_| bot.log().contains("changed nothing").then_some(())).await;
        assert_eq!(bot.count("SELECT count(*) FROM entries"), 0);
        bot.plays().await;

        // Discord has the last word on one that only looks dead.
        let late = Client { age: 5_000, ..bot.discord.member(2) }.post("start", &[]);
        assert!(late.reply(2).await.text().contains("joins"));
    }
}

#[tokio::test]
async fn every_documented_shape_is_served() {
    fn remove(object: &mut Value, key: &str) {
        object.as_object_mut().unwrap().remove(key).unwrap();
    }
    let shapes: [fn(&mut Value); 6] = [
        |it| remove(&mut it["data"]["options"][0], "options"),
        |it| remove(it, "channel_id"),
        |it| remove(it, "channel"),
        |it| it["member"]["joined_at"] = Value::Null,
        |it| it["entitlements"] = json!([{"type": 99, "ends_at": null}]),
        |it| it["member"]["permissions"] = json!((1_u128 << 70).to_string()),
    ];
    let bot = Bot::start().await;
    let gm = bot.discord.manager();
    gm.slash("game create", &[("name", json!("Monday"))]).await;
    gm.slash("game create", &[("name", json!("Tuesday"))]).await;
    for reshape in shapes {
        let reply = Client { reshape, ..gm.clone() }.slash("game show", &[]).await;
        assert!(reply.text().contains("plays Tuesday"), "{reply:?}");
    }
}

#[tokio::test]
async fn what_is_unreadable_is_warned_of_without_its_token_or_its_text() {
    let bot = Bot::start().await;
    let send =
        |reshape: fn(&mut Value)| Client { reshape, ..bot.discord.member(1) }.post("start", &[]);
    send(|it| it["member"] = json!("s3cret"));
    let sent = send(|it| it["data"]["options"] = json!("s3cret"));
    assert!(sent.reply(0).await.text().contains("cannot read"));
    let log = bot.log();
    assert_eq!(log.matches("unreadable").count(), 2);
    assert!(!log.contains("s3cret") && !log.contains("token-"), "{log}");
    bot.plays().await;
}

#[tokio::test]
async fn a_file_is_uploaded_after_a_deferral() {
    let bot = Bot::start().await;
    bot.plays().await;
    for command in ["table", "character export", "game export"] {
        let sent = Client { user: 1, ..bot.discord.manager() }.post(command, &[]);
        let deferral = sent.reply(0).await;
        assert!(deferral.kind == Some(5) && deferral.is_private(), "{deferral:?}");
        assert!(sent.reply(1).await.data["attachments"][0]["filename"].is_string());
    }
}

#[tokio::test]
async fn a_gm_role_that_cannot_be_pinged_is_said_to_be_so() {
    let bot = Bot::start().await;
    let warns = async |reshape: fn(&mut Value)| {
        let gm = Client { reshape, ..bot.discord.manager() };
        gm.slash("game set", &[("gm-role", json!("8"))]).await.text().contains("cannot be pinged")
    };
    fn role(it: &mut Value, mentionable: bool, permissions: u64) {
        it["data"]["resolved"] = json!({"roles": {"8": {"mentionable": mentionable}}});
        it["app_permissions"] = json!(permissions.to_string());
    }
    assert!(warns(|it| role(it, false, 0)).await);
    assert!(!warns(|it| role(it, true, 0)).await);
    assert!(!warns(|it| role(it, false, 1 << 17)).await);
}

#[tokio::test]
async fn a_server_with_no_bot_user_is_kept_while_it_plays_and_erased_once_it_stops() {
    let mut bot = Bot::start().await;
    let (playing, idle) =
        (bot.discord.member(1), Client { server: Some(2), ..bot.discord.member(2) });
    playing.slash("start", &[]).await;
    idle.slash("start", &[]).await;
    let until = async |bot: &Bot, sql: &str| {
        bot.discord.until(|_| (bot.count(sql) == 1).then_some(())).await;
    };
    bot.kill_and_restart().await;
    until(&bot, "SELECT count(*) = 2 FROM departures").await;
    for _ in 0..2 {
        let database = bot.database();
        database.busy_timeout(Duration::from_secs(30)).unwrap();
        database.execute("UPDATE departures SET at = at - ?", [20 * DAY]).unwrap();
        playing.suggestions("cast", &[("spell", json!(""))]).await;
        until(&bot, "SELECT at > unixepoch() FROM departures WHERE server = '1'").await;
        bot.kill_and_restart().await;
    }
    until(&bot, "SELECT count(*) = 0 FROM games WHERE server = '2'").await;
    assert!(playing.slash("drain", &[]).await.text().contains("Thessaly"));
}

#[tokio::test]
async fn a_file_is_decoded_by_the_members_locale() {
    let bot = Bot::start().await;
    let western = bot.discord.member(1).import(b"Name,H\xe9l\xe8ne\r\nPsyche,Good");
    assert!(western.reply(0).await.text().contains("Hélène"));
    let polish = Client { reshape: |it| it["locale"] = json!("pl"), ..bot.discord.member(2) };
    let reply = polish.import(b"Name,Micha\xb3\r\nPsyche,Good").reply(0).await;
    assert!(reply.text().contains("Michał"), "{reply:?}");
}

#[tokio::test]
async fn a_right_to_left_name_is_isolated_from_what_follows_it() {
    let bot = Bot::start().await;
    let reply = bot.discord.member(1).import("Name: שמשון\nPsyche: Good".as_bytes()).reply(0).await;
    assert!(reply.text().contains("\u{2068}שמשון\u{2069} joins"), "{reply:?}");
}

#[tokio::test]
async fn a_form_sent_with_a_blank_is_answered_with_a_button_that_opens_it_again() {
    let bot = Bot::start().await;
    let member = bot.discord.member(1);
    member.slash("start", &[("system", json!("amber"))]).await;
    let (many, lynchpins) = (json!("Many"), json!("a, b, c, d, e, f"));
    let design =
        [("name", many.clone()), ("microspells", json!("utility")), ("lynchpin-names", lynchpins)];
    member.slash("spell craft", &design).await;
    member.slash("cast", &[("spell", many.clone()), ("hang", json!(true))]).await;
    let mut form = member.slash("cast", &[("spell", many)]).await;
    for blank in [" ", ",,"] {
        let again = member.submit(&form, blank).reply(0).await;
        assert!(again.kind == Some(4) && again.is_private(), "{again:?}");
        form = member.press(&again, "Open the form").reply(0).await;
    }
    let released = member.submit(&form, "1, 2, 3, 4, 5, 6").reply(0).await;
    assert!(released.text().contains("releases Many"), "{released:?}");
}
