//! The card of a try at a stunt.

use serde_json::Value;

use super::feat::coloured;
use crate::base::text::words::change;
use crate::base::text::words::few;
use crate::game::{Audience, Game};
use crate::marvel::feats::stunt::StuntRecord;
use crate::marvel::fight::view::attack::out_of_turn;
use crate::marvel::uses::PowerRecord;
use crate::play::view::buttons;
use crate::play::{Episode, View};
use crate::ui::{Card, Control};

impl StuntRecord {
    fn drawn(&self, audience: &Audience, in_full: bool) -> Card {
        let Self { by, stunt, feat, price, karma: (before, after), .. } = self;
        let (is_open, report) =
            (audience.sees_figures_of(by), self.effect.as_ref().map(PowerRecord::report));
        let (deed, end) =
            if feat.succeeded() { ("pulls off", "") } else { ("tries", ", but it fails") };
        let story = report
            .as_ref()
            .map(|it| if it.missed_all() { " It misses.".to_owned() } else { it.story() })
            .unwrap_or_default();
        let aim = if self.targets.is_empty() {
            String::new()
        } else {
            format!(" on {}", few(&self.targets))
        };
        let line = format!(
            "{} {deed} {}{aim}, a stunt with {}{}{end}.{story}",
            by.name,
            stunt.name,
            stunt.power,
            out_of_turn(self.out_of_turn)
        );
        let roll = feat.roll.map(|_| coloured(*feat, is_open));
        let progress = match stunt.tries_to_learn() {
            _ if *price == 0 => "The stunt is learnt, so it needs no roll and no Karma.".to_owned(),
            0 => format!("Try {} costs {price} Karma, and the stunt is now learnt.", stunt.tries),
            left => {
                format!("Try {} costs {price} Karma. It is learnt after {left} more.", stunt.tries)
            }
        };
        let lines = roll
            .into_iter()
            .chain([progress])
            .chain(change("Karma", before, after).filter(|_| is_open));
        Card::public(line)
            .colour(feat.result())
            .lines(lines.chain(report.iter().flat_map(|it| it.lines(audience, in_full, true))))
    }
}

impl View for StuntRecord {
    fn card(&self, _: &Episode, audience: &Audience) -> Card {
        self.drawn(audience, false)
    }

    fn details(&self, _: &Episode, audience: &Audience) -> Card {
        self.drawn(audience, true)
    }

    fn facts(&self, audience: &Audience) -> Value {
        let mut facts = crate::marvel::magic::view::facts::feat(self.feat);
        (facts["tries"], facts["price"]) = (self.stunt.tries.into(), self.price.into());
        self.effect.iter().for_each(|effect| effect.report().add_facts(&mut facts, audience));
        facts
    }

    fn controls(&self, game: &Game<'_>, episode: &Episode) -> Vec<Control> {
        self.effect
            .as_ref()
            .map_or_else(|| buttons::usual(episode, []), |effect| effect.controls(game, episode))
    }
}
