//! An action with all that has followed from it.
//!
//! The entry that performs an action keeps its episode, and so does each entry that follows it up.
//! The newest that still stands is how the episode stands, so an undo needs no work here.

use serde::{Deserialize, Serialize};

use super::{Action, Answer, FollowUp, Outcome, Pending, Question, reveal_effects};
use crate::base::is_default;
use crate::game::rules::{CharacterId, Rolled, Shown, Visibility};
use crate::game::{
    Addressee, Audience, Entry, Game, Inset, Member, Occasion, Result, Said, Stop, refuse,
};
use crate::play::view::refusals::PlayRefusal;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Episode {
    /// The entry that began it.
    #[serde(skip)]
    pub origin: u32,
    #[serde(skip)]
    pub author: Member,
    /// Its questions were closed with no answer, and nothing more can come of it.
    #[serde(skip)]
    pub lapsed: bool,
    /// The request under way began it.
    #[serde(skip)]
    pub is_new: bool,
    /// Whom it was waiting for when the request under way found it.
    #[serde(skip)]
    pub awaited_before: Vec<Addressee>,
    pub action: Box<dyn Action>,
    pub outcome: Box<dyn Outcome>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub occasion: Occasion,
    #[serde(default, skip_serializing_if = "is_default")]
    pub answers: Vec<(Question, Answer)>,
    /// The follow-ups that the entry which keeps this copy played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follow_ups: Vec<FollowUp>,
    /// It fell due, and was amended since. Its action then stands for the one that was declared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_amended: bool,
    /// The dice of a version that was amended, which this one has not needed yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spare_dice: Rolled,
}

impl Episode {
    /// Performs a new action, and gives its episode to the journal.
    pub fn perform(game: &mut Game<'_>, action: Box<dyn Action>) -> Result<Self> {
        let mut episode = Self::begin(game, action)?;
        episode.outcome.roll_last(game)?;
        episode.keep(game).map(|()| episode)
    }

    pub fn begin(game: &mut Game<'_>, mut action: Box<dyn Action>) -> Result<Self> {
        action.actors().iter().try_for_each(|&id| game.come_back(id))?;
        let outcome = action.begin(game)?;
        if action.actor().is_some() {
            game.note.used.targets = action.targets().to_vec();
        }
        let (origin, author) = (game.next_number(), game.author());
        Ok(Self {
            origin,
            author,
            is_new: true,
            occasion: game.note.occasion.clone(),
            ..Self::unanswered(action, outcome)
        })
    }

    pub fn unanswered(action: Box<dyn Action>, outcome: Box<dyn Outcome>) -> Self {
        let (author, answers, spare_dice, occasion) = Default::default();
        Self {
            origin: 0,
            author,
            occasion,
            lapsed: false,
            is_new: false,
            awaited_before: Vec::new(),
            is_amended: false,
            follow_ups: Vec::new(),
            action,
            outcome,
            answers,
            spare_dice,
        }
    }

    /// The episode that an entry began, as it stands. It is None if the entry began none.
    pub fn of(game: &Game<'_>, origin: &Entry) -> Result<Option<Self>> {
        if let Some(waiting) = Pending::of(game, origin.number)? {
            return Ok(Some(waiting));
        }
        let mut found = None;
        for entry in game.follow_ups(origin.number)?.iter().rev().chain([origin]) {
            found = Self::stored_in(game, entry.number)?;
            if found.is_some() {
                break;
            }
        }
        let Some(mut episode) = found else { return Ok(None) };
        (episode.origin, episode.author) = (origin.number, origin.record.author.clone());
        episode.outcome.refresh(game);
        if episode.waits() {
            // It stopped waiting with no entry of its own: a character left, or it lapsed.
            for id in episode.characters() {
                if !game.has_character(id)? {
                    episode.lose(id);
                }
            }
            episode.lapsed = episode.waits();
        }
        Ok(Some(episode))
    }

    /// The copy of an episode that one entry keeps, if it keeps one.
    pub fn stored_in(game: &Game<'_>, number: u32) -> Result<Option<Self>> {
        let damaged = |_| Stop::Damaged(format!("entry/{number}"));
        game.stored_episode(number)?
            .map(|json| serde_json::from_str(&json).map_err(damaged))
            .transpose()
    }

    /// The episode that a button names, even if it was undone.
    pub fn named(game: &Game<'_>, origin: &Entry) -> Result<Self> {
        Ok(Self::of(game, origin)?.ok_or(PlayRefusal::NoEpisode { entry: origin.number })?)
    }

    pub fn standing(game: &Game<'_>, origin: u32) -> Result<Self> {
        Self::named(game, &game.standing_entry(origin)?)
    }

