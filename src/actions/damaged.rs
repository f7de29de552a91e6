//! Finding what is stored but cannot be read, and deleting it.

use super::campaign::creation::Tries;
use super::campaign::karma::Spoils;
use super::fight::muster;
use super::turn::Intent;
use super::{Episode, Pending, leaving};
use crate::game::{self, Character, Document, DocumentKind, Game, Record, owner_of};
use crate::keyword::Keyword;
use crate::refusal::Result;
use crate::rules::clock::Clock;
use crate::rules::effect::Effect;
use crate::rules::fight::{Part, Round};
use crate::rules::{amber, marvel};
use crate::store::{Stored, Surveyed};

/// Whether this release can read a stored row.
pub fn is_sound(row: Surveyed<'_>) -> bool {
    match row {
        Surveyed::Document { path, stored } => document_is_sound(path, &stored),
        Surveyed::Entry { record, outcome, footprint } => {
            entry_is_sound(record, outcome, footprint)
        }
    }
}

fn document_is_sound(path: &str, stored: &Stored) -> bool {
    fn reads<D: Document>(stored: &Stored) -> bool {
        D::decode(stored).is_some()
    }
    let Some(kind) = DocumentKind::of_path(path) else { return false };
    let reads = match kind {
        DocumentKind::Settings => reads::<game::Settings>,
        DocumentKind::Clock => reads::<Clock>,
        DocumentKind::Pending => reads::<Pending>,
        DocumentKind::Character => reads::<Character>,
        DocumentKind::Claim => reads::<game::Claim>,
        DocumentKind::Active => reads::<game::Active>,
        DocumentKind::Seen => reads::<game::Seen>,
        DocumentKind::Spell => reads::<marvel::Spell>,
        DocumentKind::Design => reads::<amber::Design>,
        DocumentKind::Pick => reads::<game::Pick>,
        DocumentKind::Contact => reads::<marvel::Contact>,
        DocumentKind::Calls => reads::<game::Calls>,
        DocumentKind::Being => reads::<marvel::Being>,
        DocumentKind::Place => reads::<amber::Place>,
        DocumentKind::LastImport => reads::<game::LastImport>,
        DocumentKind::Effect => reads::<Effect>,
        DocumentKind::Power => reads::<marvel::Power>,
        DocumentKind::Fight => reads::<Round>,
        DocumentKind::Part => reads::<Part>,
        DocumentKind::Intent => reads::<Intent>,
        DocumentKind::Karma => reads::<game::KarmaChange>,
        DocumentKind::Memory => reads::<game::Memory>,
        DocumentKind::Watch => reads::<game::Watch>,
        DocumentKind::Noticed => reads::<game::Noticed>,
        DocumentKind::Spoils => reads::<Spoils>,
        DocumentKind::Notes => reads::<game::SheetNotes>,
        DocumentKind::Departed => reads::<crate::rules::fight::FightRecord>,
        DocumentKind::Displaced => reads::<game::Displaced>,
        DocumentKind::Visit => reads::<game::Visit>,
        DocumentKind::Tries => reads::<Tries>,
        DocumentKind::Announced => reads::<game::Announced>,
    };
    reads(stored)
}

fn entry_is_sound(record: &str, episode: Option<&str>, footprint: Option<&str>) -> bool {
    Record::decode(record).is_some()
        && episode.is_none_or(|json| serde_json::from_str::<Episode>(json).is_ok())
        && footprint.is_none_or(game::footprint_is_sound)
}

/// The paths of a game's documents that cannot be read.
pub fn find(game: &Game<'_>) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for &kind in DocumentKind::ALL {
        let damaged =
            game.stored(kind)?.into_iter().filter(|(path, it)| !document_is_sound(path, it));
        paths.extend(damaged.map(|(path, _)| path));
    }
    Ok(paths)
}

/// Deletes them all, each character with all that was theirs, and says how many there were.
pub fn delete_all(game: &mut Game<'_>) -> Result<usize> {
    let paths = find(game)?;
    for path in &paths {
        match DocumentKind::of_path(path) {
            Some(DocumentKind::Character) => leaving::delete_character(game, owner_of(path))?,
            Some(DocumentKind::Clock) => restart_clock(game, path)?,
            _ => game.remove_path(path.clone())?,
        }
    }
    game.restore_claims()?;
    if game.fight()?.is_none() {
        for (id, _) in game.peek_everyones::<Part>()? {
            muster::leave(game, id)?;
        }
    }
    Ok(paths.len())
}

/// Whatever was to end by the old clock ends now, for the new one would stretch it.
fn restart_clock(game: &mut Game<'_>, path: &str) -> Result<()> {
    game.remove_path(path.to_owned())?;
    for (bearer, effect) in game.peek_everyones::<Effect>()? {
        if effect.ends.is_some() {
            game.remove::<Effect>(bearer, &effect.key())?;
        }
    }
    game.note
        .remarks
        .push("The clock starts again at day 1, and every timed effect is over.".into());
    Ok(())
}
