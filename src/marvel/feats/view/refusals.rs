//! Why a FEAT or a call is refused, and what to do about it.

use crate::base::text::words::try_typing;
use crate::base::{CARRIED, FIGHTERS, Miss, Name, code, prose};
use crate::game::refusals;
use crate::game::rules::Rank;

refusals! {
    FeatRefusal {
        CalledOnIsDeleted => "A character of that call has been deleted.", "Type `/call` afresh.";
        TwoColours => prose("`intensity` and `needs` both set the colour."), "Leave one of them out.";
        NotOneSubject { example: String } =>
            prose("A FEAT is rolled on one of a `rank`, an `ability` and a `power`."),
            example;
        Unranked { name: Name } => "{name} has no rank to roll on.", "Try `/feat ability: shift:1`.";
        NeedNotBeNamed { name: Name } => "{name} is not a talent that a roll names.",
            "Leave out `talent`. What is always in force counts by itself.";
        KarmaCannotHelp => "Karma cannot help a FEAT on Resources or Popularity.", "Try again without Karma.";
        TooDear { resources: Rank, price: Rank } => "A price of {price} is more than Resources of {resources} can buy.", "Try a lower `price`.";
        OptionOfAnotherAbility { option: &'static str, ability: &'static str } => format!("{} goes only with {}, and with no Intensity.", code(option), code(format!("ability:{ability}"))), try_typing(format!("/feat ability:{ability} {option}:"));
        TooPoorForAStunt { name: Name, price: u32, held: u32 } => "A try at that stunt costs {price} Karma, and {name} has {held}.", "The Karma pool cannot pay for it. Try again after the next award.";
        NoStuntWith { name: Name, miss: Miss } => format!("{name} has no ranked power or spell called {}.", miss.typed), miss.remedy("See `/character show`.");
        StuntIsSet { name: Name } => "What {name} does is settled by its earlier tries.", "Leave out `like`, or give the new trick another `name`.";
        StuntDoesNothing { like: Name } => "{like} has no action for a stunt to copy.", "Name another with `like`, or leave it out.";
        TooManyStunts => "A character has up to {CARRIED} stunts.", "Try one that is on the sheet: see `/character show`.";
        AbilityOfNobody => "An ability needs a character.", "Add `character:`.";
        NotAParty { players: usize } =>
            match players { 0 => "No player has an active Marvel character that is alive.".to_owned(), _ => format!("That is for up to {FIGHTERS} characters, and the players have {players}.") },
            "Name some with `who:`.";
    }
}
