//! The card of a Marvel cast: the verdict, and a few lines of what matters now.

use serde_json::Value;

use super::buttons::after_a_spell;
use crate::base::{Keyword, change, commas, count, on_targets, signed, times};
use crate::game::rules::Colour;
use crate::game::{Audience, Game, Party};
use crate::marvel::feats::view::feat::{coloured, rolled};
use crate::marvel::fight::view::attack;
use crate::marvel::magic::{MarvelCast, Pools, view};
use crate::marvel::rules::faserip::Feat;
use crate::marvel::rules::magic::{
    Cast, Defence, Disposition, Plea, Reason, Status, Target, Verdict,
};
use crate::marvel::uses::view::power::with_use;
use crate::marvel::uses::view::result::Report;
use crate::play::view::buttons::usual;
use crate::play::view::pending;
use crate::play::{Episode, Outcome, View};
use crate::ui::{Card, Control};

pub fn card(record: &MarvelCast, audience: &Audience) -> Card {
    let (cast, show_figures) = (&record.cast, audience.sees_figures_of(&record.caster));
    let wish = record.wish.as_ref().map(|wish| format!("“{wish}”"));
    let hit =
        record.hit.as_ref().map(|roll| format!("To hit: {}", rolled(roll.feat, show_figures)));
    let lines = [wish, distraction(record), own_roll(cast, show_figures), shifts(cast)]
        .into_iter()
        .flatten();
    let lines = lines
        .chain(targets(cast))
        .chain(hit)
        .chain(cost(record, show_figures))
        .chain(record.report(&record.parties()).lines(audience, false, cast.reaches_anyone()))
        .chain(aftermath(record, show_figures));
    Card::public(line(record)).colour(colour(cast)).lines(lines)
}

/// The colour of the caster's FEAT or, if there was none, of the first target's.
pub fn colour(cast: &Cast) -> Option<Colour> {
    let first_targets = || cast.targets.iter().find_map(|target| target.feat()?.result());
    cast.feat.and_then(Feat::result).or_else(first_targets)
}

pub fn line(record: &MarvelCast) -> String {
    let MarvelCast { caster, cast, .. } = record;
    let (spell, rank, parties) =
        (with_use(&cast.spell, &record.behaviour), cast.rank(), record.parties());
    let report = record.report(&parties);
    let act = match cast.plea() {
        Some(plea) => format!("entreats {} for “{spell}”", plea.being),
        None if cast.status() == Status::Gathering => format!("begins {spell}"),
        None => format!("casts {spell}"),
    };
    let targets = on_targets(cast.targets.iter().map(|target| &target.name));
    let timing = attack::out_of_turn(record.out_of_turn == Some(true));
    let story = report.story();
    let end = match cast.status() {
        _ if record.missed() || report.missed_all() => ", but misses.".to_owned(),
        Status::Cast if story.is_empty() => ", and the spell works.".to_owned(),
        Status::Cast => ".".to_owned(),
        Status::Weakened => format!(", but the spell comes out weak, at {}.", rank.rank()),
        Status::Failed if cast.verdict == Verdict::TurnedDown => {
            ", but the GM turns it down.".to_owned()
        }
        Status::Failed => ", but the spell fails.".to_owned(),
        Status::Resisted => format!(
            ", but {} it off.",
            if cast.targets.len() > 1 { "they shrug" } else { "the target shrugs" }
        ),
        Status::Retribution => match record.retribution.zip(cast.source.being()) {
            Some((kind, being)) => {
                format!(", but {being} {} in retribution.", kind.title().to_lowercase())
            }
            None => ", but brings down retribution.".to_owned(),
        },
        Status::Gathering => format!(
            ". The spell will be ready when round {} ends.",
            record.delay.due.unwrap_or_default()
        ),
        Status::Pending => format!(". {}", pending::next_step(&record.questions())),
    };
    format!("{} {act}{targets}{timing}{end}{story}", caster.name)
}

