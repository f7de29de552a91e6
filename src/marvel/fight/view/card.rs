//! The fight at a glance.

use crate::base::{Keyword, bold, clip, commas, count, limits, prose};
use crate::game::Audience;
use crate::game::rules::effect::{Does, Effect};
use crate::marvel::fight::{FightPress, Fighter, Lineup};
use crate::marvel::foes::FoePress;
use crate::marvel::rules::character::MarvelSheet;
use crate::marvel::rules::fight::{Area, Round, Side};
use crate::marvel::sheet::view::sheet::health_bar;
use crate::play::view::{effects, pending};
use crate::play::{Question, Topic};
use crate::ui::{Card, Control, Standing, pages};

/// Limits on a line's name length and effects. A crowded card falls back on the tighter ones.
const ROOM: [(usize, usize); 4] = [(limits::NAME_CHARS, 6), (30, 3), (20, 1), (8, 0)];

/// The card that the table relies on. `waiting` is what the fighters have yet to answer.
pub fn live(lineup: &Lineup, waiting: &[Question], since: Option<u64>) -> Card {
    let card = drawn(lineup, waiting, &Audience::Table)
        .lines(since.map(pending::since))
        .next_step("Act", FightPress::Act)
        .button("Pass", FightPress::Pass(None))
        .button("Nudge", FightPress::NudgeFighters);
    Card { live: true, ..card.controls(gm_buttons(lineup.round)).standing(Standing::Fight) }
}

pub fn won(round: Round) -> Card {
    let [.., end_fight] = gm_buttons(round);
    Card::public("Every foe is down.").controls([end_fight])
}

/// **Foes act**, **Next round** and **End fight**.
pub fn gm_buttons(Round { began, number: round, .. }: Round) -> [Control; 3] {
    [
        Control::button("Foes act", FoePress::FoesAct { began, round }),
        Control::button("Next round", FightPress::NextRound { began, round }),
        Control::button("End fight", FightPress::EndFight { began }),
    ]
    .map(Control::for_gm)
}

/// The next step, for a message that tells whose turn it is.
pub fn turn_buttons(round: Round, up: Option<Side>) -> Vec<Control> {
    let ([foes_act, next_round, _], act) =
        (gm_buttons(round), Control::button("Act", FightPress::Act).next_step());
    match up {
        Some(Side::Heroes) => vec![act],
        Some(Side::Foes) => vec![act, foes_act.next_step()],
        None => vec![next_round.next_step()],
    }
}

/// The GM's card, with every figure and every secret.
pub fn for_the_gm(lineup: &Lineup, waiting: &[Question]) -> Card {
    drawn(lineup, waiting, &Audience::Gm).title("The fight, with every figure").private_if(true)
}

pub fn who_is_up(lineup: &Lineup, audience: &Audience) -> String {
    let any_has_acted = lineup.known_to(audience).any(|it| lineup.round.has_acted(&it.part));
    match lineup.up(audience) {
        Some(side) => format!("the {side} are up"),
        None if lineup.is_empty_for(audience) => "the fight is empty".to_owned(),
        None if any_has_acted => "everyone has acted".to_owned(),
        None => "nobody can act".to_owned(),
    }
}

fn drawn(lineup: &Lineup, waiting: &[Question], audience: &Audience) -> Card {
    let round = lineup.round;
    let line = format!("Round {}: {}.", round.number, who_is_up(lineup, audience));
    if lineup.is_empty_for(audience) {
        let how = "A GM fills it with `/fight add name:Thug count:3`. A player joins by attacking or casting.";
        return Card::public(line).lines([prose(how)]);
    }
    let mut card = Card::default();
    for room in ROOM {
        let sides = [round.first(), round.first().other()];
        let known = || lineup.known_to(audience);
        card = match &lineup.ground {
            None => sides.into_iter().fold(Card::public(&line), |card, side| {
                card.section(
                    heading(round, side, audience),
                    lines(
                        lineup,
                        waiting,
                        known().filter(|it| it.part.side == side),
                        audience,
                        room,
                    ),
                )
            }),
            Some(ground) => {
                let order = commas(
                    sides.map(|side| format!("{} {}", badge(side), heading(round, side, audience))),
                );
                let areas = ground.areas.iter().enumerate().flat_map(|(at, area)| {
                    let here = sides.into_iter().flat_map(|side| {
                        known().filter(move |it| (it.part.side, it.part.position.at) == (side, at))
                    });
                    [area_heading(lineup, area, audience, room)]
                        .into_iter()
                        .chain(lines(lineup, waiting, here, audience, room))
                });
                Card::public(&line).lines([order]).lines(areas)
            }
        };
        if pages::surely_fits(&card) || pages::paginate(&card).len() == 1 {
            break;
        }
    }
    card
}

/// The foes' sum would give their best Intuition away.
fn heading(round: Round, side: Side, audience: &Audience) -> String {
    let order = if side == round.first() { "first" } else { "second" };
    let sum = (side == Side::Heroes || *audience == Audience::Gm)
        .then(|| format!(", initiative {}", round.initiative[side.index()].sum()));
    format!("{} ({order}{})", side.title(), sum.unwrap_or_default())
}

