//! The index is only a cache.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Stdio;
use std::thread;

use rusqlite::Connection;

use super::{found, ids, session, text_query};
use crate::support::{Client, Listener, Running, Scratch, eventually, json_of};

const SEARCH: [&str; 4] = ["sessions", "--json", "--search", "apple"];

/// Every third session speaks of an apple.
fn home_of(sessions: usize) -> Scratch {
    let scratch = Scratch::new();
    for number in 0..sessions {
        let fruit = ["apple", "pear", "plum"][number % 3];
        let filler: String = (0..400).map(|word| format!("w{} ", word * 7919 + number)).collect();
        session(&scratch, (&format!("s{number}"), "/r", 1), |log| {
            log.user("Go.").user(filler + fruit).read("/r/a")
        });
    }
    scratch
}

fn index_of(scratch: &Scratch) -> Option<PathBuf> {
    let files = fs::read_dir(scratch.path("home/.cache/nightwalk/index")).ok()?;
    files.map(|file| file.unwrap().path()).find(|file| file.extension().unwrap() == "db")
}

fn texts_in(scratch: &Scratch) -> u32 {
    let count = |index| {
        Connection::open(index)?.query_row("SELECT count(*) FROM texts", [], |row| row.get(0))
    };
    index_of(scratch).and_then(|index| count(index).ok()).unwrap_or(0)
}

/// Changes each log's text, but not its length or its time, so that a new reading of it shows.
fn swap_apples_unnoticed(scratch: &Scratch) {
    for log in fs::read_dir(scratch.path("home/.claude/projects/-r")).unwrap() {
        let log = log.unwrap().path();
        let written = log.metadata().unwrap().modified().unwrap();
        fs::write(&log, fs::read_to_string(&log).unwrap().replace("apple", "lemon")).unwrap();
        File::options().write(true).open(&log).unwrap().set_modified(written).unwrap();
    }
}

#[test]
fn it_is_in_wal_mode_and_an_unchanged_log_is_not_read_again() {
    let scratch = home_of(6);
    assert_eq!(found(&scratch, "apple").len(), 2);
    let index = Connection::open(index_of(&scratch).unwrap()).unwrap();
    let mode: String = index.pragma_query_value(None, "journal_mode", |row| row.get(0)).unwrap();
    assert_eq!(mode, "wal");
    swap_apples_unnoticed(&scratch);
    assert_eq!(found(&scratch, "apple").len(), 2);
}

#[test]
fn a_damaged_or_foreign_index_is_rebuilt() {
    let scratch = home_of(30);
    let expected = found(&scratch, "apple");
    let index = index_of(&scratch).unwrap();
    let sound = fs::read(&index).unwrap();
    let noise = |from: usize| [&sound[..from], &vec![0xA5; sound.len() - from]].concat();
    let bytes = [noise(0), noise(4096), noise(sound.len() / 2), sound[..9000].to_vec(), vec![]];
    let statements = [
        "PRAGMA user_version = 2",
        "DROP TABLE texts",
        "UPDATE logs SET card = '{'",
        "UPDATE texts SET places = 'x'",
    ];
    let check = |damage: &str| {
        assert_eq!(found(&scratch, "apple"), expected, "{damage}");
        assert_eq!(texts_in(&scratch), 30, "{damage}");
    };
    for (number, damaged) in bytes.iter().enumerate() {
        fs::write(&index, damaged).unwrap();
        check(&number.to_string());
    }
    for statement in statements {
        Connection::open(&index).unwrap().execute_batch(statement).unwrap();
        check(statement);
    }
}

#[test]
fn everything_works_without_a_cache_folder_or_on_a_read_only_or_full_disk() {
    let scratch = home_of(60);
    scratch.write("home/.cache", "a file in the folder's place");
    let expected = found(&scratch, "apple");
    assert_eq!(expected.len(), 20);
    fs::remove_file(scratch.path("home/.cache")).unwrap();
    found(&scratch, "apple");

    let disks = ["bind,ro home/.cache", "ro -t tmpfs none"].map(str::to_owned);
    let full = ["4k", "64k", "200k", "400k"].map(|size| format!("size={size} -t tmpfs none"));
    for disk in disks.iter().chain(&full) {
        let setup = format!("mount -o {disk} home/.cache");
        let Some(mut search) = scratch.confined(&setup, &SEARCH) else { return };
        assert_eq!(ids(&json_of(Scratch::finish(&mut search))), expected, "{disk}");
    }
}

#[test]
fn several_processes_share_it_and_one_that_holds_it_stops_nobody() {
    let scratch = home_of(120);
    let answers: Vec<_> = thread::scope(|scope| {
        let searches = [(); 4].map(|()| scope.spawn(|| found(&scratch, "apple")));
        searches.map(|search| search.join().unwrap()).into()
    });
    assert!(answers.iter().all(|answer| answer.len() == 40 && *answer == answers[0]));
    assert_eq!(texts_in(&scratch), 120);

    let holder = Connection::open(index_of(&scratch).unwrap()).unwrap();
    holder.execute_batch("BEGIN IMMEDIATE").unwrap();
    session(&scratch, ("late", "/r", 2), |log| log.user("Go.").user("An apple."));
    assert_eq!(found(&scratch, "apple").len(), 41);
}

#[test]
fn an_editor_goes_back_to_the_file_once_its_holder_has_let_go() {
    let scratch = home_of(1);
    found(&scratch, "apple");
    let holder = Connection::open(index_of(&scratch).unwrap()).unwrap();
    holder.execute_batch("BEGIN IMMEDIATE").unwrap();
    session(&scratch, ("late", "/r", 9), |log| log.user("A quince."));
    let mut editor = Listener::start(&scratch, &[]);
    let mut finds = || {
        let results = editor.ui("search", text_query("quince")).unwrap();
        results["sessions"][0]["session"]["id"] == "late"
    };
    assert!(finds());
    drop(holder);
    eventually(|| (finds() && texts_in(&scratch) == 2).then_some(()));
}

#[test]
fn a_kill_loses_nothing_that_was_indexed_and_leaves_no_gap() {
    let scratch = home_of(300);
    let mut filed = 0;
    for _ in 0..3 {
        let search = Running(scratch.command(&SEARCH).stdout(Stdio::null()).spawn().unwrap());
        let seen = eventually(|| Some(texts_in(&scratch)).filter(|&now| now > filed || now == 300));
        drop(search);
        filed = texts_in(&scratch);
        assert!(filed >= seen);
    }
    assert_eq!(found(&scratch, "apple").len(), 100);
    assert_eq!(texts_in(&scratch), 300);
}
