//! `/feat`: a roll on the Universal Table.

use crate::base::{Keyword, Match, Name, fold};
use crate::game::{Game, Result, refuse};
use crate::marvel::feats::view::FeatRefusal;
use crate::marvel::feats::{FeatOn, RollFeat};
use crate::marvel::fight::commands::options::wager;
use crate::marvel::rules::faserip::{Ability, Attitude, Rating, Wager};
use crate::marvel::{rating, suggestions};
use crate::play::commands::act;
use crate::play::options::mover;
use crate::play::{CHARACTER, KARMA, SECRET, SHIFT, WANT};
use crate::ui::{Access, Args, Command, Opt, Panel, Reply, SAY, Shape, choice, name, text};

const RANK: Opt<Rating> = rating("rank", "Or a rank to roll on");
pub const ABILITY: Opt<FeatOn> = Opt::new(
    "ability",
    "The ability to roll on",
    Shape::Choice(&[
        "fighting",
        "agility",
        "strength",
        "endurance",
        "reason",
        "intuition",
        "psyche",
        "resources",
        "popularity",
    ]),
    |text| {
        Ok(match Ability::from_word(text) {
            Some(ability) => FeatOn::Ability(ability),
            None if fold(text) == "resources" => FeatOn::Resources { price: None },
            None => FeatOn::Popularity(Attitude::Neutral),
        })
    },
);
const PRICE: Opt<Rating> = rating("price", "For Resources: the rank of what is bought");
const ATTITUDE: Opt<Attitude> =
    choice("attitude", "For Popularity: how the listener feels; neutral unless set");
const POWER: Opt<Name> = name("power", "Or a power to roll on", suggestions::own_powers);
const TALENT: Opt<Name> =
    name("talent", "A talent that helps, such as Engineering", suggestions::own_talents);
pub const INTENSITY: Opt<Rating> = rating("intensity", "The Intensity that it is against");
pub const LABEL: Opt<String> = text("label", "What the roll is for");

pub static FEAT: Command = Command {
    name: "feat",
    about: "Roll a FEAT on a rank, an ability or a power; alone, it opens a menu",
    example: "/feat ability:agility intensity:Good",
    access: Access::Anyone,
    options: &[
        ABILITY.spec,
        RANK.spec,
        POWER.spec,
        TALENT.spec,
        SHIFT.spec,
        INTENSITY.spec,
        KARMA.spec,
        WANT.spec,
        PRICE.spec,
        ATTITUDE.spec,
        LABEL.spec,
        SAY.spec,
        CHARACTER.spec,
        SECRET.spec,
    ],
    run: feat,
};

fn feat(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let on = match (args.get(RANK)?, args.get(ABILITY)?, args.get(POWER)?) {
        (Some(rank), None, None) => FeatOn::Rank(rank),
        (None, Some(ability), None) => ability,
        (None, None, Some(typed)) => {
            let roller = mover(game, args)?;
            FeatOn::Power(game.find_power(&roller, "power", &typed, Match::Part)?.name)
        }
        (None, None, None)
            if args.has_only(&[
                CHARACTER.spec.name,
                SECRET.spec.name,
                INTENSITY.spec.name,
                LABEL.spec.name,
                SHIFT.spec.name,
                TALENT.spec.name,
                SAY.spec.name,
            ]) =>
        {
            FeatOn::Ability(Ability::Fighting)
        }
        _ => {
            return refuse(FeatRefusal::NotOneSubject { example: args.example() });
        }
    };
    let on = with_terms(on, args)?;
    let Wager { karma, want } = wager(args)?;
    let needs_a_sheet =
        !args.has(RANK) || args.has(KARMA) || args.has(CHARACTER) || args.has(TALENT);
    let feat = RollFeat {
        by: needs_a_sheet.then(|| mover(game, args)).transpose()?.map(|roller| roller.id),
        on,
        shift: args.get(SHIFT)?.unwrap_or(0),
        intensity: args.get(INTENSITY)?.map(Rating::rank),
        karma,
        want,
        needs: None,
        talent: talent(game, args)?,
        label: args.get(LABEL)?,
        secret: args.is(SECRET)?,
    };
    if args.has(RANK) || args.has(ABILITY) || args.has(POWER) {
        act::perform(game, Box::new(feat))
    } else {
        feat.draw(game)
    }
}

/// The whole name of the roller's talent that was typed.
fn talent(game: &mut Game<'_>, args: &Args<'_>) -> Result<Option<Name>> {
    let Some(typed) = args.get(TALENT)? else { return Ok(None) };
    let mut roller = mover(game, args)?;
    let name = roller.marvel()?.named_talent(&typed).map_or(typed, |(power, _)| power.name.clone());
    let name = game.find_power(&roller, "talent", &name, Match::Part)?.name;
    match roller.marvel()?.named_talent(&name) {
        Some(_) => Ok(Some(name)),
        None => refuse(FeatRefusal::NeedNotBeNamed { name }),
    }
}

/// Adds the price of a purchase, or the attitude of a listener.
fn with_terms(on: FeatOn, args: &Args<'_>) -> Result<FeatOn> {
    match (on, args.get(PRICE)?, args.get(ATTITUDE)?, args.has(INTENSITY)) {
        (on, None, None, _) => Ok(on),
        (FeatOn::Resources { .. }, price, None, false) => {
            Ok(FeatOn::Resources { price: price.map(Rating::rank) })
        }
        (FeatOn::Popularity(_), None, Some(attitude), false) => Ok(FeatOn::Popularity(attitude)),
        (FeatOn::Resources { .. }, _, Some(_), _) | (_, None, ..) => {
            refuse(FeatRefusal::OptionOfAnotherAbility {
                option: "attitude",
                ability: "popularity",
            })
        }
        (_, Some(_), ..) => {
            refuse(FeatRefusal::OptionOfAnotherAbility { option: "price", ability: "resources" })
        }
    }
}
