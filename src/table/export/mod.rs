//! A character or a whole game as a file, and back.

mod amber_checks;
mod campaign_checks;
mod checks;
mod faults;
mod field_checks;
mod ground_checks;
mod sheet_file;
mod shorten;
mod whole_game;

use std::collections::HashSet;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::amber::casting::wards::Alarm;
use crate::amber::places::Visit;
use crate::amber::rules::{Design, Place, Sorcerer};
use crate::base::{Name, Portrait, is_default};
use crate::game::rules::effect::{Effect, Effects, Moment};
use crate::game::rules::{CharacterId, Clock};
use crate::game::{
    Active, Audience, Character, Document, GAME, Game, Member, Result, Seen, Settings, Sheet, Stay,
};
use crate::marvel::campaign::{KarmaChange, Noticed, Pool, Watch};
use crate::marvel::feats::Purchase;
use crate::marvel::foes::{Encounter, Extra};
use crate::marvel::magic::{Calls, Memory, Pick};
use crate::marvel::rules::character::{MarvelSheet, Power};
use crate::marvel::rules::fight::{FightRecord, Ground, Part, Round};
use crate::marvel::rules::magic::{Being, Contact, Spell};
use crate::marvel::sheet::{LastImport, SheetNotes, Snapshot};
use sheet_file::{for_a_file, from_a_file, number_by_age};

pub use checks::range_of;
pub use faults::parse;
pub use field_checks::check_fields;
pub use sheet_file::{MarvelFile, SheetFile};
pub use whole_game::{Exported, WholeGame};

/// The version of the files that this release writes.
pub const VERSION: u32 = 1;

/// A character, and all that is theirs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dossier {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub portrait: Option<Portrait>,
    pub sheet: SheetFile,
    pub spells: Vec<Spell>,
    pub crafted: Vec<Design>,
    pub contacts: Vec<Contact>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub powers: Vec<Power>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<String>,
    /// What an Amber character holds. A Marvel character's effects are on its sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

impl Dossier {
    /// Its sheet, with the effects on it.
    pub fn whole_sheet(&self) -> Box<dyn Sheet> {
        match self.sheet.clone() {
            SheetFile::Marvel(file) => Box::new(MarvelSheet::from(file)),
            SheetFile::Amber(sorcerer) => {
                let effects = Effects::new(0, Moment::default(), self.effects.clone());
                Box::new(Sorcerer { effects, ..sorcerer })
            }
        }
    }

    /// None for an Amber character.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let Self { name, spells, powers, contacts, notes, .. } = self.clone();
        let sheet = self.whole_sheet().marvel()?.clone();
        Some(Snapshot { name, sheet, spells, powers, contacts, notes })
    }
}

#[derive(Serialize, Deserialize)]
pub struct CharacterFile {
    format: String,
    version: u32,
    pub character: Dossier,
}

#[derive(Serialize, Deserialize)]
pub struct GameFile {
    format: String,
    version: u32,
    pub name: Name,
    settings: Settings,
    clock: Clock,
    beings: Vec<Being>,
    stances: Vec<Contact>,
    places: Vec<Place>,
    #[serde(default, skip_serializing_if = "is_default")]
    shared: Vec<Design>,
    #[serde(default, skip_serializing_if = "is_default")]
    fight: Option<Round>,
    #[serde(default, skip_serializing_if = "is_default")]
    ground: Option<Ground>,
    #[serde(default, skip_serializing_if = "is_default")]
    encounters: Vec<Encounter>,
    /// Those who have left the fight, for its account.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    departed: Vec<FightRecord>,
    #[serde(default, skip_serializing_if = "is_default")]
    watches: Vec<Watch>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    memories: Vec<Memory>,
    #[serde(default, skip_serializing_if = "is_default")]
    pool: Option<Pool>,
    pub characters: Vec<Seat>,
}

