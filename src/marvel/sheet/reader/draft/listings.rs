//! Classifies a draft's listings as spells, powers or notes.

use super::{Draft, Magic, Placement};
use crate::base::{Name, clean, clip, commas, limits, name};
use crate::game::rules::effect::Means;
use crate::marvel::catalogue;
use crate::marvel::rules::behaviour::{Catalogued, Operation};
use crate::marvel::rules::character::{Power, PowerKind};
use crate::marvel::rules::faserip::Rating;
use crate::marvel::rules::magic::{Energy, Spell};
use crate::marvel::sheet::reader::found_rank::{FoundRank, ranks_in};
use crate::marvel::sheet::reader::listing::{Listing, is_catalogued_power, is_catalogued_spell};
use crate::marvel::sheet::reader::rows::quoted;
use crate::marvel::sheet::reader::tokens::{capped, tokens};
use crate::marvel::sheet::reader::vocabulary::{self, is_nothing, mentions, says_magic};
use crate::marvel::sheet::reader::{Assumed, Unread, behaviour};

/// What a power was taken to do, unless that is just what the catalogue says of its name.
fn guess_about(power: &Power) -> Option<String> {
    let does = match (&power.like, power.kind) {
        _ if power.uses().is_empty() || is_catalogued_power(power.name.as_str()) => return None,
        (Some(entry), _) => format!("works like {entry}"),
        (None, PowerKind::Other) => "is a resistance".to_owned(),
        (None, kind) => format!("is {kind}"),
    };
    Some(format!("“{}” {does}", power.name))
}

impl Draft {
    pub fn listing(&mut self, line: &str, mut listing: Listing, placement: Placement) {
        if let Some(found) = &mut listing.rank
            && let Some(rank) = found.if_rolled
            && self.figures.rolls_come_first()
        {
            (found.rating, found.has_number) = (Ok(rank.into()), false);
        }
        // The material strength of what a spell conjures is the spell's rank.
        if !listing.has_rank()
            && matches!(placement, Placement::Spell(_))
            && is_catalogued_spell(&listing.name)
            && let Some((rank, _)) = listing.about.split_once(" material")
            && rank.parse::<Rating>().is_ok()
        {
            listing.rank = FoundRank::alone(rank).map(|it| FoundRank { from_prose: true, ..it });
        }
        let is_the_rest =
            tokens(&listing.name).iter().take(2).any(|it| it.is("other others remaining"));
        let is_the_rest_of_the_spells = is_the_rest && mentions("spell spells", &listing.name);
        if is_the_rest_of_the_spells && matches!(placement, Placement::Power | Placement::Undecided)
        {
            self.magic = self.magic.max(Magic::AmongSpells);
        }
        let is_not_a_name = listing.name.parse::<Rating>().is_ok()
            || is_the_rest_of_the_spells
            || listing.name.to_lowercase().starts_with("all other");
        // A well-known weapon or suit of armour needs no rank.
        if let (None, Placement::Equipment, Ok(name)) =
            (&listing.rank, placement, listing.name.parse())
            && Catalogued::named(&name, Means::Gear).is_some()
        {
            listing.rank = Power::listed(name, Means::Gear).rating().map(|usual| FoundRank {
                rating: Ok(usual),
                has_number: true,
                from_prose: false,
                if_rolled: None,
            });
        }
        match (&listing.rank, placement) {
            _ if is_nothing(line) => {}
            (_, Placement::Aside) => self.unread(line, Unread::Stunt),
            (Some(_), _) if is_not_a_name => self.unread(line, Unread::NotOneName),
            (Some(FoundRank { rating: Ok(_), .. }), _) => {
                self.note_if_second_form(&listing.name);
                let kept = if placement == Placement::Equipment { line } else { capped(line) };
                self.listings.push((kept.to_owned(), listing, placement))
            }
            (_, Placement::Equipment) => self.keep_equipment(line),
            (Some(FoundRank { rating: Err(bad), .. }), _) => {
                self.unread(line, Unread::invalid(bad))
            }
            (None, _) if ranks_in(&listing.about).is_empty() => self.unread(line, Unread::NoRank),
            (None, _) => self.unread(line, Unread::NoRankOfItsOwn),
        }
    }

