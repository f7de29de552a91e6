//! The **Act** panel, which builds an attack, a cast or a defence.

use serde::{Deserialize, Serialize};

use super::situation::{self, Circumstance, Situation};
use super::{card, menus};
use crate::base::{is_default, limits};
use crate::game::rules::{CharacterId, Who};
use crate::game::{Audience, Game, Result, refuse};
use crate::marvel::feats::RollFeat;
use crate::marvel::fight::offer::Focus;
use crate::marvel::fight::view::FightRefusal;
use crate::marvel::fight::{FightPress, Fighter, Intent, Lineup, Offer, moves, plan};
use crate::marvel::rules::behaviour::{Operation, Spread};
use crate::marvel::rules::fight::Attack;
use crate::marvel::uses::choice::{USES_MENU, use_choices};
use crate::play::commands::act;
use crate::play::{Action, PanelMenu};
use crate::ui::{Args, Fields, Menu, MenuItem, Panel, Press, Reply};

/// The **Act** panel as it stands.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub by: Vec<CharacterId>,
    /// None while nobody is chosen, or they can do nothing.
    pub action: Option<Box<dyn Action>>,
    /// Its menu of targets takes several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub several: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub situation: Vec<Circumstance>,
    /// The panel shows the menus of the Situation, in place of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_in_situation: bool,
    /// Set for a character who is in no fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub focus: Option<Focus>,
}

pub struct Act {
    pub(super) plan: Plan,
    pub(super) lineup: Lineup,
}

/// Opens on a player's character. A GM is first asked who acts, unless their own character is up.
pub fn open(game: &mut Game<'_>) -> Result<Reply> {
    let mut act = Act::new(game, Plan::default())?;
    let own = moves::own_fighter(game, &act.lineup)?.filter(|&id| {
        !game.is_gm() || act.lineup.awaited(&Audience::Gm).any(|it| it.character.id == id)
    });
    if own.is_none() && !game.is_gm() {
        game.acting(None)?;
        return refuse(FightRefusal::NoOwnFighter);
    }
    act.set_actors(game, Vec::from_iter(own))?;
    act.draw(game)
}

/// Opens on one character. With a `focus` the character need not be in a fight.
pub fn open_for(game: &mut Game<'_>, id: CharacterId, focus: Option<Focus>) -> Result<Reply> {
    game.directing(id)?.marvel()?;
    let mut act = Act::new(game, Plan { by: vec![id], focus, ..Plan::default() })?;
    if act.plan.by.is_empty() {
        return refuse(FightRefusal::NoOwnFighter);
    }
    act.set_actors(game, vec![id])?;
    act.draw(game)
}

/// Draws the panel again around an action, outside a fight.
pub fn reopen(game: &mut Game<'_>, action: Box<dyn Action>, focus: Focus) -> Result<Reply> {
    let plan = Plan {
        by: action.actors().to_vec(),
        action: Some(action),
        focus: Some(focus),
        ..Plan::default()
    };
    Act::new(game, plan)?.draw(game)
}

impl Act {
    /// Drops the actors who have left the fight, or whom the speaker does not play.
    pub fn new(game: &mut Game<'_>, mut plan: Plan) -> Result<Self> {
        let lineup = match (plan.focus, plan.by.first()) {
            (Some(_), Some(&id)) => game.lineup_around(id)?,
            _ => card::lineup(game)?,
        };
        plan.by.retain(|&id| {
            lineup.fighter(id).is_some_and(|it| {
                game.audience().plays(&it.character) || it.is_commanded_by(&game.audience())
            })
        });
        Ok(Self { plan: if plan.by.is_empty() { Plan::default() } else { plan }, lineup })
    }

    pub(super) fn actors(&self) -> Vec<&Fighter> {
        self.plan.by.iter().filter_map(|&id| self.lineup.fighter(id)).collect()
    }

    /// False for a player whose character is under another's control.
    pub(super) fn is_commanded(&self, game: &Game<'_>) -> bool {
        self.actors().iter().all(|it| it.is_commanded_by(&game.audience()))
    }

    fn set_actors(&mut self, game: &Game<'_>, ids: Vec<CharacterId>) -> Result<()> {
        (self.plan.by, self.plan.situation) = (ids, Vec::new());
        let action = if self.is_commanded(game) {
            plan::opening(game, &self.lineup, &self.actors(), self.plan.focus)?
        } else {
            None
        };
        self.plan.several = action.as_ref().is_some_and(|action| action.targets().len() > 1);
        self.plan.action = action;
        Ok(())
    }

    /// The circumstances that the planned action can have.
    pub(super) fn situation(&self, game: &Game<'_>) -> Result<Option<Situation>> {
        let planned = self.plan.action.as_deref().zip(self.actors().first().copied());
        planned.map(|(action, by)| Situation::on_offer(game, &self.lineup, by, action)).transpose()
    }

    fn situation_fields(
        &mut self,
        game: &Game<'_>,
        fields: &mut Fields<'_, PanelMenu>,
    ) -> Result<()> {
        let choices =
            self.situation(game)?.map(|it| it.choices(&self.plan.situation)).unwrap_or_default();
        if let Some(chosen) =
            fields.many((PanelMenu::Situation, "Situation", "shifts"), Some(choices.len()), choices)
        {
            (self.plan.situation, self.plan.is_in_situation) = (chosen, false);
        }
        let attack = self.plan.action.as_ref().and_then(|it| it.get::<Attack>());
        let pulls =
            attack.zip(self.actors().first()).map(|(attack, by)| situation::pulls(by, attack));
        if let Some(pull) =
            fields.one((PanelMenu::Pull, "Pull the blow", "ways"), pulls.unwrap_or_default())
        {
            self.plan
                .action
                .iter_mut()
                .filter_map(|it| it.get_mut::<Attack>())
                .for_each(|it| it.options.pull = pull);
            self.plan.is_in_situation = false;
        }
        Ok(())
    }

