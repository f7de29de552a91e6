//! The documents of a fight: its round, and one part for each fighter.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::{Name, limits};
use crate::game::rules::effect::{Condition, Effect};
use crate::game::rules::{CharacterId, System, Who};
use crate::game::{Audience, Character, Document, DocumentKind, GAME, Game, Member, Result};
use crate::marvel::fight::view::FightRefusal;
use crate::marvel::rules::character::{MarvelSheet, Power};
use crate::marvel::rules::fight::{Combatant, Fight, FightRecord, Ground, Part, Round, Side};
use crate::marvel::rules::magic::Spell;
use crate::play::suggestions;

impl Document for Round {
    const KIND: DocumentKind = DocumentKind::Fight;
}

impl Document for Part {
    const KIND: DocumentKind = DocumentKind::Part;
}

/// What the table has been shown of the fight, and who has been called to it. An undo cannot take
/// a message or a mention back, so this is kept outside the journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Announced {
    pub began: u32,
    pub round: u32,
    /// The sides that were called in that round. None stands for its end.
    pub called: Vec<Option<Side>>,
    /// When the latest of them was called, in Unix seconds.
    #[serde(default)]
    pub since: Option<u64>,
}

impl Document for Announced {
    const KIND: DocumentKind = DocumentKind::Announced;
}

/// Stored for a fighter who leaves before the end. The game owns it, so that it outlasts a
/// deleted NPC.
impl Document for FightRecord {
    const KIND: DocumentKind = DocumentKind::Departed;

    fn key(&self) -> String {
        self.id.to_string()
    }
}

pub struct Fighter {
    pub character: Character,
    /// Its side is the one that the character fights on, which may be a master's.
    pub part: Part,
    /// The side that the character belongs to when free.
    pub own_side: Side,
    /// The player who chooses its moves. None for the GM.
    pub commander: Option<Member>,
    /// The same as far as the table knows, which a secret control does not change.
    pub known_commander: Option<Member>,
    /// False for an NPC that has only ever acted in secret.
    pub is_met: bool,
}

/// The fight with all its members, in the order of joining.
pub struct Lineup {
    pub round: Round,
    pub ground: Option<Ground>,
    pub fighters: Vec<Fighter>,
}

impl Fighter {
    /// A character whom another commands still has a move while its own player is away.
    pub fn is_away(&self) -> bool {
        self.character.away && self.known_commander.as_ref() == Some(&self.character.player)
    }

    pub fn is_summoned(&self) -> bool {
        self.marvel().effects.summoner().is_some()
    }

    pub fn is_commanded_by(&self, audience: &Audience) -> bool {
        *audience == Audience::Gm
            || self.commander.as_ref().is_some_and(|player| audience.is(player))
    }

    /// A summoned creature's Health is known to its summoner's player, but a controlled NPC's is not.
    pub fn shows_health_to(&self, audience: &Audience) -> bool {
        !self.character.npc
            || *audience == Audience::Gm
            || (self.is_commanded_by(audience)
                && self.is_summoned()
                && !self.marvel().is(Condition::Controlled))
    }

    pub fn marvel(&self) -> &MarvelSheet {
        self.character.sheet.marvel().expect("a lineup holds only Marvel characters")
    }
}

impl Character {
    /// The character as a fight holds it, with no part. None for an Amber one.
    pub fn combatant(&self) -> Option<Combatant> {
        let (sheet, name) = (self.sheet.marvel()?.clone(), self.name.clone());
        Some(Combatant { name, npc: self.npc, away: self.away, is_met: true, sheet, part: None })
    }

    /// The character as moves in a fight have left it. None if they did not change it.
    pub fn after(&self, fight: &Fight) -> Option<Self> {
        let sheet = &fight.combatants.get(&self.id)?.sheet;
        (self.sheet.marvel() != Some(sheet)).then(|| self.with(sheet.clone()))
    }

    pub fn with(&self, sheet: MarvelSheet) -> Self {
        let (name, player) = (self.name.clone(), self.player.clone());
        Self { name, player, portrait: self.portrait.clone(), sheet: Box::new(sheet), ..*self }
    }
}

