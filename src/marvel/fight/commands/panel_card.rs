//! The text and the buttons of the Act panel.

use super::panel::{Act, Plan};
use super::situation::Circumstance;
use crate::base::text::words::few;
use crate::base::{Keyword, Name};
use crate::game::rules::{CharacterId, Who};
use crate::game::{Game, Occasion, Result};
use crate::marvel::feats::RollFeat;
use crate::marvel::fight::{FightPress, Fighter, Intent, Scene, ground, moves, plan};
use crate::marvel::magic::CastSpell;
use crate::marvel::magic::view::odds;
use crate::marvel::rules::behaviour::Reach;
use crate::marvel::rules::character::Activity;
use crate::marvel::rules::fight::{Attack, Defend, Effort};
use crate::marvel::sheet::view::glance;
use crate::play::commands::panel::{odds_card, other_target_button, say_button};
use crate::play::view::pending;
use crate::play::view::refusals::stopped;
use crate::play::view::traits::agree;
use crate::play::{Action, TablePress};
use crate::ui::{Card, Control, Panel, Press};

impl Act {
    pub(super) fn situation_card(&self) -> Card {
        let back =
            FightPress::Plan(Box::new(Plan { is_in_situation: false, ..self.plan.clone() }), None);
        Card::private("What is the situation? It counts for this one action.").button("Back", back)
    }

    pub(super) fn main_card(&self, game: &mut Game<'_>) -> Result<Card> {
        let by = self.actors();
        let situation =
            self.situation(game)?.map(|all| all.only(|it| self.plan.situation.contains(&it)));
        let mut action = self.plan.action.clone();
        action
            .iter_mut()
            .zip(&situation)
            .for_each(|(action, situation)| situation.apply(&mut **action));
        let reasons = situation.and_then(|it| it.words());
        let mut card = self
            .odds(game, action.as_deref())?
            .lines(reasons.as_ref().map(|it| format!("Situation: {it}")));
        card = card.lines(self.cautions());
        let acted = by.iter().filter(|it| self.lineup.round.has_acted(&it.part));
        if let Some(fighter) = acted.min_by_key(|it| it.part.due.is_none()) {
            card.line = format!("{} {}", acted_warning(game, fighter)?, card.line);
        }
        if let [only] = by.as_slice() {
            let (waiting, answers) = pending::awaited_of(game, &only.character)?;
            if !waiting.is_empty() {
                card.line =
                    format!("{} has a roll to make first. {}", only.character.name, card.line);
            }
            card = glance::above(card, &only.character, &game.audience())
                .lines(waiting)
                .controls(answers);
        }
        card.footer.extend(
            self.plan.focus.is_none().then(|| format!("Round {}", self.lineup.round.number)),
        );
        let on = Occasion { situation: reasons, ..Occasion::default() };
        Ok(card
            .controls(self.ways_to_go(game, action, &on)?)
            .controls(self.other_moves(game)?)
            .controls(self.refinements(game)?))
    }

    fn odds(&self, game: &mut Game<'_>, action: Option<&dyn Action>) -> Result<Card> {
        Ok(match (action, self.actors().first()) {
            // The brief odds leave out the ways to improve a cast, which this panel cannot set.
            (Some(action), _)
                if let Some(Ok(forecast)) =
                    action.get::<CastSpell>().map(|it| it.forecast(game)) =>
            {
                odds::brief(&forecast)
            }
            (Some(action), _) => odds_card(game, action)?,
            (None, Some(first)) => match first.marvel().check_able(Activity::Any) {
                Err(why) => Card::private(stopped(&first.character.name, &why).cause),
                Ok(()) if !self.is_commanded(game) => {
                    Card::private(format!("{} is under another's control.", first.character.name))
                }
                Ok(()) => Card::private("Choose what to do."),
            },
            (None, None) => {
                Card::private("Who acts? Choose one, or several NPCs to attack together.")
            }
        })
    }

