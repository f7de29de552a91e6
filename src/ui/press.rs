//! What each button, menu and form does, as a value that its id holds.
//!
//! Controls stay in Discord for ever, so a case's name and fields are a stored format.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::Seen;
use crate::base::{Invocation, Options, is_default};
use crate::game::Occasion;
use crate::store::GameId;

/// The JSON of one case of a feature's [`presses!`] enum.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Press(Box<RawValue>);

/// Declares an enum of the things that a feature's controls do. Its cases must not share a name
/// with those of another feature.
macro_rules! presses {
    ($(#[$meta:meta])* $name:ident $cases:tt) => {
        $(#[$meta])*
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name $cases

        impl From<$name> for $crate::ui::Press {
            fn from(case: $name) -> Self {
                Self::of(&case)
            }
        }
    };
}
pub(crate) use presses;

presses! {
    /// The presses that show a look-up again.
    Redraw {
        /// Another page of what `of` shows. The other fields are those of [`Pages`].
        Page {
            of: Press,
            #[serde(default, skip_serializing_if = "is_default")]
            text: usize,
            #[serde(default, skip_serializing_if = "is_default")]
            menu: Option<(usize, usize)>,
        },
        /// A command as it would be typed.
        Typed(Invocation),
    }
}

presses! {
 /// The presses that hold another press, and add something to it.
 Wrapper {
  /// A control of a private panel, whose reply takes the panel's place. With `seen`, the press is
  /// refused if the panel would no longer say the same.
  FromPanel { press: Press, #[serde(default, skip_serializing_if = "Option::is_none")] seen: Option<Seen> },
  /// Asks what the character says, and then draws a panel again.
  Say(Press),
    /// Opens a press's form again, with what was typed into it.
  Refill(Options, Press),
  /// Carries what a panel was told on to the action that it ends in.
  On(Occasion, Press),
 }
}

/// The pages that are shown, counted from 0.
#[derive(Clone, Copy, Default)]
pub struct Pages {
    pub text: usize,
    /// A menu's place among the controls, and its page.
    pub menu: Option<(usize, usize)>,
}

/// What was chosen from a menu or typed into a form.
#[derive(Clone, Debug, Default)]
pub struct Filled {
    pub chosen: Vec<String>,
    pub fields: Options,
}

impl Filled {
    pub fn is_empty(&self) -> bool {
        self.chosen.is_empty() && self.fields.is_empty()
    }
}

/// What the id of a control holds.
pub enum Payload<'a> {
    Json(&'a str),
    /// The key of a stored draft, for a press that is too long for an id.
    Digest(&'a str),
}

/// Discord's 100 characters, less a game's id and a position.
const PAYLOAD_BYTES: usize = 84;

impl Press {
    pub fn of(case: &impl Serialize) -> Self {
        Self(to_raw_value(case).expect("a press has only strings for keys"))
    }

    /// None if the press is of another feature, or is of a shape that is no longer known.
    pub fn read<P: DeserializeOwned>(&self) -> Option<P> {
        serde_json::from_str(self.0.get()).ok()
    }

    /// The same press, for a control whose reply takes the place of its private panel.
    pub fn in_place(self) -> Self {
        Wrapper::FromPanel { press: self, seen: None }.into()
    }

    /// The same press, for an action on an occasion.
    pub fn on(self, occasion: &Occasion) -> Self {
        if *occasion == Occasion::default() {
            self
        } else {
            Wrapper::On(occasion.clone(), self).into()
        }
    }

    pub fn page(self, Pages { text, menu }: Pages) -> Self {
        Redraw::Page { of: self, text, menu }.into()
    }

    /// Its JSON and, if that is too long for an id, the digest to store it under.
    pub fn encode(&self) -> (String, Option<String>) {
        let json = self.0.get().to_owned();
        let digest = (json.len() > PAYLOAD_BYTES).then(|| {
            let digest = ring::digest::digest(&ring::digest::SHA256, json.as_bytes());
            digest.as_ref()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
        });
        (json, digest)
    }

    /// The position makes ids differ within a message, as Discord demands.
    pub fn control_id(&self, game: GameId, position: usize) -> String {
        let (json, digest) = self.encode();
        format!("{game}:{position}:{}", digest.unwrap_or(json))
    }
}

pub fn read_control_id(id: &str) -> Option<(GameId, Payload<'_>)> {
    let (game, rest) = id.split_once(':')?;
    let (_position, payload) = rest.split_once(':')?;
    let is_digest = payload.starts_with(|c: char| c.is_ascii_hexdigit());
    Some((
        game.parse().ok()?,
        if is_digest { Payload::Digest(payload) } else { Payload::Json(payload) },
    ))
}

impl From<Invocation> for Press {
    fn from(line: Invocation) -> Self {
        Redraw::Typed(line).into()
    }
}
