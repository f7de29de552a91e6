//! Ordinary play in Discord.

use std::collections::BTreeMap;

use serde_json::json;

use super::bot::Bot;
use super::client::Client;
use crate::support::fixture;

#[tokio::test]
async fn a_decision_outlives_a_kill_and_only_one_press_settles_it() {
    let mut bot = Bot::start().await;
    let (ana, gm) = (bot.discord.member(1), bot.discord.manager());
    assert!(bot.log().contains("client_id=900&scope=bot+applications.commands&permissions=0"));
    ana.slash("start", &[]).await;
    let stance = [("being", json!("cyttorak")), ("disposition", json!("unfriendly"))];
    assert!(ana.slash("contact", &stance).await.is_private());
    assert!(!gm.slash("contact", &stance).await.is_private());
    let waiting = loop {
        let cast = ana.slash("cast", &[("spell", json!("Crimson Bands"))]).await;
        if cast.button("Neutral").is_some() {
            break cast;
        }
    };
    let offer = ana.slash("cast", &[("spell", json!("Concealment"))]).await;
    bot.kill_and_restart().await;

    assert!(ana.press(&waiting, "Neutral").reply(0).await.is_private());
    let (first, second) = (gm.press(&waiting, "Neutral"), gm.press(&waiting, "Hostile"));
    assert_eq!(first.reply(0).await.data["components"], json!([]));
    assert_eq!(first.reply(1).await.pings(), json!(["1"]));
    assert!(second.reply(0).await.text().contains("already settled"));
    assert!(ana.press(&offer, "Illusion").reply(0).await.text().contains("casts Illusion"));
    assert!(ana.slash("drain", &[]).await.text().contains("Concealment: Illusion"));
}

#[tokio::test]
async fn an_embed_takes_the_colour_that_its_words_name() {
    let bot = Bot::start().await;
    let mut colours = BTreeMap::new();
    while colours.len() < 4 {
        let reply = bot.discord.member(1).slash("feat", &[("rank", json!("Shift X"))]).await;
        let word = reply.data["content"]
            .as_str()
            .unwrap()
            .split([':', '.'])
            .nth(1)
            .unwrap()
            .trim()
            .to_owned();
        colours.insert(word, reply.data["embeds"][0]["color"].clone());
    }
    assert_eq!(
        json!(colours),
        json!({"White": 0xF5F5F5, "Green": 0x2ECC71, "Yellow": 0xF1C40F, "Red": 0xE74C3C})
    );
    assert_eq!(
        bot.discord.member(1).post("table", &[]).reply(1).await.data["embeds"][0]["color"],
        0x8E6FD8
    );
}

#[tokio::test]
async fn users_text_shows_as_typed_and_pings_nobody() {
    let bot = Bot::start().await;
    let ana = bot.discord.member(1);
    for (command, options, shown) in [
        (
            "feat",
            vec![("rank", json!("Good")), ("label", json!("@everyone **hi**"))],
            r"@everyone \*\*hi\*\*",
        ),
        (
            "character create marvel",
            vec![("name", json!("<@&1>")), ("psyche", json!("Good"))],
            r"\<@&1>",
        ),
        ("drain", vec![], r"\<@&1>"),
        ("cast", vec![("spell", json!("@here"))], "@here"),
    ] {
        let reply = ana.slash(command, &options).await;
        assert!(reply.text().contains(shown) && reply.pings() == json!([]), "{reply:?}");
    }
}

#[tokio::test]
async fn a_thread_follows_its_parent_and_no_server_sees_another() {
    let bot = Bot::start().await;
    let ana = bot.discord.manager();
    ana.slash("game create", &[("name", json!("Tuesday"))]).await;
    let start = ana.slash("start", &[]).await;
    let sees_her = async |client: Client| {
        client.slash("character list", &[]).await.text().contains("Thessaly")
    };
    assert!(
        sees_her(Client {
            channel: json!({"id": "11", "type": 11, "parent_id": "10"}),
            ..ana.clone()
        })
        .await
    );
    assert!(
        !sees_her(Client {
            channel: json!({"id": "12", "type": 0, "parent_id": "10"}),
            ..ana.clone()
        })
        .await
    );
    let abroad = Client { server: Some(2), ..ana.clone() };
    assert!(abroad.press(&start, "Crimson Bands").reply(0).await.is_private());
    assert!(!sees_her(abroad).await);
    assert!(Client { server: None, ..ana }.slash("drain", &[]).await.text().contains("servers"));
}

