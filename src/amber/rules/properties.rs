//! Property tests over random sorcerers, spells and places.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::testing::seeded;
use crate::base::{Keyword, Name};
use crate::game::rules::Span;
use crate::game::rules::effect::{Does, Effect, Elsewhere, Enchantment};

fn any_design() -> impl Strategy<Value = Design> {
    let pieces = vec(select(Microspell::all().collect::<Vec<_>>()), 1..5);
    let modifiers = (select(Range::ALL), select(Duration::ALL), select(Area::ALL));
    let placing = (select(PlaceKind::ALL), option::of(select(Axis::ALL)), any::<bool>());
    (pieces, modifiers, placing).prop_map(|(pieces, (range, duration, area), placing)| {
        let (designed_for, careful, shadow_sorcery) = placing;
        let plain = Design::plain(Name::clipped("Spell"), pieces);
        Design { range, duration, area, designed_for, careful, shadow_sorcery, ..plain }
    })
}

fn any_sorcerer() -> impl Strategy<Value = Sorcerer> {
    let generator = option::of(select(&Item::GENERATOR_POINTS[..]));
    let items = vec((generator, option::of(select(&Item::PROVIDER_POINTS[..]))), 0..4);
    (0..2000_i64, 0..2000_i64, items).prop_map(|(brute, expertise, items)| {
        let items =
            items.into_iter().filter_map(|(g, p)| Item::bought(Name::clipped("Orb"), g, p, 0));
        let (brute, expertise) = (Points(brute), Points(expertise));
        Sorcerer { brute, expertise, items: items.collect(), ..Sorcerer::default() }
    })
}

fn any_place() -> impl Strategy<Value = Place> {
    (select(PlaceKind::ALL), MANA_RANGE, 0..=LARGEST_POOL).prop_map(|(kind, mana, pool)| Place {
        kind,
        mana,
        pool: (mana >= 0).then(|| Reserve::full(pool)),
        ..Place::ordinary(Name::clipped("Keep"))
    })
}

fn stores(sorcerer: &Sorcerer, place: &Place) -> Vec<Reserve> {
    sorcerer.items.iter().filter_map(|item| item.store).chain(place.pool).collect()
}

fn pass(span: Span, sorcerer: &mut Sorcerer, place: &mut Place) {
    sorcerer.pass(span, place, &[], 0);
    place.pass(span, &[]);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn energy_drawn_is_energy_due_and_stores_stay_in_bounds(
        mut sorcerer in any_sorcerer(),
        mut place in any_place(),
        steps in vec((any_design(), any::<bool>(), 0..400_u64), 1..8),
    ) {
        let held = |s: &Sorcerer, p: &Place| stores(s, p).iter().map(|s| s.holds).sum::<u32>();
        for (design, tap, turns) in steps {
            let (before, fatigue) = (held(&sorcerer, &place), sorcerer.fatigue);
            let bill = Bill::pay(&design, &mut sorcerer, &mut place, tap);
            let from_stores = before - held(&sorcerer, &place);
            let drawn = bill.from_generators + from_stores + (sorcerer.fatigue - fatigue) / 5;
            prop_assert_eq!(drawn as i32, (design.cost() as i32 - place.mana).max(0));
            prop_assert_eq!(from_stores, bill.from_pool + bill.provided());
            pass(Span { from: 0, turns, rest: false }, &mut sorcerer, &mut place);
            prop_assert!(stores(&sorcerer, &place).iter().all(|store| store.holds <= store.size));
        }
    }

    #[test]
fn one_long_advance_equals_many_short_ones(
            mut sorcerer in any_sorcerer(),
            mut place in any_place(),
            design in any_design(),
            (flow, zone, zone_lasts) in (1..=10_000_i64, MANA_RANGE, 1..400_u64),
            start in 0..1000_u64,
            lengths in vec(0..150_u64, 1..10),
            rest in any::<bool>(),
        ) {
            place.flow = Some(Points(flow));
            (sorcerer.wound, sorcerer.effects.now.turn) = (Wound::Down, start);
            sorcerer.hung.push(design.clone());
            Bill::pay(&design, &mut sorcerer, &mut place, true);
            let elsewhere = Some(Elsewhere::Place(place.name.clone()));
            let does = Does::Sorcery(Enchantment { mana: Some(zone), elsewhere, ..Enchantment::default() });
            let zones = [Effect { ends: Some(start + zone_lasts), ..Effect::named("Zone", does) }];
            let after = |lengths: &[u64]| {
                let (mut sorcerer, mut place, mut from) = (sorcerer.clone(), place.clone(), start);
                for &turns in lengths {
                    sorcerer.pass(Span { from, turns, rest }, &place, &zones, 1);
                    place.pass(Span { from, turns, rest }, &zones);
                    from += turns;
                }
                (sorcerer, place)
            };
            prop_assert_eq!(after(&lengths), after(&[lengths.iter().sum()]));
        }

    #[test]
    fn a_spell_cast_where_it_was_designed_for_has_its_levels(design in any_design()) {
        let effect = design.workings(design.designed_for, design.careful);
        for (index, piece) in design.microspells.iter().enumerate() {
            let asked = piece.level().filter(|&level| piece.family.works_at(level));
            let got = effect.as_ref().ok().and_then(|effect| effect.levels[index]);
            prop_assert!(got >= asked, "{piece} came out as {got:?}");
        }
    }

    #[test]
    fn microspells_read_back_however_they_are_typed(
        design in any_design(),
        separator in select(&[",", " ; ", " and ", " ,  "][..]),
        by_label in any::<bool>(),
    ) {
        let typed = design.microspells.iter().map(|piece| match piece.label().filter(|_| by_label) {
            Some(label) => format!("{} {label}", piece.family).to_uppercase(),
            None => piece.to_string(),
        });
        let typed = typed.collect::<Vec<_>>().join(separator);
        prop_assert_eq!(Microspell::parse_list(&typed), Ok(design.microspells));
    }

    #[test]
    fn what_the_microspell_parser_accepts_it_can_write(
        text in "(damage|opening|shadow|utility|close|[-−0-9 ,;:()İß]|\\PC){0,12}",
    ) {
        for piece in Microspell::parse_list(&text).unwrap_or_default() {
            prop_assert_eq!(piece.to_string().parse(), Ok(piece));
        }
    }
}
