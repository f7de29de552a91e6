//! Why the rules forbid a move, and what to do about it.

use crate::base::text::words::{count, did_you_mean};
use crate::base::{FIGHTERS, Keyword, Miss, Name, code, prose};
use crate::game::{Refusal, refusals};
use crate::marvel::rules::character::{CannotHoldOn, HOLD_ON_KARMA};
use crate::marvel::rules::fight::{CannotAttack, CannotMove, CannotTravel, CannotTry, Side};
use crate::play::view::refusals::{stopped, unexplained};

impl From<CannotMove> for Refusal {
    fn from(why: CannotMove) -> Self {
        let (cause, remedy) = match why {
            CannotMove::Stopped(name, why) => return stopped(&name, &why),
            CannotMove::Karma(bad) => return bad.into(),
            CannotMove::Use(why) => return why.into(),
            CannotMove::Attack(name, why) => return cannot_attack(&name, why),
            CannotMove::Try(name, why) => return cannot_try(&name, why),
            CannotMove::Travel(name, why) => return cannot_travel(&name, why),
            CannotMove::HoldOn { name, why: CannotHoldOn::NotDying, .. } => {
                (format!("{name} is not dying."), "See `/drain`.")
            }
            CannotMove::HoldOn { name, why: CannotHoldOn::AlreadyHolding, .. } => {
                (format!("{name} is already holding on."), "Pay again in the next round.")
            }
            CannotMove::HoldOn { name, why: CannotHoldOn::TooLittleKarma, karma } => (
                format!("Holding on costs {HOLD_ON_KARMA} Karma, and {name} has {karma}."),
                "Someone must give aid.",
            ),
            CannotMove::PlayerInGang(name) => (
                format!("Only NPCs attack together, and {name} is a player's."),
                "Give it an `/attack` of its own.",
            ),
            CannotMove::NoAttackerCanAct => {
                ("None of them can act.".to_owned(), "`/effect list` shows what stops them.")
            }
            CannotMove::NotForAGang => (
                prose("`karma` and `attacks` are for one attacker."),
                "Leave them out, or name one `character`.",
            ),
            CannotMove::PulledTooLow { want, pull } => (
                format!("A blow that is pulled to {pull} cannot count as {want}."),
                "Lower `want`, or leave out `pull`.",
            ),
            CannotMove::NotFirstAction => (
                "Several attacks are declared with the first action of a round, in a fight."
                    .to_owned(),
                "Try again without `attacks`.",
            ),
            CannotMove::NotAMember(name) => (
                format!("{name} is not in the fight."),
                "An attack or a cast joins it, and so does a GM's `/fight add`.",
            ),
            CannotMove::NotDying(name) => {
                (format!("{name} is neither dying nor asleep."), "`/effect list` shows who is.")
            }
            CannotMove::NeedNotHoldOn(name) => (
                format!("{name} is in no fight, and so loses no more Endurance."),
                "Keep the Karma. Aid or any healing stops the dying.",
            ),
        };
        Refusal::new(cause, prose(remedy))
    }
}

fn cannot_attack(name: &Name, why: CannotAttack) -> Refusal {
    let (cause, remedy) = match why {
        CannotAttack::Stopped(why) => return stopped(name, &why),
        CannotAttack::Unexplained => return unexplained(name),
        CannotAttack::NoSuchPower(power) => {
            (format!("{name} has no power called {power}."), "See `/power list`.")
        }
        CannotAttack::NotAnAttack(power) => (
            format!("{name}'s {power} is not an attack."),
            "Try `/power use`, or give it a `like` with `/power edit`.",
        ),
        CannotAttack::Powerless(power) => (
            format!("{name} is powerless, and has no use of {power}."),
            "Weapons, items and bare hands still work.",
        ),
        CannotAttack::OneTargetOnly(column) => (
            format!("{} attacks take one target.", column.title()),
            "Name one. Only blunt, energy and force attacks reach several.",
        ),
        CannotAttack::CannotBePulled(column) => {
            (format!("{} attacks cannot be pulled.", column.title()), "Try again without `pull`.")
        }
        CannotAttack::NoCharge => (
            "Only a charge runs over areas.".to_owned(),
            "Add `with:charging`, or leave out `areas`.",
        ),
        CannotAttack::NoRoomToCharge => (
            format!("{name} is already beside the target, and has no room to charge."),
            "Try another attack.",
        ),
        CannotAttack::AreasOnGround => (
            "On ground, a charge runs as far as its target is.".to_owned(),
            "Try again without `areas`.",
        ),
        CannotAttack::DoesNoDamage(column) => {
            (format!("{} does no damage.", column.title()), "Try again without `damage`.")
        }
        CannotAttack::NeedsDamage(column) => (
            format!("{} attacks need a weapon's damage.", column.title()),
            "Add `damage:10`, or keep the weapon with `/power add`.",
        ),
        CannotAttack::RaisesDamage { own } => (
            format!("That attack does {own} damage, and only a GM can raise it."),
            "Lower `damage`, or leave it out.",
        ),
    };
    Refusal::new(cause, prose(remedy))
}

