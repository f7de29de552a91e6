//! Amending: an episode is taken back and played again with a change, on the same dice and answers.

use super::{Episode, Replay, targets};
use crate::game::rules::{CharacterId, Who};
use crate::game::{Entry, Game, Result, refuse};
use crate::play::view::refusals::PlayRefusal;
use crate::ui::Reply;

pub struct Amend {
    old: Episode,
    shift: Option<i32>,
    targets: Vec<Who>,
    /// A name that was typed, and the character that it was meant for, who takes over its dice.
    meant: Option<(Who, Who)>,
}

pub enum Amended {
    Episode(Box<Episode>),
    /// The reply of the entry within which an amended action fell due, played again.
    Host(Box<Reply>),
}

impl Amend {
    /// A GM's amendment.
    pub fn new(
        game: &mut Game<'_>,
        old: Episode,
        shift: Option<i32>,
        targets: Option<Vec<Who>>,
    ) -> Result<Self> {
        game.require_gm("amend a roll")?;
        let targets = targets.unwrap_or_else(|| old.action.targets().to_vec());
        Ok(Self { old, shift, targets, meant: None })
    }

    /// The author's own correction of a name that was near a character's.
    pub fn slip(
        game: &mut Game<'_>,
        origin: u32,
        place: usize,
        meant: CharacterId,
    ) -> Result<Self> {
        let old = Episode::standing(game, origin)?;
        if old.author != game.speaker.member {
            game.require_gm("amend someone else's roll")?;
        }
        if !targets::slips(game, &*old.action)?
            .iter()
            .any(|slip| (slip.place, slip.id) == (place, meant))
        {
            return refuse(PlayRefusal::NoLongerNear);
        }
        let mut targets = old.action.targets().to_vec();
        let typed = std::mem::replace(&mut targets[place], Who::Character(meant));
        Ok(Self { old, shift: None, targets, meant: Some((typed, Who::Character(meant))) })
    }

    pub fn episode(&self) -> &Episode {
        &self.old
    }

    /// Refuses an episode that something later has built on.
    pub fn check(game: &Game<'_>, old: &Episode) -> Result<()> {
        game.check_replaceable(taken_back_with(game, old)?.0.number)
    }

    pub fn perform(self, game: &mut Game<'_>) -> Result<Amended> {
        let Self { old, shift, targets, meant } = self;
        let (entry, mut replays) = taken_back_with(game, &old)?;
        let mut dice = entry.record.dice.clone();
        for Replay { episode, .. } in &replays {
            dice.extend(game.follow_ups(episode.origin)?.into_iter().flat_map(|it| it.record.dice));
        }
        dice.extend(old.spare_dice.iter().cloned());
        if let Some((typed, meant)) = meant {
            dice.iter_mut()
                .filter(|(die, _)| die.0 == typed)
                .for_each(|(die, _)| die.0 = meant.clone());
        }
        game.replace(&entry)?;
        game.dice.keep(dice);

        let mut action = old.action.clone();
        action.targets_mut().into_iter().for_each(|aimed| aimed.clone_from(&targets));
        action.shift_mut().into_iter().zip(shift).for_each(|(called, shift)| *called = shift);
        if entry.number != old.origin {
            for Replay { episode, .. } in
                replays.iter_mut().filter(|it| it.episode.origin == old.origin)
            {
                (episode.action, episode.is_amended) = (action.clone(), true);
            }
            return Ok(Amended::Host(Box::new(action.replay_host(game, &replays)?)));
        }
        (game.note.author, game.note.occasion) = (Some(old.author.clone()), old.occasion.clone());
        let mut episode = Episode::begin(game, action)?;
        replays[0].play_on(game, &mut episode)?;
        episode.outcome.roll_last(game)?;
        episode.keep(game)?;
        Ok(Amended::Episode(Box::new(episode)))
    }
}

/// The entry that an amendment replaces, and the episodes that it began. For a spell that fell due,
/// that is the whole of **Next round**.
pub fn taken_back_with(game: &Game<'_>, old: &Episode) -> Result<(Entry, Vec<Replay>)> {
    let origin = game.entry(old.origin)?;
    let Some(round) = game.host_of(&origin)? else {
        return Ok((origin, vec![Replay::of(game, old.clone())?]));
    };
    if round.record.irreversible {
        return refuse(PlayRefusal::ImportedEpisode);
    }
    let mut episodes = Vec::new();
    for number in round.insets() {
        let inset = game.entry(number)?;
        if inset.parent.is_none() {
            episodes.extend(Episode::of(game, &inset)?.map(|it| Replay::of(game, it)).transpose()?);
        }
    }
    Ok((round, episodes))
}
