//! The name of a character whose sheet does not label it.

use super::{rows::Row, tokens::tokens};
use crate::name::Name;

const MOST: usize = 8;
const TITLE_WORDS: &str = "sheet roster report export exported generated campaign character characters faserip marvel page";

/// The plain lines above the abilities, any of which may be the name.
#[derive(Default)]
pub struct Openers(Vec<Opener>);

struct Opener {
    name: Name,
    prominent: bool,
    starts_block: bool,
}

impl Openers {
    pub fn offer(&mut self, row: &Row, after_blank: bool) {
        let line = row.trimmed();
        if self.0.len() == MOST || line.contains([':', '|']) {
            return;
        }
        let is_title = tokens(line).iter().any(|token| {
            TITLE_WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(token.text))
                || token.whole().is_some_and(|year| year > 1900)
        });
        let starts_block = after_blank || self.0.is_empty();
        let name = line.parse().ok().filter(|_| !is_title);
        self.0.extend(name.map(|name| Opener { name, prominent: row.prominent, starts_block }));
    }

    pub fn leave_doubt(&self) -> bool {
        self.0.len() > 1
    }

    /// One that the sheet goes on to speak of, else a heading, else the first of the nearest block.
    pub fn likeliest(&self, sheet: &str) -> Option<Name> {
        let spoken_of = |opener: &&Opener| {
            let mut words = opener.name.as_str().split(' ').filter(|word| word.len() > 3);
            words.any(|word| {
                sheet.contains(&format!("{word} is ")) || sheet.contains(&format!("{word} has "))
            })
        };
        let last = |holds: fn(&&Opener) -> bool| self.0.iter().rfind(holds);
        let chosen = self
            .0
            .iter()
            .find(spoken_of)
            .or(last(|it| it.prominent))
            .or(last(|it| it.starts_block));
        chosen.map(|opener| opener.name.clone())
    }
}
