//! `/fight act`, and its buttons, such as **Pass**, **Aid** and **Hold on**.

use super::card;
use crate::base::{Keyword, Match, Name, few, keywords};
use crate::game::rules::CharacterId;
use crate::game::{Audience, Game, Listed, Occasion, Result, refuse};
use crate::marvel::feats::RollFeat;
use crate::marvel::feats::commands::feat::ABILITY;
use crate::marvel::fight::moves::{self, Aided};
use crate::marvel::fight::something_else::SomethingElse;
use crate::marvel::fight::view::{self, FightRefusal};
use crate::marvel::fight::{FightPress, Passed};
use crate::marvel::rules::character::{HOLD_ON_KARMA, MarvelSheet};
use crate::marvel::rules::fight::{Defend, Effort};
use crate::play::commands::act;
use crate::play::options::{mover, movers};
use crate::play::{CHARACTER, KARMA, suggestions};
use crate::ui::Field;
use crate::ui::{
    Access, Args, Card, Command, Menu, MenuItem, Opt, Pressed, Reply, SAY, choice, name,
};

keywords! {
    Move { Other = "other", Pass = "pass", Aid = "aid", ShakeOff = "shake-off", HoldOn = "hold-on", ComeRound = "come-round" }
}

const WHAT: Opt<Move> = choice("what", "What to do");
const PATIENT: Opt<Name> =
    name("target", "For aid: who is dying or asleep", suggestions::characters);

pub static ACT: Command = Command {
    name: "fight act",
    about: "Do something in your own words, pass, give aid, shake off a spell, or hold on",
    example: "/fight act what:aid target:Wren",
    access: Access::Anyone,
    options: &[WHAT.required(), SAY.spec, ABILITY.spec, PATIENT.spec, KARMA.spec, CHARACTER.spec],
    run: run_act,
};

fn run_act(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let what = args.need(WHAT)?;
    let takes_karma = if args.has(ABILITY) { Move::Other } else { Move::ShakeOff };
    for (option, only) in [
        (PATIENT.spec.name, Move::Aid),
        (ABILITY.spec.name, Move::Other),
        (KARMA.spec.name, takes_karma),
    ] {
        if args.has(option) && what != only {
            return refuse(FightRefusal::OptionOfAnotherMove { option, only: only.word() });
        }
    }
    let mut roll = |how| {
        let defend =
            Defend { wager: args.get(KARMA)?.into(), ..Defend::new(mover(game, args)?.id, how) };
        act::perform(game, Box::new(defend))
    };
    match what {
        Move::Other => {
            let by = mover(game, args)?.id;
            game.note.occasion.say = Some(args.need(SAY)?);
            let feat = args.get(ABILITY)?.map(|on| RollFeat::new(Some(by), on));
            let karma = args.get(KARMA)?;
            act::perform(
                game,
                Box::new(SomethingElse { by, feat: feat.map(|feat| RollFeat { karma, ..feat }) }),
            )
        }
        Move::ShakeOff => roll(Effort::ShakeOff),
        Move::ComeRound => roll(Effort::ComeRound),
        Move::Pass => {
            let named = args.has(CHARACTER).then(|| movers(game, args)).transpose()?;
            pass(game, named.map(|named| named.iter().map(|it| it.id).collect()))
        }
        Move::Aid => {
            let patient = args
                .get(PATIENT)?
                .map(|typed| game.find_character(&typed, Match::Part))
                .transpose()?;
            let by = mover(game, args)?.id;
            aid(game, by, patient.map(|it| it.id))
        }
        Move::HoldOn => {
            let id = mover(game, args)?.id;
            hold_on(game, id)
        }
    }
}

pub fn pass(game: &mut Game<'_>, ids: Option<Vec<CharacterId>>) -> Result<Reply> {
    let ids = match ids {
        Some(named) => moves::able_to_pass(game, named)?,
        None => moves::passers(game)?,
    };
    let (mut names, mut is_unmet, mut is_news) = (Vec::new(), false, false);
    for id in ids {
        let Passed { character, needlessly } = moves::pass(game, id)?;
        is_unmet |= !game.table_has_met(id, character.npc)?;
        is_news |= !needlessly;
        names.push(character.name);
    }
    let card = Card::public(format!(
        "{} {}.",
        few(&names),
        if names.len() == 1 { "passes" } else { "pass" }
    ));
    let card =
        card.lines((!is_news).then(|| "That changes nothing: they had acted already.".to_owned()));
    Ok(card::with_facts(game, card.private_if(is_unmet || !is_news))?.pressed(Pressed::IsUpdated))
}

