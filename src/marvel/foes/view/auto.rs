//! The reply to **Foes act**: a line for each fighter.

use serde_json::{Value, json};

use crate::base::text::words::{count, few};
use crate::game::{Audience, Character, Game};
use crate::marvel::fight::AttackRecord;
use crate::marvel::fight::view::{ground, strike};
use crate::marvel::foes::{AutoRecord, Turn};
use crate::marvel::rules::fight::{Strike, UseResult};
use crate::marvel::uses::Aftereffects;
use crate::play::view::traits::agree;
use crate::play::view::{buttons, pending};
use crate::play::{Episode, Outcome, TablePress, View};
use crate::ui::{Card, Control};

impl AutoRecord {
    fn strikes(&self) -> impl Iterator<Item = &Strike> {
        self.outcomes().flat_map(|outcome| {
            let of_an_attack = outcome
                .get::<AttackRecord>()
                .into_iter()
                .flat_map(|it| it.strikes().map(|(_, strike)| strike));
            of_an_attack.chain(
                Aftereffects::of(outcome)
                    .into_iter()
                    .flat_map(Aftereffects::results)
                    .flat_map(UseResult::strikes),
            )
        })
    }

    fn verdict(&self) -> String {
        let names = Vec::from_iter(self.fighters.iter().map(|turn| &turn.by.name));
        let hits = match self.strikes().filter(|it| it.blow.lands()).count() {
            _ if self.strikes().next().is_none() => String::new(),
            0 => ": no hits".to_owned(),
            hits => format!(": {}", count(hits, "hit")),
        };
        let questions = self.questions();
        let waits = if questions.is_empty() {
            String::new()
        } else {
            format!(" {}", pending::next_step(&questions))
        };
        format!("{} {}{hits}.{waits}", few(&names), agree("act[s|]", names.len() > 1))
    }
}

fn line(turn: &Turn, episode: &Episode, audience: &Audience) -> String {
    let deeds = turn.outcomes.iter().flat_map(|outcome| {
        let of_an_attack = outcome.get::<AttackRecord>().map(|it| it.news.as_slice());
        let news = of_an_attack.or(Aftereffects::of(&**outcome).map(|it| it.news.as_slice()));
        [outcome.card(episode, audience).line]
            .into_iter()
            .chain(ground::lines(news.unwrap_or_default(), audience))
    });
    strike::sentences(ground::lines(&turn.news, audience).chain(deeds)).unwrap_or_else(|| {
        format!("{} finds nobody to hurt within safe reach, and passes.", turn.by.name)
    })
}

impl View for AutoRecord {
    fn card(&self, episode: &Episode, audience: &Audience) -> Card {
        Card::public(self.verdict())
            .lines(self.fighters.iter().map(|turn| line(turn, episode, audience)))
    }

    fn details(&self, episode: &Episode, audience: &Audience) -> Card {
        self.fighters.iter().fold(Card::private(self.verdict()), |card, turn| {
            let working = turn
                .outcomes
                .iter()
                .flat_map(|it| it.card(episode, audience).sections)
                .flat_map(|section| section.lines);
            let line = line(turn, episode, audience);
            let working = Vec::from_iter(working.filter(|it| !line.contains(it.as_str())));
            card.lines([line].into_iter().chain(working))
        })
    }

    fn facts(&self, audience: &Audience) -> Value {
        let strikes = self
            .outcomes()
            .filter_map(|it| it.facts(audience).get("strikes")?.as_array().cloned())
            .flatten();
        json!({"strikes": strikes.collect::<Value>(), "pending": !self.questions().is_empty(), "acted": Vec::from_iter(self.fighters.iter().map(|turn| &turn.by.name))})
    }

    fn controls(&self, game: &Game<'_>, episode: &Episode) -> Vec<Control> {
        let struck = self
            .strikes()
            .filter(|it| it.left_dying())
            .filter_map(|it| game.peek::<Character>(it.target.id?, "").ok()?);
        let hold_on = strike::hold_on_button(
            game,
            self.strikes(),
            &Vec::from_iter(struck.map(|it| it.party())),
        );
        let undo = episode
            .answers
            .is_empty()
            .then(|| Control::button("Undo", TablePress::Undo(episode.origin)).for_gm());
        hold_on.into_iter().chain([buttons::details(episode)]).chain(undo).collect()
    }
}
