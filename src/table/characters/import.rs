//! Creating or updating a character from an imported sheet.

use std::collections::{HashMap, HashSet};

use crate::amber::rules::{Design, Sorcerer};
use crate::amber::sheet::reader::AmberSheet;
use crate::base::{Match, Name, clip, commas, distinct, limits, name};
use crate::game::rules::CharacterId;
use crate::game::rules::effect::Means;
use crate::game::{Character, Document, Game, Listed, Result, refuse};
use crate::marvel::catalogue;
use crate::marvel::magic::may_be_automatic;
use crate::marvel::rules::character::Power;
use crate::marvel::rules::magic::{Contact, Spell};
use crate::marvel::sheet::reader::{self, Assumed, ParsedSheet, Several};
use crate::marvel::sheet::{LastImport, merge};
use crate::table::ImportRefusal;
use crate::table::export::{CharacterFile, Dossier, read_export};

pub struct Import {
    pub name: Name,
    pub npc: bool,
    pub reading: ParsedSheet,
    /// The Amber spells of an export.
    pub crafted: Vec<Design>,
}

pub struct Imported {
    pub character: Character,
    /// The character before the import, if it already existed.
    pub before: Option<Dossier>,
    pub after: Dossier,
    /// The character's spells and powers that the file lacks. They are not removed.
    pub kept: Vec<Name>,
    /// How many Amber spells the file held.
    pub crafted: usize,
    /// The parsed file, with notes of anything adjusted for this game.
    pub reading: ParsedSheet,
}

impl Import {
    pub fn perform(mut self, game: &mut Game<'_>) -> Result<Imported> {
        self.drop_unknown_place(game)?;
        let known = self.known(game)?.map(|it| game.act_for(it.id)).transpose()?;
        self.drop_the_gms_gifts(game, known.as_ref());
        game.note.imported = known.as_ref().map(|known| known.id);
        let before = known.as_ref().map(|known| game.dossier(known)).transpose()?;
        let mut character = match known {
            Some(known) => known,
            None => {
                game.create_character(self.name.clone(), self.npc, self.reading.sheet.clone())?
            }
        };
        let last: LastImport = game.get(character.id, "")?.unwrap_or_default();
        if let Some(file) = self.reading.sheet.marvel() {
            last.update_marvel(
                character.marvel()?,
                file,
                file.school.is_some() || self.reading.exported,
            );
        } else if let Some(file) = self.reading.sheet.sorcerer() {
            update_sorcerer(character.sorcerer()?, last.sheet(), file);
        }
        character.portrait = self.reading.portrait.clone().or(character.portrait);
        game.save(&character)?;
        let ParsedSheet { sheet, spells, powers, .. } = &self.reading;
        game.put(character.id, &LastImport::of(&self.name, &**sheet, spells, powers))?;
        if let Some(before) = before.as_ref().filter(|_| !self.reading.exported) {
            self.reconcile_with_play(game, character.id, before, &last)?;
        }
        let mut kept = self.save_spells(game, &mut character, &last)?;
        kept.extend(self.empower(game, character.id, &last)?);
        let reading = self.reading;
        game.keep_notes(character.id, &reading.notes)?;
        for contact in &reading.contacts {
            let listed =
                game.listed_name(&contact.being)?.filter(|listed| !listed.is(&contact.being));
            let being = listed.unwrap_or(contact.being.clone());
            game.adopt_contact(character.id, &Contact { being, ..contact.clone() })?;
        }

        Ok(Imported {
            before,
            after: game.dossier(&character)?,
            character,
            kept,
            reading,
            crafted: self.crafted.len(),
        })
    }

    /// The speaker's character with this name, or one imported under this name and since renamed.
    pub fn known(&mut self, game: &Game<'_>) -> Result<Option<Listed>> {
        let own = |it: &Listed| {
            if it.npc { game.is_gm() } else { !self.npc && it.player == game.speaker.member }
        };
        if let Some(namesake) = game.named(&self.name)?.filter(own) {
            return Ok(Some(namesake));
        }
        // NPC sheets are often templates, so an NPC matches only by the sheet's other names.
        let mut renamed = vec![if self.npc { None } else { game.active()?.filter(|it| !it.npc) }];
        for other in &self.reading.doubts.other_names {
            renamed.push(game.named(other)?);
        }
        for listed in renamed.into_iter().flatten().filter(own) {
            if game
                .peek::<LastImport>(listed.id, "")?
                .is_some_and(|last| last.was_imported_as(&self.name))
            {
                self.reading.doubts.settle_name();
                return Ok(Some(listed));
            }
        }
        Ok(None)
    }

