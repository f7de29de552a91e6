//! The door for what version 1 left in the journal. It turns the typed commands and the outcomes
//! that it stored into today's episodes, and nothing else knows of them.

use serde::Deserialize;

use super::amber::{AmberCast, CastDesign};
use super::marvel::{CastSpell, MarvelCast, Wish};
use super::{Action, Answer, Choice, Episode, FeatOn, FeatRoll, Outcome, Pending, RollFeat};
use crate::game::{Entry, Game, ReleasedDie, ReleasedRecord};
use crate::invocation::Invocation;
use crate::keyword::Keyword;
use crate::name::{Name, clean};
use crate::refusal::{Result, Stop};
use crate::rules::amber::{Points, Target};
use crate::rules::dice::{Purpose, Rolled};
use crate::rules::faserip::{Colour, Rating};
use crate::rules::marvel::{Awaited, Conditions, Decision, Reason};
use crate::rules::{CharacterId, Who};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldOutcome {
    Marvel(Box<OldCast>),
    Amber(Box<OldSorcery>),
    Feat(Box<FeatRoll>),
    Damage(Vec<CharacterId>),
}

#[derive(Deserialize)]
struct OldCast {
    #[serde(flatten)]
    record: MarvelCast,
    answers: Vec<(Awaited, Decision)>,
}

#[derive(Deserialize)]
struct OldSorcery {
    #[serde(flatten)]
    record: AmberCast,
    targets: Vec<Name>,
    /// The Psyche Finesse of each target that had an Amber sheet.
    rivals: Vec<(Name, Points)>,
}

pub fn is_sound(json: &str) -> bool {
    serde_json::from_str::<OldOutcome>(json).is_ok()
}

/// A waiting decision. Its document lacks the typed command, which [`completed`] then adds.
pub fn pending(json: &str) -> Option<Pending> {
    #[derive(Deserialize)]
    struct OldDecision {
        origin: u32,
        record: OldCast,
    }
    let OldDecision { origin, record } = serde_json::from_str(json).ok()?;
    Some(Pending { origin, author: None, episode: of_cast(record), rolls: Vec::new() })
}

/// Adds what only the episode's entries hold: its author, the options that were typed, and its
/// dice.
pub fn completed(game: &Game<'_>, mut episode: Episode) -> Result<Episode> {
    episode.author = game.entry(episode.origin)?.record.author;
    let Some(first) = game.released_record(episode.origin)? else { return Ok(episode) };
    add_typed(&mut episode.action, &first.invocation);
    episode.spare_dice = dice(&episode, &first);
    for entry in game.follow_ups(episode.origin)? {
        let record = game.released_record(entry.number)?;
        episode.spare_dice.extend(record.map(|record| dice(&episode, &record)).unwrap_or_default());
    }
    Ok(episode)
}

/// Gathers an episode from the separate outcomes of an entry and its follow-ups.
pub fn episode(game: &Game<'_>, origin: &Entry, follow_ups: &[Entry]) -> Result<Option<Episode>> {
    let mut episode: Option<Episode> = None;
    for entry in [origin].into_iter().chain(follow_ups).filter(|entry| entry.record.version == 1) {
        let damaged = |_| Stop::Damaged(format!("entry/{}", entry.number));
        let json = game.stored_episode(entry.number)?;
        let outcome = json.map(|json| serde_json::from_str(&json).map_err(damaged)).transpose()?;
        let cast = episode.as_mut().and_then(|episode| episode.cast().ok());
        match (outcome, cast) {
            (Some(OldOutcome::Feat(roll)), Some(cast)) => cast.hit = Some(*roll),
            (Some(OldOutcome::Damage(targets)), Some(cast)) => cast.damaged.extend(targets),
            // Only Sustain could be undone and yet kept no outcome.
            (None, Some(cast)) => cast.cast.sustained |= !entry.record.lasting,
            (Some(OldOutcome::Marvel(cast)), _) => episode = Some(of_cast(*cast)),
            (Some(OldOutcome::Amber(cast)), _) => episode = Some(of_sorcery(game, origin, *cast)?),
            (Some(OldOutcome::Feat(roll)), None) => episode = Some(of_feat(roll)),
            (Some(OldOutcome::Damage(_)) | None, None) => {}
        }
    }
    episode.map(|episode| completed(game, Episode { origin: origin.number, ..episode })).transpose()
}

fn of_cast(OldCast { mut record, answers }: OldCast) -> Episode {
    for (target, sheet) in record.cast.targets.iter_mut().zip(&record.sheets) {
        target.id = sheet.as_ref().map(|party| party.id);
    }
    let cast = &record.cast;
    let shift =
        |wanted| cast.shifts.iter().find(|(reason, _)| *reason == wanted).map(|(_, by)| *by);
    let action = CastSpell {
        sub_spell: record.group.as_ref().map(|_| cast.spell.clone()),
        targets: cast.targets.iter().map(|target| target.who()).collect(),
        conditions: Conditions {
            consent: Some(cast.consent),
            other_dimension: shift(Reason::OtherDimension).is_some(),
            huge: shift(Reason::Huge).is_some(),
            home_turf: shift(Reason::HomeTurf).is_some(),
            ceremony: shift(Reason::Ceremony).is_some(),
            shift: shift(Reason::Called).unwrap_or(0),
        },
        being: cast.source.being().cloned(),
        karma: cast.karma,
        sustain: cast.sustained,
        secret: cast.secret,
        ..CastSpell::new(record.caster.id, record.group.clone().unwrap_or(cast.spell.clone()))
    };
    let answers = answers.into_iter().map(|(asked, given)| (record.question(asked), answer(given)));
    Episode {
        answers: answers.collect(),
        ..Episode::unanswered(Action::Cast(Box::new(action)), Outcome::Marvel(Box::new(record)))
    }
}

