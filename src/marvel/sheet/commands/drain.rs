//! `/drain` for a Marvel character.

use serde_json::json;

use crate::base::wrapped;
use crate::game::{Character, Game, Result};
use crate::marvel::campaign::watching;
use crate::marvel::fight::view;
use crate::marvel::magic::view::facts;
use crate::marvel::rules::fight::{Defend, Effort};
use crate::marvel::sheet::view::sheet;
use crate::play::PlayPress;
use crate::play::view::effects;
use crate::ui::{Control, Reply};

pub fn marvel_state(game: &mut Game<'_>, mut character: Character) -> Result<Reply> {
    let (id, audience, sheet) = (character.id, game.audience(), character.marvel()?.clone());
    let picks = game.todays_picks(id)?;
    let held = audience.effects_on(&character).into_iter().map(|it| (&character, it)).collect();
    let borne = game.as_known_to(&audience, held)?;
    let come_round = PlayPress::Do(Box::new(Defend::new(id, Effort::ComeRound)));
    let noticed_by = game.is_gm().then(|| watching::noticed_by(game, id)).transpose()?;
    let mut facts = facts::drain(&sheet, &picks);
    facts["effects"] = view::facts::effects(&character, &audience);
    facts["conditions"] = json!(view::facts::conditions(&character, &audience));
    facts["noticed_by"] = json!(noticed_by);
    let place = game.stay_of(id)?.place;
    facts["place"] = json!(place);
    let card = sheet::drain(&character.name, &sheet, &picks, game.rules()?)
        .lines(place.map(|place| format!("In {place}")))
        .section("Effects", borne.iter().map(effects::in_full))
        .section("Noticed by", wrapped(&noticed_by.unwrap_or_default()))
        .controls(
            (game.is_gm() && sheet.may_come_round())
                .then(|| Control::button("Come round", come_round)),
        );
    Ok(Reply::from(card).facts(facts))
}
