//! `/attack`: a blow, a shot, a grapple or a charge.

use super::options::{AREAS, DAMAGE, PULL, WITH, wager};
use crate::base::{Keyword, Match, Miss, Name};
use crate::game::{Character, Game, Result, refuse};
use crate::marvel::fight::view::FightRefusal;
use crate::marvel::rules::behaviour::Use;
use crate::marvel::rules::character::Power;
use crate::marvel::rules::faserip::Column;
use crate::marvel::rules::fight::{Attack, Options, Weapon};
use crate::marvel::uses::UsePower;
use crate::marvel::uses::view::UseRefusal;
use crate::play::commands::act;
use crate::play::options::movers;
use crate::play::{Action, KARMA, SECRET, SHIFT, Sight, TARGET, WANT, suggestions, wide_targets};
use crate::ui::{Access, Args, Command, Opt, SAY, list, number};

const ATTACKS: Opt<u32> = number("attacks", "Try for two or three attacks this round", 2, 3);
const ATTACKERS: Opt<String> = list(
    "character",
    "Who, if not your active character; a GM can name several NPCs",
    suggestions::own_characters,
);

/// Everyday words for a bare blunt attack.
const BARE_BLOWS: [&str; 5] = ["punch", "kick", "fist", "fists", "unarmed"];

pub static ATTACK: Command = Command {
    name: "attack",
    about: "Punch, shoot, grapple or charge",
    example: "/attack target:Thug with:Claws",
    access: Access::Anyone,
    options: &[
        TARGET.required(),
        WITH.spec,
        KARMA.spec,
        WANT.spec,
        PULL.spec,
        SHIFT.spec,
        DAMAGE.spec,
        AREAS.spec,
        ATTACKS.spec,
        SAY.spec,
        ATTACKERS.spec,
        SECRET.spec,
    ],
    run: |game, args| {
        args.need(TARGET)?;
        let sight = if args.is(SECRET)? { Sight::Met } else { Sight::All };
        let action = action(game, args, sight)?;
        act::perform(game, action)
    },
};

pub fn action(game: &mut Game<'_>, args: &Args<'_>, sight: Sight) -> Result<Box<dyn Action>> {
    let attackers = movers(game, args)?;
    let with = weapon(game, &attackers[0], args.get(WITH)?)?;
    if let Some(power) = attackers[0].sheet.marvel().and_then(|it| with.power_of(it))
        && let Some(unusual) = power.attack().filter(|it| it.strike().is_none())
    {
        return use_of_a_power(game, args, &attackers, power, unusual, sight);
    }
    let options = Options {
        shift: args.get(SHIFT)?.unwrap_or(0),
        pull: args.get(PULL)?,
        damage: args.get(DAMAGE)?,
        areas: args.get(AREAS)?,
    };
    let by = attackers.iter().map(|attacker| attacker.id).collect();
    let attack = Attack::new(by, with, wide_targets(game, args, sight)?);
    Ok(Box::new(Attack {
        options,
        wager: wager(args)?,
        attacks: args.get(ATTACKS)?,
        secret: args.is(SECRET)?,
        ..attack
    }))
}

/// An attack with a power that is more than a blow, such as Mind Control.
fn use_of_a_power(
    game: &Game<'_>,
    args: &Args<'_>,
    attackers: &[Character],
    power: &Power,
    behaviour: Use,
    sight: Sight,
) -> Result<Box<dyn Action>> {
    let [user] = attackers else {
        return refuse(UseRefusal::NotForAGang { power: power.name.clone() });
    };
    if let Some(option) = [WANT.spec, PULL.spec, DAMAGE.spec, AREAS.spec, ATTACKS.spec]
        .iter()
        .find(|it| args.has(it.name))
    {
        return refuse(FightRefusal::NotABlow { option: option.name, power: power.name.clone() });
    }
    let action = UsePower::new(
        user.id,
        power.name.clone(),
        behaviour.label,
        wide_targets(game, args, sight)?,
    );
    Ok(Box::new(UsePower {
        karma: args.get(KARMA)?,
        shift: args.get(SHIFT)?.unwrap_or(0),
        secret: args.is(SECRET)?,
        ..action
    }))
}

fn weapon(game: &mut Game<'_>, attacker: &Character, typed: Option<Name>) -> Result<Weapon> {
    let Some(typed) = typed else { return Ok(Weapon::Bare(Column::Blunt)) };
    let powers = game.peek_all::<Power>(attacker.id)?;
    if let Some(power) = powers.iter().find(|power| {
        power.name.is(&typed)
            && (power.attack().is_some() || Column::from_word(typed.as_str()).is_none())
    }) {
        return Ok(Weapon::Power(power.name.clone()));
    }
    if BARE_BLOWS.iter().any(|word| typed.key() == *word) {
        return Ok(Weapon::Bare(Column::Blunt));
    }
    let own = powers
        .into_iter()
        .filter(|power| power.attack().is_some())
        .map(|it| (it.name.clone(), Weapon::Power(it.name)));
    let bare =
        Column::ALL.iter().map(|&column| (Name::clipped(column.word()), Weapon::Bare(column)));
    let found =
        Miss::find("with", &typed, own.chain(bare).collect(), |(name, _)| name, Match::Part)
            .map_err(|miss| FightRefusal::NoSuchAttack { name: attacker.name.clone(), miss });
    Ok(found?.1)
}
