//! Casting a Marvel spell or making an entreaty, or only working out its odds.

use serde::{Deserialize, Serialize};

use super::view::refusals::cannot_cast;
use super::{Chosen, MarvelCast, Pools};
use crate::base::{Name, is_default, limits};
use crate::game::rules::{CharacterId, Colour, Rank, Who};
use crate::game::{Character, Game, Result, Stop};
use crate::marvel::fight::Scene;
use crate::marvel::fight::ground::{self, Spreading};
use crate::marvel::fight::view::attack::hit_chance;
use crate::marvel::rules::behaviour::Use;
use crate::marvel::rules::character::Sustained;
use crate::marvel::rules::faserip::Rating;
use crate::marvel::rules::fight::{Delay, Move, PreparedSpell, Step};
use crate::marvel::rules::magic::{
    Attempt, Boost, Cast, Conditions, Consent, Defence, Energy, Odds, PleaKind, Spell, Target,
    Verdict,
};
use crate::marvel::uses::{Aftereffects, choice};
use crate::play::targets;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CastSpell {
    pub by: CharacterId,
    /// The whole name of a spell on the sheet, or of one that is improvised.
    pub spell: Name,
    /// For a group, the sub-spell that is wanted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sub_spell: Option<Name>,
    /// The sub-spell becomes today's pick, if there is none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picks: bool,
    /// These three improvise a spell, or overrule the sheet for one cast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<Rating>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub energy: Option<Energy>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub being: Option<Name>,
    /// What is asked of `being`, if this is an entreaty for any effect.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wish: Option<Wish>,
    /// The label of the spell's use, if not the first.
    #[serde(rename = "use", default, skip_serializing_if = "is_default")]
    pub label: Option<Name>,
    /// The spell that a dispelling is to end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Vec<Who>,
    /// Those whom it caught in its area, besides its targets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub caught: Vec<CharacterId>,
    /// The Psyche of targets with no sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target_psyche: Option<Rank>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub conditions: Conditions,
    /// The shift of the roll to hit alone, for a Situation such as cover.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aim: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub karma: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sustain: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// A player asked for it while sheets were locked, so it needs approval if it is improvised.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_locked_sheet: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wish {
    pub effect: String,
    /// A GM can rule on these two at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<PleaKind>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub colour: Option<Colour>,
}

pub struct Forecast {
    pub caster: Name,
    pub odds: Odds,
    pub behaviour: Use,
    /// Each single change that would raise the chance, with the chance that it gives.
    pub boosts: Vec<(Boost, u32)>,
    /// Those of the caster's side whom it would catch.
    pub friends: Vec<Name>,
}

impl CastSpell {
    pub fn new(by: CharacterId, spell: Name) -> Self {
        Self {
            by,
            spell,
            sub_spell: None,
            picks: false,
            rank: None,
            energy: None,
            being: None,
            wish: None,
            label: None,
            ends: None,
            at: None,
            targets: Vec::new(),
            caught: Vec::new(),
            target_psyche: None,
            conditions: Conditions::default(),
            aim: 0,
            karma: None,
            sustain: false,
            secret: false,
            on_locked_sheet: false,
        }
    }

    /// Whether it would hurt or hamper its targets.
    pub fn is_harmful(&self, game: &mut Game<'_>) -> Result<bool> {
        let mut caster = game.directing(self.by)?;
        let spell = match self.foresee(game, &mut caster) {
            Err(Stop::Refused(_)) => return Ok(false),
            chosen => chosen?.spell,
        };
        let is_resisted = spell.resist && self.conditions.consent != Some(Consent::Willing);
        Ok(self.behaviour(&spell).is_ok_and(|it| it.harms())
            || (is_resisted && spell.energy != Energy::Personal))
    }

    fn behaviour(&self, spell: &Spell) -> Result<Use> {
        let behaviour = choice::chosen_use(&spell.name, spell.uses(), self.label.as_ref())?;
        choice::check_dispels(&spell.name, &behaviour, self.ends.as_ref())?;
        Ok(behaviour)
    }

