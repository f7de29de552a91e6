//! The limit on effects counts each maker's apart, and never ends a spell.

use entreat::Session;
use serde_json::Value;

use crate::support::{game, ok, refused, state};

fn borne(session: &mut Session, name: &str) -> Vec<Value> {
    let reply = ok(session, &format!("/drain character:{name}"));
    reply.facts()["effects"].as_array().unwrap().clone()
}

#[test]
fn a_mages_51st_effect_is_refused_unpaid_and_a_rivals_is_not() {
    let mut session = game(&["/game set spell-effects:always edition:realms"]);
    for name in ["Ogre", "Wren", "Vex"] {
        ok(&mut session, &format!("/character create marvel name:{name} psyche:Good"));
    }
    let mut hex = |caster: &str, number: u32| {
        let spell = format!("Hex {number} character:{caster}");
        let traits = "rank:Good energy:universal does:mark lasts:open resist:false roll:false";
        ok(&mut session, &format!("/spell add name:{spell} {traits}"));
        let before = state(&mut session);
        let is_cast = session.send(&format!("/cast spell:{spell} target:Ogre")).unwrap().is_ok();
        assert_eq!(is_cast, before != state(&mut session));
        is_cast
    };
    assert!(hex("Vex", 0));
    assert!((1..=50).all(|number| hex("Wren", number)));
    assert!(!hex("Wren", 51));
    assert!(hex("Vex", 52));
    ok(&mut session, "/cast spell:Hex 7 target:Ogre character:Wren");
    ok(&mut session, "/effect add name:Wet target:Ogre");
    let effects = borne(&mut session, "Ogre");
    assert_eq!((effects.len(), &effects[0]), (53, &Value::from("Hex 0")));
}

#[test]
fn a_sorcerers_51st_spell_leaves_a_rivals_ward_alone() {
    let sorcerer = |name| {
        format!(
            "/character create amber name:{name} brute:99 finesse:99 expertise:99 endurance:ranked"
        )
    };
    let mut session = game(&[&sorcerer("Brand"), &sorcerer("Fiona")]);
    let craft = "microspells:protection 1 duration:week nature:true-power";
    ok(&mut session, &format!("/spell craft name:Ward {craft} character:Brand"));
    ok(&mut session, "/cast spell:Ward target:Brand character:Brand secret:true");
    for number in 1..=51 {
        ok(&mut session, &format!("/spell craft name:Veil {number} {craft}"));
        if number <= 50 {
            ok(&mut session, &format!("/cast spell:Veil {number} target:Brand"));
        }
    }
    let refusal = refused(&mut session, "/cast spell:Veil 51 target:Brand");
    assert!(refusal.contains("up to 50 effects on Brand"), "{refusal}");
    ok(&mut session, "/effect end name:Ward");
}
