//! The casting panel for a Marvel spell.

use std::collections::BTreeMap;

use crate::base::Name;
use crate::game::{Game, Result};
use crate::marvel::magic::{CastSpell, MagicPress};
use crate::marvel::rules::magic::Consent::{Restrained, Willing};
use crate::marvel::rules::magic::Spell;
use crate::marvel::uses::choice::{USES_MENU, use_choices};
use crate::marvel::uses::view::describe;
use crate::play::commands::panel::{CONDITIONS, extras, odds_card, spell_and_targets};
use crate::play::{PanelMenu, PlayPress};
use crate::ui::{Control, Fields, Panel, Press, Reply};

impl Panel for CastSpell {
    type Key = PanelMenu;

    fn press(&self, field: Option<PanelMenu>) -> Press {
        PlayPress::Panel(Box::new(self.clone()), field).into()
    }

    fn fields(&mut self, game: &mut Game<'_>, fields: &mut Fields<'_, PanelMenu>) -> Result<()> {
        let mut gists = BTreeMap::new();
        for spell in game.peek_all::<Spell>(self.by)? {
            gists.insert(spell.name.clone(), describe::gist(&spell.uses()));
        }
        let about = |name: &Name| gists.get(name).cloned().unwrap_or_default();
        if let Some(spell) = spell_and_targets(game, self, fields, about)? {
            (self.spell, self.sub_spell, self.label, self.ends) = (spell, None, None, None);
        }
        let uses = game.uses_of_spell(self.by, self.sub_spell.as_ref().unwrap_or(&self.spell))?;
        if let Some(label) = fields.one(USES_MENU, use_choices(&uses, self.label.as_ref())) {
            (self.label, self.ends) = (Some(label), None);
        }
        let it = &mut self.conditions;
        let [mut willing, mut restrained] =
            [Willing, Restrained].map(|kind| it.consent == Some(kind));
        let flags = &mut [
            ("ceremony", "Ceremony", &mut it.ceremony),
            ("home-turf", "Home turf", &mut it.home_turf),
            ("willing-target", "Willing target", &mut willing),
            ("restrained-target", "Restrained target", &mut restrained),
            (
                "target-from-another-dimension",
                "Target from another dimension",
                &mut it.other_dimension,
            ),
            ("huge-target", "Huge target", &mut it.huge),
            ("sustain-it", "Sustain it", &mut self.sustain),
            ("secret", "Secret", &mut self.secret),
        ];
        fields.flags(CONDITIONS, flags);
        it.consent = restrained.then_some(Restrained).or(willing.then_some(Willing));
        Ok(())
    }

    fn card(&self, game: &mut Game<'_>) -> Result<Reply> {
        let action = Box::new(self.clone());
        let cast = Control::button("Cast", PlayPress::Do(action.clone())).next_step().submitting();
        let with_karma =
            Control::button("Cast with Karma", PlayPress::WithKarma(action)).submitting();
        let entreat = Control::button("Entreat", MagicPress::Entreat(self.by)).in_place();
        let takes_karma = CastSpell { karma: Some(10), ..self.clone() }.forecast(game).is_ok();
        let card =
            odds_card(game, self)?.controls([cast]).controls(takes_karma.then_some(with_karma));
        Ok(card.controls(extras(self)).controls([entreat]).into())
    }
}