    /// Drops what play has removed, and reconciles items that are a spell on one side and a power
    /// on the other.
    fn reconcile_with_play(
        &mut self,
        game: &mut Game<'_>,
        id: CharacterId,
        played: &Dossier,
        last: &LastImport,
    ) -> Result<()> {
        let ParsedSheet { spells, powers, doubts, .. } = &mut self.reading;
        let mut removed = Vec::new();
        let played_spells = name::index(&played.spells, |it| &it.name);
        let played_powers = name::index(&played.powers, |it| &it.name);
        let file_spells: HashSet<_> = spells.iter().map(Document::key).collect();
        let file_powers: HashSet<_> = powers.iter().map(Document::key).collect();
        let names = spells.iter().map(|it| &it.name).chain(powers.iter().map(|it| &it.name));
        for name in distinct(names.cloned(), |name| name) {
            let key = name.folded();
            let played = (played_spells.get(key).copied(), played_powers.get(key).copied());
            let is_where_the_file_has_it = (played.0.is_some() && file_spells.contains(key))
                || (played.1.is_some() && file_powers.contains(key));
            if is_where_the_file_has_it {
                continue;
            }
            let spell = spells.iter().position(|it| it.name.is(&name));
            let power = powers.iter().position(|it| it.name.is(&name));
            let (as_spell, as_power) = (last.spell_rank(&name), last.power_rank(&name));
            match ((spell, power), played) {
                ((Some(at), _), (None, None)) if as_spell == Some(spells[at].rank) => {
                    removed.push(spells.remove(at).name);
                }
                ((_, Some(at)), (None, None))
                    if last.power(&name).is_some_and(|it| it.rank == powers[at].rank) =>
                {
                    removed.push(powers.remove(at).name);
                }
                // Play changed the item's kind and the file did not, so play wins.
                ((Some(at), None), (None, Some(played))) if as_spell.is_some() => {
                    powers.push(Power { rank: Some(spells.remove(at).rank), ..played.clone() });
                }
                ((None, Some(at)), (Some(played), None)) if as_power.is_some() => {
                    spells.push(Spell {
                        rank: powers.remove(at).rank.unwrap_or(played.rank),
                        ..played.clone()
                    });
                }
                // The file changed the item's kind, so the file wins.
                ((Some(_), None), (None, Some(Power { rank: Some(_), .. })))
                    if as_power.is_some() =>
                {
                    recast(game, id, &name)?;
                    continue;
                }
                ((None, Some(at)), (Some(_), None))
                    if as_spell.is_some() && powers[at].rank.is_some() =>
                {
                    recast(game, id, &name)?;
                    continue;
                }
                _ => continue,
            }
            doubts.settle_kind(&name);
        }
        if !removed.is_empty() {
            doubts.assumed.push(Assumed::Of(
                Several::RemovedInPlay,
                clip(&commas(&removed), limits::TEXT_CHARS),
            ));
        }
        Ok(())
    }

    /// A player's file brings no Shadow Sorcery that the GM has not given, and no journey that needs approval.
    fn drop_the_gms_gifts(&mut self, game: &mut Game<'_>, known: Option<&Character>) {
        let Some(file) = self.reading.sheet.get_mut::<Sorcerer>().filter(|_| !game.is_gm()) else {
            return;
        };
        file.place.take_if(|_| !game.settings().free_travel);
        if known.and_then(|it| it.sheet.sorcerer()).is_some_and(Sorcerer::has_shadow_sorcery) {
            return;
        }
        let mut had_any = file.shadow_sorcery.take() == Some(true);
        for design in self.crafted.iter_mut().chain(&mut file.hung) {
            had_any |= std::mem::take(&mut design.shadow_sorcery);
        }
        game.note.remarks.extend(had_any.then(|| "Only the GM can give Shadow Sorcery, so it was left out. Once you have it, import the file again.".to_owned()));
    }

    fn drop_unknown_place(&mut self, game: &mut Game<'_>) -> Result<()> {
        if let Some(Sorcerer { place, .. }) = self.reading.sheet.get_mut()
            && let Some(name) = place.take()
        {
            *place = game.find_place("", &name, Match::Whole).ok().map(|known| known.name);

            self.reading
                .doubts
                .assumed
                .extend(place.is_none().then_some(Assumed::PlaceLeftBehind(name)));
        }
        Ok(())
    }

    /// Saves the file's powers, and returns the character's powers that the file lacks.
    fn empower(
        &self,
        game: &mut Game<'_>,
        id: CharacterId,
        last: &LastImport,
    ) -> Result<Vec<Name>> {
        let mut known = by_key::<Power>(game.get_all(id)?);
        let last_powers = by_key(last.powers().to_vec());
        let updated = |file: &Power| match known.remove(file.name.folded()) {
            Some(mut played) if !self.reading.exported => {
                last.update_power(&mut played, last_powers.get(file.name.folded()), file);
                played
            }
            _ => file.clone(),
        };
        game.empower_all(id, &Vec::from_iter(self.reading.powers.iter().map(updated)))?;
        Ok(sorted(known.into_values().map(|power| power.name)))
    }

