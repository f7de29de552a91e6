//! A stat block or a spreadsheet, read row by row under its headings.

use super::{
    Reading,
    draft::Draft,
    rows::{Row, rows},
    spell_line::{SpellLine, SpellTable},
    stats::{self, Columns},
    tokens::tokens,
};
use crate::{
    catalogue,
    keyword::Keyword,
    name::{Name, fold},
    rules::marvel::{Disposition, Energy},
};

/// Anything longer is prose, or a sheet that has lost its line breaks.
const LONGEST_LINE: usize = 2_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    /// No heading applies.
    #[default]
    Open,
    Spells(Option<Energy>),
    /// Only those tagged with an energy are surely spells.
    Powers,
    Contacts,
    /// Talents, equipment, history and the like.
    Mundane,
}

#[derive(Default)]
struct Reader {
    draft: Draft,
    section: Section,
    columns: Option<Columns>,
    table: Option<SpellTable>,
    /// The plain lines above the abilities, any of which may be the name.
    openers: Vec<Opener>,
    after_blank: bool,
    /// Whether the contacts so far were bulleted, if there were any.
    contacts_bulleted: Option<bool>,
}

struct Opener {
    name: Name,
    prominent: bool,
    starts_block: bool,
}

pub fn read(text: &str) -> Result<Reading, String> {
    let mut reader = Reader::default();
    for row in rows(text) {
        if !row.is_blank() {
            reader.row(&row)?;
            reader.draft.check_size()?;
        }
        reader.after_blank = row.is_blank();
    }
    let Reader { mut draft, columns, openers, .. } = reader;
    if let Some(columns) = columns {
        columns.finish(&mut draft);
    }
    if draft.name.is_none() {
        draft.name = likeliest_name(&openers, text);
        if let Some(name) = draft.name.clone().filter(|_| openers.len() > 1) {
            draft.note(format!(
                "The name was taken to be {name}. If that is wrong, /character edit marvel renames."
            ));
        }
    }
    draft.finish()
}

/// One that the sheet goes on to use, or else one set off as a heading, or else the nearest block's first.
fn likeliest_name(openers: &[Opener], text: &str) -> Option<Name> {
    let recurs = |opener: &&Opener| {
        let mut words = opener.name.as_str().split(' ').filter(|word| word.len() > 3);
        words.any(|word| {
            text.contains(&format!("{word} is ")) || text.contains(&format!("{word} has "))
        })
    };
    let chosen =
        openers.iter().find(recurs).or_else(|| openers.iter().rfind(|opener| opener.prominent));
    chosen
        .or_else(|| openers.iter().rfind(|opener| opener.starts_block))
        .or(openers.first())
        .map(|opener| opener.name.clone())
}

fn heading(label: &str) -> Option<Section> {
    const FILLER: [&str; 12] = [
        "known",
        "and",
        "of",
        "the",
        "list",
        "energy",
        "energies",
        "other",
        "special",
        "primary",
        "secondary",
        "s",
    ];
    const MUNDANE: [&str; 22] = [
        "talents",
        "talent",
        "skills",
        "equipment",
        "gear",
        "items",
        "weapons",
        "possessions",
        "background",
        "history",
        "notes",
        "personality",
        "appearance",
        "description",
        "weakness",
        "weaknesses",
        "limitations",
        "origin",
        "biography",
        "enemies",
        "stunts",
        "quote",
    ];
    let words: Vec<_> = tokens(label)
        .iter()
        .filter(|token| !token.is_number())
        .map(|token| token.text.to_lowercase())
        .collect();
    let mut found = Vec::new();
    for word in words.iter().filter(|word| !FILLER.contains(&word.as_str())) {
        found.push(match word.as_str() {
            "entreaties" => Section::Spells(Some(Energy::Entreaty)),
            "spell" | "spells" | "magic" | "magical" | "magics" | "mystic" | "sorcery"
            | "spellbook" => Section::Spells(None),
            "power" | "powers" => Section::Powers,
            "contact" | "contacts" | "allies" | "patrons" => Section::Contacts,
            "abilities" | "attributes" | "statistics" | "stats" => Section::Open,
            word if MUNDANE.contains(&word) => Section::Mundane,
            word => Section::Spells(Some(Energy::from_word(word)?)),
        });
    }
    // "Personal History" is no energy, and "Personal Powers" is one.
    let weight = |section: &Section| match section {
        Section::Open => 0,
        Section::Powers => 1,
        Section::Spells(None) => 2,
        Section::Spells(Some(_)) => 3,
        Section::Contacts => 4,
        Section::Mundane => 5,
    };
    found.into_iter().max_by_key(weight)
}

