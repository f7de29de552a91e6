//! A roll on the Universal Table.

use serde::{Deserialize, Serialize};

use super::view;
use crate::base::{Match, Name, is_default};
use crate::game::rules::effect::Subject;
use crate::game::rules::{CharacterId, Colour, Purpose, Rank, Visibility, Who};
use crate::game::{Character, Document, DocumentKind, Game, Party, Result, refuse};
use crate::marvel::feats::view::FeatRefusal;
use crate::marvel::rules::character::{MarvelSheet, Power, Shifts};
use crate::marvel::rules::faserip::{Ability, Attitude, Challenge, Feat, Rating, Wager};
use crate::marvel::rules::fight::CannotMove;
use crate::play::{Action, Outcome, PanelMenu};
use crate::ui::{Panel, Reply};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RollFeat {
    /// None for a bare roll on a rank.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Option<CharacterId>,
    pub on: FeatOn,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub intensity: Option<Rank>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub karma: Option<u32>,
    /// A higher colour for Karma to reach.
    #[serde(default, skip_serializing_if = "is_default")]
    pub want: Option<Colour>,
    /// The colour that the GM asks for, in place of an Intensity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Option<Colour>,
    /// A talent that helps whoever has it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub talent: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FeatOn {
    Rank(Rating),
    Ability(Ability),
    /// The exact name of one of the roller's powers.
    Power(Name),
    /// With no price, any green FEAT will do.
    Resources {
        price: Option<Rank>,
    },
    Popularity(Attitude),
}

/// The turn of the clock at which a character last made a FEAT on Resources.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Purchase {
    pub turn: u64,
}

impl Document for Purchase {
    const KIND: DocumentKind = DocumentKind::Purchase;
}

const DAYS_BETWEEN_PURCHASES: u64 = 7;

/// What a FEAT on Resources or Popularity adds to its roll.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Appeal {
    Purchase { price: Option<Rank>, is_too_soon: bool },
    Request(Attitude),
    Fear,
}