    /// A name after a second form's abilities may belong to either form, so the user is told.
    fn note_if_second_form(&mut self, name: &str) {
        if self.is_in_second_form() {
            self.after_second_form.push(quoted(name));
        }
    }

    pub fn keep_equipment(&mut self, line: &str) {
        self.keep_note("Equipment", line);
        if !ranks_in(line).is_empty() {
            self.assume(Assumed::Note(quoted(line)));
        }
    }

    pub fn talent(&mut self, line: &str, name: &str) {
        match name.parse::<Name>() {
            Ok(name)
                if self.powers.len() > limits::POWERS
                    || self.powers.iter().any(|known| known.name == name) => {}
            Ok(name) => {
                self.note_if_second_form(name.as_str());
                let helps = Power::listed(name.clone(), Means::Talent).helps;
                self.powers.push(Power { helps, ..Power::new(name, PowerKind::Talent, None) });
            }
            Err(bad) => self.unread(line, Unread::invalid(&bad)),
        }
    }

    pub(super) fn classify_listings(&mut self) {
        let listings = std::mem::take(&mut self.listings);
        let lists_spells =
            listings.iter().any(|(.., placement)| matches!(placement, Placement::Spell(_)));
        let talents = name::distinct(std::mem::take(&mut self.powers), |talent| &talent.name);
        let mut taken = std::collections::HashSet::new();
        for (line, listing, placement) in listings {
            let (Some(FoundRank { rating: Ok(rank), from_prose, .. }), name) =
                (listing.rank.clone(), listing.name.parse::<Name>())
            else {
                continue;
            };
            let name = match name {
                Ok(name) => name,
                Err(bad) => {
                    self.unread(&line, Unread::invalid(&bad));
                    continue;
                }
            };
            let (is_a_spell, is_sure) = self.is_a_spell(&name, &listing, placement, lists_spells);
            let power = behaviour::power(name.clone(), Some(rank), &listing.about);
            let (kind, is_idle) = (power.kind, power.uses().is_empty());
            if placement == Placement::Equipment {
                let moves =
                    power.uses().iter().any(|it| matches!(it.does[..], [Operation::Move(_)]));
                let is_for_fights = kind != PowerKind::Other
                    || power.means() == Means::Gear
                    || power.uses.is_some()
                    || moves;
                if is_idle || !is_for_fights {
                    self.keep_equipment(&line);
                    continue;
                }
                self.keep_note("Equipment", &line);
            } else if placement == Placement::Undecided
                && !is_a_spell
                && !listing.about.contains(char::is_alphabetic)
                && catalogue::energy_of(&name).is_none()
                && kind == PowerKind::Other
            {
                self.unmarked(&line);
                continue;
            }
            if !taken.insert((is_a_spell, name.key())) {
                self.unread(&line, Unread::Repeated);
                continue;
            }
            let energy = power.against_energy.map(Rating::rank);
            let has_two_figures = !is_a_spell
                && (kind != PowerKind::Other || power.uses.is_some())
                && ranks_in(&listing.about).iter().any(|&other| {
                    Some(other) != power.rank.map(Rating::rank)
                        && Some(other) != energy
                        && !listing.about.contains(" material")
                });
            if has_two_figures {
                let counted = power.rank.unwrap_or(rank).rank();
                self.assume(Assumed::FirstRank(quoted(&line), counted.to_string()));
            } else if from_prose {
                self.ranked_in_prose.push(format!("“{name}” {}", rank.rank()));
            }
            if !is_sure {
                self.assume(Assumed::Kind { name: name.clone(), is_a_spell });
                self.doubts.spell_or_power.push(name.clone());
            }
            if is_a_spell {
                self.spell(&line, &power, rank, listing, placement)
            } else {
                let note = self.note_of(&name, &listing);
                self.powers.push(Power { note, ..power })
            }
        }
        let kinds = self.powers.iter().filter_map(guess_about);
        let kinds = commas(kinds);
        if !kinds.is_empty() {
            self.assume(Assumed::PowerKinds(clip(&kinds, 2 * limits::TEXT_CHARS)));
        }
        for talent in talents {
            if taken.insert((false, talent.name.key())) {
                self.powers.push(talent)
            } else {
                self.unread(talent.name.as_str(), Unread::TalentNamedAsAPower)
            }
        }
    }

