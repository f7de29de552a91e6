//! `/move`, `/fight ground` and `/fight place`.

use super::card;
use super::muster::NAME;
use crate::base::text::words::{commas, count, few};
use crate::base::{Name, WholeNames, limits};
use crate::game::rules::CharacterId;
use crate::game::{Audience, Game, Result, refuse};
use crate::marvel::fight::moves::{self, Travelled};
use crate::marvel::fight::view::{self, FightRefusal};
use crate::marvel::fight::{FightPress, Scene, ground};
use crate::marvel::magic::MarvelCast;
use crate::marvel::rules::fight::{Allowance, Area, CannotMove, Move, Part, Position};
use crate::marvel::suggestions;
use crate::play::commands::panel::say_button;
use crate::play::options::{characters, mover};
use crate::play::view::traits::agree;
use crate::play::{CHARACTER, Pending, undo_button};
use crate::ui::{
    Access, Args, Card, Command, Control, Menu, MenuItem, Opt, Pressed, Reply, SAY, flag, name,
    words,
};

const TO: Opt<Name> = name("to", "The area to move to", suggestions::areas);
const ALOFT: Opt<bool> = flag("aloft", "For one who can fly: go up, or land");
pub const AT: Opt<Name> = name("at", "An area of the ground", suggestions::areas);
const ROW: Opt<String> =
    words("areas", "The row of areas, with commas, the heroes' end first; none removes the ground");
pub const GROUND: Opt<String> =
    words("ground", "A row of areas, with commas, the heroes' end first");
pub const COVER: Opt<String> = words("cover", "The areas that give cover, with commas, or none");

pub static MOVE: Command = Command {
    name: "move",
    about: "Move to another area of the fight's ground",
    example: "/move to:Steps",
    access: Access::Anyone,
    options: &[TO.spec, ALOFT.spec, SAY.spec, CHARACTER.spec],
    run: |game, args| {
        game.ground()?.ok_or(FightRefusal::NoGround)?;
        let by = mover(game, args)?.id;
        match (args.get(TO)?, args.get(ALOFT)?) {
            (None, None) => choices(game, by),
            (to, aloft) => travel(game, by, to.as_ref(), aloft),
        }
    },
};

pub static LAY: Command = Command {
    name: "fight ground",
    about: "Set or change the row of areas where the fight happens",
    example: "/fight ground areas:Street, Steps, Nave, Altar cover:Altar",
    access: Access::Gm("lay a fight's ground"),
    options: &[ROW.required(), COVER.spec],
    run: lay,
};

pub static PLACE: Command = Command {
    name: "fight place",
    about: "Put characters in an area, which is nobody's action",
    example: "/fight place name:Cultist at:Nave",
    access: Access::Gm("place a character"),
    options: &[NAME.required(), AT.required()],
    run: place,
};

fn names(args: &Args<'_>, option: Opt<String>) -> Result<Option<Vec<Name>>> {
    let names = args.names(option, &WholeNames::default(), limits::AREAS)?;
    if names.as_ref().is_some_and(Vec::is_empty) {
        return Err(args
            .unreadable(option.spec.name, "it needs the name of an area, or none")
            .into());
    }
    Ok(names.map(|names| {
        if matches!(names.as_slice(), [only] if only.folded() == "none") {
            Vec::new()
        } else {
            names
        }
    }))
}

/// The areas that `row` and `cover` give. What either leaves out stays as in `old`.
pub fn areas(args: &Args<'_>, row: Opt<String>, old: &[Area]) -> Result<Vec<Area>> {
    let as_before =
        |name: Name| Area { cover: old.iter().any(|it| it.cover && it.name.is(&name)), name };
    let mut areas = names(args, row)?
        .map_or_else(|| old.to_vec(), |names| names.into_iter().map(as_before).collect());
    if let Some(covered) = names(args, COVER)? {
        if areas.is_empty() && !covered.is_empty() {
            return refuse(FightRefusal::CoverWithoutGround);
        }
        areas.iter_mut().for_each(|area| area.cover = false);
        for typed in &covered {
            let at = ground::find_area(&areas, COVER.spec.name, typed)?;
            areas[at].cover = true;
        }
    }
    Ok(areas)
}

fn lay(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    args.need(ROW)?;
    game.need_fight()?;
    game.depend_on_everyones::<Part>();
    let old = game.ground()?.unwrap_or_default().areas;
    let areas = areas(args, ROW, &old)?;
    // A waiting spell knows its area only by its place in the row.
    for episode in Pending::all(game)? {
        let spot = episode.outcome.get::<MarvelCast>().and_then(|it| it.spot);
        if let Some((at, area)) = spot.and_then(|it| Some((it.at, old.get(it.at)?)))
            && !areas.get(at).is_some_and(|it| it.name.is(&area.name))
        {
            return refuse(FightRefusal::SpellWaitsOn { area: area.name.clone() });
        }
    }
    let line = if areas.is_empty() {
        "The fight goes on with no ground.".to_owned()
    } else {
        format!("The ground is {}.", view::ground::row(&areas))
    };
    let mut scene = Scene::of_everyone(game)?;
    scene.play(game, Move::LayGround(areas))?;
    card::with_facts(
        game,
        Card::public(line)
            .lines(view::ground::lines(&scene.news, &Audience::Table))
            .controls(undo_button(game)),
    )
}

