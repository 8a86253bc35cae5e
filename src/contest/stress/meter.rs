//! What a program has used, with whatever it has started. It is polled while it runs, so that it can be stopped.
//! On Unix, the system's own account at its end adds what came and went between two looks.

use std::collections::HashMap;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use process_wrap::std::ChildWrapper;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// Looking through every process takes milliseconds, so new children are sought only this often.
const CENSUS_PERIOD: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub processor_time: Duration,
    /// The most that one process had resident.
    pub peak_bytes: u64,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self {
            processor_time: self.processor_time.max(other.processor_time),
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
        }
    }

    pub fn megabytes(self) -> f64 {
        self.peak_bytes as f64 / f64::from(1 << 20)
    }
}

/// How the program ended, if it has, with the system's account of it and of the children that it waited for.
#[cfg(unix)]
pub fn reap(child: &mut dyn ChildWrapper) -> std::io::Result<Option<(ExitStatus, Usage)>> {
    let Some(wait4::ResUse { status, rusage }) = wait4::try_wait4_pid(child.id())? else {
        return Ok(None);
    };
    // Linux starts a child's peak at its parent's, so a figure no higher than ours says nothing.
    let status_file = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let own_peak = status_file.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    let own_kilobytes = own_peak.and_then(|figure| figure.parse::<u64>().ok()).unwrap_or(0);
    // The kernel's counts are a little rough.
    let peak_bytes = if rusage.maxrss / 1024 > own_kilobytes + 2048 { rusage.maxrss } else { 0 };
    Ok(Some((status, Usage { processor_time: rusage.utime + rusage.stime, peak_bytes })))
}

#[cfg(not(unix))]
pub fn reap(child: &mut dyn ChildWrapper) -> std::io::Result<Option<(ExitStatus, Usage)>> {
    Ok(child.inner_mut().try_wait()?.map(|status| (status, Usage::default())))
}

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

    pub fn read(&mut self) -> Usage {
        let mut peak_bytes = 0;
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
            figures.with_cpu().with_memory(),
        );
        for (&id, taken) in &mut self.family {
            if let Some(process) = self.system.process(id) {
                peak_bytes = peak_bytes.max(process.memory());
                let now = process.accumulated_cpu_time();
                let [_, last] = taken.get_or_insert([now, now]);
                *last = now.max(*last);
            }
        }
        let milliseconds = self.family.values().flatten().map(|[first, last]| last - first).sum();
        Usage { processor_time: Duration::from_millis(milliseconds), peak_bytes }
    }
}
