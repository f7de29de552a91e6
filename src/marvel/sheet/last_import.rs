//! A character's file as last imported: the base of a three-way merge with changes made in play.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::{Name, is_default};
use crate::game::rules::CharacterId;
use crate::game::{Document, DocumentKind, Game, Result, Sheet};
use crate::marvel::catalogue;
use crate::marvel::rules::behaviour::Use;
use crate::marvel::rules::character::{MarvelSheet, Power};
use crate::marvel::rules::faserip::Rating;
use crate::marvel::rules::magic::{Energy, Spell};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LastImport {
    /// None if the character was never imported.
    sheet: Option<Box<dyn Sheet>>,
    ranks: BTreeMap<Name, Rating>,
    #[serde(default, skip_serializing_if = "is_default")]
    powers: Vec<Power>,
    /// Only for spells whose energy was known.
    #[serde(default, skip_serializing_if = "is_default")]
    energies: BTreeMap<Name, Energy>,
    #[serde(default, skip_serializing_if = "is_default")]
    beings: BTreeMap<Name, Name>,
    /// Only for spells whose behaviour was read from their line.
    #[serde(default, skip_serializing_if = "is_default")]
    behaviours: BTreeMap<Name, Vec<Use>>,
    /// The name at import, which a rename does not change.
    #[serde(default, skip_serializing_if = "is_default")]
    name: Option<Name>,
}

impl Document for LastImport {
    const KIND: DocumentKind = DocumentKind::LastImport;
}

/// What the file said of equipment, weaknesses and the like.
#[derive(Default, Serialize, Deserialize)]
pub struct SheetNotes(pub Vec<String>);

impl Document for SheetNotes {
    const KIND: DocumentKind = DocumentKind::Notes;
}

impl Game<'_> {
    /// Replaces the stored notes, unless `notes` is empty.
    pub fn keep_notes(&mut self, id: CharacterId, notes: &[String]) -> Result<()> {
        if notes.is_empty() { Ok(()) } else { self.put(id, &SheetNotes(notes.to_vec())) }
    }
}

/// Takes the file's value only if it has changed since the last import.
pub fn merge<T: PartialEq + Clone>(played: &mut T, last: Option<&T>, file: &T) {
    if last != Some(file) {
        played.clone_from(file);
    }
}

fn by_name<T>(spells: &[Spell], part: impl Fn(&Spell) -> Option<T>) -> BTreeMap<Name, T> {
    spells.iter().filter_map(|spell| Some((spell.name.clone(), part(spell)?))).collect()
}

fn named<'a, T>(map: &'a BTreeMap<Name, T>, name: &Name) -> Option<&'a T> {
    map.get(name).or_else(|| map.iter().find(|(own, _)| own.is(name)).map(|(_, it)| it))
}

impl LastImport {
    pub fn of(name: &Name, sheet: &dyn Sheet, spells: &[Spell], powers: &[Power]) -> Self {
        Self {
            sheet: Some(dyn_clone::clone_box(sheet)),
            ranks: by_name(spells, |spell| Some(spell.rank)),
            powers: powers.iter().map(|power| Power { note: None, ..power.clone() }).collect(),
            energies: by_name(spells, Spell::known_energy),
            beings: by_name(spells, |spell| spell.being.clone()),
            behaviours: by_name(spells, |spell| {
                (spell.like.is_some() || spell.uses.is_some()).then(|| spell.uses())
            }),
            name: Some(name.clone()),
        }
    }

    pub fn was_imported_as(&self, name: &Name) -> bool {
        self.name.as_ref().is_some_and(|own| own.is(name))
    }

    pub fn spell_rank(&self, name: &Name) -> Option<Rating> {
        named(&self.ranks, name).copied()
    }

    pub fn power(&self, name: &Name) -> Option<&Power> {
        self.powers.iter().find(|power| power.name.is(name))
    }

    pub fn power_rank(&self, name: &Name) -> Option<Rating> {
        self.power(name)?.rank
    }

    pub fn powers(&self) -> &[Power] {
        &self.powers
    }

    /// Merges the file's power into `played`. `last` is the same power at the last import.
    pub fn update_power(&self, played: &mut Power, last: Option<&Power>, file: &Power) {
        let rank = last.map(|last| last.rank).or_else(|| self.spell_rank(&file.name).map(Some));
        merge(&mut played.rank, rank.as_ref(), &file.rank);
        let behaviour = |it: &Power| (it.kind, it.helps, it.like.clone(), it.uses.clone());
        let is_the_players = last.map_or(
            played.like.is_some()
                || played.uses.is_some()
                || played.entry().is_none() && !played.uses().is_empty(),
            |last| behaviour(last) != behaviour(played),
        );
        if !is_the_players {
            (played.kind, played.helps, played.like, played.uses) = behaviour(file);
        }
        merge(
            &mut played.against_energy,
            last.map(|last| &last.against_energy).or(Some(&None)),
            &file.against_energy,
        );
        played.note = played.note.take().or(file.note.clone());
    }

    /// Merges the file's spell into `played`. Fields that a stat block lacks, such as tomes, stay.
    pub fn updated_spell(&self, mut played: Spell, file: &Spell) -> Spell {
        let name = &file.name;
        let rank = self.spell_rank(name).or_else(|| self.power_rank(name));
        merge(&mut played.rank, rank.as_ref(), &file.rank);
        if let Some(energy) = file.known_energy()
            && named(&self.energies, name) != Some(&energy)
            && played.known_energy() != Some(energy)
        {
            played = catalogue::with_energy(played, energy);
        }
        if let Some(being) = file.being.as_ref().filter(|_| played.energy.names_a_being())
            && named(&self.beings, name) != Some(being)
            && !played.being.as_ref().is_some_and(|own| own.is(being))
        {
            (played.being, played.automatic) = (Some(being.clone()), false);
        }
        let is_the_last_files = named(&self.behaviours, name) == Some(&played.uses());
        if (played.is_idle() || is_the_last_files) && !file.is_idle() {
            played = match file.entry().filter(|_| file.like.is_some() && file.uses.is_none()) {
                Some(entry) => catalogue::modelled_on(played, entry),
                None => played.with_behaviour(file.like.clone(), file.uses.clone()),
            };
        }
        played.note = played.note.or(file.note.clone());
        played
    }

    /// School and alignment are merged only if the file states them.
    pub fn update_marvel(
        &self,
        played: &mut MarvelSheet,
        file: &MarvelSheet,
        states_alignment: bool,
    ) {
        let last = self.sheet::<MarvelSheet>();
        for (index, ability) in played.abilities.iter_mut().enumerate() {
            merge(ability, last.map(|last| &last.abilities[index]), &file.abilities[index]);
        }
        merge(&mut played.karma, last.map(|last| &last.karma), &file.karma);
        merge(&mut played.health_max, last.map(|last| &last.health_max), &file.health_max);
        played.set_health_max(played.health_max);
        if !file.stunts.is_empty() {
            merge(&mut played.stunts, last.map(|last| &last.stunts), &file.stunts);
        }
        if file.resources.is_some() {
            merge(&mut played.resources, last.map(|last| &last.resources), &file.resources);
        }
        if file.popularity.is_some() {
            merge(&mut played.popularity, last.map(|last| &last.popularity), &file.popularity);
        }
        if states_alignment {
            merge(&mut played.school, last.map(|last| &last.school), &file.school);
            merge(&mut played.alignment, last.map(|last| &last.alignment), &file.alignment);
        }
    }

    pub fn sheet<S: Sheet>(&self) -> Option<&S> {
        self.sheet.as_ref()?.get()
    }
}
