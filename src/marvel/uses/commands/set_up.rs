//! **Set them up**: a walk through the spells and powers that do nothing yet, one tap for each.

use crate::base::text::words::count;
use crate::base::{Match, Name, name};
use crate::game::rules::CharacterId;
use crate::game::rules::effect::Means;
use crate::game::{Character, Game, GameRefusal, Result};
use crate::marvel::catalogue;
use crate::marvel::rules::behaviour::{Catalogued, Lasts, Operation, Use, When};
use crate::marvel::rules::character::Power;
use crate::marvel::rules::magic::Spell;
use crate::marvel::uses::UsePress;
use crate::marvel::uses::commands::builder::Owned;
use crate::marvel::uses::view::describe;
use crate::play::undo_button;
use crate::ui::{Args, Card, Control, Menu, MenuItem, Pressed, Reply};

const FOR_THE_STORY: &str = "Only for the story";
/// With the story, these fill one menu.
const OFFERED: usize = 24;

/// A spell or a power that does nothing yet.
pub struct Idle {
    pub name: Name,
    note: Option<String>,
    of: Owned,
}

impl Idle {
    /// In the order of their names.
    pub fn among(by: CharacterId, spells: &[Spell], powers: &[Power]) -> Vec<Self> {
        let spells = spells.iter().filter(|it| it.is_idle()).map(|it| Self {
            name: it.name.clone(),
            note: it.note.clone(),
            of: Owned::spell(by, it),
        });
        let powers = powers.iter().filter(|it| it.uses().is_empty()).map(|it| Self {
            name: it.name.clone(),
            note: it.note.clone(),
            of: Owned::power(by, it),
        });
        let mut all = Vec::from_iter(spells.chain(powers));
        name::sort(&mut all, |it: &Self| it.name.key());
        all
    }

    pub fn button(by: CharacterId) -> Control {
        Control::button("Set them up", UsePress::SetUp { by, after: None })
    }

    fn menu(&self) -> Option<Control> {
        let kinds: &[Means] =
            if self.of.is_a_spell { &[Means::Spell] } else { &[Means::Power, Means::Gear] };
        let entries =
            Catalogued::likeliest(&self.name, self.note.as_deref().unwrap_or_default(), kinds);
        let item = |entry: &Catalogued| {
            MenuItem::new(&entry.name, &entry.name).about(describe::gist(&entry.uses))
        };
        let story = MenuItem::new(FOR_THE_STORY, FOR_THE_STORY).about("No rule applies");
        let items = entries.into_iter().take(OFFERED).map(item).chain([story]);
        Menu::new("It works like", "entries", items, UsePress::Model(self.of.clone())).control()
    }
}

/// Asks about the first idle spell or power, or the first whose name comes `after` another.
pub fn ask(game: &mut Game<'_>, by: CharacterId, after: Option<&Name>) -> Result<Reply> {
    let owner = game.act_for(by)?;
    let reply = Reply::from(question(game, &owner, after)?);
    Ok(if after.is_some() { reply.pressed(Pressed::IsReplaced) } else { reply })
}

/// Gives a spell or a power the chosen behaviour, and asks about the next.
pub fn answer(game: &mut Game<'_>, of: &Owned, form: &Args<'_>) -> Result<Reply> {
    let (owner, chosen) = (game.act_for(of.by)?, form.chosen()?);
    let idle = Idle::among(of.by, &game.peek_all(of.by)?, &game.peek_all(of.by)?);
    // An old menu must not replace what has been set since.
    idle.iter()
        .find(|it| it.name == of.name && it.of.is_a_spell == of.is_a_spell)
        .ok_or(GameRefusal::StalePress)?;
    let entry = Catalogued::find(&chosen, if of.is_a_spell { Means::Spell } else { Means::Power });
    let story = vec![Use { lasts: Lasts::Instant, ..Use::passive(When::Action, Operation::Story) }];
    if of.is_a_spell {
        let old: Spell = game.find_spell(&owner, "name", &of.name, Match::Whole)?;
        let spell = match entry {
            Some(entry) => catalogue::modelled_on(old, entry),
            None => old.with_behaviour(None, Some(story)),
        };
        game.learn(&owner, &spell)?;
    } else {
        let old = game.find_power(&owner, "name", &of.name, Match::Whole)?;
        let power = match entry {
            Some(entry) => old.modelled_on(entry),
            None => Power { uses: Some(story), ..old },
        };
        game.empower(of.by, &power)?;
    }
    let does =
        entry.map_or("is only for the story".to_owned(), |it| format!("works like {}", it.name));
    let next = question(game, &owner, Some(&of.name))?;
    let card = Card { line: format!("{} {does}. {}", of.name, next.line), ..next };
    Ok(Reply::from(card.controls(undo_button(game))).pressed(Pressed::IsReplaced))
}

fn question(game: &Game<'_>, owner: &Character, after: Option<&Name>) -> Result<Card> {
    let by = owner.id;
    let idle = Idle::among(by, &game.peek_all(by)?, &game.peek_all(by)?);
    let left = Vec::from_iter(
        idle.iter().filter(|it| after.is_none_or(|after| it.name.key() > after.key())),
    );
    let Some(next) = left.first() else {
        return Ok(match idle.len() {
            0 => Card::private(format!("{} is ready to play.", owner.name)),
            skipped => Card::private(format!("That leaves {skipped} skipped."))
                .controls([Idle::button(by)]),
        });
    };
    let line = format!(
        "What does {}'s {} do? {} to go.",
        owner.name,
        next.name,
        count(left.len(), "question")
    );
    let skip = UsePress::SetUp { by, after: Some(next.name.clone()) };
    Ok(Card::private(line)
        .lines(next.note.clone())
        .controls(next.menu())
        .button("Build it", UsePress::Rebuild(next.of.clone()))
        .button("Skip", skip))
}
