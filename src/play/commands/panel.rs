//! What the panels of both games' casts share.

use crate::base::{Match, Name, limits, name};
use crate::game::rules::Who;
use crate::game::{Character, Game, Result, Stop, refuse};
use crate::play::options::targets;
use crate::play::view::refusals::PlayRefusal;
use crate::play::{
    Action, PanelMenu, PlayPress, SPELL_OPTION, Sight, TARGET, name_of, suggestions,
};
use crate::ui::{Args, Card, Choice, Control, Field, Fields, MenuItem, Press, Reply, Wrapper};

pub const CONDITIONS: (PanelMenu, &str, &str) = (PanelMenu::Conditions, "Conditions", "conditions");

/// Declares the fields for the spell and its targets, and returns a newly chosen spell. `about` gives
/// a few words on what a spell does.
pub fn spell_and_targets(
    game: &mut Game<'_>,
    cast: &mut dyn Action,
    fields: &mut Fields<'_, PanelMenu>,
    about: impl Fn(&Name) -> String,
) -> Result<Option<Name>> {
    let caster = game.directing(cast.actor().unwrap_or_default())?;
    let spells = game.spell_names(caster.id)?.into_iter().map(|it| named(it, cast.spell()));
    let spells = spells.map(|(item, name)| (item.about(about(&name)), name));
    let spell = fields.one((PanelMenu::What, "Spell", "spells"), spells);
    let choices = target_choices(game, cast.targets())?;
    let heading = (PanelMenu::Targets, "Targets", "targets");
    if let Some(targets) = fields.many(heading, Some(limits::TARGETS), choices) {
        match cast.targets_mut() {
            // Conditions that were ticked before any target describe the first one.
            Some(none) if none.is_empty() => *none = targets,
            _ => cast.retarget(targets),
        }
    }
    Ok(spell)
}

pub fn named(name: Name, now: Option<&Name>) -> Choice<Name> {
    (MenuItem::from(&name).chosen_if(now.is_some_and(|now| now.is(&name))), name)
}

/// The present targets come first.
fn target_choices(game: &Game<'_>, now: &[Who]) -> Result<Vec<Choice<Who>>> {
    let choice =
        |(who, name)| (MenuItem::new(value_of(&who), name).chosen_if(now.contains(&who)), who);
    let mut targets = Vec::new();
    for who in now {
        targets.extend(name_of(game, who)?.map(|name| (who.clone(), name)));
    }
    targets.extend(
        suggestions::target_choices(game)?.into_iter().filter(|(who, _)| !now.contains(who)),
    );
    Ok(targets.into_iter().map(choice).collect())
}

/// A character's id, or `=` and the name of a target that has no sheet.
pub fn value_of(target: &Who) -> String {
    match target {
        Who::Character(id) => id.to_string(),
        Who::Stranger(name) => format!("={name}"),
        Who::Table => String::new(),
    }
}

/// The spell that a character's panel opens on.
pub fn latest_spell(game: &Game<'_>, character: &Character) -> Result<Name> {
    let spells = game.spell_names(character.id)?;
    let find =
        |used: &String| name::find(&Name::clipped(used), spells.clone(), |it| it, Match::Part).ok();
    let recent = suggestions::recently_used(game, SPELL_OPTION)?.iter().find_map(find);
    let Some(spell) = recent.or(spells.first().cloned()) else {
        return refuse(PlayRefusal::NoSpells { name: character.name.clone() });
    };
    Ok(spell)
}

/// The odds as they stand, or else why the action would be refused.
pub fn odds_card(game: &mut Game<'_>, action: &dyn Action) -> Result<Card> {
    match action.odds(game) {
        Ok(odds) => Ok(odds.cards.into_iter().next().unwrap_or_default().private_if(true)),
        Err(Stop::Refused(why)) => Ok(Card::private(format!("{} {}", why.cause, why.remedy))),
        Err(fault) => Err(fault),
    }
}

/// The buttons that any action's panel may have: **Say**, and **Other target** if it takes targets.
pub fn extras(action: &dyn Action) -> impl Iterator<Item = Control> {
    let panel = PlayPress::Panel(dyn_clone::clone_box(action), None);
    [say_button(panel)].into_iter().chain(other_target_button(action))
}

pub fn say_button(panel: impl Into<Press>) -> Control {
    Control::button("Say", Wrapper::Say(panel.into()))
}

pub fn other_target_button(action: &dyn Action) -> Option<Control> {
    let mut action = dyn_clone::clone_box(action);
    action.targets_mut()?;
    Some(Control::button("Other target", PlayPress::NameTarget(action)))
}

/// Aims an action at names that are typed into a form, such as a guard who has no sheet.
pub fn name_target(
    game: &mut Game<'_>,
    mut action: Box<dyn Action>,
    form: &Args<'_>,
) -> Result<Reply> {
    if !form.has(TARGET) {
        let field = Field::line(TARGET, "Who or what is it aimed at?", "");
        return Ok(Reply::form("Other target", vec![field], PlayPress::NameTarget(action)));
    }
    action.retarget(targets(game, form, Sight::Met)?);
    action.edit(game, None, &[])
}