#[tokio::test]
async fn suggestions_are_filtered_before_they_are_cut_and_keep_secrets() {
    let bot = Bot::start().await;
    let (ana, gm) = (bot.discord.member(1), bot.discord.manager());
    assert_eq!(ana.suggestions("spell add", &[("name", json!(""))]).await.len(), 25);
    assert!(
        ana.suggestions("spell add", &[("name", json!("vap"))])
            .await
            .contains(&"Vapors-Sleep".to_owned())
    );
    gm.slash("contact", &[("being", json!("Zhered")), ("disposition", json!("hostile"))]).await;
    assert_eq!(ana.suggestions("entreat", &[("being", json!(""))]).await[0], "Zhered");
    ana.slash("start", &[]).await;
    ana.slash("cast", &[("spell", json!("shield"))]).await;
    assert_eq!(ana.suggestions("cast", &[("spell", json!(""))]).await[0], "Shield-Individual");

    gm.slash(
        "character create marvel",
        &[("name", json!("Mordo")), ("psyche", json!("Am")), ("npc", json!(true))],
    )
    .await;
    let secret = [
        ("spell", json!("Blast")),
        ("character", json!("Thessaly")),
        ("target", json!("Spy")),
        ("secret", json!(true)),
    ];
    gm.slash("cast", &secret).await;
    let targets = [("target", json!("Thug, "))];
    assert_eq!(ana.suggestions("cast", &targets).await, ["Thug, Thessaly"]);
    assert_eq!(
        gm.suggestions("cast", &targets).await,
        ["Thug, Spy", "Thug, Thessaly", "Thug, Mordo"]
    );
}

#[tokio::test]
async fn a_sheet_is_pasted_or_attached_and_one_too_large_is_never_fetched() {
    let bot = Bot::start().await;
    let sheet = std::fs::read_to_string(fixture("sheets/forum.txt")).unwrap();
    let (ana, bob) = (bot.discord.member(1), Client { server: Some(2), ..bot.discord.member(2) });
    let form = ana.slash("character import", &[]).await;
    ana.submit(&form, &sheet).reply(0).await;
    bob.import(sheet.as_bytes()).reply(0).await;
    for client in [&ana, &bob] {
        let cast = client.slash("cast", &[("spell", json!("Vapors"))]).await;
        assert!(
            client.press(&cast, "Details").reply(0).await.text().contains("Valtorr is Friendly")
        );
    }
    assert!(bob.import(&vec![b'x'; 3 << 20]).reply(0).await.text().contains("2 MiB"));
    assert_eq!(bot.discord.world().downloads, 1);
}

#[tokio::test]
async fn the_longest_names_and_lists_stay_within_discords_limits() {
    let bot = Bot::start().await;
    let gm = bot.discord.manager();
    let name = |number: usize| json!(format!("{number:02}{}", "*".repeat(78)));
    gm.slash("character create marvel", &[("name", name(0)), ("psyche", json!("Good"))]).await;
    for number in 0..40 {
        gm.slash("contact", &[("being", name(number)), ("disposition", json!("friendly"))]).await;
    }
    let (mut page, mut text) = (gm.slash("contact", &[]).await, String::new());
    while page.button("Next").is_some() {
        text += &page.text();
        page = gm.press(&page, "Next").reply(0).await;
        assert_eq!(page.kind, Some(7));
    }
    assert_eq!((text + &page.text()).matches("Friendly").count(), 40);
    let targets: Vec<_> = (0..10).map(|number| name(number).as_str().unwrap().to_owned()).collect();
    let cast = [
        ("spell", name(1)),
        ("rank", json!("Am")),
        ("energy", json!("universal")),
        ("target", json!(targets.join(","))),
    ];
    assert_eq!(gm.slash("cast", &cast).await.text().matches("has no sheet").count(), 9);
}
