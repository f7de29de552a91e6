use proptest::{prelude::*, sample::select};

use super::*;
use crate::{
    rules::faserip::{Ability, Rating},
    testing::seeded,
};

fn spells(reading: &Reading) -> Vec<String> {
    reading.spells.iter().map(|spell| format!("{}={}", spell.name, spell.rank.amount())).collect()
}

#[test]
fn a_word_that_is_also_a_rank_stays_in_a_name() {
    let reading = read("Psyche: Am\nPersonal\nGood Fortune - Ex\nStrength of Ten Rm\nWalk in Shadow (In)\nEntreaty: Gd").unwrap();
    assert_eq!(
        spells(&reading),
        ["Good Fortune=20", "Strength of Ten=30", "Walk in Shadow=40", "Entreaty=10"]
    );
}

#[test]
fn a_line_that_may_be_a_spell_or_an_ability_is_reported_and_not_guessed() {
    let lines =
        ["A) Gx", "Fear - Rx (10)", "Charm: Good (30)", "Illusion", "Glamor: up to 5 areas"];
    let reading =
        read(&format!("Psyche: Am\n{}\nUniversal:\n{}", lines[0], lines[1..].join("\n"))).unwrap();
    assert!(reading.spells.is_empty(), "{:?}", spells(&reading));
    assert!(
        lines.iter().zip(&reading.unread).filter(|(line, unread)| unread.contains(*line)).count()
            == lines.len(),
        "{:?}",
        reading.unread
    );
}

#[test]
fn abilities_may_stand_under_their_letters_and_spells_beside_their_heading() {
    let reading =
        read("F A S E R I P\nGd Ex Ty Rm Ex In Shift X\nPersonal: Flight (Ex), Armor (Rm)")
            .unwrap();
    assert_eq!(spells(&reading), ["Flight=20", "Armor=30"]);
    assert!(
        matches!(reading.sheet, Sheet::Marvel(mage) if mage.psyche().amount() == 150 && mage.health == 66)
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_sheet_reads_back_however_it_is_punctuated(
        number in 1_u32..900,
        style in 0_usize..4,
        between in select(&[": ", ":", " - ", "   ", "\t", " | "][..]),
        bullet in select(&["", "-", "* ", "• ", "1. "][..]),
        end in select(&["\n", "\r\n", "\r", "\n\n"][..]),
    ) {
        let rating: Rating = number.to_string().parse().unwrap();
        let rank = rating.rank();
        let written = &[rating.to_string(), number.to_string(), format!("{number} {rank}"), format!("{rank}/{number}")][style];
        let lines = [format!("Psyche{between}{written}"), "Universal spells".into(), format!("{bullet}Mind Lash{between}{written}")];
        let reading = read(&lines.join(end)).unwrap();
        prop_assert_eq!(spells(&reading), [format!("Mind Lash={number}")]);
        prop_assert!(matches!(reading.sheet, Sheet::Marvel(mage) if mage.listed(Ability::Psyche) == rating));
    }

    #[test]
    fn any_text_is_read_within_the_limits_or_refused(text in "(Psyche|P|F A S E|Spell|Rank|Personal|Contacts|Am|47|[-:|,()\n \"]|\\PC){0,60}") {
        match read(&text) {
            Ok(reading) => prop_assert!(reading.unread.iter().all(|line| !line.contains(char::is_control))),
            Err(why) => prop_assert!(why.len() < 1_000),
        }
    }
}
