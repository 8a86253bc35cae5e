//! Sets of poses on an 8×8 patch of the board, and all four moves of such a set at once.
//!
//! Word `pose` of a set has bit `8 * column + row` set if the block can be there in that pose, with
//! its top left on that cell. The fourth word pads the set to a vector register.

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Poses(pub [u64; 4]);

/// For each pose, the pose that a move along a column turns into it; and the same along a row.
const FROM_VERTICAL: [usize; 4] = [2, 1, 0, 3];
const FROM_HORIZONTAL: [usize; 4] = [1, 0, 2, 3];

/// For each pose, how many cells the top left corner moves in arriving in it.
const UP: [u64; 4] = [1, 1, 2, 1];
const DOWN: [u64; 4] = [2, 1, 1, 1];
const LEFT: [u64; 4] = [1, 2, 1, 1];
const RIGHT: [u64; 4] = [2, 1, 1, 1];

/// The first `rows` rows of every column.
const fn top_rows(rows: u64) -> u64 {
    0x0101_0101_0101_0101 * ((1 << rows) - 1)
}

/// A way to compute on [`Poses`].
pub trait Lanes: Copy {
    type Set: Copy;

    fn load(self, words: [u64; 4]) -> Self::Set;
    fn store(self, set: Self::Set) -> Poses;
    fn and(self, a: Self::Set, b: Self::Set) -> Self::Set;
    fn or(self, a: Self::Set, b: Self::Set) -> Self::Set;
    fn without(self, a: Self::Set, b: Self::Set) -> Self::Set;
    fn overlap(self, a: Self::Set, b: Self::Set) -> bool;
    fn shift_up(self, set: Self::Set, bits: [u64; 4]) -> Self::Set;
    fn shift_down(self, set: Self::Set, bits: [u64; 4]) -> Self::Set;
    fn permute(self, set: Self::Set, from: [usize; 4]) -> Self::Set;

    /// Where one move takes `set`: in this patch, and in those above, below, left and right of it.
    #[inline(always)]
    fn roll(self, set: Self::Set) -> [Self::Set; 5] {
        let (vertical, horizontal) =
            (self.permute(set, FROM_VERTICAL), self.permute(set, FROM_HORIZONTAL));
        let stays_up = self.load(each(UP, |rows| top_rows(8 - rows)));
        let leaves_down = self.load(each(DOWN, top_rows));
        let up = self.and(self.shift_down(vertical, UP), stays_up);
        let down = self.without(self.shift_up(vertical, DOWN), leaves_down);
        let left = self.shift_down(horizontal, each(LEFT, |cols| 8 * cols));
        let right = self.shift_up(horizontal, each(RIGHT, |cols| 8 * cols));
        [
            self.or(self.or(up, down), self.or(left, right)),
            self.without(self.shift_up(vertical, each(UP, |rows| 8 - rows)), stays_up),
            self.and(self.shift_down(vertical, each(DOWN, |rows| 8 - rows)), leaves_down),
            self.shift_up(horizontal, each(LEFT, |cols| 64 - 8 * cols)),
            self.shift_down(horizontal, each(RIGHT, |cols| 64 - 8 * cols)),
        ]
    }
}

/// `array::map`, but always inlined, so that its results are constants to the compiler.
#[inline(always)]
fn each([a, b, c, d]: [u64; 4], convert: impl Fn(u64) -> u64) -> [u64; 4] {
    [convert(a), convert(b), convert(c), convert(d)]
}

/// Plain integers, for any processor.
#[derive(Clone, Copy)]
pub struct Portable;

#[inline(always)]
fn words(word: impl Fn(usize) -> u64) -> [u64; 3] {
    [word(0), word(1), word(2)]
}

impl Lanes for Portable {
    type Set = [u64; 3];

    #[inline(always)]
    fn load(self, all: [u64; 4]) -> Self::Set {
        words(|pose| all[pose])
    }

    #[inline(always)]
    fn store(self, [a, b, c]: Self::Set) -> Poses {
        Poses([a, b, c, 0])
    }

    #[inline(always)]
    fn and(self, a: Self::Set, b: Self::Set) -> Self::Set {
        words(|pose| a[pose] & b[pose])
    }

    #[inline(always)]
    fn or(self, a: Self::Set, b: Self::Set) -> Self::Set {
        words(|pose| a[pose] | b[pose])
    }

    #[inline(always)]
    fn without(self, a: Self::Set, b: Self::Set) -> Self::Set {
        words(|pose| a[pose] & !b[pose])
    }

    #[inline(always)]
    fn overlap(self, a: Self::Set, b: Self::Set) -> bool {
        a[0] & b[0] | a[1] & b[1] | a[2] & b[2] != 0
    }

    #[inline(always)]
    fn shift_up(self, set: Self::Set, bits: [u64; 4]) -> Self::Set {
        words(|pose| set[pose] << bits[pose])
    }

    #[inline(always)]
    fn shift_down(self, set: Self::Set, bits: [u64; 4]) -> Self::Set {
        words(|pose| set[pose] >> bits[pose])
    }

    #[inline(always)]
    fn permute(self, set: Self::Set, from: [usize; 4]) -> Self::Set {
        words(|pose| set[from[pose]])
    }
}

/// AVX2. A `V3` exists only where the processor has it, which makes these calls safe.
#[cfg(target_arch = "x86_64")]
impl Lanes for pulp::x86::V3 {
    type Set = std::arch::x86_64::__m256i;

    #[inline(always)]
    fn load(self, words: [u64; 4]) -> Self::Set {
        pulp::cast(words)
    }

    #[inline(always)]
    fn store(self, set: Self::Set) -> Poses {
        Poses(pulp::cast(set))
    }

    #[inline(always)]
    fn and(self, a: Self::Set, b: Self::Set) -> Self::Set {
        self.avx2._mm256_and_si256(a, b)
    }

    #[inline(always)]
    fn or(self, a: Self::Set, b: Self::Set) -> Self::Set {
        self.avx2._mm256_or_si256(a, b)
    }

    #[inline(always)]
    fn without(self, a: Self::Set, b: Self::Set) -> Self::Set {
        self.avx2._mm256_andnot_si256(b, a)
    }

    #[inline(always)]
    fn overlap(self, a: Self::Set, b: Self::Set) -> bool {
        self.avx._mm256_testz_si256(a, b) == 0
    }

    #[inline(always)]
    fn shift_up(self, set: Self::Set, bits: [u64; 4]) -> Self::Set {
        self.avx2._mm256_sllv_epi64(set, self.load(bits))
    }

    #[inline(always)]
    fn shift_down(self, set: Self::Set, bits: [u64; 4]) -> Self::Set {
        self.avx2._mm256_srlv_epi64(set, self.load(bits))
    }

    #[inline(always)]
    fn permute(self, set: Self::Set, [a, b, c, d]: [usize; 4]) -> Self::Set {
        let halves = each([a as u64, b as u64, c as u64, d as u64], |word| {
            (2 * word + 1) << 32 | (2 * word)
        });
        self.avx2._mm256_permutevar8x32_epi32(set, self.load(halves))
    }
}
