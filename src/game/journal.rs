//! The journal: one numbered entry for every change, written automatically.

use std::collections::BTreeSet;

use super::entry::read_all;
use super::rules::CharacterId;
use super::{
    ENTRY_VERSION, Entry, Event, GAME, Game, Highlight, Member, Occasion, Record, Result,
    UndoRefusal, Used, owner_of, refuse,
};
use crate::base::{clip, limits};
use crate::store::{EntryRow, NewEntry};

/// What a request passes to its journal entry and its reply, besides its writes.
#[derive(Default)]
pub struct Note {
    /// The action and its outcome as JSON, for later button presses.
    pub episode: Option<String>,
    /// The entry that this request follows up.
    pub parent: Option<u32>,
    pub characters: BTreeSet<CharacterId>,
    /// Characters whose documents are written, but who must not find the entry in their log.
    pub unlisted: BTreeSet<CharacterId>,
    /// Targets whom the action has not reached, and who must not find the entry in their log either.
    pub unreached: BTreeSet<CharacterId>,
    pub used: Used,
    pub secret: bool,
    /// The entry's author, if not the speaker.
    pub author: Option<Member>,
    pub needs_gm: bool,
    /// Exempt from the storage quota, as casts and other play are.
    pub is_quota_exempt: bool,
    /// The request gets an entry even if it writes no document, and cannot be undone.
    pub irreversible: bool,
    /// The entry that this request undoes.
    pub undoes: Option<u32>,
    /// The entry's channel, if not the channel of the request.
    pub channel: Option<String>,
    /// The entries that this request reverts and replaces.
    pub replaces: Vec<u32>,
    /// The request erased text, and so leaves no entry.
    pub erased: bool,
    /// Private messages for the speaker, sent after the reply.
    pub remarks: Vec<String>,
    pub insets: Vec<Inset>,
    /// The entry, and any undo of it, is hidden from the table without even a stub.
    pub unseen: bool,
    /// The recap section that lists the entry.
    pub highlight: Option<Highlight>,
    /// A list of the GM's screen that the entry belongs in.
    pub for_the_gm: Option<Highlight>,
    /// The text of a `/note`.
    pub text: Option<String>,
    /// Sheet changes that the reply's first line leaves out.
    pub details: Vec<String>,
    /// Why Karma changed, for the ledger.
    pub reason: Option<String>,
    /// The existing character that an import updated.
    pub imported: Option<CharacterId>,
    pub occasion: Occasion,
    /// A GM made a character while another was active: the new character, and the earlier.
    pub second_character: Option<(CharacterId, CharacterId)>,
}

/// An episode inside a host entry, such as a spell that falls due during **Next round**. An inset
/// is numbered after its host, so that buttons can refer to it, and is undone with its host.
pub struct Inset {
    /// Empty for an imported spell that is still being gathered.
    pub episode: String,
    /// The earlier episode that this inset continues, if any.
    pub parent: Option<u32>,
    /// The inset's channel, if not its host's.
    pub channel: Option<String>,
    pub author: Member,
    pub secret: bool,
    pub characters: Vec<CharacterId>,
    pub said: Said,
}

/// The reply's first line, as the speaker and the table each saw it.
#[derive(Default)]
pub struct Said {
    pub to_speaker: String,
    pub to_table: Option<String>,
}

