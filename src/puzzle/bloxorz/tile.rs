//! The kinds of tile.

use crate::puzzle::Load;

/// The values are bit flags, so that whole rows can be tested with vector instructions: see
/// [`Tile::LIES`] and [`Tile::STANDS`]. Any higher bit marks a tile that isn't plain ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Tile {
    Hole = 0b00,
    Fragile = 0b01,
    Floor = 0b11,
    Start = 0b0_0111,
    Goal = 0b0_1011,
    SoftSwitch = 0b0_1111,
    HeavySwitch = 0b1_0011,
    ExtendedBridge = 0b1_0111,
    RetractedBridge = 0b1_1000,
    Split = 0b1_1111,
}

impl Tile {
    /// Set if the tile, as it starts, carries a lying block or a cube.
    pub const LIES: u8 = 0b01;
    /// Set if the tile, as it starts, carries a standing block.
    pub const STANDS: u8 = 0b10;

    pub const ALL: [Self; 10] = [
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

    pub const fn symbol(self) -> char {
        self.spelling().0 as char
    }

    pub fn name(self) -> &'static str {
        self.spelling().1
    }

    /// Reads a symbol in either case.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|tile| tile.symbol() == symbol.to_ascii_uppercase())
    }

    #[inline]
    pub fn carries(self, load: Load) -> bool {
        self as u8 & if load == Load::Full { Self::STANDS } else { Self::LIES } != 0
    }

    #[inline]
    pub fn is_pressed_by(self, load: Load) -> bool {
        matches!((self, load), (Self::SoftSwitch, Load::Full | Load::Light) | (Self::HeavySwitch, Load::Full))
    }

    /// A hole, floor or a fragile tile.
    pub fn is_ground(self) -> bool {
        self as u8 <= Self::Floor as u8
    }

    /// A tile that judges don't know.
    pub fn is_mechanism(self) -> bool {
        self as u8 > Self::Goal as u8
    }

    pub fn is_switch(self) -> bool {
        matches!(self, Self::SoftSwitch | Self::HeavySwitch)
    }

    #[inline]
    pub fn is_bridge(self) -> bool {
        matches!(self, Self::ExtendedBridge | Self::RetractedBridge)
    }

    pub fn can_be_target(self) -> bool {
        self != Self::Hole && !self.is_bridge()
    }

    /// A bridge in its other position. Other tiles stay as they are.
    #[inline]
    pub fn flipped(self) -> Self {
        match self {
            Self::ExtendedBridge => Self::RetractedBridge,
            Self::RetractedBridge => Self::ExtendedBridge,
            other => other,
        }
    }
}
