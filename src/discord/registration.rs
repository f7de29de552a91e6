//! The commands' declarations in the form that Discord registers.

use serde_json::{Value, json};

use crate::commands::{GROUPS, Shape, Spec, slash_commands};

const SUBCOMMAND: u8 = 1;
const SUBCOMMAND_GROUP: u8 = 2;
const IN_SERVERS_ONLY: [u8; 1] = [0];

pub fn commands() -> Value {
    let mut commands = level("");
    for command in &mut commands {
        command["type"] = json!(1);
        command["contexts"] = json!(IN_SERVERS_ONLY);
    }
    commands.into()
}

/// The commands and groups whose names go one word past `prefix`.
fn level(prefix: &str) -> Vec<Value> {
    let word = |name: &'static str| name.strip_prefix(prefix).filter(|rest| !rest.contains(' '));
    let commands = slash_commands().filter_map(|command| {
        let options: Value = command.options.iter().map(option).collect();
        Some(json!({"type": SUBCOMMAND, "name": word(command.name)?, "description": command.about, "options": options}))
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
        Shape::File(_) => json!({"type": 11}),
    };
    option["name"] = json!(spec.name);
    option["description"] = json!(spec.help);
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
        for command in commands().as_array().unwrap() {
            assert!(measure(command) <= 8_000, "{}", command["name"]);
        }
    }
}
