//! How much processor time a program has taken, with whatever it has started.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// Looking through every process takes milliseconds, so new children are sought only this often.
const CENSUS_PERIOD: Duration = Duration::from_millis(50);

pub struct Meter {
    system: System,
    /// The milliseconds that each member had taken when it was first and last seen. Only the difference counts, since
    /// a first reading isn't always the process's own: Wine gives the reader's.
    family: HashMap<Pid, Option<[u64; 2]>>,
    last_census: Instant,
}

impl Meter {
    pub fn new(process: u32) -> Result<Self> {
        let system =
            System::new().map_err(|error| anyhow!("can't measure processor time: {error}"))?;
        Ok(Self {
            system,
            family: HashMap::from([(Pid::from_u32(process), None)]),
            last_census: Instant::now(),
        })
    }

    pub fn read(&mut self) -> Duration {
        let figures = ProcessRefreshKind::nothing().without_tasks();
        if self.last_census.elapsed() > CENSUS_PERIOD {
            self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, figures);
            for (&id, process) in self.system.processes() {
                let parent = process.parent().filter(|parent| self.family.contains_key(parent));
                // On Windows, an orphan goes on naming a parent whose number has since been given to another.
                if parent
                    .and_then(|parent| self.system.process(parent))
                    .is_some_and(|parent| parent.start_time() <= process.start_time())
                {
                    self.family.entry(id).or_default();
                }
            }
            self.last_census = Instant::now();
        }
        let members = Vec::from_iter(self.family.keys().copied());
        self.system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&members),
            true,
            figures.with_cpu(),
        );
        for (&id, taken) in &mut self.family {
            if let Some(process) = self.system.process(id) {
                let now = process.accumulated_cpu_time();
                let [_, last] = taken.get_or_insert([now, now]);
                *last = now.max(*last);
            }
        }
        Duration::from_millis(
            self.family.values().flatten().map(|[first, last]| last - first).sum(),
        )
    }
}