fn cannot_travel(name: &Name, why: CannotTravel) -> Refusal {
    let (cause, remedy) = match why {
        CannotTravel::NoGround => return FightRefusal::NoGround.into(),
        CannotTravel::Stopped(why) => return stopped(name, &why),
        CannotTravel::Held => {
            (format!("{name} is partly held, and cannot move."), "Try `/defend how:escape`.")
        }
        CannotTravel::Holding => (
            format!("{name} is holding someone, and cannot move."),
            "Let go with `/effect end` first.",
        ),
        CannotTravel::CannotFly => (format!("{name} cannot fly."), "Try again without `aloft`."),
        CannotTravel::AlreadyThere => {
            (format!("{name} is there already."), "Name another area with `to:`.")
        }
        CannotTravel::TooFar { areas, left } => (
            format!(
                "That is {} away, and {name} can move {left} more this round.",
                count(areas, "area")
            ),
            "Choose a nearer area, or wait for the next round.",
        ),
        CannotTravel::HasActed { areas, free } => (
            format!(
                "That is {} away. {name} has acted, and has {free} left of the free move.",
                count(areas, "area")
            ),
            "Choose a nearer area, or wait for the next round.",
        ),
    };
    Refusal::new(cause, prose(remedy))
}

fn cannot_try(name: &Name, why: CannotTry) -> Refusal {
    let (cause, remedy) = match why {
        CannotTry::Karma(bad) => return bad.into(),
        CannotTry::Stopped(why) => return stopped(name, &why),
        CannotTry::AlreadyDefending(stance) => {
            (format!("{name} is already {stance}."), "It lasts until the clock moves.")
        }
        CannotTry::NotRestrained => {
            (format!("{name} is neither held nor bound."), "`/effect list` shows what is on whom.")
        }
        CannotTry::NothingToShakeOff => (
            format!("{name} bears no spell that can be shaken off."),
            "`/effect list` shows what is on whom.",
        ),
        CannotTry::CannotComeRound => (
            format!("{name} cannot come round."),
            "That is for a character at 0 Health who is neither Dying nor Dead.",
        ),
    };
    Refusal::new(cause, prose(remedy))
}

refusals! {
    FightRefusal {
        NoTarget => "An attack needs a target.", "Name one with `target:`.";
        NoSuchAttack { name: Name, miss: Miss } =>
            format!("{name} has no attack called {}.", miss.typed),
            miss.remedy("See `/power list`, or name a kind of attack, such as `with:grappling`.");
        OptionOfAnotherMove { option: &'static str, only: &'static str } =>
            format!("{} is for {only} alone.", code(option)),
            format!("Try again without {}.", code(option));
        NotABlow { option: &'static str, power: Name } =>
            format!("{} is for a plain blow or shot, and {power} is not one.", code(option)),
            format!("Try again without {}.", code(option));
        NobodyIsDying => "Nobody is dying or asleep.", "`/effect list` shows what is on whom.";
        SeveralAreDying => "Several need aid.", "Choose one, or add `target:`.";
        NoneOfYoursIsDying => "No character of yours is dying.",
            "To help another, press Act and then Aid.";
        NewNpcNeedsARank => prose("`armour` is for a new NPC, which needs a `rank`."), "Add `rank:`, or leave out `armour`.";
        NoGround => "There is no fight with ground.", "A GM lays ground with `/fight ground areas:Street, Steps, Nave`.";
        NoSuchArea { miss: Miss, all: Vec<Name> } =>
            format!("The ground has no area called {}.", miss.typed),
            did_you_mean(miss.option, if miss.nearest.is_empty() { &all } else { &miss.nearest }, "");
        CoverWithoutGround => prose("`cover` lists areas of the ground, and there is none."), "Add `ground:`, or leave out `cover`.";
        SpellWaitsOn { area: Name } => "A spell on {area} still waits for an answer.", "Settle it with `/pending`, and then change the ground.";
        NotForAnArea => "That falls on a target, and not on an area.", "Name a `target`, and leave out `at`.";
        NowhereToGo { name: Name } => "{name} can move no further this round.", "Wait for the next round.";
        HasASheet { name: Name } => "{name} has a sheet already.",
            "Leave out `rank` to bring it in, or choose another `name`.";
        NobodyToRemove => "Nobody of that name is in the fight.", "See `/fight show`.";
        WantWithoutKarma => prose("`want` is the colour that Karma goes toward."),
            "Add `karma:`, or leave out `want`.";
        NoOwnFighter => "You have no character in this fight.",
            "An `/attack` or a `/cast` joins it, and `/start` gives you a character.";
        PanelIsStale => "That character has acted since this panel was drawn.",
            "Press Act for a new one.";
        FightIsOver => "That fight is over.", "`/fight show` posts any that is on now.";
        CardOfAnotherRound { round: u32, now: u32 } =>
            "That card is of round {round}, and this is round {now}.",
            "Press the newest card, or type `/fight show`.";
        NoFight => "There is no fight.", "A GM starts one with `/fight start`.";
        NoNpcIsAwaited => "No NPC is waited for.",
            "Press Next round, or pass for a player with `/fight act what:pass character:`.";
        AlreadyFighting => "There is a fight already.",
            "Bring more in with `/fight add`, or type `/fight end` first.";
        AlreadyAmong { name: Name, side: Side } => "{name} is already among the {side}.",
            "Name each character once. `/fight add side:` moves one across.";
        Banished { name: Name } => "{name} is banished from this world.",
            "Bring them back with `/effect end` first.";
        FightIsFull => "A fight has up to {FIGHTERS} characters.", "Make room with `/fight remove`.";
    }
}
