//! Answers requests: each is all or nothing, and is on disk before its reply is given.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::SystemTime;

use super::dispatch;
use super::{AppRefusal, FEATURES, Input, Request, features, suggest};
use crate::base::{Options, prose};
use crate::game::rules::CharacterId;
use crate::game::{Game, GameRefusal, Refusal, Result, Roller, Stop, refuse};
use crate::migrate;
use crate::store::{self, Error, Store};
use crate::table::doors::newcomer;
use crate::ui::{
    Card, Filled, Pages, Payload, Press, Pressed, Redraw, Reply, Standing, Suggestion, paging,
    read_control_id,
};

pub struct Engine {
    pub store: Store,
    pub dice: Roller,
    /// How many replies it has given.
    replies: u64,
}

pub enum Handled {
    Reply(Reply),
    Suggestions(Vec<Suggestion>),
    /// The request has already been acted on.
    Repeat,
}

type Attempt = fn(&mut Engine, &Request, &mut Vec<CharacterId>) -> Result<Handled>;

impl Engine {
    pub fn new(mut store: Store, seed: Option<u64>) -> Self {
        store.blank_with(migrate::blank_entry);
        Self { store, dice: Roller::new(seed), replies: 0 }
    }

    /// One answer for each request. They share a commit, so a fault of the disk refuses them all.
    /// What they erase is hidden at once, and is on disk until the caller has run the sweep.
    pub fn answer(&mut self, requests: &[Request]) -> Vec<Handled> {
        self.in_one_commit(requests).unwrap_or_else(|error| {
            tracing::error!(%error, "the database refused a commit");
            self.store.abandon();
            requests.iter().map(|request| refused(request, broken(&error))).collect()
        })
    }

    fn in_one_commit(&mut self, requests: &[Request]) -> store::Result<Vec<Handled>> {
        self.store.begin()?;
        let answers = requests.iter().map(|request| self.all_or_nothing(request, Self::attempt));
        let answers = answers.collect::<store::Result<_>>()?;
        self.store.commit()?;
        Ok(answers)
    }

    /// `attempt` does the request's work. If it refuses, fails or panics, its writes are rolled
    /// back.
    fn all_or_nothing(&mut self, request: &Request, attempt: Attempt) -> store::Result<Handled> {
        if request.id.as_ref().map(|id| self.store.has_answered(id)).transpose()? == Some(true) {
            return Ok(Handled::Repeat);
        }
        self.store.savepoint()?;
        let mut involved = Vec::new();
        let attempt = catch_unwind(AssertUnwindSafe(|| attempt(self, request, &mut involved)));
        let mut answer = match attempt {
            Ok(Ok(answer)) => answer,
            Ok(Err(Stop::Refused(refusal))) => refused(request, refusal),
            Ok(Err(Stop::Damaged(path))) => refused(request, damaged(&path)),
            Ok(Err(Stop::Broken(error))) if !self.store.in_transaction() => return Err(error),
            Ok(Err(Stop::Broken(error))) => {
                tracing::error!(%error, "a request failed");
                refused(request, broken(&error))
            }
            Err(_panic) => refused(request, apology()),
        };
        let stands = !matches!(&answer, Handled::Reply(reply) if reply.refused);
        self.dice.settle(stands);
        self.store.release(stands)?;
        if let Handled::Reply(reply) = &mut answer {
            self.replies += 1;
            reply.sequence = self.replies;
            // What a refusal's controls need is stored after the rollback.
            if reply.refused
                && let Err(Stop::Broken(error)) = open(&self.store, &mut self.dice, request)
                    .and_then(|game| stamp(&game, reply, None, &involved))
            {
                return Err(error);
            }
        }
        Ok(answer)
    }

    /// `involved` is given the characters that the request touched, whatever comes of it.
    fn attempt(&mut self, request: &Request, involved: &mut Vec<CharacterId>) -> Result<Handled> {
        if migrate::games_of(self.store.server(&request.venue.server))? {
            // A new savepoint keeps the migration even if the request is refused.
            self.store.release(true)?;
            self.store.savepoint()?;
        }
        let mut game = open(&self.store, &mut self.dice, request)?;
        let answer = match &request.input {
            Input::Suggest(invocation, focus) => {
                suggest::suggest(&mut game, invocation, focus).map(Handled::Suggestions)
            }
            Input::Command(invocation, upload) => {
                dispatch::run(&mut game, invocation, upload.as_ref()).and_then(|reply| {
                    finish(
                        &mut game,
                        request,
                        reply,
                        Some(Redraw::Typed(invocation.clone()).into()),
                    )
                })
            }
            Input::Press(id, filled) => press(&mut game, request, id, filled.clone()),
        };
        involved.extend(&game.note.characters);
        let needed = if let Err(Stop::Damaged(path)) = &answer { Some(path.clone()) } else { None };
        for path in game.left_out().into_iter().chain(needed) {
            tracing::warn!(game = game.id(), path, "a stored document cannot be read");
        }
        answer
    }
}

