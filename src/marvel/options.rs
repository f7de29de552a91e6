//! The options that several of Marvel's commands share.

use super::fight::muster;
use super::rules::faserip::Rating;
use super::suggestions;
use crate::base::{Keyword, Match, Miss, Name, limits, name};
use crate::game::rules::CharacterId;
use crate::game::rules::effect::Means;
use crate::game::{Game, Result, refuse};
use crate::marvel::feats::view::FeatRefusal;
use crate::marvel::rules::behaviour::Catalogued;
use crate::marvel::uses::view::UseRefusal;
use crate::play::options::characters;
use crate::play::{self, ENDS_OPTION};
use crate::ui::{Args, Opt, Shape, list, name, parsed};

pub const fn rating(name: &'static str, help: &'static str) -> Opt<Rating> {
    Opt::new(name, help, Shape::Suggested(suggestions::ranks), |text| {
        parsed(&name::plain_signs(text))
            .map_err(|why| format!("{why}. Ranks are written like Amazing, Am, 47 or Am (47)"))
    })
}

pub const BEING: Opt<Name> = name("being", "The being that is called on", suggestions::beings);

pub const GROUP: Opt<Name> = name("group", "The group spell", suggestions::groups);

pub const WHO: Opt<String> = list(
    "who",
    "With commas; each player's active character unless set",
    play::suggestions::characters,
);

/// The characters in `who`, or else each player's active Marvel character.
pub fn named_or_players(game: &Game<'_>, args: &Args<'_>) -> Result<Vec<CharacterId>> {
    let ids = characters(game, args, WHO)?.map_or_else(|| muster::players_characters(game), Ok)?;
    match ids.len() {
        1..=limits::FIGHTERS => Ok(ids),
        players => refuse(FeatRefusal::NotAParty { players }),
    }
}

/// The canonical name of the typed being. Warns if a new name may be a typo.
pub fn being(game: &mut Game<'_>, args: &Args<'_>) -> Result<Option<Name>> {
    let Some(named) = args.get(BEING)?.map(|typed| game.name_being(&typed)).transpose()? else {
        return Ok(None);
    };
    game.note.remarks.extend(named.remark());
    Ok(Some(named.name))
}

pub const USE: Opt<Name> = name("use", "Which of its uses, if it has several", suggestions::uses);
pub const ENDS: Opt<Name> = name(
    ENDS_OPTION,
    "The spell to dispel, if not the newest of a foe's",
    suggestions::spells_at_work,
);
pub const AT: Opt<Name> =
    name("at", "The area that it is aimed at, or where it leads", suggestions::areas);
pub const LIKE: Opt<Name> =
    name("like", "Anything in the catalogue, for it to do the same", suggestions::whole_catalogue);
pub const RENAME: Opt<Name> =
    Opt::new("rename", "A new name; what it does stays the same", Shape::Text, parsed);

/// The catalogue entry that `like` names.
pub fn model(args: &Args<'_>, preferred: Means) -> Result<Option<&'static Catalogued>> {
    args.get(LIKE)?.map(|typed| catalogued("like", &typed, preferred)).transpose()
}

/// Finds an entry by its name, an alias or a part of its name. Entries of the `preferred` kind win.
pub fn catalogued(
    option: &'static str,
    typed: &Name,
    preferred: Means,
) -> Result<&'static Catalogued> {
    let among = |kinds: &[Means]| {
        let entries = kinds.iter().flat_map(|&means| Catalogued::all(means));
        Miss::find(
            option,
            typed,
            name::distinct(entries, |it| &it.name),
            |it| &it.name,
            Match::Part,
        )
    };
    let by_part = || among(&[preferred]).or_else(|_| among(Means::ALL));
    Ok(Catalogued::find(typed, preferred)
        .map_or_else(by_part, Ok)
        .map_err(|miss| UseRefusal::NotCatalogued { miss })?)
}
