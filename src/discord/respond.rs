//! Delivering an answer within Discord's deadlines.

use std::time::Duration;

use reqwest::Method;
use serde_json::json;
use serenity::all::{InteractionId, InteractionType, MessageId};
use tokio::time::{Instant, timeout_at};

use super::board::{Board, Hold};
use super::clock::Clock;
use super::lease::Lease;
use super::message::DONE;
use super::message::{self, EPHEMERAL, Message};
use super::payload::Interaction;
use super::rest::{Destination, Rest, RouteKind};
use super::rest_error::RestError;
use super::series::Posted;
use super::upkeep::{self, Upkeep};
use super::webhook::{Sent, Webhook, message_id};
use crate::app::Handled;
use crate::ui::{Card, Form, Pressed, Reply, Suggestion};

/// Of Discord's three seconds, this leaves one for clock error and a half for the network.
const DEFER_AFTER: Duration = Duration::from_millis(1_500);
const FIRST_RESPONSE_WITHIN: Duration = Duration::from_secs(3);

/// A form can only be a first response.
const FORM_MISSED: &str = "That took too long to open its form. Try again.";
const FORM_REFUSED: &str = "Discord refused to open that form. Tell whoever hosts the bot.";

/// The kinds of first response.
#[derive(Clone, Copy)]
enum Callback {
    Message = 4,
    Deferral = 5,
    DeferredUpdate = 6,
    Update = 7,
    Suggestions = 8,
    Form = 9,
}

/// The state needed to answer one interaction.
pub struct Ticket {
    pub id: InteractionId,
    webhook: Webhook,
    /// The message whose control was pressed, which the response may edit.
    pressed: Option<PressedMessage>,
    wants_suggestions: bool,
    received: Instant,
    /// When to stop waiting for the answer, and defer.
    due: Instant,
}

#[derive(Clone, Copy)]
struct PressedMessage {
    id: MessageId,
    origin: Option<InteractionId>,
    private: bool,
}

impl Ticket {
    pub fn new(interaction: &Interaction<'_>, clock: &Clock) -> Self {
        let received = Instant::now();
        let age = clock.age(interaction.id, received);
        let wants_suggestions = interaction.kind == InteractionType::Autocomplete;
        // Suggestions change nothing and cannot be deferred, so they are worth a try at any age.
        let spent = if wants_suggestions { Duration::ZERO } else { age };
        Self {
            id: interaction.id,
            webhook: Webhook::new(
                interaction.application_id,
                &interaction.token,
                received,
                interaction.attachment_size_limit,
            ),
            pressed: interaction.message.as_ref().map(|message| PressedMessage {
                id: message.id,
                origin: message.interaction_metadata.as_ref().map(|origin| origin.id),
                private: message.flags.is_some_and(|flags| flags & EPHEMERAL != 0),
            }),
            wants_suggestions,
            received,
            due: received + DEFER_AFTER.saturating_sub(spent),
        }
    }

    /// Waits for the answer, defers privately if it is slow, and delivers it.
    ///
    /// An interaction that has grown old, on the way or in the queue, acts only once Discord has
    /// accepted its deferral. So Discord decides which have expired, and a wrong clock drops none.
    pub async fn respond<F: Future<Output = Option<Handled>>>(
        &self,
        rest: &Rest,
        board: &Board,
        answer: impl FnOnce(Lease) -> F,
    ) -> Result<(), RestError> {
        let (grantor, lease) = Lease::until(self.due, rest.ban.clone());
        let answer = answer(lease);
        let mut answer = std::pin::pin!(async {
            let handled = answer.await?;
            let upkeep = match &handled {
                Handled::Reply(reply) => Upkeep::begin(board, reply),
                Handled::Suggestions(_) | Handled::Repeat => Upkeep::default(),
            };
            Some((handled, upkeep))
        });
        let (sent, upkeep) = match timeout_at(self.due, &mut answer).await {
            Ok(None | Some((Handled::Repeat, _))) => return Ok(()),
            Ok(Some((Handled::Suggestions(found), _))) => return self.suggest(rest, &found).await,
            Ok(Some((Handled::Reply(reply), upkeep))) if !self.wants_suggestions => {
                (self.reply(rest, &reply, &upkeep).await, upkeep)
            }
            Ok(Some((Handled::Reply(_), _))) => return self.suggest(rest, &[]).await,
            // The request keeps its place in the queue until the writer has discarded it.
            Err(_) if self.wants_suggestions => {
                drop(grantor);
                return tokio::join!(self.suggest(rest, &[]), answer).0;
            }
            Err(_) => {
                let deferral = async move {
                    let deferred = match self.pressed {
                        Some(_) => self.acknowledge(rest).await,
                        None => self.defer(rest, true).await,
                    };
                    deferred.map(|()| grantor.extend(self.webhook.expires))
                };
                match tokio::join!(deferral, answer) {
                    (Ok(()), Some((Handled::Reply(reply), upkeep))) => {
                        let sent = match self.pressed {
                            Some(source) => self.press_late(rest, source, &reply, &upkeep).await,
                            None => self.reply_late(rest, &reply, &upkeep).await,
                        };
                        (sent, upkeep)
                    }
                    (deferred, Some((_, upkeep))) => (deferred, upkeep),
                    (deferred, None) => {
                        if let Err(error) = deferred {
                            tracing::warn!(%error, "an interaction could not be answered, and changed nothing");
                        }
                        return Ok(());
                    }
                }
            }
        };
        // The change stands even if its reply was lost, so earlier messages must still show it.
        let kept_up = upkeep.finish(rest, &self.webhook).await;
        sent.and(kept_up)
    }

