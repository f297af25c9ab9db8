//! The options of `statewise ricochet solve`.

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::Args;
use statewise_ricochet::{Algorithm, Preference, Puzzle, Rules, Table};

use crate::action::Strategy;
use crate::batch::Plan;
use crate::configuration::Configuration;
use crate::exit::Failure;
use crate::search_options::named;
use crate::units::Bytes;

#[derive(Args)]
pub struct SolveOptions {
    /// The search to run
    #[arg(long, value_name = "NAME", default_value = "astar")]
    #[arg(value_parser = named::<Algorithm>(), ignore_case = true)]
    algorithm: Algorithm,

    /// Count every optimal solution, and list the first few
    #[arg(long)]
    all: bool,

    /// The most solutions that --all lists
    #[arg(long, value_name = "N", default_value_t = 20, requires = "all")]
    list: usize,

    /// Choose among all the optimal solutions, by how often they must change robots
    #[arg(long, value_name = "KIND", value_parser = named::<Preference>(), ignore_case = true)]
    prefer: Option<Preference>,

    /// Solve each target that is printed on the board's tiles, from the same position
    #[arg(long)]
    every_target: bool,

    /// Look the solutions up in a file that `table --output` wrote
    #[arg(long, value_name = "FILE", conflicts_with_all = ["algorithm", "all", "prefer", "every_target"])]
    table: Option<PathBuf>,

    /// Play these moves first, and solve on from there; for one puzzle only
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["all", "prefer", "every_target", "table"])]
    from: Option<String>,
}

impl Strategy for SolveOptions {
    fn configure(&self, plan: &mut Plan) -> Result<(), Failure> {
        let options = &mut plan.setup.options.ricochet;
        if (self.all || self.prefer.is_some()) && self.algorithm != Algorithm::AStar {
            return Err(Failure::Usage("--all and --prefer work only with --algorithm astar"));
        }
        if let Some(path) = &self.table {
            if options.rules != Rules::new() {
                return Err(Failure::Usage("--table works only under the plain rules"));
            }
            options.table = Some(load_table(path, plan.memory)?.into());
        }
        if let Some(moves) = &self.from {
            let (_, puzzle) = plan.puzzles.single_as::<Puzzle>()?;
            let played =
                moves.parse().and_then(|moves| puzzle.after(&moves, options.rules).map(|_| moves));
            let opening = played.map_err(|cause| Failure::malformed("--from", cause))?;
            options.from = Some(opening).filter(|opening| !opening.is_empty());
        }
        if self.every_target {
            (plan.variants, options.name_target) = (statewise_puzzles::every_target, true);
        }
        (options.algorithm, options.prefer) = (self.algorithm, self.prefer);
        options.list = self.all.then_some(self.list);
        let arguments = options.rules.names().map(|name| format!("--{name}")).collect();
        plan.configuration = Configuration { arguments, ..Configuration::default() }
            .choice("--algorithm", Some(self.algorithm).filter(|&it| it != Algorithm::AStar))
            .flag("--all", self.all)
            .values("--list", options.list)
            .choice("--prefer", self.prefer)
            .values("--from", &options.from)
            .local_flag("--every-target", self.every_target)
            .local_flag("--table", self.table.is_some());
        Ok(())
    }
}

fn load_table(path: &Path, memory: Bytes) -> Result<Table, Failure> {
    let unreadable = |cause| Failure::read(path.display(), cause);
    let file = File::open(path).map_err(unreadable)?;
    Failure::check_memory("the table", file.metadata().map_err(unreadable)?.len(), memory)?;
    Table::map(&file).map_err(|cause| Failure::malformed(path.display(), cause))
}
