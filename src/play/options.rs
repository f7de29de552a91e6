//! Options and steps that several commands share.

use super::{Sight, TablePress, copies_of, suggestions};
use crate::base::text::words::few;
use crate::base::{Match, Name, SEPARATORS, WholeNames, limits};
use crate::game::rules::{CharacterId, Colour, Who};
use crate::game::{Character, Game, Listed, Result, means_oneself};
use crate::ui::{Args, Control, Opt, Reply, character, flag, list, number, one_of};

/// The name of the option that names a spell to cast.
pub const SPELL_OPTION: &str = "spell";
/// The name of the option that names a spell to dispel.
pub const ENDS_OPTION: &str = "ends";
pub const CHARACTER: Opt<Name> =
    character("Who, if not your active character", suggestions::own_characters);
pub const TARGET: Opt<String> =
    list("target", "Who it is aimed at; several with commas", suggestions::targets);
pub const SECRET: Opt<bool> = flag("secret", "Show it only to you and the GMs");

pub const SUSTAIN: Opt<bool> =
    flag("sustain", "Keep up a personal spell, or in Amber concentrate on a momentary spell");

pub const KARMA: Opt<u32> =
    number("karma", "The most Karma to spend on the roll", 0, limits::FIGURE as i64);

pub const WANT: Opt<Colour> =
    one_of("want", "A higher colour for Karma to reach, if it can", &["green", "yellow", "red"]);

pub const SHIFT: Opt<i32> =
    number("shift", "Column shifts that the GM calls", -limits::SHIFT as i64, limits::SHIFT as i64);
pub const NPC: Opt<bool> = flag("npc", "It is the GM's, and hidden from players");
pub const ENTRY: Opt<u32> = number("entry", "A number from the log", 1, u32::MAX as i64);

/// The character that a command is for, which must be one that the speaker plays.
pub fn actor(game: &mut Game<'_>, args: &Args<'_>) -> Result<Character> {
    let character = game.acting(args.get(CHARACTER)?)?;
    args.check_system(&character.name, character.sheet.system())?;
    Ok(character)
}

/// Like [`actor`], for a move, which may also be that of a character whom the speaker commands.
pub fn mover(game: &mut Game<'_>, args: &Args<'_>) -> Result<Character> {
    let character = game.directing(game.named_or_active(args.get(CHARACTER)?)?)?;
    args.check_system(&character.name, character.sheet.system())?;
    Ok(character)
}

/// Like [`actor`], for a list of names or the stem of numbered copies.
pub fn actors(game: &mut Game<'_>, args: &Args<'_>) -> Result<Vec<Character>> {
    movers(game, args)?.iter().map(|character| game.act_for(character.id)).collect()
}

/// Like [`mover`], for several.
pub fn movers(game: &mut Game<'_>, args: &Args<'_>) -> Result<Vec<Character>> {
    let Some(ids) =
        characters(game, args, list(CHARACTER.spec.name, "", suggestions::own_characters))?
    else {
        return Ok(vec![mover(game, args)?]);
    };
    let mut all = Vec::new();
    for id in ids {
        let character = game.directing(id)?;
        args.check_system(&character.name, character.sheet.system())?;
        all.push(character);
    }
    Ok(all)
}

/// The characters that a list option names. `None` if it is not given, and never empty.
pub fn characters(
    game: &Game<'_>,
    args: &Args<'_>,
    option: Opt<String>,
) -> Result<Option<Vec<CharacterId>>> {
    if !args.has(option) {
        return Ok(None);
    }
    let mut ids = Vec::new();
    for who in
        Sight::Met.aim_widely(game, names(game, args, option, Sight::Met, limits::FIGHTERS)?)?
    {
        let id = match who {
            Who::Stranger(typed) => {
                game.find_character_in(option.spec.name, &typed, Match::Part)?.id
            }
            other => other.id().unwrap_or_default(),
        };
        if !ids.contains(&id) {
            ids.push(id);
        }
    }
    if !(1..=limits::FIGHTERS).contains(&ids.len()) {
        return Err(args
            .unreadable(
                option.spec.name,
                &format!(
                    "it takes from 1 to {} characters, and this is {}",
                    limits::FIGHTERS,
                    ids.len()
                ),
            )
            .into());
    }
    Ok(Some(ids))
}