    pub fn cast(&mut self, game: &mut Game<'_>, may_improvise: bool) -> Result<MarvelCast> {
        let (mut record, spell, scene) = self.declare(game)?;
        if record.improvised && !may_improvise {
            record.cast.check_karma(&scene.fight[self.by].sheet)?;
            record.cast.verdict = Verdict::AwaitsApproval;
            return Ok(record);
        }
        let ids: Vec<_> = scene.characters.iter().map(|character| character.id).collect();
        let mut scene = scene.with_turn_order(game, &ids)?;
        record.play(game, &mut scene, Move::Cast(spell))?;
        scene.record_turn(game, self.by, Some(Box::new(self.clone())))?;
        Ok(record)
    }

    /// Makes a spell that has fallen due, with things as they now stand.
    pub fn make_when_due(&mut self, game: &mut Game<'_>) -> Result<MarvelCast> {
        let (mut record, spell, scene) = self.declare(game)?;
        let mut scene = scene.with_round(game, &[])?;
        scene.fight.check_use(&spell.activation(&scene.fight, false))?;
        record.play(game, &mut scene, Move::CastDue(spell))?;
        Ok(record)
    }

    /// The record with nothing rolled yet, the spell for the rules, and the caster and targets.
    fn declare(&mut self, game: &mut Game<'_>) -> Result<(MarvelCast, PreparedSpell, Scene)> {
        let mut caster = game.acting_as(self.by)?;
        let chosen = self.choose(game, &mut caster)?;
        let behaviour = self.behaviour(&chosen.spell)?;
        let spreading = ground::spread(
            game,
            self.by,
            &behaviour,
            (&self.targets, self.at.as_ref()),
            !self.secret,
        )?;
        let (rules, targets) = (game.rules()?, targets::load(game, &spreading.targets)?);
        self.caught = spreading.bystanders(&self.targets);
        let area = spreading
            .at
            .zip(game.ground()?)
            .map(|(spot, ground)| ground.area(spot.at).name.clone());
        let attempt =
            self.attempt(&caster, (&chosen, &behaviour), &targets, rules.roll_for_players, false);
        let (party, sustain) = (caster.party(), attempt.sustain.clone());
        let sheet = caster.marvel()?;
        let cast =
            Cast::declare(attempt, rules, sheet).map_err(|why| cannot_cast(&party.name, why))?;
        let sheets = targets.into_iter().map(|(_, it)| it.filter(|it| it.sheet.marvel().is_some()));
        let sheets: Vec<_> = sheets.collect();
        let wish = self.wish.as_ref().map(|wish| wish.effect.clone());
        let record = MarvelCast {
            history: None,
            wish: wish.filter(|wish| wish.chars().count() > limits::NAME_CHARS),
            caster: party,
            cast,
            sheets: sheets.iter().map(|it| it.as_ref().map(Character::party)).collect(),
            group: chosen.group,
            to_hit: chosen.spell.to_hit,
            ends: self.ends.clone(),
            at: area.or_else(|| self.at.clone()),
            spot: spreading.at,
            aim: self.aim,
            damage: false,
            turn: sheet.effects.now.turn,
            costs: Vec::new(),
            hit: None,
            damaged: Vec::new(),
            behaviour,
            effects: Aftereffects::default(),
            out_of_turn: None,
            delay: Delay::default(),
            retribution: None,
            noticed_by: Vec::new(),
            improvised: chosen.improvised,
        };

        let spell = PreparedSpell { sustain, ..record.prepared() };
        let characters = [caster].into_iter().chain(sheets.into_iter().flatten());
        let scene = Scene::new(game, rules, characters)?.for_use(game, &record.behaviour)?;
        choice::check_room(game, &scene.fight, &spell.activation(&scene.fight, false))?;
        Ok((record, spell, scene))
    }

