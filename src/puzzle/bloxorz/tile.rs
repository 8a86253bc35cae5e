//! The kinds of tile.

use crate::puzzle::Load;

const LIES: u8 = 0b001;
const STANDS: u8 = 0b010;
const FEATURE: u8 = 0b100;

/// The value of a tile that isn't plain ground. `number` only has to differ from the others'.
const fn feature(number: u8, carries: u8) -> u8 {
    number << 3 | FEATURE | carries
}

/// What a cell of a Bloxorz level is. The numbers behind the variants may change.
// They hold flags, so that whole rows can be tested with vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Tile {
    /// Carries nothing.
    Hole = 0,
    /// Breaks under a standing block.
    Fragile = LIES,
    /// Carries anything.
    Floor = LIES | STANDS,
    /// Floor that the block starts on. Two side by side are a lying start.
    Start = feature(0, LIES | STANDS),
    /// Won by standing on it.
    Goal = feature(1, LIES | STANDS),
    /// Pressed by anything that lands on it.
    SoftSwitch = feature(2, LIES | STANDS),
    /// Pressed only by the whole block, standing.
    HeavySwitch = feature(3, LIES | STANDS),
    /// Floor, until a switch retracts it.
    ExtendedBridge = feature(4, LIES | STANDS),
    /// A hole, until a switch extends it.
    RetractedBridge = feature(5, 0),
    /// Turns a standing block into two cubes.
    Split = feature(6, LIES | STANDS),
}

impl Tile {
    /// Set if the tile, as it starts, carries a lying block or a cube.
    pub(crate) const LIES: u8 = LIES;
    /// Set if the tile, as it starts, carries a standing block.
    pub(crate) const STANDS: u8 = STANDS;
    /// Set if the tile isn't plain ground.
    pub(crate) const FEATURE: u8 = FEATURE;

    pub(crate) const ALL: [Self; 10] = [
        Self::Hole,
        Self::Floor,
        Self::Fragile,
        Self::Start,
        Self::Goal,
        Self::SoftSwitch,
        Self::HeavySwitch,
        Self::ExtendedBridge,
        Self::RetractedBridge,
        Self::Split,
    ];

    const fn spelling(self) -> (u8, &'static str) {
        match self {
            Self::Hole => (b'#', "hole"),
            Self::Floor => (b'.', "floor"),
            Self::Fragile => (b'E', "fragile tile"),
            Self::Start => (b'X', "start"),
            Self::Goal => (b'O', "goal"),
            Self::SoftSwitch => (b'S', "soft switch"),
            Self::HeavySwitch => (b'H', "heavy switch"),
            Self::ExtendedBridge => (b'=', "extended bridge"),
            Self::RetractedBridge => (b'-', "retracted bridge"),
            Self::Split => (b'Y', "split tile"),
        }
    }

    /// Its character in a level file, such as `#` for a hole.
    pub const fn symbol(self) -> char {
        self.spelling().0 as char
    }

    pub(crate) fn name(self) -> &'static str {
        self.spelling().1
    }

    /// Reads a symbol in either case.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        const BY_BYTE: [Option<Tile>; 128] = {
            let (mut table, mut index) = ([None; 128], 0);
            while index < Tile::ALL.len() {
                let tile = Tile::ALL[index];
                table[tile.spelling().0 as usize] = Some(tile);
                table[tile.spelling().0.to_ascii_lowercase() as usize] = Some(tile);
                index += 1;
            }
            table
        };
        *BY_BYTE.get(symbol as usize)?
    }

    #[inline]
    pub(crate) fn carries(self, load: Load) -> bool {
        self as u8 & if load == Load::Full { Self::STANDS } else { Self::LIES } != 0
    }

    #[inline]
    pub(crate) fn is_pressed_by(self, load: Load) -> bool {
        matches!(
            (self, load),
            (Self::SoftSwitch, Load::Full | Load::Light) | (Self::HeavySwitch, Load::Full)
        )
    }

    /// Whether something that `other` carries would fall here.
    pub(crate) fn carries_less_than(self, other: Self) -> bool {
        [Load::Full, Load::Light].into_iter().any(|load| other.carries(load) && !self.carries(load))
    }

    #[inline]
    pub(crate) fn is_ground(self) -> bool {
        matches!(self, Self::Hole | Self::Floor | Self::Fragile)
    }

    /// A tile that judges don't know.
    pub(crate) fn is_mechanism(self) -> bool {
        self.is_switch() || self.is_bridge() || self == Self::Split
    }

    /// A tile that does something when the block lands on it.
    pub(crate) fn is_trigger(self) -> bool {
        self.is_switch() || self == Self::Split
    }

    /// Whether landing here with `load` presses a switch or splits the block.
    pub(crate) fn is_triggered_by(self, load: Load) -> bool {
        self.is_pressed_by(load) || self == Self::Split && load == Load::Full
    }

    pub(crate) fn is_switch(self) -> bool {
        matches!(self, Self::SoftSwitch | Self::HeavySwitch)
    }

    #[inline]
    pub(crate) fn is_bridge(self) -> bool {
        matches!(self, Self::ExtendedBridge | Self::RetractedBridge)
    }

    pub(crate) fn can_be_target(self) -> bool {
        self != Self::Hole && !self.is_bridge()
    }

    /// A bridge in its other position. Other tiles stay as they are.
    #[inline]
    pub(crate) fn flipped(self) -> Self {
        match self {
            Self::ExtendedBridge => Self::RetractedBridge,
            Self::RetractedBridge => Self::ExtendedBridge,
            other => other,
        }
    }
}
