//! The buttons under an Amber cast.

use crate::amber::casting::{AmberCast, CastDesign, Ruling, SorceryPress};
use crate::amber::places::PlacePress;
use crate::amber::rules::{Axis, Status, Wound};
use crate::base::{Keyword, Name};
use crate::game::rules::CharacterId;
use crate::game::{Character, Game, Listed};
use crate::play::{Episode, Outcome, Topic};
use crate::ui::{Control, Menu, MenuItem};

/// The controls that apply to the cast now, except **Fumble** and the answers to a contest.
pub fn after_a_cast(origin: u32, record: &AmberCast) -> Vec<Control> {
    let ruling = |label, ruling, press| {
        record.allows(ruling).then(|| Control::button(label, press).for_gm())
    };
    let axes = Axis::ALL.iter().filter(|&&axis| record.allows(Ruling::Bend(axis)));
    let axes = axes.map(|axis| MenuItem::new(axis, axis.title()));
    let is_hung = record.casting.status() == Status::Hung;
    let controls = [
        (!record.travellers().is_empty())
            .then(|| Control::button("Go through", SorceryPress::GoThrough(origin)).next_step()),
        record
            .left()
            .iter()
            .find(|(_, it)| it.does.enchantment().is_some_and(|own| own.gate.is_some()))
            .map(|(holder, gate)| {
                Control::button(
                    "Go through",
                    PlacePress::Gate { by: None, holder: *holder, key: gate.key() },
                )
                .next_step()
            }),
        is_hung.then(|| release(record.caster.id, &record.casting.design.name)),
        ruling("Overrule", Ruling::Overrule, SorceryPress::Overrule(origin)),
        ruling("Let it pass", Ruling::LetItPass, SorceryPress::LetItPass(origin)),
        ruling("Intrusive", Ruling::Intrusive, SorceryPress::Intrusive(origin)),
        Menu::new("GM: bend this in place of potency", "ways", axes, SorceryPress::Bend(origin))
            .control()
            .map(Control::for_gm),
    ];
    controls.into_iter().flatten().collect()
}

/// This button reveals that the caster was strained, so it is only on a GM's **Peek**.
pub fn fumble(origin: u32, record: &AmberCast) -> Option<Control> {
    record
        .allows(Ruling::Fumble)
        .then(|| Control::button("Fumble", SorceryPress::Fumble(origin)).for_gm())
}

/// Opens the casting panel on a hung spell.
pub fn release(by: CharacterId, spell: &Name) -> Control {
    Control::button("Release", SorceryPress::Aim(Box::new(CastDesign::new(by, spell.clone()))))
}

/// The GM's menu for the next target's wound. It shows no suggestion, because the table may see it.
pub fn wounds(episode: &Episode, record: &AmberCast) -> Option<Control> {
    let next = record.questions().into_iter().find(|it| it.topic == Topic::Wound)?;
    let press = SorceryPress::Wound { entry: episode.origin, step: episode.answers.len() };
    let prompt = format!("GM: how is {} now?", record.casting.targets[next.place].name);
    Menu::new(prompt, "wounds", Wound::ALL, press).control().map(Control::for_gm)
}

/// The GM's menu for a ward over an area. For the table it lists everyone that they have met, wherever
/// they are. For a GM alone, it lists those who are in the place.
pub fn inside(
    game: &Game<'_>,
    origin: u32,
    record: &AmberCast,
    is_private: bool,
) -> Option<Control> {
    if !record.casting.is_a_ward_over_an_area() {
        return None;
    }
    let is_here = |id| matches!(game.peek::<Character>(id, ""), Ok(Some(it)) if game.whereabouts(&it).is_ok_and(|there| there.is(&record.place)));
    let is_listed = |it: &Listed| {
        it.id != record.caster.id
            && if is_private {
                is_here(it.id)
            } else {
                matches!(game.table_has_met(it.id, it.npc), Ok(true))
            }
    };
    let names = game.roster().ok()?.into_iter().filter(is_listed).map(|it| {
        MenuItem::new(it.id, it.name).about("Choose once to put inside, and again to take out")
    });
    Menu::new("Who is inside", "names", names, SorceryPress::Inside(origin))
        .control()
        .map(Control::for_gm)
}