/// A character's part in one game.
#[derive(Serialize, Deserialize)]
pub struct Seat {
    /// The number by which effects name their maker.
    #[serde(default, skip_serializing_if = "is_default")]
    id: Option<CharacterId>,
    #[serde(default, skip_serializing_if = "is_default")]
    part: Option<Part>,
    character: Dossier,
    player: Member,
    npc: bool,
    seen: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    away: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    last_purchase: Option<Purchase>,
    #[serde(default, skip_serializing_if = "is_default")]
    stay: Option<Stay>,
    /// Those that their player has not read.
    #[serde(default, skip_serializing_if = "is_default")]
    alarms: Vec<Alarm>,
    #[serde(default, skip_serializing_if = "is_default")]
    extra: bool,
    active_for: Vec<Member>,
    picks: Vec<Pick>,
    calls: Vec<Calls>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    visited: Vec<Visit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    memories: Vec<Memory>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    noticed_by: Vec<Noticed>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ledger: Vec<KarmaChange>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_import: Option<LastImport>,
}

/// One of the bot's own files.
pub trait Export: DeserializeOwned {
    const FORMAT: &'static str;
    /// The command that writes it.
    const MADE_BY: &'static str;

    /// Holds it to the limits on typed input. A fault is given in words.
    fn check(&self) -> std::result::Result<(), String>;
}

impl CharacterFile {
    pub fn new(character: Dossier) -> Self {
        Self { format: Self::FORMAT.into(), version: VERSION, character }
    }
}

impl GameFile {
    /// A watch or an effect may name a character that is gone, and no newcomer must take its id.
    fn named_ids(&self) -> impl Iterator<Item = CharacterId> {
        let watching = self.watches.iter().flat_map(|watch| [watch.watcher.id(), watch.of]);
        let noticing =
            self.characters.iter().flat_map(|seat| &seat.noticed_by).map(|it| it.watcher.id());
        let sheets: Vec<_> =
            self.characters.iter().map(|seat| seat.character.whole_sheet()).collect();
        let makers: Vec<_> = sheets
            .iter()
            .flat_map(|sheet| sheet.effects().iter())
            .map(|it| it.maker.filter(|&id| id != 0))
            .collect();
        self.characters
            .iter()
            .map(|seat| seat.id)
            .chain(watching)
            .chain(makers)
            .chain(noticing)
            .chain(self.departed.iter().map(|record| Some(record.id)))
            .flatten()
    }

    pub fn ids(&self) -> impl Iterator<Item = CharacterId> {
        self.characters.iter().filter_map(|seat| seat.id)
    }

    pub fn fighters(&self) -> impl Iterator<Item = CharacterId> {
        self.characters.iter().filter_map(|seat| self.fight.and(seat.part).and(seat.id))
    }

    fn place_in_the_fight(&self, part: Part) -> u32 {
        self.characters
            .iter()
            .filter(|seat| seat.part.is_some_and(|other| other.joined < part.joined))
            .count() as u32
    }
}

/// A spell that is being gathered is listed with whatever else waits, and not in its caster's part.
fn with_no_spell_due(part: Part) -> Part {
    Part { due: None, due_in_secret: false, ..part }
}

/// Reads and checks an export. A fault is given in words.
pub fn read_export<F: Export>(text: &str) -> std::result::Result<F, String> {
    #[derive(Deserialize)]
    struct Format {
        format: String,
    }
    #[derive(Deserialize)]
    struct Version {
        version: u32,
    }
    let foreign = format!("it is not a file that {} wrote", F::MADE_BY);
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        let (line, column) = (error.line(), error.column());
        let fault = format!("its JSON breaks off or goes wrong at line {line}, column {column}");
        return Err(if text.starts_with('{') { fault } else { foreign });
    }
    if !serde_json::from_str(text).is_ok_and(|Format { format }| format == F::FORMAT) {
        return Err(format!("{foreign}, in which the field format is “{}”", F::FORMAT));
    }
    let Version { version } = faults::parse(text)?;
    if version != VERSION {
        return Err(format!("it is of version {version}, and this Entreat reads {VERSION}"));
    }
    let file: F = faults::parse(text)?;
    file.check().map(|()| file)
}

