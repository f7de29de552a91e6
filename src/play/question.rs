//! What an episode can wait for: the question, who may answer it, and its choices.

use serde::{Deserialize, Serialize};

use crate::base::{is_default, keywords};
use crate::game::Party;
use crate::game::rules::{Rank, Who};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub topic: Topic,
    /// Its place in the outcome's list, such as that of the targets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: usize,
    /// Whom it concerns. An amended episode gives each the answer that they had.
    pub about: Who,
    /// The player's character who answers, as a GM may too. With None it is for the GM.
    #[serde(default, skip_serializing_if = "is_default")]
    pub put_to: Option<Party>,
}

keywords! {
    Topic {
        /// What kind of effect an entreaty asks for.
        Ruling = "ruling",
        /// How an Unfriendly being takes a failed call.
        Mood = "mood",
        /// The Psyche of a target with no sheet.
        Psyche = "psyche",
        Resistance = "resistance",
        /// A target's check, or its roll to avoid a use.
        Check = "check",
        /// A roll that the GM has called for.
        Roll = "roll",
        Approval = "approval",
        /// Whether an Amber spell overcomes a target's Psyche Finesse.
        Contest = "contest",
        /// A question that a spell or a power has put to the GM, who answers it in a form.
        Inquiry = "inquiry",
/// Whether an exhausted sorcerer gets a spell off.
Exhaustion = "exhaustion",
/// Whether an Amber spell reaches a target in another place.
Reach = "reach", Dispelling = "dispelling",
/// How badly an Amber spell has wounded a target.
Wound = "wound",
    }
}

keywords! {
    /// The buttons that answer questions.
    Choice {
        Associated = "associated",
        Unusual = "unusual",
        Contrary = "contrary",
        TurnDown = "turn-down",
        Green = "green",
        Yellow = "yellow",
        Red = "red",
        Neutral = "neutral",
        Hostile = "hostile",
        RollMood = "roll-d10",
        Resist = "resist",
        ResistWithKarma = "resist-with-Karma",
        Accept = "accept",
        Endure = "endure",
        EndureWithKarma = "endure-with-Karma",
        Roll = "roll",
        RollWithKarma = "roll-with-Karma",
        Approve = "approve",
        Decline = "decline",
        Overcomes = "overcomes",
        OvercomesAndStops = "overcomes-and-stops", Holds = "holds", LetThem = "let-them", TheyCollapse = "they-collapse", ItReaches = "it-reaches", OutOfReach = "out-of-reach", Dispels = "dispels",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Chose(Choice),
    /// A choice that spends Karma, and the most that it may spend.
    Staked(Choice, u32),
    Psyche(Rank),
    /// A step of wound, counted from unhurt.
    Wound(usize),
}

keywords! {
/// How a request to the GM stands.
Approval { Pending = "pending", Done = "done", Declined = "declined" } }

impl Topic {
    /// A Psyche and a wound are chosen from menus, and an inquiry is answered in words, so those have none.
    pub fn choices(self) -> &'static [Choice] {
        use Choice::*;
        match self {
            Self::Ruling => &[Associated, Unusual, Contrary, TurnDown, Green, Yellow, Red],
            Self::Mood => &[Neutral, Hostile, RollMood],
            Self::Psyche | Self::Inquiry | Self::Wound => &[],
            Self::Exhaustion => &[LetThem, TheyCollapse],
            Self::Reach => &[ItReaches, OutOfReach],
            Self::Dispelling => &[Dispels, Holds],
            Self::Roll => &[Roll, RollWithKarma],
            Self::Approval => &[Approve, Decline],
            Self::Contest => &[Overcomes, OvercomesAndStops, Holds],
            Self::Check => &[Endure, EndureWithKarma],
            Self::Resistance => &[Resist, ResistWithKarma, Accept],
        }
    }
}

impl Choice {
    pub fn spends_karma(self) -> bool {
        matches!(self, Self::ResistWithKarma | Self::EndureWithKarma | Self::RollWithKarma)
    }
}

impl Answer {
    pub fn choice(self) -> Option<Choice> {
        match self {
            Self::Chose(choice) | Self::Staked(choice, _) => Some(choice),
            Self::Psyche(_) | Self::Wound(_) => None,
        }
    }

    pub fn karma(self) -> Option<u32> {
        if let Self::Staked(_, karma) = self { Some(karma) } else { None }
    }
}

impl Question {
    pub fn for_the_gm(topic: Topic) -> Self {
        Self { topic, place: 0, about: Who::Table, put_to: None }
    }

    pub fn put_to(topic: Topic, place: usize, of: &Party) -> Self {
        Self { topic, place, about: Who::Character(of.id), put_to: Some(of.clone()) }
    }

    pub fn takes(&self, answer: Answer) -> bool {
        match answer {
            Answer::Chose(choice) | Answer::Staked(choice, _) => {
                self.topic.choices().contains(&choice)
            }
            Answer::Psyche(_) => self.topic == Topic::Psyche,
            Answer::Wound(_) => self.topic == Topic::Wound,
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        (self.topic, self.place) == (other.topic, other.place)
    }
}
