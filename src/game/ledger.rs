//! Each gain and spending of Karma. Saving a sheet writes it, so no command has to remember to.

use serde::{Deserialize, Serialize};

use super::{Audience, Character, Document, DocumentKind, Game, Viewer};
use crate::compact::is_default;
use crate::refusal::Result;
use crate::rules::CharacterId;
use crate::text::{clip, plain};

/// How much of a ledger, and of each reason, a game file holds.
const EXPORTED: u32 = 50;
const EXPORTED_CHARS: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KarmaChange {
    /// It is 0 for one that came from a game file, and then `place` gives the order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entry: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: u32,
    pub change: i64,
    /// The Karma that was held after it.
    pub held: u32,
    /// With None, the entry's line is the reason.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "crate::name::cleaned"
    )]
    pub reason: Option<String>,
}

impl Document for KarmaChange {
    const KIND: DocumentKind = DocumentKind::Karma;

    fn key(&self) -> String {
        format!("{:010}.{:03}", self.entry, self.place)
    }
}

impl Game<'_> {
    /// Notes how a sheet that is about to be stored differs in Karma from the one that is.
    pub(super) fn note_karma(&mut self, character: &Character) -> Result<()> {
        let id = character.id;
        let stored = self.peek::<Character>(id, "").ok().flatten();
        let karma = |character: &Character| character.sheet.mage().map(|mage| mage.karma);
        let Some((was, held)) =
            stored.as_ref().and_then(karma).zip(karma(character)).filter(|(was, held)| was != held)
        else {
            return Ok(());
        };
        let change = i64::from(held) - i64::from(was);
        let mut line = KarmaChange {
            entry: self.next_number(),
            place: 0,
            change,
            held,
            reason: self.note.reason.clone(),
        };
        line.change +=
            self.peek::<KarmaChange>(id, &line.key())?.map_or(0, |earlier| earlier.change);
        if line.change == 0 {
            self.remove::<KarmaChange>(id, &line.key())
        } else {
            self.put(id, &line)
        }
    }

    /// Up to `most` changes before a key, newest first, each with the reason that an audience may
    /// see.
    pub fn ledger(
        &self,
        id: CharacterId,
        before: Option<&str>,
        most: u32,
        audience: &Audience,
    ) -> Result<Vec<KarmaChange>> {
        let mut changes: Vec<KarmaChange> = self.peek_last(id, before, most)?;
        let viewer = Viewer::everywhere(audience.clone());
        for change in
            changes.iter_mut().filter(|change| change.reason.is_none() && change.entry > 0)
        {
            change.reason = Some(viewer.line(&self.entry(change.entry)?).to_owned());
        }
        Ok(changes)
    }

    /// The latest of a player's character's changes, oldest first, with nothing that needs the log.
    pub(super) fn ledger_for_a_file(&self, character: &Character) -> Result<Vec<KarmaChange>> {
        let most = if character.npc { 0 } else { EXPORTED };
        let changes =
            self.ledger(character.id, None, most, &Audience::Player(character.player.clone()))?;
        let for_a_file = |(place, change): (u32, KarmaChange)| {
            let reason = change.reason.map(|reason| clip(&plain(&reason), EXPORTED_CHARS));
            KarmaChange { entry: 0, place, reason, ..change }
        };
        Ok((0..).zip(changes.into_iter().rev()).map(for_a_file).collect())
    }
}