pub fn distraction(record: &MarvelCast) -> Option<String> {
    let feat = record.delay.distraction?;
    let end = if feat.succeeded() { "does not delay it" } else { "puts it off" };
    Some(format!("A fresh wound {end}. {}", rolled(feat, true)))
}

/// The caster's roll, after the being's disposition where that changed what was needed.
fn own_roll(cast: &Cast, show_figures: bool) -> Option<String> {
    let mattered = |it: &Disposition| {
        show_figures && (*it != Disposition::Friendly || cast.weakening().is_some())
    };
    let by = if cast.plea().is_some_and(|plea| plea.by_alignment) { " by alignment" } else { "" };
    let stance = cast.source.being().zip(cast.disposition().filter(mattered));
    let stance =
        stance.map(|(being, disposition)| format!("{being} is {}{by}.", disposition.title()));
    // The kind of effect is shown only if the GM ruled on it, or if it made the roll harder.
    let ruled =
        |plea: &&Plea| show_figures && plea.colour.is_none() && (plea.by_ruling || plea.picked);
    let kind = cast
        .plea()
        .filter(ruled)
        .and_then(|plea| plea.kind)
        .map(|kind| format!("{} effect.", kind.title()));
    let parts: Vec<_> = kind
        .into_iter()
        .chain(stance)
        .chain(cast.feat.map(|feat| coloured(feat, show_figures)))
        .collect();
    (!parts.is_empty()).then(|| parts.join(" "))
}

/// "The spell's rank is Remarkable (30), from Amazing (47): +1 home turf, −3 failed call."
fn shifts(cast: &Cast) -> Option<String> {
    let step = |&(reason, columns): &(Reason, i32)| match cast
        .rounds()
        .filter(|_| reason == Reason::Ceremony)
    {
        Some(rounds) => format!("{} ceremony of {}", signed(columns), count(rounds, "round")),
        None => format!("{} {}", signed(columns), reason.word().replace('-', " ")),
    };
    let weakening = cast.weakening().map(|columns| format!("{} failed call", signed(columns)));
    let steps: Vec<_> = cast.shifts.iter().map(step).chain(weakening).collect();
    let goes_off = matches!(cast.status(), Status::Cast | Status::Weakened);
    match steps.is_empty() {
        true => goes_off.then(|| format!("The spell's rank is {}.", cast.rank())),
        false => Some(format!(
            "The spell's rank is {}, from {}: {}.",
            cast.rank(),
            cast.listed,
            commas(steps)
        )),
    }
}

fn targets(cast: &Cast) -> Vec<String> {
    let line = |Target { name, defence, .. }: &Target| match defence {
        Defence::Rolled(feat) => {
            let end = if feat.succeeded() { "resists" } else { "fails to resist" };
            Some(format!("{name} {end}. {}", coloured(*feat, true)))
        }
        Defence::Accepted => Some(format!("{name} accepts it.")),
        Defence::Player => None,
        Defence::Unknown | Defence::Ready(_) => {
            Some(format!("{name} has no sheet. GM: pick a Psyche."))
        }
    };
    cast.targets.iter().filter(|_| cast.targets_roll()).filter_map(line).collect()
}

/// Everything that the cast cost the caster, on one line.
pub fn cost(record: &MarvelCast, show_figures: bool) -> Option<String> {
    let cast = &record.cast;
    let mut parts = Vec::from_iter(
        cast.backlash_turns.map(|turns| format!("Backlash for {}", count(turns, "turn"))),
    );
    for (before, after) in record.costs.iter().filter(|_| show_figures) {
        parts.extend(pool_changes(*before, *after));
        parts.extend((after.health == 0 && before.health > 0).then(|| "unconscious".to_owned()));
    }
    let upkeep = if cast.drains() { "Sustained, for 1 Health a turn" } else { "Sustained" };
    parts.extend(cast.sustained.then(|| upkeep.to_owned()));
    (!parts.is_empty()).then(|| parts.join(" · "))
}

