//! What a heading says of the lines under it.

use super::tokens::tokens;
use crate::{keyword::Keyword, rules::marvel::Energy};

/// A heading with words of several kinds is the last of them: "Personal History" is mundane.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    /// No heading applies.
    #[default]
    Open,
    /// Only those tagged with an energy are surely spells. An unknown heading starts this too.
    Powers,
    Spells(Option<Energy>),
    Contacts,
    /// Talents, equipment, history and the like.
    Mundane,
    /// No spells, though a spell may follow them with no heading between.
    Stunts,
}

const FILLER: &str = "known and of the list energy energies other special primary secondary s";
const SPELLS: &str = "spell spells magic magical magics mystic sorcery spellbook";
const MUNDANE: &str = "talents talent skills equipment gear items weapons possessions background history \
    notes personality appearance description weakness weaknesses limitations origin biography enemies quote";

pub fn heading(label: &str) -> Option<Section> {
    let among = |words: &str, word: &str| words.split(' ').any(|listed| listed == word);
    let tokens = tokens(label);
    let words =
        tokens.iter().filter(|token| !token.is_number()).map(|token| token.text.to_lowercase());
    let sections = words.filter(|word| !among(FILLER, word)).map(|word| match word.as_str() {
        "entreaties" => Some(Section::Spells(Some(Energy::Entreaty))),
        "power" | "powers" => Some(Section::Powers),
        "stunt" | "stunts" => Some(Section::Stunts),
        "contact" | "contacts" | "allies" | "patrons" => Some(Section::Contacts),
        "abilities" | "attributes" | "statistics" | "stats" => Some(Section::Open),
        word if among(SPELLS, word) => Some(Section::Spells(None)),
        word if among(MUNDANE, word) => Some(Section::Mundane),
        word => Energy::from_word(word).map(|energy| Section::Spells(Some(energy))),
    });
    sections.collect::<Option<Vec<_>>>()?.into_iter().max()
}
