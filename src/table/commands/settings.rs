//! `/game set` and `/game show`: the edition, the house rules and the GMs.

use super::switches::SWITCHES;
use crate::base::text::words::count;
use crate::base::{code, limits, member, role, series};
use crate::game::rules::{Edition, LONGEST_DAY_HOURS, SpellEffects, System};
use crate::game::{GAME, Game, Result, Settings, refuse};
use crate::play::view::refusals::PlayRefusal;
use crate::ui::{Access, Args, Card, Command, Opt, Reply, Shape, Spec, choice, mention, number};

const EDITION: Opt<Edition> = choice("edition", "The Advanced Set, or Realms of Magic");
const DAY_HOURS: Opt<u32> = number("day-hours", "The hours in a day", 1, LONGEST_DAY_HOURS as i64);
pub const GM: Opt<String> = mention("gm", "The member who is GM", Shape::Member);
const HUNG_DAYS: Opt<u32> = number(
    "hung-days",
    "The days until a hung spell goes stale; 0 for never",
    0,
    limits::HUNG_DAYS as i64,
);
const GM_ROLE: Opt<String> =
    mention("gm-role", "A role whose members are GMs; @everyone for none", Shape::Role);
const SPELL_EFFECTS: Opt<SpellEffects> =
    choice("spell-effects", "When a spell takes effect with no button");

const OTHER_OPTIONS: [Spec; 6] = [
    EDITION.only(System::Marvel),
    DAY_HOURS.spec,
    GM.spec,
    GM_ROLE.spec,
    SPELL_EFFECTS.only(System::Marvel),
    HUNG_DAYS.only(System::Amber),
];

const OPTIONS: [Spec; OTHER_OPTIONS.len() + SWITCHES.len()] = {
    let mut all = [GM.spec; OTHER_OPTIONS.len() + SWITCHES.len()];
    let mut at = 0;
    while at < all.len() {
        all[at] = if at < OTHER_OPTIONS.len() {
            OTHER_OPTIONS[at]
        } else {
            SWITCHES[at - OTHER_OPTIONS.len()].option.spec
        };
        at += 1;
    }
    all
};

pub static SET: Command = Command {
    name: "game set",
    about: "GM: Name the GM, or set the edition and house rules",
    example: "/game set edition:realms",
    access: Access::Anyone,
    options: &OPTIONS,
    run: set,
};

pub static SHOW: Command = Command {
    name: "game show",
    about: "See this game's GMs, edition and house rules",
    example: "/game show",
    access: Access::Anyone,
    options: &[],
    run: |game, _| {
        Ok(Card::private(format!("This channel plays {}.", game.name()))
            .title(game.name())
            .lines(lines(game, game.only_system()?)?)
            .into())
    },
};

/// The rules that are in force. With `only`, those of the other game are left out.
fn lines(game: &Game<'_>, only: Option<System>) -> Result<Vec<String>> {
    let Settings { rules, gm, gm_role, hung_days, .. } = game.settings();
    let gms =
        series(gm.as_deref().map(member).into_iter().chain(gm_role.as_deref().map(role)), "and");
    let gms = if gms.is_empty() {
        format!("anyone with Manage Server, until {}", code("/game set gm:"))
    } else {
        gms
    };
    let edition =
        if rules.edition == Edition::Advanced { "the Advanced Set" } else { "Realms of Magic" };
    let spell_effects = match rules.spell_effects {
        SpellEffects::Fights => {
            "A spell takes effect by itself in a fight, and otherwise by a button"
        }
        SpellEffects::Always => "A spell always takes effect by itself",
        SpellEffects::Never => "A spell takes effect only by a button",
    };
    let setting = |name, value: &dyn std::fmt::Display| code(format!("{name}:{value}"));
    let of_marvel = [
        format!("Edition: {edition}"),
        format!("{spell_effects} ({})", setting("spell-effects", &rules.spell_effects)),
    ];
    let switches = SWITCHES.iter().filter(|it| it.applies_to(only)).map(|it| {
        let is_on = it.is_on(game.settings());
        format!(
            "{} ({})",
            if is_on { it.option.spec.help } else { it.when_off },
            setting(it.option.spec.name, &is_on)
        )
    });
    let stale = if *hung_days == 0 {
        "never goes stale".to_owned()
    } else {
        format!("goes stale after {}", count(hung_days, "day"))
    };
    let staleness = Some(format!("A hung spell {stale} ({})", setting("hung-days", hung_days)));
    let general =
        [format!("GM: {gms}"), format!("Hours in a day: {}", game.peek_clock()?.day_hours)];
    Ok(general
        .into_iter()
        .chain(of_marvel.into_iter().filter(|_| only != Some(System::Amber)))
        .chain(switches)
        .chain(staleness.filter(|_| only != Some(System::Marvel)))
        .collect())
}

fn set(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let only_names_a_gm = args.has_only(&[GM.spec.name, GM_ROLE.spec.name]);
    if !(only_names_a_gm && game.speaker.manages_server) {
        game.require_gm("change the game's settings")?;
    }
    if args.has_only(&[]) {
        return refuse(PlayRefusal::NoChange { example: args.example() });
    }
    game.note.needs_gm = true;
    let before = lines(game, None)?;
    let mut settings = game.settings().clone();
    settings.gm = args.get(GM)?.or(settings.gm);
    // The id of @everyone is the server's id.
    let names_a_role = |role: &String| *role != game.venue.server && role != "everyone";
    settings.gm_role = args.get(GM_ROLE)?.or(settings.gm_role).filter(names_a_role);
    args.fill(&mut settings.rules.edition, EDITION)?;
    args.fill(&mut settings.hung_days, HUNG_DAYS)?;
    args.fill(&mut settings.rules.spell_effects, SPELL_EFFECTS)?;
    SWITCHES.iter().try_for_each(|it| args.fill((it.field)(&mut settings), it.option))?;
    game.save_settings(settings)?;
    if let Some(hours) = args.get(DAY_HOURS)? {
        let mut clock = game.clock()?;
        clock.set_day_hours(hours);
        game.put(GAME, &clock)?;
    }
    let mut changes = lines(game, None)?;
    changes.retain(|line| !before.contains(line));
    let mut line = if changes.is_empty() {
        "The game is already set so.".to_owned()
    } else {
        format!("{}.", changes.join(". "))
    };
    if game.settings().gm_role.as_ref().is_some_and(|id| game.venue.unpingable_roles.contains(id)) {
        line += " That role cannot be pinged, so its members will not be told when a decision waits. \
            In Server Settings, under Roles, allow anyone to mention it.";
    }
    Ok(Card::public(line).into())
}
