//! Short ways to build the values that the unit tests need.

use super::{Casting, Design, Microspell, Nature, Place, PlaceKind, Scene, Sorcerer, Target};
use crate::base::Name;
use crate::game::rules::effect::Moment;

pub fn design(microspells: &str) -> Design {
    Design::plain(Name::clipped("S"), Microspell::parse_list(microspells).unwrap())
}

pub fn sorcerer(brute: &str, finesse: &str, expertise: &str) -> Sorcerer {
    let [brute, finesse, expertise] = [brute, finesse, expertise].map(|it| it.parse().unwrap());
    Sorcerer { brute, finesse, expertise, ..Sorcerer::default() }
}

pub fn place(kind: PlaceKind, mana: i32) -> Place {
    Place { kind, mana, ..Place::ordinary(Name::clipped("P")) }
}

pub fn target(nature: Nature) -> Target {
    Target { nature: Some(nature), ..Target::named(Name::clipped("T")) }
}

pub fn scene(targets: Vec<Target>) -> Scene {
    let (now, own_nature) = (Moment::default(), Nature::Magical);
    Scene {
        to: None,
        nature: None,
        targets,
        own_nature,
        tap: true,
        hang: false,
        sustain: false,
        is_locked: false,
        caster: (1, 0),
        now,
    }
}

/// A cast in an ordinary Shadow, by a sorcerer who is safe up to cost 13 and fumbles above 18.
pub fn cast(design: Design, scene: Scene) -> Casting {
    Casting::perform(design, scene, &mut sorcerer("8", "4", "5"), &mut place(PlaceKind::Shadow, 0))
}