impl Lineup {
    /// The side that is up. Nobody waits for a character who is away, or an NPC that the audience has not met.
    pub fn up(&self, audience: &Audience) -> Option<Side> {
        let known: Vec<_> = self
            .known_to(audience)
            .filter(|it| !it.is_away())
            .map(|it| (it.part, it.marvel()))
            .collect();
        self.round.up(&known)
    }

    pub fn awaits(&self, fighter: &Fighter) -> bool {
        self.round.awaits(&fighter.part, fighter.marvel())
    }

    /// The fighters of the side that is up who have yet to act.
    pub fn awaited(&self, audience: &Audience) -> impl Iterator<Item = &Fighter> {
        let up = self.up(audience);
        self.known_to(audience)
            .filter(move |it| Some(it.part.side) == up && self.awaits(it) && !it.is_away())
    }

    pub fn area_of(&self, fighter: &Fighter) -> Option<&Name> {
        Some(&self.ground.as_ref()?.area(fighter.part.position.at).name)
    }

    pub fn distance(&self, one: &Fighter, other: &Fighter) -> Option<u32> {
        self.ground.as_ref().map(|_| one.part.position.distance_to(other.part.position))
    }

    pub fn fighter(&self, id: CharacterId) -> Option<&Fighter> {
        self.fighters.iter().find(|it| it.character.id == id)
    }

    pub fn is_empty_for(&self, audience: &Audience) -> bool {
        self.known_to(audience).next().is_none()
    }

    pub fn known_to(&self, audience: &Audience) -> impl Iterator<Item = &Fighter> {
        let sees_all = *audience == Audience::Gm;
        self.fighters.iter().filter(move |it| it.is_met || sees_all)
    }
}

