//! `/gm`: the party, the clock, the fight, and whatever waits for the GM.

use super::DoorPress;
use super::forms::DoorForm;
use super::gm_panel::{GmPanel, Task};
use crate::amber::rules::Place;
use crate::base::prose;
use crate::base::text::words::few;
use crate::game::rules::System;
use crate::game::{Addressee, Audience, DocumentKind, Entry, GAME, Game, Highlight, Result};
use crate::marvel::fight::view::card as fight_card;
use crate::marvel::fight::{FightPress, Lineup};
use crate::marvel::rules::fight::Side;
use crate::play::view::{episode, pending, time};
use crate::play::{Episode, NPC, Pending, TablePress};
use crate::table::characters::commands::import::IMPORT;
use crate::table::commands::{log, recap, settings};
use crate::table::view::party;
use crate::ui::{Access, Card, Command, Control, Reply};

/// Each decision is a message of its own, so only a few are shown at once.
const DECISIONS_AT_ONCE: usize = 3;
const SECRETS_LISTED: usize = 3;
const LISTED: usize = 8;

pub static GM: Command = Command {
    name: "gm",
    about: "Open your screen: everything that a GM does starts here",
    example: "/gm",
    access: Access::Gm("open the GM's screen"),
    options: &[],
    run: |game, _| {
        let waiting = Pending::all(game)?;
        let own = waiting
            .iter()
            .filter(|it| it.awaited().contains(&Addressee::Gm))
            .take(DECISIONS_AT_ONCE);
        let (secret, hung) =
            (latest(game, Highlight::SecretCast)?, latest(game, Highlight::Hanging)?);
        let mut shown = Vec::from_iter(secret.iter().chain(own).chain(&hung));
        let mut seen = std::collections::HashSet::new();
        shown.retain(|it| seen.insert(it.origin));
        Ok(Reply::from(overview(game, &waiting)?)
            .and(shown.into_iter().map(|it| episode::for_the_gm(game, it))))
    },
};

pub fn screen(game: &mut Game<'_>) -> Result<Reply> {
    game.require_gm("open the GM's screen")?;
    Ok(overview(game, &Pending::all(game)?)?.into())
}

fn overview(game: &Game<'_>, waiting: &[Episode]) -> Result<Card> {
    let mut party = game.active_characters()?;
    party.retain(|it| !it.npc);
    if party.is_empty() && game.count_everyones(DocumentKind::Character)? == 0 {
        return Ok(checklist(game));
    }
    let own = waiting.iter().filter(|it| it.awaited().contains(&Addressee::Gm)).count();
    let lineup = game.peek_fight()?.map(|round| game.lineup(round)).transpose()?;
    let line = match own {
        0 if lineup.as_ref().is_some_and(|it| it.up(&Audience::Gm) == Some(Side::Foes)) => {
            "The foes wait for you.".to_owned()
        }
        0 => "Nothing waits for you.".to_owned(),
        1 => "1 decision waits for you.".to_owned(),
        _ => format!("{own} decisions wait for you."),
    };
    let card = Card::private(format!("{line} It is {}.", time::reading(game.peek_clock()?)));
    let mut card = card.section("The party", party.iter().map(|it| party::line(it, &Audience::Gm)));
    let is_amber = !party.is_empty() && party.iter().all(|it| it.sheet.system() == System::Amber);
    card = match &lineup {
        Some(lineup) => with_fight(card, lineup),
        None => card.controls((!is_amber).then(|| GmPanel::button(Task::Fight).next_step())),
    };
    let waits = |it: &Episode| {
        let whose = it.outcome.actor().map(|by| format!(" ({})", by.name)).unwrap_or_default();
        format!("#{}{whose} waits for {}.", it.origin, pending::awaited(&it.outcome.questions()))
    };
    let more = (waiting.len() > LISTED).then(|| format!("And {} more.", waiting.len() - LISTED));
    let secrets = standing(game, Highlight::SecretCast)?
        .into_iter()
        .take(SECRETS_LISTED)
        .map(|it| format!("#{} {}", it.number, it.record.line));
    Ok(card
        .section("Secret casts", secrets)
        .section("Waiting", waiting.iter().take(LISTED).map(waits).chain(more))
        .controls(buttons(game, is_amber, !waiting.is_empty())))
}

