//! Checks that every command and every `Press` variant succeeds in some scenario, and so has a
//! snapshot.

use std::collections::BTreeSet;
use std::fs;

use serde::de::DeserializeOwned;

use super::{Response, Session, line};
use crate::amber::casting::SorceryPress;
use crate::amber::crafting::CraftPress;
use crate::amber::places::PlacePress;
use crate::app::help::HelpPress;
use crate::app::slash_commands;
use crate::marvel::campaign::CampaignPress;
use crate::marvel::feats::FeatPress;
use crate::marvel::fight::FightPress;
use crate::marvel::foes::FoePress;
use crate::marvel::magic::MagicPress;
use crate::marvel::uses::UsePress;
use crate::play::{PlayPress, TablePress};
use crate::store::Stored;
use crate::table::GamePress;
use crate::table::characters::CharacterPress;
use crate::table::doors::DoorPress;
use crate::ui::Wrapper;
use crate::ui::{Press, Redraw};

/// The variant names of a press, and of any press nested in it.
fn cases(press: &Press) -> Vec<String> {
    let json = press.encode().0;
    let own = json.split('"').nth(1).map(String::from);
    let within = match (press.read(), press.read()) {
        (Some(Redraw::Page { of: inner, .. }), _)
        | (_, Some(Wrapper::FromPanel { press: inner, .. } | Wrapper::On(_, inner))) => {
            cases(&inner)
        }
        _ => Vec::new(),
    };
    own.into_iter().chain(within).collect()
}

/// Reads an enum's variant names from serde's "unknown variant" error.
fn cases_of<P: DeserializeOwned>() -> Vec<String> {
    let error = serde_json::from_str::<P>(r#""?""#).err().unwrap().to_string();
    error.split('`').skip(3).step_by(2).map(String::from).collect()
}

fn every_case() -> Vec<String> {
    [
        cases_of::<CampaignPress>(),
        cases_of::<CharacterPress>(),
        cases_of::<CraftPress>(),
        cases_of::<DoorPress>(),
        cases_of::<PlacePress>(),
        cases_of::<Wrapper>(),
        cases_of::<FeatPress>(),
        cases_of::<FightPress>(),
        cases_of::<FoePress>(),
        cases_of::<GamePress>(),
        cases_of::<HelpPress>(),
        cases_of::<MagicPress>(),
        cases_of::<PlayPress>(),
        cases_of::<Redraw>(),
        cases_of::<SorceryPress>(),
        cases_of::<TablePress>(),
        cases_of::<UsePress>(),
    ]
    .concat()
}

#[test]
fn no_two_features_share_the_name_of_a_press() {
    assert_eq!(BTreeSet::from_iter(every_case()).len(), every_case().len());
}

fn play(session: &mut Session, script: &str, reached: &mut BTreeSet<String>) {
    let mut file = Vec::new();
    for text in script.lines() {
        let used = match text.split_once(' ').unwrap_or((text, "")) {
            (":press", label) => session.control(label).map(|(.., control)| cases(control.press())),
            (":fill", _) => session.form.as_ref().map(|(_, form, _)| cases(&form.press)),
            _ => line::command(text).ok().map(|(command, _)| vec![format!("/{}", command.name)]),
        };
        // A refusal counts only if it has controls, such as the next page of a menu.
        let went_through = |it: &Response| it.is_ok() || !it.buttons().is_empty();
        if let Some(response) = session.send_with_file(text, &file).filter(went_through) {
            reached.extend(used.unwrap_or_default());
            file = response.files().pop().map_or(file, |(_, bytes)| bytes);
        }
    }
}

#[test]
fn every_command_and_every_press_is_reached() {
    let mut reached = BTreeSet::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenarios")).unwrap() {
        let script = fs::read_to_string(file.unwrap().path()).unwrap();
        play(&mut Session::in_memory(Some(1)).unwrap(), &script, &mut reached);
    }

    // No line of a scenario can damage a document.
    let mut session = Session::in_memory(Some(1)).unwrap();
    session.send("/start");
    let server = session.engine.store.server("terminal");
    let damaged = Stored { version: 1, body: String::new() };
    server.rows(&server.games().unwrap()[0]).write("being/0/x", Some(&damaged)).unwrap();
    play(&mut session, "/game repair\n:press Delete", &mut reached);

    // A scenario cannot briefly make a long ledger or an earlier evening.
    let awards = "/karma award amount:1\n".repeat(51);
    play(
        &mut session,
        &format!("{awards}/karma log\n:press Older\n/recap since:9\n:press Earlier"),
        &mut reached,
    );

    // A scenario cannot attach a sheet that needs a choice.
    for (sheet, choice) in [
        ("Name,F,A,S,E,R,I,P\nMara,6,6,6,6,6,6,40\nIvo,6,6,6,6,6,6,30", "Ivo"),
        ("Name: Wren\nPsyche: Am\nPowers:\nFlight: Ex", "Make Flight a spell"),
        ("Real name: Ann Lee\nAlias: Vigil\nPsyche: Am", "Ann Lee"),
    ] {
        session.send_with_file("/character import file:sheet", sheet.as_bytes());
        play(&mut session, &format!(":press {choice}"), &mut reached);
    }

    let roster = "Name,F,A,S,E,R,I,P,Powers\nRat,6,6,6,6,6,6,6,Zest Gd\nBat,6,6,6,6,6,6,6,";
    session.send_with_file("/character import file:sheet npc:true", roster.as_bytes());
    play(&mut session, ":press Rat", &mut reached);

    let presses = every_case();
    assert!(presses.contains(&"again".to_owned()));
    let all = slash_commands().map(|command| format!("/{}", command.name)).chain(presses);
    assert_eq!(all.filter(|name| !reached.contains(name)).collect::<Vec<_>>(), [""; 0]);
}
