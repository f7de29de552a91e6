//! Keeps `docs/commands.md` and `docs/catalogue.md` in step with the declarations and the data.

use std::fmt::Write;
use std::{env, fs};

use super::commands_in;
use super::help::summary;
use crate::base::Keyword;
use crate::game::rules::effect::{Condition, Means};
use crate::marvel::rules::behaviour::Catalogued;
use crate::marvel::uses::view::describe;
use crate::marvel::uses::view::power::with_use;
use crate::play::view::traits;
use crate::ui::{Chapter, Shape};

fn page() -> Result<String, std::fmt::Error> {
    let mut page = String::from(
        "# Commands\n\nThis page is made from the commands' declarations: \
         `UPDATE_DOCS=1 cargo test reference` writes it.\nOptions in bold are needed.\n",
    );
    for &heading in Chapter::ALL {
        let commands = Vec::from_iter(commands_in(heading));
        writeln!(page, "\n## {heading}")?;
        for (index, command) in commands.iter().enumerate() {
            writeln!(
                page,
                "\n### /{}\n\n{} For example: `{}`",
                command.name,
                summary(command),
                command.example
            )?;
            let twin = commands[..index].iter().find(|earlier| {
                command.options.len() > 5
                    && earlier
                        .options
                        .iter()
                        .map(|o| o.name)
                        .eq(command.options.iter().map(|o| o.name))
            });
            if let Some(twin) = twin {
                writeln!(page, "\nIts options are those of `/{}`.", twin.name)?;
                continue;
            } else if !command.options.is_empty() {
                writeln!(page, "\n| Option | Takes | Meaning |\n|---|---|---|")?;
            }
            for spec in command.options {
                let takes = match spec.shape {
                    Shape::Text | Shape::Suggested(_) => "text".to_owned(),
                    Shape::List(_) => "a list".to_owned(),
                    Shape::Integer(..) => "a whole number".to_owned(),
                    Shape::Flag => "true or false".to_owned(),
                    Shape::Choice(words) => words.join(", "),
                    Shape::Member => "a member".to_owned(),
                    Shape::Role => "a role".to_owned(),
                    Shape::Channel => "a channel".to_owned(),
                    Shape::File(_) => "a file".to_owned(),
                };
                let bold = if spec.required { "**" } else { "" };
                writeln!(
                    page,
                    "| {bold}`{}`{bold} | {takes} | {} |",
                    spec.name,
                    spec.description()
                )?;
            }
        }
    }
    Ok(page)
}

fn catalogue() -> Result<String, std::fmt::Error> {
    let mut page = String::from(
        "# Every spell, power and item\n\nThis page is made from the [catalogue](../data/README.md): \
         `UPDATE_DOCS=1 cargo test reference` writes it.\nIn Discord, `/spell show` and `/power show` \
         say the same, with your own rank's figures.\n\n## Conditions\n\n| One who is | |\n|---|---|\n",
    );
    for &condition in Condition::ALL {
        writeln!(page, "| {condition} | {} |", traits::rule_of(condition))?;
    }
    let headings = ["Spells", "Powers", "Weapons and gear", "Magic items", "Talents"];
    for (&means, heading) in Means::ALL.iter().zip(headings) {
        writeln!(page, "\n## {heading}\n\n| Name | In the story | By the rules |\n|---|---|---|")?;
        for entry in Catalogued::all(means) {
            for one in &entry.uses {
                let (name, story) =
                    (with_use(&entry.name, one), one.text.as_deref().unwrap_or_default());
                let terms = describe::terms(one).map(|it| format!(" {it}.")).unwrap_or_default();
                let rule = describe::sentence(one, one.rank.usual(), None);
                writeln!(page, "| {name} | {story} | {rule}{terms} |")?;
            }
        }
    }
    Ok(page)
}

#[test]
fn the_reference_pages_are_current() {
    for (name, page) in [("commands", page().unwrap()), ("catalogue", catalogue().unwrap())] {
        let path = format!("{}/docs/{name}.md", env!("CARGO_MANIFEST_DIR"));
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &page).unwrap();
        }
        assert!(
            fs::read_to_string(path).unwrap() == page,
            "run UPDATE_DOCS=1 cargo test reference"
        );
    }
}
