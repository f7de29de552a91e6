//! The stand-in's REST API: replies, edits and downloads.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::{StandIn, application};

/// The token of an interaction that is too old to answer.
pub const DEAD: &str = "token-dead";

/// What the API has been sent, and how it is to misbehave.
#[derive(Default)]
pub struct Api {
    /// The statuses with which the next replies fail.
    pub failures: VecDeque<StatusCode>,
    /// How the next replies are answered instead, after any `failures`.
    pub faults: VecDeque<Fault>,
    /// Under each interaction's token, all that was sent for it, failed tries too.
    pub tries: HashMap<String, Vec<Value>>,
    /// The same, without the failed tries. An edit names its message in `edited`.
    pub sent: HashMap<String, Vec<Value>>,
    /// Under each interaction's token, the latest body as it came, with any files.
    pub bodies: HashMap<String, String>,
    /// The public messages of the channel as they now stand, by their ids.
    pub channel: Vec<(String, Value)>,
    /// Under the token of each press, the id of its message.
    pub pressed: HashMap<String, String>,
    /// The ids of the messages that a moderator has removed.
    pub deleted: Vec<String>,
    /// The tokens that are over 15 minutes old.
    pub aged: Vec<String>,
    pub attachment: Vec<u8>,
    pub downloads: usize,
    pub download_delay: Duration,
}

pub enum Fault {
    /// The request is never answered.
    Stall,
    Answer(Response),
}

pub fn routes() -> Router<StandIn> {
    let api = application::routes()
        .route("/interactions/{id}/{token}/callback", post(receive))
        .route("/webhooks/{id}/{token}", post(receive))
        .route("/webhooks/{id}/{token}/messages/{message}", patch(receive));
    Router::new().nest("/api/v10", api).route("/file", get(download))
}

impl Api {
    /// Posts or edits a message of the channel, or gives Discord's reason for refusing to.
    fn show(&mut self, token: &str, sent: &Value) -> Result<(), (StatusCode, u32)> {
        if self.aged.iter().any(|aged| aged == token) {
            return Err((StatusCode::UNAUTHORIZED, 50_027));
        }
        let earlier = self.sent.get(token).map_or(&[][..], Vec::as_slice);
        let (kind, data) = (sent["type"].as_u64(), sent.get("data").unwrap_or(sent));
        let id = match (kind, sent["edited"].as_str()) {
            (Some(7), _) => self.pressed.get(token).cloned(),
            (_, Some("@original")) => match earlier.first().and_then(|it| it["type"].as_u64()) {
                Some(6 | 7) => self.pressed.get(token).cloned(),
                _ => Some(message_id(token, 0)),
            },
            (_, Some(id)) => Some(id.to_owned()),
            (None | Some(4 | 5), None) if data["flags"] != 64 => {
                self.channel.push((message_id(token, earlier.len()), data.clone()));
                None
            }
            _ => None,
        };
        let Some(id) = id else { return Ok(()) };
        if self.deleted.contains(&id) {
            return Err((StatusCode::NOT_FOUND, 10_008));
        }
        if let Some((_, message)) = self.channel.iter_mut().find(|(other, _)| *other == id) {
            for part in ["content", "embeds", "components"] {
                message[part] = data.get(part).unwrap_or(&message[part]).clone();
            }
        }
        Ok(())
    }
}

async fn download(State(this): State<StandIn>) -> Vec<u8> {
    let delay = this.world().download_delay;
    tokio::time::sleep(delay).await;
    this.world().downloads += 1;
    this.world().attachment.clone()
}

async fn receive(
    State(this): State<StandIn>,
    Path(path): Path<HashMap<String, String>>,
    body: Bytes,
) -> Response {
    match accept(&this, &path, &body) {
        Ok(answer) => answer.into_response(),
        Err(fault) => match *fault {
            Fault::Answer(response) => response,
            Fault::Stall => std::future::pending().await,
        },
    }
}

fn accept(
    this: &StandIn,
    path: &HashMap<String, String>,
    body: &[u8],
) -> Result<(StatusCode, Json<Value>), Box<Fault>> {
    // The JSON of an upload is a line of its own.
    let text = String::from_utf8_lossy(body);
    let mut message: Value = text.lines().find_map(|line| serde_json::from_str(line).ok()).unwrap();
    if let Some(id) = path.get("message") {
        message["edited"] = json!(id);
    }
    let token = path["token"].clone();
    let mut world = this.world();
    world.tries.entry(token.clone()).or_default().push(message.clone());
    if token == DEAD {
        return Ok((StatusCode::NOT_FOUND, Json(json!({"code": 10_062}))));
    }
    if let Some(status) = world.failures.pop_front() {
        return Ok((status, Json(json!({"retry_after": 0.05}))));
    }
    if let Some(fault) = world.faults.pop_front() {
        return Err(fault.into());
    }
    if let Err((status, code)) = world.show(&token, &message) {
        return Ok((status, Json(json!({"code": code}))));
    }
    world.bodies.insert(token.clone(), text.into_owned());
    let sent = world.sent.entry(token.clone()).or_default();
    sent.push(message);
    Ok((StatusCode::OK, Json(json!({"id": message_id(&token, sent.len() - 1)}))))
}

/// The id of the message that was sent at this index under a token.
pub fn message_id(token: &str, index: usize) -> String {
    let interaction: u64 = token.trim_start_matches("token-").parse().unwrap_or(1);
    (interaction + ((index as u64) << 16)).to_string()
}
