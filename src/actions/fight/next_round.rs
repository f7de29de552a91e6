//! The end of one round, and the start of the next.

use super::moves::dying;
use super::muster::open_round;
use super::overdue;
use crate::actions::action::Action;
use crate::actions::episode::{Episode, Outcome};
use crate::actions::marvel::CastSpell;
use crate::actions::targets;
use crate::actions::time::{PassTime, TimePassed};
use crate::actions::turn::{Gathering, Intent};
use crate::game::{Character, Game, Lineup, Listed};
use crate::name::Name;
use crate::refusal::{Refusal, Result, Stop};
use crate::rules::fight::{Fight, Part, Side};
use crate::rules::marvel::Mage;
use crate::rules::{CharacterId, Who};

pub struct RoundEnded {
    pub round: u32,
    /// The earlier episodes whose rolls were still owed.
    pub answered: Vec<Episode>,
    /// The spells that were due, each with a place in the journal of its own.
    pub casts: Vec<Episode>,
    pub lost: Vec<LostSpell>,
    /// Each due spell that left out targets who had fallen, with their names.
    pub spared: Vec<(CastSpell, Vec<Name>)>,
    /// The dying, before and after they sank.
    pub sunk: Vec<(Mage, Character)>,
    pub time: TimePassed,
    /// The fight as the new round finds it.
    pub lineup: Lineup,
}

/// A spell that could no longer be cast when it fell due.
pub struct LostSpell {
    pub caster: Name,
    pub cast: CastSpell,
    pub why: Refusal,
}

/// `earlier` is the spells that fell due the last time that this round ended, if an amendment has
/// taken that back.
pub fn next_round(game: &mut Game<'_>, earlier: &[Episode]) -> Result<RoundEnded> {
    game.require_gm("start the next round")?;
    let fight = game.need_fight()?;
    game.depend_on_everyones::<Part>();
    let answered = overdue::roll(game, fight)?;
    let earlier_cast_by = |id| earlier.iter().find(|it| it.action.actor() == id);
    let (mut casts, mut lost, mut spared) = (Vec::new(), Vec::new(), Vec::new());
    for Gathering { cast, author, already_fallen, .. } in take_due(game, fight)? {
        let amended = earlier_cast_by(Some(cast.by)).filter(|it| it.is_amended);
        let (mut cast, fallen) = match amended.map(|episode| &episode.action) {
            // The GM has chosen these targets knowingly.
            Some(Action::Cast(cast)) => ((**cast).clone(), Vec::new()),
            _ => {
                let mut cast = without_deleted_targets(game, cast)?;
                let fallen = leave_out_fallen(game, &mut cast, &already_fallen)?;
                (cast, fallen)
            }
        };
        if !fallen.is_empty() {
            spared.push((cast.clone(), fallen));
            if cast.targets.is_empty() {
                continue;
            }
        }
        match cast.make_when_due(game) {
            Ok(record) => {
                let mut episode = Episode::unanswered(
                    Action::Cast(Box::new(cast)),
                    Outcome::Marvel(Box::new(record)),
                );
                (episode.author, episode.is_amended) = (author, amended.is_some());
                casts.push(episode);
            }
            Err(Stop::Refused(why)) if amended.is_none() => {
                let caster = game.peek::<Listed>(cast.by, "")?;
                lost.extend(caster.map(|it| LostSpell { caster: it.name, cast, why }));
            }
            Err(stop) => return Err(stop),
        }
    }
    let sunk = sink_the_dying(game)?;
    let time = PassTime::turns(1).perform(game)?;
    let mut lineup = open_round(game, fight.began, fight.round + 1)?;
    for cast in &mut casts {
        if let Some(old) = earlier_cast_by(cast.action.actor()) {
            cast.retrace(game, old)?;
        }
        cast.draw_attention(game)?;
        cast.begin_within_this_entry(game)?;
    }
    if !casts.is_empty() {
        lineup = game.lineup(lineup.fight)?;
    }
    Ok(RoundEnded { round: fight.round, answered, casts, lost, spared, sunk, time, lineup })
}

/// A spell goes on without a target that has been deleted. With none left it is refused, and lost.
fn without_deleted_targets(game: &Game<'_>, mut cast: CastSpell) -> Result<CastSpell> {
    let mut left = Vec::new();
    for target in &cast.targets {
        left.extend(targets::name_of(game, target)?.map(|_| target.clone()));
    }
    if !left.is_empty() {
        cast.targets = left;
    }
    Ok(cast)
}

/// Takes the targets who have fallen or left since a harmful spell was begun out of it, and names them.
fn leave_out_fallen(
    game: &mut Game<'_>,
    cast: &mut CastSpell,
    already_fallen: &[CharacterId],
) -> Result<Vec<Name>> {
    let mut fallen = targets::fallen(game, &cast.targets)?;
    fallen.retain(|it| !already_fallen.contains(&it.id));
    for id in cast.targets.iter().filter_map(Who::id) {
        // A target that could join the fight but is not in it has left.
        if game.peek::<Part>(id, "")?.is_none()
            && game.new_part(id, Side::Foes)?.is_some()
            && fallen.iter().all(|it| it.id != id)
        {
            fallen.extend(game.peek_character(id)?.filter(|it| it.sheet.mage().is_some()));
        }
    }
    if fallen.is_empty() || !cast.is_harmful(game)? {
        return Ok(Vec::new());
    }
    cast.targets.retain(|target| fallen.iter().all(|it| target.id() != Some(it.id)));
    Ok(fallen.into_iter().map(|it| it.name).collect())
}

/// The spells that are due, in the order declared.
fn take_due(game: &mut Game<'_>, fight: Fight) -> Result<Vec<Gathering>> {
    let mut due = Vec::new();
    for (id, part) in game.peek_everyones::<Part>()? {
        if part.due.is_some_and(|round| round <= fight.round) {
            let mut intent: Intent = game.get(id, "")?.unwrap_or_default();
            due.extend(intent.gathering.take());
            game.put(id, &intent)?;
            game.put(id, &Part { due: None, due_in_secret: false, ..part })?;
        }
    }
    due.sort_by_key(|gathering| gathering.declared);
    Ok(due)
}

fn sink_the_dying(game: &mut Game<'_>) -> Result<Vec<(Mage, Character)>> {
    let mut sunk = Vec::new();
    for Listed { id, .. } in dying(game)? {
        if game.peek::<Part>(id, "")?.is_some() {
            let mut character = game.character(id)?;
            let before = character.mage()?.clone();
            character.mage()?.lose_endurance_rank();
            sunk.push((before, character));
        }
    }
    game.save_all(sunk.iter().map(|(_, character)| character)).map(|_| sunk)
}