    /// The listing's description, unless it is too short to say more than the rank.
    fn note_of(&mut self, name: &Name, listing: &Listing) -> Option<String> {
        let about = clean(&listing.about);
        if listing.is_cut || about.chars().count() > limits::TEXT_CHARS {
            self.with_cut_notes.push(name.clone());
            return Some(clip(&format!("{about}…"), limits::TEXT_CHARS));
        }
        (about.split(' ').count() > 3).then_some(about)
    }

    /// Returns whether a listing is a spell, and whether that is certain.
    fn is_a_spell(
        &self,
        name: &Name,
        listing: &Listing,
        placement: Placement,
        lists_spells: bool,
    ) -> (bool, bool) {
        let listed = catalogue::energy_of(name);
        let is_only_ever_magic = listed.is_some_and(Energy::names_a_being)
            && name.as_str().contains(" of ")
            || name.as_str().starts_with("Eldritch");
        match (placement, says_magic(&listing.about)) {
            (Placement::Granted | Placement::Equipment, _) => (false, true),
            _ if listing.energy.is_some() => (true, true),
            (_, Some(false)) => (false, true),
            (Placement::Spell(Some(_)), _) => (true, true),
            (Placement::Spell(None), _) => {
                (true, listed.is_some() || !is_catalogued_power(name.as_str()))
            }
            _ if self.magic == Magic::AllPowers => (true, true),
            _ if self.magic == Magic::AmongSpells => (true, listed.is_some()),
            (_, Some(true)) if vocabulary::mentions("spell", &listing.about) => (true, false),
            _ if is_only_ever_magic => (true, false),
            _ if listed.is_none() => {
                (false, placement != Placement::Undecided || is_catalogued_power(name.as_str()))
            }
            (Placement::Undecided, _) if name.as_str().starts_with("Armo") => (false, false),
            (Placement::Undecided, _) => (lists_spells || self.magic == Magic::Mentioned, false),
            _ => (!lists_spells && self.magic == Magic::Mentioned, false),
        }
    }

    fn spell(
        &mut self,
        line: &str,
        as_a_power: &Power,
        rank: Rating,
        listing: Listing,
        placement: Placement,
    ) {
        let name = as_a_power.name.clone();
        let stated = listing.energy.or(if let Placement::Spell(heading) = placement {
            heading
        } else {
            None
        });
        let energy = stated.or_else(|| catalogue::energy_of(&name));
        let spell = Spell {
            being: listing.being.clone().filter(|_| energy.is_some_and(Energy::names_a_being)),
            note: self.note_of(&name, &listing),
            ..catalogue::spell_of_any_energy(name, rank, energy)
        };
        let spell = behaviour::spell(spell, as_a_power);
        let name = &spell.name;
        match energy {
            Some(Energy::Group) if spell.sub_spells.is_empty() => {
                return self.unread(line, Unread::GroupWithoutSpells);
            }
            Some(Energy::Group) => self.assume(Assumed::SubSpells(name.clone())),
            None => self.without_energy.push(name.clone()),
            Some(_) => {}
        }
        self.spells.push(spell);
    }
}
