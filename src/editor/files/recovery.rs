//! Recovery files. Each editor writes one of its own and holds a lock beside it, which the system
//! lets go however the editor ends. So a file whose lock is free is one that was left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::disk::SourceFile;
use crate::editor::jobs::Waker;
use crate::pack::{Level, Pack};
use crate::{format, storage};

/// The first line is this and a [`Header`] in JSON. The rest is a pack, so the file opens as any other.
const MARK: &str = "// Bloxsmith recovery: ";

#[derive(Default, Serialize, Deserialize)]
pub struct Header {
    #[serde(rename = "origin")]
    pub source: Option<SourceFile>,
    /// The one that was open.
    pub level: usize,
}

/// Unsaved work. The open level comes apart from the rest, so that a stroke needn't copy the list of levels.
pub struct Snapshot {
    pub pack: Arc<Pack>,
    pub header: Header,
    /// It takes the place of the pack's own.
    pub level: Level,
}

/// A recovery file that no other editor will touch while this exists.
pub struct LockedFile {
    path: PathBuf,
    lock: File,
}

impl LockedFile {
    fn fresh(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (lock, path) = tempfile::Builder::new()
            .prefix("unsaved-")
            .suffix(".lock")
            .tempfile_in(folder)?
            .keep()?;
        // Where the file system has no locks, keeping the work matters more than keeping it private.
        lock.lock().ok();
        Ok(Self { path: path.with_extension("ron"), lock })
    }

    fn take_over(path: PathBuf) -> Option<Self> {
        // Windows can't lock a file that is open only for appending.
        let mut options = File::options();
        let lock = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path.with_extension("lock"))
            .ok()?;
        // Where there are no locks it may be a running editor's, which writes it again if it is taken away.
        let is_held = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        (!is_held).then_some(Self { path, lock })
    }

    pub fn path_aside(&self) -> PathBuf {
        self.path.with_extension("damaged")
    }

    fn set_aside(self) {
        if fs::rename(&self.path, self.path_aside()).is_ok() {
            self.remove();
        }
    }

    fn remove(self) {
        fs::remove_file(&self.path).ok();
        drop(self.lock);
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}

/// Work that an editor left unsaved.
pub struct Orphan {
    pub pack: Pack,
    pub header: Header,
    pub file: LockedFile,
}

pub struct Find {
    pub file: LockedFile,
    pub contents: anyhow::Result<(Pack, Header)>,
}

/// The files that were left in `folder`, newest first.
pub fn search(folder: &Path) -> Vec<Find> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).collect();
    paths.sort_by_cached_key(|path| {
        std::cmp::Reverse(fs::metadata(path).and_then(|file| file.modified()).ok())
    });
    let mut finds = Vec::new();
    for file in
        paths.into_iter().filter_map(LockedFile::take_over).filter(|file| file.path.exists())
    {
        let contents = read(&file.path).context(file.path.display().to_string());
        finds.push(Find { file, contents });
    }
    finds
}

fn read(path: &Path) -> anyhow::Result<(Pack, Header)> {
    let bytes = fs::read(path)?;
    let pack = format::read_any_size(&bytes)?.pack;
    let json = bytes
        .split(|&byte| byte == b'\n')
        .next()
        .and_then(|line| line.strip_prefix(MARK.as_bytes()));
    Ok((pack, json.and_then(|json| serde_json::from_slice(json).ok()).unwrap_or_default()))
}

/// What the window leaves for the thread that writes, and the other way round.
#[derive(Default)]
struct Mailbox {
    /// What the file should now hold, if that has changed: unsaved work, or nothing.
    wanted: Option<Option<Snapshot>>,
    /// Removed only once `wanted` is safely written.
    discarded: Vec<LockedFile>,
    damaged: Vec<LockedFile>,
    /// Why the last write failed. It is tried again until it succeeds.
    failure: Option<String>,
}

