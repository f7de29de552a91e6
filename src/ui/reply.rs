//! The result of one request, as data that Discord and the terminal each render.

use std::fmt;

use serde_json::Value;

use super::{Card, Control, Field, Form, InputRefusal, Pages, Press, paging};
use crate::base::{Options, struck, text};
use crate::game::{Refusal, Said};
use crate::store::GameId;

#[derive(Debug, Default)]
pub struct Reply {
    /// The first card answers the speaker, and each later card is a separate message.
    pub cards: Vec<Card>,
    /// A form is shown in place of any card.
    pub form: Option<Form>,
    /// Changes to public messages that were posted earlier.
    pub updates: Vec<Update>,
    pub pressed: Pressed,
    /// The speaker's facts, for `play --json`.
    pub facts: Value,
    /// The request was refused, so its writes are rolled back.
    pub refused: bool,
    /// The press that redraws this reply for another page, if repeating the request would not.
    pub shown_by: Option<Press>,
    /// The game that the controls act in.
    pub game: GameId,
    /// The log line, if no card's line says what was done.
    pub logged: Option<String>,
    /// Increases with each reply, so that a front end can order updates.
    pub sequence: u64,
    /// If this is set, the front end runs it away from the engine, and sends its reply instead.
    pub later: Option<SlowWork>,
}

/// Work that needs nothing more from the game, such as a forecast. Its reply has no controls.
pub struct SlowWork(Box<dyn FnOnce() -> Reply + Send + Sync>);

impl SlowWork {
    pub fn run(self) -> Reply {
        let mut reply = self.0();
        paging::fit(&mut reply, None, Pages::default());
        reply
    }
}

impl fmt::Debug for SlowWork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SlowWork")
    }
}

/// What happens to the message whose control was pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pressed {
    #[default]
    Stays,
    LosesControls,
    /// The reply's first card replaces the message.
    IsReplaced,
    /// The message is a private panel that has done its job, and shrinks to a word.
    Shrinks,
    /// A public message receives the reply's first update. The message instead loses its controls
    /// if it is private, if it is an old copy of a live card, or if there is no update. The reply's
    /// cards follow as new messages.
    IsUpdated,
}

/// The key of a game's public messages that a later reply may update.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Standing {
    /// The messages that show an entry, or the episode that it began.
    Entry(u32),
    /// The fight's card.
    Fight,
}

/// Replaces every reachable message with the key `of` by this card, except those posted by the same
/// reply. The messages keep their key only if the card has it too.
#[derive(Debug)]
pub struct Update {
    pub of: Standing,
    pub card: Card,
    /// The table relies on this card, so the newest message is updated and older copies lose their
    /// controls. If the newest is unreachable, the card is reposted without pings, unless it has no
    /// key, which marks the final update.
    pub live: bool,
}

impl Update {
    /// The update is live if its card is.
    pub fn new(of: Standing, card: Card) -> Self {
        Self { of, live: card.live, card }
    }

    /// Strikes out the messages of an undone or amended entry.
    pub fn strike(entry: u32, line: &str, why: &str) -> Self {
        Self::new(Standing::Entry(entry), Card::public(format!("{} ({why})", struck(line))))
    }
}

impl Reply {
    pub fn form(title: impl Into<String>, fields: Vec<Field>, press: impl Into<Press>) -> Self {
        let form = Form { title: title.into(), fields, press: press.into() };
        Self { form: Some(form), ..Self::default() }
    }

    pub fn later(work: impl FnOnce() -> Self + Send + Sync + 'static) -> Self {
        Self { later: Some(SlowWork(Box::new(work))), ..Self::default() }
    }

    pub fn facts(mut self, facts: Value) -> Self {
        self.facts = facts;
        self
    }

    pub fn and(mut self, cards: impl IntoIterator<Item = Card>) -> Self {
        self.cards.extend(cards);
        self
    }

    /// Adds controls to the first card.
    pub fn with_controls(mut self, controls: impl IntoIterator<Item = Control>) -> Self {
        self.cards[0].controls.extend(controls);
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

    /// Makes the public cards private, because they belong to another channel.
    pub fn make_private(&mut self, channel: &str) {
        for card in self.cards.iter_mut().filter(|card| !card.private && !card.is_fight_card()) {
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

    /// A refusal, with controls that offer a fix.
    pub fn refusal(why: impl Into<Refusal>, offers: impl IntoIterator<Item = Control>) -> Self {
        let Refusal { cause, remedy, .. } = why.into();
        let card = Card::private(format!("{cause} Nothing changed.\n{remedy}")).controls(offers);
        Self { refused: true, ..card.into() }
    }

    /// Refuses an incomplete form, with a button that reopens it.
    pub fn asking_again(form: Form, submitted: &Options) -> Self {
        let wanted = form.left_blank(submitted).or(form.fields.first());
        let label = wanted.map_or(&form.title, |field| &field.label).clone();
        Self::refusal(InputRefusal::FieldLeftBlank { label }, [form.reopening(submitted)])
    }

    /// The first lines shown to the speaker and to the table, for the journal.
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

    /// Lays out the controls of every card: see [`Card::arrange`].
    pub fn arrange(&mut self, speaker_is_gm: bool) {
        let updated = self.updates.iter_mut().map(|update| &mut update.card);
        self.cards.iter_mut().chain(updated).for_each(|card| card.arrange(speaker_is_gm));
    }

    /// Wraps the presses that carry the request on: those of its form, and of its first card.
    pub fn wrap_presses(&mut self, wrap: impl Fn(Press) -> Press) {
        self.form.iter_mut().for_each(|form| form.press = wrap(form.press.clone()));
        if let Some(card) = self.cards.first_mut() {
            card.controls = card.controls.drain(..).map(|control| control.wrapped(&wrap)).collect();
        }
    }

    /// Every press in the reply's controls and form.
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

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        Self::refusal(refusal, [])
    }
}
