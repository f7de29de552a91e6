//! `/drain`: a character's current state.

use crate::actions::Action;
use crate::actions::campaign::watching;
use crate::actions::fight::Defend;
use crate::commands::campaign::watch;
use crate::commands::command::{Access, Args, Command};
use crate::commands::common::{CHARACTER, actor};
use crate::commands::option::{Opt, flag};
use crate::game::{Character, Game};
use crate::refusal::Result;
use crate::rules::Sheet;
use crate::rules::fight::Effort;
use crate::text::words::wrapped;
use crate::view::campaign::party;
use crate::view::{Control, Press, Reply, amber, effects, fight, marvel};

const PARTY: Opt<bool> = flag("party", "See everyone at a glance");

pub static DRAIN: Command = Command {
    name: "drain",
    about: "See Health, backlash, sustained spells and picks, or exertion and mana",
    example: "/drain",
    access: Access::Anyone,
    options: &[CHARACTER.spec, PARTY.spec],
    run: drain,
};

fn drain(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    if args.is(PARTY)? || (!args.has(CHARACTER) && game.is_gm() && game.active()?.is_none()) {
        return overview(game);
    }
    let (character, audience) = (actor(game, args)?, game.audience());
    let Character { id, name, sheet, .. } = character.clone();
    Ok(match sheet {
        Sheet::Marvel(mage) => {
            let picks = game.todays_picks(id)?;
            let held =
                audience.effects_on(&character).into_iter().map(|it| (&character, it)).collect();
            let borne = game.as_known_to(&audience, held)?;
            let borne = borne.iter().map(effects::in_full);
            let come_round = Press::Do(Action::Defend(Defend::new(id, Effort::ComeRound)));
            let card = marvel::sheet::drain(&name, &mage, &picks, game.rules()?)
                .section("Effects", borne)
                .controls(
                    (game.is_gm() && mage.may_come_round())
                        .then(|| Control::button("Come round", come_round)),
                );
            let mut facts = marvel::facts::drain(&mage, &picks);
            facts["effects"] = fight::facts::effects(&character, &audience);
            let noticed_by = game.is_gm().then(|| watching::noticed_by(game, id)).transpose()?;
            facts["noticed_by"] = serde_json::json!(noticed_by);
            Reply::from(card.section("Noticed by", wrapped(&noticed_by.unwrap_or_default())))
                .facts(facts)
        }
        Sheet::Amber(sorcerer) => {
            let place = game.place_of(&sorcerer)?;
            let active =
                game.known_effects(|holder, effect| holder == id || effect.maker == Some(id))?;
            let card =
                amber::sheet::drain(&name, &sorcerer, &place, &active, game.settings().needs_rack);
            let release =
                sorcerer.hung.first().map(|oldest| amber::controls::release(id, &oldest.name));
            Reply::from(card.controls(release))
                .facts(amber::facts::drain(&sorcerer, &place, &active))
        }
    })
}

fn overview(game: &Game<'_>) -> Result<Reply> {
    let (mut characters, audience) = (game.characters_in_view(&game.viewer()?)?, game.audience());
    characters.retain(|character| !character.npc || game.is_gm());
    Ok(party::overview(&characters, &audience, watch::report(game, &characters, &audience)?))
}
