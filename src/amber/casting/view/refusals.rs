//! Why an Amber cast or a ruling is refused, and what to do about it.

use crate::base::text::words::{count, series};
use crate::base::{CARRIED, Miss, Name, clip, code, limits, prose};
use crate::game::refusals;

refusals! {
    SorceryRefusal {
        FilledWhileHanging => "Lynchpins are filled when a spell is released.",
            "Hang it without `fill`.";
        NoLynchpinNames { name: Name } => "{name} has no named lynchpins.",
            "Leave out `fill`, or craft it with `lynchpin-names`.";
        WrongFillCount { name: Name, given: usize, blanks: Vec<Name> } =>
            format!("{name} takes {} in {}, and this has {given}.", count(blanks.len(), "value"), code("fill")),
            format!("Give one for each of {}, with commas.", clip(&series(blanks, "and"), limits::TEXT_CHARS));
        DestinationUnknown => "The place that it leads to is not to be found.",
            "Cast it afresh with another `to:`.";
        IsDown { name: Name } => "{name} is down.", "A healing spell or a day of rest takes a step off the wound.";
        HasCollapsed { name: Name } => "{name} has collapsed from exhaustion.", "They recover with rest, when the GM passes time.";
        ChosenAtTheRelease => prose("`sustain` and `ends` are chosen when a spell is released."), "Hang it without them.";
        LastsByItself { spell: Name } => "{spell} is crafted to last, so it needs no concentration.", "Cast it without `sustain`.";
        DispelsNothing { spell: Name } => format!("{spell} has no dispel microspell, so it takes no {}.", code("ends")), "Cast it without `ends`.";
        NothingToDispel { miss: Miss } => format!("You know of no spell called {} on that target or this place.", miss.typed), miss.remedy("See `/effect list`, or leave out `ends` to try for the newest.");
        ManaNeedsAPlace { spell: Name } => "{spell} changes the mana of a named place, and its caster is in none.", "Go to one first, with `/place go`.";
        TakesNoTarget { spell: Name } => "{spell} works on the place or on its caster, and takes no target.", "Cast it without `target`.";
        NotInThatPlace { name: Name, place: Name } => "{name} is not in {place}.", "Move them there first, with `/place go`.";
        TooManyHung => "A sorcerer can have up to {CARRIED} spells hung.",
            "Release one with `/cast`.";
        RacksAreFull { name: Name, room: usize } =>
            format!("{name} has room for {}, and no more.", count(room, "hung spell")),
            "Release one with `/cast`, or get a rack with `/item add name:Brooch rack:1`.";
        AreaOfOne { spell: Name } =>
            "{spell} would have an area of one here, which takes one target.",
            "Name one target, or craft it with `area:several`.";
        LynchpinsUnfilled => "Those are still the lynchpins' own names.",
            "Release it again, and put a value in the place of each.";
        TooLateToAmend => "That spell's time has passed, or its opening has been gone through.",
            "`/undo` that first.";
        NotACast { entry: u32 } => "Entry #{entry} is no Amber cast.", "See `/log`.";
        AlreadyRuledOn => "That is already ruled on.", "`/undo` takes a ruling back.";
        NoLongerHung => "That spell no longer hangs.",
            "`/effect end` ends whatever its release left.";
        InAFight => "In a fight the clock moves one round at a time.", "Type `/fight end` first.";
        CastingIsOver => "The clock has already passed the end of that casting.",
            "`/time advance` moves it further.";
        NoTravellersLeft => "Nobody is left to go through that opening.",
            "Press Again for another.";
        DestinationGone => "The place that it led to is gone.",
            "Cast it afresh with another `to:`.";
        TravellersDeleted => "Its travellers have been deleted.", "See `/character list`.";
    }
}
