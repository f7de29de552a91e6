//! Who makes a request, and where.

/// A Discord user's id, or a name in the terminal.
pub type Member = String;

#[derive(Clone, Default)]
pub struct Speaker {
    pub member: Member,
    pub roles: Vec<String>,
    pub manages_server: bool,
}

#[derive(Clone, Default)]
pub struct Venue {
    pub server: String,
    pub channel: String,
    /// The parent channel of a thread or forum post.
    pub parent: Option<String>,
    /// The public message whose control was pressed.
    pub message: Option<String>,
    /// The roles named in the request that a mention in this channel would not notify.
    pub unpingable_roles: Vec<String>,
}
