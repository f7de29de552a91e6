//! A command's changes to a sheet, stored so that they can be applied once approved.

use serde::{Deserialize, Serialize};

use crate::base::Name;
use crate::game::rules::CharacterId;
use crate::game::rules::effect::Does;
use crate::game::{Document, Game, Result, refuse};
use crate::marvel::campaign::view::CampaignRefusal;
use crate::marvel::rules::character::{Backlash, MarvelSheet, Power};
use crate::marvel::rules::magic::{Contact, Spell};
use crate::marvel::sheet::{LastImport, Snapshot, merge};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SheetChange {
    pub id: CharacterId,
    name: Option<Name>,
    before: MarvelSheet,
    after: MarvelSheet,
    clears_backlash: bool,
    backlash: Vec<Backlash>,
    /// `spells`, `powers` and `contacts` hold only new or changed items.
    spells: Vec<Spell>,
    powers: Vec<Power>,
    contacts: Vec<Contact>,
    /// The spells and powers that this change replaces or takes away.
    old_spells: Vec<Spell>,
    old_powers: Vec<Power>,

    notes: Vec<String>,
    import: Option<LastImport>,
}

fn new_in<T: Clone + PartialEq>(after: &[T], before: &[T]) -> Vec<T> {
    after.iter().filter(|item| !before.contains(item)).cloned().collect()
}

/// Whether any document that a change would overwrite or remove has changed since `replaced` was captured.
fn has_changed_since<D: Document + PartialEq>(new: &[D], replaced: &[D], now: &[D]) -> bool {
    new.iter().chain(replaced).map(D::key).any(|key| {
        replaced.iter().find(|it| it.key() == key) != now.iter().find(|it| it.key() == key)
    })
}

impl SheetChange {
    /// `import` is the file that the change came from, if any.
    pub fn between(
        id: CharacterId,
        before: &Snapshot,
        after: &Snapshot,
        import: Option<LastImport>,
    ) -> Self {
        let (old, new) = (before.sheet.clone(), after.sheet.clone());
        let clears_backlash = !new_in(&old.backlash(), &new.backlash()).is_empty();
        Self {
            id,
            old_spells: new_in(&before.spells, &after.spells),
            old_powers: new_in(&before.powers, &after.powers),
            name: (before.name != after.name).then(|| after.name.clone()),
            backlash: new_in(
                &new.backlash(),
                &if clears_backlash { Vec::new() } else { old.backlash() },
            ),
            clears_backlash,
            before: old,
            after: new,
            spells: new_in(&after.spells, &before.spells),
            powers: new_in(&after.powers, &before.powers),
            contacts: new_in(&after.contacts, &before.contacts),
            notes: if after.notes == before.notes { Vec::new() } else { after.notes.clone() },
            import,
        }
    }

    /// Whether the change raises a figure, adds or alters a spell or power, or is an import.
    pub fn is_a_gain(&self) -> bool {
        let (before, after) = (&self.before, &self.after);
        let spell_gains = |new: &Spell| {
            let covers = |it: &Spell| {
                let lesser = Spell {
                    rank: it.rank,
                    sub_spells: it.sub_spells.clone(),
                    note: it.note.clone(),
                    ..new.clone()
                };
                // The first cast would fill in an unknown energy or being anyway.
                let completes = it.energy_unknown && (it.uses(), it.tome) == (new.uses(), new.tome);
                let being = it.being.clone().or(new.being.clone());
                it.rank >= new.rank
                    && new_in(&new.sub_spells, &it.sub_spells).is_empty()
                    && (completes || lesser == Spell { being, ..it.clone() })
            };
            !self.old_spells.iter().any(|it| it.name.is(&new.name) && covers(it))
        };
        let power_gains = |new: &Power| {
            !self.old_powers.iter().any(|it| {
                it.name.is(&new.name)
                    && it.rank >= new.rank
                    && it.against_energy == new.against_energy
                    && (it.uses(), it.means()) == (new.uses(), new.means())
            })
        };
        self.import.is_some()
            || after.health_max > before.health_max
            || after.karma > before.karma
            || after.resources() > before.resources()
            || after.popularity().abs() > before.popularity().abs()
            || after.popularity() > before.popularity()
            || after.abilities.iter().zip(&before.abilities).any(|(new, old)| new > old)
            || self.spells.iter().any(spell_gains)
            || self.powers.iter().any(power_gains)
    }

    /// Whether play has since changed a value to be overwritten, or spent the Karma to be paid.
    fn is_stale(&self, game: &Game<'_>, now: &MarvelSheet) -> Result<bool> {
        let (before, after) = (&self.before, &self.after);
        let clashes = |index: usize| {
            let was = before.abilities[index];
            after.abilities[index] != was && now.abilities[index] != was
        };
        macro_rules! overwrites {
            ($($field:ident),+) => { $((after.$field != before.$field && now.$field != before.$field))||+ };
        }
        Ok((0..now.abilities.len()).any(clashes)
            || overwrites!(health_max, resources, popularity, stunts)
            || before.karma.saturating_sub(after.karma) > now.karma
            || has_changed_since(&self.spells, &self.old_spells, &game.peek_all(self.id)?)
            || has_changed_since(&self.powers, &self.old_powers, &game.peek_all(self.id)?))
    }

    /// Applies Health and Karma as deltas, and overwrites the other changed fields.
    pub fn apply(&self, game: &mut Game<'_>) -> Result<()> {
        let (id, mut character) = (self.id, game.character(self.id)?);
        if self.is_stale(game, character.marvel()?)? {
            return refuse(CampaignRefusal::SheetHasChanged { name: character.name });
        }
        if let Some(name) = &self.name {
            game.rename(&mut character, name.clone())?;
        }
        let (sheet, before, after) = (character.marvel()?, &self.before, &self.after);
        macro_rules! set_if_changed {
            ($($field:ident),+) => { $(merge(&mut sheet.$field, Some(&before.$field), &after.$field);)+ };
        }
        set_if_changed!(
            health_max, resources, popularity, stunts, school, alignment, astral, bound, gagged
        );
        for (index, ability) in sheet.abilities.iter_mut().enumerate() {
            merge(ability, Some(&before.abilities[index]), &after.abilities[index]);
        }
        sheet.change_health(i64::from(after.health) - i64::from(before.health));
        sheet.change_karma(i64::from(after.karma) - i64::from(before.karma));
        sheet.effects.end(|effect| self.clears_backlash && effect.does == Does::Backlash);
        self.backlash.iter().for_each(|&backlash| sheet.suffer(backlash));
        game.save(&character)?;
        self.old_spells.iter().try_for_each(|old| game.remove::<Spell>(id, &old.key()))?;
        for old in self
            .old_powers
            .iter()
            .filter(|old| self.powers.iter().all(|new| !new.name.is(&old.name)))
        {
            game.take_power(id, old)?;
        }
        self.spells.iter().try_for_each(|spell| game.learn(&character, spell))?;
        self.powers.iter().try_for_each(|power| game.empower(id, power))?;
        self.contacts.iter().try_for_each(|contact| game.adopt_contact(id, contact))?;
        game.keep_notes(id, &self.notes)?;
        self.import.iter().try_for_each(|import| game.put(id, import))
    }
}
