//! Abilities, Health and Karma: beside their labels, or in columns under them.

use super::{
    draft::Draft,
    rows::Row,
    tokens::{Token, rating, second_rank, tokens},
};
use crate::{
    keyword::Keyword,
    limits,
    rules::faserip::{Ability, BadRating, Rating},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stat {
    Ability(Ability),
    Health,
    Karma,
    /// Resources or Popularity, which magic has no use for.
    Unused,
}

fn label(word: &str) -> Option<Stat> {
    Some(match word.to_lowercase().as_str() {
        "f" | "fgt" | "fight" | "fighting" => Stat::Ability(Ability::Fighting),
        "a" | "agi" | "agl" | "agility" => Stat::Ability(Ability::Agility),
        "s" | "str" | "strength" => Stat::Ability(Ability::Strength),
        "e" | "end" | "endurance" => Stat::Ability(Ability::Endurance),
        "r" | "rea" | "rsn" | "reason" => Stat::Ability(Ability::Reason),
        "i" | "int" | "intuition" => Stat::Ability(Ability::Intuition),
        "p" | "psy" | "psyche" => Stat::Ability(Ability::Psyche),
        "h" | "hp" | "health" => Stat::Health,
        "k" | "karma" => Stat::Karma,
        "res" | "resources" | "pop" | "popularity" => Stat::Unused,
        _ => return None,
    })
}

fn set(draft: &mut Draft, line: &str, stat: Stat, value: Result<Rating, BadRating>) {
    let differs = match (stat, value) {
        (Stat::Unused, _) => false,
        (_, Err(bad)) => return draft.unread(line, &bad.to_string()),
        (Stat::Ability(ability), Ok(rating)) => {
            *draft.abilities[ability as usize].get_or_insert(rating) != rating
        }
        (Stat::Health, Ok(figure)) => {
            *draft.health.get_or_insert(figure.amount()) != figure.amount()
        }
        (Stat::Karma, Ok(figure)) => *draft.karma.get_or_insert(figure.amount()) != figure.amount(),
    };
    if differs {
        draft.unread(line, "an earlier line gave another figure, which stands");
    }
}

/// The value that follows a label, and how many tokens it takes.
fn value(stat: Stat, after: &[Token<'_>]) -> Option<(Result<Rating, BadRating>, usize)> {
    if !matches!(stat, Stat::Health | Stat::Karma) {
        return rating(after);
    }
    // Health may be written as present/full.
    let count = 1 + usize::from(
        after.get(1).is_some_and(|full| full.gap.trim() == "/" && full.is_number()),
    );
    let figure = after
        .get(if stat == Stat::Health { count - 1 } else { 0 })
        .filter(|token| token.is_number())?;
    let figure =
        figure.whole().filter(|&figure| figure <= limits::FIGURE && !after[0].gap.ends_with(" -"));
    Some((figure.map_or(Err(BadRating::Unknown), |figure| figure.to_string().parse()), count))
}

/// Reads a line that starts with a label, such as `F Gd A Ex` or `Health: 66`, if it is one.
pub fn read_labelled(draft: &mut Draft, line: &str) -> bool {
    let tokens = tokens(line);
    let Some(first) = tokens.first() else { return false };
    if first.text.eq_ignore_ascii_case("faserip") && tokens.len() > 7 {
        let stats: Vec<_> = Ability::ALL.iter().map(|&ability| Stat::Ability(ability)).collect();
        return read_in_order(draft, line, &stats, &tokens[1..]);
    }
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let is_first = at == 0;
        at += 1;
        let Some(stat) = label(token.text) else { if is_first { return false } else { continue } };
        // As in "F (Fighting)".
        at += usize::from(tokens.get(at).is_some_and(|next| label(next.text) == Some(stat)));
        let after = &tokens[at..];
        let ends_at = |count: usize| {
            after.get(count).is_none_or(|next| !next.runs_on() || label(next.text).is_some())
        };
        let marked = after.first().is_none_or(|next| next.gap.contains([':', ')', '|', '=']));
        match value(stat, after) {
            // "A good memory" and "I am" are prose.
            Some((value, count)) if marked || ends_at(count) || token.text.len() > 3 => {
                set(
                    draft,
                    line,
                    stat,
                    if second_rank(&after[count..]) { Err(BadRating::Twice) } else { value },
                );
                at += count;
            }
            _ if stat == Stat::Unused => {}
            _ if after.is_empty() && !is_first && token.text.len() == 1 => {}
            _ if marked
                || (ends_at(1) && after[0].text.len() <= 3)
                || (!is_first && token.text.len() == 1 && ends_at(1)) =>
            {
                set(draft, line, stat, Err(BadRating::Unknown));
            }
            _ if is_first => return false,
            _ => {}
        }
    }
    true
}

fn read_in_order(draft: &mut Draft, line: &str, stats: &[Stat], mut tokens: &[Token<'_>]) -> bool {
    let mut values = Vec::new();
    for &stat in stats {
        let Some((value, count)) = value(stat, tokens) else { return false };
        values.push((stat, value));
        tokens = &tokens[count..];
    }
    values.into_iter().for_each(|(stat, value)| set(draft, line, stat, value));
    true
}

/// A row of labels, and the rows of values that have been met under it.
pub struct Columns {
    labels: Vec<String>,
    values: Vec<String>,
    in_cells: bool,
}

impl Columns {
    pub fn headed_by(row: &Row) -> Option<Self> {
        let in_cells = row.text.contains('|');
        let labels = if in_cells { row.cells() } else { row.text.split_whitespace().collect() };
        let abilities =
            labels.iter().filter(|word| matches!(label(word), Some(Stat::Ability(_)))).count();
        let has_values = labels.iter().any(|word| word.parse::<Rating>().is_ok());
        let labels = labels.into_iter().map(String::from).collect();
        (abilities >= 4 && !has_values).then_some(Self { labels, values: Vec::new(), in_cells })
    }

    /// Takes a row of values. Ranks may have their numbers in a second row.
    pub fn take(&mut self, draft: &mut Draft, row: &Row) -> bool {
        let cells = if self.in_cells {
            row.cells().into_iter().map(String::from).collect()
        } else {
            self.split(row)
        };
        let is_rated = |(name, cell): (&String, &String)| {
            label(name).is_some() && rating(&tokens(cell)).is_some()
        };
        if self.labels.iter().zip(&cells).filter(|&pair| is_rated(pair)).count() < 4 {
            return false;
        }
        if self.values.is_empty() {
            self.values = cells;
            return true;
        }
        let is_number = |cell: &str| cell.chars().all(|c| c.is_ascii_digit() || "() ".contains(c));
        let completes =
            self.labels.iter().zip(self.values.iter().zip(&cells)).all(|(name, (above, below))| {
                !matches!(label(name), Some(Stat::Ability(_)))
                    || is_number(above) != is_number(below)
            });
        if completes {
            self.values
                .iter_mut()
                .zip(cells)
                .for_each(|(above, below)| *above = format!("{above} {below}"));
        } else if self.in_cells && cells.iter().all(|cell| label(cell).is_none()) {
            draft.unread(row.trimmed(), "a sheet holds one character, and an earlier row was read");
        } else {
            return false;
        }
        true
    }

    /// A row that only spaces divide, as one piece of text for each rating.
    fn split(&self, row: &Row) -> Vec<String> {
        let tokens = tokens(&row.text);
        let (mut rest, mut cells) = (tokens.as_slice(), Vec::new());
        for name in &self.labels {
            let count = label(name)
                .and_then(|stat| value(stat, rest))
                .map_or(1, |(_, count)| count)
                .min(rest.len());
            cells.push(rest[..count].iter().map(|token| token.text).collect::<Vec<_>>().join(" "));
            rest = &rest[count..];
        }
        cells
    }

    /// Gives back each cell that is no stat, as a line under its label.
    pub fn finish(self, draft: &mut Draft) -> Vec<String> {
        let mut others = Vec::new();
        for (name, cell) in self.labels.iter().zip(&self.values) {
            match label(name) {
                _ if cell.trim().is_empty() => {}
                Some(stat) => {
                    let value = value(stat, &tokens(cell))
                        .map_or(Err(BadRating::Unknown), |(value, _)| value);
                    set(draft, &format!("{name}: {cell}"), stat, value);
                }
                None => others.push(format!("{name}: {cell}")),
            }
        }
        others
    }
}
