//! What a sheet's lines make their powers do, and the layouts of sheets in the wild.

use super::{ParsedSheet, read};
use crate::base::text::words::commas;
use crate::marvel::rules::character::Power;

const BOB: &str = "Name: Bob\nF Gd\nA Gd\nS Gd\nE Gd\nR Gd\nI Gd\nP Gd\n";

fn one(text: &str) -> ParsedSheet {
    read(text).unwrap().remove(0)
}

/// A power's rank number, and what its first use does.
fn does(power: &Power) -> String {
    let Some(first) = power.uses().first().cloned() else {
        return format!("{} idle", power.amount());
    };
    let aim = first.hit.map(|hit| format!("{hit} at {}", first.reach));
    let energy = power.against_energy.map(|it| format!("energy {}", it.amount()));
    let parts = first
        .does
        .iter()
        .map(ToString::to_string)
        .chain(aim)
        .chain(first.harm.map(|it| it.to_string()))
        .chain(energy);
    format!("{} {}", power.amount(), commas(parts))
}

#[test]
fn a_power_does_what_its_line_states() {
    for (line, wanted) in [
        ("Goggles: Rm protection vs. Light and Sound", "30 resistance light, resistance sound"),
        ("Parka: Ex protection against the weather", "20 idle"),
        ("Stealth Mesh: In protection from detection", "40 idle"),
        ("Protected Senses: Rm protection vs. Sonics", "30 resistance sound"),
        ("Resistance to Sonics: Rm", "30 resistance sound"),
        ("Invulnerability: Am protection vs. Fire", "50 resistance fire"),
        ("Body Armor: Ex", "20 armour"),
        (
            "Body Armor: Ex protection vs. Physical, Am protection vs. Energy",
            "20 armour, energy 50",
        ),
        ("Body Armor: Am protection vs. Energy, Ex vs. Physical", "20 armour, energy 50"),
        ("Body Armor: Ex protection vs. Physical and Energy", "20 armour, energy 20"),
        ("Body Armor: Am vs. Physical, Gd vs. Energy", "50 armour, energy 10"),
        ("Invulnerability: Ex resistance vs. Physical and Energy", "20 armour, energy 20"),
        ("Scales: Ex protection vs. Physical, -2CS vs. Energy", "20 armour, energy 6"),
        ("Body Armor: Rm protection from blows, none against energy", "30 armour, energy 0"),
        ("Force Field: Mn protection vs. Energy, Am vs. Physical", "75 force-field"),
        ("Soot Skin: Am protection vs. Fire and Heat", "50 resistance fire"),
        ("Grit: Gd resistance", "10 idle"),
        ("Breaker: In, lowers a target's protection vs. Physical", "40 idle"),
        ("Sun Allergy: takes Ex Energy damage in sunlight", "20 idle"),
        ("Claws: Class 1000 material, inflicts Gd Edged damage", "10 damage, edged at touch"),
        ("Equipment:\nJet Pack: Ex air speed", "20 move flying"),
        ("Powers (2/2): (rolled a 71, Incredible) Body Armor 63: A crust.", "63 armour"),
        ("Bark: Rm protection from all attacks", "30 armour, energy 30"),
        ("Aura: Gd protection vs. Physical, as a field around her", "10 force-field"),
        ("Spittle: Rm Corrosive, 2 areas", "30 damage, energy at 2, corrosion"),
        ("Siren Cry: In Sonic, 3 areas", "40 damage, force at 3, sound"),
        ("Heat Generation: Ex", "20 damage, energy at rank, fire"),
        ("Heat Generation: Ex, 1 area", "20 damage, energy at 1, fire"),
        ("Claws: Gd Blunt", "10 damage, blunt at touch"),
        ("Burrs: Ex Thrown Edge", "20 damage, throwing-edged at thrown"),
        ("Sky Dance: Gd, works as Flight", "10 move flying"),
        ("Flight: Rm, 15 areas/round", "30 move flying"),
        ("Relay: In broadcasting", "40 idle"),
        ("(rolled a 52, Excellent, raised to Remarkable) Body Armor 26: A crust.", "26 armour"),
        ("BODY ARMOR. Bob's hide provides Good protection from blows.", "10 armour"),
        (
            "Equipment:\nHatpins: Ex material, Ty Thrown Edge, 2 areas",
            "6 damage, throwing-edged at 2",
        ),
        ("Equipment: Service Pistol: Gd Shooting, 5 areas", "10 damage, shooting at 5"),
        (
            "Cloak of Levitation: it has these:\n- Hem: it stops magical gestures\n- Ward: Gd protection vs. Magic",
            "10 resistance magic",
        ),
        ("Equipment: Rope, Plate Mail", "20 armour"),
    ] {
        let parsed = one(&format!("{BOB}Known Powers:\n{line}"));
        assert_eq!(commas(parsed.powers.iter().map(does)), wanted, "{line}");
    }
}