    /// Moves an episode on by a step, as an entry that follows it up.
    pub fn follow_up<T>(
        game: &mut Game<'_>,
        origin: u32,
        input: impl Serialize,
        step: impl FnOnce(&mut Game<'_>, &mut Self) -> Result<T>,
    ) -> Result<(Self, T)> {
        Self::standing(game, origin)?.moved_on(game, |game, episode| {
            episode.follow_ups.push(FollowUp::of(input)?);
            step(game, episode)
        })
    }

    pub fn moved_on<T>(
        mut self,
        game: &mut Game<'_>,
        step: impl FnOnce(&mut Game<'_>, &mut Self) -> Result<T>,
    ) -> Result<(Self, T)> {
        game.note.parent = Some(self.origin);
        (self.awaited_before, self.follow_ups) = (self.awaited(), Vec::new());
        game.dice.keep(self.spare_dice.clone());
        let result = step(game, &mut self)?;
        if self.action.is_secret() && self.revealed_in(game)?.is_some() {
            reveal_effects(game, &self)?;
        }
        self.keep(game)?;
        Ok((self, result))
    }

    /// Gives the episode to the journal, and opens or closes its decision.
    pub fn keep(&mut self, game: &mut Game<'_>) -> Result<()> {
        self.spare_dice = game.dice.still_kept();
        self.keep_pending(game)?;
        self.introduce_characters(game)?;
        (game.note.secret, game.note.is_quota_exempt) =
            (self.action.is_secret(), self.action.is_quota_exempt());
        game.note.unseen |= self.action.visibility() == Visibility::Unannounced;
        game.note.episode = Some(serde_json::to_string(self)?);
        Ok(())
    }

    /// Keeps an episode that began within the entry under way, as an inset of it.
    pub fn begin_within_this_entry(&mut self, game: &mut Game<'_>) -> Result<()> {
        self.origin = game.next_number() + 1 + game.note.insets.len() as u32;
        self.spare_dice = game.dice.still_kept();
        self.keep_as_inset(game, None)
    }

    /// Keeps a step that the entry under way made in this earlier episode, as an inset.
    pub fn follow_within_this_entry(&self, game: &mut Game<'_>) -> Result<()> {
        if self.action.is_secret() && self.revealed_in(game)?.is_some() {
            reveal_effects(game, self)?;
        }
        self.keep_as_inset(game, Some(self.origin))
    }

    fn keep_as_inset(&self, game: &mut Game<'_>, parent: Option<u32>) -> Result<()> {
        self.keep_pending(game)?;
        self.introduce_characters(game)?;
        game.note.insets.push(Inset {
            episode: serde_json::to_string(self)?,
            parent,
            channel: None,
            author: self.author.clone(),
            secret: self.action.is_secret(),
            characters: self.characters(),
            said: Said::default(),
        });
        Ok(())
    }

    /// Lists the episode's characters in its log entry. A public action also makes the table meet them.
    fn introduce_characters(&self, game: &mut Game<'_>) -> Result<()> {
        game.note.characters.extend(self.characters());
        game.note.characters.extend(self.outcome.lifted().iter().map(|(bearer, _)| bearer.id));
        if self.action.is_public() {
            self.characters().into_iter().try_for_each(|id| game.meet(id))?;
        }
        Ok(())
    }

    /// Every character that takes part.
    pub fn characters(&self) -> Vec<CharacterId> {
        let targets = self.action.targets().iter().filter_map(|target| target.id());
        self.action
            .actors()
            .iter()
            .copied()
            .chain(targets)
            .chain(self.action.bystanders().iter().copied())
            .collect()
    }

    pub fn is_open_to(&self, audience: &Audience) -> bool {
        audience.is_gm_or(&self.author)
    }

    /// How much of the episode a reader may see. Every view of an episode asks this first.
    pub fn shown_to(&self, audience: &Audience) -> Shown {
        self.action.visibility().shown(self.is_open_to(audience))
    }

    pub fn awaited(&self) -> Vec<Addressee> {
        let questions = self.outcome.questions().into_iter();
        questions.map(|question| question.put_to.and_then(|party| party.player).into()).collect()
    }

    pub fn waits(&self) -> bool {
        !self.lapsed && !self.outcome.questions().is_empty()
    }

    /// The entry that revealed a secret episode: its only follow-up that is both public and irreversible.
    pub fn revealed_in(&self, game: &Game<'_>) -> Result<Option<u32>> {
        let follow_ups = game.follow_ups(self.origin)?;
        Ok(follow_ups
            .iter()
            .find(|entry| entry.record.irreversible && !entry.record.blank && !entry.record.hidden)
            .map(|entry| entry.number))
    }

    /// Shows a secret to the table, which cannot be undone.
    pub fn reveal(game: &mut Game<'_>, origin: u32) -> Result<Self> {
        game.require_gm("reveal a secret")?;
        let episode = Self::standing(game, origin)?;
        if let Some(earlier) = episode.revealed_in(game)? {
            return refuse(PlayRefusal::AlreadyRevealed { earlier });
        }
        for id in episode.characters() {
            game.note.characters.insert(id);
            game.meet(id)?;
        }
        reveal_effects(game, &episode)?;
        (game.note.parent, game.note.irreversible) = (Some(origin), true);
        game.note.occasion.clone_from(&episode.occasion);
        Ok(episode)
    }

    /// The action that **Again** performs, unless it is someone else's secret or bare roll.
    pub fn repeatable(game: &Game<'_>, origin: u32) -> Result<Box<dyn Action>> {
        let entry = game.entry(origin)?;
        let mut episode = Self::named(game, &entry)?;
        if !entry.is_open_to(&game.audience())
            && (entry.record.hidden || episode.action.actor().is_none())
        {
            return refuse(PlayRefusal::SomeoneElsesRoll);
        }
        episode.action.strip_for_repeat(game.is_gm());
        if episode.occasion.situation.is_some() {
            episode.action.shift_mut().into_iter().for_each(|shift| *shift = 0);
        }
        Ok(episode.action)
    }
}
