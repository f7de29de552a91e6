//! Setting up a forecast from the game, and running it away from the game.

use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::auto::known_spells;
use super::{Reinforcement, Staging};
use crate::base::Keyword;
use crate::game::rules::effect::Effect;
use crate::game::rules::{CharacterId, Dice, Die};
use crate::game::{Game, Result, refuse};
use crate::marvel::fight::view::FightRefusal;
use crate::marvel::fight::{Scene, muster};
use crate::marvel::foes::view::FoeRefusal;
use crate::marvel::rules::fight::{Arsenal, Arsenals, Combatant, Fight, Ground, Part, Side, Tally};

pub const FIGHTS: u32 = 2_000;
const LONGEST_WORK: Duration = Duration::from_secs(2);

/// A fight with all that playing it needs, and nothing of the database.
pub struct Trial {
    pub fight: Fight,
    pub arsenals: Arsenals,
}

/// Dice of the forecast's own, which record nothing. A fixed seed keeps a forecast the same until a
/// sheet changes.
struct QuietDice(StdRng);

impl Dice for QuietDice {
    fn roll(&mut self, Die(_, purpose): Die) -> u32 {
        self.0.random_range(1..=purpose.sides())
    }
}

impl Trial {
    /// The fight that is running, from where it stands.
    pub fn of_the_fight(game: &mut Game<'_>) -> Result<Self> {
        let mut trial = Self { fight: Scene::of_everyone(game)?.fight, arsenals: Arsenals::new() };
        for id in Vec::from_iter(trial.fight.combatants.keys().copied()) {
            trial.arm(game, id, Some(id))?;
        }
        trial.check_sides()
    }

    pub fn of(game: &mut Game<'_>, Staging { heroes, foes, areas }: Staging) -> Result<Self> {
        let ground = (!areas.is_empty()).then(|| Ground::new(areas));
        let mut trial = Self {
            fight: Fight {
                rules: game.rules()?,
                clock: game.peek_clock()?,
                ground,
                ..Fight::default()
            },
            arsenals: Arsenals::new(),
        };
        let existing = foes.iter().flat_map(|it| {
            if let Reinforcement::Existing(ids) = it { ids.clone() } else { Vec::new() }
        });
        let heroes =
            heroes.map_or_else(|| muster::usual_heroes(game, &Vec::from_iter(existing)), Ok)?;
        heroes.into_iter().try_for_each(|id| trial.add_character(game, id, Side::Heroes))?;
        // Extras are never made, so they take ids that no character has.
        let mut spare_ids = (1..=CharacterId::MAX).rev();
        for foe in foes {
            match foe {
                Reinforcement::Existing(ids) => {
                    ids.into_iter().try_for_each(|id| trial.add_character(game, id, Side::Foes))?
                }
                Reinforcement::Extras { template, count, original } => {
                    for id in spare_ids.by_ref().take(count.unwrap_or(1)) {
                        let sheet = template.sheet(id, game.moment()?);
                        trial.add(
                            Combatant {
                                away: false,
                                name: template.name.clone(),
                                npc: true,
                                is_met: true,
                                sheet,
                                part: None,
                            },
                            Side::Foes,
                        )?;
                        trial.arm(game, id, original)?;
                    }
                }
            }
        }
        trial.check_sides()
    }

    fn add_character(&mut self, game: &mut Game<'_>, id: CharacterId, side: Side) -> Result<()> {
        let mut character = game.character(id)?;
        character.marvel()?.effects.end(Effect::needs_ground);
        character.combatant().map_or(Ok(()), |own| self.add(own, side))?;
        self.arm(game, id, Some(id))
    }

    fn add(&mut self, own: Combatant, side: Side) -> Result<()> {
        let part = Part::new(side, self.fight.combatants.len(), &own.sheet)
            .ok_or(FightRefusal::FightIsFull)?;
        self.fight
            .add(Combatant { part: Some(part.at_the_start(self.fight.ground.as_ref())), ..own });
        Ok(())
    }

    /// `caster` is the character whose spells the fighter has.
    fn arm(
        &mut self,
        game: &mut Game<'_>,
        id: CharacterId,
        caster: Option<CharacterId>,
    ) -> Result<()> {
        let spells =
            caster.map(|caster| known_spells(game, caster)).transpose()?.unwrap_or_default();
        self.arsenals.insert(id, Arsenal::new(&self.fight[id].sheet, spells, self.fight.rules));
        // A lurker would come out in the end.
        self.fight[id].is_met = true;
        Ok(())
    }

    fn check_sides(self) -> Result<Self> {
        let is_empty = |side: &Side| {
            self.fight.combatants.values().all(|own| own.part.is_none_or(|it| it.side != *side))
        };
        match Side::ALL.iter().copied().find(is_empty) {
            Some(side) => refuse(FoeRefusal::EmptySide { side }),
            None => Ok(self),
        }
    }

    /// Plays the fight [`FIGHTS`] times, or as often as two seconds allow.
    pub fn run(&self) -> Tally {
        let (began, mut dice, mut tally) =
            (Instant::now(), QuietDice(StdRng::seed_from_u64(0)), Tally::new(&self.fight));
        while tally.fights < FIGHTS && (tally.fights == 0 || began.elapsed() < LONGEST_WORK) {
            tally.play(&self.fight, &self.arsenals, &mut dice);
        }
        tally
    }
}
