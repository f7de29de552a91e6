//! The casting panel for an Amber spell.

use crate::amber::casting::CastDesign;
use crate::amber::rules::{Design, Family};
use crate::base::prose;
use crate::game::{Game, Result};
use crate::play::commands::panel::{CONDITIONS, extras, named, odds_card, spell_and_targets};
use crate::play::{PanelMenu, PlayPress};
use crate::ui::{Control, Fields, Panel, Press, Reply};

impl Panel for CastDesign {
    type Key = PanelMenu;

    fn press(&self, field: Option<PanelMenu>) -> Press {
        PlayPress::Panel(Box::new(self.clone()), field).into()
    }

    fn fields(&mut self, game: &mut Game<'_>, fields: &mut Fields<'_, PanelMenu>) -> Result<()> {
        if let Some(spell) = spell_and_targets(game, self, fields, |_| String::new())? {
            (self.spell, self.fill) = (spell, Vec::new());
        }
        if has_opening(game, self)? {
            let places = game.known_places(&game.audience())?.into_iter();
            let places = places.map(|it| named(it.name, self.to.as_ref()));
            self.to =
                fields.one((PanelMenu::Place, "Where to", "places"), places).or(self.to.take());
        }
        let flags = &mut [
            ("hang-it", "Hang it", &mut self.hang),
            ("leave-the-pool-alone", "Leave the pool alone", &mut self.spares_pool),
            ("secret", "Secret", &mut self.secret),
        ];
        fields.flags(CONDITIONS, flags);
        Ok(())
    }

    fn card(&self, game: &mut Game<'_>) -> Result<Reply> {
        let needs_place = self.to.is_none() && !self.hang && has_opening(game, self)?;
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
fn has_opening(game: &mut Game<'_>, cast: &CastDesign) -> Result<bool> {
    let design = cast.releases(game)?.or(game.peek::<Design>(cast.by, &cast.spell.key())?);
    Ok(design.is_some_and(|it| it.has(Family::Opening)))
}
