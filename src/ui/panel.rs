//! A private message whose menus edit a value, and whose buttons act on that value.
//!
//! Every control carries the whole value, so a panel stores nothing and outlives restarts.

use serde::{Deserialize, Serialize};

use super::{Button, Card, Control, Menu, MenuItem, Press, Pressed, Reply};
use crate::base::fold;
use crate::game::{Game, Result};
use crate::ui::Wrapper;

/// Implemented by the value that a panel edits.
pub trait Panel: Sized {
    /// Tells the panel's fields apart. Posted menus hold it, so it is a stored format.
    type Key: Copy + PartialEq;
    const MENUS_BEFORE_BUTTONS: bool = true;

    /// The press that carries this value, for the menu of `field` or to draw the panel again.
    fn press(&self, field: Option<Self::Key>) -> Press;

    /// Declares each field with the choices that this speaker has now, and applies any choice that
    /// `fields` returns. It runs once to apply a choice and once to draw, so the two cannot differ.
    fn fields(&mut self, game: &mut Game<'_>, fields: &mut Fields<'_, Self::Key>) -> Result<()>;

    /// A reply of one card, with the panel's text and buttons.
    fn card(&self, game: &mut Game<'_>) -> Result<Reply>;

    fn draw(mut self, game: &mut Game<'_>) -> Result<Reply> {
        let mut fields = Fields { pressed: None, chosen: &[], applied: 0, declared: Vec::new() };
        self.fields(game, &mut fields)?;
        let menus =
            fields.declared.into_iter().filter_map(|((key, prompt, plural), most, items)| {
                Menu { most, ..Menu::new(prompt, plural, items, self.press(Some(key))) }.control()
            });
        let mut menus: Vec<_> = menus.collect();
        let mut reply = self.card(game)?;
        let seen = Seen {
            panel: self.press(None),
            digest: digest(&reply.cards[0]),
            entry: game.next_number(),
        };
        let controls = &mut reply.cards[0].controls;
        for control in controls.iter_mut() {
            if let Control::Button(Button { press, submits: true, .. }) = control {
                *press =
                    Wrapper::FromPanel { press: press.clone(), seen: Some(seen.clone()) }.into();
            }
        }
        controls.retain(|control| game.is_gm() || !control.is_for_gm());
        // Discord allows five rows, each a menu or five buttons. A long menu brings a button too.
        let long_menus = menus.iter().filter(|it| it.labels().len() > Menu::PAGE).count();
        if menus.len() > 3 && menus.len() + (controls.len() + long_menus).div_ceil(5) > 5 {
            menus.remove(0);
        }
        controls.truncate((5 - menus.len()) * 5 - long_menus);
        let at = if Self::MENUS_BEFORE_BUTTONS { 0 } else { controls.len() };
        controls.splice(at..at, menus);
        Ok(Reply { shown_by: Some(self.press(None)), ..reply })
    }

    /// Applies those of the `chosen` keys that are still on offer, and replaces the message.
    fn choose(
        mut self,
        game: &mut Game<'_>,
        pressed: Option<Self::Key>,
        chosen: &[String],
    ) -> Result<Reply> {
        let mut fields = Fields { pressed, chosen, applied: 0, declared: Vec::new() };
        self.fields(game, &mut fields)?;
        let mut reply = self.draw(game)?;
        if fields.applied < chosen.len() {
            reply.cards[0].line.insert_str(0, "Something that you chose is no longer on offer. ");
        }
        Ok(reply.pressed(Pressed::IsReplaced))
    }
}

/// A menu's item, and the value that choosing it gives.
pub type Choice<T> = (MenuItem, T);

/// A field's key, its prompt, and what its choices are, as in "More spells".
type Heading<K, Prompt> = (K, Prompt, &'static str);

/// Collects a panel's menus, and answers the one that was pressed. An empty menu is not drawn.
pub struct Fields<'a, K> {
    pressed: Option<K>,
    chosen: &'a [String],
    applied: usize,
    declared: Vec<Declared<K>>,
}

type Declared<K> = (Heading<K, String>, Option<usize>, Vec<MenuItem>);

impl<K: Copy + PartialEq> Fields<'_, K> {
    /// A field that takes up to `most` choices, or else exactly one. If it was pressed, this
    /// returns the chosen values in the menu's order.
    pub fn many<T>(
        &mut self,
        (key, prompt, plural): Heading<K, &str>,
        most: Option<usize>,
        choices: impl IntoIterator<Item = Choice<T>>,
    ) -> Option<Vec<T>> {
        let (items, values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        if self.pressed != Some(key) {
            self.declared.push(((key, prompt.to_owned(), plural), most, items));
            return None;
        }
        // An exact match comes first, because "damage -2" and "damage 2" fold alike.
        let find = |key: &String| {
            let exact = items.iter().position(|item| item.value == *key);
            exact.or_else(|| items.iter().position(|item| fold(&item.value) == fold(key)))
        };
        let ticked: Vec<_> = self.chosen.iter().filter_map(find).take(most.unwrap_or(1)).collect();
        self.applied = ticked.len();
        let values = values.into_iter().enumerate().filter(|(at, _)| ticked.contains(at));
        (most.is_some() || !ticked.is_empty()).then(|| values.map(|(_, value)| value).collect())
    }

    pub fn one<T>(
        &mut self,
        heading: Heading<K, &str>,
        choices: impl IntoIterator<Item = Choice<T>>,
    ) -> Option<T> {
        self.many(heading, None, choices)?.pop()
    }

    /// A field that sets flags. Each has a key and a label.
    pub fn flags(&mut self, heading: Heading<K, &str>, flags: &mut [(&str, &str, &mut bool)]) {
        let items = flags.iter().map(|(key, label, on)| MenuItem::new(key, label).chosen_if(**on));
        if let Some(ticked) = self.many(heading, Some(flags.len()), items.zip(0..)) {
            (0..).zip(flags).for_each(|(at, (.., on))| **on = ticked.contains(&at));
        }
    }
}

/// A panel as its user saw it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seen {
    /// The press that draws the panel again.
    pub panel: Press,
    digest: u64,
    /// The entry that was next when the panel was drawn.
    entry: u32,
}

impl Seen {
    /// Whether `redrawn` says the same, and this is not the second half of a double tap.
    pub fn is_current(&self, game: &Game<'_>, redrawn: &Card) -> Result<bool> {
        const RECENT: u32 = 100;
        const DOUBLE_TAP_SECONDS: u64 = 15;
        let is_just_now = |at: u64| game.now.saturating_sub(at) < DOUBLE_TAP_SECONDS;
        let since = game.next_number().saturating_sub(self.entry).min(RECENT);
        let later = game.entries_before(u32::MAX, since, None)?;
        Ok(digest(redrawn) == self.digest
            && !later.iter().any(|it| {
                it.record.author == game.speaker.member && it.record.at.is_none_or(is_just_now)
            }))
    }
}

fn digest(card: &Card) -> u64 {
    let text = [card.line.clone(), card.body(), card.footer.concat()].concat();
    let digest = ring::digest::digest(&ring::digest::SHA256, text.as_bytes());
    digest.as_ref()[..6].iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
