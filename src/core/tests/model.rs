//! Whether blocks fit, and the paths of coordinates.

use fastrand::Rng;

use super::draw::{deep_fractals, large_bounds, random_text};
use super::{Written, ample, grid, oracle};
use crate::core::model::is_symbol;
use crate::core::{Definition, Flaw, Fractal, MAX_SYMBOLS};

#[test]
fn blocks_are_refused_exactly_when_a_built_grid_would_be_ragged() {
    let mut rng = Rng::with_seed(16);
    let mut outcomes = [0; 3];
    for _ in 0..6000 {
        let layers = rng.usize(1..=2);
        let steps = rng.usize(1..=2);
        let mut block = || {
            let shape = [layers, 2, 2].map(|most| if rng.u8(..3) == 0 { most } else { 1 });
            grid(&random_text(&mut rng, b"abc", shape))
        };
        let rules = (0..steps).map(|_| b"abc".map(|symbol| (symbol, block())).into()).collect();
        let written = Written { rules, start: block(), names: Vec::new() };
        let mut built = Some(oracle::cube(&written.start));
        let mut levels = 0;
        while let Some(cube) = built.as_ref().filter(|cube| levels < 20 && cube.concat().concat().len() < 3000) {
            built = oracle::substitute(cube, &written.rules[levels % steps]);
            levels += 1;
        }
        match written.checked() {
            Err(flaw) => assert!(matches!(flaw, Flaw::Misfit { .. }) && built.is_none(), "{flaw}: {written:?}"),
            Ok(_) => assert!(built.is_some(), "{written:?}"),
        }
        outcomes[if built.is_some() { 0 } else { 1 + usize::from(levels > 3) }] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?} fit, clashed at once and clashed late");
}

#[test]
fn a_list_that_does_not_repeat_asks_nothing_of_its_last_rule() {
    let Written { rules, start, .. } = Written::new("a:ab;a:12,b:3", "a");
    assert!(Definition::of_rules(&rules, false).unwrap().started(&start).is_ok());
    assert_eq!(Definition::of_rules(&rules, true).err(), Some(Flaw::NoBlock { symbol: b'1', step: 1, next: 0 }));
}

#[test]
fn the_contest_fractals_are_those_of_their_statements() {
    let blocks = |fractal: &Fractal| [0, 1].map(|symbol| fractal.rules().at(0).grid(symbol));
    let carpet = Written::new("0:00000/01110/01110/01110/00000,1:11111/11111/11111/11111/11111", "0");
    assert_eq!(blocks(&Fractal::carpet(5, 3).unwrap()), blocks(&carpet.at(0)));
    assert_eq!(blocks(&Fractal::cantor()), blocks(&Written::new("X:X.X/.../X.X,.:.../.../...", "X").at(0)));
    assert_eq!((0..=u8::MAX).filter(|&byte| is_symbol(byte)).count(), MAX_SYMBOLS);
}

#[test]
fn a_path_leads_back_to_its_coordinate() {
    let mut rng = Rng::with_seed(17);
    for fractal in deep_fractals(&mut rng) {
        for (axis, [first, _]) in
            large_bounds(&mut rng, &fractal).into_iter().enumerate().filter(|(_, [first, _])| first.bits() > 9)
        {
            let ruler = fractal.ruler(axis);
            let last = &first + rng.u16(..);
            let budget = &mut ample();
            for merged in [0, 2] {
                let paths = ruler.paths(&first, &last, merged, budget).unwrap();
                assert_eq!(
                    paths.map(|path| ruler.coordinate(&path.0, merged, budget).unwrap()),
                    [first.clone(), last.clone()]
                );
            }
        }
    }
}
