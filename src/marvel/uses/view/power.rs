//! A power's use, and its odds.

use serde_json::{Map, Value, json};

use super::describe;
use crate::base::Name;
use crate::base::text::words::on_targets;
use crate::game::{Audience, Game};
use crate::marvel::fight::view::attack;
use crate::marvel::fight::view::ground::warning;
use crate::marvel::rules::behaviour::Use;
use crate::marvel::rules::faserip::Blow;
use crate::marvel::rules::fight::{Activation, TargetOutcome, Volley};
use crate::marvel::uses::view::result::Report;
use crate::marvel::uses::{PowerRecord, UsePress};
use crate::play::view::buttons;
use crate::play::{Episode, Outcome, View};
use crate::ui::{Card, Control, Reply};

impl PowerRecord {
    pub fn report(&self) -> Report<'_> {
        let Activation { name, by, behaviour, targets, .. } = &self.activation;
        Report {
            name,
            by: *by,
            behaviour,
            effects: &self.effects,
            parties: &self.parties,
            named: targets.len(),
            sustained: false,
            at: self.at.as_ref(),
            is_a_cast: false,
        }
    }

    fn drawn(&self, audience: &Audience, in_full: bool) -> Card {
        let (report, result) = (self.report(), self.effects.full.as_ref());
        let user = self.actor().map_or_else(Name::of_the_deleted, |it| it.name.clone());
        let line = format!(
            "{user} uses {}{}{}{}.{}",
            with_use(&self.activation.name, &self.activation.behaviour),
            on_targets(self.activation.targets.iter().map(|it| &it.name)),
            attack::out_of_turn(self.out_of_turn),
            if report.missed_all() { ", and misses" } else { "" },
            report.story()
        );
        let first = result.and_then(|it| it.targets.first());
        let to_hit = first
            .and_then(|it| it.reading)
            .filter(|_| self.activation.behaviour.hit.is_some())
            .map(|it| it.result);
        let others = || {
            first.and_then(|it| it.dispelling.as_ref().map(|it| it.feat).or(it.avoidance)?.result())
        };
        Card::public(line)
            .colour(to_hit.or_else(others))
            .lines(report.lines(audience, in_full, true))
    }
}

/// "Bands (gag)", or just the name of a thing that has one use.
pub fn with_use(name: &Name, behaviour: &Use) -> String {
    behaviour.label.as_ref().map_or(name.to_string(), |label| format!("{name} ({label})"))
}

impl View for PowerRecord {
    fn card(&self, _: &Episode, audience: &Audience) -> Card {
        self.drawn(audience, false)
    }

    fn details(&self, _: &Episode, audience: &Audience) -> Card {
        self.drawn(audience, true)
    }

    fn facts(&self, audience: &Audience) -> Value {
        let volley = self.effects.full.as_ref().and_then(|it| it.volley.as_ref());
        let is_open = self.actor().is_some_and(|user| audience.sees_figures_of(user));
        let mut facts = json!({"out_of_turn": self.out_of_turn, "roll": volley.and_then(Volley::rolled), "karma_spent": volley.filter(|_| is_open).map(|it| it.karma)});
        self.report().add_facts(&mut facts, audience);
        facts
    }

    fn controls(&self, game: &Game<'_>, episode: &Episode) -> Vec<Control> {
        let Activation { by, name, behaviour, .. } = &self.activation;
        let mut bearers =
            self.effects.results().flat_map(|it| it.with(|it| it == TargetOutcome::Affected));
        let end = bearers
            .any(|it| it.id == Some(*by))
            .then(|| Control::button("End", UsePress::EndPower(*by, name.clone())));
        let report = self.report();
        buttons::usual(
            episode,
            report.controls(game, episode.origin, self.effects.may_ask(behaviour)).chain(end),
        )
    }
}

/// `chances` is None for a use with no roll to hit.
pub fn odds(
    user: &Name,
    activation: &Activation,
    chances: Option<&[(Blow, u32)]>,
    friends: &[Name],
) -> Reply {
    let Activation { behaviour, rank, against_energy, .. } = activation;
    let what = with_use(&activation.name, behaviour);
    let line = match chances {
        Some(chances) => {
            format!("{user} would hit with {what} {}% of the time.", attack::hit_chance(chances))
        }
        None => format!("{user} needs no roll to use {what}."),
    };
    let card = Card::private(line).lines(
        [describe::sentence(behaviour, Some(*rank), *against_energy)]
            .into_iter()
            .chain(describe::terms(behaviour))
            .chain(warning(friends)),
    );
    let each = |chances: &[(Blow, u32)]| {
        Map::from_iter(chances.iter().map(|(blow, chance)| (blow.to_string(), json!(chance))))
    };
    Reply::from(card).facts(json!({"chances": chances.map(each)}))
}
