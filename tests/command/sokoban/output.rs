//! `--output`.

use std::fs::{self, File};
use std::io;

use statewise_sokoban::read_collection;

use super::{BROKEN, CORRIDOR, ROOM, UNSOLVABLE, run, run_on, sok};
use crate::harness::{Run, feed, scratch, statewise};

/// Each level's title, followed by its solutions.
fn contents(path: &str) -> Vec<String> {
    let entries = read_collection(fs::read(path).unwrap()).unwrap().into_iter();
    entries
        .map(|entry| {
            assert_eq!(entry.puzzle.unwrap().author(), Some("Ada"));
            let solutions = entry.solutions.into_iter().map(|steps| steps.unwrap().to_string());
            entry.title.into_iter().chain(solutions).collect::<Vec<_>>().join(" ")
        })
        .collect()
}

#[test]
fn new_solutions_join_the_old_ones_once() {
    let path = scratch("joined.sok");
    let input = sok(&[("a", ROOM, &["udR"]), ("b", UNSOLVABLE, &[]), ("c", CORRIDOR, &["rRR"])]);
    assert_eq!(run_on(input, &["solve", "-", "--output", &path]).exits(1).stderr, "");
    assert_eq!(contents(&path), ["a udR R", "b", "c rRR"]);
    run(&["verify", &path]).exits(0);
}

#[test]
fn an_xsb_file_has_the_levels_alone() {
    for path in ["plain.xsb", "plain.TXT"].map(scratch) {
        run_on(sok(&[("a", ROOM, &["udR"])]), &["solve", "-", "--output", &path]).exits(0);
        assert_eq!(contents(&path), ["a"]);
    }
}

#[test]
fn a_continued_game_is_written_from_the_start() {
    let path = scratch("continued.sok");
    run_on(sok(&[("a", ROOM, &[])]), &["solve", "-", "--from", "u", "--output", &path]).exits(0);
    assert_eq!(contents(&path), ["a udR"]);
}

#[test]
fn what_is_left_out_is_reported() {
    let path = scratch("partial.sok");
    let input = sok(&[("a", ROOM, &[]), ("b", BROKEN, &[]), ("c", ROOM, &["udud?R"])]);
    run_on(input, &["solve", "-", "--only", "2-3", "--output", &path])
        .exits(2)
        .complains("partial.sok: 1 puzzle that --only does not select")
        .complains("partial.sok: puzzle 2 (b), which is invalid")
        .complains("partial.sok: 1 of the solutions of puzzle 3 (c)");
    assert_eq!(contents(&path), ["c R"]);
}

#[test]
fn an_unwritable_path_fails_before_any_search() {
    for path in ["no/such/folder.sok", "sokoban"] {
        run_on(ROOM, &["solve", "-", "--output", path]).refuses(&format!("cannot write {path}"));
    }
    run_on(ROOM, &["solve", "-", "--output", "-"]).refuses("--output needs a file");
}

#[test]
fn a_refused_run_leaves_an_existing_file_alone() {
    let path = scratch("existing.sok");
    fs::write(&path, CORRIDOR).unwrap();
    run_on(ROOM, &["solve", "-", "--from", "l", "--output", &path]).refuses("--from");
    assert_eq!(fs::read_to_string(path).unwrap(), CORRIDOR);
}

#[test]
fn the_input_is_never_overwritten() {
    let (path, link) = (scratch("own.sok"), scratch("link.sok"));
    fs::write(&path, ROOM).unwrap();
    fs::hard_link(&path, &link).unwrap();
    run(&["solve", &path, "--output", &path]).refuses("would overwrite the input");
    run(&["solve", &path, "--output", &link]).refuses("would overwrite the input");

    let mut redirected = statewise("sokoban", &["solve", "-", "--output", &path]);
    let child = redirected.stdin(File::open(&path).unwrap()).spawn().unwrap();
    Run::finish(child).refuses("would overwrite the input");
    assert_eq!(fs::read_to_string(path).unwrap(), ROOM);
}

#[test]
fn a_closed_pipe_loses_no_result_and_no_level() {
    let path = scratch("piped.sok");
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    // One at a time, or the second level may be solved before the first is printed.
    let mut command = statewise("sokoban", &["solve", "-", "--threads", "1", "--output", &path]);
    let mut child = command.stdout(writer).spawn().unwrap();
    feed(&mut child, sok(&[("a", ROOM, &[]), ("b", ROOM, &["udR"])]));
    Run::finish(child).exits(0);
    assert_eq!(contents(&path), ["a R", "b udR"]);
}

#[test]
#[cfg(unix)]
fn ctrl_c_loses_no_result_and_no_level() {
    use std::io::BufRead;

    let path = scratch("interrupted.sok");
    let args = ["solve", "-", "--json", "--algorithm", "bfs", "--threads", "2", "--output", &path];
    let mut child = statewise("sokoban", &args).spawn().unwrap();
    feed(&mut child, sok(&[("a", ROOM, &[]), ("b", super::HARD, &[]), ("c", ROOM, &["udR"])]));
    io::BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();

    crate::process::press_ctrl_c(&child);
    Run::finish(child).exits(1);
    assert_eq!(contents(&path), ["a R", "b", "c udR"]);
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_full_disk_the_result_is_still_printed() {
    run_on(ROOM, &["solve", "-", "--output", "/dev/full"])
        .exits(2)
        .prints("\n  R\n")
        .complains("cannot write /dev/full");
}
