//! What `/act` shows of a sorcerer, and the buttons that only a sorcerer has.

use crate::amber::casting::view::controls;
use crate::amber::crafting::Sketch;
use crate::amber::crafting::view::builder::button;
use crate::amber::places::{PlacePress, gates};
use crate::amber::sheet::view;
use crate::base::text::words::count;
use crate::base::{Invocation, Options};
use crate::game::rules::CharacterId;
use crate::game::{Character, Game, Highlight, Result};
use crate::play::view::effects;
use crate::play::{CHARACTER, PlayPress};
use crate::ui::{Card, Control};

pub fn add_to(game: &mut Game<'_>, card: Card, mut character: Character) -> Result<Card> {
    let (id, borne) = (character.id, effects::first_few(&character, &game.audience()));
    let card = card.title(&character.name).portrait(character.portrait.clone());
    let (gates, alarms) = (game.gates_before(&character)?, game.new_alarms(id)?.len());
    let status = Invocation("status".into(), Options::new()).with(CHARACTER, &character.name);
    let is_held = game.stay_of(id)?.is_held;
    let is_free = game.is_gm() || !(is_held || character.sheet.is_stopped());
    let sorcerer = character.sorcerer()?;
    let place = game.place_of(sorcerer)?;
    let release =
        sorcerer.hung.first().map(|oldest| controls::release(id, &oldest.name).in_place());
    let can_go =
        is_free && game.known_places(&game.audience())?.iter().any(|it| it.name != place.name);
    let go = can_go.then(|| Control::button("Go", PlacePress::Journey(id)).in_place());
    let news = [
        is_held.then(|| "Confined to this place, until the GM says otherwise.".to_owned()),
        (alarms > 0).then(|| format!("{}. Press Status to read.", count(alarms, "new alarm"))),
        gates.first().map(|(_, gate)| format!("A gate is open here: {}", gate.name)),
    ];
    let ailments =
        view::ailments(sorcerer).into_iter().map(|word| format!(", {word}")).collect::<String>();
    let lines = [format!("In {}{ailments}, with {}", place.name, view::exertion(sorcerer))]
        .into_iter()
        .chain(borne)
        .chain(news.into_iter().flatten());
    Ok(card
        .lines(lines)
        .controls([button("Craft", Sketch::blank(id, None)).in_place()])
        .controls(release)
        .controls(go)
        .controls(gates::buttons(id, &gates).take(1).filter(|_| is_free))
        .controls([Control::button("Status", status).in_place()])
        .controls(last_secret(game, id)?))
}

/// The table has no card for a secret cast, so this is how its caster learns what the GM ruled.
fn last_secret(game: &Game<'_>, id: CharacterId) -> Result<Option<Control>> {
    const RECENT: usize = 20;
    let recent = game.highlights(Highlight::SecretCast).take(RECENT).collect::<Result<Vec<_>>>()?;
    let own = recent.into_iter().find(|it| {
        it.stands() && it.record.author == game.speaker.member && it.characters.contains(&id)
    });
    Ok(own
        .map(|entry| Control::button("Last secret cast", PlayPress::Peek(entry.number)).in_place()))
}