impl Game<'_> {
    /// A character by itself, without what ties it to the others of this game.
    pub fn dossier(&self, character: &Character) -> Result<Dossier> {
        let mut character = character.clone();
        character.sheet.part_from_the_game();
        character.sheet.effects_mut().iter_mut().for_each(|effect| effect.channel = None);
        number_by_age(std::slice::from_mut(&mut character), |_| 0);
        self.dossier_in_game(&character)
    }

    fn dossier_in_game(&self, character: &Character) -> Result<Dossier> {
        Ok(Dossier {
            effects: character
                .sheet
                .sorcerer()
                .map(|it| for_a_file(&it.effects))
                .unwrap_or_default(),
            name: character.name.clone(),
            portrait: character.portrait.clone(),
            sheet: SheetFile::of(character)?,
            spells: self.peek_all(character.id)?,
            crafted: self.peek_all(character.id)?,
            contacts: self.peek_all(character.id)?,
            powers: self.peek_all(character.id)?,
            notes: self.peek_all::<SheetNotes>(character.id)?.pop().unwrap_or_default().0,
        })
    }

    /// All of the game but what waits. `renumber` gives an entry's number in the imported game.
    pub fn export(&self, renumber: impl Fn(u32) -> u32) -> Result<GameFile> {
        let places: Vec<Place> = self.peek_all(GAME)?;
        let place_keys: HashSet<_> = places.iter().map(Place::key).collect();
        let actives: Vec<Active> = self.peek_all(GAME)?;
        let mut characters = self.peek_characters()?;
        // What is private stays so after an import.
        let table = self.viewer_for(Audience::Table)?;
        for effect in characters.iter_mut().flat_map(|it| it.sheet.effects_mut().iter_mut()) {
            effect.channel = self.unseen_channel_of(&table, effect);
        }
        number_by_age(&mut characters, renumber);
        let seat = |mut character: Character| {
            let id = character.id;
            // An undo or a repair can leave the name of a place that is gone.
            let mut visited: Vec<Visit> = self.peek_all(id)?;
            visited.retain(|visit| place_keys.contains(&visit.key()));
            if let Some(sorcerer) = character.sheet.get_mut::<Sorcerer>() {
                sorcerer.place.take_if(|place| !place_keys.contains(&place.key()));
            }
            let active = actives.iter().filter(|active| active.character == id);
            Ok(Seat {
                id: Some(id),
                part: self.peek(id, "")?.map(with_no_spell_due),
                character: self.dossier_in_game(&character)?,
                ledger: self.ledger_for_export(&character)?,
                memories: self.peek_all(id)?,
                noticed_by: self.noticers(id)?,
                player: character.player,
                npc: character.npc,
                away: character.away,
                last_purchase: self.peek(id, "")?,
                stay: self.peek::<Stay>(id, "")?.map(|stay| Stay {
                    place: stay.place.filter(|it| place_keys.contains(&it.key())),
                    ..stay
                }),
                alarms: self.new_alarms(id)?,
                seen: self.peek::<Seen>(id, "")?.is_some(),
                extra: self.is_an_extra(id)?,
                active_for: active.map(|active| active.member.clone()).collect(),
                picks: self.peek_all(id)?,
                calls: self.peek_all(id)?,
                visited,
                last_import: self.peek(id, "")?,
            })
        };
        Ok(GameFile {
            format: GameFile::FORMAT.into(),
            version: VERSION,
            name: self.name(),
            settings: self.settings().clone(),
            clock: self.peek_clock()?,
            beings: self.peek_all(GAME)?,
            stances: self.peek_all(GAME)?,
            places,
            shared: self.peek_all(GAME)?,
            fight: self.peek_fight()?,
            ground: self.ground()?,
            encounters: Encounter::all(self)?,
            departed: self.peek_all(GAME)?,
            watches: self.watches()?,
            memories: self.peek_all(GAME)?,
            pool: self.peek::<Pool>(GAME, "")?.map(|pool| Pool {
                members: pool.members(self).iter().map(|it| it.id).collect(),
                ..pool
            }),
            characters: characters.into_iter().map(seat).collect::<Result<_>>()?,
        })
    }

    /// Fills an empty game, with the speaker as its GM. What waits in the game names no entry
    /// after `newest_entry`, and no character after `highest_id`.
    pub fn import(
        &mut self,
        file: &GameFile,
        newest_entry: u32,
        highest_id: CharacterId,
    ) -> Result<()> {
        // The file was checked against the limits, and may hold more of play than a sheet could add.
        self.note.is_quota_exempt = true;
        let gm = Some(self.speaker.member.clone());
        self.save_settings(Settings { gm, gm_role: None, ..file.settings.clone() })?;
        self.put(GAME, &file.clock)?;
        self.put_each(GAME, &file.beings)?;
        self.put_each(GAME, &file.stances)?;
        self.put_each(GAME, &file.places)?;
        self.put_each(GAME, &file.shared)?;
        self.put_each(GAME, &file.watches)?;
        self.put_each(GAME, &file.memories)?;
        self.put_each(GAME, file.pool.as_slice())?;
        self.put_each(GAME, file.fight.map(|fight| Round { began: 0, ..fight }).as_slice())?;
        self.put_each(GAME, file.fight.and(file.ground.clone()).as_slice())?;
        self.put_each(GAME, &file.encounters)?;
        self.put_each(GAME, if file.fight.is_some() { &file.departed } else { &[] })?;
        self.reserve_character_ids(file.named_ids().fold(highest_id, u32::max))?;
        let now = Moment { entry: newest_entry, ..self.moment()? };
        for seat in &file.characters {
            let Dossier { name, portrait, spells, crafted, contacts, powers, notes, .. } =
                seat.character.clone();
            let id = seat.id.map_or_else(|| self.new_character_id(), Ok)?;
            let mut sheet = seat.character.whole_sheet();
            let effects = std::mem::take(sheet.effects_mut());
            let character = self.enrol(id, name, seat.player.clone(), seat.npc, sheet)?;
            self.put(id, &Character { portrait, away: seat.away && !seat.npc, ..character })?;
            self.put_each(id, seat.last_purchase.as_slice())?;
            self.put_each(id, seat.stay.as_slice())?;
            for (place, alarm) in (0..).zip(&seat.alarms) {
                self.put(id, &Alarm { raised: (0, place), ..alarm.clone() })?;
            }
            effects.iter().try_for_each(|effect| self.put(id, &from_a_file(effect, id, now)))?;
            let part = file.fight.and(seat.part).map(|part| Part {
                joined: (0, file.place_in_the_fight(part)),
                ..with_no_spell_due(part)
            });
            self.put_each(id, part.as_slice())?;
            self.put_each(id, &powers)?;
            self.keep_notes(id, &notes)?;
            self.put_each(id, &spells)?;
            self.put_each(id, &crafted)?;
            self.put_each(id, &contacts)?;
            self.put_each(id, &seat.picks)?;
            self.put_each(id, &seat.calls)?;
            self.put_each(id, &seat.visited)?;
            self.put_each(id, &seat.memories)?;
            self.put_each(id, &seat.noticed_by)?;
            for (place, change) in (0..).zip(&seat.ledger) {
                self.put(id, &KarmaChange { entry: 0, place, ..change.clone() })?;
            }
            self.put_each(id, seat.last_import.as_slice())?;
            self.put_each(id, seat.seen.then_some(Seen {}).as_slice())?;
            self.put_each(id, seat.extra.then_some(Extra {}).as_slice())?;
            seat.active_for.iter().try_for_each(|member| self.activate(member, id))?;
        }
        Ok(())
    }
}
