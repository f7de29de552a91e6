//! A command's declaration, and the values that it is given.

use std::any::Any;
use std::str::FromStr;

use super::{Field, FileKind, Filled, InputRefusal, Opt, Reply, Shape, Spec, Upload, text};
use crate::base::{
    BadName, Invocation, Keyword, Name, Options, WholeNames, code, keywords, name, series,
};
use crate::game::rules::System;
use crate::game::{Game, Refusal, Result, refuse};

type Handler = fn(&mut Game<'_>, &Args<'_>) -> Result<Reply>;

/// Any command that lists this option has its words shown above the result.
pub const SAY: Opt<String> =
    text("say", "What your character says or does, shown above the result");

pub struct Command {
    /// The full name, including the group, as in "spell add".
    pub name: &'static str,
    pub about: &'static str,
    pub example: &'static str,
    pub access: Access,
    pub options: &'static [Spec],
    pub run: Handler,
}

#[derive(Clone, Copy)]
pub enum Access {
    /// The handler checks any permissions that depend on the options.
    Anyone,
    /// The words complete "Only a GM can".
    Gm(&'static str),
}

keywords! {
    /// The headings under which help lists the commands.
    Chapter { Doors = "Start here", Casting = "Casting",
        Fights = "Fights",
        Campaign = "Between the fights",
        Characters = "Characters",
        Spells = "Spells, powers and items",
        World = "The world",
        Table = "The table",
    }
}

/// A feature's commands, under their headings.
pub type Commands = &'static [(Chapter, &'static [&'static Command])];

impl Command {
    /// An invocation with no options yet.
    pub fn call(&self) -> Invocation {
        self.call_with(Options::new())
    }

    pub fn call_with(&self, options: Options) -> Invocation {
        Invocation(self.name.to_owned(), options)
    }

    /// Runs the command for the speaker, whether it was typed or put together by taps.
    pub fn invoke(
        &'static self,
        game: &mut Game<'_>,
        line: &Invocation,
        upload: Option<&Upload>,
    ) -> Result<Reply> {
        if let Access::Gm(what) = self.access {
            game.require_gm(what)?;
        }
        let suggested = |spec: &&Spec| matches!(spec.shape, Shape::Suggested(_));
        let typed =
            |spec: &Spec| Some((spec.name.to_owned(), name::clean(line.option(spec.name)?)));
        game.note.used.names = self.options.iter().filter(suggested).filter_map(typed).collect();
        let args = Args::new(self, line, upload);
        if let Some(words) = args.get(SAY)? {
            game.note.occasion.say = Some(words);
        }
        (self.run)(game, &args)
    }

    /// Opens `blank`, whose fields are named after the command's options. Once the form is sent, this runs
    /// the command with `line`'s options and the fields that were filled in.
    pub fn by_form(
        &'static self,
        game: &mut Game<'_>,
        mut line: Invocation,
        sent: &Args<'_>,
        blank: Reply,
    ) -> Result<Reply> {
        let Some(form) = blank
            .form
            .as_ref()
            .filter(|form| !sent.has_only(&[]) && form.left_blank(sent.values).is_none())
        else {
            return Ok(blank);
        };
        for Field { name, .. } in &form.fields {
            line = match sent.text(name).filter(|text| !name::clean(text).is_empty()) {
                Some(text) => line.with(name, text),
                None => line.without(name),
            };
        }
        self.invoke(game, &line, None)
    }

    pub fn option(&self, name: &str) -> Option<&Spec> {
        self.options.iter().find(|spec| spec.name == name)
    }

    /// The option that takes a file, and the kind of file.
    pub fn file(&self) -> Option<(&'static str, FileKind)> {
        self.options.iter().find_map(|spec| match spec.shape {
            Shape::File(kind) => Some((spec.name, kind)),
            _ => None,
        })
    }
}

/// The values given to a command, or those filled into a form.
pub struct Args<'a> {
    /// None for a form or a menu.
    command: Option<&'static Command>,
    values: &'a Options,
    /// The keys that were chosen from a menu.
    pub keys: &'a [String],
    upload: Option<&'a Upload>,
}

impl<'a> Args<'a> {
    pub fn new(
        command: &'static Command,
        invocation: &'a Invocation,
        upload: Option<&'a Upload>,
    ) -> Self {
        Self { command: Some(command), values: &invocation.1, keys: &[], upload }
    }

    /// The same options with one of them changed, for [`Self::with_values`].
    pub fn changed(&self, option: impl AsRef<str>, value: impl ToString) -> Options {
        let mut values = self.values.clone();
        values.insert(option.as_ref().to_owned(), value.to_string());
        values
    }

    pub fn with_values(&self, values: &'a Options) -> Self {
        Self { values, ..*self }
    }

    pub fn of_form(filled: &'a Filled) -> Self {
        Self { command: None, values: &filled.fields, keys: &filled.chosen, upload: None }
    }

    /// The attached file as its [`FileKind`] parsed it, or why that failed.
    pub fn file<T: Any>(&self) -> Option<std::result::Result<&'a T, &'a String>> {
        self.upload?.as_ref().map(|parsed| parsed.downcast_ref()).transpose()
    }

    /// An option as it was typed.
    pub fn text(&self, option: impl AsRef<str>) -> Option<&'a str> {
        self.values.get(option.as_ref()).map(String::as_str)
    }

