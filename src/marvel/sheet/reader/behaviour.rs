//! Gives a listing its behaviour: the catalogue's for its name, changed by what its line states.

use super::statement::{StatedAttack, StatedProtection};
use super::tokens::{capped, tokens};
use super::vocabulary::mentions;
use crate::base::{Keyword, Name, limits};
use crate::game::rules::effect::{Harm, Means, Ward};
use crate::marvel::catalogue;
use crate::marvel::rules::behaviour::{Catalogued, Hit, Operation, Reach, Spread, Use, When};
use crate::marvel::rules::character::{Power, PowerKind};
use crate::marvel::rules::faserip::{Column, Rating};
use crate::marvel::rules::magic::Spell;

/// The most words in a catalogued name that is looked for inside a longer text.
const NAME_WORDS: usize = 3;

/// A power that the catalogue and its line give nothing to do has no uses.
pub fn power(name: Name, rank: Option<Rating>, about: &str) -> Power {
    let listed = Power::listed(name.clone(), Means::Power);
    let unknown = Power::new(name.clone(), PowerKind::Other, rank);
    let of_the_name = || {
        StatedProtection::read(name.as_str()).filter(|it| it.is_limited && listed.entry().is_none())
    };
    let protection = match StatedProtection::read(about) {
        Some(stated) if stated.is_limited => Some(stated),
        of_the_line => of_the_name().or(of_the_line),
    };
    let usual = match (listed.entry(), model(&name, about)) {
        (Some(entry), _) if entry.means != Means::Talent => {
            Power { rank: rank.or(listed.rank), ..listed }
        }
        (_, Some(entry)) => unknown.modelled_on(entry),
        // A talent's name, as in "Guns: Gd Shooting", must not make a weapon a talent.
        (Some(_), None) => Power { uses: Some(Vec::new()), ..unknown },
        (None, None) => unknown,
    };
    let attack = StatedAttack::read(about);
    let attacks = attack.column(None).is_some() && attack.says_damage && usual.uses().is_empty();
    match protection {
        Some(stated)
            if usual.uses().iter().all(only_protects) && (stated.is_limited || !attacks) =>
        {
            protecting(usual, &stated, about)
        }
        _ if usual.uses().is_empty() || usual.column().is_some() => attacking(usual, attack),
        _ if let Some(areas) = attack.areas => reaching(usual, areas),
        _ => usual,
    }
}

/// A spell that the catalogue lacks does what `power`, which is read from the same line, would.
pub fn spell(spell: Spell, power: &Power) -> Spell {
    if spell.entry().is_some() || !spell.sub_spells.is_empty() {
        return spell;
    }
    match power.entry().filter(|_| power.uses.is_none()) {
        Some(entry) => catalogue::modelled_on(spell, entry),
        None if power.uses().is_empty() => spell,
        None => spell.with_behaviour(None, Some(power.uses().to_vec())),
    }
}

/// The entry that a line compares itself to ("as Flight"), or that ends its name ("Service Pistol").
fn model(name: &Name, about: &str) -> Option<&'static Catalogued> {
    let entry = |text: &str| {
        Catalogued::find(&Name::clipped(text), Means::Power)
            .filter(|it| !matches!(it.means, Means::Talent | Means::Spell))
    };
    let words = tokens(capped(about));
    let compared = (1..words.len())
        .filter(|&at| words[at - 1].is("as like") && words[at].text.starts_with(char::is_uppercase))
        .find_map(|at| {
            (at..words.len().min(at + NAME_WORDS))
                .rev()
                .find_map(|last| entry(&about[words[at].at..words[last].end()]))
        });
    let flies = || entry("Flight").filter(|_| mentions("airspeed", about));
    // "Resistance to Claws" is not claws.
    let is_about_something = mentions(
        "resistance resist immunity invulnerability to of vs against control sense detection absorption",
        name.as_str(),
    );
    let text = name.as_str();
    let ends = text
        .match_indices([' ', '-'])
        .map(|(at, _)| &text[at + 1..])
        .filter(|_| !is_about_something);
    let is_for_fights =
        |it: &&Catalogued| it.uses[0].strike().is_some() || it.uses.iter().all(only_protects);
    compared.or_else(|| ends.filter_map(entry).find(is_for_fights)).or_else(flies)
}

fn only_protects(one: &Use) -> bool {
    let protects = |it: &Operation| {
        matches!(
            it,
            Operation::Armour | Operation::ForceField | Operation::Ward(Ward::Resistance, _)
        )
    };
    one.when == When::Always && one.does.iter().all(protects)
}

