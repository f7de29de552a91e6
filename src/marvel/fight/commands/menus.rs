//! The choices of the **Act** panel: who can act, what they can do, and to whom.

use std::collections::HashSet;

use crate::base::text::words::{count, few};
use crate::base::{Keyword, Name, limits};
use crate::game::rules::CharacterId;
use crate::game::{Character, Game};
use crate::marvel::fight::view::card::health_in_a_word;
use crate::marvel::fight::{Fighter, Lineup, Offer, plan};
use crate::marvel::rules::behaviour::Use;
use crate::marvel::rules::fight::{Area, Weapon};
use crate::marvel::uses::view::describe;
use crate::ui::{Choice, MenuItem};

/// A choice of one fighter, or of several at once.
type Group = Choice<Vec<CharacterId>>;

pub fn item(offer: &Offer, uses: &[Use]) -> MenuItem {
    let (kind, key, label) = match offer {
        Offer::Attack(Weapon::Power(name)) => ("power", name.as_str(), name.to_string()),
        Offer::Attack(Weapon::Bare(column)) => ("attack", column.word(), column.title()),
        Offer::Spell(name) => ("spell", name.as_str(), name.to_string()),
        Offer::Defence(effort) => ("defence", effort.word(), effort.title()),
        Offer::Roll => ("FEAT", "roll", "Roll".to_owned()),
    };
    let gist = describe::gist(uses);
    MenuItem::new(format!("{kind}:{key}"), label).about(if gist.is_empty() {
        kind.to_owned()
    } else {
        format!("{kind}: {gist}")
    })
}

/// The fighters that the speaker can act for. Those whom the round waits for come first.
pub fn actors(game: &Game<'_>, lineup: &Lineup, now: &[CharacterId]) -> Vec<Group> {
    let (audience, up) = (game.audience(), lineup.up(&game.audience()));
    let mut own: Vec<_> = lineup
        .fighters
        .iter()
        .filter(|it| {
            (audience.plays(&it.character) || it.is_commanded_by(&audience))
                && !it.marvel().is_dead()
        })
        .collect();
    own.sort_by_key(|it| {
        (
            it.commander.as_ref().is_some_and(|player| *player != game.speaker.member),
            !lineup.awaits(it),
            Some(it.part.side) != up,
        )
    });
    tick(each(&own, |it| it.character.npc && it.marvel().can_act() && lineup.awaits(it)), now)
}

pub fn targets(game: &Game<'_>, lineup: &Lineup, by: &Fighter, now: &[CharacterId]) -> Vec<Group> {
    let (known, side) = (plan::targets(game, lineup, by), by.part.side);
    let enemies = known.iter().filter(|it| it.part.side != side && it.marvel().conscious());
    let mut groups = each(&known, |it| it.marvel().conscious());
    for (item, ids) in &mut groups {
        if let [id] = ids[..]
            && let Some(areas) = lineup
                .fighter(id)
                .and_then(|it| lineup.distance(by, it))
                .filter(|_| id != by.character.id)
        {
            item.about = format!("{}, {}", away(areas), item.about);
        }
    }
    let all = group("all", &format!("All the {}", side.other()), enemies);
    groups.splice(0..0, all.filter(|(_, all)| groups.iter().all(|(_, ids)| ids != all)));
    groups.retain(|(_, ids)| ids.len() <= limits::TARGETS);
    tick(groups, now)
}

/// The areas of the ground, each with its distance and those who are in it.
pub fn areas(
    game: &Game<'_>,
    lineup: &Lineup,
    by: &Fighter,
    now: Option<usize>,
) -> Vec<Choice<Name>> {
    let choice = |(at, area): (usize, &Area)| {
        let there = Vec::from_iter(
            lineup
                .known_to(&game.audience())
                .filter(|it| it.part.position.at == at)
                .map(|it| &it.character.name),
        );
        let about = format!(
            "{}: {}",
            away(at.abs_diff(by.part.position.at) as u32),
            if there.is_empty() { "nobody".to_owned() } else { few(&there) }
        );
        (
            MenuItem::new(format!("at:{}", area.name), &area.name)
                .about(about)
                .chosen_if(now == Some(at)),
            area.name.clone(),
        )
    };
    lineup.ground.iter().flat_map(|ground| ground.areas.iter().enumerate().map(choice)).collect()
}

fn away(areas: u32) -> String {
    if areas == 0 { "here".to_owned() } else { format!("{} away", count(areas, "area")) }
}

/// The fighters of all the groups, each once.
pub fn ids(groups: Vec<Vec<CharacterId>>) -> Vec<CharacterId> {
    let mut seen = HashSet::new();
    groups.into_iter().flatten().filter(|&id| seen.insert(id)).collect()
}

/// `None` for fewer than two fighters.
fn group<'f>(key: &str, label: &str, of: impl Iterator<Item = &'f &'f Fighter>) -> Option<Group> {
    let ids: Vec<_> = of.map(|it| it.character.id).collect();
    (ids.len() > 1).then(|| (MenuItem::new(key, format!("{label} ({})", ids.len())), ids))
}

/// A choice for each fighter. "Every Thug" comes before the first numbered Thug that `can_group`.
fn each(fighters: &[&Fighter], can_group: impl Fn(&Fighter) -> bool) -> Vec<Group> {
    let stem_of = |it: &Fighter| {
        Some(it.character.name.stem_and_number().filter(|_| can_group(it))?.0.to_owned())
    };
    let (mut groups, mut seen) = (Vec::new(), HashSet::new());
    for fighter in fighters {
        if let Some(stem) = stem_of(fighter).filter(|stem| seen.insert(stem.clone())) {
            let copies = fighters.iter().filter(|it| stem_of(it).as_ref() == Some(&stem));
            groups.extend(group(&format!("every:{stem}"), &format!("Every {stem}"), copies));
        }
        let Character { id, name, .. } = &fighter.character;
        let about = format!("{}, {}", fighter.part.side, health_in_a_word(fighter.marvel()));
        groups.push((MenuItem::new(id, name).about(about), vec![*id]));
    }
    groups
}

/// Ticks the group that is exactly `now`, or else each single fighter in `now`.
fn tick(mut groups: Vec<Group>, now: &[CharacterId]) -> Vec<Group> {
    let whole = groups.iter().position(|(_, ids)| ids == now);
    for (at, (item, ids)) in groups.iter_mut().enumerate() {
        item.chosen = whole.map_or(ids.len() == 1 && now.contains(&ids[0]), |whole| whole == at);
    }
    groups
}