fn place(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    args.need(NAME)?;
    let (at, ids) = (
        game.find_area(AT.spec.name, &args.need(AT)?)?,
        characters(game, args, NAME)?.unwrap_or_default(),
    );
    let (mut names, mut news, mut is_unmet, mut area) = (Vec::new(), Vec::new(), false, None);
    for id in ids {
        game.taking_part(id)?.marvel()?;
        let mut scene = Scene::of_ids(game, id, [])?;
        scene.play(game, Move::Place { id, at })?;
        is_unmet |= !scene.fight[id].is_met;
        names.push(scene.fight[id].name.clone());
        news.extend(scene.news);
        area = scene.fight.ground.map(|ground| ground.area(at).name.clone());
    }
    let line =
        format!("{} {} now in {}.", few(&names), agree("[is|are]", names.len() > 1), commas(area));
    card::with_facts(
        game,
        Card::public(line)
            .lines(view::ground::lines(&news, &Audience::Table))
            .private_if(is_unmet)
            .controls(undo_button(game)),
    )
}

pub fn travel(
    game: &mut Game<'_>,
    by: CharacterId,
    to: Option<&Name>,
    aloft: Option<bool>,
) -> Result<Reply> {
    let at = to.map(|typed| game.find_area(TO.spec.name, typed)).transpose()?;
    let Travelled { news, is_an_action } = moves::travel(game, by, at, aloft)?;
    let mut lines = view::ground::lines(&news, &Audience::Table);
    // The table is told nothing of an NPC that it has not met.
    let card = lines
        .next()
        .map_or_else(|| Card::private("Moved, out of the table's sight."), Card::public);
    let card = match is_an_action {
        true => Card { line: format!("{} That takes the action.", card.line), ..card },
        false => card.next_step("Act", FightPress::Act),
    };
    Ok(card::with_facts(game, card.lines(lines))?.pressed(Pressed::LosesControls))
}

/// **Move**, and its menu.
pub fn pressed(game: &mut Game<'_>, by: CharacterId, form: &Args<'_>) -> Result<Reply> {
    match form.keys.first().map(|key| (key.as_str(), key.strip_prefix("to:"))) {
        None => Ok(choices(game, by)?.pressed(Pressed::IsReplaced)),
        Some((_, Some(area))) => travel(game, by, Some(&Name::clipped(area)), None),
        Some((key, None)) => travel(game, by, None, Some(key == "aloft")),
    }
}

/// A menu of the positions that a character can move to.
fn choices(game: &mut Game<'_>, by: CharacterId) -> Result<Reply> {
    game.acting_as(by)?.marvel()?;
    let fight = Scene::of_ids(game, by, [])?.fight;
    let name = fight[by].name.clone();
    let Allowance { free, in_all, .. } =
        fight.allowance(by).map_err(|why| CannotMove::Travel(name.clone(), why))?;
    let (ground, from) =
        fight.ground.as_ref().zip(fight.position(by)).ok_or(FightRefusal::NoGround)?;
    let areas = ground.areas.iter().enumerate().map(|(at, area)| {
        (MenuItem::new(format!("to:{}", area.name), &area.name), Position { at, ..from })
    });
    let up_or_down =
        if from.aloft { MenuItem::new("land", "Land") } else { MenuItem::new("aloft", "Go aloft") };
    let items = areas.chain([(up_or_down, Position { aloft: !from.aloft, ..from })]).filter_map(
        |(item, to)| {
            let cost = if fight.check_travel(by, to).ok()? { "takes the action" } else { "free" };
            Some(item.about(format!("{}, {cost}", count(from.distance_to(to), "area"))))
        },
    );
    let menu = Menu::new("Where to", "areas", items, FightPress::Move(by))
        .control()
        .ok_or_else(|| FightRefusal::NowhereToGo { name: name.clone() })?;
    let line = format!(
        "{name} is in {}, and can move {}, of which {} free.",
        view::ground::spot(&ground.area(from.at).name, from.aloft),
        count(in_all.min(limits::AREAS as u32), "area"),
        free.min(limits::AREAS as u32)
    );
    Ok(Card::private(line)
        .controls([
            menu.in_place(),
            Control::button("Back", FightPress::Act).in_place(),
            say_button(FightPress::Move(by)),
        ])
        .into())
}
