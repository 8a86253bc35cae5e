//! Files: reading within a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{Builder, TempPath};

pub const MAX_FILE_BYTES: u64 = 256 << 20;

pub fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE_BYTES {
        let limit =
            format!("it is larger than the limit of {} MiB for a file", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, limit));
    }
    Ok(())
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_from(file, size)
}

/// `size` is the length that is expected, or 0 if that isn't known.
pub fn read_from(source: impl Read, size: u64) -> io::Result<Vec<u8>> {
    check_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// The steps of a write, before each of which a test can make it fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Create,
    Write,
    Sync,
    Rename,
}

/// Replaces the file. After a failure or a crash it is the old file or the new one, whole.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe can't be replaced, and has no old contents to lose.
    if fs::metadata(path).is_ok_and(|target| !target.is_file() && !target.is_dir()) {
        return fs::write(path, bytes);
    }
    write_in_steps(path, bytes, &|_| Ok(()))
}

/// Replaces several files, none of them until all are safely on the disk.
pub fn write_all(files: &[(&Path, &[u8])]) -> io::Result<()> {
    let staged = files.iter().map(|(path, bytes)| Staged::new(path, bytes, &|_| Ok(())));
    staged.collect::<io::Result<Vec<_>>>()?.into_iter().try_for_each(Staged::commit)
}

fn write_in_steps(
    path: &Path,
    bytes: &[u8],
    before: &dyn Fn(Phase) -> io::Result<()>,
) -> io::Result<()> {
    let staged = Staged::new(path, bytes, before)?;
    before(Phase::Rename)?;
    staged.commit()
}

/// New contents in a temporary file beside their target. Dropping it removes that file. The file is closed,
/// since a set may have more of them than a process can hold open.
struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    fn new(
        path: &Path,
        bytes: &[u8],
        before: &dyn Fn(Phase) -> io::Result<()>,
    ) -> io::Result<Self> {
        let target = follow_links(path);
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder"));
        }
        let permissions = existing.map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        before(Phase::Create)?;
        // Made like any new file, since a temporary file's own permissions would hide it from other users.
        let mut file =
            temporary_name().make_in(folder_of(&target), |path| File::create_new(path))?;
        if let Some(permissions) = permissions {
            // Some file systems have no permissions, which is no reason to lose a save.
            file.as_file().set_permissions(permissions).ok();
        }
        before(Phase::Write)?;
        file.as_file_mut().write_all(bytes)?;
        match before(Phase::Sync).and_then(|()| file.as_file().sync_all()) {
            Err(error) if !is_unsupported(&error) => Err(error),
            _ => Ok(Self { temporary: file.into_temp_path(), target }),
        }
    }

    fn commit(self) -> io::Result<()> {
        patiently(cfg!(windows), || fs::rename(&self.temporary, &self.target))?;
        self.temporary.keep().ok();
        // Makes the rename survive a power cut, on systems that can sync a folder.
        File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}

/// Some network shares can't be told to flush, which is no reason to lose a save.
fn is_unsupported(error: &io::Error) -> bool {
    // ENOTTY and ENOTSUP, which have no `ErrorKind`.
    const ON_MACOS: [Option<i32>; 2] = [Some(25), Some(45)];
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || cfg!(target_os = "macos") && ON_MACOS.contains(&error.raw_os_error())
}

/// Whether both name one regular file, by whatever spelling or link.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Comparing opens them, which would wait for ever on a pipe.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// On Windows, a file can't be replaced while a game, a scanner or a sync client has it open, which is seldom long.
fn patiently(is_windows: bool, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    for pause in [10, 20, 50, 100, 200, 400, 600, 900].map(Duration::from_millis) {
        match attempt() {
            Err(error)
                if is_windows
                    && (error.kind() == io::ErrorKind::PermissionDenied
                        || error.raw_os_error() == Some(SHARING_VIOLATION)) =>
            {
                std::thread::sleep(pause)
            }
            outcome => return outcome,
        }
    }
    attempt()
}

pub fn temporary_name() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".bloxsmith-").suffix(".tmp");
    builder
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A rename would replace a symbolic link, so writes go to what it points at, even if that is missing.
pub fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |path: &PathBuf| fs::read_link(path).ok().map(|next| folder_of(path).join(next));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_at_any_step_leaves_the_old_file_and_nothing_else() {
        for failing in [Phase::Create, Phase::Write, Phase::Sync, Phase::Rename] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("pack.ron");
            fs::write(&path, "old").unwrap();
            let fail = |step| {
                if step == failing { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
            };
            assert_eq!(
                write_in_steps(&path, b"new", &fail).unwrap_err().kind(),
                io::ErrorKind::StorageFull
            );
            assert_eq!(fs::read(&path).unwrap(), b"old");
            assert_eq!(
                fs::read_dir(folder.path()).unwrap().count(),
                1,
                "{failing:?} left a file behind"
            );
        }
    }

    #[test]
    fn a_share_that_cannot_flush_is_still_written_to() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pack.ron");
        let share = |step| {
            if step == Phase::Sync { Err(io::ErrorKind::Unsupported.into()) } else { Ok(()) }
        };
        write_in_steps(&path, b"new", &share).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn a_file_that_is_busy_for_a_moment_is_waited_for_on_windows() {
        for is_windows in [true, false] {
            let mut outcomes = vec![Ok(()), Err(io::ErrorKind::PermissionDenied.into())];
            assert_eq!(patiently(is_windows, || outcomes.pop().unwrap()).is_ok(), is_windows);
        }
    }

    #[test]
    fn one_bad_target_stops_a_group_of_files() {
        let folder = tempfile::tempdir().unwrap();
        let (good, bad) = (folder.path().join("a.in"), folder.path().join("gone/a.out"));
        assert!(write_all(&[(&good, b"1"), (&bad, b"2")]).is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_file_over_the_limit_is_refused_unread() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
        assert!(read(file.path()).unwrap_err().to_string().contains("256 MiB"));
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept_and_read_only_files_refused() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real", &link).unwrap();
        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
        assert_eq!(write(&link, b"newer").unwrap_err().kind(), io::ErrorKind::PermissionDenied);
        assert_eq!(fs::read(&real).unwrap(), b"new");
    }
}
