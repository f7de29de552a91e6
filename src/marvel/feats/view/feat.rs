//! The arithmetic of a FEAT.

use serde_json::Value;

use super::universal_table::bands;
use crate::base::{Keyword, change, commas, member, signed};
use crate::game::Audience;
use crate::marvel::feats::{Appeal, FeatOn, FeatRoll};
use crate::marvel::magic::view;
use crate::marvel::rules::faserip::{Challenge, Feat};
use crate::play::{Episode, View};
use crate::ui::Card;

/// "Yellow (61 or more) against Good".
pub fn needed(challenge: Challenge) -> String {
    let threshold = challenge.threshold();
    let more = if threshold < 100 { " or more" } else { "" };
    let against = challenge.intensity.map(|rank| format!(" against {rank}")).unwrap_or_default();
    format!("{} ({threshold}{more}){against}", challenge.needed.title())
}

/// "22 + 10 Karma on Incredible". `None` if no die was rolled.
pub fn die(feat: Feat, show_karma: bool) -> Option<String> {
    let roll = feat.roll?;
    Some(format!(
        "{}{} on {}",
        roll.die,
        karma_added(roll.karma, show_karma),
        feat.challenge.column
    ))
}

pub fn karma_added(spent: u32, show_karma: bool) -> String {
    match spent {
        0 => String::new(),
        _ if show_karma => format!(" + {spent} Karma"),
        _ => " with Karma".to_owned(),
    }
}

/// The roll and what it needed, on one short line.
pub fn rolled(feat: Feat, show_karma: bool) -> String {
    let challenge = feat.challenge;
    match die(feat, show_karma) {
        Some(die) => format!(
            "Rolled {die}, needing {} ({}).",
            challenge.threshold(),
            challenge.needed.title()
        ),
        None => format!(
            "{} against {} needs no roll.",
            challenge.column,
            challenge.intensity.unwrap_or(challenge.column)
        ),
    }
}

/// Like [`rolled`], after the FEAT's colour, for a card whose line does not name the colour.
pub fn coloured(feat: Feat, show_karma: bool) -> String {
    let colour = feat.result().map(|colour| format!("{} FEAT. ", colour.title()));
    colour.unwrap_or_default() + &rolled(feat, show_karma)
}

/// Like [`rolled`], in full. `ends` holds the words for success and for failure.
pub fn working(feat: Feat, show_karma: bool, ends: [&str; 2]) -> String {
    let end = ends[usize::from(!feat.succeeded())];
    match die(feat, show_karma).zip(feat.result()) {
        Some((die, result)) => {
            format!("Rolled {die}: {}, {end}. Needed {}.", result.title(), needed(feat.challenge))
        }
        None => format!("{}: {end}.", rolled(feat, show_karma).trim_end_matches('.')),
    }
}

/// A roll with no character is attributed to `author`.
pub fn card(roll: &FeatRoll, author: &str, audience: &Audience) -> Card {
    let who = roll.roller.as_ref().map_or_else(|| member(author), |party| party.name.to_string());
    with_lines(format!("{who} {}", verdict(roll)), roll, audience, rolled)
}

pub fn details(roll: &FeatRoll, audience: &Audience) -> Card {
    let who = roll.roller.as_ref().map_or("The player".to_owned(), |party| party.name.to_string());
    let full = |feat, show_figures| working(feat, show_figures, ["succeeded", "failed"]);
    with_lines(format!("{who} {}", verdict(roll)), roll, audience, full)
        .lines([bands(roll.feat.challenge.column)])
}

