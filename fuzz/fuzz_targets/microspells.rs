//! Any text, as the microspells of a spell that is then cast.
#![no_main]

use entreat_fuzz::{check, game};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let sorcerer =
        "/character create amber name:F brute:99 finesse:400 expertise:9 power-type:true";
    let mut session = game(&[sorcerer]);
    check(session.send(&format!("/spell craft name:S microspells:{text}")));
    check(session.send("/cast spell:S"));
});
