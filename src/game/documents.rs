//! Reading and writing a game's documents, with a note of each for the journal.

use std::collections::BTreeSet;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::rules::CharacterId;
use super::{Game, Listed, Result, Stop};
use crate::base::{Keyword, keywords, name};
use crate::store::Stored;

/// The owner of what belongs to no character.
pub const GAME: CharacterId = 0;

keywords! {
    /// The first part of a document's path.
    DocumentKind {
        Settings = "settings",
        Clock = "clock",
        Pending = "decision",
        Character = "character",
        Claim = "name",
        Active = "active",
        Seen = "seen",
        Spell = "spell",
        Design = "design",
        Pick = "pick",
        Contact = "contact",
        Calls = "calls",
        Being = "being",
        Place = "place",
        LastImport = "import",
        Effect = "effect",
        Power = "power",
        Fight = "fight",
        Part = "part",
        Intent = "intent",
        Announced = "announced",
        Karma = "karma",
        Memory = "memory",
        Watch = "watch",
        Noticed = "noticed",
        Spoils = "spoils",
        Tries = "tries",
        Notes = "notes",
        Visit = "visit",
        Departed = "departed",
        Displaced = "displaced", Ground = "ground", Extra = "extra", Dismissed = "dismissed", Encounter = "encounter", Nudges = "nudges", Pool = "pool", Purchase = "purchase", Stay = "stay", Alarm = "alarm", AlarmsRead = "alarms-read",
    }
}

impl DocumentKind {
    pub fn of_path(path: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| path.split('/').next() == Some(kind.word()))
    }

    pub(super) fn folder(self) -> String {
        format!("{self}/")
    }

    pub(super) fn folder_of(self, owner: CharacterId) -> String {
        format!("{self}/{owner}/")
    }
}

pub trait Document: Serialize + DeserializeOwned {
    const KIND: DocumentKind;
    /// The version of this kind that this release writes.
    const VERSION: u32 = 1;

    /// What tells it from its owner's others of the kind.
    fn key(&self) -> String {
        String::new()
    }

    fn decode(stored: &Stored) -> Option<Self> {
        serde_json::from_str(&stored.body).ok().filter(|_| stored.version == Self::VERSION)
    }

    fn encode(&self) -> serde_json::Result<Stored> {
        Ok(Stored { version: Self::VERSION, body: serde_json::to_string(self)? })
    }
}

pub(super) fn path<D: Document>(owner: CharacterId, key: &str) -> String {
    format!("{}/{owner}/{key}", D::KIND)
}

pub fn owner_of(path: &str) -> CharacterId {
    path.split('/').nth(1).and_then(|owner| owner.parse().ok()).unwrap_or(GAME)
}

