//! Recovery files. Each editor writes one of its own and holds a lock beside it, which the system
//! lets go however the editor ends. So a file whose lock is free is one that was left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::disk::Origin;
use crate::editor::Runner;
use crate::pack::Pack;
use crate::{format, storage};

/// The first line is this and a [`Header`] in JSON. The rest is a pack, so the file opens as any other.
const MARK: &str = "// Bloxsmith recovery: ";

#[derive(Default, Serialize, Deserialize)]
struct Header {
    origin: Option<Origin>,
    level: usize,
}

#[derive(Clone)]
pub struct Snapshot {
    pub pack: Pack,
    pub origin: Option<Origin>,
    pub level: usize,
}

/// A recovery file that no other editor will touch while this exists.
struct Claim {
    path: PathBuf,
    lock: File,
}

impl Claim {
    fn fresh(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (lock, path) = tempfile::Builder::new().prefix("unsaved-").suffix(".lock").tempfile_in(folder)?.keep()?;
        // Where the file system has no locks, keeping the work matters more than keeping it private.
        lock.lock().ok();
        Ok(Self { path: path.with_extension("ron"), lock })
    }

    fn take_over(path: PathBuf) -> Option<Self> {
        let lock = File::options().append(true).create(true).open(path.with_extension("lock")).ok()?;
        (!matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(Self { path, lock })
    }

    fn remove(self) {
        fs::remove_file(&self.path).ok();
        drop(self.lock);
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}

pub struct Orphan {
    pub snapshot: Snapshot,
    claim: Claim,
}

/// The work that was left in `folder`, newest first. A file that can't be read stays where it is.
pub fn orphans(folder: &Path) -> Vec<Result<Orphan, String>> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).collect();
    paths.sort_by_cached_key(|path| std::cmp::Reverse(fs::metadata(path).and_then(|file| file.modified()).ok()));
    let read = |claim: Claim| {
        let fault = |error: &dyn std::fmt::Display| format!("{}: {error}", claim.path.display());
        let bytes = fs::read(&claim.path).map_err(|error| fault(&error))?;
        let pack = format::read_any_size(&bytes).map_err(|error| fault(&error))?.pack;
        let header = bytes.split(|&byte| byte == b'\n').next().and_then(|line| line.strip_prefix(MARK.as_bytes()));
        let Header { origin, level } = header.and_then(|json| serde_json::from_slice(json).ok()).unwrap_or_default();
        Ok(Orphan { snapshot: Snapshot { pack, origin, level }, claim })
    };
    paths.into_iter().filter_map(Claim::take_over).filter(|claim| claim.path.exists()).map(read).collect()
}

#[derive(Default)]
struct Desk {
    /// What the file should now hold, if that has changed: unsaved work, or nothing.
    wanted: Option<Option<Snapshot>>,
    /// Removed only once `wanted` is safely written.
    discarded: Vec<Claim>,
    failure: Option<String>,
}

fn lock(desk: &Mutex<Desk>) -> MutexGuard<'_, Desk> {
    desk.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Recovery {
    folder: PathBuf,
    desk: Arc<Mutex<Desk>>,
    writer: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Recovery {
    pub fn start(folder: PathBuf, runner: &Runner) -> Self {
        let (desk, (bell, rings)) = (Arc::<Mutex<Desk>>::default(), mpsc::channel());
        let (shared, place, wake) = (desk.clone(), folder.clone(), runner.wake.clone());
        let writer = std::thread::Builder::new().spawn(move || keep_writing(&place, &shared, &rings, &*wake));
        let writer = writer.inspect_err(|error| lock(&desk).failure = Some(error.to_string())).ok();
        Self { folder, desk, writer: writer.map(|writer| (bell, writer)) }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// `None` removes the file.
    pub fn store(&self, snapshot: Option<Snapshot>) {
        lock(&self.desk).wanted = Some(snapshot);
        self.ring();
    }

    pub fn discard(&self, orphan: Orphan) {
        lock(&self.desk).discarded.push(orphan.claim);
        self.ring();
    }

    pub fn failure(&self) -> Option<String> {
        lock(&self.desk).failure.take()
    }

    /// Waits for the last write, and lets go of the lock.
    pub fn finish(&mut self) {
        if let Some((bell, writer)) = self.writer.take() {
            drop(bell);
            writer.join().ok();
        }
    }

    fn ring(&self) {
        self.writer.iter().for_each(|(bell, _)| _ = bell.send(()));
    }
}

fn keep_writing(folder: &Path, desk: &Mutex<Desk>, rings: &Receiver<()>, wake: &dyn Fn()) {
    const PAUSE: Duration = Duration::from_millis(250);
    let (mut claim, mut is_failing) = (None, false);
    while rings.recv().is_ok() {
        rings.try_iter().count();
        let (wanted, discarded) = {
            let mut desk = lock(desk);
            (desk.wanted.take(), std::mem::take(&mut desk.discarded))
        };
        let outcome = wanted.map(|wanted| update(folder, &mut claim, wanted));
        if let Some(Err(error)) = outcome.as_ref().filter(|_| !is_failing) {
            lock(desk).failure = Some(format!("can't write to {}: {error}", folder.display()));
            wake();
        }
        is_failing = outcome.map_or(is_failing, |outcome| outcome.is_err());
        discarded.into_iter().filter(|_| !is_failing).for_each(Claim::remove);
        if claim.is_some() {
            // A stroke changes the pack on every frame, and the disk needn't hear of each.
            std::thread::sleep(PAUSE);
        }
    }
}

fn update(folder: &Path, claim: &mut Option<Claim>, wanted: Option<Snapshot>) -> io::Result<()> {
    let Some(Snapshot { pack, origin, level }) = wanted else {
        claim.take().into_iter().for_each(Claim::remove);
        return Ok(());
    };
    let own = claim.take().filter(|claim| claim.path.with_extension("lock").exists());
    let claim = claim.insert(own.map_or_else(|| Claim::fresh(folder), Ok)?);
    // A path that isn't Unicode can't be noted, and the pack then comes back untitled.
    let header = serde_json::to_string(&Header { origin, level }).unwrap_or_default();
    storage::write(&claim.path, format!("{MARK}{header}\n{}", pack.to_ron()).as_bytes())
}