#[test]
fn a_stated_range_wins_for_any_catalogued_attack() {
    let parsed = one(&format!("{BOB}Powers:\nVenom Blast: Rm Energy, 3 areas"));
    assert_eq!(parsed.powers[0].attack().unwrap().reach.to_string(), "3");
}

#[test]
fn magic_within_a_list_of_powers_makes_spells() {
    let cell = "{'Owl Eyes': 'Gd', 'Pod': '', 'Magic': 'She knows these:', 'Briars': 'Rm Edge, 2 areas', 'Fear': 'Ex'}";
    for (sheet, powers, spells) in [
        (
            format!("Name,F,A,S,E,R,I,P,Powers\nAl,6,6,6,6,6,6,6,\"{cell}\""),
            "Owl Eyes",
            "Briars, Fear",
        ),
        (
            format!("{BOB}Powers:\nBriars: Rm Edge\nFear: Ex\nOther universal spells: Gd"),
            "",
            "Briars, Fear",
        ),
    ] {
        let parsed = one(&sheet);
        assert_eq!(commas(parsed.powers.iter().map(|it| &it.name)), powers);
        assert_eq!(commas(parsed.spells.iter().map(|it| &it.name)), spells);
        assert!(parsed.spells[0].uses()[0].does_damage());
    }
}

#[test]
fn abridged_layouts_give_the_name_and_the_figures() {
    let ranks = "GD (10), EX (20), TY (6), GD (10), TY (6), GD (10), RM (30)";
    for sheet in [
        "Hero's Name (Public) Ash\nAge 27\nFASERIP GdExTyGdTyGdRm Health = 50Karma = 46".to_owned(),
        format!(
            "| page | who | F A S E R I P | Health |\n|---|---|---|---|\n| 4 | Ash | {ranks} | 50 |\n| 5 | Elm | {ranks} | 9 |"
        ),
        format!("who,FASERIP,Health\nAsh,\"{ranks}\",50"),
        format!("ASH\nAnna Shaw, adventurer\nFASERIP: {ranks}\nHealth: 50\nAnna has a temper."),
    ] {
        let parsed = one(&sheet);
        let marvel = parsed.sheet.marvel().unwrap();
        assert_eq!(
            (parsed.name.unwrap().folded(), marvel.psyche().amount(), marvel.health),
            ("ash", 30, 50),
            "{sheet}"
        );
    }
}

#[test]
fn resources_and_popularity_are_figures() {
    for (lines, resources, popularity, notes) in [
        ("", 6, 10, 0),
        ("Popularity: - 30", 6, -30, 0),
        ("Popularity - 30", 6, 30, 0),
        ("Resources: Gd Pop: -20", 10, -20, 0),
        ("Resources: Amazing (50)\nPopularity: Remarkable", 50, 30, 0),
        ("Popularity: 20, and -30 with the police", 6, 20, 1),
    ] {
        let parsed = one(&format!("{BOB}{lines}"));
        let marvel = parsed.sheet.marvel().unwrap();
        assert_eq!(
            (marvel.resources().amount(), marvel.popularity(), parsed.notes.len()),
            (resources, popularity, notes),
            "{lines}"
        );
    }
}

#[test]
fn what_is_no_marvel_sheet_is_refused_by_its_cause() {
    for (text, cause) in [
        (r"{\rtf1 Psyche: Good}", "plain text"),
        ("My sheet:\n<https://example.com/d/7>\n", "link"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{text}");
    }
    assert_eq!(
        one(&format!("{BOB}Talents: Guns, Warfare\nhttps://example.com")).name.unwrap().as_str(),
        "Bob"
    );
}
