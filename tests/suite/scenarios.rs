//! Plays every transcript in `tests/scenarios/`.
//!
//! A line must go through unless `#= refused` follows it. After it may also come `#= "fact": value`,
//! `#+ text` that the reply must hold, `#- text` that it must not, and `#! private` or `#! public`.

use std::fs;

use entreat::{Response, Session};

use crate::support::{fixture, holds};

fn meets(response: &Response, expectation: &str) -> bool {
    let shown = || format!("{}\n[{}]", response.text(), response.buttons().join("]["));
    match expectation.split_once(' ') {
        Some(("#=", "refused")) => response.is_private(),
        Some(("#=", facts)) => {
            holds(response.facts(), &serde_json::from_str(&format!("{{{facts}}}")).unwrap())
        }
        Some(("#+", text)) => shown().contains(text),
        Some(("#-", text)) => !shown().contains(text),
        Some(("#!", audience)) => response.is_private() == (audience == "private"),
        _ => true,
    }
}

fn faults(script: &str) -> Vec<String> {
    let mut session = Session::in_memory(Some(1)).unwrap();
    let lines: Vec<_> = script.lines().collect();
    let mut faults = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let Some(response) = session.send(line) else { continue };
        let expected: Vec<_> =
            lines[index + 1..].iter().copied().take_while(|line| line.starts_with('#')).collect();
        let mut unmet: Vec<_> =
            expected.iter().copied().filter(|expectation| !meets(&response, expectation)).collect();
        unmet.extend(
            (response.is_ok() == expected.contains(&"#= refused"))
                .then_some("the opposite verdict"),
        );
        faults.extend(unmet.iter().map(|unmet| {
            format!("{}: {line}\nwanted {unmet}\ngot {}", index + 1, response.to_json())
        }));
    }
    faults
}

#[test]
fn every_scenario_plays_as_written() {
    let paths: Vec<_> =
        fs::read_dir(fixture("scenarios")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    let mut all = Vec::new();
    for path in paths {
        all.extend(
            faults(&fs::read_to_string(&path).unwrap())
                .iter()
                .map(|fault| format!("{}:{fault}", path.display())),
        );
    }
    assert!(all.is_empty(), "{}", all.join("\n\n"));
}

#[test]
fn a_wrong_expectation_is_a_fault() {
    assert_eq!(faults(":dice 1\n/feat rank:Good\n#= \"result\": \"red\"\n#+ Red\n#- White\n#! private\n#= refused").len(), 6);
}
