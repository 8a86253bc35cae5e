//! The board's colours.

use ecolor::Color32;

use crate::puzzle::bloxorz::Tile;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub backdrop: Color32,
    pub hole: Color32,
    pub floor: Color32,
    pub fragile: Color32,
    pub block: Color32,
    pub goal: Color32,
    pub switch: Color32,
    pub bridge: Color32,
    pub split: Color32,
    /// The face of a maze cell.
    pub card: Color32,
    /// Text on the backdrop or on a card.
    pub ink: Color32,
    /// The solution: the block and the first cube, and the second cube.
    pub route: [Color32; 2],
    /// A solution between the cards of a maze, at its first and its last move.
    pub maze_route: [Color32; 2],
    pub good: Color32,
    pub caution: Color32,
    pub bad: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

impl Palette {
    pub const DARK: Self = Self {
        backdrop: rgb(0x14171d),
        hole: rgb(0x1d222b),
        floor: rgb(0xaab4c4),
        fragile: rgb(0xf0a55a),
        block: rgb(0x3b7df0),
        goal: rgb(0x1f9d57),
        switch: rgb(0x7444d4),
        bridge: rgb(0x35b5b0),
        split: rgb(0xd43d8b),
        card: rgb(0x333c4d),
        ink: rgb(0xf1f4f9),
        route: [rgb(0x16348f), rgb(0x9c1458)],
        maze_route: [rgb(0x74a8ff), rgb(0x58dd93)],
        good: rgb(0x58d68d),
        caution: rgb(0xf2c14e),
        bad: rgb(0xff7b72),
    };

    pub const LIGHT: Self = Self {
        backdrop: rgb(0xfcfcfe),
        hole: rgb(0xf0f2f6),
        floor: rgb(0xb9c3d3),
        bridge: rgb(0x27a5a0),
        card: rgb(0xdde3ed),
        ink: rgb(0x141a26),
        maze_route: [rgb(0x1f5fd6), rgb(0x0f8748)],
        good: rgb(0x11783f),
        caution: rgb(0x946200),
        bad: rgb(0xc22b25),
        ..Self::DARK
    };

    /// For paper, where it may come out in greys.
    pub const PRINT: Self = Self {
        backdrop: Color32::WHITE,
        hole: Color32::WHITE,
        floor: rgb(0xd3d9e3),
        fragile: rgb(0xfbe3c4),
        bridge: rgb(0x74c9c5),
        block: rgb(0x1c449c),
        goal: rgb(0x15753f),
        card: rgb(0xe4e8ef),
        ink: Color32::BLACK,
        route: [rgb(0x10245f), rgb(0x7c1046)],
        maze_route: [rgb(0x10245f), rgb(0x0a4a28)],
        ..Self::LIGHT
    };

    pub fn of(dark: bool) -> &'static Self {
        if dark { &Self::DARK } else { &Self::LIGHT }
    }

    /// The colour of the bridge with this letter, counted from A. White text reads on each.
    pub fn of_bridge(index: usize) -> Color32 {
        const COLORS: [u32; 9] = [
            0xc2410c, 0x1d5fd1, 0x15803d, 0xa21caf, 0x8a6500, 0x0e7490, 0xbe123c, 0x5b3fc4,
            0x475569,
        ];
        rgb(COLORS[index % COLORS.len()])
    }

    /// One colour for a tile that is too small to draw.
    pub fn tile(&self, tile: Tile) -> Color32 {
        match tile {
            Tile::Hole => self.hole,
            Tile::Floor => self.floor,
            Tile::Fragile => self.fragile,
            Tile::Start => self.block,
            Tile::Goal => self.goal,
            Tile::SoftSwitch | Tile::HeavySwitch => self.switch,
            Tile::ExtendedBridge => self.bridge,
            Tile::RetractedBridge => self.hole.lerp_to_gamma(self.bridge, 0.35),
            Tile::Split => self.split,
        }
    }

    /// One colour for a maze number that is too small to read. Larger numbers stand out more.
    pub fn number(&self, number: u32) -> Color32 {
        let bits = number.max(1).ilog2() as f32;
        self.card.lerp_to_gamma(self.ink, 0.7 * bits / (bits + 5.0))
    }
}
