//! The arithmetic of a FEAT.

use crate::{
    game::{Audience, FeatRoll},
    keyword::Keyword,
    rules::faserip::{Challenge, Feat},
    view::{
        Card,
        words::{change, signed},
    },
};

/// "Yellow (61 or more)".
pub fn needed(challenge: Challenge) -> String {
    let threshold = challenge.threshold();
    let more = if threshold < 100 { " or more" } else { "" };
    let against = challenge.intensity.map(|rank| format!(" against {rank}")).unwrap_or_default();
    format!("{} ({threshold}{more}){against}", challenge.needed.title())
}

/// `ends` are the words for success and for failure.
pub fn working(feat: Feat, show_karma: bool, ends: [&str; 2]) -> String {
    let Feat { challenge, roll } = feat;
    let (column, end) = (challenge.column, ends[usize::from(!feat.succeeded())]);
    let Some(roll) = roll else {
        let against = challenge.intensity.unwrap_or(column);
        return format!("{column} against {against} needs no roll: {end}.");
    };
    let karma = match roll.karma {
        0 => String::new(),
        spent if show_karma => format!(" + {spent} Karma = {}", (roll.die + spent).min(100)),
        _ => " with Karma".to_owned(),
    };
    let result = roll.result.title();
    format!(
        "Rolled {}{karma} on {column}: {result}, {end}. Needed {}.",
        roll.die,
        needed(challenge)
    )
}

pub fn card(roll: &FeatRoll, audience: &Audience) -> Card {
    let feat = roll.feat;
    let open = roll.roller.as_ref().is_none_or(|party| audience.sees_figures_of(party));
    let what =
        format!("{} FEAT", roll.ability.map_or(roll.rank.rank().to_string(), Keyword::title));
    let who = roll.roller.as_ref().map(|party| format!("{}'s ", party.name)).unwrap_or_default();
    let label = roll.label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default();
    let colour = feat.result().map_or("no roll".to_owned(), Keyword::title);
    let verdict = if feat.succeeded() { "Success" } else { "Failure" };
    let shift = (roll.shift != 0).then(|| {
        format!("{} at {} CS is {}.", roll.rank.rank(), signed(roll.shift), feat.challenge.column)
    });
    let karma = change("Karma", roll.karma, roll.karma - feat.karma_spent()).filter(|_| open);
    Card::public(format!("{who}{what}{label}: {colour}, a {}.", verdict.to_lowercase()))
        .title(format!("{verdict}: {what}"))
        .colour(feat.result())
        .lines(shift.into_iter().chain([working(feat, open, ["succeeded", "failed"])]).chain(karma))
}
