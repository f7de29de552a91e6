//! Command options, each declared once with its type and parser.

use std::fmt::Display;
use std::str::FromStr;

use super::{Args, FileKind};
use crate::base::{Keyword, Name, limits, name, series};
use crate::game::rules::System;
use crate::game::{Game, Result};

/// What a front end needs to know of an option.
#[derive(Clone, Copy)]
pub struct Spec {
    pub name: &'static str,
    pub help: &'static str,
    pub shape: Shape,
    pub required: bool,
    /// The only system that the option applies to, if any.
    pub system: Option<System>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Text,
    Suggested(Suggests),
    /// Comma-separated values.
    List(Suggests),
    Integer(i64, i64),
    Flag,
    Choice(&'static [&'static str]),
    Member,
    Role,
    Channel,
    File(FileKind),
}

/// Lists an option's autocomplete candidates, limited to what the speaker may know.
pub type Suggests = fn(&mut Game<'_>, &Args<'_>) -> Suggested;

pub type Suggested = Result<Vec<Suggestion>>;

pub struct Suggestion {
    pub value: String,
    /// The value, sometimes with an explanation.
    pub label: String,
    /// The source knows that it was used lately, and has listed such values newest first.
    pub is_recent: bool,
}

impl Suggestion {
    pub fn new(value: impl ToString, label: impl ToString) -> Self {
        Self { value: value.to_string(), label: label.to_string(), is_recent: false }
    }

    pub fn all<T: Display>(values: impl IntoIterator<Item = T>) -> Suggested {
        Ok(values.into_iter().map(|value| Self::new(&value, &value)).collect())
    }
}

/// Parses cleaned text, or says what is wrong with it.
type Read<T> = fn(&str) -> std::result::Result<T, String>;

pub struct Opt<T> {
    pub spec: Spec,
    pub read: Read<T>,
}

// Deriving these would require `T: Copy`.
impl<T> Copy for Opt<T> {}

impl<T> Clone for Opt<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl Spec {
    /// The help, after the name of the only game that the option is for.
    pub fn description(&self) -> String {
        self.system
            .map_or(self.help.to_owned(), |system| format!("{}: {}", system.title(), self.help))
    }
}

pub fn parsed<T: FromStr<Err: Display>>(text: &str) -> std::result::Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

impl<T> Opt<T> {
    pub const fn new(name: &'static str, help: &'static str, shape: Shape, read: Read<T>) -> Self {
        Self { spec: Spec { name, help, shape, required: false, system: None }, read }
    }

    pub const fn shaped(self, shape: Shape) -> Self {
        Self { spec: Spec { shape, ..self.spec }, read: self.read }
    }

    pub const fn required(self) -> Spec {
        Spec { required: true, ..self.spec }
    }

    /// Restricts the option to one system, in a command that serves both.
    pub const fn only(self, system: System) -> Spec {
        Spec { system: Some(system), ..self.spec }
    }
}

impl<T> AsRef<str> for Opt<T> {
    fn as_ref(&self) -> &str {
        self.spec.name
    }
}

pub const fn name(name: &'static str, help: &'static str, source: Suggests) -> Opt<Name> {
    Opt::new(name, help, Shape::Suggested(source), parsed)
}

/// A character's name. Accepts invisible names, since some are already stored.
pub const fn character(help: &'static str, source: Suggests) -> Opt<Name> {
    Opt::new("character", help, Shape::Suggested(source), |text| {
        Name::try_from(text.to_owned()).map_err(|bad| bad.to_string())
    })
}

/// A name for something new, for which there is nothing to suggest.
pub const fn new_name(help: &'static str) -> Opt<Name> {
    Opt::new("name", help, Shape::Text, parsed)
}

pub const fn number<T: FromStr<Err: Display>>(
    name: &'static str,
    help: &'static str,
    least: i64,
    most: i64,
) -> Opt<T> {
    Opt::new(name, help, Shape::Integer(least, most), |text| parsed(&name::plain_signs(text)))
}

pub const fn flag(name: &'static str, help: &'static str) -> Opt<bool> {
    Opt::new(name, help, Shape::Flag, |text| match text.to_lowercase().as_str() {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => Err("it must be true or false".to_owned()),
    })
}

pub const fn choice<K: Keyword>(name: &'static str, help: &'static str) -> Opt<K> {
    Opt::new(name, help, Shape::Choice(K::WORDS), |text| {
        K::from_word(text).ok_or_else(|| format!("it must be {}", series(K::WORDS, "or")))
    })
}

/// A choice among a subset of a keyword's variants.
pub const fn one_of<K: Keyword>(
    name: &'static str,
    help: &'static str,
    words: &'static [&'static str],
) -> Opt<K> {
    choice(name, help).shaped(Shape::Choice(words))
}

fn up_to<const MOST: usize>(text: &str) -> std::result::Result<String, String> {
    match text.chars().count() {
        chars if chars > MOST => {
            Err(format!("it has up to {MOST} characters, and this has {chars}"))
        }
        _ => Ok(text.to_owned()),
    }
}

pub const fn text(name: &'static str, help: &'static str) -> Opt<String> {
    Opt::new(name, help, Shape::Text, up_to::<{ limits::TEXT_CHARS }>)
}

pub const fn list(name: &'static str, help: &'static str, source: Suggests) -> Opt<String> {
    Opt::new(name, help, Shape::List(source), up_to::<{ limits::LIST_CHARS }>)
}

/// A list of the user's own words, for which there is nothing to suggest.
pub const fn words(name: &'static str, help: &'static str) -> Opt<String> {
    Opt::new(name, help, Shape::Text, up_to::<{ limits::LIST_CHARS }>)
}

/// A member, a role or a channel.
pub const fn mention(name: &'static str, help: &'static str, shape: Shape) -> Opt<String> {
    Opt::new(name, help, shape, |text| {
        parsed::<Name>(text.trim_start_matches(['@', '#'])).map(|name| name.to_string())
    })
}

pub const fn file(help: &'static str, kind: FileKind) -> Opt<String> {
    Opt::new("file", help, Shape::File(kind), parsed)
}