impl FeatOn {
    pub fn takes_karma(&self) -> bool {
        !matches!(self, Self::Resources { .. } | Self::Popularity(_))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FeatRoll {
    #[serde(default, skip_serializing_if = "is_default")]
    pub roller: Option<Party>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ability: Option<Ability>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Option<String>,
    pub rank: Rating,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: i32,
    pub feat: Feat,
    #[serde(default, skip_serializing_if = "is_default")]
    pub power: Option<Name>,
    /// The part of the shift that the roller's effects gave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: i32,
    /// The part that a talent gave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub talent: i32,
    /// The Karma held before the roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub karma: u32,
    /// The roller could not act, which is for the table to judge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cannot_act: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub appeal: Option<Appeal>,
}

impl RollFeat {
    pub fn new(by: Option<CharacterId>, on: FeatOn) -> Self {
        Self {
            by,
            on,
            shift: 0,
            intensity: None,
            karma: None,
            want: None,
            needs: None,
            talent: None,
            label: None,
            secret: false,
        }
    }

    pub fn perform(&self, game: &mut Game<'_>) -> Result<FeatRoll> {
        let mut roller = self.by.map(|id| game.rolling_as(id)).transpose()?;
        let roll = self.roll(game, roller.as_mut())?;
        roller.iter().try_for_each(|roller| game.save(roller))?;
        Ok(roll)
    }

    /// The FEAT without its die roll, for computing the odds.
    pub fn forecast(&self, game: &mut Game<'_>) -> Result<FeatRoll> {
        let mut roller = self.by.map(|id| game.directing(id)).transpose()?;
        self.unrolled(game, roller.as_mut())
    }

    /// Rolls the FEAT and deducts any Karma from `roller`, which the caller must save.
    pub fn roll(
        &self,
        game: &mut Game<'_>,
        mut roller: Option<&mut Character>,
    ) -> Result<FeatRoll> {
        let unrolled = self.unrolled(game, roller.as_deref_mut())?;
        let (challenge, wager) =
            (unrolled.feat.challenge, Wager { karma: self.karma, want: self.want });
        let feat = match roller {
            Some(roller) => roller.marvel()?.attempt(challenge, Purpose::Feat, wager, game.dice)?,
            None => challenge.attempt(Purpose::Feat.by(Who::Table), None, game.dice),
        };
        // A later reply would tell a player of a purchase that the GM rolled in secret.
        if let (Some(Appeal::Purchase { .. }), Some(buyer), false) =
            (unrolled.appeal, &unrolled.roller, self.secret)
        {
            game.put(buyer.id, &Purchase { turn: game.peek_clock()?.elapsed })?;
        }
        Ok(FeatRoll { feat, ..unrolled })
    }

    fn unrolled(&self, game: &mut Game<'_>, roller: Option<&mut Character>) -> Result<FeatRoll> {
        let party = roller.as_deref().map(Character::party);
        let power = match (&self.on, &roller) {
            (FeatOn::Power(name), Some(roller)) => {
                Some(game.find_power(roller, "power", name, Match::Whole)?)
            }
            _ => None,
        };
        let sheet = roller.map(Character::marvel).transpose()?;
        let (rank, ability, shifts) =
            match (&self.on, &sheet, power.as_ref().and_then(Power::rating)) {
                (FeatOn::Rank(rank), ..) => (*rank, None, Shifts::default()),
                (FeatOn::Ability(ability), Some(sheet), _) => (
                    sheet.current(*ability),
                    Some(*ability),
                    sheet.shifts(&[Some(Subject::Feats), Subject::of(*ability)], None),
                ),
                (FeatOn::Resources { .. }, Some(sheet), _) => {
                    (sheet.resources(), None, Shifts::default())
                }
                (FeatOn::Popularity(_), Some(sheet), _) => {
                    (sheet.popularity().unsigned_abs().into(), None, Shifts::default())
                }
                (FeatOn::Power(_), Some(sheet), Some(rank)) => {
                    (rank, None, sheet.shifts(&[Some(Subject::Feats)], None))
                }
                (FeatOn::Power(name), Some(_), None) => {
                    return refuse(FeatRefusal::Unranked { name: name.clone() });
                }
                (_, None, _) => {
                    return refuse(FeatRefusal::AbilityOfNobody);
                }
            };
        if let Some((power, (sheet, roller))) =
            power.as_ref().zip(sheet.as_ref().zip(party.as_ref()))
            && let Err(why) = sheet.check_not_lost(power.means(), &power.name)
        {
            return refuse(CannotMove::Attack(roller.name.clone(), why));
        }
        let named = sheet
            .as_ref()
            .zip(self.talent.as_ref())
            .and_then(|(sheet, name)| sheet.named_talent(name));
        let (effects, talent) = (
            shifts.total() - shifts.talent,
            shifts.talent.max(named.map_or(0, |(_, shift)| shift)),
        );
        let column = rank.rank().shifted(self.shift + effects + talent);
        let appeal = sheet.as_deref().map(|sheet| self.appeal(game, sheet)).transpose()?.flatten();
        let challenge = self.challenge(game, rank.rank(), column, appeal)?;

        Ok(FeatRoll {
            appeal,
            roller: party,
            ability,
            label: self.label.clone(),
            rank,
            power: power.map(|it| it.name),
            effects,
            talent,
            shift: self.shift,
            feat: Feat { challenge, roll: None },
            karma: sheet.as_ref().map_or(0, |sheet| sheet.karma),
            cannot_act: sheet.is_some_and(|sheet| !sheet.can_act()),
        })
    }

    fn appeal(&self, game: &Game<'_>, sheet: &MarvelSheet) -> Result<Option<Appeal>> {
        if self.karma.is_some() && !self.on.takes_karma() {
            return refuse(FeatRefusal::KarmaCannotHelp);
        }
        Ok(match self.on {
            FeatOn::Resources { price } => {
                let (clock, last) =
                    (game.peek_clock()?, game.peek::<Purchase>(sheet.effects.bearer, "")?);
                let is_too_soon = last.is_some_and(|it| {
                    clock.elapsed.saturating_sub(it.turn)
                        < DAYS_BETWEEN_PURCHASES * clock.day_turns()
                });
                Some(Appeal::Purchase { price, is_too_soon })
            }
            FeatOn::Popularity(_) if sheet.popularity() < 0 => Some(Appeal::Fear),
            FeatOn::Popularity(attitude) => Some(Appeal::Request(attitude)),
            FeatOn::Rank(_) | FeatOn::Ability(_) | FeatOn::Power(_) => None,
        })
    }

    fn challenge(
        &self,
        game: &mut Game<'_>,
        unshifted: Rank,
        column: Rank,
        appeal: Option<Appeal>,
    ) -> Result<Challenge> {
        Ok(match (appeal, self.intensity) {
            (Some(Appeal::Purchase { price: Some(price), .. }), _) if price > unshifted => {
                return refuse(FeatRefusal::TooDear { resources: unshifted, price });
            }
            // A call gives its price as an Intensity, and must not be held up by whoever cannot afford it.
            (Some(Appeal::Purchase { price: Some(price), .. }), _)
            | (Some(Appeal::Purchase { .. }), Some(price)) => {
                Challenge::to_buy(unshifted, column, price)
            }
            (Some(Appeal::Fear), _) => Challenge::new(column, Colour::Yellow),
            (_, Some(intensity)) => {
                Challenge::against(column, intensity, game.rules()?.automatic_feats)
            }
            (Some(Appeal::Request(attitude)), None) => {
                Challenge::new(column, self.needs.unwrap_or(attitude.needs()))
            }
            (_, None) => Challenge::new(column, self.needs.unwrap_or(Colour::Green)),
        })
    }
}

#[typetag::serde(name = "feat")]
impl Action for RollFeat {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        self.by.map(|id| game.acting_as(id)).transpose()?;
        Ok(Box::new(self.perform(game)?))
    }

    fn actors(&self) -> &[CharacterId] {
        self.by.as_slice()
    }

    fn visibility(&self) -> Visibility {
        Visibility::secret_if(self.secret)
    }

    fn odds(&self, game: &mut Game<'_>) -> Result<Reply> {
        Ok(view::feat::odds(&self.on, &self.forecast(game)?).into())
    }

    fn edit(&self, game: &mut Game<'_>, menu: Option<PanelMenu>, keys: &[String]) -> Result<Reply> {
        self.clone().choose(game, menu, keys)
    }

    fn strip_for_repeat(&mut self, _: bool) {
        (self.karma, self.want) = (None, None);
    }

    fn shift_mut(&mut self) -> Option<&mut i32> {
        Some(&mut self.shift)
    }

    fn karma_mut(&mut self) -> Option<&mut Option<u32>> {
        Some(&mut self.karma).filter(|_| self.on.takes_karma())
    }

    fn want_mut(&mut self) -> Option<&mut Option<Colour>> {
        Some(&mut self.want)
    }
}

#[typetag::serde(name = "feat")]
impl Outcome for FeatRoll {
    fn actor(&self) -> Option<&Party> {
        self.roller.as_ref()
    }
}
