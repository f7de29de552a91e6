//! What each of the GM's panels says, and its buttons.

use super::DoorPress;
use super::forms::DoorForm;
use super::gm_panel::{GmPanel, Task};
use crate::amber::places::commands as places;
use crate::base::{Invocation, Options};
use crate::game::{Game, Result, Stop};
use crate::marvel;
use crate::play::view::time as clock;
use crate::table::commands::{settings, time};
use crate::ui::{Card, Command, Control, Reply};

impl GmPanel {
    pub(super) fn drawn(&self, game: &mut Game<'_>) -> Result<Reply> {
        let look_up = |game: &mut Game<'_>, command: &'static Command| {
            Ok::<_, Stop>(command.invoke(game, &command.call(), None)?.cards.remove(0))
        };
        let card = match self.task {
            Task::Fight => {
                let is_ready = self.has("encounter") || !self.names.is_empty();
                let forecast =
                    marvel::foes::commands::forecast::FORECAST.call_with(self.all_options());
                let foes =
                    (!self.names.is_empty()).then(|| format!("Foes: {}", self.listed_names()));
                Card::private(
                    "Choose the foes. Foes and ground lets you type them, and lay out the areas.",
                )
                .lines(foes)
                .controls(
                    is_ready.then(|| self.runs("Start", &marvel::fight::commands::muster::START)),
                )
                .controls([self.asks("Foes and ground", DoorForm::Fight)])
                .controls(is_ready.then(|| Control::button("Forecast", forecast)))
            }
            Task::Call => Card::private("Each player rolls with one tap, on one card.").controls([
                self.runs("Call", &marvel::feats::commands::call::CALL),
                self.asks("Call with a label", DoorForm::Call),
            ]),
            Task::Award => {
                Card::private("Choose one of the book's awards, or give your own amount.")
                    .controls(
                        self.has("for")
                            .then(|| self.runs("Award", &marvel::campaign::commands::karma::AWARD)),
                    )
                    .controls([self.asks("Own amount", DoorForm::Award)])
            }
            Task::Time => Card::private(format!(
                "It is {}. How much time passes?",
                clock::reading(game.peek_clock()?)
            ))
            .controls([
                self.runs("Pass", &time::ADVANCE),
                Control::button("Rest until tomorrow", time::DAY.call()).submitting(),
                self.asks_keeping("Other span", DoorForm::Time, "rest"),
            ]),
            Task::Contacts => {
                let contact = &marvel::magic::commands::contact::CONTACT;
                look_up(game, contact)?
                    .controls(
                        (self.has("being") && self.has("disposition"))
                            .then(|| self.runs("Set", contact)),
                    )
                    .controls([self.asks("Add a note", DoorForm::Contact)])
            }
            Task::Places => {
                let moves = (self.has("name") && self.has("character"))
                    .then(|| self.runs("Move", &places::GO));
                let holds = [("Confine", false), ("Release", true)].map(|(label, is_free)| {
                    self.for_the_character(label, places::HOLD.call().with("release", is_free))
                });
                look_up(game, &places::LIST)?
                    .controls(moves)
                    .controls(holds.into_iter().flatten())
                    .controls([self.asks_keeping("Set a place", DoorForm::Place, "name")])
            }
            Task::Sorcerers => {
                let gift = |has_it: bool| {
                    crate::amber::sheet::commands::character::EDIT
                        .call()
                        .with("shadow-sorcery", has_it)
                };
                let gifts = [("Give Shadow Sorcery", true), ("Take Shadow Sorcery", false)]
                    .map(|(label, has_it)| self.for_the_character(label, gift(has_it)));
                Card::private(
                    "Choose a sorcerer, to set their wound or to give them Shadow Sorcery.",
                )
                .controls((self.has("character") && self.has("wound")).then(|| {
                    self.runs("Set the wound", &crate::table::characters::commands::adjust::ADJUST)
                }))
                .controls(gifts.into_iter().flatten())
                .controls([Control::button(
                    "New NPC",
                    DoorForm::Sorcerer.press([("npc", "true")]),
                )
                .in_place()])
            }
            Task::Settings => look_up(game, &settings::SHOW)?
                .controls((!self.options.is_empty()).then(|| self.runs("Save", &settings::SET))),
        };
        Ok(card.controls([Control::button("Back", DoorPress::Screen).in_place()]).into())
    }

    fn runs(&self, label: &str, command: &Command) -> Control {
        Control::button(label, command.call_with(self.all_options())).next_step().submitting()
    }

    fn asks(&self, label: &str, kind: DoorForm) -> Control {
        Control::button(label, DoorPress::DoorForm(kind, self.all_options())).in_place()
    }

    /// A button that opens a form with only one of the panel's options settled.
    fn asks_keeping(&self, label: &str, kind: DoorForm, option: &str) -> Control {
        let kept = self.options.get(option).map(|value| (option.to_owned(), value.clone()));
        Control::button(label, DoorPress::DoorForm(kind, Options::from_iter(kept))).in_place()
    }

    /// A button that runs `line` for the chosen character, once one is chosen.
    fn for_the_character(&self, label: &str, line: Invocation) -> Option<Control> {
        Some(
            Control::button(label, line.with("character", self.options.get("character")?))
                .submitting(),
        )
    }

    fn has(&self, option: &str) -> bool {
        self.options.contains_key(option)
    }
}