/// The power with these uses, which it stores only if they are not already its own.
fn with_uses(power: Power, kind: PowerKind, uses: Vec<Use>) -> Power {
    let like = power.entry().map(|entry| entry.name.clone());
    if *power.uses() == uses {
        return power;
    }
    let simple = Power { kind, uses: None, ..power };
    if *simple.uses() == uses { simple } else { Power { like, uses: Some(uses), ..simple } }
}

fn protecting(usual: Power, stated: &StatedProtection, about: &str) -> Power {
    if !stated.is_limited && stated.against.is_empty() && !usual.uses().is_empty() {
        return usual;
    }
    let is_a_field = usual.kind == PowerKind::ForceField
        || usual.uses().is_empty() && mentions("field", &format!("{} {about}", usual.name));
    let (kind, mut does) = match stated.stops_blows() {
        true if is_a_field => (PowerKind::ForceField, vec![Operation::ForceField]),
        true => (PowerKind::Armour, vec![Operation::Armour]),
        false => (PowerKind::Other, Vec::new()),
    };
    // Armour is ranked by what it stops of a blow, and a field by what it stops of energy.
    let restated = stated
        .figure(if is_a_field { Harm::Energy } else { Harm::Physical })
        .filter(|&it| usual.rank.is_none_or(|own| own.rank() != it));
    let rank = restated.map(Rating::from).or(usual.rank);
    // A second figure of the same rank has the same number too.
    let figure = |harm| {
        stated
            .figure(harm)
            .filter(|&it| rank.is_none_or(|own| own.rank() != it))
            .map(Rating::from)
            .or(rank)
    };
    for &(harm, _) in &stated.against {
        let ward = Operation::Ward(Ward::Resistance, harm);
        let is_covered = kind != PowerKind::Other && matches!(harm, Harm::Physical | Harm::Energy);
        if !is_covered && figure(harm) == rank && !does.contains(&ward) && does.len() < limits::USES
        {
            does.push(ward);
        }
    }
    let against_energy =
        figure(Harm::Energy).filter(|_| kind == PowerKind::Armour && stated.covers(Harm::Energy));
    let power = Power { rank, against_energy, ..usual };
    match power.uses().first() {
        Some(first) if first.does == does => power,
        // What the line says of a catalogued resistance may be no more than colour.
        Some(_) if does.is_empty() && power.kind == PowerKind::Other => power,
        _ => {
            let one = Use { does, ..Use::passive(When::Always, Operation::Armour) };
            with_uses(power, kind, Vec::from_iter(Some(one).filter(|it| !it.does.is_empty())))
        }
    }
}

/// A stated range replaces the catalogue's, for an attack that does more than plain damage.
fn reaching(usual: Power, areas: u32) -> Power {
    let (mut uses, kind) = (usual.uses().to_vec(), usual.kind);
    let is_ranged = |it: &&mut Use| {
        it.harms() && it.area == Spread::One && matches!(it.reach, Reach::ByRank | Reach::Areas(_))
    };
    uses.iter_mut().filter(is_ranged).for_each(|it| it.reach = Reach::Areas(areas));
    with_uses(usual, kind, uses)
}

fn attacking(usual: Power, stated: StatedAttack) -> Power {
    let Some(column) = stated.column(usual.column()) else { return usual };
    let mut uses = usual.uses().to_vec();
    uses.extend(uses.is_empty().then(|| Use::attack(column)));
    let has_a_throw = uses.iter().any(|it| it.reach == Reach::Thrown);
    let is_thrown = matches!(column, Column::ThrowingEdged | Column::ThrowingBlunt);
    let Some(attack) = uses.iter_mut().find(|it| it.strike().is_some()) else { return usual };
    let is_in_hand = attack.reach == Reach::Touch && has_a_throw;
    if attack.strike() != Some(column) || usual.uses().is_empty() {
        let is_alike =
            (attack.reach == Reach::Touch) == (Use::attack(column).reach == Reach::Touch);
        attack.reach = if is_thrown {
            Reach::Thrown
        } else if is_alike {
            attack.reach
        } else {
            Use::attack(column).reach
        };
        attack.hit = Some(Hit::Column(column));
    }
    attack.harm = stated.harm.or(attack.harm);
    // A range on the line of a knife is for its throw, and not for its stab.
    if let Some(areas) = stated.areas.filter(|_| is_thrown || !is_in_hand) {
        attack.reach = Reach::Areas(areas);
    }
    with_uses(usual, PowerKind::from_word(column.word()).unwrap_or(PowerKind::Other), uses)
}
