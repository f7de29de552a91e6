//! Awarding Karma, by hand or for a fight.

use serde::{Deserialize, Serialize};

use crate::base::limits;
use crate::game::rules::CharacterId;
use crate::game::{Document, DocumentKind, GAME, Game, Highlight, Party, Result};
use crate::marvel::campaign::view::CampaignRefusal;
use crate::marvel::fight::is_alive;
use crate::marvel::rules::character::share;
use crate::marvel::rules::fight::{Account, Side};

/// The most fights whose awards can wait unclaimed.
const MAX_UNCLAIMED: usize = 20;

pub struct Award {
    pub to: Vec<CharacterId>,
    pub amount: i64,
    /// The change in each character's Popularity, which is never split.
    pub popularity: i32,
    pub split: bool,
    pub reason: Option<String>,
}

pub struct Awarded {
    pub to: Party,
    /// The actual change, since Karma stops at zero.
    pub change: i64,
    pub karma: u32,
    /// Popularity before and after.
    pub popularity: (i32, i32),
}

/// What a fight has earned, until the GM awards it.
#[derive(Serialize, Deserialize)]
pub struct Spoils {
    /// The entry that ended the fight.
    pub entry: u32,
    pub karma: u32,
    pub heroes: Vec<CharacterId>,
}

impl Document for Spoils {
    const KIND: DocumentKind = DocumentKind::Spoils;

    fn key(&self) -> String {
        self.entry.to_string()
    }
}

impl Award {
    /// The change in Karma per character.
    pub fn each(&self) -> i64 {
        if self.split { share(self.amount, self.to.len()) } else { self.amount }
    }

    pub fn perform(&self, game: &mut Game<'_>) -> Result<Vec<Awarded>> {
        (game.note.reason, game.note.highlight) = (self.reason.clone(), Some(Highlight::Karma));
        game.note.is_quota_exempt = true;
        let (mut awarded, mut characters) = (Vec::new(), Vec::new());
        for &id in &self.to {
            let mut character = game.character(id)?;
            let change = character.marvel()?.change_karma(self.each());
            let (to, sheet) = (character.party(), character.marvel()?);
            let before = sheet.popularity();
            if self.popularity != 0 {
                sheet.popularity =
                    Some((before + self.popularity).clamp(-limits::POPULARITY, limits::POPULARITY));
            }
            awarded.push(Awarded {
                to,
                change,
                karma: sheet.karma,
                popularity: (before, sheet.popularity()),
            });
            characters.push(character);
        }
        game.save_all(&characters).map(|_| awarded)
    }
}

impl Spoils {
    /// Stores the award for a fight that is ending. Returns false if no player's hero survived.
    pub fn keep(game: &mut Game<'_>, account: &Account) -> Result<bool> {
        let heroes = account.records.iter().filter(|it| it.side == Side::Heroes && !it.npc);
        let heroes = heroes.map(|it| it.id).filter(|&id| is_alive(game, id)).collect();
        let spoils = Self { entry: game.next_number(), karma: account.bounty(), heroes };
        if spoils.heroes.is_empty() {
            return Ok(false);
        }
        if let Some(oldest) = game.peek_all::<Self>(GAME)?.iter().rev().nth(MAX_UNCLAIMED - 1) {
            game.remove::<Self>(GAME, &oldest.key())?;
        }
        game.put(GAME, &spoils).map(|()| true)
    }

    /// The award for the fight that `entry` ended, limited to the heroes who are still alive.
    pub fn of(game: &mut Game<'_>, entry: u32) -> Result<Self> {
        game.standing_entry(entry)?;
        let mut spoils = game.get::<Self>(GAME, &entry.to_string())?;
        spoils.iter_mut().for_each(|it| it.heroes.retain(|&id| is_alive(game, id)));
        Ok(spoils
            .filter(|it| !it.heroes.is_empty())
            .ok_or_else(|| CampaignRefusal::NothingToAward)?)
    }
}
