//! Plays the manual's examples, so that they cannot go stale.
//!
//! The `text` blocks of a page are one game, played from the top. "Ana types", "Ana presses" and
//! "Ana enters" are steps, which must go through. Each line after `>` must be in the step's reply. A
//! comment such as `<!-- :dice 50 -->` is a step that readers do not see.

use std::fs;

use regex::Regex;

use super::{Response, Session, line};
use crate::app::GROUPS;

fn pages() -> impl Iterator<Item = (String, String)> {
    let root = env!("CARGO_MANIFEST_DIR");
    let docs = fs::read_dir(format!("{root}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([format!("{root}/README.md").into()]);
    paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap()))
}

/// Plays a page, and returns how many steps it had, or else its first fault.
fn play(page: &str) -> Result<usize, String> {
    let step = Regex::new(r"^(?:<!-- (.*) -->|(\w+) (types|presses|enters) (.*))$").unwrap();
    let mut session = Session::in_memory(Some(1)).unwrap();
    let (mut is_in_a_block, mut steps, mut reply) = (false, 0, None::<Response>);
    for text in page.lines().map(str::trim) {
        if text.starts_with("```") {
            is_in_a_block = text == "```text";
        } else if let Some(wanted) = text.strip_prefix("> ").filter(|_| is_in_a_block) {
            let shown = reply
                .as_ref()
                .map(|it| format!("{}\n[{}]", it.text(), it.buttons().join("] [")))
                .unwrap_or_default();
            if !shown.contains(wanted) {
                return Err(format!("“{wanted}” is not in:\n{shown}"));
            }
        } else if let Some(parts) =
            step.captures(text).filter(|it| is_in_a_block || it.get(1).is_some())
        {
            let typed = parts.get(1).map_or_else(
                || {
                    session.send(&format!(
                        ":as {}",
                        if &parts[2] == "GM" { "judge" } else { &parts[2] }
                    ));
                    format!(
                        "{}{}",
                        match &parts[3] {
                            "presses" => ":press ",
                            "enters" => ":fill ",
                            _ => "",
                        },
                        &parts[4]
                    )
                },
                |hidden| hidden.as_str().to_owned(),
            );
            reply = session.send(&typed);
            steps += 1;
            if let Some(refusal) = reply.as_ref().filter(|it| !it.is_ok()) {
                return Err(format!("“{text}” is refused: {}", refusal.text()));
            }
        } else if is_in_a_block && !text.is_empty() {
            return Err(format!("“{text}” is neither a step nor a reply"));
        }
    }
    Ok(steps)
}

#[test]
fn every_example_plays_as_written() {
    let (steps, faults): (Vec<_>, Vec<_>) = pages()
        .map(|(path, page)| play(&page).map_err(|fault| format!("{path}: {fault}")))
        .partition(Result::is_ok);
    assert!(
        faults.is_empty(),
        "{}",
        Vec::from_iter(faults.into_iter().filter_map(Result::err)).join("\n\n")
    );
    assert!(steps.into_iter().flatten().sum::<usize>() > 50);
}

#[test]
fn a_stale_example_is_a_fault() {
    for block in ["Ana types /start\n> Nobody joins", "Ana presses Cast", "Ana shouts /start"] {
        assert!(play(&format!("```text\n{block}\n```")).is_err(), "{block}");
    }
}

#[test]
fn every_command_in_a_sentence_has_the_options_that_it_is_given() {
    let (commands, options) = (
        Regex::new(r"`(/[a-z][a-z ]*(?:[\w-]+:[^`]*)?)`").unwrap(),
        Regex::new(r" ([a-z-]+):").unwrap(),
    );
    for (path, page) in pages() {
        for (_, [typed]) in commands.captures_iter(&page).map(|it| it.extract()) {
            let is_a_group = GROUPS.iter().any(|(group, _)| typed[1..] == **group);
            let command = line::command(typed).ok().map(|(command, _)| command);
            let has_each = |command: &crate::ui::Command| {
                options.captures_iter(typed).all(|it| command.option(&it[1]).is_some())
            };
            assert!(is_a_group || command.is_some_and(has_each), "{path}: {typed}");
        }
    }
}