    /// What the odds leave out, and the player must know before they press **Go**.
    fn cautions(&self) -> Vec<String> {
        let Some(action) = &self.plan.action else { return Vec::new() };
        let targets =
            || action.targets().iter().filter_map(Who::id).map(|id| self.lineup.fighter(id));
        let fallen = Vec::from_iter(
            targets().flatten().filter(|it| it.marvel().has_fallen()).map(|it| &it.character.name),
        );
        let cautions = [
            (!fallen.is_empty())
                .then(|| format!("{} {} down.", few(&fallen), agree("[is|are]", fallen.len() > 1))),
            (self.plan.focus.is_none() && targets().any(|it| it.is_none()))
                .then(|| "A target has left the fight.".to_owned()),
            action
                .get::<Attack>()
                .and_then(|it| it.options.pull)
                .map(|colour| format!("The blow is pulled to {}.", colour.title())),
            (self.plan.by.len() > 1).then(|| {
                format!("{} attack together, going round the targets.", self.plan.by.len())
            }),
        ];
        cautions.into_iter().flatten().collect()
    }

    /// **Go** and **Go with Karma**, or else the move that would bring the target within reach.
    fn ways_to_go(
        &self,
        game: &mut Game<'_>,
        action: Option<Box<dyn Action>>,
        on: &Occasion,
    ) -> Result<Vec<Control>> {
        if let Some(area) = self.way_to_the_target(game)? {
            let press = FightPress::MoveTo(self.plan.by[0], area.clone());
            return Ok(vec![
                Control::button(format!("Move to {area}"), press).next_step().submitting(),
            ]);
        }
        let (Some(mut action), Some(by)) = (action, self.actors().first().copied()) else {
            return Ok(Vec::new());
        };
        let has_karma = action.karma_mut().is_some()
            && game.audience().plays(&by.character)
            && by.marvel().stakeable() > 0
            && action.get::<CastSpell>().is_none_or(|cast| {
                CastSpell { karma: Some(by.marvel().stakeable()), ..cast.clone() }
                    .forecast(game)
                    .is_ok()
            });
        let go = |label, karma| {
            let press = Press::from(FightPress::Go {
                action: action.clone(),
                drawn: game.next_number(),
                karma,
            });
            Control::button(label, press.on(on)).submitting()
        };
        Ok([go("Go", false).next_step()]
            .into_iter()
            .chain(has_karma.then(|| go("Go with Karma", true)))
            .collect())
    }

    /// The moves that the menu of actions does not hold.
    fn other_moves(&self, game: &Game<'_>) -> Result<Vec<Control>> {
        let (by, mut buttons) = (self.actors(), Vec::new());
        let mut offer = |applies: bool, button: Control| buttons.extend(applies.then_some(button));
        let is_in_a_fight = self.plan.focus.is_none();
        if let ([only], true) = (by.as_slice(), is_in_a_fight) {
            let (id, sheet) = (only.character.id, only.marvel());
            let is_free = sheet.can_act() && self.is_commanded(game);
            let can = |how: Effort| how.challenge(sheet, 0, game.settings().rules).is_ok();
            let effort = |how: Effort| {
                let action = Box::new(Defend::new(id, how));
                Control::button(
                    how.title(),
                    FightPress::Go { action, drawn: game.next_number(), karma: false },
                )
                .submitting()
            };
            offer(
                is_free && self.lineup.ground.is_some(),
                Control::button("Move", FightPress::Move(id)).in_place(),
            );
            offer(can(Effort::ShakeOff), effort(Effort::ShakeOff));
            offer(can(Effort::ComeRound), effort(Effort::ComeRound).for_gm());
            offer(
                is_free && !moves::patients(game)?.is_empty(),
                Control::button("Aid", FightPress::Aid(id)).submitting(),
            );
            offer(
                sheet.may_hold_on(),
                Control::button("Hold on", FightPress::HoldOn(Some(id))).submitting(),
            );
            offer(is_free, self.something_else(game, id)?);
        }
        let may_pass = is_in_a_fight
            && !by.is_empty()
            && self.is_commanded(game)
            && by.iter().all(|it| self.lineup.awaits(it));
        offer(
            may_pass,
            Control::button("Pass", FightPress::Pass(Some(self.plan.by.clone()))).submitting(),
        );
        Ok(buttons)
    }

