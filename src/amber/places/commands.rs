//! `/place`: where sorcerers are, and the mana there.

use super::PlaceRefusal;
use crate::amber::places::PlacePress;
use crate::amber::rules::{
    FLOW_RANGE, LARGEST_POOL, MANA_RANGE, Place, PlaceKind, Points, Reserve,
};
use crate::amber::sheet::petition::{Petition, Wish};
use crate::amber::sheet::view;
use crate::amber::suggestions;
use crate::base::{Match, Name, plain_signs, prose, wrapped};
use crate::game::rules::{CharacterId, LONGEST_DAY_HOURS, System};
use crate::game::{Character, GAME, Game, Result, Stay, refuse};
use crate::play::commands::act;
use crate::play::{CHARACTER, actor, undo_button};
use crate::ui::{
    Access, Args, Card, Chapter, Command, Commands, Menu, Opt, Press, Reply, Shape, choice, flag,
    name, number,
};

const NAME: Opt<Name> = name("name", "The place", suggestions::places);
const KIND: Opt<PlaceKind> = choice("kind", "How real it is; shadow unless set");
const MANA: Opt<i32> = number(
    "mana",
    "Ambient mana; below 0 is anti-magic",
    *MANA_RANGE.start() as i64,
    *MANA_RANGE.end() as i64,
);
const POOL: Opt<u32> =
    number("pool", "The size of its pool, which starts full; 0 for none", 0, LARGEST_POOL as i64);
const HIDDEN: Opt<bool> = flag("hidden", "Players learn of it only by being in it");
const EVERYONE: Opt<bool> = flag("everyone", "GM: move every player's character");
const FLOW: Opt<Points> = Opt::new(
    "flow",
    "The minutes that pass here in one of the game's; 1 unless set",
    Shape::Text,
    |text| {
        plain_signs(text).parse().ok().filter(|flow| FLOW_RANGE.contains(flow)).ok_or_else(|| {
            "it must be a number from 0.01 to 100, with at most two decimals".to_owned()
        })
    },
);
const DAY_HOURS: Opt<u32> = number(
    "day-hours",
    "The hours in a character's day here; 0 for the game's day",
    0,
    LONGEST_DAY_HOURS as i64,
);
const RELEASE: Opt<bool> = flag("release", "Let the character leave again");

pub static SET: Command = Command {
    name: "place set",
    about: "Make or change a place",
    example: "/place set name:Castle Amber kind:amber mana:3",
    access: Access::Gm("set a place"),
    options: &[
        NAME.required(),
        KIND.only(System::Amber),
        MANA.only(System::Amber),
        POOL.only(System::Amber),
        FLOW.only(System::Amber),
        DAY_HOURS.only(System::Marvel),
        HIDDEN.spec,
    ],
    run: set,
};

pub static REMOVE: Command = Command {
    name: "place remove",
    about: "Remove a place, and the spells on it",
    example: "/place remove name:Castle Amber",
    access: Access::Gm("remove a place"),
    options: &[NAME.required()],
    run: |game, args| {
        let place = game.find_place("name", &args.need(NAME)?, Match::Whole)?;
        game.remove_place(&place)?;
        let line = format!(
            "{} is gone, with the spells on it. Whoever was there is in an ordinary Shadow.",
            place.name
        );
        Ok(Card::private(line).controls(undo_button(game)).into())
    },
};

pub static LIST: Command = Command {
    name: "place list",
    about: "List the places, their mana and who is there",
    example: "/place list",
    access: Access::Gm("list the places"),
    options: &[],
    run: list,
};

pub static GO: Command = Command {
    name: "place go",
    about: "Move a character to a place",
    example: "/place go name:Castle Amber",
    access: Access::Anyone,
    options: &[NAME.required(), CHARACTER.spec, EVERYONE.spec],
    run: go,
};

pub static HOLD: Command = Command {
    name: "place hold",
    about: "Confine a character to where they are, or release them",
    example: "/place hold character:Brand",
    access: Access::Gm("confine a character"),
    options: &[CHARACTER.required(), RELEASE.spec],
    run: hold,
};