impl Game<'_> {
    /// The fight's round, for an action that depends on whether there is a fight.
    pub fn fight(&mut self) -> Result<Option<Round>> {
        self.get(GAME, "")
    }

    pub fn peek_fight(&self) -> Result<Option<Round>> {
        self.peek(GAME, "")
    }

    pub fn need_fight(&mut self) -> Result<Round> {
        Ok(self.fight()?.ok_or(FightRefusal::NoFight)?)
    }

    pub fn lineup(&self, round: Round) -> Result<Lineup> {
        Ok(Lineup { round, ground: self.ground().ok().flatten(), fighters: self.fighters()? })
    }

    pub fn fighters(&self) -> Result<Vec<Fighter>> {
        let parts: BTreeMap<_, Part> = self.peek_everyones()?.into_iter().collect();
        let characters = self.with_effects(self.peek_each(parts.keys().copied())?)?;
        let mut fighters = Vec::new();
        for character in characters.into_iter().filter(|it| it.sheet.system() == System::Marvel) {
            let part = parts[&character.id];
            fighters.push(self.fighter(character, part)?);
        }
        fighters.sort_by_key(|fighter| fighter.part.joined);
        Ok(fighters)
    }

    fn fighter(&self, character: Character, part: Part) -> Result<Fighter> {
        let is_met = self.table_has_met(character.id, character.npc)?;
        let player_of = |counts| -> Result<_> {
            Ok(self.master_of(&character, counts)?.as_ref().unwrap_or(&character).party().player)
        };
        let (commander, known_commander) = (player_of(|_| true)?, player_of(|it| !it.secret)?);
        let side = self.side_of(&character, part)?;
        Ok(Fighter {
            character,
            part: Part { side, ..part },
            own_side: part.side,
            commander,
            known_commander,
            is_met,
        })
    }

    /// The lineup for a character who is in no fight, as if they had joined. With no fight at all, the
    /// others are the likeliest targets.
    pub fn lineup_around(&self, id: CharacterId) -> Result<Lineup> {
        let round = self.peek_fight()?;
        let mut lineup = self.lineup(round.unwrap_or(Round::NONE))?;
        let others = if round.is_some() { Vec::new() } else { suggestions::target_choices(self)? };
        for id in [id]
            .into_iter()
            .chain(others.iter().filter_map(|(who, _)| who.id()).take(limits::FIGHTERS))
        {
            if lineup.fighter(id).is_none()
                && let Some(character) = self.peek_character(id)?
                && let Some(part) = character
                    .sheet
                    .marvel()
                    .and_then(|it| Part::new(Side::usual(character.npc), 0, it))
            {
                lineup
                    .fighters
                    .push(self.fighter(character, part.at_the_start(lineup.ground.as_ref()))?);
            }
        }
        Ok(lineup)
    }

    /// The side that a member fights on, as [`Fight::side_of`] has it.
    fn side_of(&self, character: &Character, part: Part) -> Result<Side> {
        let Some(master) = self.master_of(character, |effect| !effect.secret)? else {
            return Ok(part.side);
        };
        Ok(self.peek::<Part>(master.id, "")?.map_or(Side::usual(master.npc), |it| it.side))
    }

    /// Tells a fight about the members that it does not hold. This reads as few sheets as it can,
    /// and skips any that is damaged.
    pub fn note_absent_members(&self, fight: &mut Fight) -> Result<()> {
        let Some(round) = fight.round else { return Ok(()) };
        fight.absent = self.count_members()? - fight.members().count();
        for (id, part) in self.peek_everyones::<Part>()? {
            if !fight.first_side_awaits_absent
                && !fight.has(id)
                && !round.has_acted(&part)
                && (part.side == round.first() || self.count::<Effect>(id)? > 0)
                && let Ok(Some(character)) = self.peek_character(id)
                && self.side_of(&character, part)? == round.first()
                && let Some(own) = character.combatant()
            {
                let own =
                    Combatant { is_met: self.table_has_met(id, own.npc)?, part: Some(part), ..own };
                fight.first_side_awaits_absent = own.is_awaited(round);
            }
        }
        Ok(())
    }

    pub fn count_members(&self) -> Result<usize> {
        self.count_everyones(DocumentKind::Part)
    }

    /// Notes each fall and recovery that this request has brought about.
    pub fn note_falls(&mut self) -> Result<()> {
        let changed = self.written_owners(&[DocumentKind::Character, DocumentKind::Effect]);
        for (id, before) in self.peek_each::<Part>(changed)? {
            let (mut part, character) = (before, self.peek_character(id).ok().flatten());
            character
                .iter()
                .filter_map(|it| it.sheet.marvel())
                .for_each(|sheet| part.note_state(sheet));
            if part != before {
                self.put(id, &part)?;
            }
        }
        Ok(())
    }

    /// A fighter's line in the account of the fight, as things now stand.
    pub fn fight_record(&self, fighter: &Fighter) -> Result<FightRecord> {
        let Fighter { character: Character { id, name, npc, .. }, is_met, .. } = fighter;
        let mut part = Part { side: fighter.own_side, ..fighter.part };
        part.note_state(fighter.marvel());
        let (overcome, mut bounty) = (part.is_overcome(fighter.marvel()), 0);
        let defeats = part.falls.saturating_add(overcome.into());
        if defeats > 0 && part.side == Side::Foes {
            let powers = self.peek_all::<Power>(*id)?.into_iter().filter_map(|power| power.rank);
            let spells = self.peek_all::<Spell>(*id)?.into_iter().map(|spell| spell.rank);
            bounty = fighter.marvel().bounty(powers.chain(spells)).saturating_mul(defeats);
        }
        Ok(FightRecord {
            id: *id,
            name: name.clone(),
            npc: *npc,
            is_met: *is_met,
            side: part.side,
            fell: part.falls > 0,
            overcome,
            died: fighter.marvel().is_dead() && part.falls > 0,
            bounty,
            hardest: part.hardest,
        })
    }

    pub fn announced(&self) -> Option<Announced> {
        self.peek(GAME, "").ok().flatten()
    }
}

/// The targets that are at 0 Health or knocked out.
pub fn fallen(game: &Game<'_>, targets: &[Who]) -> Result<Vec<Character>> {
    let mut fallen = Vec::new();
    for id in targets.iter().filter_map(Who::id) {
        fallen.extend(
            game.peek_character(id)?
                .filter(|it| it.sheet.marvel().is_some_and(MarvelSheet::has_fallen)),
        );
    }
    Ok(fallen)
}
