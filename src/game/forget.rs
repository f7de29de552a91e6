//! Erasing a member's characters, and every trace of them in the journal.

use super::{
    Character, CharacterId, Entry, Game, Kind, documents::owner_of, journal::Record,
    undo::Footprint,
};
use crate::refusal::Result;

const PAGE: u32 = 500;

impl Game<'_> {
    /// Erases the speaker's characters in every game of the server, and says how many.
    pub fn forget_speaker(&mut self) -> Result<usize> {
        let home = self.row.clone();
        let mut erased = 0;
        for game in self.games.clone() {
            self.switch_to(game)?;
            erased += self.forget_in_this_game()?;
        }
        self.switch_to(home)?;
        self.note.erased = erased > 0;
        Ok(erased)
    }

    fn forget_in_this_game(&mut self) -> Result<usize> {
        let member = &self.speaker.member;
        for (_, character) in self.peek_everyones::<Character>()? {
            if !character.npc && character.player == *member {
                self.delete_character(&character)?;
            }
        }
        let mut erased = 0;
        for (id, name) in self.rows.take_former_characters(member)? {
            // One that came back by an undo is someone else's by now.
            if self.peek::<Character>(id, "")?.is_none() {
                self.blank_entries_of(id)?;
                self.rows.drop_drafts_of(id, &name)?;
                erased += 1;
            }
        }
        Ok(erased)
    }

    fn blank_entries_of(&mut self, id: CharacterId) -> Result<()> {
        let mut before = u32::MAX;
        loop {
            let entries = self.entries_before(before, PAGE, Some(id))?;
            let Some(last) = entries.last() else { return Ok(()) };
            before = last.number;
            entries.iter().try_for_each(|entry| self.blank(entry, id))?;
        }
    }

    /// The entry keeps the paths of others that it touched, so that no undo can cross it.
    fn blank(&self, entry: &Entry, id: CharacterId) -> Result<()> {
        let others =
            |path: &String| owner_of(path) != id && !path.starts_with(&Kind::Claim.folder());
        let footprint = self.footprint_of(entry.number)?.map(|old| Footprint {
            read: old.read.into_iter().chain(old.before.into_keys()).filter(others).collect(),
            scanned: old.scanned,
            ..Footprint::default()
        });
        // Someone else's cast may still wait for a third party.
        let author = Some(&entry.record.author).filter(|author| **author != self.speaker.member);
        let (author, line) =
            (author.cloned().unwrap_or_default(), "Erased at a member's request.".into());
        let record = Record { author, line, ..Record::default() };
        let footprint = footprint.as_ref().map(serde_json::to_string).transpose()?;
        Ok(self.rows.blank(entry.number, &serde_json::to_string(&record)?, footprint)?)
    }
}
