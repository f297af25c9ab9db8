//! `statewise robozzle submit`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;
use statewise_robozzle::Program;
use statewise_robozzle::site::{Account, SiteError};
use statewise_support::text;

use super::Connection;
use super::journal::Journal;
use crate::console::{self, Escaped};
use crate::exit::{Exit, Failure};
use crate::input::Input;
use crate::results_file::Damage;

pub const EXIT_STATUS: &str = "The password comes from ROBOZZLE_PASSWORD, or else from a prompt.\n\n\
    Exit status: 0 nothing is wrong, 1 some solution is wrong or refused, 2 bad usage or a failed request.";

const PASSWORD_VARIABLE: &str = "ROBOZZLE_PASSWORD";

#[derive(Args)]
#[command(mut_arg("input", |input| input.help("A results file or the output of `solve --json`, or `-` for standard input")))]
pub struct Submit {
    #[command(flatten)]
    input: Input,

    /// Log in and submit; without this, the solutions are only replayed
    #[arg(long, requires = "user")]
    send: bool,

    /// Your name on the site
    #[arg(long, value_name = "NAME")]
    user: Option<String>,

    /// Send the password's hash even to an http:// address, where others can read it
    #[arg(long)]
    allow_plain_http: bool,

    /// The record of what has been sent, none of which is sent again
    #[arg(long, value_name = "FILE", default_value = "robozzle-submissions.txt")]
    journal: PathBuf,

    #[command(flatten)]
    connection: Connection,
}

/// The fields of a result that matter here.
#[derive(Deserialize)]
struct Row {
    id: Option<u32>,
    solution: Option<String>,
}

impl Submit {
    pub fn run(&self) -> Result<Exit, Failure> {
        let solutions = self.solutions()?;
        let mut site = self.connection.open()?.allow_plain_http(self.allow_plain_http);
        let Some(user) = self.user.as_ref().filter(|_| self.send) else {
            return report(&solutions, |id, program| {
                site.replay(id, program)?;
                Ok("it wins, and --send would submit it")
            });
        };
        site.check_privacy().map_err(|cause| {
            Failure::malformed("--site", format_args!("{cause}; see --allow-plain-http"))
        })?;
        let mut journal = Journal::open(&self.journal)?;
        let mut account = site.log_in(user, &password(user)?)?;
        let sender = serde_json::json!([self.connection.site.trim(), user]);
        report(&solutions, |id, program| {
            send(&mut account, &mut journal, format!("{id} {program} {sender}"), id, program)
        })
    }

    /// The shortest for each number.
    fn solutions(&self) -> Result<BTreeMap<u32, Program>, Failure> {
        let (bytes, mut shortest) = (self.input.bytes()?, BTreeMap::<u32, Program>::new());
        let mut damage = Damage::default();
        for (number, line) in
            (1..).zip(text::decode(&bytes).lines()).filter(|(_, line)| !line.trim().is_empty())
        {
            let place = format!("{}, line {number}", self.input);
            let Ok(row) = serde_json::from_str::<Row>(line).inspect_err(|cause| {
                damage.add(format_args!("line {number} is not a result: {cause}"))
            }) else {
                continue;
            };
            match (row.id, row.solution) {
                (Some(id), Some(solution)) => {
                    let program =
                        solution.parse().map_err(|cause| Failure::malformed(&place, cause))?;
                    let kept = shortest.entry(id).or_insert(program);
                    *kept = std::cmp::min_by_key(*kept, program, Program::len);
                }
                (None, Some(_)) => {
                    console::note(format_args!("{place}: skipped, since it has no puzzle's `id`"))
                }
                (_, None) => {}
            }
        }
        damage.tell(&self.input, !shortest.is_empty())?;
        if shortest.is_empty() {
            return Err(Failure::malformed(
                &self.input,
                "it holds no solution to a puzzle with an `id`",
            ));
        }
        Ok(shortest)
    }
}

fn password(user: &str) -> Result<String, Failure> {
    let prompt = |_| rpassword::prompt_password(format!("Password for {}: ", Escaped(user)));
    let password = std::env::var(PASSWORD_VARIABLE).or_else(prompt);
    password.map_err(|cause| {
        Failure::read(format_args!("a password, and {PASSWORD_VARIABLE} is not set"), cause)
    })
}

fn send(
    account: &mut Account,
    journal: &mut Journal,
    line: String,
    id: u32,
    program: &Program,
) -> Result<&'static str, Failure> {
    if !account.would_send(id, program) {
        return Ok("skipped, since you have one as short on the site");
    }
    if journal.has(&line) {
        return Ok("skipped, since the journal says that it has been sent");
    }
    let replayed = account.site().replay(id, program)?;
    journal.add(line)?;
    account.submit(replayed)?;
    Ok("submitted")
}

/// Says what comes of each solution. A request that fails ends the run.
fn report(
    solutions: &BTreeMap<u32, Program>,
    mut handle: impl FnMut(u32, &Program) -> Result<&'static str, Failure>,
) -> Result<Exit, Failure> {
    let mut exit = Exit::Solved;
    for (&id, program) in solutions {
        match handle(id, program) {
            Ok(result) => _ = console::print(format!("puzzle {id}, {program}: {result}\n"))?,
            Err(Failure::Site(
                cause @ (SiteError::Game(_) | SiteError::NoSuchPuzzle(_) | SiteError::Refused(_)),
            )) => {
                console::error(format_args!("puzzle {id}, {program}: {cause}"));
                exit = Exit::Unsolved;
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(exit)
}
