//! A stat block or a spreadsheet, read row by row under its headings.

use super::{
    Reading, contacts,
    draft::Draft,
    heading::{Section, heading},
    openers::Openers,
    rows::{Row, rows},
    spell_line::{SpellLine, SpellTable, pieces},
    stats::{self, Columns},
};
use crate::{
    catalogue,
    name::{Name, fold},
    rules::{faserip::Rating, marvel::Energy},
};

/// Anything longer is prose, or a sheet that has lost its line breaks.
const LONGEST_LINE: usize = 2_000;

#[derive(Default)]
struct Reader {
    draft: Draft,
    section: Section,
    columns: Option<Columns>,
    table: Option<SpellTable>,
    openers: Openers,
    after_blank: bool,
    /// The indent of the last spell's line.
    spell_indent: usize,
    /// A heading such as "Stunts" is nested under that spell.
    in_aside: bool,
    /// The contacts so far were bulleted or on one line, so a plain row is none.
    contacts_closed: bool,
}

pub fn read(text: &str) -> Result<Reading, String> {
    let mut reader = Reader::default();
    for row in rows(text) {
        if !row.is_blank() {
            check_line_breaks(row.trimmed())?;
            reader.row(&row);
            reader.draft.check_size()?;
        }
        reader.after_blank = row.is_blank();
    }
    reader.finish_columns();
    let Reader { mut draft, openers, .. } = reader;
    if draft.name.is_none() {
        draft.name = openers.likeliest(text);
        if let Some(name) = draft.name.clone().filter(|_| openers.leave_doubt()) {
            draft.note(format!(
                "The name was taken to be {name}; /character edit marvel changes it."
            ));
        }
    }
    draft.finish()
}

fn is_listed(name: &str) -> bool {
    catalogue::energy_of(&Name::clipped(name)).is_some()
}

impl Reader {
    fn row(&mut self, row: &Row) {
        let line = row.trimmed();
        self.in_aside &= row.indent > self.spell_indent;
        if self.in_aside
            || self.columns.as_mut().is_some_and(|columns| columns.take(&mut self.draft, row))
        {
            return;
        }
        self.finish_columns();
        let (label, rest) = line.split_once([':', '|']).unwrap_or((line, ""));
        let rest = rest.trim_matches(|c: char| c.is_whitespace() || ":|".contains(c));
        if line.len() > LONGEST_LINE || row.struck_out {
            if self.section != Section::Mundane {
                self.draft.unread(
                    line,
                    if row.struck_out { "it is struck out" } else { "it is too long" },
                );
            }
        } else if let Some(columns) = Columns::headed_by(row) {
            (self.columns, self.section) = (Some(columns), Section::Open);
        } else if !(self.table_row(row, label)
            || self.field(label, rest)
            || self.stats(line)
            || self.heading(row, label, rest))
        {
            self.entry(row, line);
        }
    }

    fn finish_columns(&mut self) {
        for line in
            self.columns.take().map(|columns| columns.finish(&mut self.draft)).unwrap_or_default()
        {
            self.row(&Row::new(&line));
            self.section = Section::Open;
        }
    }

    /// Takes a spell table's header, or a row of it with both a rank and an energy.
    fn table_row(&mut self, row: &Row, label: &str) -> bool {
        let of_something_else = self.section == Section::Mundane && fold(label) == "name";
        if let Some(table) = SpellTable::headed_by(row).filter(|_| !of_something_else) {
            if !matches!(self.section, Section::Spells(_)) {
                self.section =
                    if table.of_powers { Section::Powers } else { Section::Spells(None) };
            }
            self.table = Some(table);
            return true;
        }
        let spell = self.table.as_ref().and_then(|table| table.read(row));
        let whole = spell.filter(|spell| spell.energy.is_some() && spell.rank.is_some());
        whole.map(|spell| self.spell(row.trimmed(), spell)).is_some()
    }

    fn stats(&mut self, line: &str) -> bool {
        let Draft { abilities, health, karma, .. } = &self.draft;
        let complete = abilities.iter().all(Option::is_some) && health.and(*karma).is_some();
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
            | "ability" | "attribute" => return true,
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
        let is_remark = in_spells && matches!(section, Section::Mundane | Section::Stunts);
        if in_spells && rest.parse::<Rating>().is_ok() {
            // A spell called Entreaty.
            return false;
        } else if is_remark && (row.bulleted || row.indent > self.spell_indent) {
            self.in_aside = true;
            return true;
        }
        // "Group: The Defenders" is a team, and a remark straight after a spell ends nothing.
        let is_team = section == Section::Spells(Some(Energy::Group))
            && !in_spells
            && SpellLine::read(rest).rank.is_none();
        if !rest.is_empty() && (is_team || (is_remark && !self.after_blank)) {
            return true;
        }
        (self.section, self.table) = (section, None);
        self.contacts_closed = !rest.is_empty() && !rest.ends_with(',');
        match section {
            _ if rest.is_empty() => {}
            Section::Contacts => contacts::read_list(&mut self.draft, rest),
            Section::Spells(_) | Section::Powers => self.beside_heading(rest),
            Section::Open => _ = stats::read_labelled(&mut self.draft, rest),
            Section::Mundane | Section::Stunts => {}
        }
        true
    }

