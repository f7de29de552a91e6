//! Episodes that wait for someone. Listing, answering, closing and the limit are here for them all.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Answer, Choice, Episode, Layout, Question};
use crate::base::limits;
use crate::game::rules::CharacterId;
use crate::game::{Document, DocumentKind, GAME, Game, Listed, Member, Result, Viewer, refuse};
use crate::play::view::pending::Lapsed;
use crate::play::view::refusals::PlayRefusal;

/// It holds its own copy of the episode, which outlives the entry if another player is forgotten.
#[derive(Serialize, Deserialize)]
pub struct Pending {
    pub origin: u32,
    pub author: Member,
    pub episode: Episode,
    /// The answers to a live outcome that have come since `episode`, each with what it added.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<(Question, Answer, Value)>,
}

impl Document for Pending {
    const KIND: DocumentKind = DocumentKind::Pending;
    const VERSION: u32 = 2;

    fn key(&self) -> String {
        self.origin.to_string()
    }
}

impl Pending {
    /// Every episode that waits, oldest first.
    pub fn all(game: &Game<'_>) -> Result<Vec<Episode>> {
        Ok(game.peek_all::<Self>(GAME)?.into_iter().map(|it| it.into_episode(game)).collect())
    }

    /// Those that a viewer has seen begin, or that wait for a character of theirs.
    pub fn known_to(game: &Game<'_>, viewer: &Viewer) -> Result<Vec<Episode>> {
        let mut known = Vec::new();
        for episode in Self::all(game)? {
            let mut players =
                episode.outcome.questions().into_iter().filter_map(|it| it.put_to?.player);
            if players.any(|player| viewer.audience.is(&player))
                || episode.is_open_to(&viewer.audience)
                || viewer.sees(&game.entry(episode.origin)?)
            {
                known.push(episode);
            }
        }
        Ok(known)
    }

    pub fn of(game: &Game<'_>, origin: u32) -> Result<Option<Episode>> {
        let pending = game.peek::<Self>(GAME, &origin.to_string())?;
        Ok(pending.map(|pending| pending.into_episode(game)))
    }

    fn into_episode(self, game: &Game<'_>) -> Episode {
        let Self { origin, author, mut episode, rolls } = self;
        for (question, answer, roll) in rolls {
            episode.outcome.restore_share(question.place, roll);
            episode.answers.push((question, answer));
        }
        episode.outcome.refresh(game);
        Episode { origin, author, ..episode }
    }

    /// The waiting episode that a control names, and the question that this speaker's answer is
    /// for.
    ///
    /// That is the first which they may answer among those that were open at the control's `step`.
    /// So a double press is refused, and two players can still use one message.
    pub fn question_for(
        game: &mut Game<'_>,
        origin: u32,
        step: usize,
        answer: Answer,
    ) -> Result<(Episode, Question)> {
        game.standing_entry(origin)?;
        let Some(episode) = Self::of(game, origin)? else {
            if Episode::standing(game, origin)?.lapsed {
                return refuse(PlayRefusal::Lapsed);
            }
            return refuse(PlayRefusal::AlreadySettled);
        };
        let open = episode.outcome.questions();
        let answered_since = episode.answers.iter().skip(step).map(|(question, _)| question);
        let mut asked: Vec<_> =
            answered_since.chain(&open).filter(|it| it.takes(answer)).cloned().collect();
        asked.sort_by_key(|question| question.place);
        if asked.is_empty() {
            return refuse(PlayRefusal::AlreadySettled);
        }
        for question in asked {
            if may_answer(game, &question)? {
                let is_open = open.iter().any(|open| open.is(&question));
                return if is_open {
                    Ok((episode, question))
                } else {
                    refuse(PlayRefusal::AlreadySettled)
                };
            }
        }
        refuse(PlayRefusal::NotYoursToAnswer)
    }

