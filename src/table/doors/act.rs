//! `/act`: a character at a glance, and a button for each kind of thing that they can do now.

use super::{DoorPress, newcomer};
use crate::amber;
use crate::amber::rules::Design;
use crate::game::rules::CharacterId;
use crate::game::{Character, Game, Result};
use crate::marvel::feats::commands::feat::FEAT;
use crate::marvel::fight::FightPress;
use crate::marvel::fight::commands::panel;
use crate::marvel::fight::offer::Focus;
use crate::marvel::rules::character::{Activity, MarvelSheet};
use crate::marvel::rules::fight::{Defend, Effort, Part};
use crate::marvel::rules::magic::Spell;
use crate::marvel::sheet::view::glance;
use crate::play::options::mover;
use crate::play::view::pending;
use crate::play::{CHARACTER, PlayPress, TablePress};
use crate::table::characters::commands::cast::CAST;
use crate::ui::{Access, Args, Card, Command, Control, Menu, MenuItem, Reply};

pub static ACT: Command = Command {
    name: "act",
    about: "Open your character's panel: everything that a player does starts here",
    example: "/act",
    access: Access::Anyone,
    options: &[CHARACTER.spec],
    run,
};

fn run(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    if args.has(CHARACTER) {
        let id = mover(game, args)?.id;
        return open(game, id);
    }
    match game.active()? {
        Some(active) if game.peek::<Part>(active.id, "")?.is_none() => open(game, active.id),
        // In a fight, the panel opens on whichever of the speaker's fighters has yet to act.
        Some(_) => panel::open(game),
        None if game.is_gm() && game.is_fighting()? => panel::open(game),
        None => Ok(newcomer::welcome().controls(switch_menu(game, None)?).into()),
    }
}

pub fn open(game: &mut Game<'_>, id: CharacterId) -> Result<Reply> {
    let character = game.directing(id)?;
    if game.peek::<Part>(id, "")?.is_some() {
        return panel::open_for(game, id, None);
    }
    let has_spells = game.count::<Spell>(id)? + game.count::<Design>(id)? > 0;
    let cast = has_spells.then(|| {
        Control::button("Cast", CAST.call().with(CHARACTER, &character.name)).next_step().in_place()
    });
    let card = Card::private(format!("What does {} do?", character.name)).controls(cast);
    let mut card = match character.sheet.marvel() {
        Some(sheet) => glance::above(card, &character, &game.audience())
            .controls(hero_buttons(&character, sheet)),
        None => amber::sheet::commands::home::add_to(game, card, character.clone())?,
    };
    let (waiting, answers) = pending::awaited_of(game, &character)?;
    card.controls.splice(..0, answers);
    let sheet = game
        .audience()
        .plays(&character)
        .then(|| Control::button("Sheet", TablePress::Sheet(id)).in_place());
    let away = character.away.then(|| "Away, until your next action.".to_owned());
    Ok(card.lines(waiting).lines(away).controls(sheet).into())
}

fn hero_buttons(character: &Character, sheet: &MarvelSheet) -> Vec<Control> {
    let (by, can_act) = (character.id, sheet.can_act());
    let alone = |label, focus| Control::button(label, FightPress::ActAlone(by, focus));
    let buttons = [
        (can_act, alone("Attack", Focus::Attack)),
        (
            sheet.conscious() && sheet.powers.iter().any(|it| !it.actions().is_empty()),
            alone("Use a power", Focus::Power),
        ),
        (true, Control::button("Roll", FEAT.call().with(CHARACTER, &character.name))),
        (can_act || sheet.check_able(Activity::Escape).is_ok(), alone("Defend", Focus::Defence)),
        (
            sheet.affliction().is_some(),
            Control::button(
                "Shake off",
                PlayPress::Do(Box::new(Defend::new(by, Effort::ShakeOff))),
            ),
        ),
        (can_act, Control::button("Something else", FightPress::SomethingElse { by, shift: 0 })),
    ];
    buttons
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, button)| button.in_place())
        .collect()
}

/// A menu of the speaker's characters other than `now`.
pub fn switch_menu(game: &Game<'_>, now: Option<CharacterId>) -> Result<Option<Control>> {
    let own = game
        .known_roster()?
        .into_iter()
        .filter(|it| it.is_played_by(&game.audience()) && Some(it.id) != now);
    Ok(Menu::new(
        "Act for another",
        "characters",
        own.map(|it| MenuItem::new(it.id, it.name)),
        DoorPress::Switch,
    )
    .control()
    .map(Control::in_place))
}

/// A player's choice becomes their active character. A GM's does not, or the party would gain an NPC.
pub fn switch(game: &mut Game<'_>, id: CharacterId) -> Result<Reply> {
    let (character, speaker) = (game.act_for(id)?, game.speaker);
    if !character.npc && character.player == speaker.member {
        game.activate(&speaker.member, id)?;
    }
    let mut reply = open(game, id)?;
    reply.cards[0].line = format!("You now act for {}.", character.name);
    Ok(reply)
}
