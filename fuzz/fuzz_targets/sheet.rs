//! Any bytes, as an attached sheet.
#![no_main]

use entreat_fuzz::{check, game};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(game(&[]).send_with_file("/character import file:sheet", bytes));
});