impl Game<'_> {
    /// Reads what the action depends on. While the action stands, the last write to that document
    /// cannot be undone.
    pub fn get<D: Document>(&mut self, owner: CharacterId, key: &str) -> Result<Option<D>> {
        self.depend_on::<D>(owner, key);
        self.peek(owner, key)
    }

    /// Counts a document that was only peeked at as read by [`Game::get`].
    pub fn depend_on<D: Document>(&mut self, owner: CharacterId, key: &str) {
        self.touched.read.insert(path::<D>(owner, key));
    }

    /// The same, for all of an owner's documents of a kind, those that it lacks included.
    pub fn depend_on_all<D: Document>(&mut self, owner: CharacterId) {
        self.touched.scanned.insert(D::KIND.folder_of(owner));
    }

    /// The same, for every owner's.
    pub fn depend_on_everyones<D: Document>(&mut self) {
        self.touched.scanned.insert(D::KIND.folder());
    }

    /// Reads what only serves to find or to show something.
    pub fn peek<D: Document>(&self, owner: CharacterId, key: &str) -> Result<Option<D>> {
        let path = path::<D>(owner, key);
        let stored = self.rows.document(&path)?;
        stored.map(|stored| D::decode(&stored).ok_or(Stop::Damaged(path))).transpose()
    }

    pub fn get_all<D: Document>(&mut self, owner: CharacterId) -> Result<Vec<D>> {
        self.depend_on_all::<D>(owner);
        self.peek_all(owner)
    }

    /// An owner's documents of a kind, in the order of their keys.
    pub fn peek_all<D: Document>(&self, owner: CharacterId) -> Result<Vec<D>> {
        let mut stored = self.rows.documents(&D::KIND.folder_of(owner))?;
        name::sort(&mut stored, |(path, _)| path.clone());
        Ok(self.readable(stored).map(|(_, document)| document).collect())
    }

    /// Those of them whose keys begin with a word and a slash.
    pub fn peek_under<D: Document>(&self, owner: CharacterId, word: &str) -> Result<Vec<D>> {
        let stored = self.rows.documents(&format!("{}{word}/", D::KIND.folder_of(owner)))?;
        Ok(self.readable(stored).map(|(_, document)| document).collect())
    }

    /// The last `most` of them, or of those below a key, the last first.
    pub fn peek_last<D: Document>(
        &self,
        owner: CharacterId,
        below: Option<&str>,
        most: u32,
    ) -> Result<Vec<D>> {
        let below = below.map(|key| path::<D>(owner, key));
        let stored = self.rows.last_documents(&D::KIND.folder_of(owner), below, most)?;
        Ok(self.readable(stored).map(|(_, document)| document).collect())
    }

    /// All of them, with no word of any that is damaged, for a kind that players must not learn of.
    pub fn peek_quietly<D: Document>(&self, owner: CharacterId) -> Result<Vec<D>> {
        Ok(self
            .rows
            .documents(&D::KIND.folder_of(owner))?
            .iter()
            .filter_map(|(_, stored)| D::decode(stored))
            .collect())
    }

    /// Every owner's documents of a kind, the oldest owner's first.
    pub fn peek_everyones<D: Document>(&self) -> Result<Vec<(CharacterId, D)>> {
        let mut documents = Vec::from_iter(self.readable(self.rows.documents(&D::KIND.folder())?));
        documents.sort_by_key(|(owner, _)| *owner);
        Ok(documents)
    }

    /// The one document of a kind that each of these owners has.
    pub fn peek_each<D: Document>(
        &self,
        owners: impl IntoIterator<Item = CharacterId>,
    ) -> Result<Vec<(CharacterId, D)>> {
        let mut stored = Vec::new();
        for path in owners.into_iter().map(|owner| path::<D>(owner, "")) {
            stored.extend(self.rows.document(&path)?.map(|document| (path, document)));
        }
        Ok(self.readable(stored).collect())
    }

    /// A list leaves out what cannot be read, so that one damaged document does not spoil it.
    fn readable<D: Document>(
        &self,
        stored: Vec<(String, Stored)>,
    ) -> impl Iterator<Item = (CharacterId, D)> {
        stored.into_iter().filter_map(|(path, stored)| match D::decode(&stored) {
            Some(document) => Some((owner_of(&path), document)),
            None => {
                self.left_out.borrow_mut().insert(path);
                None
            }
        })
    }

    /// The paths of the damaged documents that lists have left out of this request.
    pub fn left_out(&self) -> Vec<String> {
        self.left_out.borrow().iter().cloned().collect()
    }

    /// Every document of a kind, as it is stored.
    pub fn stored(&self, kind: DocumentKind) -> Result<Vec<(String, Stored)>> {
        Ok(self.rows.documents(&kind.folder())?)
    }

    pub fn put<D: Document>(&mut self, owner: CharacterId, document: &D) -> Result<()> {
        self.change(path::<D>(owner, &document.key()), Some(document.encode()?))
    }

    pub fn put_each<D: Document>(&mut self, owner: CharacterId, documents: &[D]) -> Result<()> {
        documents.iter().try_for_each(|document| self.put(owner, document))
    }

    pub fn remove<D: Document>(&mut self, owner: CharacterId, key: &str) -> Result<()> {
        self.remove_path(path::<D>(owner, key))
    }

    pub fn remove_path(&mut self, path: String) -> Result<()> {
        self.change(path, None)
    }

    pub(super) fn remove_all_of(&mut self, owner: CharacterId) -> Result<()> {
        for kind in DocumentKind::ALL {
            for (path, _) in self.rows.documents(&kind.folder_of(owner))? {
                self.remove_path(path)?;
            }
        }
        Ok(())
    }

    pub(super) fn change(&mut self, path: String, new: Option<Stored>) -> Result<()> {
        let old = self.rows.document(&path)?;
        if old != new {
            self.write(&path, new.as_ref())?;
        }
        self.touched.note_write(path, old, new);
        Ok(())
    }

    /// Writes without telling the journal.
    pub(super) fn write(&self, path: &str, new: Option<&Stored>) -> Result<()> {
        // A player must still be able to have a character forgotten once it is gone.
        if new.is_none()
            && DocumentKind::of_path(path) == Some(DocumentKind::Character)
            && let Some(leaving) = self.rows.document(path)?.as_ref().and_then(Listed::decode)
            && !leaving.npc
        {
            self.rows.note_former_character(leaving.id, &leaving.player, leaving.name.as_str())?;
        }
        Ok(self.rows.write(path, new)?)
    }

    /// Stores or removes a document without a journal entry, so that an undo leaves it alone.
    pub fn set_outside_the_journal<D: Document>(
        &self,
        owner: CharacterId,
        new: Option<&D>,
    ) -> Result<()> {
        self.write(&path::<D>(owner, ""), new.map(D::encode).transpose()?.as_ref())
    }

    /// The owners of the documents of these kinds that this request has written.
    pub fn written_owners(&self, kinds: &[DocumentKind]) -> BTreeSet<CharacterId> {
        let is_wanted =
            |path: &&String| DocumentKind::of_path(path).is_some_and(|it| kinds.contains(&it));
        self.touched.written().filter(is_wanted).map(|path| owner_of(path)).collect()
    }

    /// An owner's one document of a kind before and after this request, if the request changed it.
    pub fn written<D: Document>(&self, owner: CharacterId) -> Option<(D, D)> {
        let (_, (old, new)) =
            self.touched.writes().find(|(written, _)| **written == path::<D>(owner, ""))?;
        D::decode(old.as_ref()?).zip(D::decode(new.as_ref()?))
    }

    pub fn count_everyones(&self, kind: DocumentKind) -> Result<usize> {
        Ok(self.rows.measure(&kind.folder())?.0)
    }

    pub fn count<D: Document>(&self, owner: CharacterId) -> Result<usize> {
        self.count_kind(D::KIND, owner)
    }

    pub(super) fn count_kind(&self, kind: DocumentKind, owner: CharacterId) -> Result<usize> {
        Ok(self.rows.measure(&kind.folder_of(owner))?.0)
    }
}

/// Declares documents whose key is a name: `keyed_by_name!(Spell.name)`.
macro_rules! keyed_by_name {
    ($($document:ident.$field:ident),+) => {$(
        impl $crate::game::Document for $document {
            const KIND: $crate::game::DocumentKind = $crate::game::DocumentKind::$document;

            fn key(&self) -> String {
                self.$field.key()
            }
        }
    )+};
}
pub(crate) use keyed_by_name;
