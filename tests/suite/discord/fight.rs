//! A fight is played by its buttons, and its newest card stays true. The stand-in has no route
//! that needs a permission.

use serde_json::{Value, json};

use super::bot::Bot;
use super::client::{Client, Reply};
use super::stand_in::World;

const HEROES: [&str; 4] = ["Ash", "Brick", "Cinder", "Dart"];
const GM: u64 = 99;

/// Four players and five foes.
async fn fight() -> Bot {
    let bot = Bot::start().await;
    let gm = bot.discord.manager();
    let sheet = |name| vec![("name", json!(name)), ("psyche", json!("Good"))];
    for (place, name) in HEROES.into_iter().enumerate() {
        player(&bot, place).slash("character create marvel", &sheet(name)).await;
    }
    let gang = [("npc", json!(true)), ("count", json!(5)), ("health", json!(500))];
    gm.slash("character create marvel", &[sheet("Thug"), gang.to_vec()].concat()).await;
    // A lucky stun would change the other players' open panels, which then refuse a press.
    let armour = [("name", "Body Armor"), ("rank", "Amazing"), ("character", "Thug 1")];
    gm.slash("power add", &armour.map(|(option, value)| (option, json!(value)))).await;
    gm.slash("game set", &[("gm", json!(GM.to_string()))]).await;
    gm.slash("fight start", &[("foes", json!("Thug"))]).await;
    bot
}

fn player(bot: &Bot, place: usize) -> Client {
    bot.discord.member(place as u64 + 1)
}

fn standing(world: &World) -> impl Iterator<Item = Reply> {
    let left = world.channel.iter().filter(|(id, _)| !world.deleted.contains(id));
    left.map(|(id, data)| Reply { kind: None, data: data.clone(), message: json!({"id": id}) })
}

/// Waits until the newest card has its buttons and all these words.
async fn card(bot: &Bot, words: &[&str]) -> Reply {
    let is_true = |card: &Reply| {
        card.button("Act").is_some() && words.iter().all(|word| card.text().contains(word))
    };
    let newest = |world: &World| standing(world).filter(|it| it.text().contains("Heroes (")).last();
    bot.discord.until(|world| newest(world).filter(is_true)).await
}

fn delete(bot: &Bot, card: &Reply) {
    bot.discord.world().deleted.push(card.message["id"].as_str().unwrap().to_owned());
}

/// How many messages have mentioned this member.
fn pings(world: &World, member: u64) -> usize {
    let mentions = |(_, message): &&(String, Value)| {
        let users = message["allowed_mentions"]["users"].as_array();
        users.is_some_and(|users| users.contains(&json!(member.to_string())))
    };
    world.channel.iter().filter(mentions).count()
}

#[tokio::test]
async fn five_rounds_keep_a_true_card_whatever_befalls_it_and_call_each_turn_once() {
    let mut bot = fight().await;
    let gm = bot.discord.manager();
    for round in 1..=5 {
        let title = format!("Round {round}:");
        let mut shown = card(&bot, &[&title]).await;
        let foes_are_first = shown.text().contains("the foes are up");
        if foes_are_first {
            gm.press(&shown, "Pass");
            shown = card(&bot, &[&title, "the heroes are up"]).await;
        }
        let mut panels = Vec::new();
        for place in 0..HEROES.len() {
            panels.push(player(&bot, place).press(&shown, "Act").reply(0).await);
        }
        // A mention that is still on its way would be lost with the process or the token.
        bot.discord.until(|world| (pings(world, 1) >= round).then_some(())).await;
        match round {
            2 => bot.kill_and_restart().await,
            3 => {
                let mut world = bot.discord.world();
                world.aged = world.sent.keys().cloned().collect();
            }
            4 => delete(&bot, &shown),
            _ => {}
        }
        // All four act at once. One of them uses the card, and the rest their panels.
        player(&bot, 0).press(&shown, "Pass");
        player(&bot, 1).press(&panels[1], "Go");
        player(&bot, 2).press(&panels[2], "Pass");
        player(&bot, 3).press(&panels[3], "Pass");
        shown = card(&bot, &[&title, "✓ Ash", "✓ Brick", "✓ Cinder", "✓ Dart"]).await;
        if shown.text().contains("the foes are up") {
            gm.press(&shown, "Pass");
        }
        shown = card(&bot, &[&title, "everyone has acted"]).await;
        assert_eq!([1, 2, 3, 4].map(|member| pings(&bot.discord.world(), member)), [round; 4]);
        gm.press(&shown, "Next round");
        gm.press(&shown, "Next round");
    }
    card(&bot, &["Round 6:"]).await;
    assert!(pings(&bot.discord.world(), GM) <= 5 * 2 + 1);
}

#[tokio::test]
async fn a_press_on_a_card_that_has_just_been_deleted_brings_a_new_one() {
    let bot = fight().await;
    let shown = card(&bot, &["Round 1:"]).await;
    delete(&bot, &shown);
    player(&bot, 0).press(&shown, "Pass");
    let shown = card(&bot, &["✓ Ash"]).await;
    assert!(standing(&bot.discord.world()).any(|it| it.text().contains("Ash passes")));
    delete(&bot, &shown);
    bot.discord.manager().press(&shown, "Next round");
    card(&bot, &["Round 2:"]).await;
}

#[tokio::test]
async fn four_answers_to_a_call_at_one_moment_all_stand_on_its_card() {
    let bot = fight().await;
    bot.discord.manager().slash("call", &[("ability", json!("intuition"))]).await;
    let calls = |world: &World| {
        Vec::from_iter(
            standing(world)
                .filter(|it| it.text().contains("Ash:") && it.text().contains("Intuition")),
        )
    };
    let call = bot.discord.until(|world| calls(world).pop()).await;
    for place in 0..HEROES.len() {
        player(&bot, place).press(&call, "Roll");
    }
    let done = bot
        .discord
        .until(|world| calls(world).pop().filter(|it| it.text().contains("of 4 succeed")))
        .await;
    assert!(HEROES.iter().all(|name| done.text().contains(name)) && done.button("Roll").is_none());
    assert_eq!(calls(&bot.discord.world()).len(), 1);
}