    /// Writes nothing, and needs neither a pick nor a being.
    pub fn forecast(&self, game: &mut Game<'_>) -> Result<Forecast> {
        let mut caster = game.directing(self.by)?;
        let chosen = self.foresee(game, &mut caster)?;
        let behaviour = self.behaviour(&chosen.spell)?;
        let Spreading { at, targets } =
            ground::spread(game, self.by, &behaviour, (&self.targets, self.at.as_ref()), false)?;
        let mut targets = targets::load(game, &targets)?;
        targets
            .iter_mut()
            .flat_map(|(_, it)| it)
            .for_each(|it| game.audience().hide_effects_of(it));
        let attempt = self.attempt(&caster, (&chosen, &behaviour), &targets, true, !game.is_gm());
        let (name, rules, is_own) =
            (caster.name.clone(), game.rules()?, game.audience().plays(&caster));
        if self.karma.is_some() {
            game.check_may_spend_karma_of(self.by)?;
        }
        let sheet = caster.marvel()?;
        let mut odds = Odds::of(&attempt, rules, sheet).map_err(|why| cannot_cast(&name, why))?;
        let mut boosts = odds.boosts(&attempt, rules, sheet);
        boosts.retain(|(boost, _)| is_own || !matches!(boost, Boost::Karma(_)));
        let characters = [caster].into_iter().chain(targets.into_iter().flat_map(|(_, it)| it));
        let scene = Scene::new(game, rules, characters)?.for_use(game, &behaviour)?;
        let fight = scene.without_secrets(game, self.by)?.with_round(game, &[])?.fight;
        let cast = Cast { targets: attempt.targets, ..odds.best.clone() };
        let spell = PreparedSpell {
            cast,
            by: self.by,
            behaviour,
            to_hit: chosen.spell.to_hit,
            ends: self.ends.clone(),
            at,
            aim: self.aim,
            sustain: None,
        };
        let activation = spell.activation(&fight, false);
        fight.check_use(&activation)?;
        odds.to_hit = fight
            .chances_to_hit(&activation)
            .map(|(ability, chances)| (ability, hit_chance(&chances)));
        Ok(Forecast {
            caster: name,
            boosts,
            odds,
            friends: fight.friends_caught(&activation),
            behaviour: spell.behaviour,
        })
    }

    /// With `hides_npcs`, an NPC's Psyche is taken to be unknown, so that odds do not reveal it.
    fn attempt(
        &self,
        caster: &Character,
        (chosen, behaviour): (&Chosen, &Use),
        targets: &[(Name, Option<Character>)],
        rolls_for_players: bool,
        hides_npcs: bool,
    ) -> Attempt {
        let target = |(name, character): &(Name, Option<Character>)| {
            let known = character.as_ref().filter(|it| !(it.npc && hides_npcs));
            let defence = match known.and_then(|it| Some((it.is_attended(), it.sheet.marvel()?))) {
                Some((is_attended, sheet)) => {
                    Defence::of(sheet, behaviour.harm, is_attended && !rolls_for_players)
                }
                None => self.target_psyche.map_or(Defence::Unknown, Defence::Ready),
            };
            Target { name: name.clone(), id: character.as_ref().map(|it| it.id), defence }
        };
        let targets: Vec<_> = targets.iter().map(target).collect();
        let spell = &chosen.spell;
        let names = || targets.iter().map(|target| target.name.clone()).collect();
        Attempt {
            conditions: self.conditions,
            karma: self.karma,
            sustain: self
                .sustain
                .then(|| Sustained::new(spell.name.clone(), names(), &caster.name, self.secret)),
            secret: self.secret,
            ..Attempt::plain(spell, behaviour, chosen.source.clone(), targets)
        }
    }
}

impl MarvelCast {
    /// Plays a move of this cast, and records its steps.
    fn play(&mut self, game: &mut Game<'_>, scene: &mut Scene, chosen: Move<'_>) -> Result<()> {
        let (by, before) = (self.caster.id, Pools::of(&scene.fight[self.caster.id].sheet));
        for step in self.effects.play(game, scene, chosen, false)? {
            match step {
                Step::Declared(delay) => (self.delay, self.out_of_turn) = (delay, Some(false)),
                Step::OutOfTurn => self.out_of_turn = Some(true),
                Step::Cast(cast, caster) => {
                    self.note_cost(before, &caster);
                    let call = cast.source.being().map(|being| game.call(by, being, cast.secret));
                    self.history = call.transpose()?;
                    game.end_call(by, &cast)?;
                    self.cast = *cast;
                }

                _ => {}
            }
        }

        Ok(())
    }
}
