//! A game played line by line.

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::{Response, completion, line};
use crate::app::{Engine, Handled, Input, Request};
use crate::base::{Invocation, Region, clean, clip};
use crate::game::{Speaker, Venue};
use crate::store::{GameId, Store};
use crate::ui::{Control, Form, Pressed, Reply, SlowWork, Suggestion, Wrapper};

pub(super) const JUDGE: &str = "judge";
const REPLIES_KEPT: usize = 1_000;

/// A game of Entreat that takes the lines of `entreat play`.
///
/// ```
/// let mut session = entreat::Session::in_memory(None)?;
/// session.send(":dice 31");
/// let response = session.send("/feat rank:Incredible").unwrap();
/// assert_eq!(response.facts()["result"], "green");
/// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
/// ```
pub struct Session {
    pub(super) engine: Engine,
    pub(super) speaker: Speaker,
    pub(super) venue: Venue,
    /// The controls of earlier replies, oldest first.
    pub(super) shown: VecDeque<(GameId, Vec<Control>)>,
    /// The open form, and the index in `shown` of the reply that opened it.
    pub(super) form: Option<(GameId, Form, Option<usize>)>,
    auto_sweep: bool,
    engine_time: Duration,
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

impl Session {
    /// An in-memory game. The same `seed` gives the same dice.
    pub fn in_memory(seed: Option<u64>) -> Result<Self, Failure> {
        Ok(Self::on(Store::in_memory()?, seed))
    }

    /// A game in a database file, which is created if it is missing.
    pub fn open(database: &Path, seed: Option<u64>) -> Result<Self, Failure> {
        Ok(Self::on(Store::open(database)?, seed))
    }

    fn on(store: Store, seed: Option<u64>) -> Self {
        Self {
            engine: Engine::new(store, seed),
            speaker: Speaker { member: JUDGE.into(), roles: Vec::new(), manages_server: true },
            venue: Venue {
                server: "terminal".into(),
                channel: "general".into(),
                ..Venue::default()
            },
            shown: VecDeque::new(),
            form: None,
            auto_sweep: true,
            engine_time: Duration::ZERO,
        }
    }

    /// Leaves the deletion of erased data to [`Session::sweep`], as the bot does between requests.
    /// By default it is finished before each line is answered. Replies are the same either way.
    pub fn defer_sweeping(&mut self) {
        self.auto_sweep = false;
    }

    /// Deletes a batch of erased data, and returns whether more remains.
    pub fn sweep(&mut self) -> bool {
        self.engine.store.sweep_now()
    }

    /// How long the latest line held the engine, without file I/O. In the bot, other servers wait
    /// only this long.
    pub fn engine_time(&self) -> Duration {
        self.engine_time
    }

    /// Answers a line, unless it is blank or a comment. It reads and writes no file.
    pub fn send(&mut self, line: &str) -> Option<Response> {
        self.send_reading(line, |_, _| Err(io::ErrorKind::NotFound.into()))
    }

    /// Answers a line whose `file` option stands for these bytes.
    pub fn send_with_file(&mut self, line: &str, file: &[u8]) -> Option<Response> {
        self.send_reading(line, |_, _| Ok(file.to_vec()))
    }

    /// `read` is given a file's path and its limit in bytes.
    pub(super) fn send_reading(
        &mut self,
        line: &str,
        read: impl FnOnce(&str, usize) -> io::Result<Vec<u8>>,
    ) -> Option<Response> {
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() || line.starts_with('#') {
            return None;
        }
        let reply = match line.strip_prefix(':') {
            Some(direction) => self.direct(&clean(direction)),
            None => line::parse(line).map(|(command, invocation)| {
                let path = command
                    .file()
                    .and_then(|(option, kind)| Some((invocation.option(option)?, kind)));
                let upload = path.map(|(path, kind)| match read(path, kind.most_bytes) {
                    Ok(bytes) => kind.read(&bytes, Region::WESTERN),
                    Err(error) => {
                        Err(format!("{} cannot be opened ({error})", clip(&clean(path), 200)))
                    }
                });
                self.act(Input::Command(invocation, upload), None)
            }),
        };
        Some(Response::new(reply.unwrap_or_else(Reply::from)))
    }

    /// The Tab completions of an unfinished line, including Discord's autocomplete suggestions.
    pub fn completions(&mut self, line: &str) -> Vec<String> {
        let (start, endings) = completion::complete(self, line);
        endings.iter().map(|ending| format!("{}{ending}", &line[..start])).collect()
    }

    pub(super) fn speaker(&self) -> &str {
        &self.speaker.member
    }

    /// The control labels of the latest reply that has controls.
    pub(super) fn labels(&self) -> Vec<&str> {
        let latest = self.shown.iter().rfind(|(_, controls)| !controls.is_empty());
        latest.into_iter().flat_map(|(_, controls)| controls).flat_map(Control::labels).collect()
    }

    pub(super) fn suggest(&mut self, invocation: Invocation, option: &str) -> Vec<Suggestion> {
        match self.ask(Input::Suggest(invocation, option.to_owned())) {
            Some(Handled::Suggestions(suggestions)) => suggestions,
            _ => Vec::new(),
        }
    }

    fn ask(&mut self, input: Input) -> Option<Handled> {
        let (speaker, venue) = (self.speaker.clone(), self.venue.clone());
        let began = Instant::now();
        let answer = self.engine.answer(&[Request { id: None, speaker, venue, input }]).pop();
        self.engine_time = began.elapsed();
        while self.auto_sweep && self.sweep() {}
        answer
    }

    /// `source` is the index in `shown` of the reply that was pressed.
    pub(super) fn act(&mut self, input: Input, source: Option<usize>) -> Reply {
        let Some(Handled::Reply(mut reply)) = self.ask(input) else {
            unreachable!("a command with no id gets a reply")
        };
        let reply = reply.later.take().map_or(reply, SlowWork::run);
        if let Some(source) = source.filter(|_| reply.pressed != Pressed::Stays) {
            self.shown[source].1.clear();
        }
        // A live card is not redrawn on each change, but its buttons can still be pressed.
        for update in reply.updates.iter().filter(|update| update.card.live) {
            self.shown.push_back((reply.game, update.card.controls.clone()));
        }
        let controls: Vec<_> = reply.cards.iter().flat_map(|card| card.controls.clone()).collect();
        // A form that was refused stays open for another `:fill`.
        let is_new = |it: &Control| !matches!(it.press().read(), Some(Wrapper::Refill(..)));
        if !reply.refused || controls.iter().any(is_new) {
            self.form = reply.form.clone().map(|form| (reply.game, form, source));
        }
        if !controls.is_empty() {
            self.shown.drain(..self.shown.len().saturating_sub(REPLIES_KEPT));
            self.shown.push_back((reply.game, controls));
        }
        reply
    }
}
