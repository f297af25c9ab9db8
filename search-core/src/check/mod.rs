//! Checks of a problem's promises, for its author's tests.

mod sample;

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Debug};

use sample::Sample;

use crate::cost::{Arithmetic, Cost};
use crate::problem::{Goal, InPlace, Predecessor, Rank, Successor, each_successor};
use crate::{AStar, Limits};

const DEFAULT_SIZE: usize = 10_000;
/// The search for a goal may expand this many states for each that is sampled.
const SCOUTING_NODES: u64 = 20;
/// An estimate may pass a cost by this share of it, which covers the rounding of `f32` sums.
const TOLERANCE: f64 = 1e-6;

/// Tests what the drivers take on trust, on a sample of the states around a start.
///
/// A flaw that it finds is real. A pass covers only the sample.
///
/// ```
/// use statewise_core::{Checker, astar};
///
/// // Forgets that a step can cover two units.
/// let search = astar(0_u32, |&n| [(n + 1, 1), (n + 2, 1)], |&n| 6_u32.saturating_sub(n), |&n| n >= 6);
/// let flaw = Checker::new(search.problem(), 0).estimates().unwrap_err();
/// assert_eq!(flaw.to_string(), "the estimate is 6, but a path to a goal costs 3, at state 0");
/// ```
#[must_use]
pub struct Checker<P: Successor> {
    problem: P,
    start: P::State,
    size: usize,
}

/// What a check returns.
type Checked<P> = Result<(), Flaw<<P as Successor>::State>>;

impl<P: Successor<State: Debug>> Checker<P> {
    /// A checker that samples 10,000 states around `start`.
    pub fn new(problem: P, start: P::State) -> Self {
        Self { problem, start, size: DEFAULT_SIZE }
    }

    /// Samples this many states.
    pub fn sample(self, states: usize) -> Self {
        Self { size: states, ..self }
    }

    /// Checks [`Goal::estimate`] and [`Goal::expand`] against paths to goals. It samples around the
    /// start and around a path that it finds to a goal.
    ///
    /// # Errors
    /// At a state whose estimate is too high or that is wrongly called a dead end, where a cost is
    /// negative or NaN, or where `expand` gives a step that `successors` lacks. Also at the start
    /// if no goal was found, since nothing could then be checked.
    pub fn estimates(&self) -> Checked<P>
    where
        P: Goal,
    {
        let limits = Limits::new().nodes(SCOUTING_NODES.saturating_mul(self.size as u64));
        let scouted = AStar::new(Plain(&self.problem), self.start.clone()).greedy().run(&limits);
        let seeds = scouted.solution.map_or_else(|| vec![self.start.clone()], |path| path.states);
        let sample = Sample::around(&self.problem, seeds, self.size);
        let costs = sample.costs_to_goal(&self.problem);
        for state in &sample.states {
            let estimate = self.problem.estimate(state);
            let problem = overestimate(estimate, costs.get(state))
                .or_else(|| self.bad_step(state, estimate, &costs));
            require(problem.is_none(), state, || problem.unwrap_or_default())?;
        }
        require(!costs.is_empty(), &self.start, || {
            "no goal was found; start nearer to one, or sample more".into()
        })
    }

    /// What is wrong with a step from `state`, if anything.
    fn bad_step(
        &self,
        state: &P::State,
        estimate: Option<P::Cost>,
        costs: &HashMap<&P::State, f64>,
    ) -> Option<String>
    where
        P: Goal,
    {
        let steps = self.steps(state);
        let invalid = steps.iter().find(|(_, cost)| !cost.is_valid());
        let mut problem =
            invalid.map(|(next, cost)| format!("the step to {next:?} costs {cost:?}"));
        if let Some(estimate) = estimate.filter(|_| problem.is_none()) {
            self.problem.expand(state, estimate, |next, cost, estimate| {
                let found = match overestimate(Some(estimate), costs.get(&next)) {
                    Some(wrong) => Some(format!("`expand` gives {next:?}, for which {wrong}")),
                    None if steps.contains(&(next.clone(), cost)) => None,
                    None => Some(format!(
                        "`expand` gives {next:?} at cost {cost:?}, but `successors` does not"
                    )),
                };
                problem = problem.take().or(found);
            });
        }
        problem
    }

    /// Checks that [`Successor::canonical`] merges only states that are alike.
    ///
    /// # Errors
    /// At a state whose canonical form is not its own canonical form, differs in being a goal, or
    /// has other successors.
    pub fn canonical(&self) -> Checked<P>
    where
        P: Goal,
    {
        let merged_steps = |state| -> HashSet<_> {
            self.steps(state)
                .into_iter()
                .map(|(next, cost)| (self.problem.canonical(next), cost.key()))
                .collect()
        };
        let states = self.states();
        let forms: Vec<_> =
            states.iter().map(|state| self.problem.canonical(state.clone())).collect();
        states.iter().zip(&forms).try_for_each(|(state, form)| {
            let complain = |what| move || format!("the canonical form {form:?} {what}");
            require(
                self.problem.canonical(form.clone()) == *form,
                state,
                complain("has another itself"),
            )?;
            require(
                self.problem.is_goal(form) == self.problem.is_goal(state),
                state,
                complain("differs in being a goal"),
            )?;
            require(
                merged_steps(form) == merged_steps(state),
                state,
                complain("has other successors"),
            )
        })
    }