    async fn defer(&self, rest: &Rest, private: bool) -> Result<(), RestError> {
        let flags = if private { EPHEMERAL } else { 0 };
        self.callback(rest, Callback::Deferral, json!({"flags": flags}).into()).await
    }

    async fn acknowledge(&self, rest: &Rest) -> Result<(), RestError> {
        self.callback(rest, Callback::DeferredUpdate, json!({}).into()).await
    }

    /// Answers a press by editing its message, and returns whether the message still existed. If it
    /// was deleted, the press is still answered, so that follow-ups can be sent.
    async fn update(&self, rest: &Rest, message: Message) -> Result<bool, RestError> {
        match self.callback(rest, Callback::Update, message).await {
            Err(error) if error.is_out_of_reach() => self.acknowledge(rest).await.map(|()| false),
            sent => sent.map(|()| true),
        }
    }

    async fn suggest(&self, rest: &Rest, found: &[Suggestion]) -> Result<(), RestError> {
        self.callback(rest, Callback::Suggestions, message::suggestions(found).into()).await
    }

    async fn open_form(&self, rest: &Rest, form: &Form, reply: &Reply) -> Result<(), RestError> {
        match self.callback(rest, Callback::Form, message::form(form, reply.game).into()).await {
            Err(error) if error.is_about_content() => {
                tracing::warn!(%error, "Discord refused a form");
                let notice = self.draw(&Card::private(FORM_REFUSED), reply).await;
                self.callback(rest, Callback::Message, notice).await
            }
            sent => sent,
        }
    }

    async fn draw(&self, card: &Card, reply: &Reply) -> Message {
        message::draw(card, reply.game, self.webhook.file_limit).await
    }

    async fn reply(
        &self,
        rest: &Rest,
        reply: &Reply,
        upkeep: &Upkeep<'_>,
    ) -> Result<(), RestError> {
        if let Some(form) = &reply.form {
            return self.open_form(rest, form, reply).await;
        }
        if let Some((hold, message)) = self.pressed_in_series(reply, upkeep) {
            self.update_pressed(rest, hold, message).await?;
            return self.follow_up(rest, &reply.cards, reply, upkeep).await;
        }
        // Discord needs a response even when there is no card to put in it.
        let done = Card::private(DONE);
        let (first, others) = match (self.pressed.map(|_| reply.pressed), reply.cards.split_first())
        {
            (Some(Pressed::Stays), None) => return self.acknowledge(rest).await,
            (Some(Pressed::LosesControls | Pressed::IsUpdated | Pressed::Shrinks), _)
            | (Some(_), None) => {
                self.update(rest, left_behind(reply.pressed)).await?;
                return self.follow_up(rest, &reply.cards, reply, upkeep).await;
            }
            (_, cards) => cards.unwrap_or((&done, &[])),
        };
        let replaced = self.pressed.filter(|_| reply.pressed == Pressed::IsReplaced);
        let id = if first.files.is_empty() {
            let message = self.draw(first, reply).await;
            if let Some(source) = replaced {
                if !self.update(rest, message.into_edit()).await? {
                    return self.follow_up(rest, &reply.cards, reply, upkeep).await;
                }
                Some(source.id)
            } else {
                self.first_response(rest, Callback::Message, message, first.live).await?
            }
        } else {
            // An upload would count against the three seconds, so it goes in an edit.
            if replaced.is_some() {
                self.acknowledge(rest).await?;
            } else if first.pings.is_empty() {
                self.defer(rest, first.private).await?;
            } else {
                // An edit pings nobody.
                self.defer(rest, true).await?;
                return self.reply_late(rest, reply, upkeep).await;
            }
            self.fill_in(rest, first, reply).await?
        };
        if !replaced.is_some_and(|source| source.private) {
            upkeep.posted(first, self.posted(reply.sequence, id, true));
        }
        self.follow_up(rest, others, reply, upkeep).await
    }

    /// The pressed message and its series, if the reply updates that series.
    fn pressed_in_series<'a, 'b>(
        &self,
        reply: &Reply,
        upkeep: &'a Upkeep<'b>,
    ) -> Option<(&'a Hold<'b>, Posted)> {
        let source = self.pressed.filter(|source| !source.private)?;
        // The pressed message was drawn before this reply.
        let drawn = self.posted(reply.sequence.saturating_sub(1), Some(source.id), true);
        let message = Posted { origin: source.origin, ..drawn };
        Some((upkeep.of_pressed(&message, reply.pressed)?, message))
    }

