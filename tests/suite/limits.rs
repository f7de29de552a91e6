//! Each stated limit holds at its edge, and whatever it allows can be shown.

use crate::support::{game, ok, refused};

#[test]
fn every_spell_of_a_full_sheet_can_be_reached() {
    let mut session = game(&["/character create marvel name:Ilsabet psyche:Amazing"]);
    let name = |number: usize| format!("{number:03}{}", "*".repeat(77));
    for number in 0..200 {
        ok(&mut session, &format!("/spell add name:{} rank:Good energy:personal", name(number)));
    }
    assert!(refused(&mut session, "/spell add name:Bands rank:Good").contains("200"));
    let mut page = ok(&mut session, "/character show");
    let mut text = page.text();
    while page.buttons().contains(&"Next") {
        page = ok(&mut session, ":press Next");
        text += &page.text();
    }
    assert!((0..200).all(|number| text.contains(&name(number))));
}

#[test]
fn a_game_holds_five_hundred_characters_and_a_long_report_is_attached() {
    let mut session = game(&[]);
    for band in 0..25 {
        ok(
            &mut session,
            &format!("/character create marvel name:Band {band} x psyche:Good npc:true count:20"),
        );
        for number in 1..=10 {
            ok(&mut session, &format!("/adjust health:-5 character:Band {band} x {number}"));
        }
    }
    assert!(refused(&mut session, "/start").contains("500"));
    let report = ok(&mut session, "/time day").files().remove(0).1;
    assert_eq!(String::from_utf8(report).unwrap().matches("Health 19 → 24").count(), 250);
}

#[test]
fn input_past_a_limit_is_refused_with_the_limit() {
    let mut session = game(&["/start", "/time advance days:36525"]);
    let targets: Vec<_> = (0..11).map(|number| format!("Thug {number}")).collect();
    for (line, limit) in [
        (format!("/character create marvel psyche:Good name:{}", "x".repeat(81)), "80"),
        (format!("/feat rank:Good label:{}", "x".repeat(301)), "300"),
        (format!("/cast spell:Blast target:{}", targets.join(",")), "10"),
        ("/time advance days:36526".to_owned(), "100 years"),
    ] {
        assert!(refused(&mut session, &line).contains(limit), "{line}");
    }
    for number in 1..100 {
        ok(&mut session, &format!("/game create name:Game {number}"));
    }
    assert!(refused(&mut session, "/game create name:One more").contains("100"));
}
