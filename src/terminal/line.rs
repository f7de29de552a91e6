//! Parses a typed line, in the form that Discord shows a command, into an invocation.

use super::TerminalRefusal;
use crate::app::slash_commands;
use crate::base::{Invocation, Name, clean, clip, name};
use crate::game::Refusal;
use crate::ui::{Command, Shape, Spec};

/// The command that a line starts with, and the rest of the line.
pub fn command(line: &str) -> Result<(&'static Command, &str), Refusal> {
    let line = line.trim_start_matches('/').trim_start();
    let starts = |command: &'static Command| {
        let rest = command.name.split(' ').try_fold(line, |rest, word| {
            let (first, rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            first.eq_ignore_ascii_case(word).then(|| rest.trim_start())
        });
        Some((command, rest?))
    };
    slash_commands().find_map(starts).ok_or_else(|| unknown(line))
}

fn unknown(line: &str) -> Refusal {
    let words: Vec<_> =
        line.split_whitespace().take_while(|word| !word.contains(':')).take(3).collect();
    let typed = Name::clipped(&words.join(" "));
    let names: Vec<_> = slash_commands().map(|command| Name::clipped(command.name)).collect();
    let mut near: Vec<_> =
        names.iter().filter(|name| name.key().starts_with(&typed.key())).cloned().collect();
    if near.is_empty() {
        near = name::nearest(&typed, names.iter());
    }

    TerminalRefusal::NotACommand { typed, near }.into()
}

/// Each option that is given and its value, in order. Text before any option fills the first.
pub fn options(
    command: &'static Command,
    text: &str,
) -> Result<Vec<(&'static Spec, String)>, Refusal> {
    let mut given: Vec<(&Spec, String)> = Vec::new();
    let mut quoted = false;
    for word in text.split_whitespace() {
        let pair = word.split_once(':').filter(|_| !quoted);
        let named = pair.and_then(|(name, value)| {
            Some((command.option(&name.to_lowercase().replace('_', "-"))?, value))
        });
        let mut word = word;
        if let Some((spec, value)) = named {
            if given.iter().any(|(earlier, _)| earlier.name == spec.name) {
                return Err(TerminalRefusal::OptionGivenTwice { option: spec.name }.into());
            }
            given.push((spec, String::new()));
            word = value;
        } else if pair.is_some_and(|(name, value)| {
            looks_like_an_option(name, value, given.last().map(|(spec, _)| *spec), command)
        }) || command.options.is_empty()
        {
            return Err(no_such_option(command, word));
        } else if given.is_empty() {
            given.push((&command.options[0], String::new()));
        }
        if let Some((_, value)) = given.last_mut() {
            quoted |=
                value.is_empty() && word.starts_with('"') && text.matches('"').nth(1).is_some();
            value.extend([if value.is_empty() { "" } else { " " }, word]);
            quoted &= value.len() == 1
                || !word.contains('"')
                || (value.len() == word.len() && word.matches('"').count() == 1);
        }
    }
    Ok(given)
}

/// A typo such as `cermony:true` must not become part of the previous value.
fn looks_like_an_option(name: &str, value: &str, within: Option<&Spec>, command: &Command) -> bool {
    let is_free_text =
        within.is_some_and(|spec| ["label", "note", "effect", "file"].contains(&spec.name));
    let is_near = command
        .options
        .iter()
        .any(|spec| strsim::damerau_levenshtein(spec.name, &clip(name, 30)) <= 1);
    let has_option_syntax = name.len() > 1
        && name.bytes().all(|b| b.is_ascii_lowercase() || b == b'-')
        && !value.is_empty();
    has_option_syntax && !value.starts_with("//") && (is_near || !is_free_text)
}

fn no_such_option(command: &Command, word: &str) -> Refusal {
    let typed = Name::clipped(word.split(':').next().unwrap_or(word));
    let names: Vec<_> = command.options.iter().map(|spec| Name::clipped(spec.name)).collect();

    TerminalRefusal::NoSuchOption {
        command: command.name,
        near: name::nearest(&typed, names.iter()).into_iter().next(),
        typed,
    }
    .into()
}

pub fn parse(line: &str) -> Result<(&'static Command, Invocation), Refusal> {
    let (command, rest) = command(line)?;
    let give = |invocation: Invocation, (spec, value): (&Spec, String)| {
        let unquoted = value.strip_prefix('"').and_then(|value| value.strip_suffix('"'));
        let value = unquoted.filter(|inside| !inside.contains('"')).unwrap_or(&value);
        match spec.shape {
            Shape::Member | Shape::Role | Shape::Channel => {
                invocation.with(spec.name, handle(value))
            }
            _ => invocation.with(spec.name, value),
        }
    };
    Ok((command, options(command, rest)?.into_iter().fold(command.call(), give)))
}

/// Normalises a member's or a channel's name.
pub fn handle(typed: &str) -> String {
    clean(typed).trim_start_matches(['@', '#']).to_lowercase()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    #[test]
    fn ordinary_ways_to_type_a_command_read_alike() {
        let (_, clean) = parse("/cast spell:Crimson Bands home-turf:true").unwrap();
        for line in
            ["/CAST  Spell: Crimson  Bands Home-Turf:true", "cast \"Crimson Bands\" home_turf:true"]
        {
            assert_eq!(parse(line).unwrap().1, clean, "{line}");
        }
    }

    #[test]
    fn a_misspelt_option_is_refused_and_a_quoted_one_is_text() {
        assert!(parse("/cast spell:Bands target:Thug cermony:true").is_err());
        let (_, quoted) = parse("/feat label:\"the rank:file door\" rank:Good").unwrap();
        assert_eq!(quoted.option("label"), Some("the rank:file door"));
    }

    #[test]
    fn every_example_parses_and_gives_what_is_needed() {
        for command in slash_commands() {
            let (_, invocation) = parse(command.example).unwrap();
            assert_eq!(invocation.command(), command.name);
            assert!(
                command
                    .options
                    .iter()
                    .all(|spec| !spec.required || invocation.option(spec.name).is_some())
            );
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn values_come_out_as_they_went_in(spell in "[^\\s:\"]{1,9}( [^\\s:\"]{1,9}){0,3}", target in "[^\\s:\"]{1,20}") {
            let (_, invocation) = parse(&format!("/cast target:{target} spell:{spell}")).unwrap();
            prop_assert_eq!(invocation.option("spell"), Some(spell.as_str()));
            prop_assert_eq!(invocation.option("target"), Some(target.as_str()));
        }

        #[test]
        fn any_line_gives_only_declared_options(rest in "(spell:|karma:|\"| |:|\\PC){0,30}") {
            if let Ok((command, invocation)) = parse(&format!("/cast {rest}")) {
                prop_assert!(invocation.1.keys().all(|name| command.option(name).is_some()));
            }
        }
    }
}
