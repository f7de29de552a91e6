//! Buttons, menus and forms.

use super::Press;
use super::Wrapper;
use crate::base::{Options, clean};

#[derive(Clone, Debug)]
pub enum Control {
    Button(Button),
    Menu(Menu),
}

#[derive(Clone, Debug)]
pub struct Button {
    pub label: String,
    pub press: Press,
    pub tone: Tone,
    /// Only a GM can use it.
    pub for_gm: bool,
    /// It acts on what its panel shows, so it is refused once that has changed.
    pub submits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    NextStep,
    Irreversible,
}

#[derive(Clone, Debug)]
pub struct Menu {
    pub prompt: String,
    /// What its items are, for the button that turns its page: "More spells".
    pub plural: &'static str,
    pub items: Vec<MenuItem>,
    /// How many can be ticked. None is a menu of just one choice.
    pub most: Option<usize>,
    pub press: Press,
    /// Only a GM can use it.
    pub for_gm: bool,
}

#[derive(Clone, Debug)]
pub struct MenuItem {
    /// What the press is given.
    pub value: String,
    pub label: String,
    /// Smaller words under the label, or none.
    pub about: String,
    pub chosen: bool,
}

#[derive(Clone, Debug)]
pub struct Form {
    pub title: String,
    pub fields: Vec<Field>,
    pub press: Press,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// The name that the press is given it under.
    pub name: String,
    pub label: String,
    pub value: String,
    pub paragraph: bool,
    pub required: bool,
}

impl Control {
    pub fn button(label: impl ToString, press: impl Into<Press>) -> Self {
        Self::Button(Button {
            label: label.to_string(),
            press: press.into(),
            tone: Tone::Plain,
            for_gm: false,
            submits: false,
        })
    }

    /// A control of a private panel, whose reply takes the panel's place.
    pub fn in_place(self) -> Self {
        self.wrapped(Press::in_place)
    }

    /// The blue button.
    pub fn next_step(self) -> Self {
        self.with(|button| button.tone = Tone::NextStep)
    }

    /// A red button.
    pub fn irreversible(self) -> Self {
        self.with(|button| button.tone = Tone::Irreversible)
    }

    /// A panel's button that acts on what the panel shows.
    pub fn submitting(self) -> Self {
        self.with(|button| button.submits = true)
    }

    /// A control that only a GM can use.
    pub fn for_gm(mut self) -> Self {
        let (Self::Button(Button { for_gm, .. }) | Self::Menu(Menu { for_gm, .. })) = &mut self;
        *for_gm = true;
        self
    }

    fn with(mut self, change: fn(&mut Button)) -> Self {
        if let Self::Button(button) = &mut self {
            change(button);
        }
        self
    }

    pub fn is_for_gm(&self) -> bool {
        let (Self::Button(Button { for_gm, .. }) | Self::Menu(Menu { for_gm, .. })) = self;
        *for_gm
    }

    /// Replaces the control's press with a press that holds it.
    pub fn wrapped(mut self, wrap: impl FnOnce(Press) -> Press) -> Self {
        let (Self::Button(Button { press, .. }) | Self::Menu(Menu { press, .. })) = &mut self;
        *press = wrap(press.clone());
        self
    }

    pub fn press(&self) -> &Press {
        match self {
            Self::Button(Button { press, .. }) | Self::Menu(Menu { press, .. }) => press,
        }
    }

    pub fn labels(&self) -> Vec<&str> {
        match self {
            Self::Button(Button { label, .. }) => vec![label],
            Self::Menu(menu) => menu.items.iter().map(|item| item.label.as_str()).collect(),
        }
    }
}

impl Menu {
    /// Discord's limit on a menu, and on a list of suggestions.
    pub const PAGE: usize = 25;

    pub fn new<I: Into<MenuItem>>(
        prompt: impl Into<String>,
        plural: &'static str,
        items: impl IntoIterator<Item = I>,
        press: impl Into<Press>,
    ) -> Self {
        let items = items.into_iter().map(Into::into).collect();
        Self {
            prompt: prompt.into(),
            plural,
            items,
            most: None,
            press: press.into(),
            for_gm: false,
        }
    }

    /// With no items there is no menu.
    pub fn control(self) -> Option<Control> {
        (!self.items.is_empty()).then_some(Control::Menu(self))
    }
}

impl MenuItem {
    pub fn new(value: impl ToString, label: impl ToString) -> Self {
        Self {
            value: value.to_string(),
            label: label.to_string(),
            about: String::new(),
            chosen: false,
        }
    }

    pub fn about(self, about: impl ToString) -> Self {
        Self { about: about.to_string(), ..self }
    }

    pub fn chosen_if(self, chosen: bool) -> Self {
        Self { chosen, ..self }
    }
}

/// An item whose label is its value.
impl<T: std::fmt::Display> From<T> for MenuItem {
    fn from(item: T) -> Self {
        Self::new(&item, &item)
    }
}

impl Form {
    /// A button that opens the form again, with what was typed.
    pub fn reopening(self, typed: &Options) -> Control {
        Control::button("Open the form", Wrapper::Refill(typed.clone(), self.press)).next_step()
    }

    /// Discord's limit.
    pub const FIELDS: usize = 5;

    /// The first required field that was sent with nothing but spaces.
    pub fn left_blank(&self, submitted: &Options) -> Option<&Field> {
        let is_blank = |text: &String| clean(text).is_empty();
        self.fields
            .iter()
            .find(|field| field.required && submitted.get(&field.name).is_some_and(is_blank))
    }
}

impl Field {
    pub fn line(name: impl AsRef<str>, label: impl Into<String>, value: impl ToString) -> Self {
        let name = name.as_ref().to_owned();
        Self {
            name,
            label: label.into(),
            value: value.to_string(),
            paragraph: false,
            required: true,
        }
    }

    pub fn paragraph(self) -> Self {
        Self { paragraph: true, ..self }
    }

    pub fn optional(self) -> Self {
        Self { required: false, ..self }
    }
}
