use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{Area, LOT, Layout, Lot};
use crate::repo_path::folder_of;

fn overlap(a: Area, b: Area) -> bool {
    a.x < b.x + b.w && b.x < a.x + a.w && a.z < b.z + b.d && b.z < a.z + a.d
}

fn holds(outer: Area, inner: Area) -> bool {
    let across = outer.x <= inner.x && inner.x + inner.w <= outer.x + outer.w;
    across && outer.z <= inner.z && inner.z + inner.d <= outer.z + outer.d
}

fn assert_apart(lots: &[Lot]) {
    for (index, lot) in lots.iter().enumerate() {
        assert_eq!((lot.area.w, lot.area.d), (LOT, LOT));
        assert!(!lots[..index].iter().any(|other| overlap(lot.area, other.area)), "{lot:?}");
    }
}

fn sorted(paths: impl IntoIterator<Item = String>) -> Vec<String> {
    BTreeSet::from_iter(paths).into_iter().collect()
}

/// Names that sort around `/`, share bytes within a character, and serve as file and folder alike.
fn trees() -> impl Strategy<Value = Vec<String>> {
    let folder = ("((a|a-b|a0|é|è)/){0,5}", prop_oneof![9 => 1..6, 1 => 40..70]);
    prop::collection::vec(folder, 0..25).prop_map(|folders| {
        let name = |n| if n == 0 { "a".to_owned() } else { format!("{n}.rs") };
        sorted(
            folders.iter().flat_map(|(at, files)| (0..*files).map(move |n| at.clone() + &name(n))),
        )
    })
}

proptest! {
    #![proptest_config(crate::seeded::seeded(64))]

    #[test]
    fn a_block_holds_its_own_files_and_no_others(paths in trees()) {
        let (layout, lots) = Layout::new(&paths);
        assert_apart(&lots);
        for (path, lot) in paths.iter().zip(&lots) {
            assert_eq!(layout.folders()[lot.folder as usize].path, folder_of(path));
            for folder in layout.folders() {
                let belongs = folder.path.is_empty() || path.starts_with(&format!("{}/", folder.path));
                assert_eq!(holds(folder.area, lot.area), belongs, "{path} in {}", folder.path);
                assert_eq!(overlap(folder.area, lot.area), belongs, "{path} on {}", folder.path);
            }
        }
    }

    #[test]
    fn latecomers_stand_in_their_folder_or_outside_the_city(paths in trees(), late in trees()) {
        let (mut layout, mut lots) = Layout::new(&paths);
        for path in late {
            let lot = layout.add(&format!("{path}.new"));
            let (city, folder) = (layout.folders()[0].area, &layout.folders()[lot.folder as usize]);
            assert_eq!(folder.path, folder_of(&path));
            assert!(holds(folder.area, lot.area) || !overlap(city, lot.area), "{path}");
            lots.push(lot);
        }
        assert_apart(&lots);
        for (id, folder) in layout.folders().iter().enumerate().skip(1) {
            assert!((layout.ids[folder_of(&folder.path)] as usize) < id, "{}", folder.path);
        }
    }
}

#[test]
fn a_folder_of_some_size_has_a_spare_lot() {
    let (mut layout, _) = Layout::new(&sorted((0..9).map(|n| format!("src/{n}.rs"))));
    let lot = layout.add("src/new.rs");
    assert!(holds(layout.folders()[1].area, lot.area));
}

#[test]
fn streets_narrow_with_each_level() {
    let names = (0..160).map(|n| format!("{}/{}/{}/{n}.rs", n % 2, n / 2 % 2, n / 4 % 2));
    let (layout, _) = Layout::new(&sorted(names));
    let street = |first: &str, second: &str| {
        let [a, b] = [first, second].map(|path| layout.folders()[layout.ids[path] as usize].area);
        (b.x - a.x - a.w).max(b.z - a.z - a.d)
    };
    let streets = [street("0", "1"), street("0/0", "0/1"), street("0/0/0", "0/0/1"), 0];
    assert!(streets.is_sorted_by(|outer, inner| outer > inner), "{streets:?}");
}
