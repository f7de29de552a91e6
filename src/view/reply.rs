//! All that one request brings about, as data that Discord and the terminal each draw.

use serde_json::Value;

use super::{Card, Control, Form, Press};
use crate::game::Said;
use crate::invocation::Options;
use crate::refusal::Refusal;
use crate::store::GameId;
use crate::text::{self, struck};

#[derive(Debug, Default)]
pub struct Reply {
    /// The first answers the speaker, and each of the rest is a message of its own.
    pub cards: Vec<Card>,
    /// A form is shown in place of any card.
    pub form: Option<Form>,
    /// Changes to public messages that were posted earlier.
    pub updates: Vec<Update>,
    pub pressed: Pressed,
    /// The speaker's facts, for `play --json`.
    pub facts: Value,
    /// It is a refusal, so whatever the request wrote is rolled back.
    pub refused: bool,
    /// The press that shows it again for another page, if the request itself would not.
    pub shown_by: Option<Press>,
    /// The game that its controls act in.
    pub game: GameId,
    /// The log's line, where no card's line says what was done.
    pub logged: Option<String>,
    /// It rises with each reply, which tells a front end which of two updates is the later.
    pub sequence: u64,
}

/// What becomes of the message whose control was pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pressed {
    #[default]
    Stays,
    LosesControls,
    /// The first card takes its place.
    IsReplaced,
    /// If it is public, it is one of the messages that the first update changes. If it is private,
    /// or there is no update, it loses its controls. So does an old copy of a live card.
    /// The reply's cards follow as new messages.
    IsUpdated,
}

/// The name of a game's public messages that a later reply may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Standing {
    /// Those that show an entry, or the episode that it began.
    Entry(u32),
    /// The card of the fight.
    Fight,
}

/// Every message of one name becomes this card, as far as the front end can still reach it. They
/// keep their name only if the card has it too. Those that the same reply posts are left alone.
#[derive(Debug)]
pub struct Update {
    pub of: Standing,
    pub card: Card,
    /// The table relies on this card, so the newest message of its name is kept true and the older
    /// ones lose their controls. If the newest cannot be reached, the card is posted afresh with no
    /// pings, unless it has no name and so is the last.
    pub live: bool,
}

impl Update {
    /// It is live if its card is.
    pub fn new(of: Standing, card: Card) -> Self {
        Self { of, live: card.live, card }
    }

    /// Strikes out the messages of an entry that no longer stands.
    pub fn strike(entry: u32, line: &str, why: &str) -> Self {
        Self::new(Standing::Entry(entry), Card::public(format!("{} ({why})", struck(line))))
    }
}

impl Reply {
    pub fn facts(mut self, facts: Value) -> Self {
        self.facts = facts;
        self
    }

    pub fn and(mut self, cards: impl IntoIterator<Item = Card>) -> Self {
        self.cards.extend(cards);
        self
    }

    pub fn pressed(mut self, pressed: Pressed) -> Self {
        self.pressed = pressed;
        self
    }

    pub fn updating(mut self, updates: impl IntoIterator<Item = Update>) -> Self {
        self.updates.extend(updates);
        self
    }

    /// Shows the speaker alone what was drawn for the table of another channel.
    pub fn keep_from_the_table(&mut self, channel: &str) {
        for card in self.cards.iter_mut().filter(|card| !card.private && !card.is_the_fights()) {
            let unpinged = if card.pings.is_empty() { "" } else { " Nobody was notified." };
            let why = format!(
                "This belongs to {}, so only you see it here.{unpinged}",
                text::channel(channel)
            );
            *card = Card {
                private: true,
                live: false,
                standing: None,
                pings: Vec::new(),
                ..std::mem::take(card)
            }
            .lines([why]);
        }
    }

    /// A refusal with controls that would mend it.
    pub fn refusal(refusal: Refusal, offers: impl IntoIterator<Item = Control>) -> Self {
        let Refusal { cause, remedy } = refusal;
        let card = Card::private(format!("{cause} Nothing changed.\n{remedy}")).controls(offers);
        Self { refused: true, ..card.into() }
    }

    /// Refuses a form that was sent incomplete, with a button that opens `form` again.
    pub fn asking_again(form: Form, submitted: &Options) -> Self {
        let wanted = form.left_blank(submitted).or(form.fields.first());
        let cause = format!(
            "The form still needs an answer to “{}”.",
            wanted.map_or(&form.title, |field| &field.label)
        );
        let reopen = Control::button("Open the form", form.press);
        Self::refusal(Refusal::new(cause, "Open the form again, and fill it in."), [reopen])
    }

    /// Its first line to the speaker and to the table, for the journal.
    pub fn said(&self) -> Said {
        if let Some(line) = &self.logged {
            return Said { to_speaker: line.clone(), to_table: Some(line.clone()) };
        }
        let line = |card: &Card| card.line.clone();
        Said {
            to_speaker: self.cards.first().map(line).unwrap_or_default(),
            to_table: self.cards.iter().find(|card| !card.private).map(line),
        }
    }

    /// All that its controls and its form can do.
    pub fn presses(&self) -> impl Iterator<Item = &Press> {
        let cards = self.cards.iter().chain(self.updates.iter().map(|update| &update.card));
        let controls = cards.flat_map(|card| &card.controls).map(Control::press);
        controls.chain(self.form.iter().map(|form| &form.press))
    }
}

impl From<Card> for Reply {
    fn from(card: Card) -> Self {
        Self::default().and([card])
    }
}

impl From<Form> for Reply {
    fn from(form: Form) -> Self {
        Self { form: Some(form), ..Self::default() }
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        Self::refusal(refusal, [])
    }
}
