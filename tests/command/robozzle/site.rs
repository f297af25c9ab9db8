//! `list`, `download` and `submit`, against the local server.

use std::io::Read;
use std::net::TcpListener;
use std::time::Duration;

use super::run_on;
use super::server::{HASH, PASSWORD, PUZZLES, Request, Server, USER, fault, page, response};
use crate::harness::{Run, read, saved, scratch, statewise};

fn ask(server: &Server, input: &str, password: &str, args: &[&str]) -> Run {
    let mut command = statewise("robozzle", args);
    command
        .args(["--site", &server.address, "--pause", "0.02"])
        .env_clear()
        .env("ROBOZZLE_PASSWORD", password);
    let run = Run::of(command, input);
    assert!([HASH, PASSWORD].iter().all(|secret| !format!("{run:?}").contains(secret)));
    run
}

fn rows(solutions: &[(u32, &str)]) -> String {
    solutions
        .iter()
        .map(|(id, solution)| format!(r#"{{"id":{id},"solution":"{solution}"}}"#))
        .collect::<Vec<_>>()
        .join("\r\n")
}

fn send(server: &Server, journal: &str, solutions: &[(u32, &str)]) -> Run {
    let args =
        ["submit", "-", "--send", "--user", USER, "--allow-plain-http", "--journal", journal];
    ask(server, &rows(solutions), PASSWORD, &args)
}

fn submitted(server: &Server) -> Vec<String> {
    server
        .requests("SubmitSolution")
        .iter()
        .map(|it| format!("{} {}", it.values[0], it.values[3]))
        .collect()
}

#[test]
fn every_page_is_downloaded_at_a_polite_rate_into_a_collection_that_solves() {
    let server = Server::start(|_| None);
    let download = ask(&server, "", "", &["download"]);
    let ids =
        run_on(&download.exits(0).stdout, &["solve", "-", "--json", "--time", "60"]).column("id");
    assert_eq!(ids, serde_json::json!((1..=PUZZLES).rev().collect::<Vec<_>>()));
    let pages = server.requests("GetLevelsPaged");
    assert_eq!(pages.len(), 3);
    assert!(pages.windows(2).all(|it| it[1].time - it[0].time >= Duration::from_millis(20)));

    let list = ask(&server, "", "", &["list", "--order", "popular", "--count", "1"]);
    assert_eq!(list.exits(0).stdout, "   70  Hall & 70 [slots: 4 0 0 0 0]\n");
    assert_eq!(
        server.requests("GetLevelsPaged")[3..].iter().map(|it| &it.values[2]).collect::<Vec<_>>(),
        ["3"]
    );
    ask(&server, "", "", &["download", "--id", "70-71"])
        .exits(1)
        .prints("id: 70")
        .complains("no puzzle 71");
}

#[test]
fn a_bad_reply_is_named_and_loses_no_puzzle_that_has_come() {
    type Mishap = fn(&Request) -> (&'static str, String);
    let mishaps: [(Mishap, _); 8] = [
        (|_| fault("Out of order"), "fault: Out of order"),
        (|_| ("200 OK", String::new()), "it is empty"),
        (|_| ("200 OK", "<html><p>Welcome</p></html>".into()), "no GetLevelsPagedResponse"),
        (|it| ("200 OK", response(it, &page(1..9)).1[..999].into()), "cannot be read"),
        (|_| ("503 Unavailable", "<html>".into()), "status 503"),
        (|_| ("307 Moved\r\nLocation: /elsewhere", String::new()), "status 307"),
        (|it| response(it, &page(0..0)), "page 2 is empty, after 32 of 70"),
        (|it| response(it, &page(39..71)), "page 2 repeats another"),
    ];
    for (mishap, message) in mishaps {
        let server =
            Server::start(move |request| (request.values[0] == "1").then(|| mishap(request)));
        assert_eq!(
            ask(&server, "", "", &["list"]).exits(2).complains(message).stdout.lines().count(),
            32
        );
        assert_eq!(server.requests("GetLevelsPaged").len(), 2);
    }
    let empty =
        Server::start(|it| Some(response(it, "<GetLevelsPagedResult/><totalCount>0</totalCount>")));
    assert_eq!(ask(&empty, "", "", &["list"]).exits(0).stdout, "");
}

#[test]
fn nothing_is_sent_without_the_flag_or_over_plain_http_unasked() {
    let (server, input, journal) =
        (Server::start(|_| None), rows(&[(1, "_F_1")]), scratch("unsent.txt"));
    let args =
        ["submit", "-", "--user", USER, "--journal", &journal, "--send", "--allow-plain-http"];
    ask(&server, &input, PASSWORD, &args[..6]).exits(0).prints("--send would submit it");
    ask(&server, &input, PASSWORD, &args[..7]).refuses("--allow-plain-http");
    assert!(server.requests("LogIn2").is_empty());
    ask(&server, &input, "wrong", &args).refuses("refuses this user name and password");
    assert!(submitted(&server).is_empty());
}

#[test]
fn a_damaged_line_of_the_results_is_skipped() {
    let input = format!("{{\"id\":\n{}", rows(&[(1, "_F_1")]));
    ask(&Server::start(|_| None), &input, PASSWORD, &["submit", "-"])
        .prints("--send would submit it")
        .complains("skipped, as line 1 is not a result");
}

#[test]
fn an_https_address_gets_a_handshake_and_no_request_in_the_clear() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("https://{}/", listener.local_addr().unwrap());
    let first_byte = std::thread::spawn(move || {
        let mut byte = [0];
        listener.accept().unwrap().0.read_exact(&mut byte).map(|()| byte).unwrap()
    });
    let mut command = statewise("robozzle", &["list", "--site", &address]);
    command.env_clear();
    Run::of(command, "").refuses("no reply from the site");
    assert_eq!(first_byte.join().unwrap(), [22], "the type of a TLS handshake record");
}

#[test]
fn only_winning_and_shorter_solutions_are_sent_and_none_twice() {
    let (server, journal) = (Server::start(|_| None), scratch("sent.txt"));
    let solutions =
        [(1, "_F_F_F"), (1, "_F_1"), (2, "_L_F"), (5, "_F_1"), (6, "_F_1"), (99, "_F_1")];
    send(&server, &journal, &solutions)
        .exits(1)
        .complains("the robot falls")
        .prints("one as short on the site");
    send(&server, &journal, &solutions).prints("the journal says");
    assert_eq!(submitted(&server), ["1 _F_1|||||", "6 _F_1|||||"]);
    assert!([HASH, PASSWORD].iter().all(|secret| !read(&journal).contains(secret)));
}

#[test]
fn a_refusal_or_a_fault_is_reported_without_the_hash_and_not_retried() {
    let server = Server::start(|request| match (&*request.operation, &*request.values[0]) {
        ("SubmitSolution", "1") => {
            Some(response(request, "<SubmitSolutionResult>Too late</SubmitSolutionResult>"))
        }
        ("SubmitSolution", "2") => Some(fault(&format!("Cannot store {}", request.values[2]))),
        _ => None,
    });
    let (journal, solutions) = (scratch("refused.txt"), [1, 2, 3].map(|id| (id, "_F_1")));
    send(&server, &journal, &solutions)
        .exits(2)
        .complains("refuses the solution: Too late")
        .complains("store [hidden]");
    send(&server, &journal, &solutions).exits(0);
    assert_eq!(submitted(&server), ["1 _F_1|||||", "2 _F_1|||||", "3 _F_1|||||"]);
}

#[test]
fn a_journal_of_version_1_opens_and_another_file_is_left_alone() {
    let server = Server::start(|_| None);
    let stored = read("tests/fixtures/submissions-1.txt").replace("ADDRESS", &server.address);
    for text in [stored.clone(), format!("\u{feff}{}", stored.trim_end().replace('\n', "\r\n"))] {
        send(&server, &saved("journal-1.txt", text), &[(1, "_F_1")])
            .exits(0)
            .prints("the journal says");
    }
    let notes = saved("notes.txt", "My notes\n");
    send(&server, &notes, &[(1, "_F_1")]).refuses("does not begin with");
    assert_eq!((read(&notes), submitted(&server).len()), ("My notes\n".into(), 0));
}
