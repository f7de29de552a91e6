//! Why a command that serves both games is refused, and what to do about it.

use crate::base::limits::SHEET_BYTES;
use crate::base::text::words::count;
use crate::base::{Miss, Name, code, prose};
use crate::game::refusals;

refusals! {
    TableRefusal {
        NpcIsNeverAway { name: Name } => "{name} is an NPC, and nothing waits for an NPC.", "Name a player's character with `character:`.";
        TwoSystems => "Those characters are of two systems.",
            "Give each system an `/adjust` of its own.";
        AttackOptionWithASpell { option: &'static str } =>
            format!("{} is for an attack, and a spell's options are not.", code(option)),
            "Try `/odds with:blunt target:Thug`.";
        CharacterTooLarge { name: Name } =>
            format!("{name}'s file would be over {} MiB, which is too large to import.", SHEET_BYTES >> 20),
            "Remove some spells or notes, or ask the GM for `/game export`.";
        NotYoursToConfirm => "That is someone else's to confirm.", "Type `/forget` for your own.";
        MayNotMakeAGame => "Only a GM, or a member with Manage Server, can make a game.",
            "Ask one: `/game show` says who they are.";
        UnknownGame { miss: Miss } => format!("This server has no game called {}.", miss.typed),
            miss.remedy("See `/game list`.");
        UnreadableGame { why: String } => "That file cannot be imported: {why}.",
            "Attach a file from `/game export`.";
        NoFile { example: String } => "No file was attached.", example;
        TwoStarts => prose("`since` and `days` both say where to start."), "Leave one of them out.";
        SpanOutOfRange { example: String } => "The clock moves from one turn to 100 years at once.",
            example;
        TurnHasPassed => "That turn has already passed.",
            "Press the latest Next turn, or type `/time advance`.";
        TooLongForAFight => "In a fight the clock moves one round at a time, and nobody rests.",
            "Press Next round, or type `/fight end` first.";
        GameTooLarge => "This game is too large for a file that Discord will take.",
            "Make room with `/character delete`. `/character export` keeps a copy.";
    }
}

refusals! {
    ImportRefusal {
        UnreadableSheet { why: String } => "That sheet cannot be imported: {why}.",
            "Mend that and import it again. `/help topic:import` shows a sheet that reads well.";
        TooManyToOffer { held: usize } => format!("That file holds {}.", count(held, "character")),
            "Name one with `name:`. A GM brings them all in with `npc:true`.";
        SeveralCharacters { held: usize } =>
            format!("That file holds {}.", count(held, "character")),
            "Choose one. A GM brings them all in with `npc:true`.";
        Nameless => "That sheet has no name that could be found.",
            "Put `Name: Selene` at its top, or add `name:`.";
        NoLongerInDoubt { name: Name } => "{name} is no longer just one of a spell and a power.",
            "See `/character show`.";
    }
}
