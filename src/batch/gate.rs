//! Who may use the machine: many tasks side by side, or one alone.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A lock for readers and writers, in which the writers go first and in the order of their tasks.
/// So an endless puzzle cannot hold up one that stands before it.
#[derive(Default)]
pub struct Gate {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    sharing: usize,
    /// The tasks that want the whole machine. The first has it, once nobody shares it.
    claims: BTreeSet<usize>,
}

/// A task's use of the machine, which ends when this is dropped.
pub struct Pass<'a> {
    gate: &'a Gate,
    claim: Option<usize>,
}

impl Gate {
    /// Waits until no task wants the whole machine.
    pub fn share(&self) -> Pass<'_> {
        self.wait_until(|state| state.claims.is_empty()).sharing += 1;
        Pass { gate: self, claim: None }
    }

    fn wait_until(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_while(self.state(), |state| !is_ready(state));
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pass<'_> {
    /// Gives up the share, and waits until `task` has the machine to itself.
    pub fn widen(self, task: usize) -> Self {
        let gate = self.gate;
        gate.state().claims.insert(task);
        drop(self);
        drop(gate.wait_until(|state| state.sharing == 0 && state.claims.first() == Some(&task)));
        Self { gate, claim: Some(task) }
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        let mut state = self.gate.state();
        match self.claim {
            Some(task) => drop(state.claims.remove(&task)),
            None => state.sharing -= 1,
        }
        self.gate.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use statewise_core::internal::on_threads;

    use super::*;

    #[test]
    fn tasks_get_the_whole_machine_in_their_order() {
        let (gate, all_sharing, order) = (Gate::default(), Barrier::new(8), Mutex::new(Vec::new()));
        on_threads(8, |task| {
            let share = gate.share();
            all_sharing.wait();
            let _whole = share.widen(task);
            order.lock().unwrap().push(task);
        });
        assert_eq!(order.into_inner().unwrap(), [0, 1, 2, 3, 4, 5, 6, 7]);
    }
}
