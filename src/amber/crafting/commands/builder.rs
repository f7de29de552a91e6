//! The builder: the panel that crafts an Amber spell. It shows one field at a time.

use crate::amber::casting::view::facts;
use crate::amber::crafting::view::{builder, meanings};
use crate::amber::crafting::{Aspect, CraftPress, Sketch};
use crate::amber::rules::{
    Axis, Design, Family, Item, MANA_RANGE, MOST_MICROSPELLS, Microspell, Nature, templates,
};
use crate::base::text::words::count;
use crate::base::{Keyword, commas, signed};
use crate::game::{Game, Result};
use crate::ui::{Choice, Fields, MenuItem, Panel, Press, Reply};

pub struct Builder {
    pub sketch: Sketch,
    /// The field whose menu is shown.
    pub open: Option<Aspect>,
}

impl Panel for Builder {
    type Key = Aspect;
    const MENUS_BEFORE_BUTTONS: bool = false;

    fn press(&self, field: Option<Aspect>) -> Press {
        CraftPress::Build(Box::new(self.sketch.clone()), field.or(self.open)).into()
    }

    fn fields(&mut self, game: &mut Game<'_>, fields: &mut Fields<'_, Aspect>) -> Result<()> {
        let Some(aspect) = self.open else { return Ok(()) };
        let choices = self.choices(game, aspect)?;
        if let Some(next) = fields.one((aspect, &builder::prompt(aspect), "choices"), choices) {
            *self = next;
        }
        Ok(())
    }

    fn card(&self, game: &mut Game<'_>) -> Result<Reply> {
        let mut character = game.act_for(self.sketch.by)?;
        let name = character.name.clone();
        let sorcerer = character.sorcerer()?;
        let card = builder::card(&self.sketch, &name, sorcerer, game.place_of(sorcerer)?.kind);
        Ok(Reply::from(card).facts(facts::craft(&self.sketch.design, sorcerer)))
    }
}

impl Builder {
    /// Each choice holds the builder that it leads to. Its key and label are the word as typed.
    fn choices(&self, game: &mut Game<'_>, aspect: Aspect) -> Result<Vec<Choice<Self>>> {
        let brute = game.act_for(self.sketch.by)?.sorcerer()?.brute;
        let now = &self.sketch.design;
        Ok(match aspect {
            Aspect::Start => self.recipes(game)?,
            Aspect::Add => each(|family| self.family(family)),
            Aspect::Level(family) => family.microspells().map(|piece| self.add(piece)).collect(),
            Aspect::Drop => Microspell::all().filter_map(|piece| self.remove(piece)).collect(),
            Aspect::Range => {
                each(|to| self.edit(to, &meanings::range(to, Some(brute)), |it| it.range = to))
            }
            Aspect::Duration => each(|to| {
                self.edit(to, meanings::duration(to, now.is_supplied()), |it| it.duration = to)
            }),
            Aspect::Area => each(|to| self.edit(to, meanings::area(to), |it| it.area = to)),
            Aspect::Nature => {
                let none = self.edit("none", "it intrudes on nobody", |it| it.nature = None);
                let natures = each(|to: Nature| {
                    let meaning = format!("it can intrude on {}", meanings::nature(to));
                    self.edit(to, &meaning, |it| it.nature = Some(to))
                });
                [none].into_iter().chain(natures).collect()
            }
            Aspect::DesignedFor => each(|to| {
                let meaning = format!("it works in full in {}", meanings::kind(to));
                self.edit(to, &meaning, |it| it.designed_for = to)
            }),
            Aspect::Traits => self.traits(),
            Aspect::Mana => [None]
                .into_iter()
                .chain(MANA_RANGE.rev().map(Some))
                .map(|mana| {
                    self.edit(
                        mana.map_or("its own mana".to_owned(), |mana| format!("mana {mana}")),
                        "the place's mana while the spell lasts",
                        |it| it.mana = mana,
                    )
                })
                .collect(),
            Aspect::Rack => (0..=Item::LARGEST_RACK)
                .map(|slots| {
                    self.edit(
                        count(slots, "slot"),
                        "for hung spells, while the spell lasts",
                        |it| it.rack = slots,
                    )
                })
                .collect(),
        })
    }