/// "rolls on Agility (the wall) and succeeds: Green."
fn verdict(roll: &FeatRoll) -> String {
    let what = match (roll.appeal, &roll.power, roll.ability) {
        (Some(Appeal::Purchase { .. }), ..) => "Resources".to_owned(),
        (Some(Appeal::Request(_) | Appeal::Fear), ..) => "Popularity".to_owned(),
        (None, Some(power), _) => power.to_string(),
        (None, None, ability) => ability.map_or(roll.rank.rank().to_string(), Keyword::title),
    };
    let label = roll.label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default();
    let end = match (roll.feat.succeeded(), roll.appeal) {
        (true, _) => "succeeds",
        (false, Some(Appeal::Purchase { .. })) => "cannot afford it",
        (false, _) => "fails",
    };
    match roll.feat.result() {
        Some(colour) => format!("rolls on {what}{label} and {end}: {}.", colour.title()),
        None => format!("{end} on {what}{label}, with no roll."),
    }
}

fn appeal(roll: &FeatRoll) -> Option<String> {
    let sentences = match roll.appeal? {
        Appeal::Purchase { price, is_too_soon } => [
            price.map(|price| format!("The price is {price}.")),
            is_too_soon.then(|| {
                "That is another try on Resources within seven days, which the GM may disallow."
                    .to_owned()
            }),
        ],
        Appeal::Request(attitude) => [Some(format!("The listener is {attitude}.")), None],
        Appeal::Fear => [Some("Popularity is negative, so this works by fear.".to_owned()), None],
    };
    Some(Vec::from_iter(sentences.into_iter().flatten()).join(" ")).filter(|it| !it.is_empty())
}

fn with_lines(
    line: String,
    roll: &FeatRoll,
    audience: &Audience,
    working: fn(Feat, bool) -> String,
) -> Card {
    let feat = roll.feat;
    let show_figures = roll.roller.as_ref().is_none_or(|party| audience.sees_figures_of(party));
    let shifts =
        [(roll.shift, "CS"), (roll.effects, "CS for effects"), (roll.talent, "CS for a talent")]
            .into_iter()
            .filter(|(columns, _)| *columns != 0);
    let shifts = commas(shifts.map(|(columns, why)| format!("{} {why}", signed(columns))));
    let shift = (!shifts.is_empty()).then(|| format!("From {}: {shifts}.", roll.rank.rank()));
    let karma = change("Karma", roll.karma, roll.karma.saturating_sub(feat.karma_spent()))
        .filter(|_| show_figures);
    Card::public(line).colour(feat.result()).lines(
        appeal(roll)
            .into_iter()
            .chain([working(feat, show_figures)])
            .chain(shift)
            .chain(karma)
            .chain(warning(roll)),
    )
}

fn warning(roll: &FeatRoll) -> Option<String> {
    let roller = roll.roller.as_ref().filter(|_| roll.cannot_act)?;
    Some(format!("{} cannot act, so the GM says whether it counts.", roller.name))
}

pub fn subject(on: &FeatOn) -> String {
    match on {
        FeatOn::Rank(rank) => rank.rank().to_string(),
        FeatOn::Ability(ability) => ability.title(),
        FeatOn::Power(name) => name.to_string(),
        FeatOn::Resources { .. } => "Resources".to_owned(),
        FeatOn::Popularity(_) => "Popularity".to_owned(),
    }
}

/// The chance of a roll that has not been made.
pub fn odds(on: &FeatOn, roll: &FeatRoll) -> Card {
    let challenge = roll.feat.challenge;
    let needs = if challenge.foregone.is_some() {
        "It needs no roll.".to_owned()
    } else {
        format!("On {}, it needs {}.", challenge.column, needed(challenge))
    };
    let line = format!("{} would succeed {}% of the time.", subject(on), challenge.chance());
    Card::private(line).lines(appeal(roll).into_iter().chain([needs]).chain(warning(roll)))
}

impl View for FeatRoll {
    fn card(&self, episode: &Episode, audience: &Audience) -> Card {
        card(self, &episode.author, audience)
    }

    fn details(&self, _: &Episode, audience: &Audience) -> Card {
        details(self, audience)
    }

    fn facts(&self, _: &Audience) -> Value {
        view::facts::feat(self.feat)
    }
}
