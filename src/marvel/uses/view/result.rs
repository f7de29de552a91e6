//! What a spell or a power did when it took effect.

use serde_json::{Value, json};

use super::describe;
use crate::base::text::words::{change, series};
use crate::base::{Keyword, Name};
use crate::game::rules::CharacterId;
use crate::game::rules::effect::Condition;
use crate::game::{Audience, Game, Party};
use crate::marvel::feats::view::feat::rolled;
use crate::marvel::fight::view::facts::strike_facts;
use crate::marvel::fight::view::state::{self, State};
use crate::marvel::fight::view::strike::{self, Telling};
use crate::marvel::rules::behaviour::{Operation, Spread, Use};
use crate::marvel::rules::faserip::{Ability, Blow};
use crate::marvel::rules::fight::{Aimed, TargetOutcome, TargetResult, UseResult};
use crate::marvel::uses::inquiry::Inquiry;
use crate::marvel::uses::{Aftereffects, UsePress};
use crate::play::PlayPress;
use crate::play::view::{effects, traits};
use crate::ui::Control;

/// What a cast and a power's use have in common.
pub struct Report<'a> {
    pub name: &'a Name,
    pub by: CharacterId,
    pub behaviour: &'a Use,
    pub effects: &'a Aftereffects,
    pub parties: &'a [Party],
    /// How many targets were named.
    pub named: usize,
    pub sustained: bool,
    pub at: Option<&'a Name>,
    /// The roll to hit follows the roll of a cast.
    pub is_a_cast: bool,
}