    /// Of the Situation, only the plain shifts apply to a FEAT.
    fn something_else(&self, game: &Game<'_>, by: CharacterId) -> Result<Control> {
        let is_plain =
            |it| matches!(it, Circumstance::Shift(_)) && self.plan.situation.contains(&it);
        let (shift, situation) = self
            .situation(game)?
            .map(|all| all.only(is_plain))
            .map_or((0, None), |it| (it.total(), it.words()));
        let press = Press::from(FightPress::SomethingElse { by, shift })
            .on(&Occasion { situation, ..Occasion::default() });
        Ok(Control::button("Something else", press).in_place())
    }

    /// The buttons that change the plan, or look something up. A full panel drops the last of them.
    fn refinements(&self, game: &Game<'_>) -> Result<Vec<Control>> {
        let (plan, mut buttons) = (&self.plan, Vec::new());
        let changed = |label, plan| Control::button(label, FightPress::Plan(Box::new(plan), None));
        if let Some(mut action) = plan.action.clone() {
            let has_a_situation = self.situation(game)?.is_some_and(|it| !it.is_empty());
            buttons.extend(
                has_a_situation
                    .then(|| changed("Situation", Plan { is_in_situation: true, ..plan.clone() })),
            );
            buttons.push(say_button(self.press(None)));
            let takes_more = action.targets_mut().is_some()
                && !plan.several
                && !self.is_aimed_at_an_area(game, &*action)?;
            buttons.extend(
                takes_more
                    .then(|| changed("Several targets", Plan { several: true, ..plan.clone() })),
            );
            buttons.extend(plan.focus.and_then(|_| other_target_button(&*action)));
            buttons.extend(
                action
                    .get::<RollFeat>()
                    .map(|feat| feat.other_rolls(game))
                    .transpose()?
                    .unwrap_or_default(),
            );
        }
        if let [only] = self.actors().as_slice()
            && game.audience().plays(&only.character)
        {
            buttons.push(Control::button("Sheet", TablePress::Sheet(only.character.id)).in_place());
        }
        Ok(buttons)
    }

    /// For an action that is refused, the area that brings its user nearest to the target. One that
    /// works at a distance needs only the free move.
    fn way_to_the_target(&self, game: &mut Game<'_>) -> Result<Option<Name>> {
        let (by, action) =
            (self.actors(), self.plan.action.as_deref().filter(|_| self.lineup.ground.is_some()));
        let (Some(action), [by]) = (action, by.as_slice()) else { return Ok(None) };
        let target = action.targets().first().and_then(|it| self.lineup.fighter(it.id()?));
        let Some(target) = target.filter(|_| action.odds(game).is_err()) else { return Ok(None) };
        let (id, needs_touch) = (
            by.character.id,
            plan::use_of(game, by, action)?.is_none_or(|it| it.reach == Reach::Touch),
        );
        let fight = Scene::of_ids(game, id, [])?.fight;
        let most = fight
            .allowance(id)
            .map_or(0, |it| if needs_touch || it.free == 0 { it.in_all } else { it.free });
        Ok(ground::area_name(&fight, fight.way_toward(id, target.part.position, most).next()))
    }
}

fn acted_warning(game: &Game<'_>, fighter: &Fighter) -> Result<String> {
    let name = &fighter.character.name;
    let gathering = game.peek::<Intent>(fighter.character.id, "")?.and_then(|it| it.gathering);
    Ok(match gathering.zip(fighter.part.due) {
        Some((gathering, round)) => format!(
            "{name} is casting {} until round {round} ends, and any action but a dodge drops it.",
            gathering.cast.spell
        ),
        None => format!("{name} has already acted this round."),
    })
}
