//! One spell, from a line or from a row of a table.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    rows::Row,
    tokens::{Token, rating, tokens},
};
use crate::{
    keyword::Keyword,
    name::{Name, fold},
    rules::{
        faserip::{BadRating, Rating},
        marvel::Energy,
    },
};

pub struct SpellLine {
    pub name: String,
    /// None if nothing like a rank was found.
    pub rank: Option<Result<Rating, BadRating>>,
    /// Its own tag, as against its heading.
    pub energy: Option<Energy>,
    pub being: Option<Name>,
}

/// An energy as a cell or a tag has it.
fn energy(text: &str) -> Option<Energy> {
    let key = fold(text);
    let key = key.trim_end_matches("spell").trim_end_matches("energy").trim_end_matches("magic");
    Energy::ALL
        .iter()
        .copied()
        .find(|energy| energy.word() == key || (key.len() == 1 && energy.word().starts_with(key)))
}

impl SpellLine {
    pub fn read(line: &str) -> Self {
        static TAG: LazyLock<Regex> = LazyLock::new(|| {
            let word =
                r"(personal|universal|dimensional|group|entreaty)(\s+(?:energy|spell|magic))?";
            let source = format!(
                r"(?i)[(\[]\s*(?:{word}|[pud])\s*[)\]]|(?:^|[|,(\[]|\s[-–—]\s)\s*{word}\s*(?:$|[|,:)\]]|\s[-–—]\s)"
            );
            Regex::new(&source).expect("the pattern is well formed")
        });
        // In "Entreaty: Gd" the word is the spell's name.
        let tag = TAG
            .find(line)
            .filter(|tag| tag.start() > 0 || line[tag.end()..].parse::<Rating>().is_err());
        let energy =
            tag.and_then(|tag| energy(tag.as_str().trim_matches(|c: char| !c.is_alphabetic())));
        let line = tag.map_or(line.to_owned(), |tag| {
            let in_brackets =
                tag.as_str().starts_with(['(', '[']) && tag.as_str().ends_with([')', ']']);
            [&line[..tag.start()], if in_brackets { " " } else { "|" }, &line[tag.end()..]].concat()
        });
        let line = line.trim_start_matches(['|', ' ']);
        let (name, rank) = match line.split_once([':', '|']) {
            Some((name, rest)) if rating(&tokens(rest)).is_some() => {
                (name, rating(&tokens(rest)).map(|(rank, _)| rank))
            }
            Some((name, _)) => rank_within(name).unwrap_or((name, Some(Err(BadRating::Unknown)))),
            None => rank_within(line).unwrap_or((line, None)),
        };
        let name = name.trim_end_matches(|c: char| c.is_whitespace() || "-–—([,=.".contains(c));
        Self { name: name.to_owned(), rank, energy, being: None }
    }
}

/// Splits a line that has no colon, such as `Flight - Ex`, `Armor  RM (26)` or `Luck (Good)`.
fn rank_within(line: &str) -> Option<(&str, Option<Result<Rating, BadRating>>)> {
    let tokens = tokens(line);
    let is_break = |token: &Token<'_>| token.gap.len() > 1;
    (1..tokens.len()).find_map(|at| {
        let (rank, count) = rating(&tokens[at..])?;
        // A word that follows with only a space makes it part of the name, as in "Good Fortune".
        let ends = tokens
            .get(at + count)
            .is_none_or(|next| !next.runs_on() || next.text.eq_ignore_ascii_case("rank"));
        let set_off =
            tokens[at].gap.trim().len() + 2 <= tokens[at].gap.len() && !tokens[at].runs_on();
        // In "Fear - Rx (10)" the number belongs to a misspelt rank.
        let orphan = count == 1
            && tokens[at].is_number()
            && at > 1
            && is_break(&tokens[at - 1])
            && tokens[at - 1].text.len() < 4;
        (ends || set_off).then(|| {
            (&line[..tokens[at].at], Some(if orphan { Err(BadRating::Unknown) } else { rank }))
        })
    })
}

/// Which cell of a spell table holds what.
pub struct SpellTable {
    name: usize,
    rank: Option<usize>,
    number: Option<usize>,
    energy: Option<usize>,
    being: Option<usize>,
    /// It is headed "Power", so its rows need not be magic.
    pub of_powers: bool,
}

impl SpellTable {
    pub fn headed_by(row: &Row) -> Option<Self> {
        let keys: Vec<_> = row.cells().into_iter().map(fold).collect();
        let column = |names: &[&str]| keys.iter().position(|key| names.contains(&key.as_str()));
        let name = column(&["spell", "spells", "spellname", "power", "powers", "name"])?;
        let table = Self {
            name,
            rank: column(&["rank", "spellrank", "powerrank", "rating"]),
            number: column(&["number", "ranknumber", "rank#", "value", "no", "#"])
                .filter(|&number| number > name || keys[number].len() > 2),
            energy: column(&["energy", "energytype", "type", "kind", "category"]),
            being: column(&["being", "entity", "patron"]),
            of_powers: keys[name].starts_with("power"),
        };
        table.rank.or(table.number).is_some().then_some(table)
    }

    /// None if the row's energy is something other than a magical one.
    pub fn read(&self, row: &Row) -> Option<SpellLine> {
        let cells = row.cells();
        let cell = |column: Option<usize>| {
            column.and_then(|at| cells.get(at)).copied().unwrap_or_default()
        };
        let written = format!("{} {}", cell(self.rank), cell(self.number));
        let tokens = tokens(&written);
        let rank = rating(&tokens).map_or(Err(BadRating::Unknown), |(rank, _)| rank);
        let tagged = energy(cell(self.energy));
        let line = SpellLine {
            name: cell(Some(self.name)).to_owned(),
            rank: (!tokens.is_empty()).then_some(rank),
            energy: tagged,
            being: cell(self.being).parse().ok(),
        };
        (tagged.is_some() || cell(self.energy).is_empty()).then_some(line)
    }
}