    /// Checks that [`Rank::rank`] tells canonical states apart.
    ///
    /// # Errors
    /// At a state that shares its rank with another.
    pub fn ranks(&self) -> Checked<P>
    where
        P: Rank,
    {
        let mut owners = HashMap::new();
        self.states().into_iter().map(|state| self.problem.canonical(state)).try_for_each(|state| {
            let rank = self.problem.rank(&state);
            let owner = owners.entry(rank).or_insert_with(|| state.clone());
            require(*owner == state, &state, || {
                format!("the rank {rank} is also that of {owner:?}")
            })
        })
    }

    /// Checks [`InPlace`] against [`Successor::successors`].
    ///
    /// # Errors
    /// At a state that `unmake` does not restore, from which `make` leads elsewhere than the
    /// successors, or whose fingerprint depends on how it was reached.
    pub fn in_place(&self) -> Checked<P>
    where
        P: InPlace<Move: Debug>,
    {
        self.states().iter().try_for_each(|state| {
            let (mut moves, mut unmatched) = (Vec::new(), self.steps(state));
            self.problem.moves(state, None, |step| moves.push(step));
            for step in moves {
                let mut played = state.clone();
                let cost = self.problem.make(&mut played, &step);
                let Some(place) = unmatched.iter().position(|(next, price)| *next == played && *price == cost) else {
                    return require(false, state, || format!("making {step:?} gives {played:?} at cost {cost:?}, which is no successor"));
                };
                let alike = |a: &P::State, b: &P::State| self.problem.fingerprint(a) == self.problem.fingerprint(b);
                require(alike(&played, &unmatched.swap_remove(place).0), state, || format!("making {step:?} gives a wrong fingerprint"))?;
                self.problem.unmake(&mut played, &step);
                require(played == *state && alike(&played, state), state, || format!("unmaking {step:?} gives {played:?}"))?;
            }
            require(unmatched.is_empty(), state, || format!("no move leads to the successor {:?}", unmatched[0].0))
        })
    }

    /// Checks [`Predecessor::predecessors`] against [`Successor::successors`].
    ///
    /// # Errors
    /// At a state that is missing among a successor's predecessors, or has a false predecessor.
    pub fn predecessors(&self) -> Checked<P>
    where
        P: Predecessor,
    {
        let before = |state: &P::State| {
            let mut states = Vec::new();
            self.problem.predecessors(state, |previous| states.push(previous));
            states
        };
        self.states().iter().try_for_each(|state| {
            for (next, _) in self.steps(state) {
                require(before(&next).contains(state), state, || {
                    format!("the successor {next:?} lacks it as a predecessor")
                })?;
            }
            before(state).iter().try_for_each(|previous| {
                let leads_here = self.steps(previous).iter().any(|(next, _)| next == state);
                require(leads_here, state, || {
                    format!("the predecessor {previous:?} lacks it as a successor")
                })
            })
        })
    }

    fn states(&self) -> Vec<P::State> {
        Sample::around(&self.problem, [self.start.clone()], self.size).states
    }

    fn steps(&self, state: &P::State) -> Vec<(P::State, P::Cost)> {
        let mut steps = Vec::new();
        each_successor(&self.problem, state, |_, next, cost| steps.push((next, cost)));
        steps
    }
}

impl<P: Successor> Debug for Checker<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("size", &self.size).finish_non_exhaustive()
    }
}

/// What is wrong with `estimate`, given the `cost` of a known path to a goal.
fn overestimate<C: Cost>(estimate: Option<C>, cost: Option<&f64>) -> Option<String> {
    match (estimate, cost) {
        (Some(estimate), _) if !estimate.is_valid() => {
            Some(format!("the estimate is {estimate:?}"))
        }
        (Some(estimate), Some(cost)) if estimate.as_f64() > cost * (1.0 + TOLERANCE) => {
            Some(format!("the estimate is {estimate:?}, but a path to a goal costs {cost}"))
        }
        (None, Some(cost)) => {
            Some(format!("the estimate says dead end, but a path to a goal costs {cost}"))
        }
        _ => None,
    }
}

fn require<S: Clone>(
    holds: bool,
    state: &S,
    problem: impl FnOnce() -> String,
) -> Result<(), Flaw<S>> {
    if holds { Ok(()) } else { Err(Flaw { state: state.clone(), problem: problem() }) }
}

/// A broken promise, and the state at which it shows.
#[derive(Clone, PartialEq, Eq)]
pub struct Flaw<S> {
    state: S,
    problem: String,
}

impl<S> Flaw<S> {
    /// The offending state.
    pub fn state(&self) -> &S {
        &self.state
    }
}

impl<S: Debug> fmt::Display for Flaw<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, at state {:?}", self.problem, self.state)
    }
}

/// The same as `Display`, so that `unwrap` in a test reads well.
impl<S: Debug> Debug for Flaw<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<S: Debug> std::error::Error for Flaw<S> {}

/// A problem without the symmetry, the `expand` and the dead ends that are under test.
struct Plain<P>(P);

impl<P: Successor> Successor for Plain<P> {
    type State = P::State;
    type Move = ();
    type Cost = f64;

    fn successors<B>(
        &self,
        from: &P::State,
        mut visit: impl FnMut((), P::State, f64) -> std::ops::ControlFlow<B>,
    ) -> std::ops::ControlFlow<B> {
        self.0.successors(from, |_, next, _| visit((), next, 0.0))
    }
}

impl<P: Goal> Goal for Plain<P> {
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn estimate(&self, state: &P::State) -> Option<f64> {
        Some(
            self.0
                .estimate(state)
                .filter(Arithmetic::is_valid)
                .map_or(f64::MAX, |estimate| estimate.as_f64()),
        )
    }
}
