//! The GM's panels. Each puts a command together from menus, and runs it with one button.

use serde::{Deserialize, Serialize};

use super::DoorPress;
use super::forms::Paper;
use crate::amber::places::commands as places;
use crate::amber::rules::Wound;
use crate::base::text::words::{commas, count, signed};
use crate::base::{Invocation, Keyword, Name, Options, distinct, is_default, keywords, limits};
use crate::game::rules::{Edition, Rank, System};
use crate::game::{Audience, Game, Listed, Result, Stop};
use crate::marvel::feats::commands::feat::ABILITY;
use crate::marvel::foes::Encounter;
use crate::marvel::rules::behaviour::Creature;
use crate::marvel::rules::magic::Disposition;
use crate::marvel::{self, catalogue};
use crate::play::view::time as clock;
use crate::table::commands::switches::SWITCHES;
use crate::table::commands::{settings, time};
use crate::ui::{Card, Command, Control, Fields, Menu, MenuItem, Panel, Press, Reply, Shape, Spec};

keywords! {
 Task { Fight = "start-a-fight", Call = "call-a-roll", Award = "award-Karma", Time = "pass-time", Contacts = "contacts", Settings = "settings", Places = "places", Sorcerers = "sorcerers" }
}

keywords! {
 /// A panel's menus, from the top.
 Slot { What = "what", Who = "who", How = "how", Flags = "flags" }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Errand {
    task: Task,
    /// The options of the task's command.
    #[serde(default, skip_serializing_if = "is_default")]
    options: Options,
    /// The characters that it is for, or the foes of a fight, with a name for each copy.
    #[serde(default, skip_serializing_if = "is_default")]
    names: Vec<Name>,
}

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

impl Errand {
    pub fn button(task: Task) -> Control {
        let first: &[(&str, &str)] = match task {
            Task::Call => &[("ability", "intuition")],
            Task::Time => &[("hours", "1")],
            _ => &[],
        };
        let options =
            first.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect();
        Control::button(task.title(), Self { task, options, names: Vec::new() }.press(None))
    }

    /// A menu of settings, of which the chosen one replaces the others. An empty value leaves its option out.
    fn choose_one(
        &mut self,
        fields: &mut Fields<'_, Slot>,
        heading: (Slot, &str, &'static str),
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

    fn choose_flag(&mut self, fields: &mut Fields<'_, Slot>, option: &str, label: &str) {
        let mut is_on = self.options.remove(option).is_some();
        fields.flags((Slot::Flags, "Options", "options"), &mut [(option, label, &mut is_on)]);
        self.options.extend(is_on.then(|| (option.to_owned(), "true".to_owned())));
    }

    fn choose_who(&mut self, game: &Game<'_>, fields: &mut Fields<'_, Slot>) -> Result<()> {
        let known = players_first(game)?.into_iter().map(|it| {
            (MenuItem::new(it.id, &it.name).chosen_if(self.names.contains(&it.name)), it.name)
        });
        if let Some(names) = fields.many(
            (Slot::Who, "Who: the whole party, unless you choose", "characters"),
            Some(Menu::PAGE - 1),
            known,
        ) {
            self.names = names;
        }
        Ok(())
    }

    fn choose_foes(&mut self, game: &Game<'_>, fields: &mut Fields<'_, Slot>) -> Result<()> {
        let saved = Encounter::all(game)?.into_iter().map(|it| {
            (MenuItem::from(&it.name).about(commas(&it.foes)), "encounter", it.name.to_string())
        });
        self.choose_one(fields, (Slot::What, "A saved encounter", "encounters"), saved);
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
                .one((Slot::Who, "Add a foe; choose it again for another", "foes"), foes)
                .filter(|_| self.names.len() < limits::FIGHTERS),
        );
        Ok(())
    }

    fn choose_rules(&mut self, game: &Game<'_>, fields: &mut Fields<'_, Slot>) -> Result<()> {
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
                (Slot::What, "Edition", "editions"),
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
            self.choose_one(fields, (Slot::How, "When a hung spell goes stale", "spans"), days);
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
            (Slot::Flags, "House rules", "rules"),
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

    /// "3 Thug, Vex".
    fn listed_names(&self) -> String {
        commas(distinct(self.names.iter(), |name| *name).into_iter().map(|name| {
            match self.names.iter().filter(|it| *it == name).count() {
                1 => name.to_string(),
                copies => format!("{copies} {name}"),
            }
        }))
    }

    /// The options so far, with the names among them.
    fn all_options(&self) -> Options {
        let option = if self.task == Task::Fight { "foes" } else { "who" };
        self.options
            .clone()
            .into_iter()
            .chain((!self.names.is_empty()).then(|| (option.to_owned(), self.listed_names())))
            .collect()
    }

    fn runs(&self, label: &str, command: &Command) -> Control {
        Control::button(label, Invocation(command.name.to_owned(), self.all_options()))
            .next_step()
            .submitting()
    }

    fn asks(&self, label: &str, paper: Paper) -> Control {
        Control::button(label, DoorPress::Paper(paper, self.all_options())).in_place()
    }

    /// A button that runs `line` for the chosen character, once one is chosen.
    fn for_the_character(&self, label: &str, line: Invocation) -> Option<Control> {
        Some(
            Control::button(label, line.with("character", self.options.get("character")?))
                .submitting(),
        )
    }

    fn has(&self, option: &str) -> bool {
        self.options.contains_key(option)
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
    let title = |word: &str| word[..1].to_uppercase() + &word[1..];
    all.iter().map(|word| (MenuItem::new(word, title(word)), option, (*word).to_owned())).collect()
}

impl Panel for Errand {
    type Key = Slot;

    fn press(&self, field: Option<Slot>) -> Press {
        DoorPress::Errand(Box::new(self.clone()), field).into()
    }

    fn fields(&mut self, game: &mut Game<'_>, fields: &mut Fields<'_, Slot>) -> Result<()> {
        match self.task {
            Task::Fight => self.choose_foes(game, fields)?,
            Task::Call => {
                let Shape::Choice(abilities) = ABILITY.spec.shape else {
                    unreachable!("an ability is a choice")
                };
                self.choose_one(
                    fields,
                    (Slot::What, "Ability", "abilities"),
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
                    (Slot::How, "How hard", "ranks"),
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
                self.choose_one(fields, (Slot::What, "For what", "awards"), awards);
                self.choose_who(game, fields)?;
                self.choose_flag(fields, "split", "Share the amount out");
            }
            Task::Time => {
                self.choose_one(
                    fields,
                    (Slot::What, "How long", "spans"),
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
                self.choose_one(fields, (Slot::What, "Being", "beings"), beings);
                let each = each_character(game)?;
                self.choose_one(
                    fields,
                    (Slot::Who, "Towards", "characters"),
                    [(MenuItem::from("Everyone"), "character", String::new())]
                        .into_iter()
                        .chain(each),
                );
                self.choose_one(
                    fields,
                    (Slot::How, "Disposition", "dispositions"),
                    words("disposition", Disposition::WORDS),
                );
            }
            Task::Places => {
                let places = game
                    .known_places(&Audience::Gm)?
                    .into_iter()
                    .map(|it| (MenuItem::from(&it.name), "name", it.name.to_string()));
                self.choose_one(fields, (Slot::What, "Place", "places"), places);
                self.choose_one(fields, (Slot::Who, "Who", "characters"), each_character(game)?);
            }
            Task::Sorcerers => {
                self.choose_one(fields, (Slot::Who, "Who", "characters"), each_character(game)?);
                self.choose_one(
                    fields,
                    (Slot::How, "Wound", "wounds"),
                    words("wound", Wound::WORDS),
                );
            }
            Task::Settings => self.choose_rules(game, fields)?,
        }
        Ok(())
    }

    fn card(&self, game: &mut Game<'_>) -> Result<Reply> {
        let look_up = |game: &mut Game<'_>, command: &'static Command| {
            Ok::<_, Stop>(command.invoke(game, &command.call(), None)?.cards.remove(0))
        };
        let card = match self.task {
            Task::Fight => {
                let is_ready = self.has("encounter") || !self.names.is_empty();
                let forecast = Invocation(
                    marvel::foes::commands::forecast::FORECAST.name.to_owned(),
                    self.all_options(),
                );
                let foes =
                    (!self.names.is_empty()).then(|| format!("Foes: {}", self.listed_names()));
                Card::private(
                    "Choose the foes. Foes and ground lets you type them, and lay out the areas.",
                )
                .lines(foes)
                .controls(
                    is_ready.then(|| self.runs("Start", &marvel::fight::commands::muster::START)),
                )
                .controls([self.asks("Foes and ground", Paper::Fight)])
                .controls(is_ready.then(|| Control::button("Forecast", forecast)))
            }
            Task::Call => Card::private("Each player rolls with one tap, on one card.").controls([
                self.runs("Call", &marvel::feats::commands::call::CALL),
                self.asks("Call with a label", Paper::Call),
            ]),
            Task::Award => {
                Card::private("Choose one of the book's awards, or give your own amount.")
                    .controls(
                        self.has("for")
                            .then(|| self.runs("Award", &marvel::campaign::commands::karma::AWARD)),
                    )
                    .controls([self.asks("Own amount", Paper::Award)])
            }
            Task::Time => {
                let rest = Options::from_iter(
                    self.options
                        .get_key_value("rest")
                        .map(|(name, value)| (name.clone(), value.clone())),
                );
                Card::private(format!(
                    "It is {}. How much time passes?",
                    clock::reading(game.peek_clock()?)
                ))
                .controls([
                    self.runs("Pass", &time::ADVANCE),
                    Control::button("Rest until tomorrow", time::DAY.call()).submitting(),
                    Control::button("Other span", DoorPress::Paper(Paper::Time, rest)).in_place(),
                ])
            }
            Task::Contacts => {
                let contact = &marvel::magic::commands::contact::CONTACT;
                look_up(game, contact)?
                    .controls(
                        (self.has("being") && self.has("disposition"))
                            .then(|| self.runs("Set", contact)),
                    )
                    .controls([self.asks("Add a note", Paper::Contact)])
            }
            Task::Places => {
                let moves = (self.has("name") && self.has("character"))
                    .then(|| self.runs("Move", &places::GO));
                let holds = [("Confine", false), ("Release", true)].map(|(label, is_free)| {
                    self.for_the_character(label, places::HOLD.call().with("release", is_free))
                });
                let place = Options::from_iter(
                    self.options
                        .get_key_value("name")
                        .map(|(name, value)| (name.clone(), value.clone())),
                );
                look_up(game, &places::LIST)?
                    .controls(moves)
                    .controls(holds.into_iter().flatten())
                    .controls([Control::button(
                        "Set a place",
                        DoorPress::Paper(Paper::Place, place),
                    )
                    .in_place()])
            }
            Task::Sorcerers => {
                let gift = |has_it: bool| {
                    crate::amber::sheet::commands::character::EDIT
                        .call()
                        .with("shadow-sorcery", has_it)
                };
                let gifts = [("Give Shadow Sorcery", true), ("Take Shadow Sorcery", false)]
                    .map(|(label, has_it)| self.for_the_character(label, gift(has_it)));
                Card::private(
                    "Choose a sorcerer, to set their wound or to give them Shadow Sorcery.",
                )
                .controls((self.has("character") && self.has("wound")).then(|| {
                    self.runs("Set the wound", &crate::table::characters::commands::adjust::ADJUST)
                }))
                .controls(gifts.into_iter().flatten())
                .controls([Control::button(
                    "New NPC",
                    Paper::Sorcerer.press([("npc", "true")]),
                )
                .in_place()])
            }
            Task::Settings => look_up(game, &settings::SHOW)?
                .controls((!self.options.is_empty()).then(|| self.runs("Save", &settings::SET))),
        };
        Ok(card.controls([Control::button("Back", DoorPress::Screen).in_place()]).into())
    }
}
