//! `/roll`: plain dice, which need no character.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::text::words::commas;
use crate::base::{is_default, member, plain_signs};
use crate::game::rules::{CharacterId, DiceExpression, Term, Visibility};
use crate::game::{Audience, Game, GameRefusal, Party, Result};
use crate::play::commands::act;
use crate::play::view::buttons;
use crate::play::{Action, Episode, Outcome, SECRET, TablePress, View};
use crate::ui::{Access, Args, Card, Command, Control, Field, Opt, Reply, Shape, parsed, text};

const DICE: Opt<String> =
    Opt::new("dice", "Such as d100, 2d6+3 or 3d6 + 1d4", Shape::Text, |typed| {
        let plain = plain_signs(&(LABEL.read)(typed)?).to_string();
        parsed::<DiceExpression>(&plain).map(|_| plain)
    });
const LABEL: Opt<String> = text("label", "What the roll is for");

pub static ROLL: Command = Command {
    name: "roll",
    about: "Roll plain dice",
    example: "/roll dice:2d6+3",
    access: Access::Anyone,
    options: &[DICE.required(), LABEL.spec, SECRET.spec],
    run: |game, args| {
        act::perform(
            game,
            Box::new(RollDice {
                dice: args.need(DICE)?,
                label: args.get(LABEL)?,
                secret: args.is(SECRET)?,
            }),
        )
    },
};

pub fn by_form(game: &mut Game<'_>, form: &Args<'_>) -> Result<Reply> {
    let fields = vec![
        Field::line(DICE, "The dice, such as 2d6+3", "1d10"),
        Field::line(LABEL, "What the roll is for", "").optional(),
    ];
    ROLL.by_form(game, ROLL.call(), form, Reply::form("Roll dice", fields, TablePress::Dice))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct RollDice {
    dice: String,
    #[serde(default, skip_serializing_if = "is_default")]
    label: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    secret: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct DiceRecord {
    terms: Vec<(Term, Vec<u32>)>,
    label: Option<String>,
}

#[typetag::serde(name = "dice")]
impl Action for RollDice {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        let expression: DiceExpression = self.dice.parse().map_err(|_| GameRefusal::StalePress)?;
        Ok(Box::new(DiceRecord { terms: expression.roll(game.dice), label: self.label.clone() }))
    }

    fn actors(&self) -> &[CharacterId] {
        &[]
    }

    fn visibility(&self) -> Visibility {
        Visibility::secret_if(self.secret)
    }
}

#[typetag::serde(name = "dice")]
impl Outcome for DiceRecord {
    fn actor(&self) -> Option<&Party> {
        None
    }
}

impl DiceRecord {
    fn total(&self) -> i64 {
        self.terms.iter().map(|(term, faces)| term.value(faces)).sum()
    }

    /// "2d6 + 3", or with the faces, "2d6 (4, 6) + 3".
    fn written(&self, with_faces: bool) -> String {
        let term = |(term, faces): &(Term, Vec<u32>)| {
            let sides = term.sides.map(|sides| format!("d{sides}")).unwrap_or_default();
            let faces = if with_faces && !faces.is_empty() {
                format!(" ({})", commas(faces))
            } else {
                String::new()
            };
            format!(" {} {}{sides}{faces}", if term.is_subtracted { "−" } else { "+" }, term.count)
        };
        self.terms.iter().map(term).collect::<String>().trim_start_matches([' ', '+']).to_owned()
    }
}

impl View for DiceRecord {
    fn card(&self, episode: &Episode, _: &Audience) -> Card {
        let label = self.label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default();
        let total = self.total().to_string().replace('-', "−");
        let card = Card::public(format!(
            "{} rolls {total} on {}{label}.",
            member(&episode.author),
            self.written(false)
        ));
        let is_one_die = matches!(self.terms.as_slice(), [(_, faces)] if faces.len() == 1);
        card.lines((!is_one_die).then(|| self.written(true)))
    }

    fn facts(&self, _: &Audience) -> Value {
        json!({"dice": Vec::from_iter(self.terms.iter().flat_map(|(_, faces)| faces)), "total": self.total()})
    }

    fn controls(&self, _: &Game<'_>, episode: &Episode) -> Vec<Control> {
        Vec::from_iter(buttons::again(episode))
    }
}
