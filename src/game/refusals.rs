//! Why a game refuses a request, and the words for each reason.

use super::rules::System;
use super::stop::refusals;
use super::{Count, Entry, Member, Party, Quota, Refusal};
use crate::base::{GAMES, Miss, Name, POWERS, SPELLS, code, member, prose};

refusals! {
    GameRefusal {
        NotAGm { to: &'static str } => "Only a GM can {to}.", prose(ASK_A_GM);
        GameGone => "That belongs to a game that is gone.", "See `/game list`.";
        GameNameTaken { name: Name } => "This server already has a game called {name}.",
            "Choose another name, or play that one here with `/game bind`.";
        TooManyGames => "A server has up to {GAMES} games.", "Make room with `/game delete`.";
        GameFull { most: Quota } => format!("A game has up to {}.", quota(most)), prose(MAKE_ROOM);
        ShareFull { most: Quota } => format!("One player has up to {}.", quota(most)), prose(MAKE_ROOM);
        NoSuchFace { face: u32, sides: u32 } => "The next die is a d{sides}, which cannot show {face}.",
            "Set the dice again with `:dice`.";
        StalePress => "That button is too old to work.", "Type the command again, or see `/log`.";
    }
}

refusals! {
    CharacterRefusal {
        /// `player` is None for the speaker.
        PlayerHasNone { player: Option<Member> } => match player {
            Some(id) => format!("{} has no active character in this game.", member(&id)),
            None => "You have no active character in this game.".to_owned(),
        }, "Type a character's name instead. `/character list` shows them.";
        NotOneMention { typed: Name } => "{typed} is not the mention of one member.",
            "Mention members and not roles, with commas between them and other names.";
        Unknown { miss: Miss } => format!("There is no character called {}.", miss.typed),
            miss.remedy("See `/character list`.");
        Gone => "That character is gone.", "See `/character list`.";
        NameTaken { name: Name } => "The name {name} is taken in this game.",
            "Choose another `name:`, or change yours with `/character edit`.";
        NotYours { of: Party } =>
            format!("{} is played by {}.", of.name, of.player.map_or("the GM".into(), |id| member(&id))),
            "`/character list` shows your own, and `/start` gives you one.";
        Controlled { name: Name } => "{name} is under another's control.",
            "Try `/fight act what:shake-off`. `/drain` shows what holds them.";
        KarmaOfAServant { name: Name } => "{name} obeys you, but their Karma is not yours to spend.",
            "Try again without `karma`.";
        OfTheOtherGame { name: Name, system: System } => match system {
            System::Marvel => format!("{name} is a Marvel character, and that is for Amber ones."),
            System::Amber => format!("{name} is an Amber character, and that is for Marvel ones."),
        }, "Name another with `character:`, or see `/help` for this one's commands.";
        NoSuchSpell { name: Name, miss: Miss } => format!("{name} has no spell called {}.", miss.typed),
            miss.remedy("See `/spell list`. `/spell add` teaches a Marvel spell, and `/spell craft` an Amber one.");
        TooManySpells => "A character has up to {SPELLS} spells.", "Make room with `/spell remove`.";
        TooManyPowers => "A character has up to {POWERS} powers.", "Make room with `/power remove`.";
    }
}

refusals! {
    UndoRefusal {
        NoSuchEntry { number: u32 } => "There is no entry #{number}.", "See `/log`.";
        WasUndone { number: u32 } => "Entry #{number} was undone.", "See `/log`.";
        NothingLeft => "There is nothing left for you to undo.", "See `/log`.";
        AlreadyUndone { number: u32 } => "Entry #{number} is already undone.", prose(BY_HAND);
        Irreversible { number: u32 } => "Entry #{number} is of a kind that cannot be undone.", prose(BY_HAND);
        TooOld { number: u32 } => "Entry #{number} is too far back to undo.", prose(BY_HAND);
        CharacterErased { number: u32 } => "Entry #{number} needs a character that is gone for good.", prose(BY_HAND);
        DieWasRolled { number: u32 } => "Only a GM can undo #{number}, for a die was rolled.", prose(ASK_A_GM);
        ReachesOthers { number: u32 } =>
            "Only a GM can undo #{number}, for it reaches beyond a player's own characters.", prose(ASK_A_GM);
        /// `line` is what the speaker may read of the `later` entry.
        CharacterDeleted { number: u32, later: Box<Entry>, line: String } =>
            format!("Undoing #{number} needs a character that #{} deleted: “{line}”", later.number), unblock(&later);
        BuiltOn { number: u32, later: Box<Entry>, line: String } =>
            format!("Entry #{} builds on #{number}: “{line}”", later.number), unblock(&later);
        PastALimit { most: usize, of: Count } =>
            format!("Undoing that would pass the limit of {most} {}.", counted(of).0), prose(counted(of).1);
    }
}

const ASK_A_GM: &str = "Ask one: `/game show` says who they are.";
const BY_HAND: &str = "See `/log`, or use `/adjust`.";
const MAKE_ROOM: &str = "Make room with `/character delete` or `/spell remove`.";

fn quota(most: Quota) -> String {
    match most {
        Quota::Characters(most) => format!("{most} characters"),
        Quota::Things(most) => format!("{most} spells, powers, contacts, beings and places in all"),
        Quota::Bytes(most) => {
            format!("{} KiB of sheets, so that the game fits a game file", most >> 10)
        }
    }
}

/// What is counted, and how to make room.
fn counted(of: Count) -> (&'static str, &'static str) {
    let settle = "Settle another first: see `/log waiting:true`.";
    match of {
        Count::Fighters => ("characters in a fight", "Make room with `/fight remove`."),
        Count::Watches => ("watches", "Make room with `/being watch stop:true`."),
        Count::Decisions => ("waiting decisions", settle),
        Count::DecisionsOfAMember => ("waiting decisions of one member's", settle),
        Count::Effects => (
            "effects of one kind and maker on a character",
            "Make room with `/effect end`, or wait for one to end.",
        ),
        Count::Memories => ("memories of one being", "Set it afresh with `/contact`."),
        Count::CalledBeings => {
            ("beings whose calls are counted for a character", "Use `/adjust` instead.")
        }
    }
}

/// The remedy for a later entry that blocks an undo.
fn unblock(later: &Entry) -> String {
    if later.record.irreversible {
        format!("That cannot be undone, so use {} instead.", code("/adjust"))
    } else {
        format!("Undo that first, with {}.", code(format!("/undo entry:{}", later.number)))
    }
}

/// The speaker named no character, and has none active.
pub struct NoCharacter;

impl From<NoCharacter> for Refusal {
    fn from(_: NoCharacter) -> Self {
        let remedy = prose("Get one with a button below, or choose one with `/character use`.");
        Self {
            wants_a_character: true,
            ..Self::new("You have no active character in this game.", remedy)
        }
    }
}
