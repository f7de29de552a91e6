//! `/adjust`: changing a character's Health, Karma, exertion or conditions by hand.

use crate::amber::rules::{Sorcerer, Wound};
use crate::amber::sheet::view;
use crate::base::{FIGURE, Name, commas, prose};
use crate::game::rules::System::{Amber, Marvel};
use crate::game::rules::effect::{Condition, Does};
use crate::game::{Game, Result, refuse};
use crate::marvel::fight::bearers_of;
use crate::marvel::rules::character::{Backlash, MarvelSheet};
use crate::marvel::sheet::view::sheet;
use crate::play::view::effects;
use crate::play::view::refusals::PlayRefusal;
use crate::play::{actors, suggestions, undo_button};
use crate::table::TableRefusal;
use crate::ui::{Access, Args, Card, Command, Opt, Reply, choice, flag, list, number, text};

const fn signed(name: &'static str, help: &'static str) -> Opt<i32> {
    number(name, help, -(FIGURE as i64), FIGURE as i64)
}

const HEALTH: Opt<i32> = signed("health", "Health to add, or with a minus to take");
const KARMA: Opt<i32> = signed("karma", "Karma to add or take");
const FATIGUE: Opt<i32> = signed("fatigue", "Minutes of exertion to add or take");
const STRAIN: Opt<i32> = signed("strain", "Minutes of heavy exertion to add or take");
const WOUND: Opt<Wound> = choice("wound", "For the GM: how hurt the sorcerer is now");
const ASTRAL: Opt<bool> =
    flag("astral", "In astral form: unseen, untouchable and casting at −1 CS");
const BOUND: Opt<bool> = flag("bound", "Bound: personal spells only");
const GAGGED: Opt<bool> = flag("gagged", "Gagged: personal spells only");
const CLEAR_BACKLASH: Opt<bool> = flag("clear-backlash", "Lift every backlash");
const BACKLASH: Opt<u32> = number("backlash", "Add a backlash of so many turns", 1, FIGURE as i64);

const WHO: Opt<String> = list(
    "character",
    "Who, if not your active character; several with commas",
    suggestions::own_characters,
);
const FOR: Opt<String> = text("for", "The reason, for the log and the ledger");

pub static ADJUST: Command = Command {
    name: "adjust",
    about: "Change Health, Karma, exertion or conditions",
    example: "/adjust health:-10 bound:true",
    access: Access::Anyone,
    options: &[
        WHO.spec,
        HEALTH.only(Marvel),
        KARMA.spec,
        FATIGUE.only(Amber),
        STRAIN.only(Amber),
        WOUND.only(Amber),
        ASTRAL.only(Marvel),
        BOUND.only(Marvel),
        GAGGED.only(Marvel),
        CLEAR_BACKLASH.only(Marvel),
        BACKLASH.only(Marvel),
        FOR.spec,
    ],
    run: adjust,
};

fn adjust(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let mut characters = actors(game, args)?;
    if args.has_only(&[WHO.spec.name, FOR.spec.name]) {
        return refuse(PlayRefusal::NoChange { example: args.example() });
    }
    if characters.iter().any(|it| it.sheet.system() != characters[0].sheet.system()) {
        return refuse(TableRefusal::TwoSystems);
    }
    game.note.reason = args.get(FOR)?;
    if args.has(WOUND) {
        game.require_gm("set a wound")?;
    }
    let (mut open, mut hidden, mut hurt) = (Vec::new(), Vec::new(), Vec::new());
    for character in &mut characters {
        let changes = match character.sheet.system() {
            Marvel => adjust_marvel(character.marvel()?, args)?,
            Amber => {
                let was = character.sorcerer()?.wound;
                hurt.extend((args.get(WOUND)? > Some(was)).then_some(character.id));
                adjust_sorcerer(character.sorcerer()?, args)?
            }
        };
        let changes = if changes.is_empty() { "no different".to_owned() } else { commas(changes) };
        if character.is_private() { &mut hidden } else { &mut open }
            .push((character.name.clone(), changes));
    }
    let lifted = game.save_all(&characters)?;
    hurt.into_iter().try_for_each(|id| game.end_concentration(id))?;
    let lifted = effects::lifted(&bearers_of(game, lifted)?);
    let any_is_dead =
        characters.iter().filter_map(|it| it.sheet.marvel()).any(MarvelSheet::is_dead)
            && args.has(HEALTH);
    let hint = any_is_dead
        .then(|| prose("The Dead regain nothing. A GM can type `/effect end name:Dead`."));
    let reason = game.note.reason.as_deref();
    let mut cards = [card(&hidden, reason).map(|card| card.private_if(true)), card(&open, reason)]
        .into_iter()
        .flatten();
    let first = cards
        .next()
        .unwrap_or_default()
        .lines(lifted.into_iter().chain(hint))
        .controls(undo_button(game));
    Ok(Reply::from(first).and(cards))
}

/// Up to four characters' changes go in the card's first line, and more go in its body.
fn card(changed: &[(Name, String)], reason: Option<&str>) -> Option<Card> {
    let reason = reason.map(|reason| format!(" For: {reason}")).unwrap_or_default();
    let each = changed.iter().map(|(name, changes)| format!("{name}: {changes}."));
    match changed.len() {
        0 => None,
        1..=4 => Some(Card::public(each.collect::<Vec<_>>().join(" ") + &reason)),
        many => Some(Card::public(format!("{many} characters are adjusted.{reason}")).lines(each)),
    }
}

fn adjusted(figure: u32, change: Option<i32>) -> u32 {
    figure.saturating_add_signed(change.unwrap_or(0)).min(FIGURE)
}

fn adjust_marvel(sheet: &mut MarvelSheet, args: &Args<'_>) -> Result<Vec<String>> {
    let before = sheet.clone();
    sheet.change_health(args.get(HEALTH)?.unwrap_or(0).into());
    sheet.karma = adjusted(sheet.karma, args.get(KARMA)?);
    args.fill(&mut sheet.astral, ASTRAL)?;
    if args.get(ASTRAL)? == Some(false) {
        sheet.effects.end(|effect| effect.gives(Condition::Astral) && !effect.is_hostile());
    }
    args.fill(&mut sheet.bound, BOUND)?;
    args.fill(&mut sheet.gagged, GAGGED)?;
    if args.is(CLEAR_BACKLASH)? {
        sheet.effects.end(|effect| effect.does == Does::Backlash);
    }
    if let Some(turns) = args.get(BACKLASH)? {
        sheet.suffer(Backlash { turns, secret: false });
    }
    Ok(sheet::changes(&before, sheet))
}

fn adjust_sorcerer(sorcerer: &mut Sorcerer, args: &Args<'_>) -> Result<Vec<String>> {
    let before = sorcerer.clone();
    sorcerer.karma = sorcerer.karma.plus(args.get(KARMA)?.unwrap_or(0));
    sorcerer.fatigue = adjusted(sorcerer.fatigue, args.get(FATIGUE)?);
    sorcerer.strain = adjusted(sorcerer.strain, args.get(STRAIN)?);
    sorcerer.set_wound(args.get(WOUND)?.unwrap_or(sorcerer.wound));
    sorcerer.recover();
    Ok(view::changes(&before, sorcerer))
}
