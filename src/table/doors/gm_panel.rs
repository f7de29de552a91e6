//! The GM's panels. Each puts a command together from menus, and runs it with one button.

use serde::{Deserialize, Serialize};

use super::DoorPress;
use crate::base::text::words::commas;
use crate::base::{Keyword, Name, Options, distinct, is_default, keywords};
use crate::game::{Game, Result};
use crate::ui::{Control, Fields, Panel, Press, Reply};

keywords! {
 Task { Fight = "start-a-fight", Call = "call-a-roll", Award = "award-Karma", Time = "pass-time", Contacts = "contacts", Settings = "settings", Places = "places", Sorcerers = "sorcerers" }
}

keywords! {
 /// A panel's menus, from the top.
 Row { What = "what", Who = "who", How = "how", Flags = "flags" }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GmPanel {
    pub(super) task: Task,
    /// The options of the task's command.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) options: Options,
    /// The characters that it is for, or the foes of a fight, with a name for each copy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) names: Vec<Name>,
}

impl GmPanel {
    pub fn button(task: Task) -> Control {
        let first: &[(&str, &str)] = match task {
            Task::Call => &[("ability", "intuition")],
            Task::Time => &[("hours", "1")],
            _ => &[],
        };
        let options =
            first.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect();
        Control::button(task.title(), Self { task, options, names: Vec::new() }.press(None))
    }

    /// "3 Thug, Vex".
    pub(super) fn listed_names(&self) -> String {
        commas(distinct(self.names.iter(), |name| *name).into_iter().map(|name| {
            match self.names.iter().filter(|it| *it == name).count() {
                1 => name.to_string(),
                copies => format!("{copies} {name}"),
            }
        }))
    }

    /// The options so far, with the names among them.
    pub(super) fn all_options(&self) -> Options {
        let option = if self.task == Task::Fight { "foes" } else { "who" };
        self.options
            .clone()
            .into_iter()
            .chain((!self.names.is_empty()).then(|| (option.to_owned(), self.listed_names())))
            .collect()
    }
}

impl Panel for GmPanel {
    type Key = Row;

    fn press(&self, field: Option<Row>) -> Press {
        DoorPress::GmPanel(Box::new(self.clone()), field).into()
    }

    fn fields(&mut self, game: &mut Game<'_>, fields: &mut Fields<'_, Row>) -> Result<()> {
        self.menus(game, fields)
    }

    fn card(&self, game: &mut Game<'_>) -> Result<Reply> {
        self.drawn(game)
    }
}
