//! `/help`: what to do first, each command, and each rule as this game has it.

mod search;
pub mod topics;

use super::{AppRefusal, commands_in, description, slash_commands};
use crate::base::{Invocation, Keyword, Match, Miss, Name, Options, code, name, prose};
use crate::game::rules::System;
use crate::game::{Game, Result, refuse};
use crate::play::Feature;
use crate::ui::{
    Access, Args, Card, Chapter, Command, Commands, Control, Menu, MenuItem, Opt, Press, Pressed,
    Redraw, Reply, Suggestion, name, presses,
};

pub use topics::Topic;

pub const TOPIC: Opt<Name> =
    name("topic", "A rule or a command", |_, _| Suggestion::all(subjects()));

static HELP: Command = Command {
    name: "help",
    about: "What to do first, each command, and each rule",
    example: "/help topic:dimensional",
    access: Access::Anyone,
    options: &[TOPIC.spec],
    run: |game, args| {
        show(game, &args.get(TOPIC)?.unwrap_or_else(|| Name::clipped(Topic::Start.word())))
    },
};

presses! {
    HelpPress {
        /// The menus of topics.
        Help,
    }
}

pub struct Help;

impl Feature for Help {
    fn commands(&self) -> Commands {
        static ALL: Commands = &[(Chapter::Table, &[&HELP])];
        ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        let HelpPress::Help = press.read()?;
        Some(form.chosen().and_then(|topic| Ok(show(game, &topic)?.pressed(Pressed::IsReplaced))))
    }
}

/// The topics, then every command and every group of commands.
pub fn subjects() -> Vec<Name> {
    let names = || slash_commands().map(|command| command.name);
    let groups = names().flat_map(|name| name.match_indices(' ').map(|(at, _)| &name[..at]));
    name::distinct(
        Topic::WORDS.iter().copied().chain(names()).chain(groups).map(Name::clipped),
        |it| it,
    )
}

pub fn show(game: &Game<'_>, typed: &Name) -> Result<Reply> {
    let played = game.only_system()?.unwrap_or(System::Marvel);
    let menu = |prompt, how_tos| {
        let mut topics = Vec::from_iter(Topic::ALL.iter().filter(|topic| {
            topic.is_how_to() == how_tos && (played == System::Marvel || topic.is_for(played))
        }));
        topics.sort_by_key(|topic| !topic.is_for(played));
        let item = |topic: &Topic| MenuItem {
            about: topic.text(game.settings().rules).0.to_owned(),
            ..topic.title().into()
        };
        Control::Menu(Menu::new(prompt, "topics", topics.into_iter().map(item), HelpPress::Help))
    };
    let shown_by = Redraw::Typed(Invocation("help".into(), Options::new()).with(TOPIC, typed));
    Ok(Reply {
        shown_by: Some(shown_by.into()),
        ..page(typed, game, played)?
            .controls([menu("What do you want to do?", true), menu("Look up a rule", false)])
            .into()
    })
}

/// Tries an exact title, then the topics' text, then a partial title, then the manual.
fn page(typed: &Name, game: &Game<'_>, played: System) -> Result<Card> {
    // In Amber, "range" must find Amber's page, although Marvel has a page of that title.
    let is_of_the_other_game = |it: &Name| {
        played == System::Amber
            && Topic::from_word(it.as_str()).is_some_and(|topic| !topic.is_for(played))
    };
    let titled = |how| {
        name::find(
            typed,
            subjects().into_iter().filter(|it| !is_of_the_other_game(it)).collect(),
            |name| name,
            how,
        )
    };
    let by_text = || {
        search::topic(typed.as_str(), game.settings().rules, played)
            .map(|topic| Name::clipped(topic.word()))
    };
    let subject =
        titled(Match::Whole).or_else(|_| by_text().map_or_else(|| titled(Match::Part), Ok));
    match subject {
        Ok(subject) => Ok(match Topic::from_word(subject.as_str()) {
            Some(topic) => about_topic(topic, game),
            None => about_commands(subject.as_str()),
        }),
        Err(nearest) => {
            let card = Card::private(format!("What the manual says of {typed}."));
            let passages = search::passages(typed.as_str()).into_iter();
            let card = passages.fold(card, |card, (heading, text)| card.section(heading, [text]));
            if card.sections.is_empty() {
                return refuse(AppRefusal::NoHelp {
                    miss: Miss { option: "topic", typed: typed.clone(), nearest },
                });
            }
            Ok(card)
        }
    }
}

fn about_topic(topic: Topic, game: &Game<'_>) -> Card {
    let (line, paragraphs) = topic.text(game.settings().rules);
    let card = paragraphs
        .into_iter()
        .fold(Card::private(line).title(topic.title()), |card, text| card.lines([prose(text)]));
    let chapters = Chapter::ALL.iter().filter(|_| topic == Topic::Commands);
    chapters.fold(card, |card, &heading| {
        card.section(
            heading,
            commands_in(heading).map(|command| {
                format!("{}: {}", code(format!("/{}", command.name)), summary(command))
            }),
        )
    })
}

pub fn summary(command: &Command) -> String {
    format!("{}.", description(command))
}

/// One command with its options, or each command of a group.
fn about_commands(name: &str) -> Card {
    let card = Card::private(format!("About {}.", code(format!("/{name}"))));
    let example = |command: &Command| format!("For example: {}", code(command.example));
    if let Some(command) = slash_commands().find(|command| command.name == name) {
        let options = command.options.iter().map(|spec| {
            format!(
                "{}{}: {}",
                code(spec.name),
                if spec.required { " (needed)" } else { "" },
                spec.description()
            )
        });
        return card.lines([summary(command), example(command)]).section("Options", options);
    }
    let group = slash_commands().filter(|command| command.name.starts_with(name));
    group.fold(card, |card, command| {
        card.section(format!("/{}", command.name), [summary(command), example(command)])
    })
}
