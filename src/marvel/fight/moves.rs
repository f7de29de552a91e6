//! The moves that need no roll: pass, travel, give aid, and hold on to life.

use super::{Fighter, Lineup, Scene};
use crate::base::Name;
use crate::game::rules::CharacterId;
use crate::game::rules::effect::{Condition, Does, Effect};
use crate::game::{Audience, Character, Game, Listed, Party, Result, refuse};
use crate::marvel::fight::ground::GroundNews;
use crate::marvel::fight::view::FightRefusal;
use crate::marvel::rules::fight::{Move, Part, Position, Step};

/// The characters that a **Pass** is for when it names none: for a GM the NPCs whom the round
/// waits for, and otherwise the speaker's own.
pub fn passers(game: &mut Game<'_>) -> Result<Vec<CharacterId>> {
    let round = game.need_fight()?;
    let lineup = game.lineup(round)?;
    let npcs: Vec<_> = lineup
        .awaited(&Audience::Gm)
        .filter(|it| it.commander.is_none() && game.is_gm())
        .map(|it| it.character.id)
        .collect();
    if !npcs.is_empty() {
        return Ok(npcs);
    }
    match own_fighter(game, &lineup)? {
        Some(id) => Ok(vec![id]),
        None if game.is_gm() => refuse(FightRefusal::NoNpcIsAwaited),
        None => Ok(vec![game.acting(None)?.id]),
    }
}

/// The speaker's own character in the fight: one that has yet to act, and the active one first.
pub fn own_fighter(game: &Game<'_>, lineup: &Lineup) -> Result<Option<CharacterId>> {
    let active = game.active()?.map(|listed| listed.id);
    let is_commanded = |it: &Fighter| it.commander.as_ref() == Some(&game.speaker.member);
    let own = lineup.fighters.iter().filter(|it| {
        is_commanded(it) || it.character.party().player.as_ref() == Some(&game.speaker.member)
    });
    Ok(own
        .min_by_key(|it| (!lineup.awaits(it), !is_commanded(it), Some(it.character.id) != active))
        .map(|it| it.character.id))
}

/// Keeps the characters who can pass. If none can, it keeps all, so that the first is refused.
pub fn able_to_pass(game: &mut Game<'_>, ids: Vec<CharacterId>) -> Result<Vec<CharacterId>> {
    let mut able = Vec::new();
    for &id in &ids {
        let has_a_move = game.directing(id)?.marvel()?.has_a_move();
        able.extend((has_a_move && game.peek::<Part>(id, "")?.is_some()).then_some(id));
    }
    Ok(if able.is_empty() { ids } else { able })
}

pub struct Passed {
    pub character: Character,
    /// The character had acted already, so the table need not be told.
    pub needlessly: bool,
}

/// The scene for a move by the first of these characters, who must all have Marvel sheets.
fn scene_of<const N: usize>(game: &mut Game<'_>, mut characters: [Character; N]) -> Result<Scene> {
    characters.iter_mut().try_for_each(|character| character.marvel().map(drop))?;
    let by = characters[0].id;
    Scene::new(game, game.settings().rules, characters)?.with_round(game, &[by])
}

pub fn pass(game: &mut Game<'_>, id: CharacterId) -> Result<Passed> {
    game.need_fight()?;
    game.come_back(id)?;
    let character = game.acting_as(id)?;
    let mut scene = scene_of(game, [character.clone()])?;
    let needlessly = scene.play(game, Move::Pass(id))?.contains(&Step::Passed { had_acted: true });
    scene.record_turn(game, id, None)?;
    game.note.is_quota_exempt = true;
    Ok(Passed { character, needlessly })
}

/// Uses a character's action for something that the rules leave to the GM. Returns whether it was out of turn.
pub fn take_action(game: &mut Game<'_>, id: CharacterId) -> Result<bool> {
    let mut character = game.acting_as(id)?;
    character.marvel()?;
    let mut scene =
        Scene::new(game, game.settings().rules, [character])?.with_turn_order(game, &[id])?;
    let out_of_turn = scene.play(game, Move::Act(id))?.contains(&Step::OutOfTurn);
    scene.record_turn(game, id, None).map(|()| out_of_turn)
}

/// The dying characters that the speaker knows of.
pub fn dying(game: &Game<'_>) -> Result<Vec<Listed>> {
    bearers_of(game, |effect| matches!(effect.does, Does::Dying { .. }))
}

/// The characters that **Aid** could help, as far as the speaker knows: the dying and the sleeping.
pub fn patients(game: &Game<'_>) -> Result<Vec<Listed>> {
    let sleeps =
        |it: &Effect| it.gives(Condition::Asleep) && game.audience().may_know(it.visibility());
    bearers_of(game, |effect| matches!(effect.does, Does::Dying { .. }) || sleeps(effect))
}

fn bearers_of(game: &Game<'_>, wanted: impl Fn(&Effect) -> bool) -> Result<Vec<Listed>> {
    let mut known = Vec::new();
    for (id, effect) in game.peek_everyones::<Effect>()? {
        if wanted(&effect)
            && let Some(listed) = game.peek::<Listed>(id, "")?
            && game.knows_of(id, listed.npc)?
        {
            known.push(listed);
        }
    }
    known.dedup_by_key(|listed| listed.id);
    Ok(known)
}

pub struct Aided {
    pub helper: Name,
    pub patient: Name,
    /// None if the helper was stopped on the way.
    pub was_dying: Option<bool>,
    pub news: Vec<GroundNews>,
}

/// Stops a character's dying, or wakes them.
pub fn aid(game: &mut Game<'_>, by: CharacterId, to: CharacterId) -> Result<Aided> {
    game.come_back(by)?;
    let both = [game.acting_as(by)?, game.taking_part(to)?];
    let mut scene = scene_of(game, both)?;
    let was_dying = scene
        .play(game, Move::Aid { by, to })?
        .into_iter()
        .find_map(|step| if let Step::Aided { was_dying } = step { Some(was_dying) } else { None });
    scene.record_turn(game, by, None)?;
    game.note.is_quota_exempt = true;
    [by, to].into_iter().try_for_each(|id| game.meet(id))?;
    Ok(Aided {
        helper: scene.fight[by].name.clone(),
        patient: scene.fight[to].name.clone(),
        was_dying,
        news: scene.news,
    })
}

pub struct Travelled {
    pub news: Vec<GroundNews>,
    pub is_an_action: bool,
}

/// `at` and `aloft` each stay as they are unless given.
pub fn travel(
    game: &mut Game<'_>,
    by: CharacterId,
    at: Option<usize>,
    aloft: Option<bool>,
) -> Result<Travelled> {
    game.come_back(by)?;
    let character = game.acting_as(by)?;
    let mut scene = scene_of(game, [character])?;
    let from = scene.fight.position(by).unwrap_or_default();
    let to = Position { at: at.unwrap_or(from.at), aloft: aloft.unwrap_or(from.aloft) };
    let is_an_action = scene
        .play(game, Move::Travel { by, to })?
        .contains(&Step::Travelled { is_an_action: true });
    if is_an_action {
        scene.record_turn(game, by, None)?;
    }
    game.note.is_quota_exempt = true;
    Ok(Travelled { news: scene.news, is_an_action })
}

pub fn hold_on(game: &mut Game<'_>, id: CharacterId) -> Result<Party> {
    game.check_may_spend_karma_of(id)?;
    let character = game.rolling_as(id)?;
    let party = character.party();
    scene_of(game, [character])?.play(game, Move::HoldOn(id))?;
    Ok(party)
}
