//! A random fight of nine, for the test and the benchmark of playing in memory.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

const HEROES: [&str; 4] = ["Ana", "Brick", "Cass", "Dov"];
const FOES: [&str; 5] = ["Vex", "Ogre", "Imp", "Ghoul", "Wolf"];

pub const SETTING: &[&str] = &[
    "/game set roll-for-players:true",
    "/character create marvel name:Ana psyche:Amazing agility:Remarkable health:120",
    "/spell add name:Eldritch Beams rank:Remarkable character:Ana",
    "/spell add name:Paralyze rank:Good character:Ana",
    "/character create marvel name:Brick psyche:Good fighting:Incredible strength:Excellent",
    "/power add name:Body Armor rank:Poor character:Brick",
    "/character create marvel name:Cass psyche:Good fighting:Amazing karma:200",
    "/power add name:Claws rank:Excellent character:Cass",
    "/character create marvel name:Dov psyche:Poor strength:Amazing endurance:Poor karma:200",
    "/character create marvel name:Vex psyche:Amazing health:120 npc:true",
    "/spell add name:Fear rank:Remarkable character:Vex",
    "/spell add name:Mesmerism rank:Remarkable character:Vex",
    "/character create marvel name:Ogre psyche:Poor strength:Incredible npc:true",
    "/character create marvel name:Imp psyche:Good endurance:Poor karma:200 npc:true",
    "/character create marvel name:Ghoul psyche:Poor fighting:Excellent karma:200 npc:true",
    "/character create marvel name:Wolf psyche:Poor fighting:Monstrous npc:true",
    "/power add name:Claws rank:Good character:Wolf",
    "/fight start heroes:Ana, Brick, Cass, Dov foes:Vex, Ogre, Imp, Ghoul, Wolf",
];

/// `WHO` is a fighter and `WHOM` an enemy. The rules refuse a line that does not suit them.
pub const LINES: &[&str] = &[
    "/attack with:blunt character:WHO target:WHOM",
    "/attack with:charging character:WHO target:WHOM",
    "/attack with:grappling character:WHO target:WHOM",
    "/attack with:Claws character:Cass target:WHOM",
    "/attack with:Claws character:Wolf target:WHOM",
    "/attack character:Ogre, Imp, Ghoul target:Brick, Dov",
    "/cast spell:Eldritch Beams character:Ana target:WHOM",
    "/cast spell:Paralyze character:Ana target:WHOM",
    "/cast spell:Fear character:Vex target:Brick, Cass",
    "/cast spell:Mesmerism character:Vex target:WHOM",
    "/defend how:dodge character:WHO",
    "/defend how:evade character:WHO",
    "/defend how:block character:WHO",
    "/defend how:escape character:WHO",
    "/fight act what:shake-off character:WHO",
    "/fight act what:pass character:WHO",
    "/fight act what:aid character:WHO target:WHOM",
    "/fight act what:hold-on character:WHO",
];

/// In each round, every fighter tries two lines.
pub fn script(seed: u64, rounds: usize) -> Vec<String> {
    let (mut chance, mut lines) = (StdRng::seed_from_u64(seed), Vec::new());
    for _ in 0..rounds {
        for who in [HEROES.as_slice(), &FOES].repeat(2).concat() {
            let enemies = if HEROES.contains(&who) { FOES.as_slice() } else { &HEROES };
            let whom = enemies.choose(&mut chance).unwrap();
            let own = LINES.iter().map(|line| line.replace("WHOM", whom).replace("WHO", who));
            let own: Vec<_> = own.filter(|it| it.contains(&format!("character:{who}"))).collect();
            lines.push(own.choose(&mut chance).unwrap().clone());
        }
        lines.push("/fight next".to_owned());
    }
    lines
}
