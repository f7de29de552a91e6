//! An attack, and its odds.

use serde_json::{Map, Value, json};

use super::state;
use super::strike::{self, Telling, hold_on_button};
use crate::base::{Keyword, Name, commas, count, few, name};
use crate::game::{Audience, Game};
use crate::marvel::feats::view::feat::rolled;
use crate::marvel::feats::view::universal_table::bands;
use crate::marvel::fight::{AttackRecord, view};
use crate::marvel::rules::faserip::{Blow, Column};
use crate::marvel::rules::fight::{AttackOdds, Flurry, Strike, Volley, Weapon};
use crate::play::view::buttons::usual;
use crate::play::view::effects;
use crate::play::{Episode, View};
use crate::ui::{Card, Control, Reply};

pub fn card(record: &AttackRecord, audience: &Audience, in_full: bool) -> Card {
    let telling = Telling { audience, parties: &record.parties, in_full, after_a_cast: false };
    let Some(first) = record.assaults.first() else {
        let who = record.parties.first().map_or_else(Name::of_the_deleted, |it| it.name.clone());
        return Card::public(format!("{who} is stopped on the way."))
            .lines(view::ground::lines(&record.news, audience));
    };
    let mut card = Card::public(line(record, telling))
        .colour(record.strikes().next().map(|(_, it)| it.reading.result));

    let mut lines = Vec::from_iter(first.flurry.map(flurry));
    let heading = |volley: &Volley, struck: &Strike| {
        format!("{} at {}", telling.name(volley.swing.by), struck.target.name)
    };
    if in_full {
        for (volley, struck) in record.strikes() {
            card = card.section(
                heading(volley, struck),
                telling.lines(volley, struck).into_iter().chain(
                    audience
                        .may_know(struck.reading.visibility())
                        .then(|| bands(struck.reading.rank)),
                ),
            );
        }
    } else if record.is_a_gang {
        lines.extend(record.strikes().map(|(volley, it)| {
            format!("{}: {}", heading(volley, it), telling.lines(volley, it).join(" "))
        }));
    } else if let [only] = first.volley.strikes.as_slice() {
        lines.extend(telling.lines(&first.volley, only));
    } else {
        lines.extend(telling.lines_for_several(&first.volley));
    }
    lines.extend(view::ground::lines(&record.news, audience));
    let left = (first.left > 0)
        .then(|| format!("{} to come this round.", count(first.left, "more attack")));
    lines.extend(strike::sentences(left.into_iter().chain(effects::lifted(&record.lifted))));
    card.lines(lines)
}

fn flurry(Flurry { feat, attacks, .. }: Flurry) -> String {
    format!(
        "The try for several gives {} this round. {}",
        count(attacks, "attack"),
        rolled(feat, true)
    )
}

fn with(weapon: &Weapon) -> String {
    match weapon {
        Weapon::Power(name) => format!(" with {name}"),
        Weapon::Bare(Column::Charging) => " in a charge".to_owned(),
        Weapon::Bare(_) => String::new(),
    }
}

fn line(record: &AttackRecord, telling: Telling<'_>) -> String {
    let attackers: Vec<_> =
        record.assaults.iter().map(|it| telling.name(it.volley.swing.by)).collect();
    let strikes: Vec<_> = record.strikes().map(|(_, strike)| strike).collect();
    let (who, with, damage) =
        (few(&attackers), with(&record.with), record.assaults[0].volley.swing.damage);
    let story = match strikes.as_slice() {
        [only] => single(&who, only, &with, damage),
        _ => {
            let targets = name::distinct(strikes.iter().map(|it| &it.target.name), |name| name);
            let hits = strikes.iter().filter(|it| it.blow.lands()).count();
            let each = if hits > 0
                && damage > 0
                && record.assaults.iter().all(|it| it.volley.swing.damage == damage)
            {
                format!(" of {damage} damage{}", if hits > 1 { " each" } else { "" })
            } else {
                String::new()
            };
            let (verb, hits) = (
                if attackers.len() == 1 { "attacks" } else { "attack" },
                if hits == 0 { "no hits".to_owned() } else { count(hits, "hit") },
            );
            let mut landed = strikes.iter().filter(|it| it.blow.lands());
            let is_in_vain =
                !each.is_empty() && landed.all(|it| it.health.is_some() && it.through == 0);
            let in_vain = if is_in_vain { ", but no harm is done" } else { "" };
            format!("{who} {verb} {}{with}: {hits}{each}{in_vain}", few(&targets))
        }
    };
    format!("{story}{}.{}", out_of_turn(record.out_of_turn), state::aftermath(strikes.into_iter()))
}

