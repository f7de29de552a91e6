//! `/table`: the Universal Table.

use crate::{
    commands::{
        Access, Args, Command,
        option::{Opt, rating},
    },
    game::Game,
    keyword::Keyword,
    refusal::Result,
    rules::faserip::{Colour, Rating},
    view::{Card, File, Reply, universal_table::band, words::commas},
};

const RANK: Opt<Rating> = rating("rank", "A rank to mark");

pub static TABLE: Command = Command {
    name: "table",
    about: "Draw the Universal Table",
    example: "/table rank:Incredible",
    access: Access::Anyone,
    options: &[RANK.spec],
    run: table,
};

fn table(_: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let marked = args.get(RANK)?.map(Rating::rank);
    let line = marked.map_or("Roll d100, and read it on your rank.".to_owned(), |rank| {
        format!(
            "{rank}: {}.",
            commas(Colour::ALL.iter().map(|&colour| format!(
                "{} {}",
                colour.title(),
                band(rank, colour)
            )))
        )
    });
    Ok(Card::private(line).title("The Universal Table").file(File::UniversalTable(marked)).into())
}
