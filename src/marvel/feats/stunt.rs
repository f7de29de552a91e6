//! Trying a stunt: paying for it, rolling its FEAT, and carrying out what it works like.

use serde::{Deserialize, Serialize};

use super::view::FeatRefusal;
use crate::base::{Match, Miss, Name, is_default, limits};
use crate::game::rules::effect::{Means, Subject};
use crate::game::rules::{CharacterId, HouseRules, Purpose, Visibility, Who};
use crate::game::{Character, Game, Party, Result, refuse};
use crate::marvel::catalogue;
use crate::marvel::fight::moves;
use crate::marvel::magic::view::refusals::cannot_cast;
use crate::marvel::rules::behaviour::{Avoid, Catalogued, When};
use crate::marvel::rules::character::{MarvelSheet, Power, Stunt};
use crate::marvel::rules::faserip::{Ability, Feat, Rating};
use crate::marvel::rules::fight::{Activation, CannotMove};
use crate::marvel::rules::magic::{Energy, Spell};
use crate::marvel::uses::{PowerRecord, UsePower};
use crate::play::{Action, Answer, FollowUp, Outcome, Question};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TryStunt {
    pub by: CharacterId,
    /// The whole name of a power or a spell on the sheet.
    pub power: Name,
    pub name: Name,
    /// With None, the stunt works as it did on its last try.
    #[serde(default, skip_serializing_if = "is_default")]
    pub like: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Vec<Who>,
    /// Those whom it caught in its area, besides its targets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub caught: Vec<CharacterId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub karma: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StuntRecord {
    pub by: Party,
    /// The stunt, with this try counted.
    pub stunt: Stunt,
    pub feat: Feat,
    pub price: u32,
    /// The character's own Karma, before and after.
    pub karma: (u32, u32),
    #[serde(default, skip_serializing_if = "is_default")]
    pub out_of_turn: bool,
    /// Those whom the stunt is aimed at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Vec<Name>,
    /// What a stunt that works like a catalogue entry did, if it succeeded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<PowerRecord>,
}

/// A power or a spell that a stunt can be tried with.
pub struct StuntSource {
    pub name: Name,
    rank: Rating,
    means: Means,
    /// None for a power.
    energy: Option<Energy>,
}

impl Game<'_> {
    pub fn stunt_sources(&self, id: CharacterId) -> Result<Vec<StuntSource>> {
        let of_a_power = |it: Power| {
            Some(StuntSource { rank: it.rating()?, means: it.means(), energy: None, name: it.name })
        };
        let of_a_spell = |it: Spell| StuntSource {
            rank: it.rank,
            means: Means::Spell,
            energy: Some(it.energy),
            name: it.name,
        };
        Ok(self
            .peek_all(id)?
            .into_iter()
            .filter_map(of_a_power)
            .chain(self.peek_all(id)?.into_iter().map(of_a_spell))
            .collect())
    }

    pub fn find_stunt_source(
        &mut self,
        of: &Character,
        typed: &Name,
        how: Match,
    ) -> Result<StuntSource> {
        let found = Miss::find("power", typed, self.stunt_sources(of.id)?, |it| &it.name, how);
        let source =
            found.map_err(|miss| FeatRefusal::NoStuntWith { name: of.name.clone(), miss })?;
        self.depend_on::<Power>(of.id, &source.name.key());
        self.depend_on::<Spell>(of.id, &source.name.key());
        Ok(source)
    }
}

impl StuntSource {
    /// Refuses a power that is lost, or a spell that cannot be cast just now.
    fn check_usable(&self, name: &Name, sheet: &MarvelSheet, rules: HouseRules) -> Result<()> {
        match self.energy {
            None => sheet
                .check_not_lost(self.means, &self.name)
                .or_else(|why| refuse(CannotMove::Attack(name.clone(), why))),
            Some(energy) => {
                sheet.able_to_cast_from(energy, rules).or_else(|why| refuse(cannot_cast(name, why)))
            }
        }
    }

    /// The first use of a catalogue entry, at this rank. A spell that is resisted keeps that roll.
    fn working_like(&self, by: CharacterId, stunt: &Stunt) -> Option<Activation> {
        let entry = Catalogued::find(stunt.like.as_ref()?, self.means)?;
        let mut behaviour = entry.uses.iter().find(|it| it.when == When::Action)?.clone();
        let is_resisted = entry.means == Means::Spell
            && catalogue::spell(entry.name.clone(), self.rank, Energy::Universal).resist;
        if is_resisted && behaviour.attacks() && behaviour.hit.is_none() {
            behaviour.avoid = behaviour
                .avoid
                .or(Some(Avoid { ability: Ability::Psyche, green_is_enough: false }));
        }
        behaviour.label = None;
        Some(Activation::new(by, stunt.name.clone(), self.means, behaviour, self.rank))
    }
}

