//! Why an advance, an award or a watch is refused, and what to do about it.

use crate::base::did_you_mean;
use crate::base::limits::WATCHES;
use crate::base::{Miss, Name, code, prose};
use crate::game::refusals;

refusals! {
    CampaignRefusal {
        PoolIsThePlayers => "The Karma pool is for players' characters, and not for NPCs.", "Name another with `character:`.";
        NotInThePool { name: Name } => "{name} is not in the Karma pool.", "Try `/karma pool join:true`.";
        CannotGive { name: Name, most: u32 } => "{name} can give the pool up to {most} Karma.", "Try a smaller `give`.";
        JoinsAndLeaves => prose("`leave` cannot go with `join` or `give`."), "Try `/karma pool leave:true` alone.";
        AlreadyHas { name: Name, what: Name } => "{name} already has {what}.",
            "To raise it, leave out `new`.";
        Unpriced { what: Name } => "{what} has no rank number that can be priced.",
            "Give a new one a `rank`, or agree a price with the GM and use `/adjust karma:`.";
        CannotAfford { name: Name, price: u64, held: u64 } =>
            format!("That costs {price} Karma and {name} has {held}, which is {} short.", price - held),
            "Ask for less, or wait for a GM's `/karma award`.";
        MisplacedOption { option: &'static str, remedy: &'static str } =>
            format!("{} does not fit that advance.", code(option)),
            prose(remedy);
        NothingToRaise { name: Name, miss: Miss } =>
            format!("{name} has no ability, power or spell called {}.", miss.typed),
            miss.remedy("To learn it, add `new:` and `rank:`.");
        NoAmount { nearest: Vec<Name> } =>
            prose("An award needs an `amount` other than 0, or one of the book's awards as `for`."),
            did_you_mean("for", &nearest, "Try `/karma award amount:25`.");
        NoSuchWatch { name: Name } => "{name} keeps no such watch.",
            "`/drain party:true` lists the watchers.";
        WatcherIsAPlayer { name: Name } => "{name} is a player's character.",
            "Name an NPC or a being.";
        MageAlreadyKept => "A mage from those tries has been kept already.",
            "Type `/character roll` for another.";
        NothingToAward => "That fight has no Karma left to award.",
            "For more, type `/karma award`.";
        SheetHasChanged { name: Name } => "{name}'s sheet has changed since that was asked for.",
            "Press Decline, and have the player ask again.";
        TooManyWatches => "A game has up to {WATCHES} watches.",
            "End one with `/being watch stop:true`.";
    }
}
