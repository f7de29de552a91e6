//! Recognises text that is no Marvel sheet, so that its refusal can name the cause.

use std::sync::LazyLock;

use regex::Regex;

use super::rows::pattern;

const MOST_LINK_BYTES: usize = 2 << 10;
/// A sheet's attributes come within this much of its start.
const TOP_BYTES: usize = 16 << 10;

pub fn check(text: &str) -> Result<(), &'static str> {
    static LINK: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)\A(?:[^\n]{0,80}\s){0,2}[<(]?(?:https?://|www\.)\S+\z"));
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\0\u{feff}".contains(c));
    if text.contains('\0') || text.starts_with(r"{\rtf") {
        Err(
            "it is not plain text. Save a picture, PDF, document or workbook as text or CSV, or leave out the file and paste the words",
        )
    } else if text.len() < MOST_LINK_BYTES && LINK.is_match(text) {
        Err(
            "it is a link, and Entreat opens none. Download the sheet as CSV or text and attach that, or paste its words",
        )
    } else {
        Ok(())
    }
}

/// Whether a sheet has Amber's attributes, and not Marvel's.
pub fn is_of_amber(text: &str) -> bool {
    static WARFARE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?im)(?:^|[,;|\t\r{\d])[^\w\n]*(?:warfare|brute psyche)(?-u:\b)")
    });
    static AGILITY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?im-u)\b(?:agility|agi|agl|faserip|a[,;|\t ]+s[,;|\t ]+e)\b|(?:^|\r)[ *|]*a[):\t ]+(?:\d|[a-z]+\s*[\d(]|[a-z]+\s*$)",
        )
    });
    let top = &text[..text.floor_char_boundary(TOP_BYTES)];
    check(text).is_ok() && WARFARE.is_match(top) && !AGILITY.is_match(top)
}