impl TryStunt {
    fn perform(&self, game: &mut Game<'_>) -> Result<StuntRecord> {
        let mut character = game.acting_as(self.by)?;
        game.check_may_spend_karma_of(self.by)?;
        let source = game.find_stunt_source(&character, &self.power, Match::Whole)?;
        let (by, rules) = (character.party(), game.rules()?);
        source.check_usable(&by.name, character.marvel()?, rules)?;
        let place = self.place_on(character.marvel()?)?;
        let activation = source.working_like(self.by, &character.marvel()?.stunts[place]);
        let usage = UsePower::new(self.by, self.name.clone(), None, self.targets.clone());
        // A try that could not work must be refused before it is paid for.
        if let Some(unaimed) = activation.clone() {
            let (scene, aimed) = usage.aim(game, character.clone(), unaimed, true)?;
            scene.with_round(game, &[])?.fight.check_power(&aimed)?;
        }
        let sheet = character.marvel()?;
        let (held, price) = (sheet.karma, sheet.stunts[place].price(source.energy));
        sheet.karma = held.checked_sub(price).ok_or_else(|| FeatRefusal::TooPoorForAStunt {
            name: by.name.clone(),
            price,
            held,
        })?;
        let column = source
            .rank
            .rank()
            .shifted(self.shift + sheet.shifts(&[Some(Subject::Feats)], None).total());
        let feat = sheet.attempt(
            sheet.stunts[place].challenge(column),
            Purpose::Feat,
            self.karma,
            game.dice,
        )?;
        sheet.stunts[place].tries = sheet.stunts[place].tries.saturating_add(1);
        let (stunt, karma) = (sheet.stunts[place].clone(), (held, sheet.karma));
        game.note.reason = Some(format!("The stunt {}", stunt.name));
        game.save(&character)?;
        let (out_of_turn, effect) = match activation.filter(|_| feat.succeeded()) {
            Some(unaimed) => {
                let user = game.character(self.by)?;
                let (scene, aimed) = usage.aim(game, user, unaimed, true)?;
                let effect = usage.carry_out(game, scene, aimed, None)?;
                (effect.out_of_turn, Some(effect))
            }
            None => (moves::take_action(game, self.by)?, None),
        };
        let mut targets = Vec::new();
        for target in &self.targets {
            match target {
                Who::Character(id) => {
                    game.meet(*id)?;
                    targets.push(game.character(*id)?.name);
                }
                Who::Stranger(name) => targets.push(name.clone()),
                Who::Table => {}
            }
        }
        Ok(StuntRecord { by, stunt, feat, price, karma, out_of_turn, targets, effect })
    }

    /// The stunt's place on the sheet, where a new stunt is added.
    fn place_on(&self, sheet: &mut MarvelSheet) -> Result<usize> {
        let known =
            sheet.stunts.iter().position(|it| it.power.is(&self.power) && it.name.is(&self.name));
        let place = known.unwrap_or(sheet.stunts.len());
        if known.is_none() {
            if place >= limits::CARRIED {
                return refuse(FeatRefusal::TooManyStunts);
            }
            sheet.stunts.push(Stunt {
                power: self.power.clone(),
                name: self.name.clone(),
                tries: 0,
                like: None,
            });
        }
        let stunt = &mut sheet.stunts[place];
        match (&stunt.like, &self.like) {
            // Otherwise one learnt stunt could do anything in the catalogue for nothing.
            (old, Some(new))
                if stunt.tries > 0
                    && old.as_ref().map_or(stunt.is_learnt(), |old| !old.is(new)) =>
            {
                refuse(FeatRefusal::StuntIsSet { name: stunt.name.clone() })
            }
            (_, new) => {
                stunt.like = new.clone().or(stunt.like.take());
                Ok(place)
            }
        }
    }
}

#[typetag::serde(name = "stunt")]
impl Action for TryStunt {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        let record = self.perform(game)?;
        let reached =
            record.effect.iter().flat_map(|it| &it.activation.targets).filter_map(|it| it.id);
        self.caught = reached.filter(|&id| !self.targets.contains(&Who::Character(id))).collect();
        Ok(Box::new(record))
    }

    fn actors(&self) -> &[CharacterId] {
        std::slice::from_ref(&self.by)
    }

    fn visibility(&self) -> Visibility {
        Visibility::Public
    }

    fn strip_for_repeat(&mut self, _: bool) {
        self.karma = None;
    }

    fn targets(&self) -> &[Who] {
        &self.targets
    }

    fn bystanders(&self) -> &[CharacterId] {
        &self.caught
    }

    fn targets_mut(&mut self) -> Option<&mut Vec<Who>> {
        Some(&mut self.targets)
    }

    fn takes_shorthand_targets(&self) -> bool {
        true
    }

    fn shift_mut(&mut self) -> Option<&mut i32> {
        Some(&mut self.shift)
    }

    fn karma_mut(&mut self) -> Option<&mut Option<u32>> {
        Some(&mut self.karma)
    }
}

/// Whatever follows the FEAT belongs to the stunt's effect.
#[typetag::serde(name = "stunt")]
impl Outcome for StuntRecord {
    fn actor(&self) -> Option<&Party> {
        Some(&self.by)
    }

    fn questions(&self) -> Vec<Question> {
        self.effect.iter().flat_map(Outcome::questions).collect()
    }

    fn answer(&mut self, game: &mut Game<'_>, question: &Question, answer: Answer) -> Result<()> {
        self.effect.iter_mut().try_for_each(|effect| effect.answer(game, question, answer))
    }

    fn replay(&mut self, game: &mut Game<'_>, follow_up: &FollowUp) -> Result<bool> {
        self.effect.as_mut().map_or(Ok(false), |effect| effect.replay(game, follow_up))
    }

    fn keep_timing_of(&mut self, amended: &dyn Outcome) {
        self.out_of_turn = amended.get::<Self>().is_some_and(|old| old.out_of_turn);
    }

    fn lose(&mut self, id: CharacterId) {
        self.effect.iter_mut().for_each(|effect| effect.lose(id));
    }

    fn lifted(&self) -> &[(Party, Name)] {
        self.effect.as_ref().map_or(&[], Outcome::lifted)
    }
}
