//! The Karma ledger. Saving a sheet updates it, so no command has to.

use serde::{Deserialize, Serialize};

use crate::base::{clip, is_default, plain};
use crate::game::rules::CharacterId;
use crate::game::{Audience, Character, Document, DocumentKind, Game, Result, Viewer};

/// A game file holds this many changes per ledger, and this much of each reason.
const EXPORTED: u32 = 50;
const EXPORTED_CHARS: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KarmaChange {
    /// 0 for a change imported from a game file, which is ordered by `place` instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entry: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: u32,
    pub change: i64,
    /// The balance after the change.
    pub held: u32,
    /// If `None`, the entry's line is the reason.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "crate::base::name::cleaned"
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
    /// Records any difference in Karma between the stored sheet and the sheet being saved.
    pub fn note_karma(&mut self, id: CharacterId, held: u32) -> Result<()> {
        let stored = self.peek::<Character>(id, "").ok().flatten();
        let Some(was) =
            stored.and_then(|it| Some(it.sheet.marvel()?.karma)).filter(|&was| was != held)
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

    /// A player character's latest changes, oldest first, with no references to the log.
    pub fn ledger_for_export(&self, character: &Character) -> Result<Vec<KarmaChange>> {
        let most = if character.npc { 0 } else { EXPORTED };
        let changes =
            self.ledger(character.id, None, most, &Audience::Player(character.player.clone()))?;
        let detach = |(place, change): (u32, KarmaChange)| {
            let reason = change.reason.map(|reason| clip(&plain(&reason), EXPORTED_CHARS));
            KarmaChange { entry: 0, place, reason, ..change }
        };
        Ok((0..).zip(changes.into_iter().rev()).map(detach).collect())
    }
}
