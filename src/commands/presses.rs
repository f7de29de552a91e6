//! What each button, menu and form does.

use super::casting::panel::CastPanel;
use super::casting::{self, amend, answer, secret};
use super::command::Args;
use super::panel::Panel;
use super::{amber, campaign, fight, help, marvel, registry, sheets, table};
use crate::actions::amber::Ruling;
use crate::actions::{Action, Episode};
use crate::game::Game;
use crate::refusal::Result;
use crate::view::{Filled, Press, Pressed, Reply};

pub fn press(game: &mut Game<'_>, press: Press, filled: &Filled) -> Result<Reply> {
    let (form, chosen) = (&Args::of_form(filled), &filled.chosen);
    match press {
        Press::Do(action) => casting::act::perform(game, action),
        Press::Panel(Action::Feat(feat), field) => feat.choose(game, field, chosen),
        Press::Panel(cast, field) => CastPanel(cast).choose(game, field, chosen),
        Press::ChooseBeing(cast) => casting::act::with_being(game, *cast, form.chosen()?),
        Press::Again(entry) => casting::act::perform(game, Episode::repeatable(game, entry)?),
        Press::Details(entry) => secret::details(game, entry),
        Press::Peek(entry) => secret::peek(game, entry),
        Press::Reveal(entry) => secret::reveal(game, entry),
        Press::Amend(entry) => amend::amend(game, entry, form),
        Press::Meant { entry, place, id } => amend::meant(game, entry, place, id),
        Press::Answer { entry, step, with } => answer::answer(game, entry, step, with, form),
        Press::Sustain(entry) => marvel::follow_up::sustain(game, entry),
        Press::End(caster, spell) => sheets::spells::end(game, caster, &spell),
        Press::Hit(entry) => marvel::follow_up::hit(game, entry),
        Press::Damage(entry) => marvel::follow_up::damage(game, entry, form),
        Press::TakeEffect(entry) => marvel::follow_up::take_effect(game, entry),
        Press::Lessen(entry) => marvel::follow_up::lessen(game, entry),
        Press::Act => fight::panel::open(game),
        Press::Plan(plan, field) => {
            fight::panel::Act::new(game, *plan)?.choose(game, field, chosen)
        }
        Press::Go { action, drawn, karma } => fight::panel::go(game, *action, drawn, karma, form),
        Press::Pass(ids) => fight::moves::pass(game, ids),
        Press::HoldOn(Some(id)) => fight::moves::hold_on(game, id),
        Press::HoldOn(None) => fight::moves::hold_on_pressed(game),
        Press::Aid(by) => fight::moves::aid(game, by, form.chosen().ok()),
        Press::NextRound { began, round } => fight::round::next_pressed(game, began, round),
        Press::EndFight { began } => fight::round::end_pressed(game, began),
        Press::SampleFight(mage) => fight::sample::start(game, mage),
        Press::Overrule(entry) => amber::cast::rule(game, entry, Ruling::Overrule),
        Press::Bend(entry) => amber::cast::rule(game, entry, Ruling::Bend(form.chosen_word()?)),
        Press::Fumble(entry) => amber::cast::rule(game, entry, Ruling::Fumble),
        Press::Intrusive(entry) => amber::cast::rule(game, entry, Ruling::Intrusive),
        Press::LetItPass(entry) => amber::cast::rule(game, entry, Ruling::LetItPass),
        Press::GoThrough(entry) => amber::cast::go_through(game, entry),
        Press::Aim(cast) => CastPanel(Action::Sorcery(cast)).draw(game),
        Press::Fill(cast) => casting::act::with_fill(game, *cast, form),
        Press::Build(sketch, open) => {
            amber::builder::Builder { sketch: *sketch, open }.choose(game, open, chosen)
        }
        Press::SaveSketch(sketch) => amber::craft::save(game, *sketch, form),
        Press::Grant { to, being, rank } => {
            marvel::being::grant(game, to, being, form.chosen()?, rank)
        }
        Press::Craft { by, design, replace } => amber::craft::keep(game, by, *design, replace),
        Press::Paste { npc, name } => sheets::import::pasted(game, npc, name, &filled.fields),
        Press::ChooseRow { npc, rows } => {
            sheets::import::choose_row(game, npc, rows, form.chosen().ok())
        }
        Press::Recast(id) => sheets::import::recast(game, id, &form.chosen()?),
        Press::Rename(id) => sheets::import::rename(game, id, form.chosen()?),
        Press::ActForNobody => sheets::character::act_for_nobody(game),
        Press::RollTheRest(entry) => campaign::call::roll_the_rest(game, entry),
        Press::Retribution(entry) => {
            marvel::follow_up::retribution(game, entry, form.chosen_word()?)
        }
        Press::AwardKarma(entry) => campaign::karma::award_spoils(game, entry, form),
        Press::Ledger(id, before) => {
            Ok(campaign::karma::ledger(game, id, Some(&before))?.pressed(Pressed::IsReplaced))
        }
        Press::Recap { since, whole } => {
            Ok(campaign::recap::show(game, since, whole)?.pressed(Pressed::IsReplaced))
        }
        Press::Share(since) => campaign::recap::share(game, since),
        Press::RollUp { name, npc } => {
            Ok(campaign::roll_up::roll(game, name, npc)?.pressed(Pressed::IsReplaced))
        }
        Press::Keep(rolled) => campaign::roll_up::keep(game, *rolled, form),
        Press::Undo(entry) => table::undo::undo(game, Some(entry)),
        Press::NextTurn(turn) => table::time::next_turn(game, turn),
        Press::Log { about, before, waiting: true } => table::log::waiting(game, about, before),
        Press::Log { about, before, .. } => {
            Ok(table::log::page(game, about, before)?.pressed(Pressed::IsReplaced))
        }
        Press::Help => {
            Ok(help::show(game, &form.chosen()?, registry::CHAPTERS)?.pressed(Pressed::IsReplaced))
        }
        Press::Forget(member) => table::forget::confirm(game, &member),
        Press::DeleteGame => table::games::confirm_delete(game),
        Press::Repair => table::repair::confirm(game),
        Press::Page { of, .. } => self::press(game, *of, filled),
        Press::Typed(invocation) => registry::run(game, &invocation, None),
    }
}