    /// Saves the file's spells, and returns the character's spells that the file lacks.
    fn save_spells(
        &mut self,
        game: &mut Game<'_>,
        character: &mut Character,
        last: &LastImport,
    ) -> Result<Vec<Name>> {
        let (mut known, mut taught) = (by_key::<Spell>(game.get_all(character.id)?), Vec::new());
        for mut spell in self.reading.spells.clone() {
            let old = known.remove(spell.name.folded());
            if let Some(old) = &old
                && last.spell_rank(&spell.name) == Some(spell.rank)
            {
                spell.rank = old.rank;
            }
            let was_automatic =
                old.as_ref().is_some_and(|old| old.automatic && old.being == spell.being);
            if let Some(old) = old.filter(|_| !self.reading.exported) {
                spell = last.updated_spell(old, &spell);
            } else if spell.automatic
                && !was_automatic
                && !(game.is_gm() && may_be_automatic(game, character, &spell)?)
            {
                spell.automatic = false;
                self.reading.doubts.assumed.push(Assumed::NotAutomatic(spell.name.clone()));
            }
            spell.being = match spell.being {
                Some(being) => game.listed_name(&being)?.or(Some(being)),
                None if spell.energy.names_a_being() => game.patron_of(&spell.name)?,
                None => None,
            };
            taught.push(spell);
        }
        game.learn_all(character, &taught)?;
        game.learn_all(character, &self.crafted)?;
        Ok(sorted(known.into_values().map(|spell| spell.name)))
    }
}

fn sorted(names: impl Iterator<Item = Name>) -> Vec<Name> {
    let mut names = names.collect();
    name::sort(&mut names, Name::key);
    names
}

fn by_key<D: Document>(documents: Vec<D>) -> HashMap<String, D> {
    documents.into_iter().map(|document| (document.key(), document)).collect()
}

/// Converts a power to a spell or the reverse. The flag returned is true if it is now a spell.
pub fn recast(game: &mut Game<'_>, id: CharacterId, name: &Name) -> Result<(Character, bool)> {
    let (character, key) = (game.act_for(id)?, name.key());
    match (game.get::<Spell>(id, &key)?, game.get::<Power>(id, &key)?) {
        (Some(Spell { name, rank, note, .. }), None) => {
            game.remove::<Spell>(id, &key)?;
            game.empower(
                id,
                &Power { rank: Some(rank), note, ..Power::listed(name, Means::Power) },
            )?;
            Ok((character, false))
        }
        (None, Some(Power { name, rank: Some(rank), note, .. })) => {
            let spell =
                catalogue::spell_of_any_energy(name.clone(), rank, catalogue::energy_of(&name));
            let being =
                spell.energy.names_a_being().then(|| game.patron_of(&name)).transpose()?.flatten();
            game.remove::<Power>(id, &key)?;
            game.learn(&character, &Spell { note, being, ..spell })?;
            Ok((character, true))
        }
        _ => refuse(ImportRefusal::NoLongerInDoubt { name: name.clone() }),
    }
}

fn update_sorcerer(played: &mut Sorcerer, last: Option<&Sorcerer>, file: &Sorcerer) {
    macro_rules! merge_each {
        ($($field:ident),+) => { $(merge(&mut played.$field, last.map(|last| &last.$field), &file.$field);)+ };
    }
    merge_each!(
        brute,
        finesse,
        expertise,
        karma,
        power_words,
        careful,
        power_type,
        nature,
        endurance,
        items
    );
    played.shadow_sorcery = played.shadow_sorcery.max(file.shadow_sorcery);
    played.recover();
}

/// The characters in a file, and the Amber spells of one that is an export.
pub type Readings = (Vec<ParsedSheet>, Vec<Design>);

/// Reads the bot's own character export, or else any other kind of sheet.
pub fn read_sheet(text: &str) -> std::result::Result<Readings, String> {
    #[derive(serde::Deserialize)]
    struct Export {
        #[serde(rename = "format")]
        _format: serde::de::IgnoredAny,
    }
    let json = reader::unfenced(text);
    if !json.starts_with('{') || serde_json::from_str::<Export>(json).is_err() {
        return Ok((
            if reader::is_of_amber(text) { vec![amber_sheet(text)] } else { reader::read(text)? },
            Vec::new(),
        ));
    }
    let character = read_export::<CharacterFile>(json)?.character;
    let mut sheet = character.whole_sheet();
    sheet.part_from_the_game();
    let Dossier { name, portrait, spells, crafted, contacts, powers, notes, .. } = character;
    Ok((
        vec![ParsedSheet {
            name: Some(name),
            portrait,
            spells,
            contacts,
            powers,
            notes,
            exported: true,
            ..ParsedSheet::of(sheet)
        }],
        crafted,
    ))
}

fn amber_sheet(text: &str) -> ParsedSheet {
    let AmberSheet { name, sorcerer, is_whole, mut notes, is_cut } =
        crate::amber::sheet::reader::read(text);
    if is_cut {
        notes.pop();
        notes.push("The rest of the sheet was too long to keep.".to_owned());
    }
    ParsedSheet { name, notes, is_unfinished: !is_whole, ..ParsedSheet::of(Box::new(sorcerer)) }
}