    /// Spells, or a remark that may name the school.
    fn beside_heading(&mut self, text: &str) {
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
        let mut pieces = pieces(text).into_iter().peekable();
        while let Some(mut piece) = pieces.next() {
            // As "Shape-Shifting, Limited".
            let joined = |next: &String| SpellLine::read(&format!("{piece}, {next}"));
            if let Some(next) = pieces.next_if(|next| {
                SpellLine::read(&piece).rank.is_none() && is_listed(&joined(next).name)
            }) {
                piece = format!("{piece}, {next}");
            }
            self.spell(&piece, SpellLine::read(&piece));
        }
    }

    fn entry(&mut self, row: &Row, line: &str) {
        let tabled = self.table.as_ref().filter(|_| row.text.contains('|'));
        let Some(spell) =
            tabled.map_or_else(|| Some(SpellLine::read(line)), |table| table.read(row))
        else {
            return self.draft.unread(line, "its energy is not personal, universal or dimensional");
        };
        let above_abilities =
            self.section == Section::Open && self.draft.abilities.iter().all(Option::is_none);
        if spell.energy.is_some() && spell.rank.is_some() {
            self.spell_indent = row.indent;
            self.spells(line, spell);
        } else if self.section == Section::Contacts {
            self.contact_row(row, line);
        } else if above_abilities && !is_listed(&spell.name) {
            self.openers.offer(row, self.after_blank);
        } else if line.ends_with(':') && !row.bulleted && !is_listed(&spell.name) {
            if matches!(self.section, Section::Spells(_)) {
                self.draft.unread(line, "it was taken for a heading that ends the spells");
            }
            self.section = Section::Powers;
        } else if self.section != Section::Mundane || is_listed(&spell.name) {
            self.spell_indent = row.indent;
            self.spells(line, spell);
        }
    }

    /// A spell, and any more that follow it on its line. What only may be one is reported.
    fn spells(&mut self, line: &str, first: SpellLine) {
        let (energy, rest) = (first.energy, pieces(first.rest.trim_start_matches([')', ']'])));
        self.spell(line, first);
        for piece in rest.iter().filter(|piece| piece.starts_with(char::is_uppercase)) {
            let next = SpellLine::read(piece);
            if is_listed(&next.name) || (next.rank.is_some() && piece.ends_with(')')) {
                self.spell(piece, SpellLine { energy: next.energy.or(energy), ..next });
            } else if matches!(next.rank, Some(Ok(_))) {
                self.draft.unread(piece, "if it is a spell, give it a line of its own");
            }
        }
    }

    fn spell(&mut self, line: &str, SpellLine { name, rank, energy, being, .. }: SpellLine) {
        let (among_spells, heading) = match self.section {
            Section::Spells(heading) => (true, heading),
            _ => (energy.is_some(), None),
        };
        match rank {
            Some(Ok(rank))
                if among_spells || (self.section == Section::Open && is_listed(&name)) =>
            {
                self.draft.spell(line, &name, rank, energy.or(heading), being);
            }
            Some(Ok(_)) => self.draft.unread(line, "nothing marks it as a spell"),
            Some(Err(bad)) if among_spells || is_listed(&name) => {
                self.draft.unread(line, &bad.to_string())
            }
            None if among_spells || is_listed(&name) => self.draft.unread(line, "it has no rank"),
            Some(Err(_)) | None => {}
        }
    }

    fn contact_row(&mut self, row: &Row, line: &str) {
        let name = contacts::first_name(line);
        let is_prose = name.split_whitespace().count() > 5 || name.ends_with(['!', '?']);
        let is_field = line.ends_with(':') || (self.after_blank && line.contains(':'));
        if !row.bulleted && (is_prose || is_field || self.contacts_closed) {
            self.section = Section::Powers;
            return self.entry(row, line);
        }
        self.contacts_closed = row.bulleted;
        contacts::read_row(&mut self.draft, row);
    }
}

/// On one line, a name cannot be told from the remark before it.
fn check_line_breaks(line: &str) -> Result<(), String> {
    let lower = line.to_lowercase();
    let kinds = [
        ["personal", "universal", "dimensional", "spells"],
        ["psyche:", "p)", "health:", "karma:"],
    ];
    let has_both = kinds.iter().all(|words| words.iter().any(|word| lower.contains(word)));
    if has_both && line.len() > 120 && lower.matches([':', ')']).count() > 6 {
        return Err(
            "its abilities and spells run together, so its line breaks seem to be lost".to_owned()
        );
    }
    Ok(())
}
