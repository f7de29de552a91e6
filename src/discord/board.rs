//! Shares each series of messages among the replies that are updating it at the same time.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use super::mutex::lock;
use super::series::Series;
use super::shelf::{Name, Shelf};

#[derive(Default)]
pub struct Board(Mutex<State>);

#[derive(Default)]
struct State {
    open: HashMap<Name, Open>,
    shelf: Shelf,
}

struct Open {
    series: Series,
    turn: Arc<tokio::sync::Mutex<()>>,
    holds: usize,
}

/// One reply's handle on a series. When the last handle is dropped, the series is shelved.
pub struct Hold<'a> {
    board: &'a Board,
    pub name: Name,
    /// Lock it to edit, because two edits in flight could land in either order.
    pub turn: Arc<tokio::sync::Mutex<()>>,
}

impl Board {
    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.0)
    }

    pub fn hold(&self, name: Name) -> Hold<'_> {
        let State { open, shelf } = &mut *self.state();
        let open = open.entry(name).or_insert_with(|| Open {
            series: Series::open(shelf.take(name)),
            turn: Arc::default(),
            holds: 0,
        });
        open.holds += 1;
        Hold { board: self, name, turn: open.turn.clone() }
    }
}

impl Hold<'_> {
    pub fn with<T>(&self, work: impl FnOnce(&mut Series) -> T) -> T {
        let mut state = self.board.state();
        work(&mut state.open.get_mut(&self.name).expect("a held series is open").series)
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        let State { open, shelf } = &mut *self.board.state();
        match open.get_mut(&self.name) {
            Some(shared) if shared.holds > 1 => shared.holds -= 1,
            _ => {
                if let Some(last) = open.remove(&self.name) {
                    shelf.put(self.name, last.series.close());
                }
            }
        }
    }
}
