//! The game's fight, and each fighter's part in it as a document of its own.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::character::{Audience, Character};
use super::documents::{Document, DocumentKind, GAME, owner_of, path};
use crate::game::Game;
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::rules::fight::{Fight, FightRecord, Part, Side};
use crate::rules::marvel::{Mage, Power, Spell};
use crate::rules::{CharacterId, System};
use crate::text::prose;

impl Document for Fight {
    const KIND: DocumentKind = DocumentKind::Fight;
}

impl Document for Part {
    const KIND: DocumentKind = DocumentKind::Part;
}

/// What the table has been shown of the fight, and who has been called to it. An undo cannot take
/// a message or a mention back, so this is kept outside the journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Announced {
    pub began: u32,
    pub round: u32,
    /// The sides that were called in that round. None stands for its end.
    pub called: Vec<Option<Side>>,
}

impl Document for Announced {
    const KIND: DocumentKind = DocumentKind::Announced;
}

/// It is stored for a fighter who leaves before the end. The game owns it, so that it outlasts a
/// deleted NPC.
impl Document for FightRecord {
    const KIND: DocumentKind = DocumentKind::Departed;

    fn key(&self) -> String {
        self.id.to_string()
    }
}

pub struct Fighter {
    pub character: Character,
    pub part: Part,
    /// It is false for an NPC that has only ever acted in secret.
    pub is_met: bool,
}

/// The fight with all its members, in the order of joining.
pub struct Lineup {
    pub fight: Fight,
    pub fighters: Vec<Fighter>,
}

impl Fighter {
    pub fn mage(&self) -> &Mage {
        self.character.sheet.mage().expect("a lineup holds only Marvel characters")
    }
}

impl Lineup {
    /// The side that is up. An NPC that the audience has not met keeps no side waiting.
    pub fn up(&self, audience: &Audience) -> Option<Side> {
        let known: Vec<_> = self.known_to(audience).map(|it| (it.part, it.mage())).collect();
        self.fight.up(&known)
    }

    pub fn awaits(&self, fighter: &Fighter) -> bool {
        self.fight.awaits(&fighter.part, fighter.mage())
    }

    /// Those of the side that is up who have yet to act.
    pub fn awaited(&self, audience: &Audience) -> impl Iterator<Item = &Fighter> {
        let up = self.up(audience);
        self.known_to(audience).filter(move |it| Some(it.part.side) == up && self.awaits(it))
    }

    pub fn fighter(&self, id: CharacterId) -> Option<&Fighter> {
        self.fighters.iter().find(|it| it.character.id == id)
    }

    pub fn is_empty_for(&self, audience: &Audience) -> bool {
        self.known_to(audience).next().is_none()
    }

    pub fn known_to(&self, audience: &Audience) -> impl Iterator<Item = &Fighter> {
        let sees_all = *audience == Audience::Gm;
        self.fighters.iter().filter(move |it| it.is_met || sees_all)
    }
}

impl Game<'_> {
    /// The fight, for an action that depends on whether there is one.
    pub fn fight(&mut self) -> Result<Option<Fight>> {
        self.get(GAME, "")
    }

    pub fn peek_fight(&self) -> Result<Option<Fight>> {
        self.peek(GAME, "")
    }

    pub fn need_fight(&mut self) -> Result<Fight> {
        Ok(self.fight()?.ok_or_else(|| {
            Refusal::new("There is no fight.", prose("A GM starts one with `/fight start`."))
        })?)
    }

    pub fn lineup(&self, fight: Fight) -> Result<Lineup> {
        Ok(Lineup { fight, fighters: self.fighters()? })
    }

    pub fn fighters(&self) -> Result<Vec<Fighter>> {
        let parts: BTreeMap<_, Part> = self.peek_everyones()?.into_iter().collect();
        let characters = self.with_effects(self.peek_each(parts.keys().copied())?)?;
        let mut fighters = Vec::new();
        for character in characters.into_iter().filter(|it| it.sheet.system() == System::Marvel) {
            let (part, is_met) =
                (parts[&character.id], self.table_has_met(character.id, character.npc)?);
            fighters.push(Fighter { character, part, is_met });
        }
        fighters.sort_by_key(|fighter| fighter.part.joined);
        Ok(fighters)
    }

    /// Whether the table waits for someone of the side that goes first. Unlike `Lineup::up`, it
    /// reads no more sheets than it must, and like it, it passes over one that is damaged.
    pub fn first_side_is_up(&self, fight: Fight) -> Result<bool> {
        for (id, part) in self.peek_everyones::<Part>()? {
            if part.side == fight.first()
                && !fight.has_acted(&part)
                && let Ok(Some(character)) = self.peek_character(id)
                && character.sheet.mage().is_some_and(Mage::has_a_move)
                && self.table_has_met(id, character.npc)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The part that a newcomer would have, unless the fight is full.
    pub fn new_part(&self, id: CharacterId, side: Side) -> Result<Option<Part>> {
        let (count, _) = self.rows.measure(&DocumentKind::Part.folder())?;
        let newcomer = self.peek_character(id)?;
        let part = Part {
            is_down: newcomer.is_some_and(|it| it.sheet.mage().is_some_and(|it| !it.can_act())),
            ..Part::new(side, (self.next_number(), count as u32))
        };
        Ok((count < limits::FIGHTERS).then_some(part))
    }

    /// Notes each fall and recovery that this request has brought about.
    pub fn note_falls(&mut self) -> Result<()> {
        let changes_a_state = |path: &&String| {
            matches!(
                DocumentKind::of_path(path),
                Some(DocumentKind::Character | DocumentKind::Effect)
            )
        };
        let changed: BTreeSet<_> =
            self.touched.written().filter(changes_a_state).map(|it| owner_of(it)).collect();
        for (id, before) in self.peek_each::<Part>(changed)? {
            let (mut part, character) = (before, self.peek_character(id).ok().flatten());
            character
                .iter()
                .filter_map(|it| it.sheet.mage())
                .for_each(|mage| part.note_state(mage));
            if part != before {
                self.put(id, &part)?;
            }
        }
        Ok(())
    }

    /// A fighter's line in the account of the fight, as things now stand.
    pub fn fight_record(&self, fighter: &Fighter) -> Result<FightRecord> {
        let Fighter { character: Character { id, name, npc, .. }, is_met, .. } = fighter;
        let mut part = fighter.part;
        part.note_state(fighter.mage());
        let (overcome, mut bounty) = (part.is_overcome(fighter.mage()), 0);
        let defeats = part.falls.saturating_add(overcome.into());
        if defeats > 0 && part.side == Side::Foes {
            let powers = self.peek_all::<Power>(*id)?.into_iter().filter_map(|power| power.rank);
            let spells = self.peek_all::<Spell>(*id)?.into_iter().map(|spell| spell.rank);
            bounty = fighter.mage().bounty(powers.chain(spells)).saturating_mul(defeats);
        }
        Ok(FightRecord {
            id: *id,
            name: name.clone(),
            npc: *npc,
            is_met: *is_met,
            side: part.side,
            fell: part.falls > 0,
            overcome,
            died: fighter.mage().is_dead() && part.falls > 0,
            bounty,
            hardest: part.hardest,
        })
    }

    pub fn announced(&self) -> Option<Announced> {
        self.peek(GAME, "").ok().flatten()
    }

    pub fn announce(&self, announced: Option<&Announced>) -> Result<()> {
        self.write(
            &path::<Announced>(GAME, ""),
            announced.map(Announced::encode).transpose()?.as_ref(),
        )
    }
}
