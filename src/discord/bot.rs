//! What the bot does with each gateway event.

use std::sync::atomic::{AtomicU64, Ordering};

use serenity::all::{Attachment, Context, Event, Interaction, RawEventHandler};
use tokio::sync::Semaphore;
use tokio_util::task::TaskTracker;

use super::{
    admission::Admission,
    interaction::{self, Incoming},
    rest::Rest,
    writer::{Chore, Writer},
};
use crate::{
    commands,
    engine::Answer,
    limits,
    refusal::Refusal,
    request::{Input, Request},
    sheet::{FileKind, Upload},
};

pub struct Bot {
    pub rest: Rest,
    pub writer: Writer,
    admission: Admission,
    under_way: TaskTracker,
    /// A permit for each byte of the files that may be in memory at once.
    uploads: Semaphore,
    interactions: AtomicU64,
}

impl Bot {
    pub fn new(rest: Rest, writer: Writer) -> Self {
        Self {
            rest,
            writer,
            admission: Admission::default(),
            under_way: TaskTracker::new(),
            uploads: Semaphore::new(limits::GAME_FILE_BYTES),
            interactions: AtomicU64::new(0),
        }
    }

    /// How many have arrived, which shows whether a connection was of any use.
    pub fn interactions(&self) -> u64 {
        self.interactions.load(Ordering::Relaxed)
    }

    /// Waits until all that was accepted is answered.
    pub async fn finish(&self) {
        // Lets the events that the gateway has already handed over begin.
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
        self.under_way.close();
        self.under_way.wait().await;
    }

    async fn interact(&self, interaction: Interaction) {
        self.interactions.fetch_add(1, Ordering::Relaxed);
        let Some(Incoming { ticket, request, attachment }) = interaction::read(interaction) else {
            return;
        };
        if self.admission.is_new(ticket.id.get())
            && let Err(error) = ticket.respond(&self.rest, self.answer(request, attachment)).await
        {
            tracing::warn!(%error, "a reply was not delivered; any change that it made is in the log");
        }
    }

    async fn answer(&self, request: Option<Request>, attachment: Option<Attachment>) -> Answer {
        let Some(mut request) = request else {
            return Answer::Reply(
                Refusal::new("Entreat's games live in servers.", "Use this command in one.").into(),
            );
        };
        let _place = match self.admission.admit(&request) {
            Ok(place) => place,
            Err(busy) => return Answer::Reply(busy.into()),
        };
        let mut _room = None;
        if let (Input::Command(invocation, upload), Some(attachment)) =
            (&mut request.input, attachment)
            && let Some((_, kind)) =
                commands::find(invocation.command()).and_then(commands::Command::file)
        {
            *upload = Some(if attachment.size as usize > kind.most_bytes() {
                kind.too_large()
            } else {
                _room = self.uploads.acquire_many(attachment.size).await.ok();
                self.fetch(&attachment, kind).await
            });
        }
        self.writer.answer(request).await
    }

    async fn fetch(&self, attachment: &Attachment, kind: FileKind) -> Upload {
        let Ok(bytes) = self.rest.download(&attachment.url, kind.most_bytes()).await else {
            return Upload::Unreadable("it could not be downloaded from Discord".into());
        };
        let read = tokio::task::spawn_blocking(move || kind.read(&bytes)).await;
        read.unwrap_or_else(|_| Upload::Unreadable("reading it ran into a fault in Entreat".into()))
    }
}

#[serenity::async_trait]
impl RawEventHandler for Bot {
    async fn raw_event(&self, _: Context, event: Event) {
        match event {
            Event::InteractionCreate(event) => {
                self.under_way.track_future(Box::pin(self.interact(event.interaction))).await
            }
            Event::Ready(event) => {
                let (shard, shards) =
                    event.ready.shard.map_or((0, 1), |shard| (shard.id.0, shard.total));
                let servers: std::collections::HashSet<_> =
                    event.ready.guilds.iter().map(|guild| guild.id.get()).collect();
                tracing::info!(shard, servers = servers.len(), "connected");
                self.writer.chore(Chore::Roster { shard, shards, servers });
                // With more shards, another may yet show that a server came back.
                if shards == 1 {
                    self.writer.chore(Chore::EraseDeparted);
                }
            }
            Event::GuildCreate(event) => self.writer.chore(Chore::Joined(event.guild.id.get())),
            // An unavailable server is in an outage, and has not removed the bot.
            Event::GuildDelete(event) if !event.guild.unavailable => {
                self.writer.chore(Chore::Removed(event.guild.id.get()))
            }
            _ => {}
        }
    }
}
