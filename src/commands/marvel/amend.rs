//! **Amend**: a cast undone and made again with another shift and the same dice.

use super::{
    attack::{DAMAGE, HIT},
    present::present,
    settle::SETTLE,
    sustain,
};
use crate::{
    commands::{
        self, Access, Args, Command,
        casting::cast::SUSTAIN,
        common::{ENTRY, SHIFT},
    },
    game::{Deed, Game, Note},
    refusal::Result,
    view::{Control, Field, Form, Pressed, Reply},
};

pub static AMEND: Command = Command::press("amend", Access::Gm("amend a cast"), amend);

pub fn button(origin: u32) -> Control {
    Control::button("Amend", AMEND.call().with(ENTRY, origin))
}

fn amend(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let origin = args.need(ENTRY)?;
    let old = game.follow_cast(origin)?;
    let entry = game.entry(origin)?;
    let mut sequels = game.sequels(origin)?;
    sequels.retain(|sequel| sequel.record.invocation.command() != DAMAGE.name);
    game.check_repeatable(&entry, &Vec::from_iter(sequels.iter().map(|sequel| sequel.number)))?;
    let Some(shift) = args.get(SHIFT)? else {
        let called = entry.record.invocation.option(SHIFT.spec.name).unwrap_or("0");
        let field = Field::line(SHIFT, "The shift that the GM calls, as 1 or -2", called);
        return Ok(Form {
            title: format!("Amend #{origin}"),
            fields: vec![field],
            action: args.invocation.clone(),
        }
        .into());
    };

    let mut cast = entry.record.invocation.clone().with(SHIFT, shift);
    // No shift moves a roll to hit, so that stands.
    let hit = Vec::from_iter(game.sequel(origin, HIT.name)?.map(|hit| hit.number));
    let mut dice = entry.record.dice.clone();
    for sequel in sequels.iter().rev() {
        let command = sequel.record.invocation.command();
        if command == sustain::SUSTAIN.name {
            cast = cast.with(SUSTAIN, true);
        } else if command != SETTLE.name {
            continue;
        }
        dice.extend(&sequel.record.dice);
        game.revert(sequel, &hit)?;
    }
    game.revert(&entry, &hit)?;

    let author = entry.record.author;
    game.note = Note { author: Some(author.clone()), needs_gm: true, ..Note::default() };
    game.dice.keep(dice);
    let caster = game.act_for(old.caster.id)?;
    let mut reply = commands::run(game, &cast.for_character(caster.id), None)?;
    if let Some(Deed::Marvel(mut record)) = game.note.deed.take() {
        for &(question, answer) in &old.answers {
            if record.cast.questions().contains(&question) {
                record.answer(game, question, answer)?;
            }
        }
        let number = game.next_number()?;
        game.keep_cast(number, &record)?;
        reply = present(game, number, &author, &record);
    }
    reply.cards.iter_mut().for_each(|card| card.footer.push(format!("Amends #{origin}")));
    Ok(reply.pressed(Pressed::LosesControls))
}