fn open<'a>(store: &'a Store, dice: &'a mut Roller, request: &'a Request) -> Result<Game<'a>> {
    let named = match &request.input {
        Input::Press(id, _) => Some(read_control_id(id).ok_or(GameRefusal::StalePress)?.0),
        Input::Command(..) | Input::Suggest(..) => None,
    };
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    Game::open(
        store.server(&request.venue.server),
        named,
        &request.speaker,
        &request.venue,
        dice,
        now,
        features::pass_time,
    )
}

fn press(game: &mut Game<'_>, request: &Request, id: &str, mut filled: Filled) -> Result<Handled> {
    let json = match read_control_id(id).ok_or(GameRefusal::StalePress)?.1 {
        Payload::Json(json) => json.to_owned(),
        Payload::Digest(digest) => game.draft(digest)?.unwrap_or_default(),
    };
    let submitted = filled.fields.clone();
    let press = match migrate::old_press(game, &json, &mut filled)? {
        Some(press) => press,
        None => serde_json::from_str(&json).map_err(|_| GameRefusal::StalePress)?,
    };
    let mut reply = dispatch::press(game, &press, &filled);
    if !submitted.is_empty() {
        reply = ask_again_if_refused(game, &press, &submitted, reply);
    }
    finish(game, request, reply?, Some(press).filter(|_| filled.is_empty()))
}

/// Discord does not let a form answer a form, so one that was sent incomplete or wrong gets a refusal with
/// a button that opens it again.
fn ask_again_if_refused(
    game: &mut Game<'_>,
    press: &Press,
    submitted: &Options,
    reply: Result<Reply>,
) -> Result<Reply> {
    let form = match reply {
        Ok(Reply { form: Some(form), .. }) => form,
        // With no fields, a press gives its form. Either way this ends in a refusal and a rollback.
        Err(Stop::Refused(refusal)) => match dispatch::press(game, press, &Filled::default()) {
            Ok(Reply { form: Some(form), .. }) if form.left_blank(submitted).is_some() => form,
            Ok(Reply { form: Some(form), .. }) if !refusal.wants_a_character => {
                return Ok(Reply::refusal(refusal, [form.reopening(submitted)]));
            }
            Err(Stop::Broken(error)) => return Err(Stop::Broken(error)),
            _ => return Err(refusal.into()),
        },
        reply => return reply,
    };
    Ok(Reply::asking_again(form, submitted))
}

/// Writes the entry, and makes the reply ready to send. `source` is what would give it again.
fn finish(
    game: &mut Game<'_>,
    request: &Request,
    reply: Reply,
    source: Option<Press>,
) -> Result<Handled> {
    let mut reply = FEATURES.iter().try_fold(reply, |reply, it| it.review(game, reply))?;
    let (source, turn) = match source.as_ref().and_then(Press::read) {
        Some(Redraw::Page { .. }) if game.has_acted() && !reply.refused => {
            return refuse(GameRefusal::StalePress);
        }
        Some(Redraw::Page { of, text, menu }) => {
            reply.pressed = Pressed::IsReplaced;
            (Some(of), Pages { text, menu })
        }
        _ => (source, Pages::default()),
    };
    let changes_nothing = reply.refused || !(game.has_acted() || game.note.erased);
    let mut source = reply.shown_by.take().or(source).filter(|_| changes_nothing);
    if changes_nothing {
        dispatch::carry_occasion(game, &mut reply, &mut source);
    }
    if reply.refused {
        reply.arrange(game.is_gm());
        paging::fit(&mut reply, source.as_ref(), turn);
        return Ok(Handled::Reply(reply));
    }
    if !game.left_out().is_empty() && reply.form.is_none() {
        game.note.remarks.push(prose("Something stored cannot be read, and was left out. A GM can see what with `/game repair`."));
    }
    if reply.form.is_none() && !reply.cards.is_empty() && game.exists() {
        game.remark_on_displaced_npcs()?;
    }
    reply.cards.extend(game.note.remarks.drain(..).map(Card::private));
    // An episode quotes its own words. This does the same for any other action, such as a move.
    if let Some(card) =
        reply.cards.first_mut().filter(|_| !changes_nothing && game.note.episode.is_none())
    {
        card.quote = card.quote.take().or(game.note.occasion.say.clone());
    }
    let said = reply.said();
    if let Some(channel) = game.exists().then(|| game.distant_channel()).transpose()?.flatten() {
        reply.make_private(&channel);
        game.note.channel = Some(channel);
    }
    if !changes_nothing && game.exists() {
        FEATURES.iter().try_for_each(|it| it.after_a_change(game, &mut reply))?;
    }

    let entry = game.record(request.id.as_deref(), said)?;
    reply.arrange(game.is_gm());
    paging::fit(&mut reply, source.as_ref(), turn);
    stamp(game, &mut reply, entry, &Vec::from_iter(game.note.characters.iter().copied()))?;
    Ok(Handled::Reply(reply))
}