fn with_fight(card: Card, lineup: &Lineup) -> Card {
    let (round, up) = (lineup.round, lineup.up(&Audience::Gm));
    let awaited = Vec::from_iter(lineup.awaited(&Audience::Gm).map(|it| &it.character.name));
    let state =
        format!("Round {}: {}.", round.number, fight_card::who_is_up(lineup, &Audience::Gm));
    let [foes_act, next_round, end_fight] = fight_card::gm_buttons(round);
    let buttons = [
        if up == Some(Side::Foes) { foes_act.next_step() } else { foes_act },
        if up.is_none() { next_round.next_step() } else { next_round },
        Control::button("Act", FightPress::Act),
        Control::button("Every figure", crate::marvel::fight::commands::round::SHOW.call()),
        Control::button("Add foes", DoorForm::Reinforcements.press([])),
        end_fight,
    ];
    card.section(
        "The fight",
        [state]
            .into_iter()
            .chain((!awaited.is_empty()).then(|| format!("Yet to act: {}", few(&awaited)))),
    )
    .controls(buttons.map(Control::in_place))
}

fn buttons(game: &Game<'_>, is_amber: bool, anything_waits: bool) -> Vec<Control> {
    let has_places = game.count::<Place>(GAME).is_ok_and(|places| places > 0);
    let panels = [
        (!is_amber, Task::Call),
        (!is_amber, Task::Award),
        (true, Task::Time),
        (!is_amber, Task::Contacts),
        (is_amber || has_places, Task::Places),
        (is_amber || has_places, Task::Sorcerers),
    ];
    let panels =
        panels.into_iter().filter(|(applies, _)| *applies).map(|(_, task)| GmPanel::button(task));
    let waits = TablePress::Log { about: None, before: None, waiting: true };
    let latest = game.latest_change().ok().map(|entry| {
        Control::button(format!("Undo #{}", entry.number), TablePress::Undo(entry.number))
    });
    let others = [
        Control::button("Recap", recap::RECAP.call()),
        Control::button("Note", DoorForm::Note.press([])),
        Control::button("Add an effect", DoorForm::Effect.press([])),
        Control::button("Add an NPC", IMPORT.call().with(NPC, true)),
        Control::button("Log", log::LOG.call()),
    ];
    let others = others.into_iter().chain(latest).map(Control::in_place);
    panels
        .chain(others)
        .chain([GmPanel::button(Task::Settings)])
        .chain(anything_waits.then(|| Control::button("Post what waits", waits)))
        .collect()
}

/// What to do in a game that has no characters yet.
fn checklist(game: &Game<'_>) -> Card {
    let is_named = game.settings().gm.is_some() || game.settings().gm_role.is_some();
    let steps = [
        format!(
            "{} Name the GM, who is then mentioned when a decision waits.",
            if is_named { "✓" } else { "1." }
        ),
        "2. Invite the players. Each gets a character with one tap.".to_owned(),
        "3. If you like, choose the edition and house rules in Settings.".to_owned(),
        prose("Then type `/gm` again."),
    ];
    let name_me = settings::SET.call().with(settings::GM, &game.speaker.member);
    let card = Card::private("This game is empty. Set it up in three steps.").lines(steps);
    card.controls((!is_named).then(|| Control::button("I am the GM", name_me).next_step()))
        .next_step("Invite the players", DoorPress::Invite)
        .controls([GmPanel::button(Task::Settings)])
}

/// The recent entries of a kind that still stand, newest first.
fn standing(game: &Game<'_>, kind: Highlight) -> Result<Vec<Entry>> {
    game.highlights(kind)
        .take(LISTED)
        .filter(|it| it.as_ref().map_or(true, Entry::stands))
        .collect()
}

/// The latest cast of a kind that has no card for the table, unless it has been revealed, or is hung and its time has passed.
fn latest(game: &Game<'_>, kind: Highlight) -> Result<Option<Episode>> {
    let Some(mut cast) =
        standing(game, kind)?.first().and_then(|entry| Episode::of(game, entry).ok()?)
    else {
        return Ok(None);
    };
    let is_over = kind == Highlight::Hanging
        && cast.sorcery()?.casting.ready_at() <= Some(game.peek_clock()?.elapsed);
    Ok((!is_over && cast.revealed_in(game)?.is_none()).then_some(cast))
}
