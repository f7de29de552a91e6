//! Any text, as lines typed into the terminal.
#![no_main]

use entreat_fuzz::{check, game};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut session = game(&["/start"]);
    for line in text.lines() {
        session.completions(line);
        check(session.send(line));
    }
});