    /// Whether no option is given but these.
    pub fn has_only(&self, options: &[&str]) -> bool {
        self.values.keys().all(|given| options.contains(&given.as_str()))
    }

    /// The value chosen from a single-choice menu.
    pub fn chosen<T: FromStr>(&self) -> Result<T> {
        self.chosen_by(|value| value.parse().ok())
    }

    pub fn chosen_word<K: Keyword>(&self) -> Result<K> {
        self.chosen_by(K::from_word)
    }

    pub fn chosen_by<T>(&self, read: impl Fn(&str) -> Option<T>) -> Result<T> {
        let chosen = self.keys.first().and_then(|value| read(value));
        Ok(chosen.ok_or(InputRefusal::NothingChosen)?)
    }

    pub fn has(&self, option: impl AsRef<str>) -> bool {
        self.text(option).is_some()
    }

    pub fn get<T>(&self, option: Opt<T>) -> Result<Option<T>> {
        self.get_as(option.spec.name, option)
    }

    /// A form's optional field, which Discord sends even when it is left blank.
    pub fn given<T>(&self, option: Opt<T>) -> Result<Option<T>> {
        if self.text(option).is_some_and(|text| name::clean(text).is_empty()) {
            Ok(None)
        } else {
            self.get(option)
        }
    }

    /// Reads the field `name` with the parser of `option`.
    pub fn get_as<T>(&self, name: &str, option: Opt<T>) -> Result<Option<T>> {
        let Some(typed) = self.text(name) else { return Ok(None) };
        let text = name::clean(typed);
        let value = match (option.spec.shape, name::plain_signs(&text).parse::<i64>()) {
            (Shape::Integer(least, most), number) if !matches!(number, Ok(n) if (least..=most).contains(&n)) => {
                Err(format!("it must be a whole number from {least} to {most}"))
            }
            _ if text.is_empty() => Err("it is blank".to_owned()),
            (Shape::Choice(words), _)
                if !words.iter().any(|word| name::fold(word) == name::fold(&text)) =>
            {
                Err(format!("it must be {}", series(words, "or")))
            }
            _ => (option.read)(&text),
        };
        value.map(Some).map_err(|why| self.invalid_value(option.spec.name, typed, &why).into())
    }

    pub fn need<T>(&self, option: Opt<T>) -> Result<T> {
        let command = self.command.map(|it| it.name);
        let missing =
            || InputRefusal::Missing { command, option: option.spec.name, example: self.example() };
        Ok(self.get(option)?.ok_or_else(missing)?)
    }

    /// A flag, which is off unless it is given.
    pub fn is(&self, option: Opt<bool>) -> Result<bool> {
        Ok(self.get(option)?.unwrap_or(false))
    }

    /// Sets a field if the option is given.
    pub fn fill<T>(&self, field: &mut T, option: Opt<T>) -> Result<()> {
        if let Some(value) = self.get(option)? {
            *field = value;
        }
        Ok(())
    }

    /// A list of up to `most` names. A `known` name is not split, even if it contains commas.
    pub fn names(
        &self,
        option: Opt<String>,
        known: &WholeNames,
        most: usize,
    ) -> Result<Option<Vec<Name>>> {
        let name = option.spec.name;
        let Some(text) = self.get(option)? else { return Ok(None) };
        // Discord puts only a space between mentions.
        let text = text.replace("> <@", ">,<@").replace("><@", ">,<@");
        let why = match name::split_list(&text, known) {
            Ok(names) if names.len() <= most => return Ok(Some(names)),
            Ok(names) => format!("it takes up to {most} names, and this has {}", names.len()),
            Err(bad) => bad.to_string(),
        };
        Err(self.unreadable(name, &why).into())
    }

    /// A positional list, in which duplicates are kept.
    pub fn values(&self, option: Opt<String>) -> Result<Vec<Name>> {
        let text = self.get(option)?.unwrap_or_default();
        let values = name::list_parts(&text).into_iter().map(str::parse);
        values
            .collect::<std::result::Result<_, BadName>>()
            .map_err(|bad| self.unreadable(option.spec.name, &bad.to_string()).into())
    }

    pub fn unreadable(&self, option: &str, why: &str) -> Refusal {
        self.invalid_value(option, self.text(option).unwrap_or_default(), why)
    }

    fn invalid_value(&self, option: &str, typed: &str, why: &str) -> Refusal {
        let (option, typed, why) = (option.into(), name::clean(typed), why.into());
        InputRefusal::Unreadable { option, typed, why, example: self.example() }.into()
    }

    pub fn example(&self) -> String {
        match self.command {
            Some(command) => format!("For example: {}.", code(command.example)),
            None => "Press the button again.".to_owned(),
        }
    }

    /// Refuses any option that belongs to the other system.
    pub fn check_system(&self, name: &Name, system: System) -> Result<()> {
        for spec in self
            .command
            .iter()
            .flat_map(|command| command.options)
            .filter(|spec| self.has(spec.name))
        {
            if let Some(only) = spec.system.filter(|&only| only != system) {
                let (option, name) = (spec.name, name.clone());
                return refuse(InputRefusal::OptionOfTheOtherGame { option, only, name, system });
            }
        }
        Ok(())
    }
}
