//! What both games know of where a character is.

use serde::{Deserialize, Serialize};

use crate::base::{Name, is_default};

use super::rules::{CharacterId, Span, TURNS_PER_HOUR};
use super::{Document, DocumentKind, GAME, Game, Result};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stay {
    /// Where a Marvel character is. A sorcerer's place is on their sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: Option<Name>,
    /// The turn of the clock at which the character arrived.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrived: u64,
    /// How often the character has moved, which tells this stay from an earlier stay in the same place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub journeys: u32,
    /// The GM has confined the character, who cannot leave by themselves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_held: bool,
}

impl Document for Stay {
    const KIND: DocumentKind = DocumentKind::Stay;
}

/// The fields of a place that shared code reads.
#[derive(Serialize, Deserialize)]
pub(super) struct AnyPlace {
    #[serde(default)]
    pub hidden: bool,
    day_hours: Option<u32>,
}

impl Document for AnyPlace {
    const KIND: DocumentKind = DocumentKind::Place;
}

impl Game<'_> {
    pub fn stay_of(&self, id: CharacterId) -> Result<Stay> {
        Ok(self.peek(id, "")?.unwrap_or_default())
    }

    /// Each character who is in a place that has a day of its own, and whether such a day ends within `span`.
    pub fn own_days(&self, span: Span) -> Result<Vec<(CharacterId, bool)>> {
        let mut days = Vec::new();
        for (id, Stay { place, arrived, .. }) in self.peek_everyones()? {
            let place = place.and_then(|name| self.peek::<AnyPlace>(GAME, &name.key()).ok()?);
            if let Some(day) = place
                .and_then(|it| it.day_hours)
                .map(|hours| u64::from(hours.max(1)) * TURNS_PER_HOUR)
            {
                let stayed = span.from.saturating_sub(arrived);
                days.push((id, (stayed + span.turns) / day > stayed / day));
            }
        }
        Ok(days)
    }
}
