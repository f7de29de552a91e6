//! `entreat play`: the same game in a terminal.

#[cfg(test)]
mod agreement;
mod completion;
#[cfg(test)]
mod coverage;
mod directions;
mod line;
#[cfg(test)]
mod manual;
mod posted;
mod refusals;
mod rehearsal;
mod response;
mod session;

use std::fs::File;
use std::io::{BufRead, IsTerminal, Read, Write};
use std::path::Path;
use std::{fs, io};

use anyhow::Context;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::base::{Region, name, text};
use completion::Completion;

pub use refusals::TerminalRefusal;
pub use response::Response;
pub use session::Session;

const GREETING: &str = "\
Entreat: magic for Marvel Super Heroes and Amber Diceless.
Type /start for a ready-made mage, then :press Crimson Bands, then /drain.
/help explains the game and :help this terminal. Tab completes, and Ctrl-D leaves.
";

/// Plays a file, or else standard input.
pub fn play(mut session: Session, file: Option<&Path>, json: bool) -> anyhow::Result<()> {
    let played = if let Some(path) = file {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        text::decode(&bytes, Region::WESTERN)
            .split(['\n', '\r'])
            .try_for_each(|line| answer(&mut session, line, json, true))
    } else if json || !io::stdin().is_terminal() {
        let mut lines = io::stdin().lock().split(b'\n');
        lines
            .try_for_each(|line| answer(&mut session, &String::from_utf8_lossy(&line?), json, true))
    } else {
        return play_interactively(session);
    };
    match played {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        played => Ok(played?),
    }
}

fn play_interactively(session: Session) -> anyhow::Result<()> {
    let config =
        Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let mut editor = Editor::<Completion, DefaultHistory>::with_config(config)?;
    let session = std::rc::Rc::new(std::cell::RefCell::new(session));
    editor.set_helper(Some(Completion(session.clone())));
    println!("{GREETING}");
    loop {
        let prompt = format!("{}> ", session.borrow().speaker());
        match editor.readline(&prompt) {
            Ok(text) if matches!(text.trim(), ":quit" | ":q" | "quit" | "exit") => return Ok(()),
            Ok(text) => text
                .lines()
                .try_for_each(|line| answer(&mut session.borrow_mut(), line, false, false))?,
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}

fn answer(session: &mut Session, line: &str, json: bool, echo: bool) -> io::Result<()> {
    let prompt = format!("{}> {}\n", session.speaker(), name::clean(line));
    let Some(mut response) = session.send_reading(line, read_at_most) else { return Ok(()) };
    for (name, bytes) in response.files() {
        response.add_remark(match save(&name, &bytes) {
            Ok(saved) => format!("Saved as {saved}."),
            Err(error) => format!("{name} could not be saved here: {error}."),
        });
    }
    if json {
        return writeln!(io::stdout(), "{}", response.to_json());
    }
    writeln!(anstream::stdout(), "{}{}", if echo { &prompt } else { "" }, response.painted())
}

/// Reads one byte past the limit, which is enough to detect an oversized file.
fn read_at_most(path: &str, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Saves in the working directory without overwriting, and returns the name used.
fn save(name: &str, bytes: &[u8]) -> io::Result<String> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let mut free = name.to_owned();
    for number in 2.. {
        match File::create_new(&free) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                free = format!("{stem}-{number}.{extension}")
            }
            file => return file?.write_all(bytes).map(|()| free),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