/// Ties a reply to its game and its entry, and stores what its controls cannot hold.
fn stamp(
    game: &Game<'_>,
    reply: &mut Reply,
    entry: Option<u32>,
    involved: &[CharacterId],
) -> Result<()> {
    reply.game = game.id();
    let first_public = reply.cards.iter().position(|card| !card.private);
    for (position, card) in reply.cards.iter_mut().enumerate() {
        if let Some(number) = entry.filter(|_| position == 0 || Some(position) == first_public) {
            // A card that tells of an inset has its own number.
            if card.footer.iter().all(|it| !it.starts_with("Log #")) {
                card.footer.push(format!("Log #{number}"));
            }
            card.standing = card
                .standing
                .or((!card.private && !game.note.irreversible).then_some(Standing::Entry(number)));
        }
        card.footer.extend((game.games().len() > 1).then(|| format!("Game: {}", game.name())));
    }
    let drafts =
        reply.presses().map(Press::encode).filter_map(|(json, digest)| Some((digest?, json)));
    let drafts: Vec<_> = drafts.collect();
    if drafts.is_empty() { Ok(()) } else { game.keep_drafts(&drafts, involved) }
}

/// A refusal in the form that the request can take.
fn refused(request: &Request, refusal: Refusal) -> Handled {
    match request.input {
        Input::Suggest(..) => Handled::Suggestions(Vec::new()),
        Input::Command(..) | Input::Press(..) => {
            let offers =
                if refusal.wants_a_character { newcomer::private_buttons() } else { Vec::new() };
            Handled::Reply(Reply::refusal(refusal, offers))
        }
    }
}

fn damaged(path: &str) -> Refusal {
    if let Some(number) = path.strip_prefix("entry/") {
        return AppRefusal::EntryDamaged { number: number.to_owned() }.into();
    }
    AppRefusal::DocumentDamaged.into()
}

pub fn apology() -> Refusal {
    AppRefusal::Fault.into()
}

fn broken(error: &Error) -> Refusal {
    if error.is_lock() {
        AppRefusal::DatabaseLocked.into()
    } else if error.is_disk() {
        AppRefusal::DiskFailing.into()
    } else {
        apology()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Invocation;
    use crate::game::{Speaker, Venue};

    fn request(command: &str) -> Request {
        Request {
            id: None,
            speaker: Speaker { member: "ana".into(), ..Speaker::default() },
            venue: Venue { server: "s".into(), channel: "c".into(), ..Venue::default() },
            input: Input::Command(Invocation(command.into(), Options::new()), None),
        }
    }

    fn lines(engine: &mut Engine, commands: &[&str]) -> Vec<String> {
        let requests: Vec<_> = commands.iter().map(|command| request(command)).collect();
        let line = |answer| match answer {
            Handled::Reply(reply) => reply.cards[0].line.clone(),
            Handled::Suggestions(_) | Handled::Repeat => panic!("not a reply"),
        };
        engine.answer(&requests).into_iter().map(line).collect()
    }

    fn documents(engine: &Engine, folder: &str) -> usize {
        let server = engine.store.server("s");
        server.rows(&server.games().unwrap()[0]).measure(folder).unwrap().0
    }

    #[test]
    fn a_panic_is_apologised_for_and_spares_the_rest_of_its_batch() {
        let mut engine = Engine::new(Store::in_memory().unwrap(), Some(1));
        let panics: Attempt = |engine, request, involved| {
            engine.attempt(request, involved)?;
            panic!("a fault after a write")
        };
        engine.store.begin().unwrap();
        let answers = [Engine::attempt, panics, Engine::attempt]
            .map(|attempt| engine.all_or_nothing(&request("start"), attempt));
        engine.store.commit().unwrap();
        assert!(
            matches!(&answers[1], Ok(Handled::Reply(reply)) if reply.cards[0].line.starts_with("Sorry"))
        );
        assert_eq!(documents(&engine, "character/"), 2);
    }

    #[test]
    fn a_full_disk_keeps_exactly_what_was_answered_and_works_again_with_room() {
        let mut engine = Engine::new(Store::in_memory().unwrap(), Some(1));
        lines(&mut engine, &["start"]);
        engine.store.limit_pages(30);
        let answers: Vec<_> = (0..12).flat_map(|_| lines(&mut engine, &["start"; 3])).collect();
        let (made, refused): (Vec<_>, Vec<_>) =
            answers.iter().partition(|line| line.contains("joins"));
        assert!(
            !refused.is_empty() && refused.iter().all(|line| line.contains("disk is full")),
            "{answers:?}"
        );
        assert_eq!(documents(&engine, "character/"), made.len() + 1);
        assert_eq!(documents(&engine, "spell/"), 5 * (made.len() + 1));
        engine.store.limit_pages(10_000);
        assert!(lines(&mut engine, &["start"])[0].contains("joins"));
    }
}
