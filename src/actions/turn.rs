//! A fighter's turn: joining the fight by acting, and what is remembered of the action.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::targets;
use crate::actions::marvel::CastSpell;
use crate::compact::is_default;
use crate::game::{Document, DocumentKind, Game, Listed, Member, Party};
use crate::limits;
use crate::refusal::Result;
use crate::rules::CharacterId;
use crate::rules::fight::{Fight, Part, Side};

/// What a fighter last did, and any spell that they are gathering.
#[derive(Default, Serialize, Deserialize)]
pub struct Intent {
    /// The entry of their latest action.
    pub entry: u32,
    /// The attack or cast that the **Act** panel opens on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last: Option<Action>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gathering: Option<Gathering>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Gathering {
    pub cast: CastSpell,
    pub author: Member,
    /// The entry that declared it.
    pub declared: u32,
    /// The targets that had fallen before it was declared, and so were aimed at knowingly.
    #[serde(default, skip_serializing_if = "is_default")]
    pub already_fallen: Vec<CharacterId>,
}

impl Gathering {
    /// Tells the speaker that what they did has cost the spell.
    pub fn remark_on_its_loss(&self, game: &mut Game<'_>) -> Result<()> {
        if let Some(Listed { name, .. }) = game.peek(self.cast.by, "")? {
            let spell = &self.cast.spell;
            game.note.remarks.push(format!("{name} drops {spell}, which was still being cast."));
        }
        Ok(())
    }
}

impl Document for Intent {
    const KIND: DocumentKind = DocumentKind::Intent;
}

pub struct Turn {
    pub fight: Fight,
    pub part: Part,
    by: CharacterId,
}

impl Turn {
    /// The turn of a character who is in the fight, if there is one.
    pub fn of_member(game: &mut Game<'_>, by: CharacterId) -> Result<Option<Self>> {
        let Some(fight) = game.fight()? else { return Ok(None) };
        Ok(game.get(by, "")?.map(|part| Self { fight, part, by }))
    }

    /// The same for one who attacks or casts, and so joins the fight if it has room.
    pub fn of(game: &mut Game<'_>, actor: &Party) -> Result<Option<Self>> {
        let Some(fight) = game.fight()? else { return Ok(None) };
        if let Some(part) = game.get(actor.id, "")? {
            return Ok(Some(Self { fight, part, by: actor.id }));
        }
        let Some(part) = game.new_part(actor.id, Side::usual(actor.is_npc()))? else {
            game.note.remarks.push(format!(
                "{} stays outside the fight, which has its {} characters.",
                actor.name,
                limits::FIGHTERS
            ));
            return Ok(None);
        };
        game.put(actor.id, &part)?;
        Ok(Some(Self { fight, part, by: actor.id }))
    }

    /// Brings the targets of an attack or a cast into the fight.
    pub fn draw_in<'p>(
        game: &mut Game<'_>,
        targets: impl IntoIterator<Item = &'p Party>,
    ) -> Result<()> {
        targets.into_iter().try_for_each(|target| Self::of(game, target).map(drop))
    }

    pub fn is_out_of_turn(&self, game: &Game<'_>, swift: bool) -> Result<bool> {
        let first_side_is_up =
            self.fight.first() != self.part.side && game.first_side_is_up(self.fight)?;
        Ok(self.fight.is_out_of_turn(&self.part, first_side_is_up, swift))
    }

    /// Saves the part. `action` is the attack or the cast, if the turn was one.
    pub fn end(mut self, game: &mut Game<'_>, action: Option<Action>) -> Result<()> {
        let old: Intent = game.get(self.by, "")?.unwrap_or_default();
        let entry = game.next_number();
        let gathering = match &action {
            _ if self.part.due.is_none() => None,
            Some(Action::Cast(cast)) => Some(Gathering {
                cast: (**cast).clone(),
                author: game.author(),
                declared: entry,
                already_fallen: targets::fallen(game, &cast.targets)?
                    .iter()
                    .map(|it| it.id)
                    .collect(),
            }),
            _ => old.gathering.clone(),
        };
        if let Some(dropped) = old.gathering.filter(|old| gathering.as_ref() != Some(old)) {
            dropped.remark_on_its_loss(game)?;
        }
        self.part.due_in_secret = gathering.as_ref().is_some_and(|it| it.cast.secret);
        game.put(self.by, &self.part)?;
        game.put(
            self.by,
            &Intent { entry, last: action.map(|it| it.repeated(false)).or(old.last), gathering },
        )
    }
}
