//! The lines that start with a colon, which stand in for Discord's members, channels, buttons and
//! forms.

use super::session::JUDGE;
use super::{Session, TerminalRefusal, line};
use crate::app::Input;
use crate::base::{Name, channel, fold, plain_signs, prose, text};
use crate::game::{Refusal, Speaker};
use crate::store::GameId;
use crate::ui::{Card, Control, Filled, MenuItem, Reply};

const HELP: &str = "\
Type commands as Discord shows them, such as `/cast spell:Crimson Bands ceremony:true`.
`:press LABEL` presses a button or a menu's choice, on the latest reply that has it.
`:fill 10, 20` answers a form, field by field; `:fill` alone takes what it offers. If a value has commas, put `|` between the values.
`:as NAME` speaks as another member. Only judge has Manage Server.
`:in NAME` speaks in another channel.
`:dice 12 7` sets the next dice.";

impl Session {
    pub(super) fn direct(&mut self, direction: &str) -> Result<Reply, Refusal> {
        let (word, rest) = direction.split_once(' ').unwrap_or((direction, ""));
        let handle = || match line::handle(rest).parse::<Name>() {
            Ok(name) => Ok(name.to_string()),
            Err(bad) => Err(TerminalRefusal::BadHandle { bad }),
        };
        let remark = match word.to_lowercase().as_str() {
            "press" => return self.press(rest),
            "fill" => return self.fill(rest),
            "as" => {
                let member = handle()?;
                self.speaker =
                    Speaker { manages_server: member == JUDGE, member, roles: Vec::new() };
                format!("You speak as {}.", text::member(&self.speaker.member))
            }
            "in" => {
                self.venue.channel = handle()?;
                format!("You speak in {}.", channel(&self.venue.channel))
            }
            "dice" => {
                let rest = plain_signs(rest);
                let faces = rest.split([' ', ',']).filter(|face| !face.is_empty());
                let faces: Option<Vec<_>> = faces
                    .map(|face| face.parse().ok().filter(|face| (1..=1_000).contains(face)))
                    .collect();
                let faces = faces.ok_or_else(|| TerminalRefusal::BadFace)?;
                let remark = if faces.is_empty() {
                    "The dice are random."
                } else {
                    "The next dice are set."
                };
                self.engine.dice.script(faces);
                remark.to_owned()
            }
            "help" => prose(HELP),
            _ => {
                return Err(TerminalRefusal::UnknownDirection { word: word.to_owned() }.into());
            }
        };
        Ok(Card::private(remark).into())
    }

    /// The latest control with this label, with its reply's index in `shown` and its game.
    pub(super) fn control(&self, label: &str) -> Option<(usize, GameId, &Control)> {
        self.shown.iter().enumerate().rev().find_map(|(source, (game, controls))| {
            let has_label = |control: &&Control| {
                let key = fold(without_prompt(control, label));
                control.labels().iter().any(|label| fold(label) == key)
            };
            Some((source, *game, controls.iter().find(has_label)?))
        })
    }

    fn press(&mut self, typed: &str) -> Result<Reply, Refusal> {
        let pressed = self.control(typed).map(|(source, game, control)| {
            let typed = without_prompt(control, typed);
            let key = fold(typed);
            let mut filled = Filled::default();
            if let Control::Menu(menu) = control {
                // "damage -2" and "damage 2" fold alike, so a label that is typed exactly wins.
                let exact = menu
                    .items
                    .iter()
                    .find(|item| item.label.eq_ignore_ascii_case(&plain_signs(typed)));
                let meant =
                    exact.or_else(|| menu.items.iter().find(|item| fold(&item.label) == key));
                // In a multi-select menu, a press toggles the item.
                let ticked = |item: &&MenuItem| {
                    meant.is_some_and(|it| it.value == item.value)
                        != (menu.most.is_some() && item.chosen)
                };
                filled.chosen =
                    menu.items.iter().filter(ticked).map(|item| item.value.clone()).collect();
            }
            (source, Input::Press(control.press().control_id(game, 0), filled))
        });
        if pressed.is_none()
            && let Some(menu) = self.menu_called(typed)
        {
            return Ok(Card::private("Press one of the menu's choices.").controls([menu]).into());
        }
        let (source, input) =
            pressed.ok_or_else(|| TerminalRefusal::NoSuchControl { typed: typed.to_owned() })?;
        Ok(self.act(input, Some(source)))
    }

    /// The latest menu with this prompt, as if it had been tapped open.
    fn menu_called(&self, prompt: &str) -> Option<Control> {
        self.shown
            .iter()
            .rev()
            .flat_map(|(_, controls)| controls)
            .find(|it| matches!(it, Control::Menu(menu) if fold(&menu.prompt) == fold(prompt)))
            .cloned()
    }

    fn fill(&mut self, typed: &str) -> Result<Reply, Refusal> {
        let Some((game, form, source)) = &self.form else {
            return Err(TerminalRefusal::NoForm.into());
        };
        let separators: &[char] = if typed.contains('|') { &['|'] } else { &[',', '，', '、'] };
        let mut values = typed.splitn(form.fields.len(), separators).map(str::trim);
        let filled = form.fields.iter().map(|field| {
            (
                field.name.clone(),
                values.next().filter(|value| !value.is_empty()).unwrap_or(&field.value).to_owned(),
            )
        });
        let input = Input::Press(
            form.press.control_id(*game, 0),
            Filled { chosen: Vec::new(), fields: filled.collect() },
        );
        Ok(self.act(input, *source))
    }
}

/// Strips a menu's prompt. "Target: Brick" picks the menu when two have the same choice.
fn without_prompt<'t>(control: &Control, typed: &'t str) -> &'t str {
    match (control, typed.split_once(':')) {
        (Control::Menu(menu), Some((prompt, label))) if fold(prompt) == fold(&menu.prompt) => {
            label.trim()
        }
        _ => typed,
    }
}
