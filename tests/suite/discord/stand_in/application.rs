//! The stand-in's routes about the application itself: its settings, commands and gateway.

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Html;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::{StandIn, TOKEN};

pub fn routes() -> Router<StandIn> {
    Router::new()
        .route("/oauth2/applications/@me", get(application))
        .route("/applications/{id}/commands", get(commands).put(register))
        .route("/gateway/bot", get(advice))
}

async fn application(State(this): State<StandIn>, headers: HeaderMap) -> (StatusCode, Json<Value>) {
    if headers["authorization"] == format!("Bot {TOKEN}") {
        let mut application = json!(this.world().application);
        application["id"] = json!("900");
        (StatusCode::OK, Json(application))
    } else {
        (StatusCode::UNAUTHORIZED, Json(json!({"code": 0})))
    }
}

async fn commands(State(this): State<StandIn>) -> Json<Vec<Value>> {
    Json(this.world().commands.clone())
}

async fn register(
    State(this): State<StandIn>,
    headers: HeaderMap,
    Json(commands): Json<Vec<Value>>,
) -> (StatusCode, Json<Value>) {
    let mut world = this.world();
    if let Some(status) = world.registration_fault {
        return (status, Json(json!({"code": 50_035, "message": "Not today"})));
    }
    world.user_agent = headers["user-agent"].to_str().unwrap().to_owned();
    world.commands = commands;
    (StatusCode::OK, Json(json!(world.commands)))
}

async fn advice(
    State(this): State<StandIn>,
) -> Result<Json<Value>, (StatusCode, Html<&'static str>)> {
    let world = this.world();
    if world.blocks_advice {
        return Err((StatusCode::FORBIDDEN, Html("<h1>Blocked</h1>")));
    }
    let limit = json!({"remaining": 1000, "reset_after": 0});
    Ok(Json(
        json!({"url": this.gateway_url(), "shards": world.shards, "session_start_limit": limit}),
    ))
}
