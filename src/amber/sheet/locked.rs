//! The house rule `locked-sheets` for sorcerers. Gains are intercepted here, so commands need not know the rule.

use serde::{Deserialize, Serialize};

use super::petition::{Petition, Wish};
use super::{ItemRefusal, view};
use crate::amber::rules::{Design, Sorcerer};
use crate::base::limits;
use crate::base::text::words::change;
use crate::game::{Character, Game, GameRefusal, Result, refuse};
use crate::play::commands::act;
use crate::ui::Reply;

/// What a player's command would have done to one sheet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SorcererChange {
    before: Character,
    after: Character,
    /// The spells that an import brought.
    crafted: Vec<Design>,
}

/// Replaces the reply with a petition, and takes the command back, if a player's command raised a locked sheet.
pub fn hold_for_approval(game: &mut Game<'_>, reply: Reply) -> Result<Reply> {
    if reply.refused || !game.settings().locked_sheets || game.is_gm() || game.is_play() {
        return Ok(reply);
    }
    let mut edited = Vec::new();
    for after in game.sorcerers_among(game.edited_sheets()) {
        edited.push((game.peek_all::<Design>(after.id)?, after));
    }
    let (writes, mut changes) = (game.revert_writes()?, Vec::new());
    for (mut crafted, after) in edited {
        let known = game.peek_all::<Design>(after.id)?;
        crafted.retain(|design| !known.contains(design));
        changes.extend(game.peek_character(after.id)?.map(|before| SorcererChange {
            before,
            after,
            crafted,
        }));
    }
    if !changes
        .iter()
        .filter_map(SorcererChange::sheets)
        .any(|(before, after)| is_a_gain(before, after))
    {
        return game.reapply_writes(writes).map(|()| reply);
    }
    (game.note.irreversible, game.note.details) = (false, Vec::new());
    act::perform(
        game,
        Box::new(Petition {
            by: changes.iter().map(|it| it.before.id).collect(),
            wish: Wish::Changes(changes),
        }),
    )
}

fn is_a_gain(before: &Sorcerer, after: &Sorcerer) -> bool {
    macro_rules! any_rises { ($($field:ident),+) => { $(after.$field > before.$field)||+ }; }
    any_rises!(brute, finesse, expertise, karma, nature, power_words, careful, power_type)
        || after.endurance() > before.endurance()
        || after.fatigue < before.fatigue
        || after.strain < before.strain
        || after.items.iter().any(|item| !before.items.contains(item))
}

impl SorcererChange {
    fn sheets(&self) -> Option<(&Sorcerer, &Sorcerer)> {
        self.before.sheet.sorcerer().zip(self.after.sheet.sorcerer())
    }

    pub fn words(&self) -> Vec<String> {
        let Some((before, after)) = self.sheets() else { return Vec::new() };
        let was = view::figures(before);
        let figures = view::figures(after).into_iter().filter(|line| !was.contains(line));
        let items = after
            .items
            .iter()
            .filter(|item| !before.items.contains(item))
            .map(|item| format!("Gains {}", view::item(item)));
        let spells = self.crafted.iter().map(|design| format!("Crafts {}", design.name));
        let rename = change("Name", &self.before.name, &self.after.name);
        rename
            .into_iter()
            .chain(view::changes(before, after))
            .chain(figures)
            .chain(items)
            .chain(spells)
            .collect()
    }

    /// Applies Karma and exertion as differences, because play goes on meanwhile, and overwrites the rest.
    pub fn apply(&self, game: &mut Game<'_>) -> Result<()> {
        let (mut character, (before, after)) =
            (game.character(self.before.id)?, self.sheets().ok_or(GameRefusal::StalePress)?);
        if self.before.name != self.after.name {
            game.rename(&mut character, self.after.name.clone())?;
        }
        if self.before.portrait != self.after.portrait {
            character.portrait.clone_from(&self.after.portrait);
        }
        let now = character.sorcerer()?;
        macro_rules! set_if_changed { ($($field:ident),+) => { $(if before.$field != after.$field { now.$field = after.$field; })+ }; }
        set_if_changed!(
            brute,
            finesse,
            expertise,
            nature,
            endurance,
            power_words,
            careful,
            power_type
        );
        let moved = |now: u32, before: u32, after: u32| {
            (now + after).saturating_sub(before).min(limits::FIGURE)
        };
        (now.fatigue, now.strain) = (
            moved(now.fatigue, before.fatigue, after.fatigue),
            moved(now.strain, before.strain, after.strain),
        );
        now.karma = now.karma.moved(before.karma, after.karma);
        let gained = Vec::from_iter(after.items.iter().filter(|item| !before.items.contains(item)));
        let lost = before.items.iter().filter(|item| !after.items.contains(item));
        now.items.retain(|own| {
            lost.clone().chain(gained.iter().copied()).all(|item| !item.name.is(&own.name))
        });
        now.items.extend(gained.into_iter().cloned());
        if now.items.len() > limits::CARRIED {
            return refuse(ItemRefusal::TooMany);
        }
        now.recover();
        game.save(&character)?;
        game.learn_all(&character, &self.crafted)
    }
}