fn answer(given: Decision) -> Answer {
    let named = |word| Answer::Chose(Choice::from_word(word).unwrap_or(Choice::Associated));
    match given {
        Decision::Kind(kind) => named(kind.word()),
        Decision::Colour(colour) => named(colour.word()),
        Decision::TurnDown => Answer::Chose(Choice::TurnDown),
        Decision::Neutral => Answer::Chose(Choice::Neutral),
        Decision::Hostile => Answer::Chose(Choice::Hostile),
        Decision::RollMood => Answer::Chose(Choice::RollMood),
        Decision::Psyche(rank) => Answer::Psyche(rank),
        Decision::Resist { karma: None } => Answer::Chose(Choice::Resist),
        Decision::Resist { karma: Some(most) } => Answer::Staked(Choice::ResistWithKarma, most),
        Decision::Accept => Answer::Chose(Choice::Accept),
    }
}

/// An Amber outcome kept only its targets' names, but its entry lists their ids.
fn of_sorcery(game: &Game<'_>, origin: &Entry, old: OldSorcery) -> Result<Episode> {
    let OldSorcery { record: mut cast, targets: names, rivals } = old;
    let mut targets = Vec::new();
    for name in &names {
        let found = game.named(name)?.filter(|listed| origin.characters.contains(&listed.id));
        targets.push(found.map_or(Who::Stranger(name.clone()), |listed| Who::Character(listed.id)));
    }
    // The ids that no name finds are those of targets who have been renamed or deleted since.
    let aimed = |id: &CharacterId| *id == cast.caster.id || targets.contains(&Who::Character(*id));
    let renamed: Vec<_> = origin.characters.iter().filter(|id| !aimed(id)).collect();
    let had_a_sheet =
        |who: &&mut Who| rivals.iter().any(|(name, _)| **who == Who::Stranger(name.clone()));
    targets
        .iter_mut()
        .filter(had_a_sheet)
        .zip(renamed)
        .for_each(|(who, id)| *who = Who::Character(*id));
    for (name, who) in names.into_iter().zip(&targets) {
        let finesse = rivals.iter().find(|(rival, _)| *rival == name).map(|(_, points)| *points);
        cast.casting.targets.push(Target {
            id: who.id(),
            nature: cast.casting.nature,
            finesse,
            ..Target::named(name)
        });
    }
    let action = CastDesign {
        targets,
        to: cast.to.clone(),
        hang: cast.casting.hanging,
        secret: cast.secret,
        ..CastDesign::new(cast.caster.id, cast.casting.design.name.clone())
    };
    Ok(Episode::unanswered(Action::Sorcery(Box::new(action)), Outcome::Amber(Box::new(cast))))
}

fn of_feat(roll: Box<FeatRoll>) -> Episode {
    let on = roll.ability.map_or(FeatOn::Rank(roll.rank), FeatOn::Ability);
    let action = RollFeat {
        shift: roll.shift,
        intensity: roll.feat.challenge.intensity,
        label: roll.label.clone(),
        ..RollFeat::new(roll.roller.as_ref().map(|party| party.id), on)
    };
    Episode::unanswered(Action::Feat(action), Outcome::Feat(roll))
}

/// Adds the options that an outcome does not show.
fn add_typed(action: &mut Action, typed: &Invocation) {
    let rating = |option| clean(typed.option(option)?).parse::<Rating>().ok();
    let flag = |option| {
        typed.option(option).map(|text| ["true", "yes", "on"].contains(&&*text.to_lowercase()))
    };
    fn word<K: Keyword>(typed: &Invocation, option: &str) -> Option<K> {
        K::from_word(typed.option(option)?)
    }
    match action {
        Action::Cast(cast) => {
            (cast.rank, cast.energy) = (rating("rank"), word(typed, "energy"));
            cast.target_psyche = rating("target-psyche").map(Rating::rank);
            cast.sustain = flag("sustain").unwrap_or(false);
            if let Some(effect) = typed.option("effect") {
                let colour: Option<Colour> = word(typed, "colour");
                cast.wish = Some(Wish { effect: clean(effect), kind: word(typed, "kind"), colour });
            } else if typed.option("being").is_none() && cast.rank.is_none() {
                cast.being = None::<Name>;
            }
        }
        Action::Sorcery(cast) => {
            cast.nature = word(typed, "nature");
            cast.spares_pool = flag("tap") == Some(false);
        }
        Action::Attack(_) | Action::Defend(_) | Action::Call(_) | Action::Proposal(_) => {}
        Action::Feat(feat) => {
            feat.karma = typed.option("karma").and_then(|text| text.trim().parse().ok());
            feat.secret = flag("secret").unwrap_or(false);
        }
    }
}

/// An entry's dice, each with its roller.
fn dice(episode: &Episode, record: &ReleasedRecord) -> Rolled {
    let actor = episode.action.actor().map_or(Who::Table, Who::Character);
    let die = |old: ReleasedDie| match old {
        ReleasedDie::Feat if record.invocation.command() == "hit" => Purpose::Hit.by(actor.clone()),
        ReleasedDie::Feat | ReleasedDie::Backlash => old.purpose().by(actor.clone()),
        ReleasedDie::Target(place) => {
            old.purpose().by(episode.action.targets().get(place).cloned().unwrap_or(Who::Table))
        }
        ReleasedDie::Mood | ReleasedDie::Lot(_) => old.purpose().by(Who::Table),
    };
    record.dice.iter().map(|&(old, face)| (die(old), face)).collect()
}
