//! What the suite's files share.

use std::path::PathBuf;
use std::sync::LazyLock;

use entreat::{Response, Session};
use regex::Regex;
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_entreat");

/// A path under `tests/`.
pub fn fixture(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", path].iter().collect()
}

/// A game in which these lines have gone through.
pub fn game(lines: &[&str]) -> Session {
    let mut session = Session::in_memory(Some(1)).unwrap();
    for line in lines {
        ok(&mut session, line);
    }
    session
}

#[track_caller]
pub fn ok(session: &mut Session, line: &str) -> Response {
    let response = session.send(line).unwrap();
    assert!(response.is_ok(), "{line}: {}", response.text());
    response
}

/// Gives the refusal's text.
#[track_caller]
pub fn refused(session: &mut Session, line: &str) -> String {
    let response = session.send(line).unwrap();
    assert!(!response.is_ok() && response.is_private(), "{line}: {}", response.text());
    response.text()
}

pub fn exported(session: &mut Session, command: &str) -> Vec<u8> {
    ok(session, command).files().remove(0).1
}

/// All of a game but its name.
pub fn state(session: &mut Session) -> Value {
    let mut state: Value = serde_json::from_slice(&exported(session, "/game export")).unwrap();
    state["name"].take();
    state
}

/// Whether `got` holds all that is `wanted`. An object may hold more.
pub fn holds(got: &Value, wanted: &Value) -> bool {
    match (wanted, got) {
        (Value::Object(wanted), Value::Object(_)) if !wanted.is_empty() => {
            wanted.iter().all(|(key, value)| holds(&got[key], value))
        }
        (Value::Array(wanted), Value::Array(got)) => {
            wanted.len() == got.len()
                && got.iter().zip(wanted).all(|(got, wanted)| holds(got, wanted))
        }
        _ => wanted == got,
    }
}

/// A text with each real time made the same.
pub fn without_times(text: &str) -> String {
    static TIME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\d\d \w{3} \d{4}, )?\d\d:\d\d UTC|\d\d \w{3} \d{4}").unwrap()
    });
    TIME.replace_all(text, "TIME").into_owned()
}

/// Removes these keys at any depth.
pub fn drop_keys(value: &mut Value, keys: &[&str]) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| drop_keys(item, keys)),
        Value::Object(fields) => {
            fields.retain(|key, _| !keys.contains(&key.as_str()));
            fields.values_mut().for_each(|field| drop_keys(field, keys));
        }
        _ => {}
    }
}
