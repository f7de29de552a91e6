//! `/time`: the clock, and what its passing does to everyone.

use serde_json::json;

use super::undo;
use crate::{
    commands::{
        Access, Args, Command,
        option::{Opt, flag, number},
    },
    game::{Character, GAME, Game, Sheet},
    refusal::{Result, refuse},
    rules::{
        amber::Place,
        clock::{Clock, LONGEST_ADVANCE, Span, TURNS_PER_HOUR, TURNS_PER_MINUTE},
    },
    view::{
        Card, Reply, amber, marvel,
        text::prose,
        words::{change, commas, count, turns_in_words},
    },
};

const fn amount(name: &'static str, help: &'static str) -> Opt<u64> {
    number(name, help, 0, 1_000_000_000_000)
}

const TURNS: Opt<u64> = amount("turns", "Turns of six seconds");
const MINUTES: Opt<u64> = amount("minutes", "Minutes");
const HOURS: Opt<u64> = amount("hours", "Hours");
const DAYS: Opt<u64> = number("days", "Days, as long as this game has them", 0, 1_000_000);
const REST: Opt<bool> = flag("rest", "Everyone rests: spells end, and bodies mend");

/// Set by **Next turn**, so that a double press ends only one.
const FROM: Opt<u64> = number("from", "", 0, i64::MAX);

pub static ADVANCE: Command = Command {
    name: "time advance",
    about: "Move the clock on, by one turn unless told",
    example: "/time advance hours:8 rest:true",
    access: Access::Gm("move the clock"),
    options: &[TURNS.spec, MINUTES.spec, HOURS.spec, DAYS.spec, REST.spec],
    run: advance,
};

pub static DAY: Command = Command {
    name: "time day",
    about: "Rest until the next day starts",
    example: "/time day",
    access: Access::Gm("move the clock"),
    options: &[],
    run: |game, _| {
        let turns = game.clock()?.turns_left_today();
        pass(game, turns, true)
    },
};

pub static SHOW: Command = Command {
    name: "time show",
    about: "See the game's clock",
    example: "/time show",
    access: Access::Anyone,
    options: &[],
    run: |game, _| {
        let clock = game.clock()?;
        let line =
            format!("It is {}, in a day of {}.", reading(clock), count(clock.day_hours, "hour"));
        Ok(Reply::from(Card::private(line)).facts(json!({"day": clock.day, "turn": clock.turn})))
    },
};

fn reading(clock: Clock) -> String {
    let (hours, minutes) =
        (clock.turn / TURNS_PER_HOUR, clock.turn % TURNS_PER_HOUR / TURNS_PER_MINUTE);
    format!("day {}, turn {} ({hours:02}:{minutes:02})", clock.day, clock.turn)
}

fn advance(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let clock = game.clock()?;
    if args.get(FROM)?.is_some_and(|from| from < clock.elapsed) {
        return refuse(
            "That turn has already passed.",
            prose("Press the latest Next turn, or type `/time advance`."),
        );
    }
    let day = clock.day_turns();
    let mut parts = Vec::new();
    for (option, turns) in
        [(TURNS, 1), (MINUTES, TURNS_PER_MINUTE), (HOURS, TURNS_PER_HOUR), (DAYS, day)]
    {
        parts.extend(args.get(option)?.map(|amount| amount * turns));
    }
    let turns = if parts.is_empty() { 1 } else { parts.iter().sum() };
    // A century of this game's days is allowed too, where they are longer than ours.
    let longest = LONGEST_ADVANCE.max(LONGEST_ADVANCE / (24 * TURNS_PER_HOUR) * day);
    if !(1..=longest).contains(&turns) {
        return refuse("The clock moves from one turn to 100 years at once.", args.example());
    }
    pass(game, turns, args.is(REST)?)
}

fn pass(game: &mut Game<'_>, turns: u64, rest: bool) -> Result<Reply> {
    let before = game.clock()?;
    let mut clock = before;
    let span = clock.advance(turns, rest);
    game.put(GAME, &clock)?;
    let (open, mut hidden) = pass_for_characters(game, span)?;
    for mut place in game.get_all::<Place>(GAME)? {
        let held = |place: &Place| place.pool.map_or(0, |pool| pool.holds);
        let had = held(&place);
        place.pass(span);
        hidden.extend(change(&format!("{}: pool", place.name), had, held(&place)));
        game.put(GAME, &place)?;
    }

    let days = (turns >= clock.day_turns()).then(|| count(turns / clock.day_turns(), "day"));
    let length = commas(
        days.into_iter()
            .chain(Some(turns_in_words(turns % clock.day_turns())).filter(|rest| !rest.is_empty())),
    );
    let new_day = (clock.day > before.day)
        .then(|| prose("A new day: every group spell is open to `/pick` again."));
    let card = Card::public(format!(
        "{} {length}. It is {}.",
        if rest { "Everyone rests for" } else { "The clock moves on" },
        reading(clock)
    ))
    .title(format!("Day {}, turn {}", clock.day, clock.turn))
    .lines(open.into_iter().chain(new_day))
    .button("Next turn", ADVANCE.call().with(FROM, clock.elapsed))
    .controls(undo::button(game)?);
    let reply = Reply::from(card).facts(json!({"day": clock.day, "turn": clock.turn}));
    Ok(if hidden.is_empty() {
        reply
    } else {
        reply.and(Card::private("And out of the table's sight:").lines(hidden))
    })
}

/// What it did to whom: the lines for the table, and those for the GM alone.
fn pass_for_characters(game: &mut Game<'_>, span: Span) -> Result<(Vec<String>, Vec<String>)> {
    let edition = game.rules().edition;
    let (mut open, mut hidden) = (Vec::new(), Vec::new());
    for (_, mut character) in game.get_everyones::<Character>()? {
        let (mut private, before) = (character.is_private(), character.sheet.clone());
        let changes = match &mut character.sheet {
            Sheet::Marvel(mage) => {
                let before = mage.clone();
                private |= before.holds_a_secret();
                mage.pass(span, edition);
                marvel::sheet::changes(&before, mage)
            }
            Sheet::Amber(sorcerer) => {
                let before = sorcerer.clone();
                sorcerer.pass(span, &game.place_of(&before)?);
                amber::sheet::changes(&before, sorcerer)
            }
        };
        if character.sheet != before {
            game.save(&character)?;
        }
        let line =
            (!changes.is_empty()).then(|| format!("{}: {}", character.name, commas(changes)));
        if private { hidden.extend(line) } else { open.extend(line) }
    }
    Ok((open, hidden))
}