    /// A choice that changes the design. It says what it does to the cost, and what it means.
    fn edit(&self, key: impl ToString, about: &str, set: impl Fn(&mut Design)) -> Choice<Self> {
        let (before, mut sketch) = (&self.sketch.design, self.sketch.clone());
        set(&mut sketch.design);
        let change = signed(sketch.design.sum() - before.sum());
        let price = if sketch.design == *before { "As now" } else { &change };
        let item = MenuItem::from(key.to_string()).about(format!("{price} · {about}"));
        (item, Self { sketch, open: None })
    }

    /// Templates come first, so that they are all on the menu's first page.
    fn recipes(&self, game: &Game<'_>) -> Result<Vec<Choice<Self>>> {
        let (mut recipes, templates) = (game.recipes(Some(self.sketch.by))?, templates());
        recipes.sort_by_cached_key(|(design, _)| {
            templates.iter().position(|it| it.name.is(&design.name)).unwrap_or(usize::MAX)
        });
        let choices = recipes.into_iter().map(|(recipe, source)| {
            let about =
                format!("Cost {} · {source}: {}", recipe.cost(), commas(&recipe.microspells));
            let item = MenuItem::from(&recipe.name).about(about);
            (item, Self { sketch: self.sketch.clone().starting_from(recipe, source), open: None })
        });
        Ok(choices.collect())
    }

    /// A family with levels opens the menu of its levels, and any other is added at once.
    fn family(&self, family: Family) -> Choice<Self> {
        if let Some(only) = family.microspells().find(|piece| piece.level().is_none()) {
            return self.add(only);
        }
        let about = format!("+2 and its level · {}", meanings::family(family));
        let next = Self { sketch: self.sketch.clone(), open: Some(Aspect::Level(family)) };
        (MenuItem::from(family).about(about), next)
    }

    fn add(&self, piece: Microspell) -> Choice<Self> {
        self.edit(piece, meanings::level(piece.family, piece.level()), |it| {
            it.microspells.push(piece);
            it.microspells.truncate(MOST_MICROSPELLS);
        })
    }

    fn remove(&self, piece: Microspell) -> Option<Choice<Self>> {
        let last = self.sketch.design.microspells.iter().rposition(|it| *it == piece)?;
        let meaning = meanings::level(piece.family, piece.level());
        Some(self.edit(piece, meaning, |it| _ = it.microspells.remove(last)))
    }

    fn traits(&self) -> Vec<Choice<Self>> {
        let now = &self.sketch.design;
        let turn = |is_on, what: &str| format!("turn {}: {what}", if is_on { "off" } else { "on" });
        let contest = turn(now.contest, "it must overcome the target's Psyche Finesse");
        let supply = turn(now.supply, "a permanent spell has a regular supply of mana");
        let shadow = turn(now.shadow_sorcery, "no kind of place changes it");
        let careful = each(|axis: Axis| {
            let is_on = now.careful == Some(axis);
            let about = turn(is_on, &format!("a place moves its {axis}, and not its potency"));
            self.edit(format!("careful:{axis}"), &about, |it| it.careful = (!is_on).then_some(axis))
        });
        let flags = [
            self.edit("contest", &contest, |it| it.contest = !it.contest),
            self.edit("alarm", &turn(now.alarm, "you learn when damage meets this ward"), |it| {
                it.alarm = !it.alarm
            }),
            self.edit("supply", &supply, |it| it.supply = !it.supply),
            self.edit("shadow-sorcery", &shadow, |it| it.shadow_sorcery = !it.shadow_sorcery),
        ];
        flags.into_iter().chain(careful).collect()
    }
}

fn each<K: Keyword>(choice: impl Fn(K) -> Choice<Builder>) -> Vec<Choice<Builder>> {
    K::ALL.iter().copied().map(choice).collect()
}