fn lock(mailbox: &Mutex<Mailbox>) -> MutexGuard<'_, Mailbox> {
    mailbox.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Recovery {
    folder: PathBuf,
    mailbox: Arc<Mutex<Mailbox>>,
    writer: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Recovery {
    pub fn start(folder: PathBuf, wake: Waker) -> Self {
        let (mailbox, (bell, rings)) = (Arc::<Mutex<Mailbox>>::default(), mpsc::channel());
        let (shared, place) = (mailbox.clone(), folder.clone());
        let writer = std::thread::Builder::new()
            .spawn(move || keep_writing(&place, &shared, &rings, &*wake));
        let writer =
            writer.inspect_err(|error| lock(&mailbox).failure = Some(error.to_string())).ok();
        Self { folder, mailbox, writer: writer.map(|writer| (bell, writer)) }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// `None` removes the file.
    pub fn store(&self, snapshot: Option<Snapshot>) {
        lock(&self.mailbox).wanted = Some(snapshot);
        self.ring();
    }

    pub fn discard(&self, orphan: Orphan) {
        lock(&self.mailbox).discarded.push(orphan.file);
        self.ring();
    }

    pub fn set_aside(&self, file: LockedFile) {
        lock(&self.mailbox).damaged.push(file);
        self.ring();
    }

    pub fn failure(&self) -> Option<String> {
        lock(&self.mailbox).failure.clone()
    }

    /// Waits for the last write, and lets go of the lock.
    pub fn finish(&mut self) {
        if let Some((bell, writer)) = self.writer.take() {
            drop(bell);
            writer.join().ok();
        }
    }

    fn ring(&self) {
        if let Some((bell, _)) = &self.writer {
            _ = bell.send(());
        }
    }
}

fn keep_writing(folder: &Path, mailbox: &Mutex<Mailbox>, rings: &Receiver<()>, wake: &dyn Fn()) {
    const PAUSE: Duration = Duration::from_millis(250);
    const RETRY: Duration = Duration::from_secs(1);
    let (mut file, mut unwritten, mut discarded) = (None, None, Vec::new());
    let mut is_last_round = false;
    while !is_last_round {
        is_last_round = match unwritten {
            Some(_) => rings.recv_timeout(RETRY) == Err(RecvTimeoutError::Disconnected),
            None => rings.recv().is_err(),
        };
        rings.try_iter().count();
        let damaged = {
            let mut mailbox = lock(mailbox);
            unwritten = mailbox.wanted.take().or(unwritten);
            discarded.append(&mut mailbox.discarded);
            std::mem::take(&mut mailbox.damaged)
        };
        if let Some(wanted) = &unwritten {
            let failure = update(folder, &mut file, wanted.as_ref()).err();
            let failure =
                failure.map(|error| format!("can't write to {}: {error}", folder.display()));
            if failure.is_none() {
                unwritten = None;
            }
            if failure != lock(mailbox).failure {
                lock(mailbox).failure = failure;
                wake();
            }
        }
        if unwritten.is_none() {
            for old in discarded.drain(..) {
                old.remove();
            }
        }
        for old in damaged {
            old.set_aside();
        }
        if file.is_some() && !is_last_round {
            // A stroke changes the pack on every frame, and the disk needn't hear of each.
            std::thread::sleep(PAUSE);
        }
    }
}

fn update(
    folder: &Path,
    file: &mut Option<LockedFile>,
    wanted: Option<&Snapshot>,
) -> io::Result<()> {
    let Some(Snapshot { pack, header, level }) = wanted else {
        if let Some(file) = file.take() {
            file.remove();
        }
        return Ok(());
    };
    let own = file.take().filter(|file| file.path.with_extension("lock").exists());
    let file = file.insert(own.map_or_else(|| LockedFile::fresh(folder), Ok)?);
    let mut pack = Pack::clone(pack);
    pack.levels[header.level] = level.clone();
    // A path that isn't Unicode can't be noted, and the pack then comes back untitled.
    let header = serde_json::to_string(header).unwrap_or_default();
    storage::write(&file.path, format!("{MARK}{header}\n{}", pack.to_ron()).as_bytes())
}