    /// Settles a question that [`Pending::question_for`] gave, as an entry of its own.
    pub fn settle(
        game: &mut Game<'_>,
        episode: Episode,
        question: Question,
        answer: Answer,
    ) -> Result<Episode> {
        if let Some(party) = &question.put_to {
            game.act_for(party.id)?;
        }
        if episode.outcome.layout() == Layout::Live && episode.outcome.questions().len() > 1 {
            return Self::add_roll(game, episode, question, answer);
        }
        let step = |game: &mut Game<'_>, episode: &mut Episode| {
            episode.answer(game, question, answer)?;
            // No watcher could notice the cast while it waited to be allowed.
            if answer == Answer::Chose(Choice::Approve) {
                episode.outcome.roll_last(game)
            } else {
                Ok(())
            }
        };
        Ok(episode.moved_on(game, step)?.0)
    }

    /// Stores one more roll of a call that others have yet to answer. Storing the whole call again
    /// with each roll would grow as the square of its size.
    fn add_roll(
        game: &mut Game<'_>,
        mut episode: Episode,
        question: Question,
        answer: Answer,
    ) -> Result<Episode> {
        (game.note.parent, game.note.is_quota_exempt) = (Some(episode.origin), true);
        game.dice.keep(episode.spare_dice.clone());
        episode.answer(game, question.clone(), answer)?;
        if let Some(mut pending) = game.get::<Self>(GAME, &episode.origin.to_string())? {
            let roll = episode.outcome.share_of(question.place);
            pending.rolls.push((question, answer, roll));
            game.put(GAME, &pending)?;
        }
        Ok(episode)
    }

    /// Answers each waiting question for which `choose` has a choice, as insets of the entry under way.
    /// Returns the episodes that changed.
    pub fn answer_all(
        game: &mut Game<'_>,
        choose: impl Fn(&Game<'_>, &Episode, &Question) -> Option<Choice>,
    ) -> Result<Vec<Episode>> {
        let mut moved = Vec::new();
        for mut episode in Self::all(game)? {
            let answers_before = episode.answers.len();
            // A failed resistance can bring a check.
            while let Some((choice, question)) = episode
                .outcome
                .questions()
                .into_iter()
                .find_map(|it| Some((choose(game, &episode, &it)?, it)))
            {
                episode.answer(game, question, Answer::Chose(choice))?;
            }
            if episode.answers.len() > answers_before {
                episode.follow_within_this_entry(game)?;
                moved.push(episode);
            }
        }
        Ok(moved)
    }

    /// Closes what a leaving character began, and goes on without them in what they were asked.
    pub fn go_on_without(game: &mut Game<'_>, id: CharacterId) -> Result<()> {
        for mut episode in Self::all(game)? {
            let characters = episode.characters();
            if !characters.contains(&id)
                && episode.outcome.lifted().iter().all(|(bearer, _)| bearer.id != id)
            {
                continue;
            }
            game.note.characters.extend(characters);
            episode.lose(id);
            if episode.action.actor() == Some(id) || !episode.waits() {
                game.remove::<Self>(GAME, &episode.origin.to_string())?;
            } else {
                episode.put_pending(game)?;
            }
        }
        Ok(())
    }
}

fn may_answer(game: &mut Game<'_>, question: &Question) -> Result<bool> {
    let Some(party) = &question.put_to else {
        return game.require_gm("decide that").map(|()| true);
    };
    Ok(game.peek::<Listed>(party.id, "")?.is_some_and(|it| it.is_played_by(&game.audience())))
}

impl Episode {
    /// Carries out an answer, and whatever goes on from it.
    pub fn answer(
        &mut self,
        game: &mut Game<'_>,
        question: Question,
        answer: Answer,
    ) -> Result<()> {
        if answer == Answer::Chose(Choice::Approve)
            && let Some(outcome) = self.action.approved(game, &self.author)?
        {
            self.outcome = outcome;
        } else {
            self.outcome.answer(game, &question, answer)?;
        }
        self.answers.push((question, answer));
        Ok(())
    }

    /// Leaves no trace of a character that is gone.
    pub fn lose(&mut self, id: CharacterId) {
        for (question, _) in &mut self.answers {
            question.put_to.take_if(|party| party.id == id);
        }
        self.outcome.lose(id);
    }

    pub fn keep_pending(&self, game: &mut Game<'_>) -> Result<()> {
        let is_new = self.origin >= game.next_number();
        if self.waits() {
            if is_new {
                self.make_room(game)?;
            }
            self.put_pending(game)
        } else if is_new {
            Ok(())
        } else {
            game.remove::<Pending>(GAME, &self.origin.to_string())
        }
    }

    fn put_pending(&self, game: &mut Game<'_>) -> Result<()> {
        game.put(
            GAME,
            &Pending {
                origin: self.origin,
                author: self.author.clone(),
                episode: self.clone(),
                rolls: Vec::new(),
            },
        )
    }

    /// Play is never refused for want of room, so at a limit the oldest decision under it lapses.
    fn make_room(&self, game: &mut Game<'_>) -> Result<()> {
        if game.count::<Pending>(GAME)? < limits::WAITING_PER_MEMBER {
            return Ok(());
        }
        let all = Pending::all(game)?;
        let own: Vec<_> = all.iter().filter(|other| other.author == self.author).collect();
        let oldest = match (own.len(), all.len()) {
            (limits::WAITING_PER_MEMBER.., _) => own[0],
            (_, limits::WAITING..) => &all[0],
            _ => return Ok(()),
        };
        // The footprint keeps what lapses, so forgetting its characters must reach this entry.
        game.note.characters.extend(oldest.characters());
        let oldest = oldest.origin;
        game.remark(Lapsed(oldest));
        game.remove::<Pending>(GAME, &oldest.to_string())
    }
}
