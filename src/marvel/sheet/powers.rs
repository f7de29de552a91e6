//! A character's powers, weapons and talents.

use crate::base::{Match, Miss, Name};
use crate::game::rules::CharacterId;
use crate::game::rules::effect::Means;
use crate::game::{Character, Document, Game, Result, keyed_by_name, refuse};
use crate::marvel::rules::character::Power;
use crate::marvel::sheet::view::SheetRefusal;

keyed_by_name!(Power.name);

impl Game<'_> {
    /// `option` names the command option to suggest in a refusal.
    pub fn find_power(
        &mut self,
        character: &Character,
        option: &'static str,
        typed: &Name,
        how: Match,
    ) -> Result<Power> {
        match Miss::find(
            option,
            typed,
            self.peek_all(character.id)?,
            |power: &Power| &power.name,
            how,
        ) {
            Ok(power) => {
                self.depend_on::<Power>(character.id, &power.key());
                Ok(power)
            }
            Err(miss) => refuse(SheetRefusal::NoSuchPower { name: character.name.clone(), miss }),
        }
    }

    /// Takes a power off a sheet, with any effect that it has on its own user.
    pub fn take_power(&mut self, id: CharacterId, power: &Power) -> Result<()> {
        self.remove::<Power>(id, &power.key())?;
        let mut owner = self.character(id)?;
        let ended = owner
            .sheet
            .effects_mut()
            .end(|it| it.maker == Some(id) && it.means != Means::Spell && it.name.is(&power.name));
        if ended.is_empty() { Ok(()) } else { self.save(&owner) }
    }

    /// Keeps a renamed power's or spell's stunts, with their tries.
    pub fn rename_stunts(&mut self, id: CharacterId, old: &Name, new: &Name) -> Result<()> {
        let mut owner = self.character(id)?;
        owner
            .marvel()?
            .stunts
            .iter_mut()
            .filter(|it| it.power.is(old))
            .for_each(|it| it.power = new.clone());
        self.save(&owner)
    }

    /// Adds a power, replacing any with the same name.
    pub fn empower(&mut self, id: CharacterId, power: &Power) -> Result<()> {
        self.empower_all(id, std::slice::from_ref(power))
    }

    pub fn empower_all(&mut self, id: CharacterId, powers: &[Power]) -> Result<()> {
        self.put_each(id, powers)?;
        self.check_power_count(id)
    }
}
