//! The casting panel for an Amber spell.

use crate::amber::casting::CastDesign;
use crate::amber::casting::dispel::known_spells;
use crate::amber::rules::{Design, Duration, Family};
use crate::base::{distinct, prose};
use crate::game::{Game, Result};
use crate::play::commands::panel::{CONDITIONS, extras, named, odds_card, spell_and_targets};
use crate::play::{PanelMenu, PlayPress};
use crate::ui::{Control, Fields, MenuItem, Panel, Press, Reply};

impl Panel for CastDesign {
    type Key = PanelMenu;

    fn press(&self, field: Option<PanelMenu>) -> Press {
        PlayPress::Panel(Box::new(self.clone()), field).into()
    }

    fn fields(&mut self, game: &mut Game<'_>, fields: &mut Fields<'_, PanelMenu>) -> Result<()> {
        if let Some(spell) = spell_and_targets(game, self, fields, |_| String::new())? {
            (self.spell, self.fill, self.ends, self.sustain) = (spell, Vec::new(), None, false);
        }
        let design = design_of(game, self)?;
        let has = |family| design.as_ref().is_some_and(|it| it.has(family));
        if has(Family::Opening) {
            let places = game.known_places(&game.audience())?.into_iter();
            let places = places.map(|it| named(it.name, self.to.as_ref()));
            self.to =
                fields.one((PanelMenu::Place, "Where to", "places"), places).or(self.to.take());
        } else if has(Family::Dispel) {
            let caster = game.act_for(self.by)?;
            let known = known_spells(game, &self.targets, &game.whereabouts(&caster)?)?
                .into_iter()
                .map(|it| it.effect.name);
            let known = distinct(known, |name| name)
                .into_iter()
                .map(|name| named(name, self.ends.as_ref()))
                .map(|(item, name)| (item, Some(name)));
            let newest = (
                MenuItem::new("=", "The newest that is not yours").chosen_if(self.ends.is_none()),
                None,
            );
            let choices = Vec::from_iter([newest].into_iter().chain(known));
            self.ends = fields
                .one((PanelMenu::Use, "The spell to end", "spells"), choices)
                .unwrap_or(self.ends.take());
        }
        let flags = &mut [
            ("hang-it", "Hang it", &mut self.hang),
            ("leave-the-pool-alone", "Leave the pool alone", &mut self.spares_pool),
            ("secret", "Secret", &mut self.secret),
            ("concentrate", "Concentrate on it", &mut self.sustain),
        ];
        let is_momentary = design.is_some_and(|it| it.duration == Duration::Momentary);
        let offered = flags.len() - usize::from(!is_momentary);
        fields.flags(CONDITIONS, &mut flags[..offered]);
        Ok(())
    }

    fn card(&self, game: &mut Game<'_>) -> Result<Reply> {
        let needs_place = self.to.is_none()
            && !self.hang
            && design_of(game, self)?.is_some_and(|it| it.has(Family::Opening));
        let hint = needs_place
            .then(|| prose("To travel, choose where to. A GM makes places with `/place set`."));
        Ok(odds_card(game, self)?
            .lines(hint)
            .controls([Control::button("Cast", PlayPress::Do(Box::new(self.clone())))
                .next_step()
                .submitting()])
            .controls(extras(self))
            .into())
    }
}

/// Looks at the hung copy if the cast would release one, because the recipe may have changed.
fn design_of(game: &mut Game<'_>, cast: &CastDesign) -> Result<Option<Design>> {
    Ok(cast.releases(game)?.or(game.peek(cast.by, &cast.spell.key())?))
}
