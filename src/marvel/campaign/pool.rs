//! The party's Karma pool, as the game stores it.

use serde::{Deserialize, Serialize};

use crate::base::limits;
use crate::game::rules::CharacterId;
use crate::game::{Character, Document, DocumentKind, GAME, Game, Listed, Result, refuse};
use crate::marvel::rules::character::PoolShare;

use super::view::CampaignRefusal;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    pub karma: u32,
    /// In the order of joining. A deleted member stays listed, so that an undo brings them back.
    pub members: Vec<CharacterId>,
}

impl Document for Pool {
    const KIND: DocumentKind = DocumentKind::Pool;
}

fn players_character(game: &Game<'_>, id: CharacterId) -> Option<Listed> {
    game.peek::<Listed>(id, "").ok().flatten().filter(|it| !it.npc)
}

impl Pool {
    /// The members who are still players' characters.
    pub fn members(&self, game: &Game<'_>) -> Vec<Listed> {
        self.members.iter().filter_map(|&id| players_character(game, id)).collect()
    }

    /// What a character can draw on. A damaged pool must not keep sheets from loading.
    pub fn share_of(game: &Game<'_>, id: CharacterId) -> PoolShare {
        let pool = game.peek::<Self>(GAME, "").ok().flatten();
        let own =
            pool.filter(|it| it.members.contains(&id) && players_character(game, id).is_some());
        PoolShare { loaded: own.map_or(0, |it| it.karma), drawn: 0 }
    }

    /// Stores what a member's rolls have left. Saving one sheet twice draws only once.
    pub fn save_share(game: &mut Game<'_>, share: PoolShare) -> Result<()> {
        if share.drawn == 0 {
            return Ok(());
        }
        let pool: Self = game.get(GAME, "")?.unwrap_or_default();
        game.put(GAME, &Self { karma: share.left(), ..pool })
    }

    pub fn join(&mut self, character: &Character) -> Result<()> {
        if character.npc {
            return refuse(CampaignRefusal::PoolIsThePlayers);
        }
        if !self.members.contains(&character.id) {
            self.members.push(character.id);
        }
        Ok(())
    }

    pub fn give(&mut self, giver: &mut Character, karma: u32) -> Result<()> {
        self.check_member(giver)?;
        let (name, sheet) = (giver.name.clone(), giver.marvel()?);
        let most = sheet.karma.min(limits::FIGURE - self.karma);
        if karma > most {
            return refuse(CampaignRefusal::CannotGive { name, most });
        }
        (sheet.karma, self.karma) = (sheet.karma - karma, self.karma + karma);
        Ok(())
    }

    /// Takes out an equal share, rounded down, and returns that share.
    pub fn leave(&mut self, game: &Game<'_>, leaver: &mut Character) -> Result<u32> {
        self.check_member(leaver)?;
        let share = self.karma / self.members(game).len() as u32;
        let share = leaver.marvel()?.change_karma(share.into()) as u32;
        self.karma -= share;
        self.members.retain(|&id| id != leaver.id);
        Ok(share)
    }

    fn check_member(&self, character: &Character) -> Result<()> {
        if !character.npc && self.members.contains(&character.id) {
            Ok(())
        } else {
            refuse(CampaignRefusal::NotInThePool { name: character.name.clone() })
        }
    }
}