impl Game<'_> {
    /// The number that this action's entry will have.
    pub fn next_number(&self) -> u32 {
        self.last_number + 1
    }

    /// The author of this action's entry.
    pub fn author(&self) -> Member {
        self.note.author.clone().unwrap_or_else(|| self.speaker.member.clone())
    }

    /// Tells the speaker of an event in private, after the reply.
    pub fn remark(&mut self, event: impl Event) {
        self.note.remarks.extend(event.line());
    }

    fn channel(&self) -> String {
        self.note.channel.clone().unwrap_or_else(|| self.venue.channel.clone())
    }

    /// Whether this request begins or continues an episode, as opposed to editing.
    pub fn is_play(&self) -> bool {
        self.note.episode.is_some() || self.note.parent.is_some()
    }

    /// Whether this request has done anything that the journal must keep.
    pub fn has_acted(&self) -> bool {
        self.has_changed()
            || self.dice.has_rolled()
            || self.note.episode.is_some()
            || self.note.irreversible
            || self.note.text.is_some()
    }

    /// Writes the entry, if anything happened, and returns its number.
    pub fn record(&mut self, interaction: Option<&str>, said: Said) -> Result<Option<u32>> {
        let dice = self.dice.rolled()?.clone();
        if self.note.erased || !self.has_acted() {
            return Ok(None);
        }
        if self.touched.grew() && !self.note.is_quota_exempt {
            self.check_size()?;
        }
        let note = &self.note;
        let record = Record {
            version: ENTRY_VERSION,
            at: Some(self.now),
            author: self.author(),
            channel: Some(self.channel()),
            hidden: note.secret || said.to_table.is_none(),
            table_line: said.to_table.filter(|public| *public != said.to_speaker),
            line: said.to_speaker,
            used: note.used.clone(),
            dice,
            needs_gm: note.needs_gm,
            irreversible: note.irreversible,
            is_undo: note.undoes.is_some(),
            replaces: note.replaces.clone(),
            insets: note.insets.len() as u32,
            blank: false,
            unseen: note.unseen,
            note: note.text.clone(),
            say: note.occasion.say.clone(),
            details: (!note.details.is_empty())
                .then(|| clip(&note.details.join("; "), limits::TEXT_CHARS)),
        };
        let mut characters = &note.characters - &note.unreached;
        characters.extend(
            self.touched
                .written()
                .map(|path| owner_of(path))
                .filter(|id| !note.unlisted.contains(id)),
        );
        characters.remove(&GAME);
        let footprint =
            (!note.irreversible).then(|| serde_json::to_string(&self.touched.footprint()));
        let number = self.next_number();
        self.highlight(number, record.is_seen())?;
        self.rows.append(NewEntry {
            row: EntryRow {
                number,
                parent: note.parent,
                undone: false,
                characters: characters.into_iter().collect(),
                record: serde_json::to_string(&record)?,
            },
            interaction,
            outcome: self.note.episode.take(),
            footprint: footprint.transpose()?,
        })?;
        for (number, inset) in (number + 1..).zip(std::mem::take(&mut self.note.insets)) {
            self.record_inset(number, inset)?;
        }
        Ok(Some(number))
    }

    fn record_inset(&self, number: u32, inset: Inset) -> Result<()> {
        let Inset { episode, parent, channel, author, secret, characters, said } = inset;
        let table_line = said.to_table.filter(|public| *public != said.to_speaker);
        let record = Record {
            version: ENTRY_VERSION,
            at: Some(self.now),
            author,
            channel: channel.or_else(|| Some(self.channel())),
            line: said.to_speaker,
            table_line,
            hidden: secret,
            irreversible: true,
            ..Record::default()
        };
        let row = EntryRow {
            number,
            parent,
            undone: false,
            characters,
            record: serde_json::to_string(&record)?,
        };
        Ok(self.rows.append(NewEntry {
            row,
            interaction: None,
            outcome: Some(episode).filter(|json| !json.is_empty()),
            footprint: None,
        })?)
    }

    pub fn entry(&self, number: u32) -> Result<Entry> {
        Ok(Entry::read(self.rows.entry(number)?.ok_or(UndoRefusal::NoSuchEntry { number })?))
    }

    /// Loads an entry. Refused if it was undone.
    pub fn standing_entry(&self, number: u32) -> Result<Entry> {
        let entry = self.entry(number)?;
        if entry.undone {
            return refuse(UndoRefusal::WasUndone { number });
        }
        Ok(entry)
    }

    /// Up to `most` entries before `number`, newest first.
    pub fn entries_before(
        &self,
        number: u32,
        most: u32,
        of: Option<CharacterId>,
    ) -> Result<Vec<Entry>> {
        Ok(read_all(self.rows.entries_before(number, most, of)?))
    }

    /// The host of an inset. `None` for any other entry.
    pub fn host_of(&self, entry: &Entry) -> Result<Option<Entry>> {
        if !entry.record.irreversible {
            return Ok(None);
        }
        let most = (limits::FIGHTERS + limits::WAITING) as u32;
        let mut earlier = self.entries_before(entry.number, most, None)?.into_iter();
        Ok(earlier.find(|host| host.insets().contains(&entry.number)))
    }

    /// An entry's follow-ups that have not been undone, oldest first.
    pub fn follow_ups(&self, origin: u32) -> Result<Vec<Entry>> {
        Ok(read_all(self.rows.children(origin)?))
    }

    /// The JSON of an entry's episode, if it has one.
    pub fn stored_episode(&self, number: u32) -> Result<Option<String>> {
        Ok(self.rows.outcome(number)?)
    }
}
