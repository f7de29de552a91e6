//! The buttons under a Marvel cast.

use crate::base::Keyword;
use crate::marvel::magic::{MagicPress, MarvelCast};
use crate::marvel::rules::magic::Retribution;
use crate::ui::{Control, Menu};

pub fn after_a_spell(origin: u32, record: &MarvelCast) -> impl Iterator<Item = Control> {
    let upkeep = if record.cast.sustained {
        end_button(record)
    } else {
        Control::button("Sustain", MagicPress::Sustain(origin))
    };
    [
        record.can_be_sustained().then_some(upkeep),
        record.invites_retribution().then(|| {
            Control::Menu(Menu::new(
                "GM: what the being does",
                "ways",
                Retribution::ALL.iter().map(|it| it.title()),
                MagicPress::Retribution(origin),
            ))
            .for_gm()
        }),
        record.can_take_effect().then(|| {
            let button = Control::button("Take effect", MagicPress::TakeEffect(origin)).next_step();
            if record.needs_gm_to_take_effect() { button.for_gm() } else { button }
        }),
        record
            .can_be_lessened()
            .then(|| Control::button("Lessen", MagicPress::Lessen(origin)).for_gm()),
    ]
    .into_iter()
    .flatten()
}

pub fn end_button(record: &MarvelCast) -> Control {
    Control::button("End", MagicPress::End(record.caster.id, record.cast.spell.clone()))
}
