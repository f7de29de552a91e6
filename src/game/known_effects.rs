//! Listing the effects that an audience may know of, on characters, places and strangers.

use std::collections::BTreeSet;

use super::rules::effect::{Effect, Elsewhere};
use super::rules::{CharacterId, System, Who};
use super::stay::AnyPlace;
use super::{Audience, Character, GAME, Game, Highlight, Listed, Result};
use crate::base::Name;
use crate::game::rules::effect::TICKS_PER_TURN;

/// An effect with its names resolved, and what one audience may see of it.
#[derive(Clone)]
pub struct KnownEffect {
    pub holder: CharacterId,
    pub effect: Effect,
    /// The character, place or stranger that the effect is on.
    pub on: Name,
    pub maker: Option<Name>,
    /// The audience plays the effect's holder, and so may see the time left on an Amber spell.
    pub is_own: bool,
    /// The table knows of both the effect and its target.
    pub is_public: bool,
    /// The game that the holder is of.
    pub system: System,
    /// The audience may see the bearer's figures.
    pub is_open: bool,
    /// In the time of the place where the effect is.
    pub turns_left: Option<u64>,
}

impl KnownEffect {
    /// `Who::Stranger` also matches a place of that name.
    pub fn is_on(&self, who: &Who) -> bool {
        match (self.effect.does.elsewhere(), who) {
            (None, who) => who.id() == Some(self.holder),
            (Some(_), Who::Stranger(name)) => self.on.is(name),
            (Some(_), _) => false,
        }
    }
}

impl Game<'_> {
    /// The listed effects that match `wanted` and that the speaker may know of, oldest first.
    pub fn known_effects(
        &self,
        wanted: impl Fn(CharacterId, &Effect) -> bool,
    ) -> Result<Vec<KnownEffect>> {
        let characters = self.peek_characters()?;
        let viewer = self.viewer()?;
        let wanted = |id, effect| wanted(id, effect) && self.was_made_in_view(&viewer, id, effect);
        let held = characters
            .iter()
            .flat_map(|it| it.sheet.effects().iter().map(move |effect| (it, effect)));
        self.as_known_to(
            &self.audience(),
            held.filter(|(holder, effect)| wanted(holder.id, effect)).collect(),
        )
    }

    /// Filters `(holder, effect)` pairs to those that an audience may know of, oldest first.
    pub fn as_known_to(
        &self,
        audience: &Audience,
        mut held: Vec<(&Character, &Effect)>,
    ) -> Result<Vec<KnownEffect>> {
        held.retain(|(_, effect)| effect.does.is_listed() || effect.does.elsewhere().is_some());
        held.sort_by_key(|(_, effect)| effect.made);
        let mut known = Vec::new();
        for (holder, effect) in held {
            let maker = effect.maker.and_then(|id| self.peek::<Listed>(id, "").ok().flatten());
            let made_it = maker.as_ref().is_some_and(|maker| maker.is_played_by(audience));
            let is_met = self.table_has_met(holder.id, holder.npc)?;
            let is_hidden = match effect.does.elsewhere() {
                Some(Elsewhere::Place(name)) => {
                    self.peek::<AnyPlace>(GAME, &name.key())?.is_some_and(|it| it.hidden)
                }
                _ => false,
            };
            // A spell on a hidden place would reveal where its caster has been, even to players who
            // know the place.
            let is_seen = made_it || (!is_hidden && audience.sees_effect(effect, holder));
            if *audience != Audience::Gm && !(is_met && is_seen) {
                continue;
            }
            let maker = maker.filter(|it| {
                let is_told = made_it || !effect.secret;
                *audience == Audience::Gm
                    || (is_told && matches!(self.table_has_met(it.id, it.npc), Ok(true)))
            });
            known.push(KnownEffect {
                holder: holder.id,
                effect: effect.clone(),
                on: effect.does.elsewhere().map_or(&holder.name, Elsewhere::name).clone(),
                maker: maker.map(|it| it.name),
                is_own: audience.plays(holder),
                is_public: is_met && !is_hidden && !effect.secret,
                is_open: audience.sees_figures_of(&holder.party()),
                turns_left: effect
                    .ticks_left(holder.sheet.effects().now.turn)
                    .map(|ticks| ticks.div_ceil(TICKS_PER_TURN)),
                system: holder.sheet.system(),
            });
        }
        Ok(known)
    }

    /// Ends these effects, and saves their holders.
    pub fn end_effects(&mut self, ended: &[KnownEffect]) -> Result<()> {
        let mut holders = Vec::new();
        for id in ended.iter().map(|it| it.holder).collect::<BTreeSet<_>>() {
            let Some(mut holder) = self.peek_character(id)? else { continue };
            let own: Vec<_> =
                ended.iter().filter(|it| it.holder == id).map(|it| &it.effect).collect();
            holder.sheet.effects_mut().end(|effect| own.contains(&effect));
            if own.iter().all(|effect| effect.does.enchantment().is_some()) {
                self.store_effects(&holder)?;
            } else {
                self.depend_on_whole(id);
                holders.push(holder);
            }
        }
        if ended.iter().any(|it| it.system == System::Amber) {
            self.note.highlight = Some(Highlight::Sorcery);
        }
        self.save_all(&holders).map(drop)
    }
}