impl Reader {
    fn row(&mut self, row: &Row) -> Result<(), String> {
        let line = row.trimmed();
        check_line_breaks(line)?;
        if line.len() > LONGEST_LINE {
            if self.section != Section::Mundane {
                self.draft.unread(line, "it is too long for one line");
            }
            return Ok(());
        }
        if let Some(mut columns) = self.columns.take() {
            if columns.take(row) {
                self.columns = Some(columns);
                return Ok(());
            }
            columns.finish(&mut self.draft);
        }
        let (label, rest) = line.split_once([':', '|']).unwrap_or((line, ""));
        let rest = rest.trim_matches(|c: char| c.is_whitespace() || ":|".contains(c));
        if let Some(columns) = Columns::headed_by(row) {
            (self.columns, self.section) = (Some(columns), Section::Open);
        } else if let Some(table) = SpellTable::headed_by(row)
            .filter(|_| self.section != Section::Mundane || fold(label) != "name")
        {
            if !matches!(self.section, Section::Spells(_)) {
                self.section =
                    if table.of_powers { Section::Powers } else { Section::Spells(None) };
            }
            self.table = Some(table);
        } else if !(self.is_table_row(row)
            || self.field(label, rest)
            || self.stats(line)
            || self.heading(row, label, rest))
        {
            self.entry(row, line);
        }
        Ok(())
    }

    /// Takes a row of the spell table that has both a rank and an energy, whatever comes first in it.
    fn is_table_row(&mut self, row: &Row) -> bool {
        let spell = self.table.as_ref().and_then(|table| table.read(row));
        let whole = spell.filter(|spell| spell.energy.is_some() && spell.rank.is_some());
        whole.map(|spell| self.spell(row.trimmed(), spell)).is_some()
    }

    fn stats(&mut self, line: &str) -> bool {
        let complete = self.draft.abilities.iter().all(Option::is_some)
            && self.draft.health.and(self.draft.karma).is_some();
        !(complete && self.section == Section::Mundane)
            && stats::read_labelled(&mut self.draft, line)
    }

    fn field(&mut self, label: &str, rest: &str) -> bool {
        let (value, more) = rest.split_once('|').unwrap_or((rest, ""));
        let field = match fold(label).as_str() {
            "name" | "hero" | "heroname" | "character" | "charactername" | "codename" => {
                &mut self.draft.name
            }
            "school" | "schoolofmagic" | "magicschool" => &mut self.draft.school,
            "realname" | "identity" | "player" | "age" | "height" | "weight" | "initiative"
            | "ability" | "attribute" | "sep" => return true,
            _ => return false,
        };
        match value.parse() {
            Ok(value) => *field = field.take().or(Some(value)),
            Err(bad) if !value.is_empty() => self.draft.unread(value, &bad.to_string()),
            Err(_) => {}
        }
        // A spreadsheet may have another pair of cells alongside.
        let more = more.trim_matches(['|', ' ']);
        if let Some((label, rest)) = more.split_once([':', '|'])
            && !self.field(label, rest)
        {
            stats::read_labelled(&mut self.draft, more);
        }
        true
    }

