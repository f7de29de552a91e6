//! One spell, from a line or from a row of a table.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    rows::Row,
    tokens::{Token, rating, second_rank, tokens},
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
    /// What follows the rank.
    pub rest: String,
}

/// An energy as a cell or a tag has it.
fn energy(text: &str) -> Option<Energy> {
    let key = fold(text);
    let key = key.trim_end_matches("spell").trim_end_matches("energy").trim_end_matches("magic");
    Energy::ALL.iter().copied().find(|energy| {
        energy.word() == key
            || (!key.is_empty() && key.len() != 2 && energy.word().starts_with(key))
    })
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
        let tokens = tokens(line);
        let colon = line.find([':', '|']);
        let after_colon = colon.and_then(|colon| tokens.iter().position(|token| token.at > colon));
        let within = rank_within(&tokens[..after_colon.unwrap_or(tokens.len())]);
        // In "Hail - Good, Range: Poor" the colon belongs to a remark.
        let in_remark = within.zip(colon).is_some_and(|(at, colon)| {
            !tokens[at].runs_on() && line[tokens[at].at..colon].contains([',', ';'])
        });
        let starts = after_colon.filter(|&at| !in_remark && rating(&tokens[at..]).is_some());
        let found = starts.or(within);
        let (name, rank, rest) = match found.and_then(|at| Some((at, rating(&tokens[at..])?))) {
            Some((at, (rank, count))) => {
                let last = &tokens[at + count - 1];
                let rank = match rank {
                    _ if second_rank(&tokens[at + count..]) => Err(BadRating::Twice),
                    _ if starts.is_none() && is_orphan(&tokens[..at + count]) && count == 1 => {
                        Err(BadRating::Unknown)
                    }
                    rank => rank,
                };
                let name_ends = colon.unwrap_or(line.len()).min(tokens[at].at);
                (&line[..name_ends], Some(rank), &line[last.at + last.text.len()..])
            }
            None => {
                (&line[..colon.unwrap_or(line.len())], colon.map(|_| Err(BadRating::Unknown)), "")
            }
        };
        let name = name.trim_end_matches(|c: char| c.is_whitespace() || "-–—([,=.".contains(c));
        Self { name: name.to_owned(), rank, energy, being: None, rest: rest.to_owned() }
    }
}

/// Where the rank starts in a line with no colon, such as `Flight - Ex` or `Luck (Good)`.
fn rank_within(tokens: &[Token<'_>]) -> Option<usize> {
    (1..tokens.len()).find(|&at| {
        let Some((_, count)) = rating(&tokens[at..]) else { return false };
        // A word that follows with only a space makes it part of the name, as in "Good Fortune".
        let is_filler =
            |next: &Token<'_>| ["rank", "and"].contains(&next.text.to_lowercase().as_str());
        let ends = tokens.get(at + count).is_none_or(|next| !next.runs_on() || is_filler(next));
        ends || (tokens[at].gap.trim().len() + 2 <= tokens[at].gap.len() && !tokens[at].runs_on())
    })
}

/// In "Fear - Rx (10)" the number belongs to a misspelt rank.
fn is_orphan(tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [_, .., word, number] if number.is_number() && word.gap.len() > 1 && word.text.len() < 4)
}

/// A list in pieces. Nothing within brackets divides it.
pub fn pieces(text: &str) -> Vec<String> {
    let mut depth = 0_u32;
    let divides = |c: char| {
        depth = (depth + u32::from(c == '(')).saturating_sub(u32::from(c == ')'));
        depth == 0 && ",;|&".contains(c)
    };
    let text = text.replace(" and ", ", ").replace(" AND ", ", ").replace(" / ", ", ");
    text.split(divides).map(str::trim).filter(|piece| !piece.is_empty()).map(String::from).collect()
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
            rest: String::new(),
        };
        (tagged.is_some() || cell(self.energy).is_empty()).then_some(line)
    }
}
