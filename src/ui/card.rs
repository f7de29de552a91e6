//! One message as data.

use super::{Button, Control, File, Press, Standing, Tone};
use crate::base::{Portrait, text};
use crate::game::rules::{Colour, Visibility};
use crate::game::{Audience, Ping};

#[derive(Clone, Debug, Default)]
pub struct Card {
    /// The summary: who did what, and the result. Shown above the embed, and in the log.
    pub line: String,
    /// What the character says, as a quotation above the line.
    pub quote: Option<String>,
    pub portrait: Option<Portrait>,
    pub title: String,
    /// The FEAT's colour, if there was a FEAT.
    pub colour: Option<Colour>,
    pub sections: Vec<Section>,
    pub footer: Vec<String>,
    pub controls: Vec<Control>,
    pub private: bool,
    pub pings: Vec<Ping>,
    pub files: Vec<File>,
    /// The key by which a later reply can update this card, if it is public.
    pub standing: Option<Standing>,
    /// Posting this card supersedes earlier messages with its key: see [`super::Update::live`].
    pub live: bool,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub heading: String,
    pub lines: Vec<String>,
}

impl Card {
    pub fn public(line: impl Into<String>) -> Self {
        Self { line: line.into(), ..Self::default() }
    }

    pub fn private(line: impl Into<String>) -> Self {
        Self::public(line).private_if(true)
    }

    pub fn private_if(mut self, private: bool) -> Self {
        self.private |= private;
        self
    }

    /// Makes the card private, unless the table may read all of what it tells.
    pub fn seen_as(self, visibility: Visibility) -> Self {
        self.private_if(!Audience::Table.may_know(visibility))
    }

    pub fn title(mut self, title: impl ToString) -> Self {
        self.title = title.to_string();
        self
    }

    pub fn quoting(self, quote: Option<String>) -> Self {
        Self { quote, ..self }
    }

    pub fn portrait(self, portrait: Option<Portrait>) -> Self {
        Self { portrait, ..self }
    }

    /// Adds the blue button.
    pub fn next_step(self, label: impl ToString, press: impl Into<Press>) -> Self {
        self.controls([Control::button(label, press).next_step()])
    }

    /// Lays the controls out for their readers. A private card of a player's loses the GM's controls. On a
    /// public card they are grey and come last. Only the first next step stays blue.
    pub fn arrange(&mut self, speaker_is_gm: bool) {
        if !self.private {
            self.controls.sort_by_key(Control::is_for_gm);
        }
        self.controls.retain(|control| !self.private || speaker_is_gm || !control.is_for_gm());
        let mut has_blue = false;
        for control in &mut self.controls {
            if let Control::Button(Button { tone: tone @ Tone::NextStep, for_gm, .. }) = control {
                if has_blue || (*for_gm && !self.private) {
                    *tone = Tone::Plain;
                } else {
                    has_blue = true;
                }
            }
        }
    }

    pub fn colour(mut self, colour: Option<Colour>) -> Self {
        self.colour = colour;
        self
    }

    /// Adds a section with no heading.
    pub fn lines(self, lines: impl IntoIterator<Item = String>) -> Self {
        self.section("", lines)
    }

    /// Adds a section, unless it has no lines.
    pub fn section(
        mut self,
        heading: impl ToString,
        lines: impl IntoIterator<Item = String>,
    ) -> Self {
        let lines: Vec<_> = lines.into_iter().collect();
        if !lines.is_empty() {
            self.sections.push(Section { heading: heading.to_string(), lines });
        }
        self
    }

    pub fn button(self, label: impl ToString, press: impl Into<Press>) -> Self {
        self.controls([Control::button(label, press)])
    }

    pub fn controls(mut self, controls: impl IntoIterator<Item = Control>) -> Self {
        self.controls.extend(controls);
        self
    }

    pub fn standing(mut self, name: Standing) -> Self {
        self.standing = Some(name);
        self
    }

    pub fn file(mut self, file: File) -> Self {
        self.files.push(file);
        self
    }

    pub fn ping(mut self, pings: impl IntoIterator<Item = Ping>) -> Self {
        for ping in pings {
            if !self.pings.contains(&ping) {
                self.pings.push(ping);
            }
        }
        self
    }

    /// The quotation, the line and its mentions.
    pub fn content(&self) -> String {
        let quote = self.quote.as_ref().map(|words| text::quote(words) + "\n").unwrap_or_default();
        self.pings.iter().fold(quote + &self.line, |line, ping| match ping {
            Ping::Member(id) => format!("{line} {}", text::member(id)),
            Ping::Role(id) => format!("{line} {}", text::role(id)),
        })
    }

    /// The sections as one text.
    pub fn body(&self) -> String {
        let sections =
            self.sections.iter().map(|Section { heading, lines }| match heading.as_str() {
                "" => lines.join("\n"),
                _ => format!("{}\n{}", text::bold(heading), lines.join("\n")),
            });
        sections.collect::<Vec<_>>().join("\n\n")
    }

    pub fn is_fight_card(&self) -> bool {
        self.standing == Some(Standing::Fight)
    }

    /// Whether the card has anything besides its line.
    pub fn has_embed(&self) -> bool {
        !(self.title.is_empty()
            && self.sections.is_empty()
            && self.footer.is_empty()
            && self.portrait.is_none())
    }
}

/// The colour of a card's stripe.
pub fn rgb(colour: Option<Colour>) -> u32 {
    match colour {
        Some(Colour::White) => 0x00F5_F5F5,
        Some(Colour::Green) => 0x002E_CC71,
        Some(Colour::Yellow) => 0x00F1_C40F,
        Some(Colour::Red) => 0x00E7_4C3C,
        None => 0x008E_6FD8,
    }
}
