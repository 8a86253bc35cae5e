//! One breadth-first wave, which visits only the patches that its frontier is in.

use super::lanes::{Lanes, Poses};

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Patch {
    /// Legal poses that the wave hasn't reached.
    pub open: Poses,
    /// Poses that a move has led to. Old ones aren't cleared, since they are no longer open.
    pub arriving: Poses,
}

impl Patch {
    pub fn new(open: Poses) -> Self {
        Self { open, arriving: Poses::default() }
    }
}

/// One pose on the board.
#[derive(Clone, Copy)]
pub struct Spot {
    pub patch: usize,
    pub pose: usize,
    pub bit: u32,
}

pub enum Advance {
    Spreading,
    Exhausted,
    Met(Spot),
}

#[derive(Default)]
pub struct Wave {
    /// In rows, with a ring of empty patches so that every live patch has four neighbours.
    pub patches: Vec<Patch>,
    /// The patches that the next layer may be in, with repeats.
    pending: Vec<u32>,
    pending_count: usize,
    frontier: Vec<Poses>,
    frontier_patches: Vec<u32>,
    /// The poses reached at each depth modulo 3, if a solution is wanted. Moves are reversible, so
    /// neighbours' depths differ by at most one, and that is enough to find the way back.
    trail: Vec<[Poses; 3]>,
    /// The number of layers reached, of which the source is the first.
    pub layers: u32,
}

impl Wave {
    pub const BYTES_A_PATCH: usize = size_of::<Patch>() + size_of::<[Poses; 3]>();

    /// A wave with no source yet.
    pub fn with_trail(patches: Vec<Patch>) -> Self {
        Self { trail: vec![Default::default(); patches.len()], patches, ..Self::default() }
    }

    pub fn begin(&mut self, source: Spot, keep_trail: bool) {
        self.pending_count = 0;
        self.layers = 0;
        self.lead_to(source);
        self.trail.clear();
        self.trail.resize(if keep_trail { self.patches.len() } else { 0 }, Default::default());
    }

    /// Puts a pose in the next layer, if it is open.
    pub fn lead_to(&mut self, spot: Spot) {
        self.patches[spot.patch].arriving.0[spot.pose] |= 1 << spot.bit;
        self.pending.resize(self.pending.len().max(self.pending_count + 1), 0);
        self.pending[self.pending_count] = spot.patch as u32;
        self.pending_count += 1;
    }

    pub fn width(&self) -> usize {
        self.pending_count
    }

    pub fn was_reached_at(&self, spot: Spot, depth: u32) -> bool {
        self.trail[spot.patch][depth as usize % 3].0[spot.pose] >> spot.bit & 1 == 1
    }

    /// Reaches one more layer. `other` is the wave from the far end, and `stride` the patches in a row.
    #[inline(always)]
    pub fn advance<L: Lanes>(&mut self, lanes: L, other: &Self, stride: usize) -> Advance {
        if self.frontier.len() < self.pending_count {
            self.make_room();
        }
        let patches = self.patches.as_mut_slice();
        let theirs = &other.patches[..patches.len()];
        let frontier = self.frontier.as_mut_slice();
        let frontier_patches = &mut self.frontier_patches[..frontier.len()];
        let pending = self.pending.as_mut_slice();

        // Both loops write each candidate and count it only if it is real: a branch would be a coin toss.
        let mut width = 0;
        for &at in &pending[..self.pending_count] {
            let patch = &mut patches[at as usize];
            let (arriving, open) = (lanes.load(patch.arriving.0), lanes.load(patch.open.0));
            patch.open = lanes.store(lanes.without(open, arriving));
            frontier[width] = lanes.store(lanes.and(open, arriving));
            frontier_patches[width] = at;
            width += usize::from(lanes.overlap(open, arriving));
        }
        let reached =
            || frontier[..width].iter().zip(frontier_patches.iter().map(|&at| at as usize));

        let mut count = 0;
        let mut met = lanes.load([0; 4]);
        for (poses, at) in reached() {
            let poses = lanes.load(poses.0);
            met = lanes.or(met, lanes.without(poses, lanes.load(theirs[at].open.0)));
            let (moved, targets) =
                (lanes.roll(poses), [at, at - stride, at + stride, at - 1, at + 1]);
            for side in 0..5 {
                let patch = &mut patches[targets[side]];
                patch.arriving = lanes.store(lanes.or(lanes.load(patch.arriving.0), moved[side]));
                pending[count] = targets[side] as u32;
                count += usize::from(lanes.overlap(moved[side], lanes.load(patch.open.0)));
            }
        }

        if !self.trail.is_empty() {
            for (poses, at) in reached() {
                let trail = &mut self.trail[at][self.layers as usize % 3];
                *trail = lanes.store(lanes.or(lanes.load(trail.0), lanes.load(poses.0)));
            }
        }
        self.pending_count = count;
        self.layers += 1;
        if lanes.overlap(met, met)
            && let Some(spot) =
                reached().find_map(|(poses, at)| shared_spot(poses, &theirs[at], at))
        {
            return Advance::Met(spot);
        }
        if width == 0 { Advance::Exhausted } else { Advance::Spreading }
    }

    #[cold]
    fn make_room(&mut self) {
        let room = 2 * self.pending_count;
        self.frontier.resize(room, Poses::default());
        self.frontier_patches.resize(room, 0);
        self.pending.resize(5 * room, 0);
    }
}

/// A pose among `poses` that the other wave has reached.
#[cold]
fn shared_spot(poses: &Poses, theirs: &Patch, patch: usize) -> Option<Spot> {
    (0..3).find_map(|pose| {
        let shared = poses.0[pose] & !theirs.open.0[pose];
        (shared != 0).then(|| Spot { patch, pose, bit: shared.trailing_zeros() })
    })
}