    fn heading(&mut self, row: &Row, label: &str, rest: &str) -> bool {
        let Some(section) = heading(label) else { return false };
        let in_spells = matches!(self.section, Section::Spells(_));
        let only_a_rank = rest.parse::<crate::rules::faserip::Rating>().is_ok();
        if in_spells && (only_a_rank || (row.bulleted && section == Section::Mundane)) {
            // A spell called Entreaty, or a remark under a spell.
            return !only_a_rank;
        }
        // "Group: The Defenders" is a team.
        if section == Section::Spells(Some(Energy::Group))
            && !in_spells
            && !rest.is_empty()
            && SpellLine::read(rest).rank.is_none()
        {
            return true;
        }
        let before = std::mem::replace(&mut self.section, section);
        (self.table, self.contacts_bulleted) = (None, None);
        match section {
            _ if rest.is_empty() => {}
            Section::Contacts => self.contact_list(rest),
            Section::Spells(_) | Section::Powers => self.spell_list(rest),
            Section::Mundane if in_spells => {
                self.section = if self.after_blank { Section::Mundane } else { before }
            }
            Section::Open => _ = stats::read_labelled(&mut self.draft, rest),
            Section::Mundane => {}
        }
        true
    }

    /// What follows a heading on its own line: spells, or a remark that may name the school.
    fn spell_list(&mut self, text: &str) {
        let lower = text.to_lowercase();
        let names_it = |school: &&catalogue::School| {
            let name = school.name.as_str().to_lowercase();
            lower.contains(&format!("{name} school"))
                || lower.contains(&format!("school of {name}"))
        };
        if let Some(school) = catalogue::SCHOOLS.iter().find(names_it) {
            self.draft.school.get_or_insert(school.name.clone());
            return;
        }
        let mut held = String::new();
        for piece in text.split([',', ';']) {
            held = if held.is_empty() { piece.to_owned() } else { format!("{held},{piece}") };
            let spell = SpellLine::read(held.trim());
            // A piece with no rank is the start of a name, if the catalogue has such a name.
            let starts_a_name = || {
                catalogue::SPELLS.iter().any(|listed| {
                    listed
                        .name
                        .key()
                        .strip_prefix(&fold(&held))
                        .is_some_and(|more| !more.is_empty())
                })
            };
            if spell.rank.is_some() || !starts_a_name() {
                self.spell(&std::mem::take(&mut held), spell);
            }
        }
        if !held.trim().is_empty() {
            self.draft.unread(&held, "it has no rank");
        }
    }

    fn entry(&mut self, row: &Row, line: &str) {
        let tabled = self.table.as_ref().filter(|_| row.text.contains('|'));
        let Some(spell) =
            tabled.map_or_else(|| Some(SpellLine::read(line)), |table| table.read(row))
        else {
            return self.draft.unread(line, "its energy is not personal, universal or dimensional");
        };
        let has_abilities = self.draft.abilities.iter().any(Option::is_some);
        match self.section {
            _ if spell.energy.is_some() && spell.rank.is_some() => self.spell(line, spell),
            Section::Contacts => self.contact_row(row, line),
            Section::Open if !has_abilities && !matches!(spell.rank, Some(Ok(_))) => {
                self.opener(row, line)
            }
            Section::Open if !has_abilities && !line.contains([':', '|']) => self.opener(row, line),
            _ if line.ends_with(':')
                && !row.bulleted
                && catalogue::energy_of(&Name::clipped(&spell.name)).is_none() =>
            {
                if matches!(self.section, Section::Spells(_)) {
                    self.draft.unread(line, "it was taken for a heading that ends the spells");
                }
                self.section = Section::Open;
            }
            Section::Open | Section::Spells(_) | Section::Powers => self.spell(line, spell),
            Section::Mundane => {}
        }
    }

    fn spell(&mut self, line: &str, SpellLine { name, rank, energy, being }: SpellLine) {
        let (among_spells, heading) = match self.section {
            Section::Spells(heading) => (true, heading),
            Section::Open | Section::Powers | Section::Contacts | Section::Mundane => {
                (energy.is_some(), None)
            }
        };
        let listed = || catalogue::energy_of(&Name::clipped(&name)).is_some();
        match rank {
            Some(Ok(rank)) if among_spells || (self.section == Section::Open && listed()) => {
                self.draft.spell(line, &name, rank, energy.or(heading), being);
            }
            Some(Ok(_)) => self.draft.unread(line, "nothing marks it as a spell"),
            Some(Err(bad)) if among_spells || listed() => self.draft.unread(line, &bad.to_string()),
            None if among_spells || listed() => self.draft.unread(line, "it has no rank"),
            Some(Err(_)) | None => {}
        }
    }