    /// Whether the action fills an area of the ground, or teleports to one.
    pub(super) fn is_aimed_at_an_area(&self, game: &Game<'_>, action: &dyn Action) -> Result<bool> {
        let Some(by) = self
            .actors()
            .pop()
            .filter(|_| self.lineup.ground.is_some() && action.get::<Attack>().is_none())
        else {
            return Ok(false);
        };
        Ok(plan::use_of(game, by, action)?
            .is_some_and(|it| it.area != Spread::One || it.has(&Operation::Teleport)))
    }
}

impl Panel for Act {
    type Key = PanelMenu;

    fn press(&self, field: Option<PanelMenu>) -> Press {
        FightPress::Plan(Box::new(self.plan.clone()), field).into()
    }

    fn fields(&mut self, game: &mut Game<'_>, fields: &mut Fields<'_, PanelMenu>) -> Result<()> {
        if self.plan.is_in_situation {
            return self.situation_fields(game, fields);
        }
        let actors = menus::actors(game, &self.lineup, &self.plan.by);
        let most = (self.plan.by.len() != 1).then_some(Menu::PAGE);
        if self.plan.focus.is_none()
            && actors.iter().any(|(_, ids)| *ids != self.plan.by)
            && let Some(ids) = fields.many((PanelMenu::Who, "Who acts", "characters"), most, actors)
        {
            return self.set_actors(game, menus::ids(ids));
        }
        let Some(mut action) = self.plan.action.clone() else { return Ok(()) };
        let (lineup, by, now) = (&self.lineup, self.actors(), Offer::of(&*action));
        let (mut offers, mut uses) = (Vec::new(), Vec::new());
        for offer in Offer::all(game, &by)?
            .into_iter()
            .filter(|it| self.plan.focus.is_none_or(|focus| focus.admits(it, by[0].marvel())))
        {
            let (own, is_chosen) = (offer.uses(game, by[0])?, Some(&offer) == now.as_ref());
            offers.push((menus::item(&offer, &own).chosen_if(is_chosen), offer));
            if is_chosen && by.len() == 1 {
                let of_an_attack = action
                    .get::<Attack>()
                    .and_then(|_| own.iter().find(|it| it.harms())?.label.as_ref());
                uses = use_choices(&own, plan::label_of(&*action).or(of_an_attack));
            }
        }
        if let Some(offer) = fields.one((PanelMenu::What, "What to do", "actions"), offers) {
            action = plan::of_offer(game, lineup, &by, offer, None, action.targets().to_vec())?;
        } else if let Some((label, offer)) =
            (!uses.is_empty()).then(|| fields.one(USES_MENU, uses)).flatten().zip(now)
        {
            action =
                plan::of_offer(game, lineup, &by, offer, Some(label), action.targets().to_vec())?;
        } else if let Some(feat) = action.get_mut::<RollFeat>() {
            feat.subject_fields(game, fields, PanelMenu::Use)?;
        } else if self.is_aimed_at_an_area(game, &*action)? {
            let target = action
                .targets()
                .first()
                .and_then(|it| lineup.fighter(it.id()?))
                .map(|it| it.part.position.at);
            let named = plan::area_mut(&mut *action)
                .and_then(|it| lineup.ground.as_ref()?.place_of(it.as_ref()?));
            if let Some(area) = fields.one(
                (PanelMenu::Place, "Area", "areas"),
                menus::areas(game, lineup, by[0], named.or(target)),
            ) {
                action.retarget(Vec::new());
                plan::area_mut(&mut *action).into_iter().for_each(|at| *at = Some(area.clone()));
            }
        } else if action.targets_mut().is_some() {
            let aimed: Vec<_> = action.targets().iter().filter_map(Who::id).collect();
            let mut targets = menus::targets(game, lineup, by[0], &aimed);
            let several = self.plan.several || targets.iter().filter(|it| it.0.chosen).count() > 1;
            let nobody = MenuItem::new("nobody", "Nobody").chosen_if(action.targets().is_empty());
            targets.extend(
                (action.get::<Attack>().is_none() && !several).then_some((nobody, Vec::new())),
            );
            let most = several.then_some(limits::TARGETS);
            if let Some(ids) = fields.many((PanelMenu::Targets, "Target", "targets"), most, targets)
            {
                let ids = menus::ids(ids).into_iter().take(limits::TARGETS);
                action.retarget(ids.map(Who::Character).collect());
            }
        }
        self.plan.action = Some(action);
        Ok(())
    }

    fn card(&self, game: &mut Game<'_>) -> Result<Reply> {
        Ok(if self.plan.is_in_situation { self.situation_card() } else { self.main_card(game)? }
            .into())
    }
}

/// `drawn` is the entry that was next when the panel was drawn, so that a double tap acts once.
pub fn go(
    game: &mut Game<'_>,
    action: Box<dyn Action>,
    drawn: u32,
    karma: bool,
    form: &Args<'_>,
) -> Result<Reply> {
    let intents = game.peek_each::<Intent>(action.actors().iter().copied())?;
    if intents.iter().any(|(_, intent)| intent.entry >= drawn) {
        return refuse(FightRefusal::PanelIsStale);
    }
    if karma && action.actor().is_some() {
        act::with_karma(game, action, form)
    } else {
        act::perform(game, action)
    }
}
