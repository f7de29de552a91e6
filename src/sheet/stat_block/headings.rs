//! Handles headings and table headers, which set the section for the lines below.

use super::Reader;
use crate::rules::faserip::Rating;
use crate::rules::marvel::Energy;
use crate::sheet::draft::Nature;
use crate::sheet::entry::{Entry, is_a_listed_spell};
use crate::sheet::heading::Section;
use crate::sheet::leftovers::looks_like_a_part_in_prose;
use crate::sheet::lines::{Kind, Line};
use crate::sheet::lists;
use crate::sheet::names::Field;
use crate::sheet::outline::Reach;
use crate::sheet::table::Table;
use crate::sheet::tokens::{rank, tokens};
use crate::sheet::vocabulary::{is_nothing, labelled, mentions, says_magic};

#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    stands_out: bool,
    after_blank: bool,
    depth: usize,
}

impl Look {
    fn of(line: &Line) -> Self {
        Self {
            stands_out: line.row.stands_out(),
            after_blank: line.after_blank,
            depth: line.row.depth(),
        }
    }

    /// Whether `line` is indented or plainer than this heading, and so belongs under it.
    pub(super) fn covers(self, line: &Line) -> bool {
        let (own, rest) = (Self::of(line), line.halves().1);
        let is_plainer =
            !own.stands_out && (self.stands_out || self.after_blank && !own.after_blank);
        own.depth > self.depth && !own.stands_out
            || is_plainer && (rest.is_empty() && !own.after_blank || rest.starts_with('+'))
    }
}

impl Reader {
    /// Returns false if the line turns out to be a listing, not a heading.
    pub(super) fn heading(
        &mut self,
        line: &Line,
        section: Section,
        label: &str,
        rest: &str,
    ) -> bool {
        let among_entries = matches!(self.section, Section::Powers | Section::Spells(_));
        let is_set_in = among_entries && line.row.depth() > 0 && !line.row.prominent;
        match section {
            // A spell called Entreaty, or a power called Weapon.
            Section::Spells(Some(_)) | Section::Equipment | Section::Powers
                if rest.parse::<Rating>().is_ok() =>
            {
                return false;
            }
            Section::Spells(Some(Energy::Group))
                if !among_entries && !rest.is_empty() && !Entry::read(rest).has_rank() =>
            {
                self.draft.leave_out(label)
            }
            Section::Spells(_)
                if !rest.is_empty() && (is_nothing(rest) || says_magic(rest) == Some(false)) => {}
            Section::Spells(energy) => self.open_spells(line, energy, rest),
            Section::Aside if among_entries && (is_set_in || !line.after_blank) => {
                self.outline.open(
                    line,
                    Nature::Aside,
                    if is_set_in { Reach::Nowhere } else { Reach::ToABlankLine },
                );
                lists::read_one(&mut self.draft, Section::Aside, rest);
            }
            Section::Prose if labelled("origin", label) && rest.len() < 40 && !rest.is_empty() => {
                self.draft.field(Field::Origin, label, rest)
            }
            Section::Prose
                if !rest.is_empty()
                    && (self.section == Section::Open || is_set_in || !line.after_blank) =>
            {
                self.leave_out(line)
            }
            Section::Weaknesses if is_set_in => self.draft.keep_note("Weakness", rest),
            Section::Open if labelled("abilities", label) && self.draft.has_every_ability() => {
                self.enter(Section::Powers)
            }
            Section::Open => {
                self.enter(section);
                self.stats(rest);
            }
            _ => {
                self.enter(section);
                self.heading = Look::of(line);
                self.list_is_closed = !rest.is_empty() && !rest.ends_with([',', ';']);
                match section {
                    Section::Prose => self.leave_out(line),
                    Section::Powers
                        if says_magic(rest) == Some(true) && !Entry::read(rest).has_rank() =>
                    {
                        self.enter(Section::Spells(None));
                        self.pass_over_remark_on_magic(line.row.trimmed(), rest);
                    }
                    Section::Powers if mentions("spells spell magic", label) => {
                        self.draft.note_magic();
                        lists::read(&mut self.draft, section, rest);
                    }
                    _ => lists::read(&mut self.draft, section, rest),
                }
            }
        }
        true
    }

    /// Within powers, a spell heading opens a nested list instead of a new section.
    fn open_spells(&mut self, line: &Line, energy: Option<Energy>, rest: &str) {
        if self.section == Section::Powers && !line.row.prominent {
            self.table = None;
            self.outline.open(
                line,
                Nature::Spell(energy),
                if rest.is_empty() || energy.is_some() {
                    Reach::ToTheNextHeading
                } else {
                    Reach::ToABlankLine
                },
            );
        } else {
            self.enter(Section::Spells(energy));
        }
        self.draft.look_for_school(rest);
        let first = Entry::all_on(rest).swap_remove(0).1;
        let is_a_list = (first.has_rank() && !first.is_a_sentence())
            || is_a_listed_spell(&first.name)
            || lists::is_a_list(rest) && !first.is_a_sentence();
        if is_a_list && rank(&tokens(rest)).is_none_or(|_| first.has_rank()) {
            lists::read(&mut self.draft, Section::Spells(energy), rest);
        } else {
            self.pass_over_remark_on_magic(line.row.trimmed(), rest);
        }
    }

    fn leave_out(&mut self, line: &Line) {
        let (label, rest) = line.halves();
        if looks_like_a_part_in_prose(rest) {
            self.draft.unmarked(line.row.trimmed());
        } else {
            self.draft.leave_out(label);
        }
    }

    pub(super) fn header(&mut self, table: &Table) {
        let is_within_spells = matches!(
            (self.section, table.of),
            (Section::Spells(_), Some(Section::Spells(_) | Section::Powers))
        );
        let is_within_powers =
            self.section == Section::Powers && table.of.is_some_and(|of| of <= Section::Powers);
        match table.of {
            Some(section) if !is_within_spells && !is_within_powers => self.enter(section),
            None if self.section == Section::Open && self.draft.has_abilities() => {
                self.enter(Section::Powers)
            }
            _ => {}
        }
        self.table = Some(table.clone());
    }

    pub(super) fn table_row(&mut self, line: &Line) -> bool {
        let table = self.table.as_ref().filter(|_| self.section != Section::Open);
        let Some((entry, named)) = table.and_then(|table| table.read(&line.row)) else {
            return false;
        };
        let (text, is_ranked) =
            (line.row.trimmed(), entry.rank.as_ref().is_some_and(|rank| rank.rating.is_ok()));
        // A spreadsheet has no gap after a table, so "Personal" may be a cell or a heading.
        let lists_names = matches!(self.section, Section::Talents | Section::Contacts);
        let named = named.filter(|_| !lists_names);
        let is_a_member = lists_names
            && matches!(line.kind, Kind::Heading(section) if section >= Section::Prose || !text.starts_with(&entry.name));
        if !matches!(line.kind, Kind::Text)
            && !is_a_member
            && (!is_ranked || matches!(line.kind, Kind::Stats))
        {
            return false;
        }
        match named.unwrap_or(self.section) {
            Section::Talents => self.draft.talent(text, &entry.name),
            Section::Contacts => lists::read_one(
                &mut self.draft,
                Section::Contacts,
                &format!("{}: {}", entry.name, entry.about),
            ),
            Section::Weaknesses => self.draft.keep_note("Weakness", text),
            Section::Prose | Section::Aside => self.draft.unmarked(text),
            section => {
                let nature = self.outline.place(line).filter(|_| named.is_none());
                self.draft.entry(text, entry, nature.unwrap_or(Nature::of(section)));
            }
        }
        true
    }
}