    fn opener(&mut self, row: &Row, line: &str) {
        const TITLE_WORDS: [&str; 12] = [
            "sheet",
            "roster",
            "report",
            "export",
            "exported",
            "generated",
            "campaign",
            "character",
            "characters",
            "faserip",
            "marvel",
            "page",
        ];
        let is_title = tokens(line).iter().any(|token| {
            TITLE_WORDS.contains(&token.text.to_lowercase().as_str())
                || token.whole().is_some_and(|number| number > 1900)
        });
        if let Ok(name) = line.parse()
            && !is_title
            && !line.contains([':', '|'])
            && self.openers.len() < 8
        {
            let starts_block = self.after_blank || self.openers.is_empty();
            self.openers.push(Opener { name, prominent: row.prominent, starts_block });
        }
    }

    fn contact_row(&mut self, row: &Row, line: &str) {
        let name = line
            .split([',', ';', ':', '|', '(', '–', '—'])
            .next()
            .unwrap_or(line)
            .split(" - ")
            .next()
            .unwrap_or(line);
        let is_prose = name.split_whitespace().count() > 5 || name.ends_with(['!', '?']);
        if !row.bulleted
            && (is_prose
                || self.contacts_bulleted == Some(true)
                || (self.after_blank && line.contains(':')))
        {
            self.section = Section::Open;
            return self.entry(row, line);
        }
        self.contacts_bulleted = Some(row.bulleted);
        if row.bulleted && !name.contains(',') && !line[name.len()..].starts_with([',', ';']) {
            self.contact(line);
        } else if !matches!(fold(name).as_str(), "name" | "being") {
            self.contacts(
                line.split('|').next().filter(|_| !row.text.starts_with("||")).unwrap_or(line),
                line,
            );
        }
    }

    /// Contacts on their heading's line, which end there unless a comma carries them on.
    fn contact_list(&mut self, text: &str) {
        // One cell that holds a list is the whole list, and any other is a remark.
        let listed = text.split('|').find(|cell| cell.contains([',', ';']));
        self.contacts(listed.unwrap_or(text), "");
        if !text.ends_with(',') && !text.is_empty() {
            self.contacts_bulleted = Some(true);
        }
    }

    /// A list of contacts. A lone one may have its stance elsewhere in its `row`.
    fn contacts(&mut self, text: &str, row: &str) {
        let mut depth = 0_u32;
        let outside_brackets = |c: char| {
            depth = (depth + u32::from(c == '(')).saturating_sub(u32::from(c == ')'));
            depth == 0 && ",;|&".contains(c)
        };
        let text = text.replace(" and ", ", ").replace(" AND ", ", ");
        match text.split(outside_brackets).collect::<Vec<_>>().as_slice() {
            [_] if !row.is_empty() => self.contact(row),
            several => several.iter().for_each(|piece| self.contact(piece)),
        }
    }

    fn contact(&mut self, text: &str) {
        let text = text.replace(" - ", ":");
        let (name, remark) = text.split_once([':', '(', '|', '–', '—']).unwrap_or((&text, ""));
        let name = name.trim().trim_end_matches('.');
        if !matches!(fold(name).as_str(), "" | "none" | "na" | "-") {
            self.draft.contact(
                name,
                tokens(remark).iter().find_map(|word| Disposition::from_word(word.text)),
            );
        }
    }
}

/// On one line, a name cannot be told from the remark before it.
fn check_line_breaks(line: &str) -> Result<(), String> {
    let lower = line.to_lowercase();
    let kinds = [
        &["personal", "universal", "dimensional", "spells"][..],
        &["psyche:", "p)", "health:", "karma:"],
    ];
    if line.len() > 120
        && kinds.iter().all(|words| words.iter().any(|word| lower.contains(word)))
        && lower.matches([':', ')']).count() > 6
    {
        return Err(
            "its abilities and spells run together on one line, so its line breaks seem to be lost"
                .to_owned(),
        );
    }
    Ok(())
}
