//! Keeps the generated pages of `docs/` in step with the declarations, the data and `/help`.

use std::fmt::Write;
use std::{env, fs};

use super::commands_in;
use super::help::summary;
use super::help::topics::Topic;
use crate::base::{Keyword, limits};
use crate::game::Settings;
use crate::game::rules::effect::{Condition, Means};
use crate::game::rules::{Edition, HouseRules, System};
use crate::marvel::rules::behaviour::Catalogued;
use crate::marvel::uses::view::describe;
use crate::marvel::uses::view::power::with_use;
use crate::play::view::traits;
use crate::table::SWITCHES;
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

/// The rules that `/help` gives, the switches of `/game set`, and the limits.
fn rules() -> Result<String, std::fmt::Error> {
    let mut page = String::from(
        "# Rules and limits\n\nThis page is made from `/help`: `UPDATE_DOCS=1 cargo test reference` writes it.\nIt gives the default house rules. In Discord, `/help` gives your game's.\n",
    );
    let realms = HouseRules { edition: Edition::Realms, ..HouseRules::default() };
    for (system, heading) in
        [(Some(System::Marvel), "Marvel"), (Some(System::Amber), "Amber"), (None, "Both games")]
    {
        writeln!(page, "\n## {heading}")?;
        for topic in Topic::ALL
            .iter()
            .filter(|it| it.system() == system && (!it.is_how_to() || **it == Topic::Advancement))
        {
            let (gist, paragraphs) = topic.text(HouseRules::default());
            writeln!(page, "\n### {}\n\n{gist}", topic.title())?;
            for (usual, in_realms) in paragraphs.into_iter().zip(topic.text(realms).1) {
                writeln!(
                    page,
                    "\n{}",
                    usual.replace('\n', "  \n").replace("In this game", "By default")
                )?;
                if in_realms != usual {
                    writeln!(
                        page,
                        "\n*In Realms of Magic:* {}",
                        in_realms.replace("In this game ", "")
                    )?;
                }
            }
        }
    }
    writeln!(page, "\n## House rules\n\n| `/game set` | By default | Otherwise |\n|---|---|---|")?;
    for switch in SWITCHES {
        let (mut rules, is_on) =
            ([switch.when_off, switch.option.spec.help], switch.is_on(&Settings::default()));
        rules.rotate_left(is_on.into());
        writeln!(
            page,
            "| `{}` | {} (`{is_on}`) | {} |",
            switch.option.spec.name, rules[0], rules[1]
        )?;
    }
    writeln!(page, "\n## Limits\n\n| | Most |\n|---|---|")?;
    for (what, most) in LIMITS {
        writeln!(page, "| {what} | {most} |")?;
    }
    Ok(page)
}

const LIMITS: &[(&str, usize)] = &[
    ("Characters in a name", limits::NAME_CHARS),
    ("Characters in free text, such as `say`", limits::TEXT_CHARS),
    ("Targets of a cast or an attack", limits::TARGETS),
    ("Fighters in a fight", limits::FIGHTERS),
    ("Areas of a fight's ground", limits::AREAS),
    ("Saved encounters", limits::ENCOUNTERS),
    ("One summoner's creatures", limits::SUMMONED),
    ("Uses of one spell or power, and operations of one use", limits::USES),
    ("A character's spells", limits::SPELLS),
    ("A character's powers", limits::POWERS),
    (
        "A character's items, stunts, hung spells, sustained spells or backlashes, each",
        limits::CARRIED,
    ),
    ("One maker's effects on one character; the GM counts as one maker", limits::CARRIED),
    ("All effects on one character", limits::EFFECTS),
    ("A sorcerer's spells on places and on names with no sheet", limits::CARRIED),
    ("A group's sub-spells, or a being's spells", limits::LISTED_SPELLS),
    ("A game's characters", limits::CHARACTERS),
    (
        "A game's spells, powers, contacts, beings and places in all, if they fit a game file",
        limits::OTHER_THINGS,
    ),
    ("One player's characters", limits::CHARACTERS / limits::SHARES),
    ("One player's spells, powers and contacts in all", limits::OTHER_THINGS / limits::SHARES),
    ("Waiting decisions of one member; past that the oldest lapses", limits::WAITING_PER_MEMBER),
    ("Waiting decisions in a game; past that the oldest lapses", limits::WAITING),
    (
        "Beings whose calls are counted for one character; past that the least called is dropped",
        limits::CARRIED,
    ),
    (
        "A being's memories of one mage; past that the oldest goes, changes of stance first",
        limits::CARRIED,
    ),
    ("Watches", limits::WATCHES),
    ("A server's games", limits::GAMES),
    ("MiB in a sheet", limits::SHEET_BYTES >> 20),
    ("Lines in a sheet", limits::SHEET_LINES),
    ("MiB in a game file", limits::GAME_FILE_BYTES >> 20),
];

#[test]
fn the_reference_pages_are_current() {
    for (name, page) in [
        ("commands", page().unwrap()),
        ("catalogue", catalogue().unwrap()),
        ("rules", rules().unwrap()),
    ] {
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
