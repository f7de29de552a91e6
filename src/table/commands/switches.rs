//! The settings that are on or off, each declared once for `/game set`, `/game show` and `/gm`.

use crate::game::Settings;
use crate::game::rules::System::{self, Amber, Marvel};
use crate::ui::{Opt, Spec, flag};

pub struct Switch {
    /// Its help states the rule while the switch is on.
    pub option: Opt<bool>,
    pub when_off: &'static str,
    pub field: fn(&mut Settings) -> &mut bool,
}

impl Switch {
    pub fn is_on(&self, settings: &Settings) -> bool {
        *(self.field)(&mut settings.clone())
    }

    /// `only` is the one game that the table plays, if it plays only one.
    pub fn applies_to(&self, only: Option<System>) -> bool {
        only.zip(self.option.spec.system).is_none_or(|(played, own)| played == own)
    }
}

const fn switch(
    name: &'static str,
    system: Option<System>,
    [when_on, when_off]: [&'static str; 2],
    field: fn(&mut Settings) -> &mut bool,
) -> Switch {
    let option = flag(name, when_on);
    Switch { option: Opt { spec: Spec { system, ..option.spec }, ..option }, when_off, field }
}

pub const SWITCHES: &[Switch] = &[
    switch("pings", None, ["Whoever is awaited is mentioned", "Nobody is mentioned"], |it| {
        &mut it.pings
    }),
    switch(
        "locked-sheets",
        None,
        ["A player's gains on a sheet wait for the GM", "Players change their own sheets freely"],
        |it| &mut it.locked_sheets,
    ),
    switch(
        "shared-log",
        None,
        [
            "A player's log shows every channel",
            "A player's log shows only the channel that they ask in",
        ],
        |it| &mut it.shared_log,
    ),
    switch(
        "free-travel",
        None,
        ["A player goes to any known place at will", "A player's journey waits for the GM"],
        |it| &mut it.free_travel,
    ),
    switch(
        "shifts-move-psyche",
        Some(Marvel),
        ["Shifts move the caster's Psyche FEAT too", "Shifts move only the spell's rank"],
        |it| &mut it.rules.shifts_move_psyche,
    ),
    switch(
        "automatic-feats",
        Some(Marvel),
        [
            "There is no roll against an Intensity far above or below",
            "A FEAT is rolled against any Intensity",
        ],
        |it| &mut it.rules.automatic_feats,
    ),
    switch(
        "karma-on-popularity",
        Some(Marvel),
        [
            "Karma may be spent on a dimensional spell",
            "Karma cannot be spent on a dimensional spell",
        ],
        |it| &mut it.rules.karma_on_popularity,
    ),
    switch(
        "needs-hands",
        Some(Marvel),
        [
            "A bound or gagged mage casts only personal spells",
            "A bound or gagged mage casts any spell",
        ],
        |it| &mut it.rules.needs_hands,
    ),
    switch(
        "roll-for-players",
        Some(Marvel),
        [
            "Resisting and checks are rolled at once for everyone",
            "Resisting and checks wait for the player",
        ],
        |it| &mut it.rules.roll_for_players,
    ),
    switch(
        "gentle-knockouts",
        Some(Marvel),
        ["Only a kill result brings a kill check", "Falling to 0 Health also brings a kill check"],
        |it| &mut it.rules.gentle_knockouts,
    ),
    switch(
        "needs-rack",
        Some(Amber),
        [
            "Each hung spell after the first needs a slot of a rack",
            "A sorcerer hangs spells with no rack",
        ],
        |it| &mut it.needs_rack,
    ),
];
