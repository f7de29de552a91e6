//! An interaction from Discord, read into a request.

use serde_json::Value;
use serde_json::value::RawValue;
use serenity::all::{ChannelType, CommandOptionType, InteractionType, Permissions};

use super::DiscordRefusal;
use super::clock::Clock;
use super::message::EPHEMERAL;
use super::payload::{self, Attachment, Command, Control, Field, Given, Interaction, Resolved};
use super::respond::Ticket;
use crate::app::{Input, Request};
use crate::base::{Invocation, Options, Region};
use crate::game::{Refusal, Speaker, Venue};
use crate::ui::Filled;

pub const EVENT: &str = "INTERACTION_CREATE";

pub struct Incoming {
    pub ticket: Ticket,
    /// None in a direct message.
    pub server: Option<u64>,
    pub request: Result<(Request, Option<Attachment>), Refusal>,
}

/// Returns `None` if the interaction lacks what is needed to answer it.
pub fn read(json: &str, clock: &Clock) -> Option<Incoming> {
    let it: Interaction<'_> = payload::read(EVENT, json)?;
    let server = it.guild_id.or(it.guild.as_ref().map(|guild| guild.id)).map(u64::from);
    Some(Incoming { ticket: Ticket::new(&it, clock), server, request: request(it, server) })
}

fn request(
    it: Interaction<'_>,
    server: Option<u64>,
) -> Result<(Request, Option<Attachment>), Refusal> {
    let (input, resolved) =
        input(it.kind, it.data.map_or("null", RawValue::get)).ok_or(DiscordRefusal::Unreadable)?;
    let (server, member) = server.zip(it.member).ok_or(DiscordRefusal::NotInAServer)?;
    let speaker = Speaker {
        member: member.user.id,
        roles: member.roles.unwrap_or_default(),
        manages_server: allows(member.permissions.as_deref(), Permissions::MANAGE_GUILD),
    };
    let (channel, kind, parent) =
        it.channel.map_or((None, None, None), |it| (it.id, it.kind, it.parent_id));
    let in_a_thread = matches!(
        kind,
        Some(ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread)
    );
    let pings_any_role = allows(it.app_permissions.as_deref(), Permissions::MENTION_EVERYONE);
    let roles = resolved.roles.into_iter().flatten();
    let public_message =
        it.message.as_ref().filter(|it| it.flags.is_none_or(|flags| flags & EPHEMERAL == 0));
    let venue = Venue {
        message: public_message.map(|message| message.id.to_string()),
        server: server.to_string(),
        // An interaction with no channel goes to the server's default game.
        channel: (it.channel_id.or(channel))
            .or(it.message.and_then(|message| message.channel_id))
            .unwrap_or_default(),
        // An ordinary channel's parent is its category.
        parent: parent.filter(|_| in_a_thread),
        unpingable_roles: roles
            .filter(|(_, role)| role.mentionable == Some(false) && !pings_any_role)
            .map(|(id, _)| id)
            .collect(),
    };
    let attachment = resolved.attachments.and_then(|files| files.into_values().next());
    let region = Region::of_locale(it.locale.as_deref().unwrap_or_default());
    let attachment = attachment.map(|attachment| Attachment { region, ..attachment });
    Ok((Request { id: Some(it.id.to_string()), speaker, venue, input }, attachment))
}

/// Permissions are a number of any length, and those that matter are in its lowest 64 bits.
fn allows(permissions: Option<&str>, needed: Permissions) -> bool {
    let digits = permissions.unwrap_or_default().chars().filter_map(|digit| digit.to_digit(10));
    let bits = digits.fold(0_u64, |bits, digit| bits.wrapping_mul(10).wrapping_add(digit.into()));
    Permissions::from_bits_truncate(bits).intersects(needed | Permissions::ADMINISTRATOR)
}

fn input(kind: InteractionType, data: &str) -> Option<(Input, Resolved)> {
    match kind {
        InteractionType::Command | InteractionType::Autocomplete => {
            let Command { name, options, resolved } = payload::read(EVENT, data)?;
            let (invocation, focus) = invocation(name, options.unwrap_or_default());
            let input = if kind == InteractionType::Autocomplete {
                Input::Suggest(invocation, focus.unwrap_or_default())
            } else {
                Input::Command(invocation, None)
            };
            Some((input, resolved.unwrap_or_default()))
        }
        InteractionType::Component | InteractionType::Modal => {
            let Control { custom_id, values, components } = payload::read(EVENT, data)?;
            let mut filled = Filled { chosen: values.unwrap_or_default(), fields: Options::new() };
            components
                .into_iter()
                .flatten()
                .for_each(|field| collect_fields(&mut filled.fields, field));
            Some((Input::Press(custom_id, filled), Resolved::default()))
        }
        _ => {
            tracing::warn!(kind = u8::from(kind), "an interaction is of an unknown kind");
            None
        }
    }
}

/// Collects a form's values, however deeply its rows and labels nest them.
fn collect_fields(filled: &mut Options, Field { custom_id, value, components, component }: Field) {
    filled.extend(custom_id.map(|name| (name, value.unwrap_or_default())));
    for inner in components.into_iter().flatten().chain(component.map(|inner| *inner)) {
        collect_fields(filled, inner);
    }
}

/// Also gives the name of the option that is being typed, if there is one.
fn invocation(name: String, mut given: Vec<Given>) -> (Invocation, Option<String>) {
    let (mut invocation, mut focus) = (Invocation(name, Options::new()), None);
    while let Some(Given { name, kind, value, options, focused }) = given.pop() {
        if matches!(kind, CommandOptionType::SubCommand | CommandOptionType::SubCommandGroup) {
            invocation.0.extend([" ", &name]);
            given = options.unwrap_or_default();
            continue;
        }
        if focused == Some(true) {
            focus = Some(name.clone());
        }
        let text = match value {
            Some(Value::String(text)) => text,
            Some(other) => other.to_string(),
            None => continue,
        };
        invocation.1.insert(name, text);
    }
    (invocation, focus)
}
