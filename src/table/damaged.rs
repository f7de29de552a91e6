//! Finding what is stored but cannot be read, and deleting it.

use super::characters::leaving;
use crate::amber::casting::wards::{Alarm, AlarmsRead};
use crate::amber::places::Visit;
use crate::amber::rules::{Design, Place};
use crate::base::Keyword;
use crate::game::rules::Clock;
use crate::game::rules::effect::Effect;
use crate::game::{
    Active, Character, Claim, Displaced, Document, DocumentKind, GAME, Game, Record, Result, Seen,
    Settings, Stay, footprint, owner_of,
};
use crate::marvel::campaign::{KarmaChange, Noticed, Pool, Spoils, Tries, Watch};
use crate::marvel::feats::Purchase;
use crate::marvel::fight::{Announced, Intent, muster};
use crate::marvel::foes::{Dismissed, Encounter, Extra};
use crate::marvel::magic::{Calls, Memory, Pick};
use crate::marvel::rules::character::Power;
use crate::marvel::rules::fight::{FightRecord, Ground, Part, Round};
use crate::marvel::rules::magic::{Being, Contact, Spell};
use crate::marvel::sheet::{LastImport, SheetNotes};
use crate::play::commands::nudge::Nudges;
use crate::play::{Episode, Pending};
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
        DocumentKind::Settings => reads::<Settings>,
        DocumentKind::Clock => reads::<Clock>,
        DocumentKind::Pending => reads::<Pending>,
        DocumentKind::Character => reads::<Character>,
        DocumentKind::Claim => reads::<Claim>,
        DocumentKind::Active => reads::<Active>,
        DocumentKind::Seen => reads::<Seen>,
        DocumentKind::Spell => reads::<Spell>,
        DocumentKind::Design => reads::<Design>,
        DocumentKind::Pick => reads::<Pick>,
        DocumentKind::Contact => reads::<Contact>,
        DocumentKind::Calls => reads::<Calls>,
        DocumentKind::Being => reads::<Being>,
        DocumentKind::Place => reads::<Place>,
        DocumentKind::LastImport => reads::<LastImport>,
        DocumentKind::Effect => reads::<Effect>,
        DocumentKind::Power => reads::<Power>,
        DocumentKind::Fight => reads::<Round>,
        DocumentKind::Part => reads::<Part>,
        DocumentKind::Intent => reads::<Intent>,
        DocumentKind::Karma => reads::<KarmaChange>,
        DocumentKind::Memory => reads::<Memory>,
        DocumentKind::Watch => reads::<Watch>,
        DocumentKind::Noticed => reads::<Noticed>,
        DocumentKind::Spoils => reads::<Spoils>,
        DocumentKind::Notes => reads::<SheetNotes>,
        DocumentKind::Departed => reads::<FightRecord>,
        DocumentKind::Displaced => reads::<Displaced>,
        DocumentKind::Visit => reads::<Visit>,
        DocumentKind::Ground => reads::<Ground>,
        DocumentKind::Extra => reads::<Extra>,
        DocumentKind::Dismissed => reads::<Dismissed>,
        DocumentKind::Encounter => reads::<Encounter>,
        DocumentKind::Tries => reads::<Tries>,
        DocumentKind::Announced => reads::<Announced>,
        DocumentKind::Nudges => reads::<Nudges>,
        DocumentKind::Pool => reads::<Pool>,
        DocumentKind::Stay => reads::<Stay>,
        DocumentKind::Alarm => reads::<Alarm>,
        DocumentKind::AlarmsRead => reads::<AlarmsRead>,
        DocumentKind::Purchase => reads::<Purchase>,
    };
    reads(stored)
}

fn entry_is_sound(record: &str, episode: Option<&str>, footprint: Option<&str>) -> bool {
    Record::decode(record).is_some()
        && episode.is_none_or(|json| serde_json::from_str::<Episode>(json).is_ok())
        && footprint.is_none_or(footprint::footprint_is_sound)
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
        game.remove::<Ground>(GAME, "")?;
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