/// Notes on the cast, and what the GM must do next.
pub fn aftermath(record: &MarvelCast, show_figures: bool) -> Vec<String> {
    let cast = &record.cast;
    let mood = cast
        .mood_roll
        .map(|roll| format!("The GM's d10 shows {roll}: 1–7 is Neutral, 8–10 Hostile."));
    let improvised = (record.improvised && show_figures).then(|| {
        // A cast awaiting approval shows its rank nowhere else.
        let asked = format!(" It asks for {} energy at {}.", cast.source.energy(), cast.rank());
        let asked = if cast.verdict == Verdict::AwaitsApproval { &asked } else { "" };
        format!("Improvised, and not cast from {}'s sheet.{asked}", record.caster.name)
    });
    let task = match cast.verdict {
        Verdict::AwaitsApproval => Some("GM: sheets are locked, so approve it or decline it."),
        _ if record.waits_to_take_effect() && record.needs_gm_to_take_effect() => {
            Some("It does nothing until the GM presses Take effect.")
        }
        _ if record.waits_to_take_effect() => Some("Press Take effect to apply it."),
        Verdict::AwaitsRuling => {
            Some("GM: say what kind of effect this is, set the final colour, or turn it down.")
        }
        Verdict::AwaitsMood => {
            Some("GM: this once, is it Neutral (no answer) or Hostile (retribution)?")
        }

        _ => None,
    };
    let past = history(record).filter(|_| show_figures && cast.verdict == Verdict::AwaitsMood);
    let recalls = record
        .history
        .as_ref()
        .and_then(|it| it.recalls.as_ref())
        .filter(|_| show_figures)
        .zip(cast.source.being());
    let recalls = recalls.map(|(note, being)| format!("{being} remembers: {note}"));
    improvised
        .into_iter()
        .chain(recalls)
        .chain(mood)
        .chain(past)
        .chain(task.map(String::from))
        .collect()
}

/// How often the mage has called the being, and whether it was once a Contact.
pub fn history(record: &MarvelCast) -> Option<String> {
    let (cast, history) = (&record.cast, record.history.as_ref()?);
    let fallen =
        history.was_contact && cast.disposition().is_some_and(|it| it != Disposition::Friendly);
    let past = match (fallen, cast.verdict) {
        (true, _) => ", and it was once a Contact",
        (false, Verdict::AwaitsMood) => ", and it was never a Contact",
        (false, _) => "",
    };
    Some(format!(
        "{} has called {} {}{past}.",
        record.caster.name,
        cast.source.being()?,
        times(history.calls)
    ))
}

pub fn pool_changes(before: Pools, after: Pools) -> impl Iterator<Item = String> {
    let health = change("Health", before.health, after.health);
    let karma = change("Karma", before.karma, after.karma);
    [health, karma, change("Psyche", before.psyche, after.psyche)].into_iter().flatten()
}

impl MarvelCast {
    pub fn report<'r>(&'r self, parties: &'r [Party]) -> Report<'r> {
        Report {
            name: &self.cast.spell,
            by: self.caster.id,
            behaviour: &self.behaviour,
            effects: &self.effects,
            parties,
            named: self.cast.targets.len(),
            sustained: self.cast.sustained,
            at: self.at.as_ref(),
            is_a_cast: true,
        }
    }
}

impl View for MarvelCast {
    fn card(&self, _: &Episode, audience: &Audience) -> Card {
        card(self, audience)
    }

    fn details(&self, _: &Episode, audience: &Audience) -> Card {
        view::details::card(self, audience)
    }

    fn facts(&self, audience: &Audience) -> Value {
        view::facts::cast(self, audience)
    }

    fn controls(&self, game: &Game<'_>, episode: &Episode) -> Vec<Control> {
        let parties = self.parties();
        let report = self.report(&parties);
        usual(
            episode,
            report
                .controls(game, episode.origin, self.may_ask())
                .chain(after_a_spell(episode.origin, self)),
        )
    }
}
