//! Amber outcomes as the facts of `play --json`.

use serde_json::{Map, Value, json};

use super::story::tells_duration;
use crate::amber::casting::AmberCast;
use crate::amber::rules::{Bill, Design, Place, Points, Sorcerer, Status, Target};
use crate::base::Name;
use crate::game::{Audience, KnownEffect};

pub fn craft(design: &Design, sorcerer: &Sorcerer) -> Value {
    json!({"cost": design.cost(), "minutes": design.minutes(sorcerer)})
}

pub fn sheet(name: &Name, sorcerer: &Sorcerer) -> Value {
    let [brute, finesse, expertise, karma] =
        [sorcerer.brute, sorcerer.finesse, sorcerer.expertise, sorcerer.karma].map(Points::number);
    json!({"system": "amber", "name": name, "brute": brute, "finesse": finesse, "expertise": expertise, "karma": karma, "nature": sorcerer.nature, "endurance": sorcerer.endurance()})
}

pub fn cast(record: &AmberCast, audience: &Audience) -> Value {
    let (AmberCast { casting, fill, .. }, is_gm) = (record, *audience == Audience::Gm);
    let dispelled = record
        .dispelled()
        .filter(|it| is_gm || it.is_public || (it.is_known && *audience != Audience::Table));
    let fill: Map<_, _> = fill
        .iter()
        .filter(|_| *audience != Audience::Table)
        .map(|(blank, value)| (blank.to_string(), json!(value)))
        .collect();
    let target = |target: &Target| {
        json!({
            "name": target.name,
            "duration": casting.duration_for(target).filter(|_| tells_duration(target, audience)),
            "suggested": casting.suggested_wound(target).filter(|_| is_gm),
            "contest": casting.contest(target),
            "warded": casting.is_warded(target),
        })
    };
    let billed = |figure: fn(&Bill) -> u32| casting.bill.as_ref().map_or(0, figure);
    let effect = casting.workings().ok().filter(|_| casting.status() == Status::Cast);
    let effect = effect.as_ref();
    json!({
        "outcome": casting.status(),
        "cost": casting.design.cost(),
        "from_generators": billed(|bill| bill.from_generators),
        "from_pool": billed(|bill| bill.from_pool),
        "from_providers": billed(Bill::provided),
        "from_self": billed(|bill| bill.from_self),
        "fatigue": billed(Bill::fatigue),
        "strain": billed(|bill| bill.control.strain()),
        "minutes": casting.bill.as_ref().map_or(0, |bill| bill.minutes),
        "levels": effect.map(|effect| &effect.levels),
        "range": effect.map(|effect| effect.range),
        "duration": effect.map(|effect| effect.duration).filter(|_| casting.targets.iter().all(|it| tells_duration(it, audience))),
        "dispelled": dispelled.map(|it| &it.name),
        "area": effect.map(|effect| effect.area),
        "fill": (!fill.is_empty()).then_some(fill),
        "targets": casting.targets.iter().map(target).collect::<Value>(),
    })
}

pub fn drain(sorcerer: &Sorcerer, place: &Place, effects: &[KnownEffect]) -> Value {
    let stores = sorcerer
        .items
        .iter()
        .filter_map(|item| Some((item.name.to_string(), json!(item.store?.holds))));
    json!({
        "fatigue": sorcerer.fatigue,
        "strain": sorcerer.strain,
        "tiredness": sorcerer.tiredness(),
        "wound": sorcerer.wound,
        "mana": place.ambient(),
        "slots": sorcerer.slots(),
        "place": sorcerer.place.as_ref().map(|_| &place.name),
        "effects": effects.iter().map(|it| it.effect.name.as_str()).collect::<Value>(),
        "pool": place.pool.map(|pool| pool.holds),
        "items": stores.collect::<Map<_, _>>(),
        "hung": sorcerer.hung.iter().map(|design| design.name.as_str()).collect::<Value>(),
    })
}