pub fn out_of_turn(is_so: bool) -> &'static str {
    if is_so { ", out of turn" } else { "" }
}

fn single(who: &str, strike: &Strike, with: &str, damage: u32) -> String {
    let target = &strike.target.name;
    match strike.blow {
        Blow::Miss if strike.reading.evaded => {
            format!("{who} attacks {target}{with}, and is evaded")
        }
        Blow::Untouched => format!("{who} attacks {target}{with}"),
        Blow::Miss => format!("{who} misses {target}{with}"),
        Blow::Partial | Blow::Hold | Blow::Take | Blow::Grab | Blow::Break
            if strike.guard.is_some() =>
        {
            format!("{who} reaches for {target}")
        }
        Blow::Partial => format!("{who} gets a partial hold on {target}"),
        Blow::Hold => format!("{who} holds {target} fast"),
        Blow::Take => format!("{who} grips what {target} holds, and takes it if strong enough"),
        Blow::Grab => format!("{who} grabs what {target} holds"),
        Blow::Break => format!("{who} grabs what {target} holds, and may break it"),
        Blow::Hit | Blow::Bullseye | Blow::Slam | Blow::Stun | Blow::Kill => {
            let aim = if strike.blow == Blow::Bullseye { ", a bullseye" } else { "" };
            let in_vain = if strike.health.is_some() && strike.through == 0 {
                ", but does no harm"
            } else {
                ""
            };
            format!("{who} hits {target}{with} for {damage} damage{aim}{in_vain}")
        }
    }
}

pub fn hit_chance(chances: &[(Blow, u32)]) -> u32 {
    chances.iter().filter(|(blow, _)| blow.lands()).map(|(_, chance)| chance).sum()
}

pub fn odds(
    AttackOdds { attacker, with: weapon, swing, target, chances, ground_shifts }: &AttackOdds,
) -> Reply {
    let target = target.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
    let damage =
        if swing.damage > 0 { format!(", for {} damage", swing.damage) } else { String::new() };
    let line = format!(
        "{attacker} would hit{target}{} {}% of the time{damage}.",
        with(weapon),
        hit_chance(chances)
    );
    let column = commas(
        [format!("{} on {} {}", swing.column.title(), swing.ability.title(), swing.rank)]
            .into_iter()
            .chain(strike::shifts(swing))
            .chain(strike::causes([(ground_shifts.0, "distance"), (ground_shifts.1, "cover")])),
    );
    let each = commas(
        chances
            .iter()
            .filter(|(_, chance)| *chance > 0)
            .map(|(blow, chance)| format!("{blow} {chance}%")),
    );
    let facts = chances
        .iter()
        .map(|(blow, chance)| (blow.to_string(), json!(chance)))
        .collect::<Map<_, _>>();
    Reply::from(Card::private(line).lines([column, each])).facts(json!({"chances": facts}))
}

impl View for AttackRecord {
    fn card(&self, _: &Episode, audience: &Audience) -> Card {
        card(self, audience, false)
    }

    fn details(&self, _: &Episode, audience: &Audience) -> Card {
        card(self, audience, true)
    }

    fn facts(&self, audience: &Audience) -> Value {
        view::facts::attack(self, audience)
    }

    fn controls(&self, game: &Game<'_>, episode: &Episode) -> Vec<Control> {
        usual(
            episode,
            hold_on_button(game, self.strikes().map(|(_, strike)| strike), &self.parties),
        )
    }
}