fn names(
    game: &Game<'_>,
    args: &Args<'_>,
    option: Opt<String>,
    sight: Sight,
    most: usize,
) -> Result<Vec<Name>> {
    let is_a_list = args.text(option).is_some_and(|text| text.contains(SEPARATORS));
    let whole = if is_a_list { sight.whole_names(game)? } else { WholeNames::default() };
    Ok(args.names(option, &whole, most)?.unwrap_or_default())
}

/// The names in `target`. If `character` is given, "me" means that character.
fn target_names(game: &Game<'_>, args: &Args<'_>, sight: Sight) -> Result<Vec<Name>> {
    let mut names = names(game, args, TARGET, sight, limits::TARGETS)?;
    for name in names.iter_mut().filter(|name| means_oneself(name)) {
        if let (None, Some(actor)) = (game.id_of(name)?, args.get(CHARACTER)?) {
            *name = game.find_character(&actor, Match::Part)?.name;
        }
    }
    Ok(names)
}

/// A spell's targets. Outside a fight, only an exact name matches a character.
pub fn targets(game: &Game<'_>, args: &Args<'_>, sight: Sight) -> Result<Vec<Who>> {
    if game.is_fighting()? {
        return wide_targets(game, args, sight);
    }
    sight.aim(game, target_names(game, args, sight)?)
}

pub fn wide_targets(game: &Game<'_>, args: &Args<'_>, sight: Sight) -> Result<Vec<Who>> {
    let aimed = sight.aim_widely(game, target_names(game, args, sight)?)?;
    if aimed.len() > limits::TARGETS {
        return Err(args
            .unreadable(
                TARGET.spec.name,
                &format!(
                    "it takes up to {} targets, and this stands for {}",
                    limits::TARGETS,
                    aimed.len()
                ),
            )
            .into());
    }
    Ok(aimed)
}

/// The **Undo** button for the current action, if it has changed anything.
pub fn undo_button(game: &Game<'_>) -> Option<Control> {
    game.has_changed().then(|| Control::button("Undo", TablePress::Undo(game.next_number())))
}

/// Runs a command for one character. If `character` is a shared name, such as "Skeleton", it runs
/// for each of the numbered copies.
pub fn for_each_copy(
    game: &mut Game<'_>,
    args: &Args<'_>,
    run: fn(&mut Game<'_>, &Args<'_>) -> Result<Reply>,
) -> Result<Reply> {
    let mut copies = Vec::new();
    if let Some(typed) = args.get(CHARACTER)?
        && game.is_gm()
        && game.id_of(&typed)?.is_none()
    {
        let fighters = game.fighter_ids()?;
        copies = copies_of(&typed, &game.roster()?);
        let any_is_fighting = copies.iter().any(|it| fighters.contains(&it.id));
        copies.retain(|it| !any_is_fighting || fighters.contains(&it.id));
    }
    let Some((first, others)) = copies.split_first() else { return run(game, args) };
    let mut run_for =
        |copy: &Listed| run(game, &args.with_values(&args.changed(CHARACTER, &copy.name)));
    let mut reply = run_for(first)?;
    others.iter().try_for_each(|copy| run_for(copy).map(drop))?;
    if let Some(card) = reply.cards.first_mut().filter(|_| !others.is_empty()) {
        card.line += &format!(
            " The same goes for {}.",
            few(&Vec::from_iter(others.iter().map(|it| &it.name)))
        );
        card.controls = Vec::from_iter(undo_button(game));
    }
    Ok(reply)
}