    /// Edits the pressed message in the first response. If another edit is in flight or there is a
    /// file to upload, the press is only acknowledged and the edit is made later.
    async fn update_pressed(
        &self,
        rest: &Rest,
        hold: &Hold<'_>,
        message: Posted,
    ) -> Result<(), RestError> {
        if let Ok(_turn) = hold.turn.try_lock()
            && let Some(edit) = hold.with(|series| series.edit_at_once(&message))
        {
            if self.update(rest, upkeep::draw(&edit, hold.name.0).await).await? {
                hold.with(|series| series.edited(edit));
            } else {
                hold.with(|series| series.forget(&edit.message));
            }
        } else {
            self.acknowledge(rest).await?;
            hold.with(|series| series.pressed.push(message));
        }
        Ok(())
    }

    /// The press was acknowledged, so its token edits the pressed message.
    async fn press_late(
        &self,
        rest: &Rest,
        source: PressedMessage,
        reply: &Reply,
        upkeep: &Upkeep<'_>,
    ) -> Result<(), RestError> {
        if reply.form.is_some() {
            return self.follow_up(rest, &[Card::private(FORM_MISSED)], reply, upkeep).await;
        }
        if let Some((hold, message)) = self.pressed_in_series(reply, upkeep) {
            hold.with(|series| series.pressed.push(message));
            return self.follow_up(rest, &reply.cards, reply, upkeep).await;
        }
        let (edited, cards) = match (reply.pressed, reply.cards.as_slice()) {
            (Pressed::Stays, cards) => (Ok(None), cards),
            (Pressed::IsReplaced, [first, others @ ..]) => {
                let edited = self.fill_in(rest, first, reply).await;
                if edited.is_ok() && !source.private {
                    upkeep.posted(first, self.posted(reply.sequence, Some(source.id), true));
                }
                (edited, others)
            }
            (_, cards) => (self.webhook.edit(rest, None, &left_behind(reply.pressed)).await, cards),
        };
        self.follow_up(rest, cards, reply, upkeep).await.and(edited.map(drop))
    }

    /// The deferral was private, so public cards are sent as follow-ups.
    async fn reply_late(
        &self,
        rest: &Rest,
        reply: &Reply,
        upkeep: &Upkeep<'_>,
    ) -> Result<(), RestError> {
        let placeholder = Card::private(if reply.form.is_some() { FORM_MISSED } else { DONE });
        let (first, others) = match reply.cards.split_first() {
            Some((first, others)) if first.private => (first, others),
            _ => (&placeholder, reply.cards.as_slice()),
        };
        self.fill_in(rest, first, reply).await?;
        self.follow_up(rest, others, reply, upkeep).await
    }

    async fn fill_in(&self, rest: &Rest, card: &Card, reply: &Reply) -> Sent {
        self.webhook.edit(rest, None, &self.draw(card, reply).await.into_edit()).await
    }

    async fn follow_up(
        &self,
        rest: &Rest,
        cards: &[Card],
        reply: &Reply,
        upkeep: &Upkeep<'_>,
    ) -> Result<(), RestError> {
        let mut delivered = Ok(());
        for card in cards {
            match self.webhook.post(rest, &self.draw(card, reply).await).await {
                Ok(None) => {}
                Ok(id) => upkeep.posted(card, self.posted(reply.sequence, id, false)),
                Err(error) => delivered = delivered.and(Err(error)),
            }
        }
        delivered
    }

    fn posted(&self, shows: u64, id: Option<MessageId>, original: bool) -> Posted {
        Posted { webhook: self.webhook.clone(), original, id, origin: Some(self.id), shows }
    }

    async fn callback(
        &self,
        rest: &Rest,
        kind: Callback,
        message: Message,
    ) -> Result<(), RestError> {
        self.first_response(rest, kind, message, false).await.map(drop)
    }

    /// Discord sends the whole message back with its id, so only a live card asks for that.
    async fn first_response(
        &self,
        rest: &Rest,
        kind: Callback,
        message: Message,
        wants_id: bool,
    ) -> Sent {
        let query = if wants_id { "?with_response=true" } else { "" };
        let route = format!("/interactions/{}/{}/callback{query}", self.id, self.webhook.token);
        let deadline = self.received + FIRST_RESPONSE_WITHIN;
        let kind = RouteKind::Callback(kind as u8);
        let to = Destination { method: Method::POST, route: &route, kind, deadline };
        let answer = rest.deliver(&to, &message).await?;
        Ok(wants_id.then(|| message_id(&answer)).flatten())
    }
}

/// The edit of a pressed message that the reply does not replace.
fn left_behind(pressed: Pressed) -> Message {
    if pressed == Pressed::Shrinks {
        message::finished_panel()
    } else {
        message::without_controls()
    }
}
