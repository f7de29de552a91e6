//! A reply as data, which Discord and the terminal each draw.

use serde::Serialize;
use serde_json::Value;

use super::{text, universal_table};
use crate::{
    limits,
    name::Name,
    refusal::Refusal,
    request::{Invocation, Member},
    rules::faserip::{Colour, Rank},
    store::GameId,
};

/// All that one request brings about.
#[derive(Debug, Default)]
pub struct Reply {
    /// The first answers the speaker, and each of the rest is a message of its own.
    pub cards: Vec<Card>,
    /// Shown in place of any card.
    pub form: Option<Form>,
    pub pressed: Pressed,
    /// The speaker's, for `play --json`.
    pub facts: Value,
    pub refused: bool,
    /// The game that its controls act in.
    pub game: GameId,
}

/// What becomes of the message whose control was pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pressed {
    #[default]
    Stays,
    LosesControls,
    /// The first card takes its place.
    IsReplaced,
}

#[derive(Clone, Debug, Default)]
pub struct Card {
    /// Who, what and how it ended. It stands outside the embed, and in the log.
    pub line: String,
    pub title: String,
    /// None for no FEAT.
    pub colour: Option<Colour>,
    pub sections: Vec<Section>,
    pub footer: Vec<String>,
    pub controls: Vec<Control>,
    pub private: bool,
    pub pings: Vec<Ping>,
    pub files: Vec<File>,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub heading: String,
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ping {
    Member(Member),
    Role(String),
}

#[derive(Clone, Debug)]
pub enum Control {
    Button { label: String, action: Invocation },
    Menu(Menu),
}

#[derive(Clone, Debug)]
pub struct Menu {
    pub prompt: String,
    pub choices: Vec<Choice>,
    pub multiple: bool,
    pub action: Invocation,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub label: String,
    pub chosen: bool,
}

#[derive(Clone, Debug)]
pub struct Form {
    pub title: String,
    pub fields: Vec<Field>,
    pub action: Invocation,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// The option that it fills.
    pub name: String,
    pub label: String,
    pub value: String,
    pub paragraph: bool,
}

#[derive(Clone, Debug)]
pub enum File {
    Text {
        name: String,
        text: String,
    },
    /// Drawn by the front end, so as not to hold up the engine.
    UniversalTable(Option<Rank>),
}

impl Reply {
    pub fn facts(mut self, facts: Value) -> Self {
        self.facts = facts;
        self
    }

    pub fn and(mut self, card: Card) -> Self {
        self.cards.push(card);
        self
    }

    pub fn pressed(mut self, pressed: Pressed) -> Self {
        self.pressed = pressed;
        self
    }

    /// All that its controls and its form can do.
    pub fn actions(&self) -> impl Iterator<Item = &Invocation> {
        let controls = self.cards.iter().flat_map(|card| &card.controls);
        controls.map(Control::action).chain(self.form.iter().map(|form| &form.action))
    }
}

impl From<Card> for Reply {
    fn from(card: Card) -> Self {
        Self::default().and(card)
    }
}

impl From<Form> for Reply {
    fn from(form: Form) -> Self {
        Self { form: Some(form), ..Self::default() }
    }
}

impl From<Refusal> for Reply {
    fn from(Refusal { cause, remedy, offers }: Refusal) -> Self {
        let card = Card::private(format!("{cause} Nothing changed.\n{remedy}")).controls(offers);
        Self { refused: true, ..card.into() }
    }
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

    pub fn title(mut self, title: impl ToString) -> Self {
        self.title = title.to_string();
        self
    }

    pub fn colour(mut self, colour: Option<Colour>) -> Self {
        self.colour = colour;
        self
    }

    /// A section with no heading.
    pub fn lines(self, lines: impl IntoIterator<Item = String>) -> Self {
        self.section("", lines)
    }

    /// Left out if it has no lines.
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

    pub fn button(self, label: impl ToString, action: Invocation) -> Self {
        self.controls([Control::button(label, action)])
    }

    pub fn controls(mut self, controls: impl IntoIterator<Item = Control>) -> Self {
        self.controls.extend(controls);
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

    /// The line, and whom it calls on.
    pub fn content(&self) -> String {
        self.pings.iter().fold(self.line.clone(), |line, ping| match ping {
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

    /// Whether there is more to it than its line.
    pub fn has_embed(&self) -> bool {
        !(self.title.is_empty() && self.sections.is_empty() && self.footer.is_empty())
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

impl Control {
    pub fn button(label: impl ToString, action: Invocation) -> Self {
        Self::Button { label: label.to_string(), action }
    }

    /// A menu of one choice. With no labels there is no menu.
    pub fn menu<L: ToString>(
        prompt: impl Into<String>,
        labels: impl IntoIterator<Item = L>,
        action: Invocation,
    ) -> Option<Self> {
        let choices =
            labels.into_iter().map(|label| Choice { label: label.to_string(), chosen: false });
        Menu { prompt: prompt.into(), choices: choices.collect(), multiple: false, action }
            .control()
    }

    pub fn action(&self) -> &Invocation {
        match self {
            Self::Button { action, .. } | Self::Menu(Menu { action, .. }) => action,
        }
    }

    pub fn labels(&self) -> Vec<&str> {
        match self {
            Self::Button { label, .. } => vec![label],
            Self::Menu(menu) => menu.choices.iter().map(|choice| choice.label.as_str()).collect(),
        }
    }
}

impl Menu {
    pub const MOST_CHOICES: usize = 25;

    pub fn control(mut self) -> Option<Control> {
        self.choices.truncate(Self::MOST_CHOICES);
        (!self.choices.is_empty()).then_some(Control::Menu(self))
    }
}

impl Field {
    pub fn line(name: impl AsRef<str>, label: impl Into<String>, value: impl ToString) -> Self {
        let name = name.as_ref().to_owned();
        Self { name, label: label.into(), value: value.to_string(), paragraph: false }
    }
}

impl File {
    /// Laid out for reading, unless that would make it too large to import.
    pub fn json(name: &Name, value: &impl Serialize) -> serde_json::Result<Self> {
        let mut text = serde_json::to_string_pretty(value)? + "\n";
        if text.len() > limits::SHEET_BYTES {
            text = serde_json::to_string(value)?;
        }
        let ascii = deunicode::deunicode(name.as_str()).to_lowercase();
        let words =
            ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.take(8).chain(["entreat"]).collect::<Vec<_>>().join("-");
        Ok(Self::Text { name: stem + ".json", text })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Text { name, .. } => name,
            Self::UniversalTable(_) => "universal-table.png",
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        match self {
            Self::Text { text, .. } => text.clone().into_bytes(),
            Self::UniversalTable(marked) => universal_table::png(*marked),
        }
    }
}
