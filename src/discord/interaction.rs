//! An interaction from serenity, read into a request.

use serenity::all::{
    ActionRowComponent, Attachment, ChannelId, ChannelType, CommandData, CommandDataOption,
    CommandDataOptionValue as Given, ComponentInteractionDataKind, GuildId, Interaction, Member,
    PartialChannel,
};

use super::respond::Ticket;
use crate::request::{CHOICE, Input, Invocation, Options, Request, Speaker, Venue};

pub struct Incoming {
    pub ticket: Ticket,
    /// None in a direct message.
    pub request: Option<Request>,
    pub attachment: Option<Attachment>,
}

pub fn read(interaction: Interaction) -> Option<Incoming> {
    let (id, application, token) =
        (interaction.id(), interaction.application_id(), interaction.token().to_owned());
    let mut attachment = None;
    let (scene, input, on_a_message) = match interaction {
        Interaction::Command(mut it) | Interaction::Autocomplete(mut it) => {
            attachment =
                it.data.resolved.attachments.drain().next().map(|(_, attachment)| attachment);
            (
                scene(it.guild_id, it.member.as_deref(), it.channel_id, it.channel.as_ref()),
                command(it.data),
                false,
            )
        }
        Interaction::Component(it) => {
            let mut filled = Options::new();
            if let ComponentInteractionDataKind::StringSelect { values } = it.data.kind {
                filled.insert(CHOICE.to_owned(), values.join(", "));
            }
            (
                scene(it.guild_id, it.member.as_ref(), it.channel_id, it.channel.as_ref()),
                Input::Press(it.data.custom_id, filled),
                true,
            )
        }
        Interaction::Modal(it) => {
            let fields =
                it.data.components.into_iter().flat_map(|row| row.components).filter_map(|field| {
                    match field {
                        ActionRowComponent::InputText(text) => {
                            Some((text.custom_id, text.value.unwrap_or_default()))
                        }
                        _ => None,
                    }
                });
            let input = Input::Press(it.data.custom_id, fields.collect());
            (
                scene(it.guild_id, it.member.as_ref(), it.channel_id, it.channel.as_ref()),
                input,
                it.message.is_some(),
            )
        }
        _ => return None,
    };
    let ticket =
        Ticket::new(id, application, token, on_a_message, matches!(input, Input::Suggest(..)));
    let request =
        scene.map(|(speaker, venue)| Request { id: Some(id.to_string()), speaker, venue, input });
    Some(Incoming { ticket, request, attachment })
}

fn scene(
    server: Option<GuildId>,
    member: Option<&Member>,
    channel: ChannelId,
    details: Option<&PartialChannel>,
) -> Option<(Speaker, Venue)> {
    let (server, member) = server.zip(member)?;
    let speaker = Speaker {
        member: member.user.id.to_string(),
        roles: member.roles.iter().map(ToString::to_string).collect(),
        manages_server: member
            .permissions
            .is_some_and(|may| may.manage_guild() || may.administrator()),
    };
    // An ordinary channel's parent is its category.
    let thread = details.filter(|it| {
        matches!(
            it.kind,
            ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread
        )
    });
    let parent = thread.and_then(|thread| thread.parent_id).map(|parent| parent.to_string());
    Some((speaker, Venue { server: server.to_string(), channel: channel.to_string(), parent }))
}

fn command(data: CommandData) -> Input {
    let (mut invocation, mut focus) = (Invocation(data.name, Options::new()), None);
    let mut options = data.options;
    while let Some(CommandDataOption { name, value, .. }) = options.pop() {
        let text = match value {
            Given::SubCommand(inner) | Given::SubCommandGroup(inner) => {
                invocation.0.extend([" ", &name]);
                options = inner;
                continue;
            }
            Given::Autocomplete { value, .. } => {
                focus = Some(name.clone());
                value
            }
            Given::String(text) => text,
            Given::Boolean(flag) => flag.to_string(),
            Given::Integer(number) => number.to_string(),
            Given::User(id) => id.to_string(),
            Given::Role(id) => id.to_string(),
            Given::Attachment(id) => id.to_string(),
            _ => continue,
        };
        invocation.1.insert(name, text);
    }
    match focus {
        Some(focus) => Input::Suggest(invocation, focus),
        None => Input::Command(invocation, None),
    }
}
