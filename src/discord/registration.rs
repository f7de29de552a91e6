//! Registering the commands, from their declarations.

use std::time::Duration;

use reqwest::Method;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::rest::Rest;
use super::rest_error::RestError;
use crate::app::{GROUPS, description, slash_commands};
use crate::ui::{Shape, Spec};

const SUBCOMMAND: u8 = 1;
const SUBCOMMAND_GROUP: u8 = 2;
const ENTRY_POINT: u8 = 4;
/// Text, voice and announcement channels, their threads, and forums. Discord's schema refuses media channels (16).
const CHANNELS_OF_PLAY: [u8; 7] = [0, 2, 5, 10, 11, 12, 15];
const IN_SERVERS_ONLY: [u8; 1] = [0];
/// A user's own install would bring the commands into servers that never asked for them.
const SERVER_INSTALLS_ONLY: [u8; 1] = [0];
/// The pause after Discord refuses the commands. Transient errors are retried sooner.
const LONGEST_PAUSE: Duration = Duration::from_mins(15);

/// Retries until Discord accepts the commands.
pub async fn register(rest: &Rest, application: &str) {
    let route = format!("/applications/{application}/commands");
    let mut pause = Duration::from_secs(1);
    while let Err(error) = overwrite(rest, &route).await {
        tracing::warn!(
            %error,
            "the commands are not registered, so earlier ones stand; trying again in {} s",
            pause.as_secs()
        );
        tokio::time::sleep(pause).await;
        pause = (pause * 2).min(LONGEST_PAUSE);
    }
    tracing::info!("registered the commands");
}

/// An application with Activities has an Entry Point command, which an overwrite must include.
async fn overwrite(rest: &Rest, route: &str) -> Result<IgnoredAny, RestError> {
    let listing = format!("{route}?with_localizations=true");
    let mut kept: Vec<Value> = rest.insist(Method::GET, &listing, None).await?;
    kept.retain(|command| command["type"] == ENTRY_POINT);
    rest.insist(Method::PUT, route, Some(&commands().into_iter().chain(kept).collect())).await
}

fn commands() -> Vec<Value> {
    let mut commands = level("");
    for command in &mut commands {
        command["type"] = json!(1);
        command["contexts"] = json!(IN_SERVERS_ONLY);
        command["integration_types"] = json!(SERVER_INSTALLS_ONLY);
    }
    commands
}

/// The commands and groups whose names go one word past `prefix`.
fn level(prefix: &str) -> Vec<Value> {
    let word = |name: &'static str| name.strip_prefix(prefix).filter(|rest| !rest.contains(' '));
    let commands = slash_commands().filter_map(|command| {
        let options: Value = command.options.iter().map(option).collect();
        Some(json!({"type": SUBCOMMAND, "name": word(command.name)?, "description": description(command), "options": options}))
    });
    let groups = GROUPS.iter().filter_map(|(name, about)| {
        Some(json!({"type": SUBCOMMAND_GROUP, "name": word(name)?, "description": about, "options": level(&format!("{name} "))}))
    });
    commands.chain(groups).collect()
}

fn option(spec: &Spec) -> Value {
    let mut option = match spec.shape {
        Shape::Text => json!({"type": 3}),
        Shape::Suggested(_) | Shape::List(_) => json!({"type": 3, "autocomplete": true}),
        Shape::Choice(words) => {
            json!({"type": 3, "choices": words.iter().map(|word| json!({"name": word, "value": word})).collect::<Value>()})
        }
        Shape::Integer(least, most) => json!({"type": 4, "min_value": least, "max_value": most}),
        Shape::Flag => json!({"type": 5}),
        Shape::Member => json!({"type": 6}),
        Shape::Role => json!({"type": 8}),
        Shape::Channel => json!({"type": 7, "channel_types": CHANNELS_OF_PLAY}),
        Shape::File(_) => json!({"type": 11}),
    };
    option["name"] = json!(spec.name);
    option["description"] = json!(spec.description());
    option["required"] = json!(spec.required);
    option
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks one command or option, and gives the characters that count towards Discord's 8,000.
    fn measure(node: &Value) -> usize {
        let chars = |key: &str| node[key].as_str().unwrap_or_default().chars().count();
        let children: Vec<_> = ["options", "choices"]
            .iter()
            .filter_map(|key| node[key].as_array())
            .flatten()
            .collect();
        assert!(children.len() <= 25 && chars("name") <= 32, "{node}");
        assert!(node.get("value").is_some() || (1..=100).contains(&chars("description")), "{node}");
        assert!(children.is_sorted_by_key(|child| child["required"] != true), "{node}");
        chars("name")
            + chars("description")
            + chars("value")
            + children.into_iter().map(measure).sum::<usize>()
    }

    #[test]
    fn every_command_is_within_discords_limits() {
        for command in &commands() {
            assert!(measure(command) <= 8_000, "{}", command["name"]);
        }
    }
}