/// On ground the sides are mixed, so each line shows its fighter's.
fn badge(side: Side) -> &'static str {
    if side == Side::Heroes { "🔵" } else { "🔴" }
}

/// "Altar · cover · Wall of Fire (3 rounds)".
fn area_heading(
    lineup: &Lineup,
    area: &Area,
    audience: &Audience,
    (name_chars, most_zones): (usize, usize),
) -> String {
    let zones = lineup.fighters.iter().flat_map(|maker| {
        let borne = &maker.marvel().effects;
        let is_here = move |it: &&Effect| {
            matches!(&it.does, Does::Zone(on) if on.name().is(&area.name))
                && audience.may_know(it.visibility())
        };
        borne.iter().filter(is_here).map(|zone| effects::on_a_fights_card(zone, borne))
    });
    let notes = area.cover.then(|| "cover".to_owned()).into_iter().chain(zones.take(most_zones));
    Vec::from_iter([bold(clip(area.name.as_str(), name_chars))].into_iter().chain(notes))
        .join(" · ")
}

/// A line for each character, or for numbered copies in the same state.
fn lines<'l>(
    lineup: &Lineup,
    waiting: &[Question],
    fighters: impl Iterator<Item = &'l Fighter>,
    audience: &Audience,
    (name_chars, effects): (usize, usize),
) -> Vec<String> {
    let mut groups: Vec<(&str, Vec<u32>, (String, String))> = Vec::new();
    for fighter in fighters {
        let name = &fighter.character.name;
        let asked = waiting.iter().find(|it| it.about.id() == Some(fighter.character.id));
        let asked = match asked.map(|question| question.topic) {
            Some(Topic::Check) => " · check waits",
            Some(_) => " · resistance waits",
            None => "",
        };
        let side = lineup
            .ground
            .as_ref()
            .map(|_| format!("{} ", badge(fighter.part.side)))
            .unwrap_or_default();
        let state =
            (side + mark(lineup, fighter), state(lineup.round, fighter, audience, effects) + asked);
        let (stem, number) = name
            .stem_and_number()
            .map_or((name.as_str(), None), |(stem, number)| (stem, Some(number)));
        let is_alike = |(other, numbers, same): &&mut (&str, Vec<u32>, _)| {
            *other == stem && !numbers.is_empty() && *same == state
        };
        match groups.iter_mut().find(is_alike).zip(number) {
            Some(((_, numbers, _), number)) => numbers.push(number),
            None => groups.push((stem, Vec::from_iter(number), state)),
        }
    }
    let line = |(stem, numbers, (mark, state)): (&str, Vec<u32>, (String, String))| {
        format!(
            "{mark} {}: {state}",
            format!("{} {}", clip(stem, name_chars), runs(numbers)).trim_end()
        )
    };
    groups.into_iter().map(line).collect()
}

/// "1–3, 5".
fn runs(mut numbers: Vec<u32>) -> String {
    numbers.sort_unstable();
    commas(numbers.chunk_by(|one, next| next - one == 1).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    }))
}

fn mark(lineup: &Lineup, fighter: &Fighter) -> &'static str {
    if lineup.awaits(fighter) {
        if fighter.is_away() { "–" } else { "▸" }
    } else if lineup.round.has_acted(&fighter.part) {
        "✓"
    } else {
        "✗"
    }
}

/// An NPC's Health as the table may know it.
pub fn health_in_a_word(sheet: &MarvelSheet) -> &'static str {
    match sheet.health {
        0 => "down",
        health if health == sheet.health_max => "unhurt",
        health if health * 2 > sheet.health_max => "hurt",
        _ => "badly hurt",
    }
}

fn state(round: Round, fighter: &Fighter, audience: &Audience, most_effects: usize) -> String {
    let (sheet, borne) = (fighter.marvel(), audience.effects_on(&fighter.character));
    let mut parts = vec![if fighter.shows_health_to(audience) {
        let bar = if fighter.character.npc { String::new() } else { health_bar(sheet) + " " };
        format!("{bar}{}/{}", sheet.health, sheet.health_max)
    } else {
        health_in_a_word(sheet).to_owned()
    }];
    parts.extend(fighter.is_away().then(|| "away".to_owned()));
    parts.extend(fighter.part.position.aloft.then(|| "aloft".to_owned()));
    if most_effects > 0 {
        let is_out = !fighter.character.npc && !sheet.conscious() && !sheet.is_dying_or_dead();
        parts.extend(is_out.then(|| "unconscious".to_owned()));
        let due = fighter.part.due.filter(|_| audience.may_know(fighter.part.visibility_of_due()));
        parts.extend(due.map(|round| format!("casting until round {round} ends")));
        parts.extend(
            round
                .attacks_left(&fighter.part)
                .map(|left| format!("{} left", count(left.count, "attack"))),
        );
    }
    parts.extend(
        borne
            .iter()
            .take(most_effects)
            .map(|effect| effects::on_a_fights_card(effect, &sheet.effects)),
    );
    parts.extend((borne.len() > most_effects).then(|| format!("+{}", borne.len() - most_effects)));
    parts.join(" · ")
}
