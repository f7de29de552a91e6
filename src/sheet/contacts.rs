//! Contacts, as a list on one line or as one to a row.

use super::{draft::Draft, rows::Row, spell_line::pieces, tokens::tokens};
use crate::{keyword::Keyword, name::fold, rules::marvel::Disposition};

/// Words that say a listed being is no friend, without saying what it is.
const ILL_WILL: &str = "enemy enemies foe foes rival nemesis hates hated hunts former formerly estranged betrayed angry";

pub fn read_list(draft: &mut Draft, text: &str) {
    // One cell that holds a list is the whole list, and any other is a remark.
    let listed = text.split('|').find(|cell| cell.contains([',', ';']));
    pieces(listed.unwrap_or(text)).iter().for_each(|piece| read_one(draft, piece));
}

/// The part of a row before any remark or second name.
pub fn first_name(line: &str) -> &str {
    let end =
        line.find([',', ';', ':', '|', '(', '–', '—']).into_iter().chain(line.find(" - ")).min();
    &line[..end.unwrap_or(line.len())]
}

pub fn read_row(draft: &mut Draft, row: &Row) {
    let line = row.trimmed();
    let name = first_name(line);
    let is_list =
        line[name.len()..].starts_with([',', ';']) || (!row.bulleted && name.contains(" and "));
    if is_list {
        read_list(draft, line);
    } else if !matches!(fold(name).as_str(), "name" | "being") {
        read_one(draft, line);
    }
}

fn read_one(draft: &mut Draft, text: &str) {
    let name = first_name(text);
    let stance =
        tokens(&text[name.len()..]).iter().find_map(|word| Disposition::from_word(word.text));
    let is_ill = |word: &str| ILL_WILL.split(' ').any(|ill| ill.eq_ignore_ascii_case(word));
    if stance.is_none() && tokens(text).iter().any(|word| is_ill(word.text)) {
        draft.unread(text, "it sounds like no friend, so the GM sets it with /contact");
    } else if !matches!(fold(name).as_str(), "" | "none" | "na" | "-") {
        draft.contact(name.trim().trim_end_matches('.'), stance);
    }
}
