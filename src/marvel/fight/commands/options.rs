//! The options of an attack, which other commands share.

use crate::base::{Name, limits};
use crate::game::rules::Colour;
use crate::game::{Result, refuse};
use crate::marvel::fight::view::FightRefusal;
use crate::marvel::rules::faserip::Wager;
use crate::marvel::suggestions;
use crate::play::{KARMA, WANT};
use crate::ui::{Args, Opt, name, number, one_of};

pub const WITH: Opt<Name> = name(
    "with",
    "A power, a weapon or a kind of attack; blunt unless set. Beside a spell, its use",
    suggestions::weapons,
);

pub const PULL: Opt<Colour> = one_of("pull", "The highest colour to count", &["green", "yellow"]);
pub const DAMAGE: Opt<u32> =
    number("damage", "The damage, in place of the usual", 0, limits::FIGURE as i64);
pub const AREAS: Opt<u32> =
    number("areas", "How far a charge runs: +1 CS and +2 damage for each", 1, 3);

pub fn wager(args: &Args<'_>) -> Result<Wager> {
    if args.has(WANT) && !args.has(KARMA) {
        return refuse(FightRefusal::WantWithoutKarma);
    }
    Ok(Wager { karma: args.get(KARMA)?, want: args.get(WANT)? })
}
