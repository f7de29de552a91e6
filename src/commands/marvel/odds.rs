//! `/odds` for a Marvel cast, and what would raise them.

use super::{cast::attempt, spell_choice::choose};
use crate::{
    commands::Args,
    game::{Character, Game},
    refusal::Result,
    rules::marvel::{Attempt, Conditions, Consent, HouseRules, Mage, Odds},
    view::{
        Reply,
        marvel::{facts, odds::card, refusals::cannot_cast},
    },
};

pub fn odds(game: &mut Game<'_>, mut caster: Character, args: &Args<'_>) -> Result<Reply> {
    let chosen = choose(game, &mut caster, args, true)?;
    let (attempt, _) = attempt(game, &caster, &chosen, args, true)?;
    let (name, rules) = (caster.name.clone(), game.rules());
    let mage = caster.mage()?;
    let odds = Odds::of(&attempt, rules, mage).map_err(|why| cannot_cast(&name, why))?;
    let helps = odds.chance.map(|chance| helps(&attempt, rules, mage, chance)).unwrap_or_default();
    Ok(Reply::from(card(&name, &odds, &helps)).facts(facts::odds(&odds)))
}

/// Each single change that the rules allow and that beats `chance`.
fn helps(attempt: &Attempt, rules: HouseRules, mage: &Mage, chance: u32) -> Vec<(String, u32)> {
    let now = attempt.conditions;
    let under =
        |option: &str, conditions| (option.to_owned(), Attempt { conditions, ..attempt.clone() });
    let enough = (attempt.karma.unwrap_or(0) + 100 - chance).max(10).min(mage.karma);
    let changes = [
        under("ceremony:true", Conditions { ceremony: true, ..now }),
        under("home-turf:true", Conditions { home_turf: true, ..now }),
        under("consent:willing", Conditions { consent: Some(Consent::Willing), ..now }),
        (format!("karma:{enough}"), Attempt { karma: Some(enough), ..attempt.clone() }),
    ];
    let better = |(option, attempt)| {
        let raised = Odds::of(&attempt, rules, mage).ok()?.chance?;
        (raised > chance).then_some((option, raised))
    };
    changes.into_iter().filter_map(better).collect()
}
