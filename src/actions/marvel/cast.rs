//! Casting a Marvel spell or making an entreaty, or only working out its odds.

use serde::{Deserialize, Serialize};

use super::spell_choice::Chosen;
use super::take_effect::{Aftereffects, is_automatic};
use super::{MarvelCast, Pools, cannot_cast};
use crate::actions::action::Action;
use crate::actions::scene::bearers_of;
use crate::actions::targets;
use crate::actions::turn::Turn;
use crate::catalogue;
use crate::compact::is_default;
use crate::game::{Character, Game, Member, Party};
use crate::limits;
use crate::name::Name;
use crate::refusal::{Result, Stop};
use crate::rules::faserip::{Colour, Rank, Rating};
use crate::rules::fight::{Delay, Spellcraft, Swing};
use crate::rules::marvel::{
    Attempt, Boost, Cast, Conditions, Consent, Defence, Energy, Odds, PleaKind, Sustained, Target,
    Verdict,
};
use crate::rules::{CharacterId, Who};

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Vec<Who>,
    /// The Psyche of targets with no sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target_psyche: Option<Rank>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub conditions: Conditions,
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
    /// Each single change that would raise the chance, with the chance that it gives.
    pub boosts: Vec<(Boost, u32)>,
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
            targets: Vec::new(),
            target_psyche: None,
            conditions: Conditions::default(),
            karma: None,
            sustain: false,
            secret: false,
            on_locked_sheet: false,
        }
    }

    pub(in crate::actions) fn strip_for_repeat(&mut self, by_a_gm: bool) {
        (self.karma, self.picks) = (None, false);
        if let Some(wish) = self.wish.as_mut().filter(|_| !by_a_gm) {
            (wish.kind, wish.colour) = (None, None);
        }
    }

    pub(in crate::actions) fn perform(&mut self, game: &mut Game<'_>) -> Result<MarvelCast> {
        self.perform_if(game, !self.on_locked_sheet)
    }

    /// Carries out the GM's answer to an improvised cast that `author` asked for.
    pub(in crate::actions) fn settle_approval(
        &mut self,
        game: &mut Game<'_>,
        record: &mut MarvelCast,
        author: &Member,
        approved: bool,
    ) -> Result<()> {
        if approved {
            // A spell that takes time must fall due as its author's, and not as the GM's.
            let answerer = game.note.author.replace(author.clone());
            *record = self.perform_if(game, true)?;
            game.note.author = answerer;
        } else {
            record.cast.verdict = Verdict::TurnedDown;
        }
        Ok(())
    }

    /// Whether it would hurt or hamper its targets.
    pub(in crate::actions) fn is_harmful(&self, game: &mut Game<'_>) -> Result<bool> {
        let mut caster = game.act_for(self.by)?;
        let spell = match self.foresee(game, &mut caster) {
            Err(Stop::Refused(_)) => return Ok(false),
            chosen => chosen?.spell,
        };
        let is_resisted = spell.resist && self.conditions.consent != Some(Consent::Willing);
        Ok(catalogue::work(&spell).does.harms()
            || (is_resisted && spell.energy != Energy::Personal))
    }

    fn perform_if(&mut self, game: &mut Game<'_>, may_improvise: bool) -> Result<MarvelCast> {
        let (mut record, mut caster, sustain) = self.declare(game)?;
        let mage = caster.mage()?;
        record.cast.check_karma(mage)?;
        if record.improvised && !may_improvise {
            record.cast.verdict = Verdict::AwaitsApproval;
            return Ok(record);
        }
        if let Some(mut turn) = Turn::of(game, &record.caster)? {
            record.out_of_turn =
                Some(turn.is_out_of_turn(game, record.cast.initiative().is_some())?);
            record.delay = turn.fight.delay(&turn.part, &record.cast, mage, game.dice);
            turn.part.act(turn.fight.round);
            turn.part.due = record.delay.due;
            turn.end(game, Some(Action::Cast(Box::new(self.clone()))))?;
            Turn::draw_in(game, record.sheets.iter().flatten())?;
        }
        if record.delay.due.is_some() { Ok(record) } else { make(game, record, caster, sustain) }
    }

    /// Makes a spell that was gathered, with things as they now stand. A refusal comes before any
    /// change.
    pub(in crate::actions) fn make_when_due(&mut self, game: &mut Game<'_>) -> Result<MarvelCast> {
        let (record, caster, sustain) = self.declare(game)?;
        make(game, record, caster, sustain)
    }

    /// The cast with nothing rolled yet, its caster, and what to keep up if it works.
    fn declare(
        &mut self,
        game: &mut Game<'_>,
    ) -> Result<(MarvelCast, Character, Option<Sustained>)> {
        let mut caster = game.acting_as(self.by)?;
        let chosen = self.choose(game, &mut caster)?;
        let (attempt, sheets) = self.attempt(game, &caster, &chosen, false)?;
        let (party, sustain) = (caster.party(), attempt.sustain.clone());
        let mage = caster.mage()?;
        let cast = Cast::declare(attempt, game.rules()?, mage)
            .map_err(|why| cannot_cast(&party.name, why))?;
        let wish = self.wish.as_ref().map(|wish| wish.effect.clone());
        let record = MarvelCast {
            history: None,
            wish: wish.filter(|wish| wish.chars().count() > limits::NAME_CHARS),
            caster: party,
            cast,
            sheets,
            group: chosen.group,
            to_hit: chosen.spell.to_hit,
            damage: chosen.spell.damage,
            turn: mage.effects.now.turn,
            costs: Vec::new(),
            hit: None,
            damaged: Vec::new(),
            work: Some(catalogue::work(&chosen.spell)),
            effects: Aftereffects::default(),
            out_of_turn: None,
            delay: Delay::default(),
            retribution: None,
            noticed_by: Vec::new(),
            improvised: chosen.improvised,
        };
        record.check_room_for_effects(game)?;
        Ok((record, caster, sustain))
    }

    /// Writes nothing, and needs neither a pick nor a being.
    pub fn forecast(&self, game: &mut Game<'_>) -> Result<Forecast> {
        let mut caster = game.act_for(self.by)?;
        let chosen = self.foresee(game, &mut caster)?;
        let (attempt, _) = self.attempt(game, &caster, &chosen, true)?;
        let (name, rules) = (caster.name.clone(), game.rules()?);
        let mage = caster.mage()?;
        let mut odds = Odds::of(&attempt, rules, mage).map_err(|why| cannot_cast(&name, why))?;
        let work = catalogue::work(&chosen.spell);
        if is_automatic(game, rules, work)? {
            let craft =
                Spellcraft { cast: &odds.best, by: self.by, work, to_hit: chosen.spell.to_hit };
            let first = attempt
                .targets
                .first()
                .and_then(|it| it.id)
                .map(|id| game.peek_character(id))
                .transpose()?
                .flatten();
            let swing = craft.swing(mage, odds.best.rank(), attempt.targets.len());
            let misses = |swing: &Swing| {
                swing.chances(None, first.as_ref().and_then(|it| it.sheet.mage()))[0].1
            };
            odds.to_hit = swing.map(|swing| (swing.ability, 100 - misses(&swing)));
        }
        Ok(Forecast { caster: name, boosts: odds.boosts(&attempt, rules, mage), odds })
    }

    /// The attempt, and each target's sheet. In a `forecast` a player's character is taken to
    /// resist, and a player is not told what an NPC's sheet says.
    fn attempt(
        &self,
        game: &mut Game<'_>,
        caster: &Character,
        chosen: &Chosen,
        forecast: bool,
    ) -> Result<(Attempt, Vec<Option<Party>>)> {
        let hides_npcs = forecast && !game.is_gm();
        let rolls_for_players = forecast || game.rules()?.roll_for_players;
        let defend = |(name, character): (Name, Option<Character>)| {
            let id = character.as_ref().map(|character| character.id);
            let character = character.filter(|character| !(character.npc && hides_npcs));
            let sheet = character.as_ref().and_then(|it| Some((it.party(), it.sheet.mage()?)));
            let defence = match &sheet {
                Some((party, mage)) if party.is_npc() || rolls_for_players => {
                    Defence::Ready(mage.psyche().rank())
                }
                Some(_) => Defence::Player,
                None => self.target_psyche.map_or(Defence::Unknown, Defence::Ready),
            };
            (Target { name, id, defence }, sheet.map(|(party, _)| party))
        };
        let (targets, sheets): (Vec<_>, _) =
            targets::load(game, &self.targets)?.into_iter().map(defend).unzip();
        let spell = &chosen.spell;
        let names = || targets.iter().map(|target| target.name.clone()).collect();
        let attempt = Attempt {
            spell: spell.name.clone(),
            rank: spell.rank,
            source: chosen.source.clone(),
            resist: spell.resist,
            tome: spell.tome,
            to_hit: spell.to_hit,
            conditions: self.conditions,
            karma: self.karma,
            sustain: self
                .sustain
                .then(|| Sustained::new(spell.name.clone(), names(), &caster.name, self.secret)),
            targets,
            secret: self.secret,
        };
        Ok((attempt, sheets))
    }
}

fn make(
    game: &mut Game<'_>,
    mut record: MarvelCast,
    mut caster: Character,
    sustain: Option<Sustained>,
) -> Result<MarvelCast> {
    let mage = caster.mage()?;
    let before = Pools::of(mage);
    record.cast.make(sustain, mage, game.dice);
    record.note_cost(before, mage);
    let history = record
        .cast
        .source
        .being()
        .map(|being| game.call(record.caster.id, being, record.cast.secret));
    record.history = history.transpose()?;
    game.end_call(record.caster.id, &record.cast)?;
    let lifted = game.save_all([&caster])?;
    record.effects.lifted = bearers_of(game, lifted)?;
    record.take_effect_if_automatic(game)?;
    Ok(record)
}
