//! The rolls that fighters still owe. **Next round** makes them first, so that nobody acts who
//! should have been stopped.

use crate::game::{Game, Result};
use crate::marvel::rules::fight::{Part, Round};
use crate::play::{Choice, Episode, Pending, Question, Topic};

/// The answer that the next round would give to a question, if it would give one.
fn owed(game: &Game<'_>, round: Round, episode: &Episode, question: &Question) -> Option<Choice> {
    let choice = match question.topic {
        Topic::Check => Choice::Endure,
        // A spell from before the fight may have been left unanswered on purpose.
        Topic::Resistance if episode.origin > round.began => Choice::Resist,
        _ => return None,
    };
    matches!(game.peek::<Part>(question.about.id()?, ""), Ok(Some(_))).then_some(choice)
}

pub fn questions(game: &Game<'_>, round: Round) -> Result<Vec<Question>> {
    let mut questions = Vec::new();
    for episode in Pending::all(game)? {
        questions.extend(
            episode
                .outcome
                .questions()
                .into_iter()
                .filter(|it| owed(game, round, &episode, it).is_some()),
        );
    }
    Ok(questions)
}

/// Makes every owed roll with no Karma, and returns the episodes that changed.
pub fn roll(game: &mut Game<'_>, round: Round) -> Result<Vec<Episode>> {
    Pending::answer_all(game, |game, episode, question| owed(game, round, episode, question))
}
