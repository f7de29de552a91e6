//! Delivering an answer within Discord's deadlines.

use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::{ApplicationId, InteractionId};
use tokio::time::{Instant, timeout_at};

use super::{
    message::{self, EPHEMERAL, Message},
    rest::{Rest, RestError},
};
use crate::{
    engine::Answer,
    store::GameId,
    view::{Card, Pressed, Reply},
};

const DEFER_AFTER: Duration = Duration::from_secs(2);
const FIRST_RESPONSE_WITHIN: Duration = Duration::from_secs(3);
const FOLLOW_UP_WITHIN: Duration = Duration::from_secs(30);

/// The kinds of first response.
#[derive(Clone, Copy)]
enum Callback {
    Message = 4,
    Deferral = 5,
    Update = 7,
    Suggestions = 8,
    Form = 9,
}

/// What it takes to answer one interaction.
pub struct Ticket {
    pub id: InteractionId,
    application: ApplicationId,
    token: String,
    /// It came from a control on a message, which the response may change.
    on_a_message: bool,
    wants_suggestions: bool,
    received: Instant,
}

impl Ticket {
    pub fn new(
        id: InteractionId,
        application: ApplicationId,
        token: String,
        on_a_message: bool,
        wants_suggestions: bool,
    ) -> Self {
        Self { id, application, token, on_a_message, wants_suggestions, received: Instant::now() }
    }

    /// Waits for the answer, deferring in private if it is slow, and delivers it.
    pub async fn respond(
        &self,
        rest: &Rest,
        answer: impl Future<Output = Answer>,
    ) -> Result<(), RestError> {
        let mut answer = std::pin::pin!(answer);
        match timeout_at(self.received + DEFER_AFTER, &mut answer).await {
            Ok(Answer::Repeat) => Ok(()),
            Ok(Answer::Suggestions(found)) => {
                self.callback(rest, Callback::Suggestions, message::suggestions(&found).into())
                    .await
            }
            Ok(Answer::Reply(reply)) if !self.wants_suggestions => self.reply(rest, reply).await,
            Ok(Answer::Reply(_)) => self.suggest_nothing(rest).await,
            // The request keeps its place in the queue until it is answered.
            Err(_) if self.wants_suggestions => tokio::join!(self.suggest_nothing(rest), answer).0,
            Err(_) => {
                let deferral =
                    self.callback(rest, Callback::Deferral, json!({"flags": EPHEMERAL}).into());
                match tokio::join!(deferral, answer) {
                    (Ok(()), Answer::Reply(reply)) => self.reply_late(rest, reply).await,
                    (deferred, _) => deferred,
                }
            }
        }
    }

    async fn suggest_nothing(&self, rest: &Rest) -> Result<(), RestError> {
        self.callback(rest, Callback::Suggestions, message::suggestions(&[]).into()).await
    }

    async fn reply(&self, rest: &Rest, reply: Reply) -> Result<(), RestError> {
        if let Some(form) = &reply.form {
            return self
                .callback(rest, Callback::Form, message::form(form, reply.game).into())
                .await;
        }
        let mut cards = reply.cards.as_slice();
        let (kind, first) = match (
            if self.on_a_message { reply.pressed } else { Pressed::Stays },
            cards.split_first(),
        ) {
            (Pressed::LosesControls, _) | (_, None) => (
                Callback::Update,
                json!({"components": [], "allowed_mentions": {"parse": []}}).into(),
            ),
            (pressed, Some((first, others))) => {
                cards = others;
                let first = draw(first, reply.game).await;
                if pressed == Pressed::IsReplaced {
                    (Callback::Update, as_an_edit(first))
                } else {
                    (Callback::Message, first)
                }
            }
        };
        self.callback(rest, kind, first).await?;
        self.follow_up(rest, cards, reply.game).await
    }

    /// The deferral was private, so what is for the table follows as messages of its own.
    async fn reply_late(&self, rest: &Rest, reply: Reply) -> Result<(), RestError> {
        let stand_in = Card::private(if reply.form.is_some() {
            "That took too long to open its form. Try again."
        } else {
            "Done."
        });
        let (first, others) = match reply.cards.split_first() {
            Some((first, others)) if first.private => (first, others),
            _ => (&stand_in, reply.cards.as_slice()),
        };
        let route = format!("{}/messages/@original", self.webhook());
        let edit = as_an_edit(draw(first, reply.game).await);
        rest.deliver(Method::PATCH, &route, &edit, Instant::now() + FOLLOW_UP_WITHIN).await?;
        self.follow_up(rest, others, reply.game).await
    }

    async fn follow_up(&self, rest: &Rest, cards: &[Card], game: GameId) -> Result<(), RestError> {
        let mut delivered = Ok(());
        for card in cards {
            let (message, deadline) = (draw(card, game).await, Instant::now() + FOLLOW_UP_WITHIN);
            delivered = delivered
                .and(rest.deliver(Method::POST, &self.webhook(), &message, deadline).await);
        }
        delivered
    }

    async fn callback(
        &self,
        rest: &Rest,
        kind: Callback,
        Message { json, files }: Message,
    ) -> Result<(), RestError> {
        let message = Message {
            json: Value::from_iter([("type", Value::from(kind as u8)), ("data", json)]),
            files,
        };
        let route = format!("/interactions/{}/{}/callback", self.id, self.token);
        rest.deliver(Method::POST, &route, &message, self.received + FIRST_RESPONSE_WITHIN).await
    }

    fn webhook(&self) -> String {
        format!("/webhooks/{}/{}", self.application, self.token)
    }
}

/// An edit cannot change who sees a message.
fn as_an_edit(mut message: Message) -> Message {
    message.json.as_object_mut().map(|fields| fields.remove("flags"));
    message
}

async fn draw(card: &Card, game: GameId) -> Message {
    let mut files = Vec::new();
    for file in card.files.clone() {
        files.extend(
            tokio::task::spawn_blocking(move || (file.name().to_owned(), file.bytes())).await,
        );
    }
    message::card(card, game, files)
}
