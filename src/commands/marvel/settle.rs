//! Answering what a cast waits for.

use super::present::present;
use crate::{
    commands::{
        Access, Args, Command,
        common::{ENTRY, KARMA},
        option::{Opt, choice, number, rating},
    },
    game::{Character, Decision, Game, MarvelCast},
    keyword::{Keyword, keywords},
    refusal::{Result, refuse},
    request::CHOICE,
    rules::{
        faserip::{Colour, Rank, Rating},
        marvel::{Answer, Kind, Question},
    },
    view::{Control, Field, Form, Pressed, Reply, text::prose},
};

pub static SETTLE: Command = Command::press("settle", Access::Anyone, settle);

keywords! {
    Button {
        Associated = "associated",
        Unusual = "unusual",
        Contrary = "contrary",
        TurnDown = "turn-down",
        Green = "green",
        Yellow = "yellow",
        Red = "red",
        Neutral = "neutral",
        Hostile = "hostile",
        RollMood = "roll-d10",
        Resist = "resist",
        ResistWithKarma = "resist-with-Karma",
        Accept = "accept",
    }
}

const BUTTON: Opt<Button> = choice("with", "");
const PSYCHE: Opt<Rating> = rating(CHOICE, "");
/// How many answers the cast had when the control was drawn.
const STEP: Opt<usize> = number("step", "", 0, 100);

impl Button {
    fn answer(self, karma: Option<u32>) -> Answer {
        match self {
            Self::Associated => Answer::Kind(Kind::Associated),
            Self::Unusual => Answer::Kind(Kind::Unusual),
            Self::Contrary => Answer::Kind(Kind::Contrary),
            Self::TurnDown => Answer::TurnDown,
            Self::Green => Answer::Colour(Colour::Green),
            Self::Yellow => Answer::Colour(Colour::Yellow),
            Self::Red => Answer::Colour(Colour::Red),
            Self::Neutral => Answer::Neutral,
            Self::Hostile => Answer::Hostile,
            Self::RollMood => Answer::RollMood,
            Self::Resist | Self::ResistWithKarma => Answer::Resist { karma },
            Self::Accept => Answer::Accept,
        }
    }
}

pub fn controls(origin: u32, record: &MarvelCast, questions: &[Question]) -> Vec<Control> {
    let action = SETTLE.call().with(ENTRY, origin).with(STEP, record.answers.len());
    let fitting =
        Button::ALL.iter().filter(|button| questions.iter().any(|q| q.takes(button.answer(None))));
    let buttons =
        fitting.map(|button| Control::button(button.title(), action.clone().with(BUTTON, button)));
    let menu = questions.iter().find_map(|question| {
        let Question::Psyche(index) = *question else { return None };
        Control::menu(
            format!("The Psyche of {}", record.cast.targets[index].name),
            Rank::all(),
            action.clone(),
        )
    });
    menu.into_iter().chain(buttons).collect()
}

fn settle(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let origin = args.need(ENTRY)?;
    let author = game.standing_entry(origin)?.record.author;
    let Some(Decision { mut record, .. }) = game.decision(origin)? else {
        return already_settled();
    };
    let button = args.get(BUTTON)?;
    let answer = match button {
        Some(button) => button.answer(args.get(KARMA)?),
        None => Answer::Psyche(args.need(PSYCHE)?.rank()),
    };
    let question = question_for(game, &record, answer, args.need(STEP)?)?;
    if let Some(defender) = record.defender(question) {
        let mut defender = game.act_for(defender.id)?;
        if button == Some(Button::ResistWithKarma) && !args.has(KARMA) {
            let held = defender.mage()?.karma;
            let field =
                Field::line(KARMA, format!("The most Karma to spend, of {held}"), held.min(10));
            let title = format!("{} resists", defender.name);
            return Ok(Form { title, fields: vec![field], action: args.invocation.clone() }.into());
        }
    }
    record.answer(game, question, answer)?;
    game.note.parent = Some(origin);
    game.keep_cast(origin, &record)?;
    Ok(present(game, origin, &author, &record).pressed(Pressed::LosesControls))
}

/// The first question that the speaker may answer, among those that were open when the control was
/// drawn. So a double press is refused, and two players can still use one message.
fn question_for(
    game: &mut Game<'_>,
    record: &MarvelCast,
    answer: Answer,
    step: usize,
) -> Result<Question> {
    let open = record.cast.questions();
    let answered_since = record.answers.iter().skip(step).map(|(question, _)| *question);
    let mut asked: Vec<_> =
        answered_since.chain(open.clone()).filter(|question| question.takes(answer)).collect();
    asked.sort_by_key(|question| question.target());
    let audience = game.audience();
    for question in asked.iter().copied() {
        let Some(party) = record.defender(question) else {
            game.require_gm("decide that")?;
            return if open.contains(&question) { Ok(question) } else { already_settled() };
        };
        if game.peek::<Character>(party.id, "")?.is_some_and(|defender| audience.plays(&defender)) {
            return if open.contains(&question) { Ok(question) } else { already_settled() };
        }
    }
    if asked.is_empty() {
        return already_settled();
    }
    refuse(
        "That is for the target's player or the GM to answer.",
        prose("`/log waiting:true` calls them again."),
    )
}

fn already_settled<T>() -> Result<T> {
    refuse(
        "That is already settled.",
        prose("`/log` shows how, and `/log waiting:true` shows what still waits."),
    )
}
