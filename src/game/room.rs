//! Storage quotas, for a game and for each player's share of it.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::rules::CharacterId;
use super::rules::effect::{Does, Effect};
use super::{
    CharacterRefusal, Document, DocumentKind, GAME, Game, GameRefusal, Member, Result, Stop,
    UndoRefusal, owner_of, refuse,
};
use crate::base::limits;
use crate::store::Stored;

/// The kinds that count towards [`limits::OTHER_THINGS`].
const THINGS: [DocumentKind; 6] = [
    DocumentKind::Spell,
    DocumentKind::Power,
    DocumentKind::Design,
    DocumentKind::Contact,
    DocumentKind::Being,
    DocumentKind::Place,
];
/// These kinds count only towards the byte quota, and writing them in play is never refused.
const LEFT_BY_PLAY: [DocumentKind; 7] = [
    DocumentKind::Visit,
    DocumentKind::Notes,
    DocumentKind::Memory,
    DocumentKind::Effect,
    DocumentKind::Pick,
    DocumentKind::Calls,
    DocumentKind::LastImport,
];

/// A limit on a game or on a player's share of it, with its figure.
pub enum Quota {
    Characters(usize),
    Things(usize),
    Bytes(usize),
}

/// A limit on one kind of document, which an undo could pass.
#[derive(Clone, Copy)]
pub enum Count {
    Fighters,
    Watches,
    Decisions,
    DecisionsOfAMember,
    Effects,
    Memories,
    CalledBeings,
}

#[derive(Default)]
struct Usage {
    characters: usize,
    things: usize,
    bytes: usize,
}

impl Usage {
    /// The first limit exceeded, if each limit is the game's divided by `parts`.
    fn excess(&self, parts: usize) -> Option<Quota> {
        let limits = [limits::CHARACTERS, limits::OTHER_THINGS, limits::GAME_STORED_BYTES];
        let [characters, things, bytes] = limits.map(|limit| limit / parts);
        (self.characters > characters)
            .then_some(Quota::Characters(characters))
            .or((self.things > things).then_some(Quota::Things(things)))
            .or((self.bytes > bytes).then_some(Quota::Bytes(bytes)))
    }
}

/// A subset of one owner's documents of one kind, with its own limit.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    DecisionsOf(Member),
    MemoriesOf { being: String },
    Backlashes,
    Sustained,
    EffectsAddedByHand,
    SpellsOf { maker: CharacterId, elsewhere: bool },
}

fn group_of(path: &str, stored: &Stored) -> Option<Group> {
    #[derive(Deserialize)]
    struct Decision {
        author: Member,
    }
    match DocumentKind::of_path(path)? {
        DocumentKind::Pending => {
            Some(Group::DecisionsOf(serde_json::from_str::<Decision>(&stored.body).ok()?.author))
        }
        DocumentKind::Memory => {
            Some(Group::MemoriesOf { being: path.split('/').nth(2)?.to_owned() })
        }
        DocumentKind::Effect => match Effect::decode(stored)? {
            Effect { does: Does::Backlash, .. } => Some(Group::Backlashes),
            Effect { does: Does::Sustains(_), .. } => Some(Group::Sustained),
            Effect { does, maker: None, .. } if does.can_be_added_by_hand() => {
                Some(Group::EffectsAddedByHand)
            }
            Effect { does: Does::Held | Does::PartlyHeld | Does::Healed { .. }, .. } => None,
            Effect { does, maker, .. } => {
                Some(Group::SpellsOf { maker: maker?, elsewhere: does.elsewhere().is_some() })
            }
        },
        _ => None,
    }
}

impl Game<'_> {
    /// Refuses an action that exceeded the game's quota or the player's share.
    pub(super) fn check_size(&self) -> Result<()> {
        let mut whole = Usage::default();
        self.measure(None, &mut whole)?;
        if let Some(most) = whole.excess(1) {
            return refuse(GameRefusal::GameFull { most });
        } else if self.is_gm() || whole.excess(limits::SHARES).is_none() {
            return Ok(());
        }
        let (audience, mut own) = (self.audience(), Usage::default());
        for listed in self.roster()?.iter().filter(|listed| listed.is_played_by(&audience)) {
            self.measure(Some(listed.id), &mut own)?;
        }
        own.excess(limits::SHARES).map_or(Ok(()), |most| refuse(GameRefusal::ShareFull { most }))
    }

    /// Refuses an undo that exceeded a limit by restoring these documents.
    pub(super) fn check_room_for(&self, documents: &[(&str, &Stored)]) -> Result<()> {
        if documents.is_empty() {
            return Ok(());
        }
        let mut counted = BTreeSet::new();
        for &(path, stored) in documents {
            let Some(kind) = DocumentKind::of_path(path) else { continue };
            let owner = owner_of(path);
            // Each group is checked only once.
            let group = group_of(path, stored);
            if counted.insert((kind.folder_of(owner), group.clone())) {
                self.check_count(kind, owner, group)?;
            }
        }
        self.check_size()
    }

    fn check_count(
        &self,
        kind: DocumentKind,
        owner: CharacterId,
        group: Option<Group>,
    ) -> Result<()> {
        let in_the_game = || self.count_everyones(kind);
        let in_the_group = || {
            let all = self.rows.documents(&kind.folder_of(owner))?;
            let alike = all.iter().filter(|(path, stored)| group_of(path, stored) == group);
            Ok::<_, Stop>(if group.is_some() { alike.count() } else { 0 })
        };
        let at_most = |count, most, of| {
            if count > most { refuse(UndoRefusal::PastALimit { most, of }) } else { Ok(()) }
        };
        match kind {
            DocumentKind::Spell | DocumentKind::Design if owner != GAME => {
                self.check_spell_count(owner)
            }
            DocumentKind::Power => self.check_power_count(owner),
            DocumentKind::Part => at_most(in_the_game()?, limits::FIGHTERS, Count::Fighters),
            DocumentKind::Watch => at_most(in_the_game()?, limits::WATCHES, Count::Watches),
            DocumentKind::Pending => {
                at_most(in_the_game()?, limits::WAITING, Count::Decisions)?;
                at_most(in_the_group()?, limits::WAITING_PER_MEMBER, Count::DecisionsOfAMember)
            }
            DocumentKind::Effect => at_most(in_the_group()?, limits::CARRIED, Count::Effects),
            DocumentKind::Memory => at_most(in_the_group()?, limits::CARRIED, Count::Memories),
            DocumentKind::Calls => {
                at_most(self.count_kind(kind, owner)?, limits::CARRIED, Count::CalledBeings)
            }
            _ => Ok(()),
        }
    }

    pub fn check_power_count(&self, id: CharacterId) -> Result<()> {
        if self.count_kind(DocumentKind::Power, id)? > limits::POWERS {
            return refuse(CharacterRefusal::TooManyPowers);
        }
        Ok(())
    }

    /// Adds one owner's usage to `sum`, or everyone's if `owner` is `None`.
    fn measure(&self, owner: Option<CharacterId>, sum: &mut Usage) -> Result<()> {
        for kind in [DocumentKind::Character].into_iter().chain(THINGS).chain(LEFT_BY_PLAY) {
            let folder = owner.map_or_else(|| kind.folder(), |owner| kind.folder_of(owner));
            let (count, bytes) = self.rows.measure(&folder)?;
            sum.bytes += bytes;
            sum.characters += if kind == DocumentKind::Character { count } else { 0 };
            sum.things += if THINGS.contains(&kind) { count } else { 0 };
        }
        Ok(())
    }
}
