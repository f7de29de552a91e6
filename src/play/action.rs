//! What a person can do. The journal keeps each action, so that it can be repeated or amended.

use std::any::Any;
use std::fmt::Debug;

use dyn_clone::DynClone;

use super::{Outcome, PanelMenu, Replay};
use crate::base::Name;
use crate::game::rules::{CharacterId, Colour, Visibility, Who};
use crate::game::{Game, GameRefusal, Member, Result, refuse};
use crate::ui::Reply;

/// An action holds ids and not names, so that it means the same whenever it is done. It is stored
/// under the name that its `impl` gives, as `{"cast": {...}}`.
#[typetag::serde]
pub trait Action: Any + Debug + DynClone + Send + Sync {
    /// Loads what it needs, applies the rules and saves.
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>>;

    /// Whoever acts: one character, a gang, or nobody.
    fn actors(&self) -> &[CharacterId];

    fn visibility(&self) -> Visibility;

    /// Runs before a new action begins. A reply asks for something that the action still lacks.
    fn prepare(&mut self, _game: &mut Game<'_>) -> Result<Option<Reply>> {
        Ok(None)
    }

    /// Carries out an action that waited, undone, for the GM's approval. With None, its outcome takes the answer.
    fn approved(
        &mut self,
        _game: &mut Game<'_>,
        _author: &Member,
    ) -> Result<Option<Box<dyn Outcome>>> {
        Ok(None)
    }

    /// The chances or the cost, with nothing rolled or saved.
    fn odds(&self, _game: &mut Game<'_>) -> Result<Reply> {
        Ok(Reply::default())
    }

    /// Applies a choice from the action's panel, if it has one.
    fn edit(
        &self,
        _game: &mut Game<'_>,
        _menu: Option<PanelMenu>,
        _keys: &[String],
    ) -> Result<Reply> {
        refuse(GameRefusal::StalePress)
    }

    /// Plays again the entry within which this action fell due, such as **Next round**.
    fn replay_host(&self, _game: &mut Game<'_>, _insets: &[Replay]) -> Result<Reply> {
        refuse(GameRefusal::StalePress)
    }

    /// Drops what **Again** must not repeat: Karma, and what only a GM could give.
    fn strip_for_repeat(&mut self, _by_a_gm: bool) {}

    fn spell(&self) -> Option<&Name> {
        None
    }

    fn targets(&self) -> &[Who] {
        &[]
    }

    /// The characters that it involved without naming them, as by filling their area.
    fn bystanders(&self) -> &[CharacterId] {
        &[]
    }

    /// None for an action that takes no targets.
    fn targets_mut(&mut self) -> Option<&mut Vec<Who>> {
        None
    }

    /// Clears the options that described the targets, such as their consent.
    fn clear_target_details(&mut self) {}

    /// Whether "Thug" stands for every numbered Thug even outside a fight.
    fn takes_shorthand_targets(&self) -> bool {
        false
    }

    /// The shift that the GM calls. None for an action that takes none.
    fn shift_mut(&mut self) -> Option<&mut i32> {
        None
    }

    /// The most Karma that it may spend. None for an action that takes none.
    fn karma_mut(&mut self) -> Option<&mut Option<u32>> {
        None
    }

    /// The colour that its Karma aims for. None for an action that can aim for none.
    fn want_mut(&mut self) -> Option<&mut Option<Colour>> {
        None
    }

    /// False for an action that adds to a sheet, and so must fit the game's quota.
    fn is_quota_exempt(&self) -> bool {
        true
    }
}

dyn_clone::clone_trait_object!(Action);

impl dyn Action {
    pub fn get<A: Action>(&self) -> Option<&A> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn get_mut<A: Action>(&mut self) -> Option<&mut A> {
        (self as &mut dyn Any).downcast_mut()
    }

    /// Whoever acts, or the first of a gang.
    pub fn actor(&self) -> Option<CharacterId> {
        self.actors().first().copied()
    }

    pub fn is_public(&self) -> bool {
        self.visibility() == Visibility::Public
    }

    pub fn is_secret(&self) -> bool {
        self.visibility().can_be_revealed()
    }

    /// Aims the action at other targets. Unless some are only removed, their details are cleared.
    pub fn retarget(&mut self, targets: Vec<Who>) {
        if targets.is_empty() || targets.iter().any(|new| !self.targets().contains(new)) {
            self.clear_target_details();
        }
        if let Some(aimed) = self.targets_mut() {
            *aimed = targets;
        }
    }
}
