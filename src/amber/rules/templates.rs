//! Built-in recipes to start from. They are model-labelled, from the examples in the rules.

use super::{Area, Design, Duration, Microspell, Nature, Range};
use crate::base::Name;

pub fn templates() -> Vec<Design> {
    let plain = |name, pieces| {
        Design::plain(
            Name::clipped(name),
            Microspell::parse_list(pieces).expect("these are microspells"),
        )
    };
    let contest = |name, pieces| Design {
        nature: Some(Nature::Magical),
        contest: true,
        ..plain(name, pieces)
    };
    let touch =
        |name, pieces, duration| Design { range: Range::Touch, duration, ..plain(name, pieces) };
    vec![
        Design { duration: Duration::Momentary, ..plain("Bolt", "damage 2") },
        touch("Ward", "protection 2", Duration::Hour),
        Design {
            nature: Some(Nature::TruePower),
            ..touch("Teleport", "opening 2", Duration::Momentary)
        },
        plain("Light", "manipulation 0"),
        plain("Detect Life", "utility"),
        contest("Read Thoughts", "utility"),
        contest("Sense Emotion", "utility"),
        contest("Mindlink", "manipulation 2"),
        contest("Petrify", "manipulation 4"),
        contest("Shapeshift", "manipulation 4"),
        Design { area: Area::Several, ..plain("Mud", "manipulation 4") },
        Design { rack: 4, ..touch("Spell Rack", "manipulation 4", Duration::Permanent) },
        Design { duration: Duration::Momentary, ..plain("Dispel", "dispel") },
        Design { duration: Duration::Momentary, ..plain("Heal", "healing") },
        touch("Gate", "opening 4, energy", Duration::Hour),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::amber::rules::Sorcerer;

    #[test]
    fn a_sorcerer_who_can_join_two_microspells_can_craft_every_template() {
        for template in templates() {
            assert_eq!(
                template.check(&Sorcerer { finesse: "4".parse().unwrap(), ..Sorcerer::default() }),
                Ok(()),
                "{}",
                template.name
            );
        }
    }
}
