//! Holding an imported file to what could have been typed.

use std::collections::HashSet;

use super::{CharacterFile, Dossier, Export, GameFile};
use crate::{
    game::{Document, Sheet},
    limits::{self, CARRIED, FIGURE, LISTED_SPELLS},
    name::{Name, clean},
    rules::{
        amber::{
            Design, LARGEST_POOL, MANA_RANGE, MOST_LYNCHPINS, MOST_MICROSPELLS, Place, Points,
            Sorcerer,
        },
        clock::{Clock, LONGEST_DAY_HOURS},
        marvel::{Energy, Mage, Spell},
    },
};

type Checked = Result<(), String>;

/// Far beyond any campaign, and far below where sums of turns would overflow.
const LATEST_TURN: u64 = 1 << 53;

fn require(holds: bool, owner: &Name, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(format!("{owner} has {fault}")) }
}

fn distinct(keys: impl IntoIterator<Item = String>) -> bool {
    let mut seen = HashSet::new();
    keys.into_iter().all(|key| seen.insert(key))
}

fn keyed_apart<D: Document>(documents: &[D]) -> bool {
    distinct(documents.iter().map(D::key))
}

fn is_clean(text: &str, most: usize) -> bool {
    !text.is_empty() && text.chars().count() <= most && clean(text) == text
}

impl Export for CharacterFile {
    const FORMAT: &'static str = "entreat-character";
    const MADE_BY: &'static str = "/character export";

    fn check(&self) -> Checked {
        dossier(&self.character)
    }
}

impl Export for GameFile {
    const FORMAT: &'static str = "entreat-game";
    const MADE_BY: &'static str = "/game export";

    fn check(&self) -> Checked {
        let game = &self.name;
        let seats = &self.characters;
        require(clock_is_sound(self.clock), game, "a clock out of range")?;
        require(seats.len() <= limits::CHARACTERS, game, "too many characters")?;
        let apart =
            keyed_apart(&self.beings) && keyed_apart(&self.stances) && keyed_apart(&self.places);
        let apart = apart && distinct(seats.iter().map(|seat| seat.character.name.key()));
        require(apart, game, "two characters, beings, stances or places of one name")?;
        let actives = seats.iter().flat_map(|seat| seat.active_for.clone());
        require(distinct(actives), game, "a member with two active characters")?;
        let mut things = self.beings.len() + self.stances.len() + self.places.len();
        for being in &self.beings {
            require(being.spells.len() <= LISTED_SPELLS, &being.name, "too many spells")?;
        }
        self.places.iter().try_for_each(place)?;
        let places: HashSet<_> = self.places.iter().map(Place::key).collect();
        for seat in seats {
            let Dossier { name, sheet, spells, crafted, contacts } = &seat.character;
            dossier(&seat.character)?;
            let mut members = seat.active_for.iter().chain([&seat.player]);
            require(
                members.all(|member| is_clean(member, limits::NAME_CHARS)),
                name,
                "no proper player",
            )?;
            require(
                keyed_apart(&seat.picks) && keyed_apart(&seat.calls),
                name,
                "a pick or a count twice",
            )?;
            if let Sheet::Amber(Sorcerer { place: Some(place), .. }) = sheet {
                require(places.contains(&place.key()), name, "a place that the game lacks")?;
            }
            things +=
                spells.len() + crafted.len() + contacts.len() + seat.picks.len() + seat.calls.len();
        }
        require(
            things <= limits::OTHER_THINGS,
            game,
            "too many spells, contacts, beings and places",
        )
    }
}

fn clock_is_sound(clock: Clock) -> bool {
    (1..=LONGEST_DAY_HOURS).contains(&clock.day_hours)
        && (1..LATEST_TURN).contains(&clock.day)
        && clock.turn < clock.day_turns()
        && clock.elapsed < LATEST_TURN
}

fn place(place: &Place) -> Checked {
    let pool = place
        .pool
        .is_none_or(|pool| place.mana >= 0 && pool.holds <= pool.size && pool.size <= LARGEST_POOL);
    require(MANA_RANGE.contains(&place.mana) && pool, &place.name, "mana or a pool out of range")
}

fn dossier(Dossier { name, sheet, spells, crafted, contacts }: &Dossier) -> Checked {
    require(spells.len() + crafted.len() <= limits::SPELLS, name, "too many spells")?;
    require(contacts.len() <= limits::OTHER_THINGS, name, "too many contacts")?;
    let apart = keyed_apart(spells) && keyed_apart(crafted) && keyed_apart(contacts);
    require(apart, name, "two spells or contacts of one name")?;
    spells.iter().try_for_each(spell)?;
    crafted.iter().try_for_each(design)?;
    match sheet {
        Sheet::Marvel(sheet) => {
            require(crafted.is_empty(), name, "Amber spells").and(mage(name, sheet))
        }
        Sheet::Amber(sheet) => {
            require(spells.is_empty(), name, "Marvel spells").and(sorcerer(name, sheet))
        }
    }
}

fn spell(spell: &Spell) -> Checked {
    let name = &spell.name;
    let room = if spell.energy == Energy::Group { 1..=LISTED_SPELLS } else { 0..=0 };
    require(room.contains(&spell.sub_spells.len()), name, "the wrong number of sub-spells")?;
    require(distinct(spell.sub_spells.iter().map(Name::key)), name, "a sub-spell twice")?;
    require(
        spell.being.is_none() || spell.energy.names_a_being(),
        name,
        "a being that it cannot name",
    )?;
    let note = spell.note.as_ref().is_none_or(|note| is_clean(note, limits::TEXT_CHARS));
    require(note, name, "a note that is too long")
}

fn design(design: &Design) -> Checked {
    let sound = (1..=MOST_MICROSPELLS).contains(&design.microspells.len());
    require(
        sound && design.lynchpins <= MOST_LYNCHPINS,
        &design.name,
        "microspells or lynchpins out of range",
    )
}

fn mage(name: &Name, mage: &Mage) -> Checked {
    let figures = mage.health <= mage.health_max && mage.health_max.max(mage.karma) <= FIGURE;
    require(figures, name, "Health or Karma out of range")?;
    let turns = mage.backlash.iter().all(|backlash| (1..=FIGURE).contains(&backlash.turns));
    require(turns && mage.backlash.is_sorted(), name, "backlash out of range or out of order")?;
    let targets = mage.sustained.iter().all(|spell| spell.targets.len() <= limits::TARGETS);
    let carried = mage.sustained.len() <= CARRIED && mage.backlash.len() <= CARRIED;
    require(targets && carried, name, "too many sustained spells, targets or backlashes")
}

fn sorcerer(name: &Name, sorcerer: &Sorcerer) -> Checked {
    let least = sorcerer.brute.min(sorcerer.finesse).min(sorcerer.expertise);
    require(least >= Points::default(), name, "an attribute below 0")?;
    require(sorcerer.fatigue.max(sorcerer.strain) <= FIGURE, name, "exertion out of range")?;
    require(
        sorcerer.items.len().max(sorcerer.hung.len()) <= CARRIED,
        name,
        "too many items or hung spells",
    )?;
    require(
        distinct(sorcerer.items.iter().map(|item| item.name.key())),
        name,
        "two items of one name",
    )?;
    require(
        sorcerer.items.iter().all(|item| item.is_sound()),
        name,
        "an item that the rules do not price",
    )?;
    sorcerer.hung.iter().try_for_each(design)
}
