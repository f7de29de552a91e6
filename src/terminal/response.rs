//! A reply as the terminal draws it: in colour, as plain text, or as JSON.

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};

use crate::base::{self, STRIKE, prose, text};
use crate::discord;
use crate::game::rules::Colour;
use crate::table::characters::commands::import::PASTED;
use crate::ui::{Button, Card, Control, File, Form, Reply, Tone};

/// What a [`Session`](super::Session) answers to one line.
pub struct Response(Reply);

impl Response {
    pub(super) fn new(mut reply: Reply) -> Self {
        reply.cards.extend(reply.form.as_ref().map(form_card));
        // A terminal cannot edit, so it draws the card again.
        if reply.logged.is_some() && reply.cards.iter().all(|card| card.private) {
            reply.cards.splice(..0, reply.updates.first().map(|update| update.card.clone()));
        }
        for card in &mut reply.cards {
            for file in &mut card.files {
                let (bytes, notice) = file.contents.render();
                *file = File::new(&file.name, bytes);
                card.footer.extend(notice);
            }
        }
        if reply.facts.is_null() {
            reply.facts = json!({});
        }
        Self(reply)
    }

    /// False for a refusal, which changes nothing.
    pub fn is_ok(&self) -> bool {
        !self.0.refused
    }

    /// Whether the first message is for the speaker alone.
    pub fn is_private(&self) -> bool {
        self.0.cards.first().is_none_or(|card| card.private)
    }

    /// All that the speaker sees.
    pub fn text(&self) -> String {
        let cards = self.0.cards.iter().map(|card| {
            let parts = [card.content(), card.title.clone(), card.body(), card.footer.join(" · ")];
            parts
                .iter()
                .filter(|part| !part.is_empty())
                .map(|part| text::plain(&text::isolate(part)))
                .collect::<Vec<_>>()
                .join("\n")
        });
        cards.collect::<Vec<_>>().join("\n\n")
    }

    /// The labels of the buttons and the menu choices.
    pub fn buttons(&self) -> Vec<&str> {
        let mut labels: Vec<_> =
            self.0.cards.iter().flat_map(|card| &card.controls).flat_map(Control::labels).collect();
        let mut seen = std::collections::HashSet::new();
        labels.retain(|label| seen.insert(*label));
        labels
    }

    /// The label of the blue button, which is the next step.
    pub fn next_step(&self) -> Option<&str> {
        self.0.cards.iter().flat_map(|card| &card.controls).find_map(|control| match control {
            Control::Button(Button { label, tone: Tone::NextStep, .. }) => Some(label.as_str()),
            _ => None,
        })
    }

    /// The outcome as data, as `entreat play --json` gives it.
    pub fn facts(&self) -> &Value {
        &self.0.facts
    }

    /// The name and the bytes of each attachment.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        self.0
            .cards
            .iter()
            .flat_map(|card| &card.files)
            .map(|file| (file.name.clone(), file.contents.render().0))
            .collect()
    }

    /// The part that exceeds Discord's limits, in any message that the reply posts or edits.
    pub fn overflow(&self) -> Option<&'static str> {
        let edited = self.0.updates.iter().map(|update| &update.card);
        self.0.cards.iter().chain(edited).find_map(discord::overflow)
    }

    /// The line that `entreat play --json` prints.
    pub fn to_json(&self) -> Value {
        json!({
            "ok": self.is_ok(),
            "private": self.is_private(),
            "text": self.text(),
            "buttons": self.buttons(),
            "facts": self.facts(),
        })
    }

    pub(super) fn add_remark(&mut self, remark: String) {
        self.0.cards.push(Card::private(remark));
    }

    pub(super) fn painted(&self) -> String {
        let painted = self.0.cards.iter().map(paint_card).collect::<Vec<_>>().join("\n");
        text::isolate(&painted).into_owned()
    }
}

fn form_card(form: &Form) -> Card {
    if form.fields.iter().any(|field| field.name == PASTED) {
        return Card::private(prose(
            "Discord opens a form to paste into. Here, name a file: `/character import file:PATH`.",
        ));
    }
    let values: Vec<_> = form.fields.iter().map(|field| field.value.as_str()).collect();
    let fill = text::code(format!(":fill {}", values.join(", ")).trim_end_matches([',', ' ']));
    let other =
        if values.concat().is_empty() { " and its values" } else { ", or with other values" };
    let fields = form.fields.iter().map(|field| format!("{}: {}", field.label, field.value));
    Card::private(format!("A form opens. Answer it with {fill}{other}."))
        .title(&form.title)
        .lines(fields)
}

const DIM: Style = Style::new().dimmed();
const BOLD: Style = Style::new().bold();

fn paint(marked: &str) -> String {
    let span = |(style, words): (base::Style, &str)| {
        let (paint, sign) = match style {
            base::Style::Plain => return words.replace(STRIKE, ""),
            base::Style::Time => {
                return text::plain(&text::time(words.parse().unwrap_or_default()));
            }
            base::Style::Quote => return format!("“{words}”"),
            base::Style::Link => return words.to_owned(),
            base::Style::Bold => (BOLD, ""),
            base::Style::Code => (AnsiColor::Cyan.on_default(), ""),
            base::Style::Member | base::Style::Role => (AnsiColor::Blue.on_default(), "@"),
            base::Style::Channel => (AnsiColor::Blue.on_default(), "#"),
        };
        format!("{paint}{sign}{words}{paint:#}")
    };
    text::spans(marked).map(span).collect()
}

fn paint_card(card: &Card) -> String {
    let stripe = match card.colour {
        Some(Colour::White) => AnsiColor::BrightWhite,
        Some(Colour::Green) => AnsiColor::Green,
        Some(Colour::Yellow) => AnsiColor::Yellow,
        Some(Colour::Red) => AnsiColor::Red,
        None => AnsiColor::Magenta,
    };
    let stripe = stripe.on_default();
    let aside = if card.private { format!("{DIM}(only you){DIM:#} ") } else { String::new() };
    let mut out = format!("{aside}{}\n", paint(&card.content()));
    let title = (!card.title.is_empty()).then(|| format!("{BOLD}{}{BOLD:#}", card.title));
    let footer =
        (!card.footer.is_empty()).then(|| format!("{DIM}{}{DIM:#}", card.footer.join(" · ")));
    for line in
        title.iter().chain([&paint(&card.body())]).chain(&footer).flat_map(|part| part.lines())
    {
        out += &format!("{stripe}┃{stripe:#} {line}\n");
    }
    let mut buttons = Vec::new();
    for control in &card.controls {
        match control {
            Control::Button(Button { label, .. }) => buttons.push(format!("[{label}]")),
            Control::Menu(menu) => {
                let choices = menu.items.iter().map(|choice| {
                    format!("[{}{}]", if choice.chosen { "✓ " } else { "" }, choice.label)
                });
                out += &format!(
                    "{DIM}{}:{DIM:#} {}\n",
                    menu.prompt,
                    choices.collect::<Vec<_>>().join(" ")
                );
            }
        }
    }
    if !buttons.is_empty() {
        out += &format!("{DIM}:press{DIM:#} {}\n", buttons.join(" "));
    }
    out
}
