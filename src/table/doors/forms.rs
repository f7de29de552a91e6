//! The forms behind `/act` and `/gm`. Each fills in the options of a command, and runs it.

use super::DoorPress;
use crate::base::{Name, Options, keywords};
use crate::game::rules::System;
use crate::game::{Game, Result};
use crate::play::CHARACTER;
use crate::table::commands::{effect, recap, time};
use crate::ui::{Args, Command, Field, Press, Reply};
use crate::{amber, marvel};

keywords! {
 DoorForm {
  Sorcerer = "sorcerer", Looks = "looks", Advance = "advance", Fight = "fight", Reinforcements = "reinforcements", Call = "call",
  Award = "award", Time = "time", Contact = "contact", Note = "note", Effect = "effect", Place = "place",
 }
}

/// An option's name, its label, and whether it must be filled in.
type FormField = (&'static str, &'static str, bool);

impl DoorForm {
    pub fn press<const N: usize>(self, settled: [(&str, &str); N]) -> Press {
        DoorPress::DoorForm(
            self,
            settled.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect(),
        )
        .into()
    }

    pub fn run(self, game: &mut Game<'_>, mut options: Options, form: &Args<'_>) -> Result<Reply> {
        let (title, mut command, fields) = self.layout();
        let press = DoorPress::DoorForm(self, options.clone());
        if self == Self::Looks {
            let character =
                game.acting(options.get(CHARACTER.spec.name).map(|name| Name::clipped(name)))?;
            if character.sheet.system() == System::Amber {
                command = &amber::sheet::commands::character::EDIT;
            }
            options.insert("name".into(), character.name.to_string());
            options.extend(character.portrait.map(|it| ("portrait".into(), it.to_string())));
        }
        let field = |&(name, label, required): &FormField| Field {
            required,
            ..Field::line(name, label, options.get(name).map_or("", String::as_str))
        };
        let blank = Reply::form(title, fields.iter().map(field).collect(), press);
        command.by_form(game, command.call_with(options), form, blank)
    }

    fn layout(self) -> (&'static str, &'static Command, &'static [FormField]) {
        match self {
            Self::Sorcerer => (
                "A new sorcerer",
                &amber::sheet::commands::character::CREATE,
                &[
                    ("name", "Name", true),
                    ("brute", "Brute Psyche, in points", true),
                    ("finesse", "Psyche Finesse, in points", true),
                    ("expertise", "Magical Expertise, in points", true),
                ],
            ),
            Self::Looks => (
                "Name and portrait",
                &marvel::sheet::commands::character::EDIT,
                &[
                    ("name", "Name", true),
                    ("portrait", "A picture's https address, or none", false),
                ],
            ),
            Self::Advance => (
                "Spend Karma to advance",
                &marvel::campaign::commands::advance::ADVANCE,
                &[
                    ("what", "An ability, a power or a spell", true),
                    ("points", "How many points; 1 if left blank", false),
                    ("new", "If it is not on the sheet: power or spell", false),
                    ("rank", "The rank of a new power or spell", false),
                ],
            ),
            Self::Fight => (
                "Start a fight",
                &marvel::fight::commands::muster::START,
                &[
                    ("foes", "Foes, such as 4 Thugs, Vex", false),
                    ("ground", "Areas in a row, such as Street, Steps, Nave", false),
                    ("cover", "The areas that give cover", false),
                ],
            ),
            Self::Reinforcements => (
                "Add foes",
                &marvel::fight::commands::muster::ADD,
                &[
                    ("name", "Who joins, such as 2 Thugs", true),
                    ("rank", "For a new foe: one rank for every ability", false),
                    ("at", "The area where they arrive", false),
                ],
            ),
            Self::Call => (
                "Call a roll",
                &marvel::feats::commands::call::CALL,
                &[
                    ("label", "What the roll is for", false),
                    ("talent", "A talent that helps", false),
                    ("shift", "A column shift, such as 1 or -2", false),
                ],
            ),
            Self::Award => (
                "Award Karma",
                &marvel::campaign::commands::karma::AWARD,
                &[
                    ("amount", "Karma for each, or with a minus to take", false),
                    ("for", "The reason", false),
                    ("popularity", "Popularity for each, such as 2 or -5", false),
                ],
            ),
            Self::Time => (
                "Pass time",
                &time::ADVANCE,
                &[
                    ("days", "Days", false),
                    ("hours", "Hours", false),
                    ("minutes", "Minutes", false),
                ],
            ),
            Self::Contact => (
                "What a being remembers",
                &marvel::magic::commands::contact::CONTACT,
                &[
                    ("being", "The being, or a person", true),
                    ("note", "A debt, an offence or a task", false),
                    ("disposition", "Friendly, neutral, unfriendly or hostile", false),
                ],
            ),
            Self::Place => (
                "Make or change a place",
                &amber::places::commands::SET,
                &[
                    ("name", "Name", true),
                    ("kind", "Amber, realm, shadow, chaos or heart", false),
                    ("mana", "Ambient mana, from -10 to 10", false),
                    ("flow", "Minutes there in one of the game's", false),
                    ("hidden", "Hide it from the players? Yes or no", false),
                ],
            ),
            Self::Note => {
                ("A note for the recap", &recap::NOTE, &[("text", "What to remember", true)])
            }
            Self::Effect => (
                "Add an effect",
                &effect::ADD,
                &[
                    ("name", "The effect, such as Blinded or Asleep", true),
                    ("target", "Who bears it", true),
                    ("rounds", "Rounds; until it is ended if left blank", false),
                    ("secret", "Hide it from the players? Yes or no", false),
                    ("stops", "Does it stop its bearer? Yes or no", false),
                ],
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Keyword;

    #[test]
    fn each_field_is_an_option_of_the_forms_command() {
        for form in DoorForm::ALL {
            let (_, command, fields) = form.layout();
            for (name, ..) in fields {
                assert!(command.option(name).is_some(), "{form}: {name}");
            }
        }
    }
}
