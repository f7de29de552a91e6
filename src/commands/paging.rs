//! Making any reply fit: a look-up turns its pages, and a change attaches what is left over.

use crate::{
    request::Invocation,
    view::{Control, File, Pressed, Reply, pages, text},
};

/// Set by the buttons that turn pages. No command sees it.
pub const PAGE: &str = "page";

/// `again` gives the same reply once more, if that changes nothing.
pub fn fit(reply: &mut Reply, again: Option<&Invocation>) {
    let asked = again.and_then(|again| again.option(PAGE)?.parse::<usize>().ok());
    if asked.is_some() {
        reply.pressed = Pressed::IsReplaced;
    }
    for (position, card) in reply.cards.iter_mut().enumerate() {
        if pages::surely_fits(card) {
            continue;
        }
        let mut pages = pages::paginate(card);
        let count = pages.len();
        match again.filter(|_| position == 0 && card.private) {
            _ if count == 1 => {}
            Some(again) => {
                let page = asked.unwrap_or(1).clamp(1, count);
                card.sections = pages.swap_remove(page - 1);
                card.footer.push(format!("Page {page} of {count}"));
                let turns = [("Previous", page - 1), ("Next", page + 1)].into_iter();
                let turns = turns.filter(|(_, to)| (1..=count).contains(to));
                card.controls.extend(
                    turns.map(|(label, to)| Control::button(label, again.clone().with(PAGE, to))),
                );
            }
            None => {
                card.files
                    .push(File::Text { name: "reply.txt".into(), text: text::plain(&card.body()) });
                card.sections = pages.swap_remove(0);
                card.footer.push("The whole of it is attached".to_owned());
            }
        }
    }
}