fn set(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let name = args.need(NAME)?;
    let mut place = game.get(GAME, &name.key())?.unwrap_or_else(|| Place::ordinary(name));
    args.fill(&mut place.kind, KIND)?;
    args.fill(&mut place.mana, MANA)?;
    args.fill(&mut place.hidden, HIDDEN)?;
    place.flow = args.get(FLOW)?.or(place.flow).filter(|flow| *flow != Points::whole(1));
    place.day_hours = args.get(DAY_HOURS)?.or(place.day_hours).filter(|hours| *hours > 0);
    if let Some(size) = args.get(POOL)? {
        place.pool = (size > 0).then(|| Reserve::full(size));
    }
    if place.mana < 0 && place.pool.is_some() {
        return refuse(PlaceRefusal::PoolWithoutMana);
    }
    game.put(GAME, &place)?;
    Ok(Card::private(format!("{} is {}.", place.name, view::place(&place))).into())
}

fn list(game: &mut Game<'_>, _: &Args<'_>) -> Result<Reply> {
    let (places, characters) = (game.peek_all::<Place>(GAME)?, game.known_characters()?);
    let (zones, now) = (game.mana_spells()?, game.peek_clock()?.elapsed);
    let lines = places.iter().flat_map(|place| {
        let place = &Place { zone: place.mana_from(&zones, now), ..place.clone() };
        let here = |character: &&Character| {
            game.whereabouts(character).is_ok_and(|there| there.is(&place.name))
        };
        let names: Vec<_> =
            characters.iter().filter(here).map(|character| &character.name).collect();
        let present: Vec<_> = wrapped(&names).map(|line| format!("↳ {line}")).collect();
        [vec![format!("{}: {}", place.name, view::place(place))], present].concat()
    });
    let line = if places.is_empty() {
        "There are no places yet. Try `/place set`."
    } else {
        "The places of this game."
    };
    Ok(Card::private(prose(line)).lines(lines).into())
}

fn go(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let everyone = args.is(EVERYONE)?;
    let mut travellers = Vec::new();
    if everyone {
        game.require_gm("move everyone")?;
        game.depend_on_everyones::<Character>();
        let characters = game.peek_characters()?.into_iter();
        travellers.extend(characters.filter(|it| !it.npc));
    }
    if !everyone || args.has(CHARACTER) {
        let named = actor(game, args)?;
        travellers.retain(|other| other.id != named.id);
        game.check_free_to_leave(&named)?;
        travellers.push(named);
    }
    let place = game.find_place("name", &args.need(NAME)?, Match::Part)?;
    if !game.is_gm() && !game.settings().free_travel {
        return act::perform(
            game,
            Box::new(Petition { by: vec![travellers[0].id], wish: Wish::Journey(place.name) }),
        );
    }
    for traveller in &mut travellers {
        game.move_to(traveller, &place)?;
    }
    let who = match travellers.as_slice() {
        [] => {
            return refuse(PlaceRefusal::NobodyToMove);
        }
        [only] => only.name.to_string(),
        _ => "The party".to_owned(),
    };
    arrival(game, &who, place)
}

pub(super) fn arrival(game: &Game<'_>, who: &str, place: Place) -> Result<Reply> {
    let place =
        Place { zone: place.mana_from(&game.mana_spells()?, game.peek_clock()?.elapsed), ..place };
    Ok(Card::private(format!("{who} is now in {}.", place.name))
        .lines([format!("It is {}.", view::place(&place))])
        .into())
}

fn hold(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    args.need(CHARACTER)?;
    let (character, is_held) = (actor(game, args)?, !args.is(RELEASE)?);
    game.put(character.id, &Stay { is_held, ..game.stay_of(character.id)? })?;
    let state = if is_held { "is confined to" } else { "is free to leave" };
    Ok(Card::private(format!("{} {state} {}.", character.name, game.whereabouts(&character)?))
        .controls(undo_button(game))
        .into())
}

/// **Go**, and its menu.
pub fn journey(game: &mut Game<'_>, id: CharacterId, form: &Args<'_>) -> Result<Reply> {
    let name = game.act_for(id)?.name;
    if let Some(place) = form.keys.first() {
        return GO.invoke(game, &GO.call().with(NAME, place).with(CHARACTER, name), None);
    }
    let places = game.known_places(&game.audience())?.into_iter().map(|it| it.name);
    let menu =
        Menu::new("Where to", "places", places, Press::from(PlacePress::Journey(id)).in_place());
    Ok(Card::private(format!("Where does {name} go?")).controls(menu.control()).into())
}

pub static ALL: Commands = &[(Chapter::World, &[&SET, &REMOVE, &LIST, &GO, &HOLD])];
