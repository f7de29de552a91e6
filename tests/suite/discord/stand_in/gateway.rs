//! The stand-in's gateway.

use axum::Router;
use axum::extract::ws::{CloseFrame, Message, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::http::Uri;
use axum::response::Response;
use axum::routing::get;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{StandIn, World};

pub fn routes() -> Router<StandIn> {
    Router::new().route("/gateway", get(upgrade)).route("/resume", get(upgrade))
}

impl StandIn {
    pub fn gateway_url(&self) -> String {
        format!("ws://{}/gateway", self.origin)
    }

    pub fn sessions(&self) -> usize {
        let world = self.world();
        world.identifies.len() + world.resumes
    }

    pub async fn session_after(&self, sessions: usize) {
        self.until(|world| (world.identifies.len() + world.resumes > sessions).then_some(())).await;
    }
}

impl World {
    pub fn frame(&self, frame: &Value) {
        self.socket.iter().for_each(|socket| _ = socket.send(Message::text(frame.to_string())));
    }

    pub fn dispatch(&mut self, event: &str, data: &Value) {
        self.sequence += 1;
        self.frame(&json!({"op": 0, "s": self.sequence, "t": event, "d": data}));
    }

    /// Answers the latest identify.
    pub fn send_ready(&mut self, origin: &str) {
        let ready = json!({
            "v": 10, "user": {"id": "900", "username": "entreat"}, "guilds": [], "session_id": "s",
            "resume_gateway_url": format!("ws://{origin}/resume"), "shard": self.identifies.last(),
            "application": {"id": "900", "flags": 0},
        });
        self.dispatch("READY", &ready);
    }

    pub fn close(&self, code: Option<u16>) {
        let frame = code.map(|code| CloseFrame { code, reason: "".into() });
        self.socket.iter().for_each(|socket| _ = socket.send(Message::Close(frame.clone())));
    }
}

async fn upgrade(State(this): State<StandIn>, uri: Uri, request: WebSocketUpgrade) -> Response {
    this.world().paths.push(uri.path().to_owned());
    if std::mem::take(&mut this.world().stalls_a_handshake) {
        std::future::pending::<()>().await;
    }
    request.on_upgrade(move |socket| async move {
        if !this.world().hangs_up {
            converse(&this, socket).await;
        }
        this.world().hang_ups += 1;
    })
}

async fn converse(this: &StandIn, mut socket: WebSocket) {
    let (sender, mut outgoing) = mpsc::unbounded_channel();
    let say = |frame: Value| _ = sender.send(Message::text(frame.to_string()));
    let interval = this.world().heartbeat_interval.unwrap_or(45_000);
    say(json!({"op": 10, "d": {"heartbeat_interval": interval}}));
    loop {
        let frame: Value = tokio::select! {
            Some(message) = outgoing.recv() => if socket.send(message).await.is_ok() { continue } else { return },
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Text(text))) => serde_json::from_str(&text).unwrap(),
                Some(Ok(Message::Close(Some(frame)))) => return this.world().close_codes.push(frame.code),
                Some(Ok(Message::Ping(_))) => continue,
                _ => return,
            },
        };
        let mut world = this.world();
        match frame["op"].as_u64() {
            Some(1) if !world.withholds_acks => {
                world.heartbeats += 1;
                say(json!({"op": 11}));
            }
            Some(2) => {
                (world.socket, world.sequence) = (Some(sender.clone()), 0);
                world.identifies.push(frame["d"]["shard"].clone());
                if !world.withholds_ready {
                    world.send_ready(&this.origin);
                }
            }
            Some(6) if !world.ignores_resumes => {
                world.socket = Some(sender.clone());
                world.resumes += 1;
                world.dispatch("RESUMED", &json!({}));
            }
            _ => {}
        }
    }
}
