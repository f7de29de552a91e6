//! The controls that answer an episode's pending questions, and who is pinged for them.

use crate::base::{Keyword, count, limits, series, text};
use crate::game::rules::{Rank, Who};
use crate::game::{Addressee, Character, Event, Game, Party, Ping, Result};
use crate::play::{Episode, Pending, PlayPress, Question, Topic};
use crate::ui::{Card, Control, Menu};

pub fn controls(episode: &Episode) -> Vec<Control> {
    controls_for(episode, &episode.outcome.questions())
}

/// Only the players' controls, which are all that a secret's stub may show.
pub fn players_controls(episode: &Episode) -> Vec<Control> {
    let mut questions = episode.outcome.questions();
    questions.retain(|question| question.put_to.is_some());
    controls_for(episode, &questions)
}

fn controls_for(episode: &Episode, questions: &[Question]) -> Vec<Control> {
    let press =
        |with| PlayPress::Answer { entry: episode.origin, step: episode.answers.len(), with };
    let psyches =
        questions.iter().find(|question| question.topic == Topic::Psyche).and_then(|question| {
            let prompt = match &question.about {
                Who::Stranger(name) => format!("The Psyche of {name}"),
                Who::Character(_) | Who::Table => "The target's Psyche".to_owned(),
            };
            Menu::new(prompt, "ranks", Rank::all(), press(None)).control().map(Control::for_gm)
        });
    let mut buttons = Vec::new();
    for question in
        Topic::ALL.iter().filter_map(|&topic| questions.iter().find(|it| it.topic == topic))
    {
        for (place, &choice) in
            question.topic.choices().iter().filter(|&&it| episode.outcome.offers(it)).enumerate()
        {
            let button = Control::button(choice.title(), press(Some(choice)));
            buttons.push(match question.put_to {
                None => button.for_gm(),
                Some(_) if place == 0 => button.next_step(),
                Some(_) => button,
            });
        }
    }
    psyches.into_iter().chain(buttons).collect()
}

pub fn awaited_players(episode: &Episode) -> Vec<Party> {
    episode.outcome.questions().into_iter().filter_map(|question| question.put_to).collect()
}

pub fn call_to_players(episode: &Episode) -> Option<String> {
    let players = awaited_players(episode);
    (!players.is_empty())
        .then(|| format!("{} must answer.", series(players.iter().map(|it| &it.name), "and")))
}

/// Adds to the table's card since when the episode has waited, and **Nudge**.
pub fn waiting(game: &Game<'_>, episode: &Episode, card: Card) -> Card {
    if !episode.waits() || known_questions(episode).is_empty() {
        return card;
    }
    let began = game.entry(episode.origin).map_or(Some(game.now), |entry| entry.record.at);
    card.lines(began.map(since)).button("Nudge", PlayPress::Nudge(episode.origin))
}

pub fn since(unix_seconds: u64) -> String {
    format!("Waiting since {}", text::time(unix_seconds))
}

/// The questions that the table knows of. A secret's stub shows only those for players.
pub fn known_questions(episode: &Episode) -> Vec<Question> {
    let mut questions = episode.outcome.questions();
    questions.retain(|it| it.put_to.is_some() || episode.action.is_public());
    questions
}

/// "Ann, Bob and the GM".
pub fn awaited(questions: &[Question]) -> String {
    let mut players: Vec<_> =
        questions.iter().filter_map(|it| Some(it.put_to.as_ref()?.name.to_string())).collect();
    let gm = (players.len() < questions.len()).then(|| "the GM".to_owned());
    players.dedup();
    if players.len() > 3 {
        players = vec![count(players.len(), "character")];
    }
    series(players.into_iter().chain(gm), "and")
}

/// Pings whoever is newly awaited or, if this request answered the last question, the actor.
pub fn pings(game: &Game<'_>, episode: &Episode) -> Vec<Ping> {
    let is_settled = !episode.awaited_before.is_empty() && !episode.waits();
    // In a fight everyone is watching already.
    let is_news = is_settled && !matches!(game.is_fighting(), Ok(true));
    match episode.outcome.actor().filter(|_| is_news) {
        Some(actor) if game.is_away(actor.id) => Vec::new(),
        Some(actor) => {
            let member = actor.player.clone().unwrap_or_else(|| episode.author.clone());
            game.pings(&[Addressee::Player(member)], &[])
        }
        None => game.pings(&episode.awaited(), &episode.awaited_before),
    }
}

/// The decision of this entry was closed to make room for another.
pub struct Lapsed(pub u32);

impl Event for Lapsed {
    fn line(&self) -> Option<String> {
        let (entry, each, all) = (self.0, limits::WAITING_PER_MEMBER, limits::WAITING);
        Some(format!(
            "The decision of #{entry} has lapsed: up to {each} wait for each member, and {all} in a game."
        ))
    }
}

/// A line for each roll that a character owes, and the buttons that answer the oldest.
pub fn awaited_of(game: &Game<'_>, character: &Character) -> Result<(Vec<String>, Vec<Control>)> {
    const MOST_LINES: usize = 3;
    let (mut lines, mut buttons) = (Vec::new(), Vec::new());
    for episode in Pending::all(game)?.into_iter().filter(|_| game.audience().plays(character)) {
        let mut own = episode.outcome.questions();
        own.retain(|it| it.put_to.as_ref().is_some_and(|party| party.id == character.id));
        let Some(question) = own.first().filter(|_| lines.len() < MOST_LINES) else { continue };
        let task = match question.topic {
            Topic::Resistance => "to resist a spell",
            Topic::Check => "to make a check",
            _ => "to roll",
        };
        let what = game
            .entry(episode.origin)
            .ok()
            .filter(|_| episode.action.is_public())
            .map(|it| format!(": {}", it.table_line()));
        if lines.is_empty() {
            buttons =
                controls_for(&episode, &own[..1]).into_iter().map(Control::in_place).collect();
        }
        lines.push(format!(
            "#{} waits for {} {task}{}",
            episode.origin,
            character.name,
            what.unwrap_or(".".to_owned())
        ));
    }
    Ok((lines, buttons))
}

/// "Aegis can resist or accept it.", or whatever else must happen next.
pub fn next_step(questions: &[Question]) -> String {
    let (players, gms): (Vec<_>, Vec<_>) =
        questions.iter().cloned().partition(|it| it.put_to.is_some());
    let task = if players.iter().all(|it| it.topic == Topic::Resistance) {
        "can resist or accept it"
    } else {
        "must roll"
    };
    let steps = [
        (!players.is_empty()).then(|| format!("{} {task}.", awaited(&players))),
        (!gms.is_empty()).then(|| "The GM must decide what comes of it.".to_owned()),
    ];
    Vec::from_iter(steps.into_iter().flatten()).join(" ")
}
