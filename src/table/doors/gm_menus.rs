//! The menus of each of the GM's panels.

use super::gm_panel::{GmPanel, Row, Task};
use crate::amber::rules::Wound;
use crate::base::text::words::{commas, count, signed, title};
use crate::base::{Keyword, distinct, limits};
use crate::game::rules::{Edition, Rank, System};
use crate::game::{Audience, Game, Listed, Result};
use crate::marvel::catalogue;
use crate::marvel::feats::commands::feat::ABILITY;
use crate::marvel::foes::Encounter;
use crate::marvel::rules::behaviour::Creature;
use crate::marvel::rules::magic::Disposition;
use crate::table::commands::switches::SWITCHES;
use crate::ui::{Fields, Menu, MenuItem, Shape, Spec};

/// A menu's item, and the option and the value that it sets.
type Setting = (MenuItem, &'static str, String);

const SPANS: [(&str, &str, &str); 7] = [
    ("1 turn", "turns", "1"),
    ("10 minutes", "minutes", "10"),
    ("1 hour", "hours", "1"),
    ("3 hours", "hours", "3"),
    ("8 hours", "hours", "8"),
    ("1 day", "days", "1"),
    ("1 week", "days", "7"),
];

impl GmPanel {
    pub(super) fn menus(
        &mut self,
        game: &mut Game<'_>,
        fields: &mut Fields<'_, Row>,
    ) -> Result<()> {
        match self.task {
            Task::Fight => self.choose_foes(game, fields)?,
            Task::Call => {
                let Shape::Choice(abilities) = ABILITY.spec.shape else {
                    unreachable!("an ability is a choice")
                };
                self.choose_one(
                    fields,
                    (Row::What, "Ability", "abilities"),
                    words("ability", abilities),
                );
                self.choose_who(game, fields)?;
                let colours = [
                    ("The usual difficulty", ""),
                    ("Needs Yellow", "yellow"),
                    ("Needs Red", "red"),
                ]
                .map(|(label, colour)| (MenuItem::from(label), "needs", colour.to_owned()));
                let ranks = Rank::all().skip(1).take(10).map(|rank| {
                    (MenuItem::from(format!("Against {rank}")), "intensity", rank.to_string())
                });
                self.choose_one(
                    fields,
                    (Row::How, "How hard", "ranks"),
                    colours.into_iter().chain(ranks),
                );
                self.choose_flag(fields, "secret", "Roll for them in secret");
            }
            Task::Award => {
                let awards = catalogue::AWARDS.iter().map(|it| {
                    (
                        MenuItem::from(&it.name).about(format!("{} Karma", signed(it.karma))),
                        "for",
                        it.name.to_string(),
                    )
                });
                self.choose_one(fields, (Row::What, "For what", "awards"), awards);
                self.choose_who(game, fields)?;
                self.choose_flag(fields, "split", "Share the amount out");
            }
            Task::Time => {
                self.choose_one(
                    fields,
                    (Row::What, "How long", "spans"),
                    SPANS.map(|(label, option, value)| {
                        (MenuItem::from(label), option, value.to_owned())
                    }),
                );
                self.choose_flag(fields, "rest", "Everyone rests");
            }
            Task::Contacts => {
                let beings = game
                    .being_names()?
                    .into_iter()
                    .map(|it| (MenuItem::from(&it), "being", it.to_string()));
                self.choose_one(fields, (Row::What, "Being", "beings"), beings);
                let each = each_character(game)?;
                self.choose_one(
                    fields,
                    (Row::Who, "Towards", "characters"),
                    [(MenuItem::from("Everyone"), "character", String::new())]
                        .into_iter()
                        .chain(each),
                );
                self.choose_one(
                    fields,
                    (Row::How, "Disposition", "dispositions"),
                    words("disposition", Disposition::WORDS),
                );
            }
            Task::Places => {
                let places = game
                    .known_places(&Audience::Gm)?
                    .into_iter()
                    .map(|it| (MenuItem::from(&it.name), "name", it.name.to_string()));
                self.choose_one(fields, (Row::What, "Place", "places"), places);
                self.choose_one(fields, (Row::Who, "Who", "characters"), each_character(game)?);
            }
            Task::Sorcerers => {
                self.choose_one(fields, (Row::Who, "Who", "characters"), each_character(game)?);
                self.choose_one(
                    fields,
                    (Row::How, "Wound", "wounds"),
                    words("wound", Wound::WORDS),
                );
            }
            Task::Settings => self.choose_rules(game, fields)?,
        }
        Ok(())
    }

    /// A menu of settings, of which the chosen one replaces the others. An empty value leaves its option out.
    fn choose_one(
        &mut self,
        fields: &mut Fields<'_, Row>,
        heading: (Row, &str, &'static str),
        all: impl IntoIterator<Item = Setting>,
    ) {
        let all = Vec::from_iter(all);
        let names = Vec::from_iter(all.iter().map(|(_, name, _)| *name));
        let is_unset = names.iter().all(|name| !self.options.contains_key(*name));
        let choices = all.into_iter().map(|(item, name, value)| {
            (
                item.chosen_if(
                    self.options
                        .get(name)
                        .map_or(is_unset && value.is_empty(), |now| *now == value),
                ),
                (name, value),
            )
        });
        if let Some((name, value)) = fields.one(heading, choices) {
            self.options.retain(|set, _| !names.contains(&set.as_str()));
            self.options.extend((!value.is_empty()).then(|| (name.to_owned(), value)));
        }
    }

    fn choose_flag(&mut self, fields: &mut Fields<'_, Row>, option: &str, label: &str) {
        let mut is_on = self.options.remove(option).is_some();
        fields.flags((Row::Flags, "Options", "options"), &mut [(option, label, &mut is_on)]);
        self.options.extend(is_on.then(|| (option.to_owned(), "true".to_owned())));
    }

    fn choose_who(&mut self, game: &Game<'_>, fields: &mut Fields<'_, Row>) -> Result<()> {
        let known = players_first(game)?.into_iter().map(|it| {
            (MenuItem::new(it.id, &it.name).chosen_if(self.names.contains(&it.name)), it.name)
        });
        if let Some(names) = fields.many(
            (Row::Who, "Who: the whole party, unless you choose", "characters"),
            Some(Menu::PAGE - 1),
            known,
        ) {
            self.names = names;
        }
        Ok(())
    }

    fn choose_foes(&mut self, game: &Game<'_>, fields: &mut Fields<'_, Row>) -> Result<()> {
        let saved = Encounter::all(game)?.into_iter().map(|it| {
            (MenuItem::from(&it.name).about(commas(&it.foes)), "encounter", it.name.to_string())
        });
        self.choose_one(fields, (Row::What, "A saved encounter", "encounters"), saved);
        let npcs = game
            .known_roster()?
            .into_iter()
            .filter(|it| it.npc && !self.names.contains(&it.name))
            .map(|it| (MenuItem::from(&it.name).about("your NPC"), it.name));
        let stock = Creature::all()
            .iter()
            .map(|it| (MenuItem::from(&it.name).about(&it.text), it.name.clone()));
        let foes = distinct(npcs.chain(stock), |(_, name)| name);
        self.names.extend(
            fields
                .one((Row::Who, "Add a foe; choose it again for another", "foes"), foes)
                .filter(|_| self.names.len() < limits::FIGHTERS),
        );
        Ok(())
    }

    fn choose_rules(&mut self, game: &Game<'_>, fields: &mut Fields<'_, Row>) -> Result<()> {
        let (only, now) = (game.only_system()?, game.settings());
        if only != Some(System::Amber) {
            let edition = self
                .options
                .get("edition")
                .and_then(|it| Edition::from_word(it))
                .unwrap_or(now.rules.edition);
            let editions =
                [(Edition::Advanced, "The Advanced Set"), (Edition::Realms, "Realms of Magic")];
            let chosen = fields.one(
                (Row::What, "Edition", "editions"),
                editions.map(|(it, label)| (MenuItem::new(it, label).chosen_if(it == edition), it)),
            );
            self.options.extend(chosen.map(|it| ("edition".to_owned(), it.to_string())));
        }
        if only != Some(System::Marvel) {
            let days = [0, 1, 3, 7, 30].map(|days| {
                (
                    MenuItem::from(if days == 0 {
                        "Never".to_owned()
                    } else {
                        format!("After {}", count(days, "day"))
                    }),
                    "hung-days",
                    days.to_string(),
                )
            });
            self.choose_one(fields, (Row::How, "When a hung spell goes stale", "spans"), days);
        }
        let switches = || SWITCHES.iter().filter(|it| it.applies_to(only));
        let items = switches().map(|it| {
            let Spec { name, help, .. } = it.option.spec;
            (
                MenuItem::from(name).about(help).chosen_if(
                    self.options.get(name).map_or(it.is_on(now), |value| value == "true"),
                ),
                name,
            )
        });
        if let Some(ticked) = fields.many(
            (Row::Flags, "House rules", "rules"),
            Some(SWITCHES.len()),
            Vec::from_iter(items),
        ) {
            for switch in switches() {
                let (name, is_on) =
                    (switch.option.spec.name, ticked.contains(&switch.option.spec.name));
                self.options.remove(name);
                self.options.extend(
                    (is_on != switch.is_on(now)).then(|| (name.to_owned(), is_on.to_string())),
                );
            }
        }
        Ok(())
    }
}

fn players_first(game: &Game<'_>) -> Result<Vec<Listed>> {
    let mut known = game.known_roster()?;
    known.sort_by_key(|it| it.npc);
    Ok(known)
}

fn each_character(game: &Game<'_>) -> Result<Vec<Setting>> {
    Ok(players_first(game)?
        .into_iter()
        .map(|it| (MenuItem::new(it.id, &it.name), "character", it.name.to_string()))
        .collect())
}

fn words(option: &'static str, all: &[&str]) -> Vec<Setting> {
    all.iter().map(|word| (MenuItem::new(word, title(word)), option, (*word).to_owned())).collect()
}