/// If no patient is named, aids the only dying character, or offers a menu of several.
pub fn aid(game: &mut Game<'_>, by: CharacterId, patient: Option<CharacterId>) -> Result<Reply> {
    let patient = match (patient, moves::patients(game)?.as_slice()) {
        (Some(id), _) | (None, &[Listed { id, .. }]) => id,
        (None, []) => {
            return refuse(FightRefusal::NobodyIsDying);
        }
        (None, several) => {
            let menu = Menu::new(
                "Whom to aid",
                "characters",
                several.iter().map(|it| MenuItem::new(it.id, &it.name)),
                FightPress::Aid(by),
            );
            return Ok(Reply::refusal(FightRefusal::SeveralAreDying, menu.control()));
        }
    };
    let Aided { helper, patient, was_dying, news } = moves::aid(game, by, patient)?;
    let line = match was_dying {
        Some(true) => format!("{helper} gives aid: {patient} is no longer dying."),
        Some(false) => format!("{helper} gives aid: {patient} wakes."),
        None => format!("{helper} is stopped on the way to {patient}."),
    };
    let card = Card::public(line).lines(view::ground::lines(&news, &Audience::Table));
    Ok(card::with_facts(game, card)?.pressed(Pressed::LosesControls))
}

/// Holds on for a dying character that the speaker plays, preferring one who can pay.
pub fn hold_on_pressed(game: &mut Game<'_>) -> Result<Reply> {
    let mut dying = moves::dying(game)?;
    dying.retain(|it| it.is_played_by(&game.audience()));
    let may = |id| matches!(game.peek_character(id), Ok(Some(it)) if it.sheet.marvel().is_some_and(MarvelSheet::may_hold_on));
    match dying.iter().min_by_key(|it| (!may(it.id), it.npc, it.player != game.speaker.member)) {
        Some(listed) => hold_on(game, listed.id),
        None => refuse(FightRefusal::NoneOfYoursIsDying),
    }
}

pub fn hold_on(game: &mut Game<'_>, id: CharacterId) -> Result<Reply> {
    let character = moves::hold_on(game, id)?;
    let line = format!(
        "{} pays {HOLD_ON_KARMA} Karma to hold on, and will lose no Endurance when this round ends.",
        character.name
    );
    card::with_facts(game, Card::public(line).private_if(character.is_npc()))
}

/// The form of **Something else**. `shift` is the panel's Situation.
pub fn something_else(
    game: &mut Game<'_>,
    by: CharacterId,
    shift: i32,
    form: &Args<'_>,
) -> Result<Reply> {
    let Some(words) = form.get(SAY)? else {
        let said = game.note.occasion.say.clone().unwrap_or_default();
        let fields = vec![
            Field::line(SAY, "What do you do?", said).paragraph(),
            Field::line(ABILITY, "An ability to roll, such as Agility", "").optional(),
        ];
        return Ok(Reply::form("Something else", fields, FightPress::SomethingElse { by, shift }));
    };
    let feat = form.given(ABILITY)?.map(|on| RollFeat { shift, ..RollFeat::new(Some(by), on) });
    game.note.occasion = Occasion {
        say: Some(words),
        situation: game.note.occasion.situation.take().filter(|_| feat.is_some()),
    };
    act::perform(game, Box::new(SomethingElse { by, feat }))
}

/// **Done** under a dodge: a pass of which only the fight's card tells.
pub fn done(game: &mut Game<'_>, by: CharacterId, began: u32, round: u32) -> Result<Reply> {
    super::round::check_card(game, began, round)?;
    let Passed { character, needlessly } = moves::pass(game, by)?;
    let reply = card::with_facts(
        game,
        Card::private(format!("{} is done for this round.", character.name)),
    )?;
    Ok(Reply { refused: needlessly, ..reply })
}
