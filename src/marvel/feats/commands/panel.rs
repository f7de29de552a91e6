//! The panel that `/feat` opens when it is given nothing to roll on.

use crate::base::Keyword;
use crate::game::rules::Rank;
use crate::game::{Game, Result};
use crate::marvel::feats::view::feat::subject;
use crate::marvel::feats::{FeatOn, FeatPress, RollFeat};
use crate::marvel::rules::faserip::{Ability, Attitude};
use crate::play::commands::panel::{CONDITIONS, extras, odds_card};
use crate::play::{PanelMenu, PlayPress, TablePress};
use crate::ui::{Control, Fields, MenuItem, Panel, Press, Reply};

impl Panel for RollFeat {
    type Key = PanelMenu;

    fn press(&self, field: Option<PanelMenu>) -> Press {
        PlayPress::Panel(Box::new(self.clone()), field).into()
    }

    fn fields(&mut self, game: &mut Game<'_>, fields: &mut Fields<'_, PanelMenu>) -> Result<()> {
        self.subject_fields(game, fields, PanelMenu::What)?;
        fields.flags(CONDITIONS, &mut [("secret", "Secret", &mut self.secret)]);
        Ok(())
    }

    fn card(&self, game: &mut Game<'_>) -> Result<Reply> {
        let action = Box::new(self.clone());
        let roll = Control::button("Roll", PlayPress::Do(action.clone())).next_step().submitting();
        let with_karma = self
            .on
            .takes_karma()
            .then(|| Control::button("Roll with Karma", PlayPress::WithKarma(action)).submitting());
        let card =
            odds_card(game, self)?.controls([roll]).controls(with_karma).controls(extras(self));
        Ok(card.controls(self.other_rolls(game)?).into())
    }
}

impl RollFeat {
    /// The menus of what to roll on, under the key `subject_key`, and of how hard the roll is.
    pub fn subject_fields(
        &mut self,
        game: &mut Game<'_>,
        fields: &mut Fields<'_, PanelMenu>,
        subject_key: PanelMenu,
    ) -> Result<()> {
        let mut character = game.directing(self.by.unwrap_or_default())?;
        let (is_own, sheet) = (game.audience().plays(&character), character.marvel()?);
        let abilities =
            Ability::ALL.iter().map(|&it| (FeatOn::Ability(it), sheet.current(it).to_string()));
        let standing = [
            (
                FeatOn::Resources { price: None },
                format!("{}, to buy something", sheet.resources().rank()),
            ),
            (
                FeatOn::Popularity(Attitude::Neutral),
                format!("{}, to ask for help", sheet.popularity()),
            ),
        ];
        let powers = sheet
            .powers
            .iter()
            .filter_map(|it| Some((FeatOn::Power(it.name.clone()), it.rating()?.to_string())));
        let key = |on: &FeatOn| {
            format!(
                "{}:{}",
                if matches!(on, FeatOn::Power(_)) { "power" } else { "ability" },
                subject(on)
            )
        };
        let subjects = abilities.chain(standing.into_iter().filter(|_| is_own)).chain(powers).map(
            |(on, about)| {
                (
                    MenuItem::new(key(&on), subject(&on))
                        .about(about)
                        .chosen_if(key(&on) == key(&self.on)),
                    on,
                )
            },
        );
        if let Some(on) = fields.one((subject_key, "Roll on", "powers"), subjects) {
            self.intensity = self.intensity.filter(|_| on.takes_karma());
            self.on = on;
        }
        match &mut self.on {
            FeatOn::Resources { price } => {
                rank_field(fields, ("Price", "No price"), price, Some(sheet.resources().rank()))
            }
            FeatOn::Popularity(attitude) => {
                let item = |&it: &Attitude| {
                    (
                        MenuItem::new(it, it.title())
                            .about(format!("needs {}", it.needs()))
                            .chosen_if(it == *attitude),
                        it,
                    )
                };
                *attitude = fields
                    .one(
                        (PanelMenu::Targets, "The listener", "attitudes"),
                        Attitude::ALL.iter().map(item),
                    )
                    .unwrap_or(*attitude);
            }
            FeatOn::Rank(_) | FeatOn::Ability(_) | FeatOn::Power(_) => {
                rank_field(fields, ("Against", "No Intensity"), &mut self.intensity, None)
            }
        }
        Ok(())
    }

    /// **Stunt**, for a character who has a power or a spell to try one with, and **Dice**.
    pub fn other_rolls(&self, game: &Game<'_>) -> Result<Vec<Control>> {
        let by = self.by.unwrap_or_default();
        let chosen = if let FeatOn::Power(name) = &self.on { Some(name.clone()) } else { None };
        let power = chosen.or(game.stunt_sources(by)?.into_iter().next().map(|it| it.name));
        let stunt =
            power.map(|power| Control::button("Stunt", FeatPress::Stunt(by, power)).in_place());
        Ok(stunt
            .into_iter()
            .chain([Control::button("Dice", TablePress::Dice).in_place()])
            .collect())
    }
}

/// A menu of the ranks up to `highest`, with a first choice for none.
fn rank_field(
    fields: &mut Fields<'_, PanelMenu>,
    (prompt, none): (&str, &str),
    now: &mut Option<Rank>,
    highest: Option<Rank>,
) {
    let ranks = Rank::all().filter(|&rank| highest.is_none_or(|highest| rank <= highest));
    let ranks = [None].into_iter().chain(ranks.map(Some)).map(|rank| {
        (
            rank.map_or(MenuItem::new("no-intensity", none), MenuItem::from)
                .chosen_if(rank == *now),
            rank,
        )
    });
    *now = fields.one((PanelMenu::Targets, prompt, "ranks"), ranks).unwrap_or(*now);
}