impl Report<'_> {
    fn telling<'t>(&'t self, audience: &'t Audience, in_full: bool) -> Telling<'t> {
        Telling { audience, parties: self.parties, in_full, after_a_cast: self.is_a_cast }
    }

    pub fn missed_all(&self) -> bool {
        self.effects.full.as_ref().is_some_and(UseResult::missed_all)
    }

    /// The sentences that follow the verdict, each after a space.
    pub fn story(&self) -> String {
        let full =
            self.effects.full.as_ref().filter(|_| !self.missed_all()).map(|it| self.told(it));
        let lessened = self
            .effects
            .lessened
            .as_ref()
            .map(|it| format!(" The GM lessens it to {}.{}", it.rank, self.told(it)));
        full.into_iter().chain(lessened).collect()
    }

    fn told(&self, result: &UseResult) -> String {
        let (strikes, damage) =
            (result.strikes(), result.volley.as_ref().map_or(0, |it| it.swing.damage));
        let landed = Vec::from_iter(strikes.iter().filter(|it| it.blow.lands()));
        let in_vain = if landed.iter().all(|it| it.health.is_some() && it.through == 0) {
            ", but does no harm"
        } else {
            ""
        };
        let blows = match (strikes.len(), landed.len()) {
            (_, 0) if strikes.iter().all(|it| it.blow == Blow::Untouched) => String::new(),
            (_, 0) => " It misses.".to_owned(),
            (1, _) => format!(" It hits for {damage} damage{in_vain}."),
            (all, hits) => {
                format!(" It hits {hits} of {all} targets, for {damage} damage each{in_vain}.")
            }
        };
        let states = result
            .targets
            .iter()
            .filter_map(|own| Some((&own.target.name, self.state(result, own)?)));
        let arrivals = result
            .summoned
            .iter()
            .map(|name| (name, State::new(format!("answer[s|] the call{}", self.time(result)))));
        let zone = result
            .zone
            .as_ref()
            .map(|it| format!(" It fills {}{}.", it.area, describe::duration(result.rounds)))
            .unwrap_or_default();
        format!(
            "{zone}{blows}{}{}",
            state::aftermath(strikes.iter()),
            state::sentences(states.chain(arrivals))
        )
    }

    fn state(&self, result: &UseResult, own: &TargetResult) -> Option<State> {
        let (behaviour, is_struck) = (self.behaviour, self.behaviour.does_damage());
        let dispelling = own.dispelling.as_ref().map(|it| {
            (it.spell.as_ref().map_or("a hidden spell", Name::as_str), it.feat.succeeded())
        });
        Some(match own.outcome {
            TargetOutcome::Missed | TargetOutcome::Untouched if is_struck => return None,
            TargetOutcome::Missed => State::is("missed"),
            TargetOutcome::Untouched => State::untouched(),
            TargetOutcome::NoSheet => return None,
            TargetOutcome::Awaited => State::new("must roll to avoid it"),
            TargetOutcome::Avoided => State::new("avoid[s|] it"),
            TargetOutcome::Healed(before, after) if before == after => State::is("unhurt already"),
            TargetOutcome::Healed(..) => State::is("healed"),
            TargetOutcome::AlreadyHealed => State::is("past its help for today"),
            TargetOutcome::Done | TargetOutcome::InVain
                if let Some((spell, ended)) = dispelling =>
            {
                State::is(if ended { "rid of" } else { "not rid of" }).naming(spell)
            }
            TargetOutcome::InVain if behaviour.has(&Operation::Heal) => State::is("past healing"),
            TargetOutcome::InVain => State::is("no different, for it finds nothing to work on"),
            TargetOutcome::Done if behaviour.has(&Operation::Teleport) => match self.at {
                Some(place) => State::new("vanish[es|] and reappear[s|] at").naming(place),
                None => State::new("vanish[es|] and reappear[s|] elsewhere"),
            },
            TargetOutcome::Done => return None,
            TargetOutcome::Affected => {
                let phrases = Vec::from_iter(
                    behaviour
                        .lasting(result.rank)
                        .iter()
                        .filter_map(|it| traits::phrase(it, false)),
                );
                match phrases.as_slice() {
                    [] if behaviour.summons().is_some() => return None,
                    [] => State::new(if behaviour.harms() {
                        "[is|are] caught by"
                    } else {
                        "[is|are] touched by"
                    })
                    .naming(format!("{}{}", self.name, self.time(result))),
                    _ => State::new(series(phrases, "and") + &self.time(result)),
                }
            }
        })
    }

    /// " for 7 rounds, or until struck".
    fn time(&self, result: &UseResult) -> String {
        let has = |operation| self.behaviour.has(&operation);
        let ways_out = [
            (has(Operation::Give(Condition::Asleep)), "struck"),
            (self.behaviour.retry, "it is shaken off"),
            (has(Operation::Give(Condition::Bound)), "an escape"),
        ];
        let way_out = ways_out.into_iter().find_map(|(applies, words)| applies.then_some(words));
        match (result.rounds, way_out) {
            _ if result.zone.is_some() => " while there".to_owned(),
            _ if has(Operation::Banish) => " until the GM ends it".to_owned(),
            _ if self.sustained => " while it is sustained".to_owned(),
            (None, Some(way_out)) => format!(" until {way_out}"),
            (rounds, Some(way_out)) => {
                format!("{}, or until {way_out}", describe::duration(rounds))
            }
            (rounds, None) => describe::duration(rounds),
        }
    }

    /// The rolls and figures behind the story. `went_off` is false for a cast that reached nobody.
    pub fn lines(&self, audience: &Audience, in_full: bool, went_off: bool) -> Vec<String> {
        let (telling, behaviour) = (self.telling(audience, in_full), self.behaviour);
        let is_the_story = went_off
            && behaviour.has(&Operation::Story)
            && self.effects.full.as_ref().is_none_or(UseResult::reached_anyone);
        let mut lines = Vec::from_iter(behaviour.text.clone().filter(|_| in_full || is_the_story));
        for result in self.effects.results() {
            if let Some(volley) = &result.volley {
                let of_an_empty_area = result
                    .zone
                    .as_ref()
                    .and_then(|it| it.reading)
                    .filter(|_| result.targets.is_empty());
                lines.extend(of_an_empty_area.map(|reading| telling.roll(volley, reading) + "."));
                lines.extend(match volley.strikes.as_slice() {
                    [only] if self.named <= 1 => {
                        Vec::from_iter(strike::sentences(telling.lines(volley, only)))
                    }
                    _ => telling.lines_for_several(volley),
                });
            }
            for own in &result.targets {
                let whom =
                    if self.named > 1 { format!("{}: ", own.target.name) } else { String::new() };
                lines.extend(
                    strike::sentences(self.target_lines(telling, result, own))
                        .map(|told| whom + &told),
                );
            }
            lines.extend(result.exhausted.then(|| {
                format!(
                    "{} is spent: Psyche is at most Typical for an hour.",
                    telling.name(self.by)
                )
            }));
        }
        if self.effects.full.as_ref().is_some_and(|it| it.zone.is_none())
            && behaviour.harms()
            && self.named == 0
        {
            lines.push(match self.at.filter(|_| behaviour.area != Spread::One) {
                Some(area) => format!("It finds nobody in {area}."),
                None => "No target was named, so it falls on nobody. A GM can add one with Amend."
                    .to_owned(),
            });
        }
        lines.extend(crate::marvel::fight::view::ground::lines(&self.effects.news, audience));
        let conditions = behaviour.does.iter().filter_map(|it| match *it {
            Operation::Give(condition) if in_full => Some(condition),
            _ => None,
        });
        lines.extend(conditions.map(|it| format!("One who is {it} {}.", traits::rule_of(it))));
        lines.extend(effects::lifted(&self.effects.lifted));
        lines.extend(self.inquiry(audience));
        lines
    }

    fn target_lines(
        &self,
        telling: Telling<'_>,
        result: &UseResult,
        own: &TargetResult,
    ) -> Vec<String> {
        let id = own.target.id;
        // A strike tells its own roll.
        let volley = result.volley.as_ref().filter(|it| {
            it.rolled().is_some()
                && it.strikes.iter().all(|strike| strike.target != own.target)
                && own.outcome != TargetOutcome::Untouched
        });
        let roll = volley.zip(own.reading).map(|(volley, reading)| {
            format!(
                "{}, {}.",
                telling.roll(volley, reading),
                if own.outcome == TargetOutcome::Missed { "a miss" } else { "a hit" }
            )
        });
        let ability = self.behaviour.avoid.map_or(Ability::Psyche, |it| it.ability).title();
        let avoidance = own.avoidance.map(|feat| match telling.endurance(id, feat) {
            Some(roll) => {
                format!("{ability} FEAT, needing {}: {roll}", feat.challenge.needed.title())
            }
            None => format!("The {ability} FEAT needs no roll."),
        });
        let dispelling =
            own.dispelling.as_ref().map(|it| format!("To dispel: {}", rolled(it.feat, true)));
        let healed = match own.outcome {
            TargetOutcome::Healed(before, after) if telling.is_open(id) => {
                change("Health", before, after).map(|it| it + ".")
            }
            _ => None,
        };
        [roll, avoidance, dispelling, healed].into_iter().flatten().collect()
    }

    fn inquiry(&self, audience: &Audience) -> Vec<String> {
        let Some(inquiry) = self.effects.put_inquiry() else { return Vec::new() };
        let answer = match (inquiry.answer_for(audience), &inquiry.answer) {
            (Some(answer), _) => format!("The GM answers: {answer}"),
            (None, Some(_)) => "The GM has answered, for that player alone.".to_owned(),
            (None, None) => "GM: press Answer.".to_owned(),
        };
        vec![format!("The question: “{}”", inquiry.question), answer]
    }

    /// **Hold on**, and whichever of **Ask**, **Answer** and **Read the answer** is next.
    pub fn controls(
        &self,
        game: &Game<'_>,
        origin: u32,
        may_ask: bool,
    ) -> impl Iterator<Item = Control> {
        let hold_on = strike::hold_on_button(
            game,
            self.effects.results().flat_map(UseResult::strikes),
            self.parties,
        );
        let inquiry = match self.effects.put_inquiry() {
            Some(Inquiry { answer: None, .. }) => {
                Some(Control::button("Answer", UsePress::AnswerInquiry(origin)).for_gm())
            }
            Some(_) => Some(Control::button("Read the answer", PlayPress::Details(origin))),
            None => may_ask.then(|| Control::button("Ask", UsePress::Ask(origin)).next_step()),
        };
        hold_on.into_iter().chain(inquiry)
    }

    /// Adds what the use did to its other facts.
    pub fn add_facts(&self, facts: &mut Value, audience: &Audience) {
        facts["use"] = json!(self.behaviour.label);
        let Some(result) = self.effects.latest() else { return };
        let names = |targets: &mut dyn Iterator<Item = &Aimed>| {
            targets.map(|it| it.name.as_str()).collect::<Value>()
        };
        let ended = result
            .targets
            .iter()
            .filter_map(|it| it.dispelling.as_ref())
            .find(|it| it.feat.succeeded());
        facts["pending"] = json!(result.awaited().next().is_some());
        facts["avoided"] = names(&mut result.with(|it| it == TargetOutcome::Avoided));
        facts["dispelled"] = json!(ended.map(|it| &it.spell));
        facts["summoned"] = json!(result.summoned);
        if self.behaviour.does_damage() {
            facts["strikes"] = result
                .volley
                .iter()
                .flat_map(|it| strike_facts(it, self.telling(audience, false)))
                .collect();
        } else {
            facts["affected"] = names(&mut result.affected());
        }
    }
}
