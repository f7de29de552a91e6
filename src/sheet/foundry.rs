//! Actors exported from Foundry VTT's `msh-faserip` and `faserip` systems.

use serde_json::Value;

use super::{Reading, draft::Draft};
use crate::{
    keyword::Keyword,
    limits,
    name::{Name, fold},
    rules::{
        faserip::{Ability, Rank, Rating},
        marvel::{Disposition, Energy},
    },
};

/// Older versions of Foundry call it `data`.
fn system(document: &Value) -> &Value {
    document.get("system").unwrap_or(&document["data"])
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A form's field may be saved as a string.
fn number(value: &Value) -> Option<u32> {
    let number = value.as_f64().or_else(|| text(value).trim().parse().ok())?;
    (number.fract() == 0.0 && (0.0..=limits::FIGURE.into()).contains(&number))
        .then_some(number as u32)
}

pub fn read(actor: &Value) -> Result<Reading, String> {
    let sheet = system(actor);
    let mut draft = Draft::default();
    draft.name = text(&actor["name"]).parse().ok();
    for &ability in Ability::ALL {
        let entry = &sheet["abilities"][ability.word()];
        if !entry.is_null() {
            draft.abilities[ability as usize] = rating(&mut draft, &ability.title(), entry);
        }
    }
    let pool = |name: &str| sheet["attributes"].get(name).unwrap_or(&sheet[name]);
    draft.health = number(&pool("health")["max"]).or_else(|| number(&pool("health")["value"]));
    draft.karma = number(&pool("karma")["value"]).or_else(|| number(&pool("karma")["max"]));
    for item in actor["items"].as_array().into_iter().flatten() {
        let (name, details) = (text(&item["name"]), system(item));
        match fold(text(&item["type"])).as_str() {
            "power" | "spell" if is_magic(details) => power(&mut draft, name, details),
            "contact" => draft.contact(name, Disposition::from_word(text(&details["disposition"]))),
            _ if is_magic(details) && !details["rank"].is_null() => {
                draft.unread(name, "it is magical, but is not a power")
            }
            _ => {}
        }
        draft.check_size()?;
    }
    draft.finish()
}

/// Foundry keeps a rank and its number apart, and 0 stands for the rank's standard number.
fn rating(draft: &mut Draft, what: &str, entry: &Value) -> Option<Rating> {
    let written = text(&entry["rank"]);
    let named = Rank::named(&written.replace('_', " "));
    let stated =
        number(entry.get("number").unwrap_or(&entry["value"])).filter(|&number| number > 0);
    let rating =
        stated.and_then(|number| number.to_string().parse().ok()).or(named.map(Rating::from));
    match (rating, named) {
        (None, _) => draft.unread(&format!("{what}: {written}"), "that is not a rank"),
        (Some(rating), Some(named)) if rating.rank() != named => {
            draft.note(format!(
                "{} is marked {named}, but its number makes it {rating}.",
                Name::clipped(what)
            ));
        }
        (Some(_), _) => {}
    }
    rating
}

fn is_magic(details: &Value) -> bool {
    let labels =
        format!("{} {}", text(&details["category"]), text(&details["powerType"])).to_lowercase();
    let labelled = labels.split_whitespace().any(|word| ["rom", "magic"].contains(&word));
    details["isMagic"].as_bool().unwrap_or(labelled || details["magic"].is_object())
}

fn power(draft: &mut Draft, name: &str, details: &Value) {
    let magic = &details["magic"];
    let words = text(&details["category"]).split_whitespace().chain([text(&magic["energyType"])]);
    let (energy, being) = (words.rev().find_map(Energy::from_word), text(&magic["sourceEntity"]));
    if let Some(rank) = rating(draft, name, details) {
        draft.spell(name, name, rank, energy, being.parse().ok());
    }
}
